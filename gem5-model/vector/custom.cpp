// Our own instructions, from the decode table and the semantics that Spike's plug-in uses too.
#include <algorithm>
#include <cstring>
#include <functional>
#include <iterator>
#include <utility>

#include "arithmetic.hpp"
#include "decode_table.hpp"

namespace snowrv::rvv {
namespace {

using Registers = std::vector<unsigned>;

static_assert(kFirstState + kStateRegisters <= kRegisters && kStateBytes == kMaxRegisterBytes);

// One micro-op's registers, as an Evaluation needs them.
struct Storage {
  State& state;
  std::uint32_t word;
  const Registers& scalar_sources;
  const Registers& scalar_results;
  std::size_t group = 0;

  std::uint64_t get(unsigned number) const {
    return state.scalars[std::ranges::find(scalar_sources, number) - scalar_sources.begin()];
  }

  // Another micro-op of the instruction may write it.
  void set(unsigned number, std::uint64_t value) const {
    const auto found = std::ranges::find(scalar_results, number);
    if (found != scalar_results.end()) state.scalar_results[found - scalar_results.begin()] = value;
  }

  std::byte* source(const snowrv::Operand& operand) const {
    return reinterpret_cast<std::byte*>(state.source(number(operand)) + offset(operand));
  }

  std::byte* result(const snowrv::Operand& operand) const {
    return reinterpret_cast<std::byte*>(state.result(number(operand)) + offset(operand));
  }

  unsigned number(const snowrv::Operand& operand) const {
    return operand.number(word) + (operand.place == Place::kState ? kFirstState : 0);
  }

  std::size_t offset(const snowrv::Operand& operand) const {
    return operand.place == Place::kVector ? group * (operand.bits / 8) : 0;
  }
};

Registers scalars_in(const Few<snowrv::Operand>& operands, std::uint32_t word) {
  Registers numbers;
  for (const auto& each : operands) {
    for (unsigned i = 0; i < each.scalar_registers(); ++i) numbers.push_back(each.number(word) + i);
  }
  return numbers;
}

Registers state_in(const Few<snowrv::Operand>& operands) {
  Registers numbers;
  for (const auto& each : operands) {
    if (each.place == Place::kState) numbers.push_back(kFirstState + each.base);
  }
  return numbers;
}

std::string text(const Context& it, const Instruction& row) {
  return assembly(row.mnemonic, {row.operand_text(it.word, scalar_name)});
}

// It reads every source, and writes all state and those scalar registers.
MicroOp scalar_work(const Context& it, const Instruction& row, const Registers& results) {
  const Registers sources = scalars_in(row.inputs, it.word);
  const auto compute = [=, &row](State& state) {
    Storage storage{state, it.word, sources, results};
    std::uint64_t loaded = 0;
    std::memcpy(&loaded, state.memory.data(), sizeof loaded);
    Evaluation(row, it.word, it.machine.xlen, storage, loaded).write_results(storage);
  };
  return {.sources = state_in(row.inputs),
          .results = state_in(row.results),
          .scalar_sources = sources,
          .scalar_results = results,
          .compute = compute,
          .is_scalar = true};
}

// The core decides whether it may be misaligned, as for any scalar access.
Access access_of(const Context& it, const Instruction& row) {
  const unsigned bytes = (row.stored() ? row.stored() : row.loaded())->bits / 8;
  const auto begin = [=, &row, sources = scalars_in(row.inputs, it.word)](State& state) {
    const Registers none;
    Storage storage{state, it.word, sources, none};
    const Evaluation evaluation(row, it.word, it.machine.xlen, storage);
    const std::uint64_t stored = row.stored() ? evaluation.stored() : 0;
    std::memcpy(state.memory.data(), &stored, sizeof stored);
    state.enabled.set();
    return evaluation.address(storage);
  };
  return {row.stored() != nullptr, bytes, 1, begin};
}

// A store writes no register, so a second micro-op does. So it is with the base of a load, which
// need not wait for memory, unless the load would overwrite what the base is worked out from.
std::vector<MicroOp> crack_access(const Context& it, const Instruction& row) {
  const Registers sources = scalars_in(row.inputs, it.word);
  Registers early = scalars_in(row.results, it.word), late;
  if (row.loaded()) {
    const auto is_base = [&](unsigned number) { return number == it.vs1(); };
    std::ranges::remove_copy_if(early, std::back_inserter(late), is_base);
    const bool overwrites = std::ranges::find_first_of(late, sources) != late.end();
    const bool updates_base = std::ranges::any_of(row.results, [](const auto& each) {
      return each.place == Place::kInteger && each.low == 15;
    });
    if (overwrites || !updates_base || !state_in(row.results).empty())
      late = std::exchange(early, {});
    std::erase_if(early, std::not_fn(is_base));
  }
  MicroOp access = scalar_work(it, row, late), update = scalar_work(it, row, early);
  access.access = access_of(it, row);
  if (row.stored()) access.results.clear(), access.compute = {};
  update.role = MicroOp::Role::kUpdate;
  const bool is_needed = !early.empty() || (row.stored() && !update.results.empty());
  return is_needed ? std::vector{access, update} : std::vector{access};
}

std::optional<Cracked> crack_scalar(const Context& it, const Instruction& row) {
  if (row.loaded() || row.stored()) return Cracked{text(it, row), crack_access(it, row)};
  return Cracked{text(it, row), {scalar_work(it, row, scalars_in(row.results, it.word))}};
}

std::optional<Cracked> crack_vector(const Context& it, const Instruction& row) {
  const auto elements_of = [&](const snowrv::Operand& each) {
    return Operand{each.number(it.word), each.bits / row.group_size};
  };
  const snowrv::Operand* const vd = Instruction::find(row.results, Place::kVector);
  Arithmetic instruction{
      .text = text(it, row),
      .result = elements_of(*(vd ? vd : Instruction::find(row.inputs, Place::kVector))),
      .group = row.group_size,
      .masked = it.masked(),
      .state_sources = state_in(row.inputs),
      .state_results = state_in(row.results),
      .writes_result = vd != nullptr};
  for (const auto& source : row.inputs) {
    const unsigned number = source.number(it.word);
    if (source.place == Place::kInteger) instruction.scalar_source = number;
    if (source.place == Place::kVector) instruction.sources.push_back({elements_of(source)});
    if (source.place != Place::kFirst) continue;
    // Each register of the one group stands alone, as a mask does.
    const unsigned span = divide_up(source.bits, it.machine.vlen);
    if (number % span != 0) return std::nullopt;
    for (unsigned i = 0; i < span; ++i) instruction.sources.push_back({{number + i, 1}, {}, true});
  }
  instruction.compute = [=, &row, scalars = scalars_in(row.inputs, it.word)](State& state,
                                                                             unsigned element) {
    const Registers none;
    Storage storage{state, it.word, scalars, none, element / row.group_size};
    Evaluation(row, it.word, it.machine.xlen, storage).write_results(storage);
  };
  return crack_arithmetic(it, instruction);
}

}  // namespace

std::optional<Cracked> crack_custom(const Context& it) {
  const auto* const row = std::ranges::find_if(kInstructions, [&](const Instruction& entry) {
    return (it.word & entry.mask) == entry.match &&
           (!entry.is_vector() || (!it.config.illegal() && entry.sew == it.sew()));
  });
  if (row == kInstructions.end() || row->is_reserved(it.word, it.machine.xlen)) return std::nullopt;
  return row->is_vector() ? crack_vector(it, *row) : crack_scalar(it, *row);
}

}  // namespace snowrv::rvv

// Our own instructions, from the decode table and the semantics that Spike's plug-in uses too.
#include <algorithm>

#include "arithmetic.hpp"
#include "decode_table.hpp"

namespace snowrv::rvv {
namespace {

std::string text(const Context& it, const Instruction& row) {
  return assembly(row.mnemonic, {row.operand_text(it.word, scalar_name)});
}

std::optional<Cracked> crack_scalar(const Context& it, const Instruction& row) {
  if (row.sew > it.machine.xlen) return std::nullopt;
  MicroOp micro_op{.scalar_result = it.vd(), .is_scalar = true};
  for (const Register source : row.sources) micro_op.scalar_sources.push_back(source.of(it.word));
  micro_op.compute = [&row, word = it.word](State& state) {
    state.scalar_result = row.compute(word, state.scalars);
  };
  return Cracked{text(it, row), {micro_op}};
}

std::optional<Cracked> crack_vector(const Context& it, const Instruction& row) {
  if (it.config.illegal() || it.sew() != row.sew) return std::nullopt;
  Arithmetic instruction{.text = text(it, row),
                         .result = {it.vd(), row.sew},
                         .group = row.group_size,
                         .masked = it.masked()};
  for (const Register source : row.sources) {
    const unsigned number = source.of(it.word);
    if (source.kind == Kind::kScalar) {
      instruction.scalar_source = number;
    } else if (source.kind == Kind::kVector) {
      instruction.sources.push_back({{number, row.sew}});
    } else {
      // Each register of the one group stands alone, as a mask does.
      const unsigned span = divide_up(row.sew * row.group_size, it.machine.vlen);
      if (number % span != 0) return std::nullopt;
      for (unsigned i = 0; i < span; ++i)
        instruction.sources.push_back({{number + i, 1}, {}, true});
    }
  }
  instruction.compute = [&row, word = it.word](State& state, unsigned element) {
    const std::size_t offset = std::size_t{element} * row.sew / 8;
    GroupOperands operands = row.with_immediates(word);
    std::ranges::transform(row.sources, operands.sources.begin(), [&](Register source) {
      if (source.kind == Kind::kScalar) return reinterpret_cast<std::byte*>(state.scalars.data());
      const std::size_t start = source.kind == Kind::kFirst ? 0 : offset;
      return reinterpret_cast<std::byte*>(state.source(source.of(word)) + start);
    });
    operands.result = reinterpret_cast<std::byte*>(state.result(row.destination.of(word)) + offset);
    row.apply(operands);
  };
  return crack_arithmetic(it, instruction);
}

}  // namespace

std::optional<Cracked> crack_custom(const Context& it) {
  const auto* const row = std::ranges::find_if(kInstructions, [&](const Instruction& entry) {
    return (it.word & entry.mask) == entry.match;
  });
  if (row == kInstructions.end() || row->has_reserved_immediate(it.word)) return std::nullopt;
  return row->is_vector() ? crack_vector(it, *row) : crack_scalar(it, *row);
}

}  // namespace snowrv::rvv

#include "arithmetic.hpp"

#include <algorithm>

namespace snowrv::rvv {
namespace {

bool is_legal(const Context& it, const Arithmetic& instruction) {
  const Operand result = instruction.result;
  const auto allowed = [&](const Source& source) {
    const bool fits =
        source.must_not_overlap ? !it.overlap(result, source) : it.may_overwrite(result, source);
    return it.is_legal(source) && (fits || !instruction.writes_result);
  };
  const Config& config = it.config;
  return it.is_legal(result) && std::ranges::all_of(instruction.sources, allowed) &&
         !(it.masked() && result.reg == 0 && result.bits != 1) &&
         config.vl % instruction.group == 0 && config.vstart % instruction.group == 0 &&
         it.vlmax() >= instruction.group && config.vstart < it.vlmax();
}

MicroOp compute_span(const Context& it, const Arithmetic& instruction, Span span) {
  MicroOp micro_op{.sources = instruction.state_sources, .results = instruction.state_results};
  for (const Source& source : instruction.sources) {
    it.add_registers(micro_op.sources, source, source.reach ? source.reach(span) : span);
  }
  if (it.masked()) add_once(micro_op.sources, 0);
  if (it.keeps_elements(instruction.result, span, instruction.masked)) {
    it.add_registers(micro_op.sources, instruction.result, span);
  }
  if (instruction.writes_result) it.add_registers(micro_op.results, instruction.result, span);
  if (instruction.scalar_source) micro_op.scalar_sources = {*instruction.scalar_source};
  micro_op.compute = [span, compute = instruction.compute, group = instruction.group,
                      masked = instruction.masked](State& state) {
    for (unsigned i = span.first; i < span.end; i += group) {
      if (!masked || state.get(0, 1, i)) compute(state, i);
    }
  };
  return micro_op;
}

}  // namespace

std::optional<Cracked> crack_arithmetic(const Context& it, const Arithmetic& instruction) {
  if (!is_legal(it, instruction)) return std::nullopt;
  const unsigned vl = it.config.vl;
  // A group that needs the state which the one before it leaves is a micro-op of its own.
  const unsigned in_register = it.machine.vlen / instruction.result.bits;
  const unsigned step =
      std::max(instruction.group, instruction.state_results.empty() ? in_register : 1);
  std::vector<MicroOp> work;
  for (unsigned first = it.config.vstart; first < vl; first += step - first % step) {
    work.push_back(
        compute_span(it, instruction, {first, std::min(vl, first - first % step + step)}));
  }
  if (work.empty()) work.emplace_back();

  unsigned widest = instruction.result.bits;
  for (const Source& source : instruction.sources) widest = std::max(widest, source.bits);
  const unsigned cycles = it.beats(widest);
  return Cracked{instruction.text,
                 fill_cycles(work, instruction.takes_squared_time ? cycles * cycles : cycles)};
}

std::vector<MicroOp> fill_cycles(std::vector<MicroOp> work, unsigned cycles) {
  if (cycles <= work.size()) return work;
  std::vector<MicroOp> all(cycles - work.size(), {MicroOp::Role::kBeat, {kBeat}, {kBeat}});
  all.front().sources = work.front().sources;
  all.front().scalar_sources = work.front().scalar_sources;
  for (MicroOp& micro_op : work) {
    micro_op.sources.push_back(kBeat);
    all.push_back(std::move(micro_op));
  }
  return all;
}

std::int64_t SecondOperand::immediate() const {
  return is_unsigned ? std::int64_t{it.vs1()} : sign_extend(it.vs1(), 5);
}

std::string SecondOperand::text() const {
  if (is_vector()) return vector_name(it.vs1());
  return letter() == 'i' ? std::to_string(immediate()) : scalar_name(scalar());
}

void SecondOperand::add_to(Arithmetic& instruction) const {
  if (is_vector()) {
    instruction.sources.push_back({{it.vs1(), it.sew()}});
  } else if (letter() != 'i') {
    instruction.scalar_source = scalar();
  }
}

std::uint64_t SecondOperand::get(State& state, unsigned index) const {
  if (is_vector()) return state.get(it.vs1(), it.sew(), index);
  if (letter() == 'f') return unboxed(state.scalars[0], it.sew());
  return letter() == 'x' ? state.scalars[0] : immediate();
}

}  // namespace snowrv::rvv

#include "element_wise.hpp"

#include <algorithm>

namespace snowrv::rvv {
namespace {

// The low bit of its funct6 is bit 5 of its immediate.
bool is_rotate_by_immediate(const Context& it) {
  return it.funct3() == kIvi && it.funct6() / 2 == 0x14 / 2;
}

std::optional<Cracked> crack_reduction(const Context& it, const Row& row) {
  const unsigned sew = it.sew(), vl = it.config.vl, bits = row.is(kWideResult) ? 2 * sew : sew;
  if (!it.is_legal({it.vs2(), sew}) || bits > 64) return std::nullopt;
  MicroOp micro_op;
  if (vl > 0) {
    micro_op.sources = {it.vs1()};
    it.add_registers(micro_op.sources, {it.vs2(), sew}, {0, vl});
    if (it.masked()) add_once(micro_op.sources, 0);
    if (it.config.keeps_tail()) add_once(micro_op.sources, it.vd());
    micro_op.results = {it.vd()};
    micro_op.compute = [=, compute = row.compute](State& state) {
      Value total = state.get(it.vs1(), bits, 0);
      for (unsigned i = 0; i < vl; ++i) {
        if (it.masked() && !state.get(0, 1, i)) continue;
        const Value element = state.get(it.vs2(), sew, i);
        total = low_bits(compute({total, element, 0, bits, sew, bits, false, state}), bits);
      }
      state.put(it.vd(), bits, 0, total);
    };
  }
  return Cracked{
      assembly(std::string(row.stem) + ".vs",
               {vector_name(it.vd()), vector_name(it.vs2()), vector_name(it.vs1()), mask_text(it)}),
      fill_cycles({micro_op}, it.beats(sew))};
}

// How many times narrower an extension's source is, or 1.
unsigned extension_factor(const Row& row) { return row.is(kExtension) ? 16 >> row.vs1 / 2 : 1; }

std::string text(const Context& it, const Row& row, const SecondOperand& second, unsigned extra) {
  std::string suffix = {row.is(kWideSource) ? 'w' : 'v'};
  std::string a = vector_name(it.vs2()), b, mask = mask_text(it);
  if (!row.is(kUnary)) {
    suffix += second.letter();
    b = extra ? std::to_string(second.immediate() + extra) : second.text();
  }
  if (row.is(kExtension)) suffix = "vf" + std::to_string(extension_factor(row));
  if (row.is(kMaskSources)) suffix = "mm";
  if (row.is(kCarry) && it.masked()) suffix += 'm', mask = "v0";
  if (row.is(kAccumulate)) std::swap(a, b);
  return assembly(std::string(row.stem) + "." + suffix, {vector_name(it.vd()), a, b, mask});
}

}  // namespace

const Row* find_row(const Context& it, std::span<const Row> rows) {
  const unsigned funct6 = it.funct6() & ~unsigned{is_rotate_by_immediate(it)};
  const auto row = std::ranges::find_if(rows, [&](const Row& candidate) {
    return candidate.funct6 == funct6 &&
           candidate.forms.find("vFVixfX-"[it.funct3()]) != std::string_view::npos &&
           (!candidate.is(kUnary) || candidate.vs1 == it.vs1());
  });
  return row == rows.end() ? nullptr : &*row;
}

std::optional<Cracked> crack_row(const Context& it, const Row& row) {
  if (row.is(kReduce)) return crack_reduction(it, row);
  if (row.is(kMaskSources) && it.masked()) return std::nullopt;
  if (row.is(kCarry) && !row.is(kMaskResult) && !it.masked()) return std::nullopt;

  const unsigned b_bits = row.is(kMaskSources) ? 1 : it.sew();
  const unsigned a_bits = row.is(kWideSource) ? 2 * b_bits : b_bits / extension_factor(row);
  const unsigned d_bits = row.is(kWideResult) ? 2 * b_bits : row.is(kMaskResult) ? 1 : b_bits;
  if (row.is(kExtension) && a_bits < 8) return std::nullopt;
  const SecondOperand second{it, row.is(kUnsigned)};
  const unsigned extra = is_rotate_by_immediate(it) ? it.funct6() % 2 * 32 : 0;

  Arithmetic instruction{.text = text(it, row, second, extra),
                         .result = {it.vd(), d_bits},
                         .sources = {{{it.vs2(), a_bits}}},
                         .masked = it.masked() && !row.is(kCarry)};
  if (row.is(kMaskSources)) {
    instruction.sources.push_back({{it.vs1(), 1}});
  } else if (!row.is(kUnary)) {
    second.add_to(instruction);
  }
  if (row.is(kAccumulate)) instruction.sources.push_back({instruction.result});
  instruction.compute = [=](State& state, unsigned i) {
    const Value a = state.get(it.vs2(), a_bits, i);
    const Value b = row.is(kUnary)         ? 0
                    : row.is(kMaskSources) ? state.get(it.vs1(), 1, i)
                                           : low_bits(second.get(state, i) + extra, b_bits);
    const Value d = row.is(kAccumulate) ? state.get(it.vd(), d_bits, i) : 0;
    const bool carry = row.is(kCarry) && it.masked() && state.get(0, 1, i);
    state.put(it.vd(), d_bits, i, row.compute({a, b, d, a_bits, b_bits, d_bits, carry, state}));
  };
  return crack_arithmetic(it, instruction);
}

}  // namespace snowrv::rvv

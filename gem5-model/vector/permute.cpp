// Moves, merges, slides and gathers.
#include <algorithm>
#include <bit>
#include <cstring>

#include "arithmetic.hpp"

namespace snowrv::rvv {
namespace {

Arithmetic begin(const Context& it, const std::string& stem) {
  const SecondOperand second{it, true};
  Arithmetic instruction{
      .text = assembly(stem + ".v" + second.letter(),
                       {vector_name(it.vd()), vector_name(it.vs2()), second.text(), mask_text(it)}),
      .result = {it.vd(), it.sew()},
      .masked = it.masked()};
  second.add_to(instruction);
  return instruction;
}

std::optional<Cracked> gather(const Context& it, bool by_16_bits) {
  Arithmetic instruction = begin(it, by_16_bits ? "vrgatherei16" : "vrgather");
  if (by_16_bits) instruction.sources[0].bits = 16;
  instruction.sources.push_back({{it.vs2(), it.sew()}, [=](Span) { return Span{0, it.vlmax()}; }});
  for (Source& source : instruction.sources) source.must_not_overlap = true;
  instruction.takes_squared_time = true;
  instruction.compute = [=](State& state, unsigned i) {
    const std::uint64_t from =
        by_16_bits ? state.get(it.vs1(), 16, i) : SecondOperand{it, true}.get(state, i);
    state.put(it.vd(), it.sew(), i, from < it.vlmax() ? state.get(it.vs2(), it.sew(), from) : 0);
  };
  return crack_arithmetic(it, instruction);
}

// "v", or "vf" if its scalar is floating point.
std::string prefix(const Context& it) {
  return it.funct3() == kFvf || it.funct3() == kFvv ? "vf" : "v";
}

// The vslide1 forms move by one, and put the scalar in the element that is left empty.
std::optional<Cracked> slide(const Context& it, bool up) {
  const bool by_one = it.funct3() == kMvx || it.funct3() == kFvf, by_scalar = it.funct3() == kIvx;
  const std::string stem = prefix(it) + (by_one ? "slide1" : "slide") + (up ? "up" : "down");
  const unsigned vlmax = it.vlmax(), least = by_one ? 1 : by_scalar ? 0 : it.vs1();
  const unsigned most = by_scalar ? vlmax : least;

  Arithmetic instruction = begin(it, stem);
  const auto reach = [=](Span span) {
    return up ? Span{span.first - std::min(span.first, most), span.end - std::min(span.end, least)}
              : Span{span.first + least, std::min(span.end + most, vlmax)};
  };
  instruction.sources.push_back({{it.vs2(), it.sew()}, reach, up});
  if (up && !by_one) instruction.sources.push_back({instruction.result});
  instruction.compute = [=](State& state, unsigned i) {
    const std::uint64_t by = by_scalar ? state.scalars[0] : least;
    if (by_one && i == (up ? 0 : it.config.vl - 1)) {
      state.put(it.vd(), it.sew(), i, SecondOperand{it}.get(state, i));
    } else if (!up) {
      state.put(it.vd(), it.sew(), i, by < vlmax - i ? state.get(it.vs2(), it.sew(), i + by) : 0);
    } else if (i >= by) {
      state.put(it.vd(), it.sew(), i, state.get(it.vs2(), it.sew(), i - by));
    }
  };
  return crack_arithmetic(it, instruction);
}

// Without a mask it is vmv.v. With one, v0 chooses, and no element is inactive.
std::optional<Cracked> merge(const Context& it) {
  if (!it.masked() && it.vs2() != 0) return std::nullopt;
  const SecondOperand second{it};
  const std::string vd = vector_name(it.vd());
  Arithmetic instruction{
      .text = it.masked() ? assembly(prefix(it) + "merge.v" + second.letter() + "m",
                                     {vd, vector_name(it.vs2()), second.text(), "v0"})
                          : assembly(prefix(it) + "mv.v." + second.letter(), {vd, second.text()}),
      .result = {it.vd(), it.sew()}};
  second.add_to(instruction);
  if (it.masked()) instruction.sources.push_back({{it.vs2(), it.sew()}});
  instruction.compute = [=](State& state, unsigned i) {
    const bool from_vs2 = it.masked() && !state.get(0, 1, i);
    state.put(it.vd(), it.sew(), i,
              from_vs2 ? state.get(it.vs2(), it.sew(), i) : second.get(state, i));
  };
  return crack_arithmetic(it, instruction);
}

std::optional<Cracked> index(const Context& it) {
  return crack_arithmetic(
      it, {.text = assembly("vid.v", {vector_name(it.vd()), mask_text(it)}),
           .result = {it.vd(), it.sew()},
           .masked = it.masked(),
           .compute = [=](State& state, unsigned i) { state.put(it.vd(), it.sew(), i, i); }});
}

std::optional<Cracked> move_registers(const Context& it) {
  const unsigned count = it.vs1() + 1;
  if (!std::has_single_bit(count) || count > 8 || it.vd() % count || it.vs2() % count) {
    return std::nullopt;
  }
  std::vector<MicroOp> work;
  for (unsigned i = 0; i < count; ++i) {
    const unsigned from = it.vs2() + i, to = it.vd() + i;
    work.push_back({.sources = {from}, .results = {to}, .compute = [=](State& state) {
                      std::memcpy(state.result(to), state.source(from), state.register_bytes);
                    }});
  }
  return Cracked{assembly("vmv" + std::to_string(count) + "r.v",
                          {vector_name(it.vd()), vector_name(it.vs2())}),
                 fill_cycles(work, count * it.machine.vlen / it.machine.dlen)};
}

// These two take the time of a whole instruction, as the cycle model's rule has it.
Cracked to_scalar(const Context& it) {
  const bool is_float = it.funct3() == kFvv;
  const unsigned result = it.vd() + (is_float ? kFirstFloat : 0);
  const auto compute = [=](State& state) {
    const std::uint64_t value = state.get(it.vs2(), it.sew(), 0);
    state.scalar_results[0] = is_float ? boxed(value, it.sew()) : sign_extend(value, it.sew());
  };
  return {assembly(is_float ? "vfmv.f.s" : "vmv.x.s", {scalar_name(result), vector_name(it.vs2())}),
          fill_cycles({{.sources = {it.vs2()}, .scalar_results = {result}, .compute = compute}},
                      it.beats(it.sew()))};
}

Cracked from_scalar(const Context& it) {
  const SecondOperand second{it};
  MicroOp micro_op{.scalar_sources = {second.scalar()}};
  if (it.config.vl > 0) {
    if (it.config.keeps_tail()) micro_op.sources = {it.vd()};
    micro_op.results = {it.vd()};
    micro_op.compute = [=](State& state) { state.put(it.vd(), it.sew(), 0, second.get(state, 0)); };
  }
  return {assembly(prefix(it) + "mv.s." + second.letter(), {vector_name(it.vd()), second.text()}),
          fill_cycles({micro_op}, it.beats(it.sew()))};
}

}  // namespace

std::optional<Cracked> crack_permute(const Context& it) {
  const unsigned funct6 = it.funct6(), funct3 = it.funct3();
  if ((funct3 == kFvv || funct3 == kFvf) && it.sew() == 8) return std::nullopt;
  const bool is_integer = funct3 == kIvv || funct3 == kIvx || funct3 == kIvi;
  const bool has_vs1 = SecondOperand{it}.is_vector();
  if (funct6 == 0x0C && is_integer) return gather(it, false);
  if (funct6 == 0x0E && funct3 == kIvv) return gather(it, true);
  if ((funct6 == 0x0E || funct6 == 0x0F) && !has_vs1) return slide(it, funct6 == 0x0E);
  if (funct6 == 0x17 && (is_integer || funct3 == kFvf)) return merge(it);
  if (funct6 == 0x14 && funct3 == kMvv && it.vs1() == 0x11 && it.vs2() == 0) return index(it);
  if (it.masked()) return std::nullopt;
  if (funct6 == 0x27 && funct3 == kIvi) return move_registers(it);
  if (funct6 != 0x10 || is_integer) return std::nullopt;
  if (has_vs1 && it.vs1() == 0) return to_scalar(it);
  if (!has_vs1 && it.vs2() == 0) return from_scalar(it);
  return std::nullopt;
}

}  // namespace snowrv::rvv

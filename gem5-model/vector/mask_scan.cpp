// Instructions that count or find the set bits of a mask, and vcompress, which follows them.
#include "arithmetic.hpp"

namespace snowrv::rvv {
namespace {

constexpr unsigned kToScalar = 0x10, kToVector = 0x14, kCompress = 0x17;  // funct6
enum Kind : std::uint8_t { kBefore = 1, kOnly = 2, kIncluding = 3, kCount = 0x10, kFirst = 0x11 };

bool is_set(const Context& it, State& state, unsigned i) {
  return state.get(it.vs2(), 1, i) && (!it.masked() || state.get(0, 1, i));
}

unsigned count_below(const Context& it, State& state, unsigned end) {
  unsigned count = 0;
  for (unsigned i = 0; i < end; ++i) count += is_set(it, state, i);
  return count;
}

Cracked to_scalar(const Context& it) {
  const bool counts = it.vs1() == kCount;
  MicroOp micro_op{.sources = {it.vs2()}, .scalar_results = {it.vd()}};
  if (it.masked()) add_once(micro_op.sources, 0);
  micro_op.compute = [=](State& state) {
    const unsigned vl = it.config.vl;
    unsigned first = 0;
    while (first < vl && !is_set(it, state, first)) ++first;
    state.scalar_results[0] = counts ? count_below(it, state, vl) : first < vl ? first : -1ULL;
  };
  return {assembly(counts ? "vcpop.m" : "vfirst.m",
                   {scalar_name(it.vd()), vector_name(it.vs2()), mask_text(it)}),
          fill_cycles({micro_op}, it.beats(1))};
}

std::optional<Cracked> to_vector(const Context& it) {
  constexpr const char* kNames[] = {"viota.m", "vmsbf.m", "vmsof.m", "vmsif.m"};
  const unsigned kind = it.vs1(), bits = kind == kCount ? it.sew() : 1;
  if (it.masked() && it.vd() == 0) return std::nullopt;
  const auto compute = [=](State& state, unsigned i) {
    const unsigned before = count_below(it, state, i);
    const bool marked = !before && (kind == kIncluding || is_set(it, state, i) == (kind == kOnly));
    state.put(it.vd(), bits, i, kind == kCount ? before : marked);
  };
  return crack_arithmetic(
      it, {.text = assembly(kNames[kind % kCount],
                            {vector_name(it.vd()), vector_name(it.vs2()), mask_text(it)}),
           .result = {it.vd(), bits},
           .sources = {{{it.vs2(), 1}, {}, true}},
           .masked = it.masked(),
           .compute = compute});
}

std::optional<Cracked> compress(const Context& it) {
  const unsigned sew = it.sew(), vl = it.config.vl;
  Arithmetic instruction{
      .text = assembly("vcompress.vm",
                       {vector_name(it.vd()), vector_name(it.vs2()), vector_name(it.vs1())}),
      .result = {it.vd(), sew},
      .sources = {{{it.vs2(), sew}, [=](Span span) { return Span{span.first, vl}; }, true},
                  {{it.vs1(), 1}, {}, true}}};
  // Its tail begins where the chosen elements end.
  if (it.config.keeps_tail()) instruction.sources.push_back({instruction.result});
  instruction.compute = [=](State& state, unsigned i) {
    for (unsigned from = 0, chosen = 0; from < vl; ++from) {
      if (state.get(it.vs1(), 1, from) && chosen++ == i) {
        return state.put(it.vd(), sew, i, state.get(it.vs2(), sew, from));
      }
    }
  };
  return crack_arithmetic(it, instruction);
}

}  // namespace

std::optional<Cracked> crack_mask_scan(const Context& it) {
  const unsigned funct6 = it.funct6(), kind = it.vs1();
  if (it.funct3() != kMvv) return std::nullopt;
  if (funct6 == kToScalar && (kind == kCount || kind == kFirst)) return to_scalar(it);
  if (funct6 == kToVector && (kind == kCount || (kind >= kBefore && kind <= kIncluding))) {
    return to_vector(it);
  }
  if (funct6 == kCompress && !it.masked()) return compress(it);
  return std::nullopt;
}

}  // namespace snowrv::rvv

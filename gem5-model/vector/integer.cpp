// Element-wise integer instructions of RVV 1.0, Zvbb and Zvbc, and the reductions.
#include <algorithm>
#include <bit>
#include <string_view>

#include "arithmetic.hpp"

namespace snowrv::rvv {
namespace {

using Value = std::uint64_t;
__extension__ using Wide = unsigned __int128;

// One element's operands, zero-extended: vs2, the second operand and the old vd.
struct Inputs {
  Value a, b, d;
  unsigned a_bits, b_bits;
  bool& saturated;

  std::int64_t signed_a() const { return sign_extend(a, a_bits); }
  std::int64_t signed_b() const { return sign_extend(b, b_bits); }
  unsigned shift() const { return b % a_bits; }
  Value rotate_right(unsigned by) const { return by == 0 ? a : a >> by | a << (a_bits - by); }
  Value saturate(bool overflows, Value limit, Value value) const {
    saturated |= overflows;
    return overflows ? limit : value;
  }
  Wide carry_less() const {
    Wide product = 0;
    for (unsigned bit = 0; bit < 64; ++bit) product ^= b >> bit & 1 ? Wide{a} << bit : 0;
    return product;
  }
  // Bit i of the result is bit (i XOR pattern) of a.
  Value exchange_bits(unsigned pattern) const {
    Value result = 0;
    for (unsigned bit = 0; bit < a_bits; ++bit) result |= (a >> (bit ^ pattern) & 1) << bit;
    return result;
  }
};

enum Shape : std::uint8_t {
  kPlain,
  kShift,  // its immediate is unsigned
  kWiden,
  kNarrow,
  kCompare,
  kMasks,
  kAccumulate,
  kReduce,
  kUnary,  // the vs1 field is part of the opcode
};

struct Row {
  std::string_view stem;
  unsigned funct6;
  std::string_view forms;  // of the second operand: v, x and i in OPI; V and X in OPM
  Shape shape;
  Value (*compute)(const Inputs&);
  unsigned vs1 = 0;
};

// clang-format off
#define OF(expression) [](const Inputs& e) -> Value { return expression; }
constexpr Row kRows[] = {
  {"vadd",     0x00, "vxi", kPlain,      OF(e.a + e.b)},
  {"vandn",    0x01, "vx",  kPlain,      OF(e.a & ~e.b)},
  {"vsub",     0x02, "vx",  kPlain,      OF(e.a - e.b)},
  {"vrsub",    0x03, "xi",  kPlain,      OF(e.b - e.a)},
  {"vminu",    0x04, "vx",  kPlain,      OF(std::min(e.a, e.b))},
  {"vmin",     0x05, "vx",  kPlain,      OF(std::min(e.signed_a(), e.signed_b()))},
  {"vmaxu",    0x06, "vx",  kPlain,      OF(std::max(e.a, e.b))},
  {"vmax",     0x07, "vx",  kPlain,      OF(std::max(e.signed_a(), e.signed_b()))},
  {"vand",     0x09, "vxi", kPlain,      OF(e.a & e.b)},
  {"vor",      0x0A, "vxi", kPlain,      OF(e.a | e.b)},
  {"vxor",     0x0B, "vxi", kPlain,      OF(e.a ^ e.b)},
  {"vror",     0x14, "vxi", kShift,      OF(e.rotate_right(e.shift()))},
  {"vrol",     0x15, "vx",  kShift,      OF(e.rotate_right(-e.b % e.a_bits))},
  {"vmseq",    0x18, "vxi", kCompare,    OF(e.a == e.b)},
  {"vmsne",    0x19, "vxi", kCompare,    OF(e.a != e.b)},
  {"vmsltu",   0x1A, "vx",  kCompare,    OF(e.a < e.b)},
  {"vmslt",    0x1B, "vx",  kCompare,    OF(e.signed_a() < e.signed_b())},
  {"vmsleu",   0x1C, "vxi", kCompare,    OF(e.a <= e.b)},
  {"vmsle",    0x1D, "vxi", kCompare,    OF(e.signed_a() <= e.signed_b())},
  {"vmsgtu",   0x1E, "xi",  kCompare,    OF(e.a > e.b)},
  {"vmsgt",    0x1F, "xi",  kCompare,    OF(e.signed_a() > e.signed_b())},
  {"vsaddu",   0x20, "vxi", kPlain,      OF(e.saturate(low_bits(e.a + e.b, e.a_bits) < e.a, -1, e.a + e.b))},
  {"vssubu",   0x22, "vx",  kPlain,      OF(e.saturate(e.a < e.b, 0, e.a - e.b))},
  {"vsll",     0x25, "vxi", kShift,      OF(e.a << e.shift())},
  {"vsrl",     0x28, "vxi", kShift,      OF(e.a >> e.shift())},
  {"vsra",     0x29, "vxi", kShift,      OF(e.signed_a() >> e.shift())},
  {"vnsrl",    0x2C, "vxi", kNarrow,     OF(e.a >> e.shift())},
  {"vnsra",    0x2D, "vxi", kNarrow,     OF(e.signed_a() >> e.shift())},
  {"vwsll",    0x35, "vxi", kWiden,      OF(e.a << e.b % (Value{2} * e.a_bits))},

  {"vredsum",  0x00, "V",   kReduce,     OF(e.a + e.b)},
  {"vredand",  0x01, "V",   kReduce,     OF(e.a & e.b)},
  {"vredor",   0x02, "V",   kReduce,     OF(e.a | e.b)},
  {"vredxor",  0x03, "V",   kReduce,     OF(e.a ^ e.b)},
  {"vredminu", 0x04, "V",   kReduce,     OF(std::min(e.a, e.b))},
  {"vredmaxu", 0x06, "V",   kReduce,     OF(std::max(e.a, e.b))},
  {"vclmul",   0x0C, "VX",  kPlain,      OF(Value(e.carry_less()))},
  {"vclmulh",  0x0D, "VX",  kPlain,      OF(Value(e.carry_less() >> 64))},
  {"vzext",    0x12, "V",   kUnary,      OF(e.a), 2},
  {"vsext",    0x12, "V",   kUnary,      OF(e.signed_a()), 3},
  {"vzext",    0x12, "V",   kUnary,      OF(e.a), 4},
  {"vsext",    0x12, "V",   kUnary,      OF(e.signed_a()), 5},
  {"vzext",    0x12, "V",   kUnary,      OF(e.a), 6},
  {"vsext",    0x12, "V",   kUnary,      OF(e.signed_a()), 7},
  {"vbrev8",   0x12, "V",   kUnary,      OF(e.exchange_bits(7)), 8},
  {"vrev8",    0x12, "V",   kUnary,      OF(e.exchange_bits(e.a_bits - 8)), 9},
  {"vbrev",    0x12, "V",   kUnary,      OF(e.exchange_bits(e.a_bits - 1)), 10},
  {"vmandn",   0x18, "V",   kMasks,      OF(e.a & ~e.b)},
  {"vmand",    0x19, "V",   kMasks,      OF(e.a & e.b)},
  {"vmor",     0x1A, "V",   kMasks,      OF(e.a | e.b)},
  {"vmxor",    0x1B, "V",   kMasks,      OF(e.a ^ e.b)},
  {"vmorn",    0x1C, "V",   kMasks,      OF(e.a | ~e.b)},
  {"vmnand",   0x1D, "V",   kMasks,      OF(~(e.a & e.b))},
  {"vmnor",    0x1E, "V",   kMasks,      OF(~(e.a | e.b))},
  {"vmxnor",   0x1F, "V",   kMasks,      OF(~(e.a ^ e.b))},
  {"vmulhu",   0x24, "VX",  kPlain,      OF(Value(Wide{e.a} * e.b >> e.a_bits))},
  {"vmul",     0x25, "VX",  kPlain,      OF(e.a * e.b)},
  {"vmadd",    0x29, "VX",  kAccumulate, OF(e.b * e.d + e.a)},
  {"vmacc",    0x2D, "VX",  kAccumulate, OF(e.b * e.a + e.d)},
  {"vwaddu",   0x30, "VX",  kWiden,      OF(e.a + e.b)},
  {"vwadd",    0x31, "VX",  kWiden,      OF(e.signed_a() + e.signed_b())},
  {"vwmulu",   0x38, "VX",  kWiden,      OF(e.a * e.b)},
};
#undef OF
// clang-format on

// The low bit of its funct6 is bit 5 of its immediate.
bool is_rotate_by_immediate(const Context& it) {
  return it.funct3() == kIvi && it.funct6() / 2 == 0x14 / 2;
}

const Row* find_row(const Context& it) {
  const unsigned funct6 = it.funct6() & ~unsigned{is_rotate_by_immediate(it)};
  const Row* const row = std::ranges::find_if(kRows, [&](const Row& candidate) {
    return candidate.funct6 == funct6 &&
           candidate.forms.find("v-Vix-X-"[it.funct3()]) != std::string_view::npos &&
           (candidate.shape != kUnary || candidate.vs1 == it.vs1());
  });
  return row == std::end(kRows) ? nullptr : row;
}

std::optional<Cracked> crack_reduction(const Context& it, const Row& row) {
  const unsigned sew = it.sew(), vl = it.config.vl;
  if (!it.is_legal({it.vs2(), sew})) return std::nullopt;
  MicroOp micro_op;
  if (vl > 0) {
    micro_op.sources = {it.vs1()};
    it.add_registers(micro_op.sources, {it.vs2(), sew}, {0, vl});
    if (it.masked()) add_once(micro_op.sources, 0);
    if (it.config.keeps_tail()) add_once(micro_op.sources, it.vd());
    micro_op.results = {it.vd()};
    micro_op.compute = [=, compute = row.compute](State& state) {
      Value total = state.get(it.vs1(), sew, 0);
      for (unsigned i = 0; i < vl; ++i) {
        if (it.masked() && !state.get(0, 1, i)) continue;
        total = compute({state.get(it.vs2(), sew, i), total, 0, sew, sew, state.saturated});
      }
      state.put(it.vd(), sew, 0, total);
    };
  }
  return Cracked{
      assembly(std::string(row.stem) + ".vs",
               {vector_name(it.vd()), vector_name(it.vs2()), vector_name(it.vs1()), mask_text(it)}),
      fill_cycles({micro_op}, divide_up(vl * sew, it.machine.dlen))};
}

// How many times narrower an extension's source is, or 1.
unsigned extension_factor(const Row& row) {
  return row.shape == kUnary && row.vs1 < 8 ? 16 >> row.vs1 / 2 : 1;
}

std::string text(const Context& it, const Row& row, const SecondOperand& second, unsigned extra) {
  std::string suffix = {row.shape == kNarrow ? 'w' : 'v', second.letter()};
  std::string a = vector_name(it.vs2()), b = second.text();
  if (extra) b = std::to_string(second.immediate() + extra);
  if (row.shape == kMasks) suffix = "mm";
  if (row.shape == kAccumulate) std::swap(a, b);
  if (row.shape == kUnary) {
    suffix = extension_factor(row) == 1 ? "v" : "vf" + std::to_string(extension_factor(row));
    b.clear();
  }
  return assembly(std::string(row.stem) + "." + suffix,
                  {vector_name(it.vd()), a, b, mask_text(it)});
}

}  // namespace

std::optional<Cracked> crack_integer(const Context& it) {
  const Row* const row = find_row(it);
  if (!row) return std::nullopt;
  const Shape shape = row->shape;
  if (shape == kReduce) return crack_reduction(it, *row);
  if (shape == kMasks && it.masked()) return std::nullopt;
  if (row->stem.starts_with("vclmul") && it.sew() != 64) return std::nullopt;

  const unsigned b_bits = shape == kMasks ? 1 : it.sew();
  const unsigned a_bits = shape == kNarrow ? 2 * b_bits : b_bits / extension_factor(*row);
  const unsigned d_bits = shape == kWiden ? 2 * b_bits : shape == kCompare ? 1 : b_bits;
  if (shape == kUnary && a_bits < 8) return std::nullopt;
  const SecondOperand second{it, shape == kShift || shape == kNarrow || shape == kWiden};
  const unsigned extra = is_rotate_by_immediate(it) ? it.funct6() % 2 * 32 : 0;

  Arithmetic instruction{.text = text(it, *row, second, extra),
                         .result = {it.vd(), d_bits},
                         .sources = {{{it.vs2(), a_bits}}},
                         .masked = it.masked()};
  if (shape == kMasks) {
    instruction.sources.push_back({{it.vs1(), 1}});
  } else if (shape != kUnary) {
    second.add_to(instruction);
  }
  if (shape == kAccumulate) instruction.sources.push_back({instruction.result});
  instruction.compute = [=, compute = row->compute](State& state, unsigned i) {
    const Value b = shape == kUnary   ? 0
                    : shape == kMasks ? state.get(it.vs1(), 1, i)
                                      : low_bits(second.get(state, i) + extra, b_bits);
    const Value d = shape == kAccumulate ? state.get(it.vd(), d_bits, i) : 0;
    const Value a = state.get(it.vs2(), a_bits, i);
    state.put(it.vd(), d_bits, i, compute({a, b, d, a_bits, b_bits, state.saturated}));
  };
  return crack_arithmetic(it, instruction);
}

}  // namespace snowrv::rvv

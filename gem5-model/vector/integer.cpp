// The element-wise integer and fixed-point instructions of RVV 1.0, Zvbb and Zvbc, and the
// reductions.
#include <algorithm>
#include <bit>

#include "element_wise.hpp"

namespace snowrv::rvv {
namespace {

__extension__ using Wide = __int128;
__extension__ using WideUnsigned = unsigned __int128;

// The operands as integers that do not overflow: ua and ub unsigned, sa and sb signed.
struct Integers : Inputs {
  Wide ua = a, ub = b, sa = sign_extend(a, a_bits), sb = sign_extend(b, b_bits);
  unsigned shift = b % a_bits;

  Value rotate_right(unsigned by) const { return by == 0 ? a : a >> by | a << (a_bits - by); }
  Wide clamp(Wide value, Wide least, Wide most) const {
    state.saturated |= value < least || value > most;
    return std::clamp(value, least, most);
  }
  Wide to_unsigned(Wide value) const { return clamp(value, 0, (Wide{1} << d_bits) - 1); }
  Wide to_signed(Wide value) const {
    const Wide limit = Wide{1} << (d_bits - 1);
    return clamp(value, -limit, limit - 1);
  }
  // Shifts right, and rounds as vxrm says.
  Wide rounded(Wide value, unsigned by) const {
    if (by == 0) return value;
    const Wide kept = value >> by, lost = value - (kept << by), half = Wide{1} << (by - 1);
    const bool odd = kept & 1;
    const bool up[] = {lost >= half, lost > half || (lost == half && odd), false, lost && !odd};
    return kept + up[state.fixed_rounding];
  }
  WideUnsigned carry_less() const {
    WideUnsigned product = 0;
    for (unsigned bit = 0; bit < 64; ++bit) product ^= b >> bit & 1 ? WideUnsigned{a} << bit : 0;
    return product;
  }
  // Bit i of the result is bit (i XOR pattern) of a.
  Value exchange_bits(unsigned pattern) const {
    Value result = 0;
    for (unsigned bit = 0; bit < a_bits; ++bit) result |= (a >> (bit ^ pattern) & 1) << bit;
    return result;
  }
};

constexpr unsigned kNarrow = kWideSource | kUnsigned, kWide = kWideResult | kWideSource;
constexpr unsigned kExtend = kUnary | kExtension;

// clang-format off
#define OF(expression) [](const Inputs& inputs) { const Integers e{inputs}; return Value(expression); }
constexpr Row kRows[] = {
  {"vadd",      0x00, "vxi", kPlain,                    OF(e.a + e.b)},
  {"vandn",     0x01, "vx",  kPlain,                    OF(e.a & ~e.b)},
  {"vsub",      0x02, "vx",  kPlain,                    OF(e.a - e.b)},
  {"vrsub",     0x03, "xi",  kPlain,                    OF(e.b - e.a)},
  {"vminu",     0x04, "vx",  kPlain,                    OF(std::min(e.a, e.b))},
  {"vmin",      0x05, "vx",  kPlain,                    OF(std::min(e.sa, e.sb))},
  {"vmaxu",     0x06, "vx",  kPlain,                    OF(std::max(e.a, e.b))},
  {"vmax",      0x07, "vx",  kPlain,                    OF(std::max(e.sa, e.sb))},
  {"vand",      0x09, "vxi", kPlain,                    OF(e.a & e.b)},
  {"vor",       0x0A, "vxi", kPlain,                    OF(e.a | e.b)},
  {"vxor",      0x0B, "vxi", kPlain,                    OF(e.a ^ e.b)},
  {"vadc",      0x10, "vxi", kCarry,                    OF(e.a + e.b + e.carry)},
  {"vmadc",     0x11, "vxi", kCarry | kMaskResult,      OF((e.ua + e.ub + e.carry) >> e.a_bits)},
  {"vsbc",      0x12, "vx",  kCarry,                    OF(e.a - e.b - e.carry)},
  {"vmsbc",     0x13, "vx",  kCarry | kMaskResult,      OF(e.ua - e.ub - e.carry < 0)},
  {"vror",      0x14, "vxi", kUnsigned,                 OF(e.rotate_right(e.shift))},
  {"vrol",      0x15, "vx",  kUnsigned,                 OF(e.rotate_right(-e.b % e.a_bits))},
  {"vmseq",     0x18, "vxi", kMaskResult,               OF(e.a == e.b)},
  {"vmsne",     0x19, "vxi", kMaskResult,               OF(e.a != e.b)},
  {"vmsltu",    0x1A, "vx",  kMaskResult,               OF(e.a < e.b)},
  {"vmslt",     0x1B, "vx",  kMaskResult,               OF(e.sa < e.sb)},
  {"vmsleu",    0x1C, "vxi", kMaskResult,               OF(e.a <= e.b)},
  {"vmsle",     0x1D, "vxi", kMaskResult,               OF(e.sa <= e.sb)},
  {"vmsgtu",    0x1E, "xi",  kMaskResult,               OF(e.a > e.b)},
  {"vmsgt",     0x1F, "xi",  kMaskResult,               OF(e.sa > e.sb)},
  {"vsaddu",    0x20, "vxi", kPlain,                    OF(e.to_unsigned(e.ua + e.ub))},
  {"vsadd",     0x21, "vxi", kPlain,                    OF(e.to_signed(e.sa + e.sb))},
  {"vssubu",    0x22, "vx",  kPlain,                    OF(e.to_unsigned(e.ua - e.ub))},
  {"vssub",     0x23, "vx",  kPlain,                    OF(e.to_signed(e.sa - e.sb))},
  {"vsll",      0x25, "vxi", kUnsigned,                 OF(e.a << e.shift)},
  {"vsmul",     0x27, "vx",  kPlain,                    OF(e.to_signed(e.rounded(e.sa * e.sb, e.a_bits - 1)))},
  {"vsrl",      0x28, "vxi", kUnsigned,                 OF(e.a >> e.shift)},
  {"vsra",      0x29, "vxi", kUnsigned,                 OF(e.sa >> e.shift)},
  {"vssrl",     0x2A, "vxi", kUnsigned,                 OF(e.rounded(e.ua, e.shift))},
  {"vssra",     0x2B, "vxi", kUnsigned,                 OF(e.rounded(e.sa, e.shift))},
  {"vnsrl",     0x2C, "vxi", kNarrow,                   OF(e.a >> e.shift)},
  {"vnsra",     0x2D, "vxi", kNarrow,                   OF(e.sa >> e.shift)},
  {"vnclipu",   0x2E, "vxi", kNarrow,                   OF(e.to_unsigned(e.rounded(e.ua, e.shift)))},
  {"vnclip",    0x2F, "vxi", kNarrow,                   OF(e.to_signed(e.rounded(e.sa, e.shift)))},
  {"vwredsumu", 0x30, "v",   kReduce | kWideResult,     OF(e.a + e.b)},
  {"vwredsum",  0x31, "v",   kReduce | kWideResult,     OF(e.sa + e.sb)},
  {"vwsll",     0x35, "vxi", kWideResult | kUnsigned,   OF(e.a << e.b % e.d_bits)},

  {"vredsum",   0x00, "V",   kReduce,                   OF(e.a + e.b)},
  {"vredand",   0x01, "V",   kReduce,                   OF(e.a & e.b)},
  {"vredor",    0x02, "V",   kReduce,                   OF(e.a | e.b)},
  {"vredxor",   0x03, "V",   kReduce,                   OF(e.a ^ e.b)},
  {"vredminu",  0x04, "V",   kReduce,                   OF(std::min(e.a, e.b))},
  {"vredmin",   0x05, "V",   kReduce,                   OF(std::min(e.sa, e.sb))},
  {"vredmaxu",  0x06, "V",   kReduce,                   OF(std::max(e.a, e.b))},
  {"vredmax",   0x07, "V",   kReduce,                   OF(std::max(e.sa, e.sb))},
  {"vaaddu",    0x08, "VX",  kPlain,                    OF(e.rounded(e.ua + e.ub, 1))},
  {"vaadd",     0x09, "VX",  kPlain,                    OF(e.rounded(e.sa + e.sb, 1))},
  {"vasubu",    0x0A, "VX",  kPlain,                    OF(e.rounded(e.ua - e.ub, 1))},
  {"vasub",     0x0B, "VX",  kPlain,                    OF(e.rounded(e.sa - e.sb, 1))},
  {"vclmul",    0x0C, "VX",  kPlain,                    OF(e.carry_less())},
  {"vclmulh",   0x0D, "VX",  kPlain,                    OF(e.carry_less() >> 64)},
  {"vzext",     0x12, "V",   kExtend,                   OF(e.a), 2},
  {"vsext",     0x12, "V",   kExtend,                   OF(e.sa), 3},
  {"vzext",     0x12, "V",   kExtend,                   OF(e.a), 4},
  {"vsext",     0x12, "V",   kExtend,                   OF(e.sa), 5},
  {"vzext",     0x12, "V",   kExtend,                   OF(e.a), 6},
  {"vsext",     0x12, "V",   kExtend,                   OF(e.sa), 7},
  {"vbrev8",    0x12, "V",   kUnary,                    OF(e.exchange_bits(7)), 8},
  {"vrev8",     0x12, "V",   kUnary,                    OF(e.exchange_bits(e.a_bits - 8)), 9},
  {"vbrev",     0x12, "V",   kUnary,                    OF(e.exchange_bits(e.a_bits - 1)), 10},
  {"vclz",      0x12, "V",   kUnary,                    OF(e.a_bits - std::bit_width(e.a)), 12},
  {"vctz",      0x12, "V",   kUnary,                    OF(e.a ? std::countr_zero(e.a) : e.a_bits), 13},
  {"vcpop",     0x12, "V",   kUnary,                    OF(std::popcount(e.a)), 14},
  {"vmandn",    0x18, "V",   kMaskSources,              OF(e.a & ~e.b)},
  {"vmand",     0x19, "V",   kMaskSources,              OF(e.a & e.b)},
  {"vmor",      0x1A, "V",   kMaskSources,              OF(e.a | e.b)},
  {"vmxor",     0x1B, "V",   kMaskSources,              OF(e.a ^ e.b)},
  {"vmorn",     0x1C, "V",   kMaskSources,              OF(e.a | ~e.b)},
  {"vmnand",    0x1D, "V",   kMaskSources,              OF(~(e.a & e.b))},
  {"vmnor",     0x1E, "V",   kMaskSources,              OF(~(e.a | e.b))},
  {"vmxnor",    0x1F, "V",   kMaskSources,              OF(~(e.a ^ e.b))},
  {"vdivu",     0x20, "VX",  kPlain,                    OF(e.b ? e.ua / e.ub : -1)},
  {"vdiv",      0x21, "VX",  kPlain,                    OF(e.b ? e.sa / e.sb : -1)},
  {"vremu",     0x22, "VX",  kPlain,                    OF(e.b ? e.ua % e.ub : e.ua)},
  {"vrem",      0x23, "VX",  kPlain,                    OF(e.b ? e.sa % e.sb : e.sa)},
  {"vmulhu",    0x24, "VX",  kPlain,                    OF(WideUnsigned{e.a} * e.b >> e.a_bits)},
  {"vmul",      0x25, "VX",  kPlain,                    OF(e.a * e.b)},
  {"vmulhsu",   0x26, "VX",  kPlain,                    OF(e.sa * e.ub >> e.a_bits)},
  {"vmulh",     0x27, "VX",  kPlain,                    OF(e.sa * e.sb >> e.a_bits)},
  {"vmadd",     0x29, "VX",  kAccumulate,               OF(e.a + e.b * e.d)},
  {"vnmsub",    0x2B, "VX",  kAccumulate,               OF(e.a - e.b * e.d)},
  {"vmacc",     0x2D, "VX",  kAccumulate,               OF(e.d + e.b * e.a)},
  {"vnmsac",    0x2F, "VX",  kAccumulate,               OF(e.d - e.b * e.a)},
  {"vwaddu",    0x30, "VX",  kWideResult,               OF(e.a + e.b)},
  {"vwadd",     0x31, "VX",  kWideResult,               OF(e.sa + e.sb)},
  {"vwsubu",    0x32, "VX",  kWideResult,               OF(e.a - e.b)},
  {"vwsub",     0x33, "VX",  kWideResult,               OF(e.sa - e.sb)},
  {"vwaddu",    0x34, "VX",  kWide,                     OF(e.a + e.b)},
  {"vwadd",     0x35, "VX",  kWide,                     OF(e.sa + e.sb)},
  {"vwsubu",    0x36, "VX",  kWide,                     OF(e.a - e.b)},
  {"vwsub",     0x37, "VX",  kWide,                     OF(e.sa - e.sb)},
  {"vwmulu",    0x38, "VX",  kWideResult,               OF(e.a * e.b)},
  {"vwmulsu",   0x3A, "VX",  kWideResult,               OF(e.sa * e.ub)},
  {"vwmul",     0x3B, "VX",  kWideResult,               OF(e.sa * e.sb)},
  {"vwmaccu",   0x3C, "VX",  kWideResult | kAccumulate, OF(e.d + e.b * e.a)},
  {"vwmacc",    0x3D, "VX",  kWideResult | kAccumulate, OF(e.d + e.sb * e.sa)},
  {"vwmaccus",  0x3E, "X",   kWideResult | kAccumulate, OF(e.d + e.ub * e.sa)},
  {"vwmaccsu",  0x3F, "VX",  kWideResult | kAccumulate, OF(e.d + e.sb * e.ua)},
};
#undef OF
// clang-format on

}  // namespace

std::optional<Cracked> crack_integer(const Context& it) {
  const Row* const row = find_row(it, kRows);
  if (!row || (row->stem.starts_with("vclmul") && it.sew() != 64)) return std::nullopt;
  return crack_row(it, *row);
}

}  // namespace snowrv::rvv

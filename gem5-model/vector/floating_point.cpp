// The floating-point instructions of RVV 1.0 and Zvfh.
#include <algorithm>

#include "element_wise.hpp"
#include "floats.hpp"

namespace snowrv::rvv {
namespace {

// The operands as floating point, each at the width in which the operation is done.
struct Floats : Inputs {
  unsigned bits = std::max(a_bits, d_bits);

  Float x() const { return converted({a, a_bits}, bits); }
  Float y() const { return converted({b, b_bits}, bits); }
  Float z() const { return {d, bits}; }

  Value from_integer(bool is_signed) const {
    return is_signed ? SOFTFLOAT(d_bits, i64_to_f, , sign_extend(a, a_bits))
                     : SOFTFLOAT(d_bits, ui64_to_f, , a);
  }

  // A result that does not fit saturates, and raises only the invalid exception.
  Value to_integer(bool is_signed, unsigned mode) const {
    const Float from{a, a_bits};
    const Value wide = is_signed ? SOFTFLOAT(a_bits, f, _to_i64, from, mode, true)
                                 : SOFTFLOAT(a_bits, f, _to_ui64, from, mode, true);
    const Value most = low_bits(~Value{0}, d_bits - is_signed);
    const bool below = is_signed && std::int64_t(wide) < 0;
    if ((below ? ~wide : wide) <= most) return wide;
    softfloat_exceptionFlags = softfloat_flag_invalid;
    return below ? ~most : most;
  }

  Value resized(unsigned mode) const {
    softfloat_roundingMode = mode;
    return converted({a, a_bits}, d_bits).value;
  }
};

constexpr unsigned kWide = kWideResult | kWideSource, kWideSum = kWideResult | kAccumulate;
constexpr unsigned kWiden = kUnary | kWideResult, kNarrow = kUnary | kWideSource;
constexpr unsigned kToZero = softfloat_round_minMag, kToOdd = softfloat_round_odd;

// clang-format off
#define OF(expression) [](const Inputs& inputs) { \
    return with_rounding(inputs.state, inputs.state.float_rounding, [e = Floats{inputs}] { return Value(expression); }); }
#define F(name, ...) SOFTFLOAT(e.bits, f, _##name, __VA_ARGS__)
#define BY_FRM e.state.float_rounding
constexpr Row kRows[] = {
  {"vfadd",           0x00, "Ff", kPlain,                OF(F(add, e.x(), e.y()))},
  {"vfredusum",       0x01, "F",  kReduce,               OF(F(add, e.x(), e.y()))},
  {"vfsub",           0x02, "Ff", kPlain,                OF(F(sub, e.x(), e.y()))},
  {"vfredosum",       0x03, "F",  kReduce,               OF(F(add, e.x(), e.y()))},
  {"vfmin",           0x04, "Ff", kPlain,                OF(F(min, e.x(), e.y()))},
  {"vfredmin",        0x05, "F",  kReduce,               OF(F(min, e.x(), e.y()))},
  {"vfmax",           0x06, "Ff", kPlain,                OF(F(max, e.x(), e.y()))},
  {"vfredmax",        0x07, "F",  kReduce,               OF(F(max, e.x(), e.y()))},
  {"vfsgnj",          0x08, "Ff", kPlain,                OF(e.x().with_sign(e.y().negative()).value)},
  {"vfsgnjn",         0x09, "Ff", kPlain,                OF(e.x().with_sign(!e.y().negative()).value)},
  {"vfsgnjx",         0x0A, "Ff", kPlain,                OF(e.x().with_sign(e.x().negative() != e.y().negative()).value)},
  {"vmfeq",           0x18, "Ff", kMaskResult,           OF(F(eq, e.x(), e.y()))},
  {"vmfle",           0x19, "Ff", kMaskResult,           OF(F(le, e.x(), e.y()))},
  {"vmflt",           0x1B, "Ff", kMaskResult,           OF(F(lt, e.x(), e.y()))},
  {"vmfne",           0x1C, "Ff", kMaskResult,           OF(!F(eq, e.x(), e.y()))},
  {"vmfgt",           0x1D, "f",  kMaskResult,           OF(F(lt, e.y(), e.x()))},
  {"vmfge",           0x1F, "f",  kMaskResult,           OF(F(le, e.y(), e.x()))},
  {"vfdiv",           0x20, "Ff", kPlain,                OF(F(div, e.x(), e.y()))},
  {"vfrdiv",          0x21, "f",  kPlain,                OF(F(div, e.y(), e.x()))},
  {"vfmul",           0x24, "Ff", kPlain,                OF(F(mul, e.x(), e.y()))},
  {"vfrsub",          0x27, "f",  kPlain,                OF(F(sub, e.y(), e.x()))},
  {"vfmadd",          0x28, "Ff", kAccumulate,           OF(F(mulAdd, e.y(), e.z(), e.x()))},
  {"vfnmadd",         0x29, "Ff", kAccumulate,           OF(F(mulAdd, -e.y(), e.z(), -e.x()))},
  {"vfmsub",          0x2A, "Ff", kAccumulate,           OF(F(mulAdd, e.y(), e.z(), -e.x()))},
  {"vfnmsub",         0x2B, "Ff", kAccumulate,           OF(F(mulAdd, -e.y(), e.z(), e.x()))},
  {"vfmacc",          0x2C, "Ff", kAccumulate,           OF(F(mulAdd, e.y(), e.x(), e.z()))},
  {"vfnmacc",         0x2D, "Ff", kAccumulate,           OF(F(mulAdd, -e.y(), e.x(), -e.z()))},
  {"vfmsac",          0x2E, "Ff", kAccumulate,           OF(F(mulAdd, e.y(), e.x(), -e.z()))},
  {"vfnmsac",         0x2F, "Ff", kAccumulate,           OF(F(mulAdd, -e.y(), e.x(), e.z()))},
  {"vfwadd",          0x30, "Ff", kWideResult,           OF(F(add, e.x(), e.y()))},
  {"vfwredusum",      0x31, "F",  kReduce | kWideResult, OF(F(add, e.x(), e.y()))},
  {"vfwsub",          0x32, "Ff", kWideResult,           OF(F(sub, e.x(), e.y()))},
  {"vfwredosum",      0x33, "F",  kReduce | kWideResult, OF(F(add, e.x(), e.y()))},
  {"vfwadd",          0x34, "Ff", kWide,                 OF(F(add, e.x(), e.y()))},
  {"vfwsub",          0x36, "Ff", kWide,                 OF(F(sub, e.x(), e.y()))},
  {"vfwmul",          0x38, "Ff", kWideResult,           OF(F(mul, e.x(), e.y()))},
  {"vfwmacc",         0x3C, "Ff", kWideSum,              OF(F(mulAdd, e.y(), e.x(), e.z()))},
  {"vfwnmacc",        0x3D, "Ff", kWideSum,              OF(F(mulAdd, -e.y(), e.x(), -e.z()))},
  {"vfwmsac",         0x3E, "Ff", kWideSum,              OF(F(mulAdd, e.y(), e.x(), -e.z()))},
  {"vfwnmsac",        0x3F, "Ff", kWideSum,              OF(F(mulAdd, -e.y(), e.x(), e.z()))},

  {"vfsqrt",          0x13, "F",  kUnary,                OF(F(sqrt, e.x())), 0},
  {"vfrsqrt7",        0x13, "F",  kUnary,                OF(F(rsqrte7, e.x())), 4},
  {"vfrec7",          0x13, "F",  kUnary,                OF(F(recip7, e.x())), 5},
  {"vfclass",         0x13, "F",  kUnary,                OF(F(classify, e.x())), 16},

  {"vfcvt.xu.f",      0x12, "F",  kUnary,                OF(e.to_integer(false, BY_FRM)), 0},
  {"vfcvt.x.f",       0x12, "F",  kUnary,                OF(e.to_integer(true, BY_FRM)), 1},
  {"vfcvt.f.xu",      0x12, "F",  kUnary,                OF(e.from_integer(false)), 2},
  {"vfcvt.f.x",       0x12, "F",  kUnary,                OF(e.from_integer(true)), 3},
  {"vfcvt.rtz.xu.f",  0x12, "F",  kUnary,                OF(e.to_integer(false, kToZero)), 6},
  {"vfcvt.rtz.x.f",   0x12, "F",  kUnary,                OF(e.to_integer(true, kToZero)), 7},
  {"vfwcvt.xu.f",     0x12, "F",  kWiden,                OF(e.to_integer(false, BY_FRM)), 8},
  {"vfwcvt.x.f",      0x12, "F",  kWiden,                OF(e.to_integer(true, BY_FRM)), 9},
  {"vfwcvt.f.xu",     0x12, "F",  kWiden | kSew8,        OF(e.from_integer(false)), 10},
  {"vfwcvt.f.x",      0x12, "F",  kWiden | kSew8,        OF(e.from_integer(true)), 11},
  {"vfwcvt.f.f",      0x12, "F",  kWiden,                OF(e.resized(BY_FRM)), 12},
  {"vfwcvt.rtz.xu.f", 0x12, "F",  kWiden,                OF(e.to_integer(false, kToZero)), 14},
  {"vfwcvt.rtz.x.f",  0x12, "F",  kWiden,                OF(e.to_integer(true, kToZero)), 15},
  {"vfncvt.xu.f",     0x12, "F",  kNarrow | kSew8,       OF(e.to_integer(false, BY_FRM)), 16},
  {"vfncvt.x.f",      0x12, "F",  kNarrow | kSew8,       OF(e.to_integer(true, BY_FRM)), 17},
  {"vfncvt.f.xu",     0x12, "F",  kNarrow,               OF(e.from_integer(false)), 18},
  {"vfncvt.f.x",      0x12, "F",  kNarrow,               OF(e.from_integer(true)), 19},
  {"vfncvt.f.f",      0x12, "F",  kNarrow,               OF(e.resized(BY_FRM)), 20},
  {"vfncvt.rod.f.f",  0x12, "F",  kNarrow,               OF(e.resized(kToOdd)), 21},
  {"vfncvt.rtz.xu.f", 0x12, "F",  kNarrow | kSew8,       OF(e.to_integer(false, kToZero)), 22},
  {"vfncvt.rtz.x.f",  0x12, "F",  kNarrow | kSew8,       OF(e.to_integer(true, kToZero)), 23},
};
#undef BY_FRM
#undef F
#undef OF
// clang-format on

}  // namespace

std::optional<Cracked> crack_floating_point(const Context& it) {
  const Row* const row = find_row(it, kRows);
  if (!row || (it.sew() == 8 && !row->is(kSew8))) return std::nullopt;
  return crack_row(it, *row);
}

}  // namespace snowrv::rvv

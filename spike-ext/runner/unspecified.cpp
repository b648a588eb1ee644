#include "unspecified.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "../model/observe.hpp"

namespace snowrv {
namespace {

using Span = VectorOperand::Span;

void set_bits(std::uint8_t* bytes, reg_t first, reg_t end) {
  for (; first < end && first % 8 != 0; ++first) bytes[first / 8] |= 1U << first % 8;
  for (; first < end && end % 8 != 0; --end) bytes[(end - 1) / 8] |= 1U << (end - 1) % 8;
  std::memset(bytes + first / 8, 0xFF, (end - first) / 8);
}

// The number of elements before the result's tail.
reg_t body_length(const Decoded& decoded, const VectorOperand& result, vectorUnit_t& unit) {
  const reg_t vl = unit.vl->read();
  if (result.span == Span::kFirst) return 1;
  if (result.is_mask() && decoded.memory) return divide_up(vl, 8) * 8;
  if (!decoded.compresses) return vl;
  reg_t kept = 0;
  for (reg_t i = 0; i < vl; ++i) kept += unit.mask_elt(decoded.vector_sources.back().first, i);
  return kept;
}

}  // namespace

AgnosticElements::AgnosticElements(const Decoded& decoded, processor_t& hart, insn_t insn)
    : decoded_(decoded), vstart_(hart.VU.vstart->read()) {
  vectorUnit_t& unit = hart.VU;
  if (!decoded.masked || !unit.vma) return;
  reg_t first = vstart_;
  if (decoded.slides_up) {  // it keeps the elements below its offset, whatever the policy
    const auto& offset = decoded.steering_scalar;
    first = std::max(first, offset ? hart.get_state()->XPR[*offset] : insn.v_zimm5());
  }
  for (reg_t i = first; i < unit.vl->read(); ++i) masked_off_[i] = !unit.mask_elt(0, i);
}

void AgnosticElements::fill_with_ones(vectorUnit_t& unit) const {
  if (!decoded_.vector_result || vstart_ >= unit.vl->read()) return;
  VectorOperand field = *decoded_.vector_result;
  if (field.span == Span::kWhole) return;
  const unsigned fields = std::exchange(field.fields, 1);
  const reg_t width = element_bits(field, unit), body = body_length(decoded_, field, unit);
  const reg_t group_bytes = group_of(field, unit).count * unit.vlenb;
  const bool has_masked_off = field.span != Span::kFirst && masked_off_.any();
  for (unsigned i = 0; i < fields; ++i) {
    auto* const bytes = &unit.elt<std::uint8_t>(field.first, i * group_bytes);
    if (unit.vta || field.is_mask()) set_bits(bytes, body * width, 8 * group_bytes);
    for (reg_t element = 0; has_masked_off && element < body; ++element) {
      if (masked_off_[element]) set_bits(bytes, element * width, (element + 1) * width);
    }
  }
}

void shorten_vl(reg_t avl, reg_t multiple, processor_t& hart, insn_t insn) {
  vectorUnit_t& unit = hart.VU;
  if (avl <= unit.vlmax || avl >= 2 * unit.vlmax) return;
  const reg_t vl = std::min(unit.vlmax, divide_up(avl, 2 * multiple) * multiple);
  unit.vl->write_raw(vl);
  hart.get_state()->XPR.write(insn.rd(), vl);
}

}  // namespace snowrv

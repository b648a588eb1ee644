#include "decode.hpp"

#include <algorithm>
#include <map>

namespace snowrv {
namespace {

using Span = VectorOperand::Span;
using Pattern = MemoryOperand::Pattern;

unsigned number(const RegisterField& field, insn_t insn) {
  return field.base + (insn.bits() >> field.low & ((1U << field.width) - 1));
}

VectorOperand vector_operand(const RegisterField& field, insn_t insn) {
  static const std::map<std::string, Span> spans = {{"scaled", Span::kScaled},
                                                    {"fixed", Span::kFixed},
                                                    {"first", Span::kFirst},
                                                    {"whole", Span::kWhole}};
  return {.first = number(field, insn),
          .span = spans.at(field.span),
          .size = field.size,
          .is_v0 = field.width == 0};
}

MemoryOperand scalar_access(const MemoryForm& form, insn_t insn) {
  const std::map<std::string, std::int64_t> offsets = {{"", 0},
                                                       {"block", 0},
                                                       {"computed", 0},
                                                       {"i", insn.i_imm()},
                                                       {"s", insn.s_imm()},
                                                       {"c.b", insn.rvc_lbimm()},
                                                       {"c.h", insn.rvc_lhimm()},
                                                       {"c.w", insn.rvc_lw_imm()},
                                                       {"c.d", insn.rvc_ld_imm()},
                                                       {"c.lwsp", insn.rvc_lwsp_imm()},
                                                       {"c.ldsp", insn.rvc_ldsp_imm()},
                                                       {"c.swsp", insn.rvc_swsp_imm()},
                                                       {"c.sdsp", insn.rvc_sdsp_imm()}};
  return {
      .is_computed = form.addressing == "computed",
      .offset = offsets.at(form.addressing),
      .bytes = form.bytes,
      .address_mask = form.addressing == "block" ? -std::uint64_t{form.bytes} : ~std::uint64_t{0}};
}

// The data are a load's result, or a store's last source. Any indices are the first source.
MemoryOperand vector_access(const MemoryForm& form, insn_t insn, Decoded& decoded) {
  static const std::map<std::string, Pattern> patterns = {{"unit", Pattern::kUnitStride},
                                                          {"strided", Pattern::kStrided},
                                                          {"indexed", Pattern::kIndexed}};
  VectorOperand& data =
      decoded.vector_result ? *decoded.vector_result : decoded.vector_sources.back();
  if (data.span == Span::kWhole) {
    decoded.reads_vl = false;  // it ignores vl and vtype
  } else {
    data.fields = insn.v_nf() + 1;
  }
  MemoryOperand memory{.pattern = patterns.at(form.addressing), .data = data};
  if (memory.pattern == Pattern::kIndexed) memory.index = decoded.vector_sources.front();
  return memory;
}

void add_registers(const DecodeTable& table, const Form& form, insn_t insn, Decoded& decoded) {
  constexpr unsigned kOp1 = 15;  // the lowest bit of the field that steers a permute
  for (const unsigned index : form.results) {
    const RegisterField& field = table.registers[index];
    const std::uint8_t scalar = number(field, insn);
    if (field.span != "scalar") {
      decoded.vector_result = vector_operand(field, insn);
    } else if (!decoded.scalar_result && !field.is_early) {
      decoded.scalar_result = scalar;
    } else if (scalar != 0) {
      decoded.further.results.push_back({scalar, field.is_early});
    }
  }
  std::size_t scalars = 0;
  for (const unsigned index : form.sources) {
    const RegisterField& field = table.registers[index];
    const bool steers = field.low == kOp1 && form.traits.contains("steered");
    if (field.span == "scalar" && scalars == decoded.scalar_sources.size()) {
      decoded.further.sources.push_back(number(field, insn));
    } else if (field.span == "scalar") {
      decoded.scalar_sources.at(scalars++) = number(field, insn);
      if (steers) decoded.steering_scalar = number(field, insn);
    } else {
      decoded.vector_sources.push_back(vector_operand(field, insn));
      if (steers) decoded.steering_vector = decoded.vector_sources.back();
      if (field.width == 0)
        decoded.masked = false;  // v0 is data, so it leaves no element as it was
    }
  }
}

}  // namespace

std::optional<Decoded> decode(const DecodeTable& table, insn_t insn) {
  const auto found = std::ranges::find_if(table.patterns, [&](const auto& pattern) {
    return (insn.bits() & pattern[1]) == pattern[0];
  });
  if (found == table.patterns.end()) return std::nullopt;
  const Form& form = table.forms[(*found)[2]];

  Decoded decoded{.timing_class = form.timing_class,
                  .pattern = unsigned(found - table.patterns.begin()),
                  .conditional = form.traits.contains("conditional"),
                  .writes_vl = form.writes_vl,
                  .sets_vl = form.writes_vl && !form.memory,
                  .masked = !insn.v_vm(),
                  .squared = form.traits.contains("squared"),
                  .steered = form.traits.contains("steered"),
                  .compresses = form.traits.contains("compresses"),
                  .slides_up = form.traits.contains("slides_up"),
                  .may_leak = form.may_leak};
  add_registers(table, form, insn, decoded);
  decoded.vector = decoded.vector_result || !decoded.vector_sources.empty();
  decoded.reads_vl = form.reads_vl || decoded.vector;
  if (const auto& memory = form.memory) {
    decoded.stores = memory->stores;
    decoded.memory =
        decoded.vector ? vector_access(*memory, insn, decoded) : scalar_access(*memory, insn);
  }
  return decoded;
}

}  // namespace snowrv

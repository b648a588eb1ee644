#include "encoding.hpp"

#include <algorithm>

namespace snowrv::rvv {

unsigned Context::group_size(Operand operand) const {
  return divide_up(vlmax() * operand.bits, machine.vlen);
}

bool Context::is_legal(Operand operand) const {
  if (operand.bits == 1) return true;
  const unsigned eighths = 8 * vlmax() * operand.bits / machine.vlen;
  return operand.bits >= 8 && operand.bits <= 64 && eighths >= 1 && eighths <= 64 &&
         operand.reg % group_size(operand) == 0;
}

bool Context::overlap(Operand a, Operand b) const {
  return a.reg < b.reg + group_size(b) && b.reg < a.reg + group_size(a);
}

bool Context::may_overwrite(Operand result, Operand source) const {
  if (result.bits == source.bits || !overlap(result, source)) return true;
  if (result.bits < source.bits) return result.reg == source.reg;
  return vlmax() * source.bits >= machine.vlen &&
         result.reg + group_size(result) == source.reg + group_size(source);
}

void Context::add_registers(std::vector<unsigned>& to, Operand operand, Span span) const {
  if (span.first >= span.end) return;
  const unsigned end = divide_up(span.end * operand.bits, machine.vlen);
  for (unsigned i = span.first * operand.bits / machine.vlen; i < end; ++i) {
    add_once(to, operand.reg + i);
  }
}

bool Context::keeps_elements(Operand result, Span span, bool under_mask) const {
  const bool has_head = span.first * result.bits % machine.vlen != 0;
  const bool has_tail = span.end * result.bits % machine.vlen != 0;
  const bool keeps_tail = config.keeps_tail() && result.bits != 1;  // a mask's is always agnostic
  return has_head || (has_tail && keeps_tail) || (under_mask && config.keeps_inactive());
}

void add_once(std::vector<unsigned>& to, unsigned reg) {
  if (!std::ranges::count(to, reg)) to.push_back(reg);
}

std::string vector_name(unsigned reg) { return "v" + std::to_string(reg); }

std::string scalar_name(unsigned reg) {
  constexpr const char* kNames[] = {"zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
                                    "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
                                    "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
                                    "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
  if (reg < kFirstFloat) return kNames[reg];
  const unsigned f = reg - kFirstFloat;
  if (f < 8 || f >= 28) return "ft" + std::to_string(f < 8 ? f : f - 20);
  if (f < 10 || f >= 18) return "fs" + std::to_string(f < 10 ? f - 8 : f - 16);
  return "fa" + std::to_string(f - 10);
}

std::string assembly(const std::string& mnemonic, std::initializer_list<std::string> operands) {
  std::string text = mnemonic;
  for (const std::string& operand : operands) {
    if (!operand.empty()) text += (text == mnemonic ? " " : ", ") + operand;
  }
  return text;
}

}  // namespace snowrv::rvv

// Classifies RV64IMC, Zba, Zbb and Zbc, and the moves with which compilers spill to f registers.
#include <array>

#include "decoded.hpp"

namespace snowrv {
namespace {

// Where an instruction names a register. The primed forms reach x8 to x15 only.
enum class Reg : std::uint8_t { kNone, kRd, kRs1, kRs2, kShortRs2, kRs1Prime, kRs2Prime, kRa, kSp };
using enum Reg;

enum class Float : std::uint8_t { kNeither, kResult, kLastSource };

struct Form {
  std::string_view mnemonics;
  const char* instruction_class;
  Reg result = kNone;
  std::array<Reg, 2> sources = {};  // the first is the base of an access
  unsigned bytes = 0;
  std::int64_t (insn_t::*offset)() = nullptr;
  Float floats = Float::kNeither;
};

// clang-format off
constexpr Form kForms[] = {
  {"add addw sub subw and or xor sll sllw srl srlw sra sraw slt sltu snez "
   "add.uw zext.w sh1add sh2add sh3add sh1add.uw sh2add.uw sh3add.uw "
   "andn orn xnor max maxu min minu rol rolw ror rorw", "alu", kRd, {kRs1, kRs2}},
  {"addi addiw andi ori xori slli slliw srli srliw srai sraiw slti sltiu nop li mv not seqz sext.w "
   "slli.uw clz clzw ctz ctzw cpop cpopw sext.b sext.h zext.h rori roriw rev8 orc.b",
   "alu", kRd, {kRs1}},
  {"lui auipc c.li c.lui c.nop", "alu", kRd},
  {"c.addi c.addiw c.addi16sp c.slli", "alu", kRd, {kRd}},
  {"c.addi4spn", "alu", kRs2Prime, {kSp}},
  {"c.srli c.srai c.andi", "alu", kRs1Prime, {kRs1Prime}},
  {"c.sub c.subw c.addw c.and c.or c.xor", "alu", kRs1Prime, {kRs1Prime, kRs2Prime}},
  {"c.mv", "alu", kRd, {kShortRs2}},
  {"c.add", "alu", kRd, {kRd, kShortRs2}},
  {"fmv.d.x fmv.w.x", "alu", kRd, {kRs1}, 0, nullptr, Float::kResult},
  {"fmv.x.d fmv.x.w", "alu", kRd, {kNone, kRs1}, 0, nullptr, Float::kLastSource},

  {"mul mulw mulh mulhu mulhsu", "multiply", kRd, {kRs1, kRs2}},
  {"clmul clmulh clmulr", "clmul", kRd, {kRs1, kRs2}},
  {"div divu divw divuw rem remu remw remuw", "divide", kRd, {kRs1, kRs2}},

  {"beq bne blt bge bltu bgeu beqz bnez bltz bgez", "branch", kNone, {kRs1, kRs2}},
  {"c.beqz c.bnez", "branch", kNone, {kRs1Prime}},
  {"j jal", "jump", kRd},
  {"jr jalr", "jump", kRd, {kRs1}},
  {"ret c.ret", "jump", kNone, {kRa}},
  {"c.j", "jump"},
  {"c.jr", "jump", kNone, {kRd}},
  {"c.jalr", "jump", kRa, {kRd}},

  {"lb lbu", "load", kRd, {kRs1}, 1, &insn_t::i_imm},
  {"lh lhu", "load", kRd, {kRs1}, 2, &insn_t::i_imm},
  {"lw lwu", "load", kRd, {kRs1}, 4, &insn_t::i_imm},
  {"ld", "load", kRd, {kRs1}, 8, &insn_t::i_imm},
  {"c.lw", "load", kRs2Prime, {kRs1Prime}, 4, &insn_t::rvc_lw_imm},
  {"c.ld", "load", kRs2Prime, {kRs1Prime}, 8, &insn_t::rvc_ld_imm},
  {"c.lwsp", "load", kRd, {kSp}, 4, &insn_t::rvc_lwsp_imm},
  {"c.ldsp", "load", kRd, {kSp}, 8, &insn_t::rvc_ldsp_imm},
  {"fld", "load", kRd, {kRs1}, 8, &insn_t::i_imm, Float::kResult},
  {"c.fld", "load", kRs2Prime, {kRs1Prime}, 8, &insn_t::rvc_ld_imm, Float::kResult},
  {"c.fldsp", "load", kRd, {kSp}, 8, &insn_t::rvc_ldsp_imm, Float::kResult},

  {"sb", "store", kNone, {kRs1, kRs2}, 1, &insn_t::s_imm},
  {"sh", "store", kNone, {kRs1, kRs2}, 2, &insn_t::s_imm},
  {"sw", "store", kNone, {kRs1, kRs2}, 4, &insn_t::s_imm},
  {"sd", "store", kNone, {kRs1, kRs2}, 8, &insn_t::s_imm},
  {"c.sw", "store", kNone, {kRs1Prime, kRs2Prime}, 4, &insn_t::rvc_lw_imm},
  {"c.sd", "store", kNone, {kRs1Prime, kRs2Prime}, 8, &insn_t::rvc_ld_imm},
  {"c.swsp", "store", kNone, {kSp, kShortRs2}, 4, &insn_t::rvc_swsp_imm},
  {"c.sdsp", "store", kNone, {kSp, kShortRs2}, 8, &insn_t::rvc_sdsp_imm},
  {"fsd", "store", kNone, {kRs1, kRs2}, 8, &insn_t::s_imm, Float::kLastSource},
  {"c.fsd", "store", kNone, {kRs1Prime, kRs2Prime}, 8, &insn_t::rvc_ld_imm, Float::kLastSource},
  {"c.fsdsp", "store", kNone, {kSp, kShortRs2}, 8, &insn_t::rvc_sdsp_imm, Float::kLastSource},
};
// clang-format on

unsigned number(Reg reg, insn_t insn) {
  // In the order of Reg.
  const std::array<std::uint64_t, 9> numbers = {
      0,    insn.rd(), insn.rs1(), insn.rs2(), insn.rvc_rs2(), insn.rvc_rs1s(), insn.rvc_rs2s(),
      X_RA, X_SP};
  return numbers.at(static_cast<std::size_t>(reg));
}

Decoded decode(const Form& form, insn_t insn) {
  const auto bit = [&](Reg reg, bool is_float) {
    return scalar_register(number(reg, insn) + (is_float ? RegisterSet::kFirstFloat : 0));
  };
  Decoded decoded;
  decoded.instruction_class = form.instruction_class;
  decoded.conditional = decoded.instruction_class == "branch";
  decoded.writes.scalar = bit(form.result, form.floats == Float::kResult);
  decoded.reads.scalar =
      bit(form.sources[0], false) | bit(form.sources[1], form.floats == Float::kLastSource);
  if (form.offset) {
    decoded.memory = {.base = number(form.sources[0], insn),
                      .offset = (insn.*form.offset)(),
                      .bytes = form.bytes,
                      .stores = decoded.instruction_class == "store"};
  }
  return decoded;
}

}  // namespace

std::optional<Decoded> decode_scalar(std::string_view mnemonic, insn_t insn) {
  for (const Form& form : kForms) {
    if (lists(form.mnemonics, mnemonic)) return decode(form, insn);
  }
  return std::nullopt;
}

}  // namespace snowrv

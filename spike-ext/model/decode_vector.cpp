// Classifies RVV 1.0's integer instructions, Zvbb, Zvbc, Zvkg, Zvkned and the custom instructions.
#include <riscv/encoding.h>

#include "decoded.hpp"

namespace snowrv {
namespace {

using Span = VectorOperand::Span;
using Pattern = MemoryOperand::Pattern;

enum Trait : std::uint8_t {
  kPlain = 0,
  kWidens = 1,
  kAccumulates = 2,  // vd is a source too
  kMakesMask = 4,
  kUnary = 8,  // the vs1 field is part of the opcode
  kSteered = 16,
};

struct Family {
  std::string_view stems;  // mnemonics up to the first dot
  const char* instruction_class;
  unsigned traits = kPlain;
};

// clang-format off
constexpr Family kFamilies[] = {
  {"vadd vsub vrsub vand vor vxor vsll vsrl vsra vmin vminu vmax vmaxu vadc vsbc vmerge "
   "vsadd vsaddu vssub vssubu vaadd vaaddu vasub vasubu vssrl vssra vnsrl vnsra vnclip vnclipu "
   "vandn vrol vror vmv vmv1r vmv2r vmv4r vmv8r", "vector.alu"},
  {"vwadd vwaddu vwsub vwsubu vwsll", "vector.alu", kWidens},
  {"vmseq vmsne vmslt vmsltu vmsle vmsleu vmsgt vmsgtu vmadc vmsbc "
   "vmand vmnand vmandn vmor vmnor vmorn vmxor vmxnor", "vector.alu", kMakesMask},
  {"vmsbf vmsif vmsof", "vector.alu", kMakesMask | kUnary},
  {"vzext vsext viota vid vbrev vbrev8 vrev8 vclz vctz vcpop", "vector.alu", kUnary},
  {"vfirst", "vector.to_scalar", kUnary},
  {"vmul vmulh vmulhu vmulhsu vsmul", "vector.multiply"},
  {"vmacc vnmsac vmadd vnmsub", "vector.multiply", kAccumulates},
  {"vwmul vwmulu vwmulsu", "vector.multiply", kWidens},
  {"vwmacc vwmaccu vwmaccsu vwmaccus", "vector.multiply", kWidens | kAccumulates},
  {"vslide1up vslide1down", "vector.slide"},
  {"vslidedown", "vector.slide", kSteered},
  {"vslideup", "vector.slide", kSteered | kAccumulates},
  {"vrgather vrgatherei16 vcompress", "vector.gather", kSteered},
  {"vredsum vredand vredor vredxor vredmin vredminu vredmax vredmaxu", "vector.reduction"},
  {"vwredsum vwredsumu", "vector.reduction", kWidens},
  {"vclmul vclmulh", "vector.clmul"},
  {"vghsh", "vector.ghash", kAccumulates},
  {"vgmul", "vector.ghash", kAccumulates | kUnary},
  {"vaesem vaesef vaesdm vaesdf vaesz vaeskf2", "vector.aes", kAccumulates | kUnary},
  {"vaeskf1", "vector.aes", kUnary},
};
// clang-format on

constexpr VectorOperand scaled(std::uint64_t first, int log2_factor = 0) {
  return {.first = unsigned(first), .span = Span::kScaled, .size = log2_factor};
}
constexpr VectorOperand fixed(std::uint64_t first, int bits) {
  return {.first = unsigned(first), .span = Span::kFixed, .size = bits};
}
constexpr VectorOperand first_element(std::uint64_t first, int log2_factor = 0) {
  return {.first = unsigned(first), .span = Span::kFirst, .size = log2_factor};
}
constexpr VectorOperand whole(std::uint64_t first, std::uint64_t registers) {
  return {.first = unsigned(first), .span = Span::kWhole, .size = int(registers)};
}

Decoded vector_instruction(std::string instruction_class, insn_t insn) {
  Decoded decoded;
  decoded.instruction_class = std::move(instruction_class);
  decoded.vector = true;
  decoded.masked = !insn.v_vm();
  decoded.reads.vector = RegisterSet::kVectorConfig;
  return decoded;
}

Decoded decode_config(std::string_view mnemonic, insn_t insn) {
  Decoded decoded;
  decoded.instruction_class = "vector.config";
  decoded.writes = {scalar_register(insn.rd()), RegisterSet::kVectorConfig};
  if (mnemonic == "vsetivli") return decoded;
  decoded.reads.scalar = scalar_register(insn.rs1());
  decoded.chooses_vl = insn.rs1() != 0;
  if (mnemonic == "vsetvl") decoded.reads.scalar |= scalar_register(insn.rs2());
  if (insn.rd() == 0 && insn.rs1() == 0) decoded.reads.vector = RegisterSet::kVectorConfig;
  return decoded;
}

std::optional<Decoded> decode_csr_read(insn_t insn) {
  Decoded decoded;
  decoded.instruction_class = "alu";
  decoded.writes.scalar = scalar_register(insn.rd());
  if (insn.csr() == CSR_VLENB) return decoded;
  decoded.reads.vector = RegisterSet::kVectorConfig;
  if (insn.csr() == CSR_VL || insn.csr() == CSR_VTYPE) return decoded;
  return std::nullopt;
}

Decoded decode_memory(insn_t insn, bool stores) {
  constexpr unsigned kWholeRegisters = 0b01000, kMaskBytes = 0b01011;
  constexpr Pattern kByMop[] = {Pattern::kUnitStride, Pattern::kIndexed, Pattern::kStrided,
                                Pattern::kIndexed};
  const int eew = insn.v_width() == 0 ? 8 : 1 << (insn.v_width() - 1);

  Decoded decoded = vector_instruction(stores ? "vector.store" : "vector.load", insn);
  MemoryOperand memory{.pattern = kByMop[insn.v_mop()],
                       .base = unsigned(insn.rs1()),
                       .data = fixed(insn.rd(), eew),
                       .stores = stores};
  decoded.reads.scalar = scalar_register(insn.rs1());
  if (memory.pattern == Pattern::kStrided) {
    memory.stride = insn.rs2();
    decoded.reads.scalar |= scalar_register(insn.rs2());
  } else if (memory.pattern == Pattern::kIndexed) {
    memory.data = scaled(insn.rd());
    memory.index = fixed(insn.rs2(), eew);
    decoded.vector_sources.push_back(memory.index);
  }
  memory.data.fields = insn.v_nf() + 1;
  if (memory.pattern == Pattern::kUnitStride && insn.v_lumop() == kMaskBytes) {
    memory.data = fixed(insn.rd(), 1);
  } else if (memory.pattern == Pattern::kUnitStride && insn.v_lumop() == kWholeRegisters) {
    memory.data = whole(insn.rd(), insn.v_nf() + 1);
    decoded.reads.vector = 0;
  }

  if (stores) {
    decoded.vector_sources.push_back(memory.data);
  } else {
    decoded.vector_result = memory.data;
  }
  decoded.memory = memory;
  return decoded;
}

struct Mnemonic {
  std::string_view text, stem, suffix;
};

std::optional<VectorOperand> vs2_operand(const Mnemonic& name, const Family& family, insn_t insn) {
  if (lists("vmv.v.v vmv.v.x vmv.v.i vmv.s.x vid.v", name.text)) return std::nullopt;
  if (name.stem.starts_with("vmv") && name.suffix == "v") return whole(insn.rs2(), insn.rs1() + 1);
  if (name.text == "vmv.x.s") return first_element(insn.rs2());
  if (name.suffix == "vs" && (family.traits & kUnary)) return first_element(insn.rs2());
  if (name.suffix.starts_with('w')) return scaled(insn.rs2(), 1);
  if (name.suffix.starts_with('m')) return fixed(insn.rs2(), 1);
  if (name.suffix == "vf2") return scaled(insn.rs2(), -1);
  if (name.suffix == "vf4") return scaled(insn.rs2(), -2);
  if (name.suffix == "vf8") return scaled(insn.rs2(), -3);
  return scaled(insn.rs2());
}

VectorOperand vs1_operand(const Mnemonic& name, const Family& family, insn_t insn) {
  if (name.suffix == "vs") return first_element(insn.rs1(), family.traits & kWidens ? 1 : 0);
  if (name.suffix == "mm" || name.suffix == "vm") return fixed(insn.rs1(), 1);
  if (name.stem == "vrgatherei16") return fixed(insn.rs1(), 16);
  return scaled(insn.rs1());
}

VectorOperand vd_operand(const Mnemonic& name, const Family& family, insn_t insn) {
  const int log2_factor = family.traits & kWidens ? 1 : 0;
  if (name.stem.starts_with("vmv") && name.suffix == "v") return whole(insn.rd(), insn.rs1() + 1);
  if (family.traits & kMakesMask) return fixed(insn.rd(), 1);
  if (name.text == "vmv.s.x" || (name.suffix == "vs" && !(family.traits & kUnary))) {
    return first_element(insn.rd(), log2_factor);
  }
  return scaled(insn.rd(), log2_factor);
}

Decoded decode_arithmetic(const Mnemonic& name, const Family& family, insn_t insn) {
  constexpr unsigned kOpivv = 0, kOpmvv = 2, kOpivx = 4, kOpmvx = 6;
  const bool to_scalar = lists("vmv.x.s vcpop.m vfirst.m", name.text);
  const bool steered = family.traits & kSteered;

  Decoded decoded =
      vector_instruction(to_scalar ? "vector.to_scalar" : family.instruction_class, insn);
  decoded.gather = name.stem.starts_with("vrgather");
  decoded.compresses = name.stem == "vcompress";
  if (const auto vs2 = vs2_operand(name, family, insn)) decoded.vector_sources.push_back(*vs2);
  if (to_scalar) {
    decoded.writes.scalar = scalar_register(insn.rd());
    return decoded;
  }

  const std::uint64_t funct3 = insn.v_width();
  if (funct3 == kOpivx || funct3 == kOpmvx) {
    decoded.reads.scalar = scalar_register(insn.rs1());
    if (steered) decoded.steering_scalar = insn.rs1();
  } else if ((funct3 == kOpivv || funct3 == kOpmvv) && !(family.traits & kUnary)) {
    decoded.vector_sources.push_back(vs1_operand(name, family, insn));
    if (steered) decoded.steering_vector = decoded.vector_sources.back();
  }
  const VectorOperand vd = vd_operand(name, family, insn);
  if (family.traits & kAccumulates) decoded.vector_sources.push_back(vd);
  decoded.vector_result = vd;

  // These take v0 as data, so they leave no element of vd as it was.
  if (decoded.masked && lists("vvm vxm vim", name.suffix)) {
    decoded.masked = false;
    decoded.vector_sources.push_back(fixed(0, 1));
  }
  return decoded;
}

}  // namespace

std::optional<Decoded> decode_vector(std::string_view mnemonic, insn_t insn) {
  constexpr unsigned kOpcodeMask = 0x7F, kLoad = 0x07, kStore = 0x27;
  const unsigned opcode = insn.bits() & kOpcodeMask;

  if (mnemonic == "csrr") return decode_csr_read(insn);
  if (!mnemonic.starts_with('v')) return std::nullopt;
  if (mnemonic.starts_with("vset")) return decode_config(mnemonic, insn);
  if (opcode == kLoad || opcode == kStore) return decode_memory(insn, opcode == kStore);

  const std::size_t dot = mnemonic.find('.');
  const Mnemonic name{mnemonic, mnemonic.substr(0, dot), mnemonic.substr(dot + 1)};
  for (const Family& family : kFamilies) {
    if (lists(family.stems, name.stem)) return decode_arithmetic(name, family, insn);
  }
  return std::nullopt;
}

Decoded decode_custom(const CustomInstruction& custom, insn_t insn) {
  Decoded decoded = vector_instruction(custom.mnemonic, insn);
  for (const unsigned low_bit : custom.source_fields) {
    decoded.vector_sources.push_back(scaled((insn.bits() >> low_bit) % NVPR));
  }
  decoded.vector_result = scaled(insn.rd());
  return decoded;
}

}  // namespace snowrv

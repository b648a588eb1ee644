// Hands each word to the file that knows it.
#include <algorithm>

#include "encoding.hpp"

namespace snowrv::rvv {
namespace {

// Floating-point loads and stores share their opcodes, and have widths 1 to 4.
bool is_vector_access(const Context& it) {
  return (it.opcode() == kLoadOpcode || it.opcode() == kStoreOpcode) &&
         (it.funct3() == 0 || it.funct3() > 4);
}

bool is_custom(const Context& it) {
  return it.opcode() == 0x0B || it.opcode() == 0x2B || it.opcode() == 0x5B;
}

}  // namespace

bool is_vector(std::uint32_t word) {
  const Context it{word, {}, {}};
  return it.opcode() == kArithmeticOpcode || it.opcode() == kCryptoOpcode || is_custom(it) ||
         is_vector_access(it) || names_config_register(it);
}

std::optional<Cracked> crack(std::uint32_t word, Config config, Machine machine) {
  const Context it{word, config, machine};
  std::optional<Cracked> cracked;
  if (is_vector_access(it)) {
    cracked = crack_memory(it);
  } else if (config.illegal()) {
    return std::nullopt;
  } else if (is_custom(it)) {
    cracked = crack_custom(it);
  } else if (config.vstart != 0) {
    return std::nullopt;  // as RVV allows for arithmetic, and as Spike does
  } else if (it.opcode() == kCryptoOpcode) {
    cracked = crack_crypto(it);
  } else if (it.opcode() == kArithmeticOpcode) {
    cracked = crack_permute(it);
    if (!cracked) cracked = crack_integer(it);
  }
  if (!cracked) return std::nullopt;

  MicroOp& first = cracked->micro_ops.front();
  for (MicroOp& micro_op : cracked->micro_ops) {
    add_once(micro_op.sources, kConfig);
    if (machine.chaining || &micro_op == &first) continue;
    for (const unsigned reg : micro_op.sources) {
      if (reg < kConfig) add_once(first.sources, reg);
    }
  }
  return cracked;
}

}  // namespace snowrv::rvv

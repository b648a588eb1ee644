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

std::optional<Cracked> crack_any(const Context& it) {
  if (is_vector_access(it)) return crack_memory(it);
  if (is_zfa(it)) return crack_zfa(it);
  if (is_custom(it)) return crack_custom(it);
  if (it.config.illegal()) return std::nullopt;
  if (it.config.vstart != 0) return std::nullopt;  // as RVV allows for arithmetic, and Spike does
  if (it.opcode() == kCryptoOpcode) return crack_crypto(it);
  if (it.opcode() != kArithmeticOpcode) return std::nullopt;
  for (const auto family : {crack_permute, crack_mask_scan, crack_integer, crack_floating_point}) {
    if (auto cracked = family(it)) return cracked;
  }
  return std::nullopt;
}

}  // namespace

bool is_vector(std::uint32_t word) {
  const Context it{word, {}, {}};
  return it.opcode() == kArithmeticOpcode || it.opcode() == kCryptoOpcode || is_custom(it) ||
         is_vector_access(it) || names_config_register(it) || is_zfa(it);
}

std::optional<Cracked> crack(std::uint32_t word, Config config, Machine machine) {
  std::optional<Cracked> cracked = crack_any({word, config, machine});
  if (!cracked || cracked->micro_ops.front().is_scalar) return cracked;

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

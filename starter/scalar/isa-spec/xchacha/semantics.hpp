// Each instruction is one function, whose parameters name its operands. extension.yaml lists them.
#include <bit>
#include <cstdint>

namespace acme {

// XOR, and rotate left. These two steps follow each of ChaCha's additions, so a quarter round takes
// eight instructions instead of twelve.
constexpr std::uint32_t xorrol(std::uint32_t rs1, std::uint32_t rs2, int uimm5) {
  return std::rotl(rs1 ^ rs2, uimm5);
}

}  // namespace acme

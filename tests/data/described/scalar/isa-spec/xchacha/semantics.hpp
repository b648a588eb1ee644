// What each instruction computes. It takes its sources in assembly order, then its immediates.
#include <bit>
#include <cstdint>

namespace acme {

constexpr std::uint32_t xorrol(std::uint32_t rs1, std::uint32_t rs2, int amount) {
  return std::rotl(rs1 ^ rs2, amount);
}

}  // namespace acme

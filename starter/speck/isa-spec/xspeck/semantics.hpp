// Each instruction is one function, whose parameters name its operands. extension.yaml lists them.
#include <bit>
#include <cstdint>

namespace acme {

// Rotate, add and XOR. This is half a round of Speck64, with a block in each lane: vd is x, vs2 is
// y, and vs1 is the round key. Plain RVV has no rotation, and takes five instructions for it.
constexpr std::uint32_t vspeck_vv(std::uint32_t vd, std::uint32_t vs2, std::uint32_t vs1) {
  return (std::rotr(vd, 8) + vs2) ^ vs1;
}

}  // namespace acme

// What each instruction does to one element. It takes its sources in the order vd, vs2, vs1.
#include <bit>
#include <cstdint>

namespace acme {

constexpr std::uint32_t vspeck_vv(std::uint32_t vd, std::uint32_t vs2, std::uint32_t vs1) {
  return (std::rotr(vd, 8) + vs2) ^ vs1;
}

}  // namespace acme

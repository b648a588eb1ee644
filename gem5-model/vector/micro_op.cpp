#include "micro_op.hpp"

#include <algorithm>
#include <cstring>

namespace snowrv::rvv {

std::uint64_t State::get(unsigned reg, unsigned bits, unsigned index) {
  if (bits == 1) return source(reg)[index / 8] >> index % 8 & 1;
  std::uint64_t value = 0;
  std::memcpy(&value, source(reg) + std::size_t{index} * bits / 8, bits / 8);
  return value;
}

void State::put(unsigned reg, unsigned bits, unsigned index, std::uint64_t value) {
  if (bits == 1) {
    std::uint8_t& byte = result(reg)[index / 8];
    byte = (byte & ~(1U << index % 8)) | (value & 1) << index % 8;
  } else {
    std::memcpy(result(reg) + std::size_t{index} * bits / 8, &value, bits / 8);
  }
}

void MicroOp::run(State& state) const {
  for (const unsigned reg : results) {
    if (std::ranges::count(sources, reg)) {
      std::memcpy(state.result(reg), state.source(reg), state.size_of(reg));
    } else {
      std::memset(state.result(reg), 0xFF, state.size_of(reg));
    }
  }
  state.saturated = false, state.float_flags = 0;
  if (compute) compute(state);
}

}  // namespace snowrv::rvv

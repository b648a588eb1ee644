// Runs gem5-model/vector on the host, as tests/helpers/programs/probe.S runs an instruction on a
// simulator.
#include <algorithm>
#include <cstring>

#include "vector/micro_op.hpp"

namespace rvv = snowrv::rvv;

struct Hart {
  std::uint64_t vlen, dlen, chaining;
  std::uint64_t vtype, vl, vstart;
  std::uint64_t fcsr, vcsr;
  std::uint64_t x[64];  // and then f
  std::uint8_t* registers;
  std::uint8_t* memory;
  std::uint64_t memory_start;
  std::uint64_t micro_ops;
  char text[64];
};

namespace {

constexpr int kIllegal = 2, kMisalignedLoad = 4, kMisalignedStore = 6;

int access_memory(const rvv::Access& access, rvv::State& state, Hart& hart) {
  const std::uint64_t address = access.begin(state);
  if (address % access.alignment && state.enabled.any()) {
    return access.stores ? kMisalignedStore : kMisalignedLoad;
  }
  for (unsigned i = 0; i < access.bytes; ++i) {
    if (!state.enabled[i]) continue;
    std::uint8_t& byte = hart.memory[address + i - hart.memory_start];
    (access.stores ? byte : state.memory[i]) = access.stores ? state.memory[i] : byte;
  }
  return 0;
}

// A micro-op sees only the sources that it names, so a missing dependence gives a wrong result.
int run(const rvv::Cracked& cracked, Hart& hart) {
  static rvv::State state, file;
  const std::size_t bytes = state.register_bytes = file.register_bytes = hart.vlen / 8;
  std::memcpy(file.source(0), hart.registers, 32 * bytes);
  for (const rvv::MicroOp& micro_op : cracked.micro_ops) {
    state.in.fill(0x5A), state.out.fill(0x5A), state.scalars.fill(0x5A);
    for (const unsigned reg : micro_op.sources)
      std::memcpy(state.source(reg), file.source(reg), state.size_of(reg));
    std::ranges::transform(micro_op.scalar_sources, state.scalars.begin(),
                           [&](unsigned reg) { return hart.x[reg]; });
    if (const int cause = micro_op.access ? access_memory(*micro_op.access, state, hart) : 0) {
      return cause;
    }
    state.fixed_rounding = hart.vcsr >> 1, state.float_rounding = hart.fcsr >> 5;
    micro_op.run(state);
    hart.vcsr |= state.saturated, hart.fcsr |= state.float_flags;
    for (const unsigned reg : micro_op.results)
      std::memcpy(file.source(reg), state.result(reg), state.size_of(reg));
    for (std::size_t i = 0; i < micro_op.scalar_results.size(); ++i) {
      hart.x[micro_op.scalar_results[i]] = state.scalar_results[i];
    }
  }
  std::memcpy(hart.registers, file.source(0), 32 * bytes);
  hart.vstart = 0;
  return 0;
}

}  // namespace

// Returns mcause, or 0.
extern "C" int step(std::uint32_t word, Hart* hart) {
  const rvv::Machine machine{unsigned(hart->vlen), unsigned(hart->dlen), unsigned(hart->dlen),
                             hart->chaining != 0, false};
  const rvv::Config config{hart->vtype, unsigned(hart->vl), unsigned(hart->vstart)};
  if (const auto change = rvv::decode_config(word, config, machine)) {
    std::array<std::uint64_t, 2> scalars{};
    std::ranges::transform(change->scalar_sources, scalars.begin(),
                           [&](unsigned reg) { return hart->x[reg]; });
    const auto [next, result] = change->compute(scalars);
    hart->vtype = next.vtype, hart->vl = next.vl, hart->vstart = next.vstart;
    hart->x[change->scalar_result] = result;
    return 0;
  }
  const auto cracked = rvv::crack(word, config, machine);
  if (!cracked) return kIllegal;
  hart->micro_ops = cracked->micro_ops.size();
  cracked->text.copy(hart->text, sizeof hart->text - 1);
  return run(*cracked, *hart);
}

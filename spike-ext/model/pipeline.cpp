#include "pipeline.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace snowrv {
namespace {

template <class Visit>
void for_each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

}  // namespace

Pipeline::Pipeline(const Core& core)
    : issue_width_(core.issue_width),
      beat_bytes_(core.dlen / 8),
      cycles_per_crossing_(core.crossing_cycles),
      l1i_(core.l1i),
      l1d_(core.l1d),
      predictor_(core.predictor) {
  for (const unsigned count : core.units) unit_free_.emplace_back(count, 0);
}

Cycle Pipeline::issue(const Operation& operation) {
  Stalls& stalls = totals_.stalls;
  const unsigned occupancy = operation.occupancy + crossing_cycles(operation);
  const Cycle result_delay = occupancy - 1 + operation.timing.latency;
  Cycle& unit_free = *std::ranges::min_element(unit_free_[operation.timing.unit]);

  candidate_ = free_slots_ > 0 ? last_issue_ : last_issue_ + 1;
  wait_until(redirect_, stalls.branch);
  fetch(operation);
  wait_until(latest(operation.reads), stalls.operand);
  // A result must not overtake an older one to the same register.
  wait_until(std::max(latest(operation.writes), result_delay) - result_delay, stalls.operand);
  wait_until(unit_free, stalls.unit);
  access_memory(operation);

  const Cycle elapsed = candidate_ - std::exchange(last_issue_, candidate_);
  if (elapsed > 0) {
    free_slots_ = issue_width_;
    ++totals_.issue_cycles;
  }
  --free_slots_;
  ++totals_.instructions;
  totals_.cycles += elapsed;

  unit_free = last_issue_ + occupancy;
  const Cycle ready = last_issue_ + result_delay;
  for_each_bit(operation.writes.scalar, [&](int index) { scalar_ready_[index] = ready; });
  for_each_bit(operation.writes.vector, [&](int index) { vector_ready_[index] = ready; });
  predict(operation);
  return elapsed;
}

Totals Pipeline::drain() {
  Cycle idle =
      std::max({last_issue_ + 1, std::ranges::max(scalar_ready_), std::ranges::max(vector_ready_)});
  for (const auto& units : unit_free_) idle = std::max(idle, std::ranges::max(units));

  totals_.stalls.drain = idle - 1 - last_issue_;
  totals_.cycles += totals_.stalls.drain;
  last_issue_ = idle - 1;
  free_slots_ = 0;
  return std::exchange(totals_, {});
}

// Only cycles in which nothing issues count as stalls; a lost slot of a shared cycle does not.
void Pipeline::wait_until(Cycle cycle, Cycle& stall) {
  if (cycle <= candidate_) return;
  stall += cycle - std::max(candidate_, last_issue_ + 1);
  candidate_ = cycle;
}

void Pipeline::block_for(Cycle cycles, Cycle& stall) {
  if (cycles > 0) wait_until(std::max(candidate_, last_issue_ + 1) + cycles, stall);
}

void Pipeline::fetch(const Operation& operation) {
  if (!l1i_) return;
  const Cycle misses = l1i_->misses({operation.pc, operation.length});
  totals_.events.icache_misses += misses;
  block_for(misses * l1i_->shape().miss_cycles, totals_.stalls.icache);
}

void Pipeline::access_memory(const Operation& operation) {
  if (!l1d_) return;
  for (const Access access : operation.accesses) {
    const Cycle misses = l1d_->misses(access);
    totals_.events.dcache_misses += misses;
    block_for(misses * l1d_->shape().miss_cycles, totals_.stalls.dcache);
  }
}

unsigned Pipeline::crossing_cycles(const Operation& operation) {
  if (!l1d_) return 0;
  unsigned crossings = 0;
  for (const Access access : operation.accesses) crossings += l1d_->crossings(access, beat_bytes_);
  totals_.events.line_crossings += crossings;
  return crossings * cycles_per_crossing_;
}

Cycle Pipeline::latest(const RegisterSet& registers) const {
  Cycle cycle = 0;
  for_each_bit(registers.scalar, [&](int index) { cycle = std::max(cycle, scalar_ready_[index]); });
  for_each_bit(registers.vector, [&](int index) { cycle = std::max(cycle, vector_ready_[index]); });
  return cycle;
}

void Pipeline::predict(const Operation& operation) {
  if (!operation.conditional) return;
  ++totals_.events.branches;
  if (!predictor_ || !predictor_->mispredicts(operation.pc, operation.taken)) return;
  ++totals_.events.branch_misses;
  if (predictor_->miss_cycles() > 0) redirect_ = last_issue_ + 1 + predictor_->miss_cycles();
}

}  // namespace snowrv

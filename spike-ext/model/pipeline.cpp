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
      predictor_(core.predictor),
      minor_(core.minor) {
  if (minor_.commit_window > 0) commit_.emplace(minor_.commit_window);
  for (const unsigned count : core.units) unit_free_.emplace_back(count, 0);
}

Cycle Pipeline::issue(const Operation& operation) {
  Stalls& stalls = totals_.stalls;
  const unsigned occupancy = operation.occupancy + crossing_cycles(operation);
  const Cycle result_delay = occupancy - 1 + operation.timing.latency;
  Cycle& unit_free = *std::ranges::min_element(unit_free_[operation.timing.unit]);

  candidate_ = free_slots_ > 0 ? last_issue_ : last_issue_ + 1;
  wait_until(fetched_, stalls.branch);
  fetch(operation);
  wait_until(latest(operation.reads), stalls.operand);
  // A result must not overtake an older one to the same register.
  wait_until(std::max(latest(operation.writes), result_delay) - result_delay, stalls.operand);
  wait_until(unit_free, stalls.unit);
  if (commit_) wait_until(commit_->room(), stalls.dcache);
  const Cycle missed = access_memory(operation);

  const Cycle elapsed = take_slots(operation);
  ++totals_.instructions;
  totals_.cycles += elapsed;

  unit_free = candidate_ + occupancy;
  const Cycle ready = candidate_ + result_delay;
  schedule_ = {candidate_ - call_start_, unit_free - call_start_, ready - call_start_};
  if (commit_) commit_->add(ready, missed);
  if (operation.taken) follow_taken_branch();
  scalar_ready_[operation.writes.scalar[0]] = ready;
  scalar_ready_[0] = 0;
  for_each_bit(operation.writes.vector, [&](int index) { vector_ready_[index] = ready; });
  predict(operation);
  return elapsed;
}

// Issues in the candidate cycle, and returns the cycles that have passed.
Cycle Pipeline::take_slots(const Operation& operation) {
  const unsigned later_micro_ops = minor_.micro_ops ? operation.occupancy - 1 : 0;
  totals_.issue_cycles += (candidate_ > last_issue_) + later_micro_ops;
  const Cycle last = candidate_ + later_micro_ops;
  const Cycle elapsed = last - std::exchange(last_issue_, last);
  if (elapsed > 0) free_slots_ = issue_width_;
  --free_slots_;
  if (minor_.access_ends_cycle && !operation.accesses.empty()) free_slots_ = 0;
  return elapsed;
}

void Pipeline::follow_taken_branch() {
  constexpr Cycle kBranchesAhead = 10;  // that MinorCPU's buffers let fetch be
  const Cycle lead = std::min(last_issue_, kBranchesAhead * minor_.taken_branch_cycles);
  fetched_ = std::max(fetched_, last_issue_ - lead) + minor_.taken_branch_cycles;
}

Totals Pipeline::drain() {
  Cycle idle =
      std::max({last_issue_ + 1, std::ranges::max(scalar_ready_), std::ranges::max(vector_ready_)});
  for (const auto& units : unit_free_) idle = std::max(idle, std::ranges::max(units));
  if (commit_) idle = std::max(idle, commit_->latest());

  totals_.stalls.drain = idle - 1 - last_issue_;
  totals_.cycles += totals_.stalls.drain;
  last_issue_ = idle - 1;
  call_start_ = idle;
  fetched_ = std::max(fetched_, last_issue_);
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
  if (!l1i_ || l1i_->is_latest({operation.pc, operation.length})) return;
  const Cycle misses = l1i_->misses({operation.pc, operation.length});
  totals_.events.icache_misses += misses;
  block_for(misses * l1i_->shape().miss_cycles, totals_.stalls.icache);
}

// Returns the cycles that misses take. They hold up commit if that is modelled, and otherwise
// issue.
Cycle Pipeline::access_memory(const Operation& operation) {
  if (!l1d_ || operation.accesses.empty()) return 0;
  Cycle misses = 0;
  for (const Access access : operation.accesses) misses += l1d_->misses(access);
  totals_.events.dcache_misses += misses;
  const Cycle missed = misses * l1d_->shape().miss_cycles;
  if (!commit_) block_for(missed, totals_.stalls.dcache);
  return missed;
}

unsigned Pipeline::crossing_cycles(const Operation& operation) {
  if (!l1d_ || operation.accesses.empty()) return 0;
  unsigned crossings = 0;
  for (const Access access : operation.accesses) crossings += l1d_->crossings(access, beat_bytes_);
  totals_.events.line_crossings += crossings;
  return crossings * cycles_per_crossing_;
}

Cycle Pipeline::latest(const RegisterSet& registers) const {
  Cycle cycle = 0;
  for (const unsigned index : registers.scalar) cycle = std::max(cycle, scalar_ready_[index]);
  for_each_bit(registers.vector, [&](int index) { cycle = std::max(cycle, vector_ready_[index]); });
  return cycle;
}

void Pipeline::predict(const Operation& operation) {
  totals_.events.branches += operation.conditional;
  if (!predictor_ || (!operation.conditional && !operation.vl_choice)) return;
  const bool wrong = operation.conditional
                         ? predictor_->mispredicts(operation.pc, operation.taken)
                         : minor_.predicts_vl && operation.vl_choice &&
                               vl_predictor_.mispredicts(operation.pc, *operation.vl_choice);
  if (!wrong) return;
  ++totals_.events.branch_misses;
  const Cycle known = commit_ ? commit_->latest() : last_issue_ + 1;
  if (predictor_->miss_cycles() > 0) fetched_ = known + predictor_->miss_cycles();
}

}  // namespace snowrv

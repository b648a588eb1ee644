#include "pipeline.hpp"

#include <algorithm>
#include <utility>

namespace snowrv {

Totals& Totals::operator+=(const Totals& other) {
  cycles += other.cycles;
  issue_cycles += other.issue_cycles;
  instructions += other.instructions;
  for (const auto cause : kStallCauses) stalls.*cause += other.stalls.*cause;
  for (const auto event : {&Events::branches, &Events::branch_misses, &Events::icache_misses,
                           &Events::dcache_misses, &Events::line_crossings}) {
    events.*event += other.events.*event;
  }
  return *this;
}

Pipeline::Pipeline(const Core& core)
    : issue_width_(core.issue_width),
      beat_bytes_(core.vector.memory_width / 8),
      cycles_per_crossing_(core.crossing_cycles),
      store_to_load_cycles_(core.store_to_load_cycles),
      l2_(core.l2),
      loads_wait_for_stores_(core.vector.loads_wait_for_stores),
      shares_write_port_(core.vector.shares_write_port),
      straddle_cycles_(core.predictor.value_or(PredictorShape{}).straddle_cycles),
      predictor_(core.predictor),
      minor_(core.minor),
      vector_registers_(core.vector),
      queue_(core.vector.queue, 0),
      last_start_(core.units.size(), 0) {
  Cache* const second_level = l2_ ? &*l2_ : nullptr;
  if (core.l1i) l1i_.emplace(*core.l1i, second_level);
  if (core.l1d) l1d_.emplace(*core.l1d, second_level);
  if (minor_.commit_window > 0) commit_.emplace(minor_.commit_window);
  for (const unsigned count : core.units) unit_free_.emplace_back(count, 0);
}

Cycle Pipeline::issue(const Operation& operation) {
  candidate_ = free_slots_ > 0 ? last_issue_ : last_issue_ + 1;
  wait_until(fetched_, totals_.stalls.branch);
  if (straddle_cycles_ > 0) follow_redirect(operation);
  fetch(operation);
  Cycle sources = operation.reads_vl ? vl_ready_ : 0;
  for (const unsigned index : operation.scalar_sources) {
    sources = std::max(sources, scalar_ready_[index]);
  }
  wait_until(sources, totals_.stalls.operand);

  const Cycle ready = operation.is_vector ? start_vector(operation) : start<false>(operation);
  const Cycle elapsed = take_slots(operation);
  ++totals_.instructions;
  totals_.cycles += elapsed;

  if (operation.taken) follow_taken_branch();
  scalar_ready_[operation.scalar_result] = ready;
  scalar_ready_[0] = 0;
  if (operation.writes_vl) vl_ready_ = ready;
  predict(operation);
  return elapsed;
}

[[gnu::noinline]] Cycle Pipeline::start_vector(const Operation& operation) {
  return start<true>(operation);
}

// Starts it in its unit, and returns when its result is ready. Issue waits for that start, unless
// the instruction can wait in the vector queue.
template <bool kVector>
Cycle Pipeline::start(const Operation& operation) {
  const Timing& timing = operation.timing;
  Stalls& stalls = totals_.stalls;
  const bool queued = kVector && !queue_.empty();
  Cycle* const entry = queued ? &queue_[next_entry_++ % queue_.size()] : nullptr;
  if (queued) wait_until(*entry, stalls.queue);

  Cycle begin = queued ? std::max(candidate_, last_start_[timing.unit] + 1) : candidate_;
  const auto wait = [&](Cycle cycle, Cycle& stall) {
    begin = std::max(begin, cycle);
    if (!queued) wait_until(cycle, stall);
  };
  const unsigned abreast = kVector ? operation.abreast() : 1;
  const Cycle cycles = (timing.occupancy + crossing_cycles(operation) + abreast - 1) / abreast;
  const Cycle result_delay = cycles - 1 + timing.latency;

  // A result must not overtake an older one to the same register.
  const Cycle older =
      std::max(scalar_ready_[operation.scalar_result], operation.writes_vl ? vl_ready_ : 0);
  wait(timing.waits_for_result ? older : std::max(older, result_delay) - result_delay,
       stalls.operand);
  if (kVector) wait(vector_registers_.earliest(operation, cycles), stalls.operand);

  std::span<Cycle> pipes = unit_free_[timing.unit];
  if (timing.pipes > 0) pipes = pipes.first(std::min<std::size_t>(timing.pipes, pipes.size()));
  if (abreast == 1) pipes = {&*std::ranges::min_element(pipes), 1};
  wait(std::ranges::max(pipes), stalls.unit);
  if (commit_) wait_until(commit_->room(), stalls.dcache);
  begin = std::max(begin, candidate_);
  if (kVector && shares_write_port_ && operation.result.count > 0 && operation.accesses.empty()) {
    wait(write_ports_[pipes.data()].reserve(begin, timing.latency, cycles), stalls.unit);
  }

  Cycle missed = 0;
  if (!operation.accesses.empty()) {
    if (store_to_load_cycles_ && !operation.stores) {
      for (const Access access : operation.accesses)
        wait(stores_.visible(access), stalls.store_to_load);
    }
    if (kVector && !operation.stores) wait(vector_stores_done_, stalls.store_to_load);
    missed = access_memory(operation, queued, result_delay, begin);
  }

  // A load whose line is still on its way frees its unit, and only its result is late.
  const Cycle late = commit_ ? 0 : missed;
  const Cycle ready = begin + late + result_delay;
  std::ranges::fill(pipes, begin + cycles);
  if (queued) *entry = last_start_[timing.unit] = begin;
  if (kVector) vector_registers_.record(operation, begin + late, cycles);
  if (kVector && loads_wait_for_stores_ && operation.stores) vector_stores_done_ = ready;
  if (store_to_load_cycles_ && operation.stores) {
    for (const Access access : operation.accesses) {
      stores_.add(access, begin + cycles + *store_to_load_cycles_);
    }
  }
  if (commit_) commit_->add(ready, missed);
  schedule_ = {candidate_ - call_start_, begin - call_start_, begin + cycles - call_start_,
               ready - call_start_};
  return ready;
}

// Issues in the candidate cycle, and returns the cycles that have passed.
Cycle Pipeline::take_slots(const Operation& operation) {
  const unsigned later_micro_ops = minor_.micro_ops ? operation.timing.occupancy - 1 : 0;
  totals_.issue_cycles += (candidate_ > last_issue_) + later_micro_ops;
  const Cycle last = candidate_ + later_micro_ops;
  const Cycle elapsed = last - std::exchange(last_issue_, last);
  if (elapsed > 0) free_slots_ = issue_width_;
  --free_slots_;
  if (minor_.access_ends_cycle && !operation.accesses.empty()) free_slots_ = 0;
  return elapsed;
}

// Fetch brings aligned words, so a target that lies in two of them needs a second fetch.
void Pipeline::follow_redirect(const Operation& operation) {
  const bool straddles = operation.pc % 4 + operation.length > 4;
  if (!std::exchange(redirected_, operation.taken) || !straddles) return;
  const Cycle jump_done = call_start_ + schedule_.unit_free;
  if (totals_.instructions > 0) wait_until(jump_done, totals_.stalls.unit);
  block_for(straddle_cycles_, totals_.stalls.branch);
}

void Pipeline::follow_taken_branch() {
  constexpr Cycle kBranchesAhead = 10;  // that MinorCPU's buffers let fetch be
  const Cycle lead = std::min(last_issue_, kBranchesAhead * minor_.taken_branch_cycles);
  fetched_ = std::max(fetched_, last_issue_ - lead) + minor_.taken_branch_cycles;
}

Totals Pipeline::drain() {
  Cycle idle = std::max(
      {last_issue_ + 1, std::ranges::max(scalar_ready_), vl_ready_, vector_registers_.latest()});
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
  if (!l1i_) return;
  const std::uint64_t last = l1i_->cache().line_of(operation.pc + operation.length - 1);
  if (last == fetched_line_ && last == l1i_->cache().line_of(operation.pc)) return;
  fetched_line_ = last;
  const Access bytes{operation.pc, operation.length};
  const MemoryDelay delay = l1i_->access({&bytes, 1}, false, std::max(candidate_, last_issue_ + 1));
  totals_.events.icache_misses += delay.misses;
  block_for(delay.arrival, totals_.stalls.icache);
}

// Misses hold up commit if that is modelled, and otherwise `begin`. Returns by how much the commit
// is late, or else the result.
Cycle Pipeline::access_memory(const Operation& operation, bool queued, Cycle result_delay,
                              Cycle& begin) {
  if (!l1d_) return 0;
  const Cycle now = commit_ ? std::max(commit_->latest() + 1, begin + result_delay) : begin;
  const MemoryDelay delay = l1d_->access(operation.accesses, operation.stores, now);
  totals_.events.dcache_misses += delay.misses;
  const Cycle held = delay.blocked + delay.buffer_full, done = std::max(held, delay.arrival);
  if (commit_ || done == 0) return done;
  if (!queued) {
    block_for(delay.blocked, totals_.stalls.dcache);
    block_for(delay.buffer_full, totals_.stalls.store_buffer);
  }
  begin = queued ? begin + held : candidate_;
  return operation.stores ? 0 : done - held;
}

unsigned Pipeline::crossing_cycles(const Operation& operation) {
  if (!l1d_ || operation.accesses.empty()) return 0;
  unsigned crossings = 0;
  for (const Access access : operation.accesses) {
    crossings += l1d_->cache().crossings(access, beat_bytes_);
  }
  totals_.events.line_crossings += crossings;
  return crossings * cycles_per_crossing_;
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

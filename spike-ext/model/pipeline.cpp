#include "pipeline.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace snowrv {
namespace {

constexpr bool is_simple(Path path) { return path <= Path::kSimpleAccess; }
constexpr bool is_quick(Path path) { return path <= Path::kUnwatched; }

Timing simplified(const Timing& timing) {
  return {.unit = timing.unit,
          .latency = timing.latency,
          .address_latency = timing.address_latency,
          .operand_slack = timing.operand_slack};
}

// With these two, the compiler drops all that a path does not need.
template <Path kPath>
decltype(auto) timing_of(const Operation& operation) {
  if constexpr (is_simple(kPath)) {
    return simplified(operation.timing);
  } else {
    return (operation.timing);
  }
}

template <Path kPath>
Accesses accesses_of(const Operation& operation) {
  return is_simple(kPath) ? operation.accesses.first(kPath == Path::kSimpleAccess)
                          : operation.accesses;
}

}  // namespace

Totals& Totals::operator+=(const Totals& other) {
  cycles += other.cycles;
  issue_cycles += other.issue_cycles;
  instructions += other.instructions;
  stalls = stalls + other.stalls;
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
      misaligned_(core.misaligned.value_or(Misaligned{})),
      l2_(core.l2),
      loads_wait_for_stores_(core.vector.loads_wait_for_stores),
      straddle_cycles_(core.predictor.value_or(PredictorShape{}).straddle_cycles),
      taken_cycles_(core.predictor.value_or(PredictorShape{}).taken_cycles),
      predictor_(core.predictor),
      minor_(core.minor),
      has_minor_costs_(minor_.micro_ops || minor_.access_ends_cycle || minor_.commit_window > 0),
      vector_registers_(core.vector),
      queue_(core.vector.queue, 0) {
  Cache* const second_level = l2_ ? &*l2_ : nullptr;
  if (core.l1i) l1i_.emplace(*core.l1i, second_level);
  fetched_line_ = {0, core.l1i ? core.l1i->line_bytes : ~std::uint64_t{0}};
  if (core.l1d) l1d_.emplace(*core.l1d, second_level);
  if (minor_.commit_window > 0) commit_.emplace(minor_.commit_window);
  for (const UnitKind& kind : core.units) pipes_.resize(pipes_.size() + kind.count);
  std::span<Pipe> rest = pipes_;
  for (const UnitKind& kind : core.units) {
    units_.push_back({rest.first(kind.count), kind.has_write_port});
    rest = rest.subspan(kind.count);
  }
}

void Pipeline::prepare(std::span<Operation> block, const Core& core) {
  const std::uint64_t line_mask = core.l1i ? -std::uint64_t{core.l1i->line_bytes} : 0;
  for (Operation& each : block) {
    const std::uint64_t changed = (each.pc - 1) ^ (each.pc + each.length - 1);
    each.follows_in_line = &each != block.data() && (changed & line_mask) == 0;
    const Timing& timing = each.timing;
    if (timing != simplified(timing) || each.scalar_sources[2] ||
        core.units[timing.unit].has_write_port)
      continue;
    if (each.accesses.empty()) {
      each.path = Path::kSimple;
    } else if (each.accesses[0].bytes <= sizeof(std::uint64_t)) {
      each.path = Path::kSimpleAccess;
    }
  }
}

[[gnu::flatten, gnu::noinline]] Cycle Pipeline::issue(const Operation& operation) {
  follow_fetch(operation, cursor_);
  self_ = {0, self_.index + 1, operation.pc};
  const Cycle elapsed = operation.is_vector ? run_apart<Path::kVector>(operation)
                                            : run<Path::kScalar>(operation, cursor_);
  ++totals_.instructions;
  totals_.cycles += elapsed;
  steer_fetch(operation);
  return elapsed;
}

[[gnu::flatten]] void Pipeline::issue_scalars(std::span<const Operation> block,
                                              std::span<Cycle> cycles) {
  auto spent = cycles.begin();
  if (has_minor_costs_) [[unlikely]] {
    for (const Operation& operation : block) *spent++ += issue(operation);
    return;
  }
  Cursor cursor = cursor_;  // a copy can stay in the host's registers
  const Cycle before = cursor.last_issue;
  follow_fetch(block.front(), cursor);
  for (const Operation& operation : block) {
    if (operation.path == Path::kSimple) [[likely]] {
      *spent++ += run<Path::kSimple>(operation, cursor);
    } else if (operation.path == Path::kSimpleAccess) [[likely]] {
      *spent++ += run<Path::kSimpleAccess>(operation, cursor);
    } else {
      cursor_ = cursor;
      *spent++ += run_apart<Path::kUnwatched>(operation);
      cursor = cursor_;
    }
  }
  totals_.instructions += block.size();
  totals_.cycles += cursor.last_issue - before;
  cursor_ = cursor;
  steer_fetch(block.back());
}

// Waits until fetch has followed the instruction before. Fetch brings aligned words, so a target
// that lies in two of them needs a second one.
void Pipeline::follow_fetch(const Operation& operation, Cursor& cursor) {
  cursor.wait_for<Path::kScalar>(fetched_, totals_.stalls.branch, culprits_.branch);
  if (straddle_cycles_ == 0 || !redirected_ || operation.pc % 4 + operation.length <= 4) return;
  const Wait jump = self_.at(unit_free_);
  cursor.wait_for<Path::kScalar>(jump, totals_.stalls.unit, culprits_.unit);
  culprits_.branch = jump;
  cursor.block_for(straddle_cycles_, totals_.stalls.branch);
}

template <Path kPath>
Cycle Pipeline::run_apart(const Operation& operation) {
  return run<kPath>(operation, cursor_);
}

template <Path kPath>
Cycle Pipeline::run(const Operation& operation, Cursor& cursor) {
  if (!operation.follows_in_line &&
      operation.pc - fetched_line_.address > fetched_line_.bytes - operation.length) [[unlikely]] {
    cursor.block_for(fetch(operation, std::max(cursor.candidate, cursor.last_issue + 1)),
                     totals_.stalls.icache);
  }
  if (!is_quick(kPath) && operation.reads_vl) {
    cursor.wait_for<kPath>(vl_ready_, totals_.stalls.operand, culprits_.operand);
  }
  read_scalars<kPath>(operation, cursor);
  const Cycle ready = start<kPath>(operation, cursor);

  const Timing& timing = timing_of<kPath>(operation);
  if (operation.scalar_result) {
    Register& result = scalars_[operation.scalar_result];
    hold<kPath>(result.ready, ready);
    result.address_latency = timing.address_latency;
    result.is_alu = timing.unit == kIntegerUnit;
  }
  // By default nothing waits for the vl that a fault-only-first load may shorten.
  if (!is_quick(kPath) && operation.writes_vl && (timing.vl_latency > 0 || !operation.is_vector)) {
    vl_ready_ = self_.at(timing.vl_latency ? ready - timing.latency + timing.vl_latency : ready);
  }
  return take_slots<kPath>(operation, cursor);
}

// Returns the cycles until it arrives.
Cycle Pipeline::fetch(const Operation& operation, Cycle now) {
  if (!l1i_) return 0;
  fetched_line_.address = (operation.pc + operation.length - 1) & -fetched_line_.bytes;
  const Access bytes{operation.pc, operation.length};
  if (l1i_->hits_at_once(bytes, now)) return 0;
  const MemoryDelay delay = l1i_->access({&bytes, 1}, false, now);
  totals_.events.icache_misses += delay.misses;
  return delay.arrival;
}

template <Path kPath>
void Pipeline::read_scalars(const Operation& operation, Cursor& cursor) {
  const Timing& timing = timing_of<kPath>(operation);
  const auto read = [&](unsigned index, bool is_base) {
    const Register& source = scalars_[index];
    const Wait& ready = source.ready;
    // Most are ready long before, so that their forwarding need not be worked out.
    const unsigned most_delay = timing.alu_delay + (is_base ? source.address_latency : 0);
    if (ready.until + most_delay <= cursor.candidate) return;
    const Wait usable = ready.at(ready.until + (source.is_alu ? timing.alu_delay : 0));
    cursor.wait_for<kPath>(is_base ? usable.at(usable.until + source.address_latency)
                                   : usable.earlier_by(timing.operand_slack),
                           totals_.stalls.operand, culprits_.operand);
  };
  const auto [first, second, third] = operation.scalar_sources;
  read(first, !accesses_of<kPath>(operation).empty());
  read(second, false);
  if (!is_simple(kPath)) read(third, false);
}

// Starts it in its unit, and returns when its result is ready. Issue waits for that start, unless
// the instruction can wait in the vector queue.
template <Path kPath>
Cycle Pipeline::start(const Operation& operation, Cursor& cursor) {
  constexpr bool kVector = kPath == Path::kVector, kQuick = is_quick(kPath);
  const Accesses accesses = accesses_of<kPath>(operation);
  const Timing& timing = timing_of<kPath>(operation);
  Stalls& stalls = totals_.stalls;
  const bool queued = kVector && !queue_.empty(), commits = !kQuick && commit_;
  Cycle* const entry = queued ? &queue_[next_entry_++ % queue_.size()] : nullptr;
  if (queued) cursor.wait_until(*entry, stalls.queue);

  Units& units = units_[timing.unit];
  Cycle begin = queued ? std::max(cursor.candidate, units.last_start + 1) : 0;
  const auto wait = [&](const Wait& other, Cycle& stall, Wait& culprit) {
    queued ? void(begin = std::max(begin, other.until))
           : cursor.wait_for<kPath>(other, stall, culprit);
  };
  const unsigned abreast = kVector ? operation.abreast() : 1;
  // An aligned word lies in one line.
  const bool may_cross =
      kPath != Path::kSimpleAccess || (accesses[0].address & (accesses[0].bytes - 1)) != 0;
  const unsigned occupancy =
      timing.occupancy + (may_cross ? crossing_cycles(accesses, kVector) : 0);
  const Cycle cycles = (occupancy + abreast - 1) / abreast;
  const Cycle result_delay = cycles - 1 + timing.latency;

  // A result must not overtake an older one to the same register.
  const auto follow = [&](const Wait& older, Cycle delay) {
    if (older.until <= cursor.candidate) return;
    wait(older.earlier_by(timing.waits_for_result ? 0 : delay), stalls.operand, culprits_.operand);
  };
  follow(scalars_[operation.scalar_result].ready, result_delay);
  if (kPath == Path::kScalar && operation.writes_vl) {
    follow(vl_ready_, timing.vl_latency ? cycles - 1 + timing.vl_latency : result_delay);
  }
  if (kVector) {
    wait(vector_registers_.earliest(operation, cycles), stalls.operand, culprits_.operand);
  }

  std::span<Pipe> pipes = units.pipes;
  if (timing.pipes > 0) pipes = pipes.first(std::min<std::size_t>(timing.pipes, pipes.size()));
  if (abreast == 1) pipes = {&first_free(pipes), 1};
  for (const Pipe& pipe : pipes) wait(pipe.free, stalls.unit, culprits_.unit);
  if (commits) cursor.wait_until(commit_->room(), stalls.dcache);
  if (!is_simple(kPath) && units.has_write_port &&
      (kVector ? operation.result.count : operation.scalar_result) > 0) {
    wait(reserve_write_port(operation, pipes, std::max(begin, cursor.candidate), cycles),
         stalls.write_port, culprits_.write_port);
  }
  begin = std::max(begin, cursor.candidate);

  Cycle missed = 0;
  if (!accesses.empty()) {
    missed = access_memory<kPath>(operation, result_delay, begin, cursor);
    if (store_to_load_cycles_ && operation.stores) {
      for (const Access access : accesses) {
        stores_.add(access, begin + cycles + *store_to_load_cycles_);
      }
    }
  }

  // A load whose line is still on its way frees its unit, and only its result is late.
  const Cycle late = commits ? 0 : missed;
  const Cycle ready = begin + late + result_delay;
  unit_free_ = begin + cycles;
  for (Pipe& pipe : pipes) hold<kPath>(pipe.free, begin + cycles);
  if (queued) *entry = units.last_start = begin;
  if (kVector) vector_registers_.record(operation, self_.at(begin + late), cycles);
  if (kVector && loads_wait_for_stores_ && operation.stores) vector_stores_done_ = ready;
  if (commits) commit_->add(ready, missed);
  if (!kQuick) {
    schedule_ = {cursor.candidate - call_start_, begin - call_start_, unit_free_ - call_start_,
                 ready - call_start_};
  }
  return ready;
}

// Earlier stores hold up `begin`. So do misses, unless commit is modelled, which they then hold up.
// Returns by how much the commit is late, or else the result.
template <Path kPath>
Cycle Pipeline::access_memory(const Operation& operation, Cycle result_delay, Cycle& begin,
                              Cursor& cursor) {
  const bool queued = kPath == Path::kVector && !queue_.empty();
  const bool commits = !is_quick(kPath) && commit_;
  const Accesses accesses = accesses_of<kPath>(operation);
  if (!operation.stores) {
    Cycle written = kPath == Path::kVector ? vector_stores_done_ : 0;
    for (const Access access : stores_.all_visible() > begin ? accesses : Accesses{}) {
      written = std::max(written, stores_.visible(access));
    }
    begin = std::max(begin, written);
    if (!queued) cursor.wait_until(written, totals_.stalls.store_to_load);
  }
  if (!l1d_) return 0;

  const Cycle now = commits ? std::max(commit_->latest() + 1, begin + result_delay) : begin;
  if (is_simple(kPath) && l1d_->hits_at_once(accesses[0], now)) [[likely]]
    return 0;
  const MemoryDelay delay = l1d_->access(accesses, operation.stores, now);
  totals_.events.dcache_misses += delay.misses;
  const Cycle held = delay.blocked + delay.buffer_full, done = std::max(held, delay.arrival);
  if (commits || done == 0) return done;
  if (!queued) {
    cursor.block_for(delay.blocked, totals_.stalls.dcache);
    cursor.block_for(delay.buffer_full, totals_.stalls.store_buffer);
  }
  begin = queued ? begin + held : cursor.candidate;
  return operation.stores ? 0 : done - held;
}

Pipeline::Pipe& Pipeline::first_free(std::span<Pipe> pipes) {
  if (pipes.size() == 1) return pipes[0];
  if (pipes.size() == 2) return pipes[pipes[1].free < pipes[0].free];
  return *std::ranges::min_element(pipes, std::less{}, &Pipe::free);
}

// Takes the first cycles in which its result can be written, and returns when it must then begin.
// A vector result is written while the instruction runs, and a scalar one at the end.
[[gnu::noinline]] Wait Pipeline::reserve_write_port(const Operation& operation,
                                                    std::span<Pipe> pipes, Cycle begin,
                                                    Cycle cycles) {
  const Cycle length = operation.is_vector ? cycles : 1;
  const Cycle delay = operation.timing.latency + cycles - length;
  Wait start{begin};
  const auto write = [&] {
    return WritePort::Write{start.until + delay, self_.at(start.until + delay + length),
                            operation.timing.shares_write_port};
  };
  for (auto pipe = pipes.begin(); pipe != pipes.end();) {
    const Wait* const other = pipe->port.clash(write());
    if (other) start = other->earlier_by(delay);
    pipe = other ? pipes.begin() : pipe + 1;
  }
  for (Pipe& pipe : pipes) pipe.port.reserve(write(), begin);
  return start;
}

// Issues in the candidate cycle, and returns the cycles that have passed.
template <Path kPath>
Cycle Pipeline::take_slots(const Operation& operation, Cursor& cursor) {
  constexpr bool kQuick = is_quick(kPath);
  const unsigned later_micro_ops = !kQuick && minor_.micro_ops ? operation.timing.occupancy - 1 : 0;
  totals_.issue_cycles += (cursor.candidate > cursor.last_issue) + later_micro_ops;
  const Cycle last = cursor.candidate + later_micro_ops;
  const Cycle elapsed = last - std::exchange(cursor.last_issue, last);
  cursor.free_slots = (elapsed > 0 ? issue_width_ : cursor.free_slots) - 1;
  if (!kQuick && minor_.access_ends_cycle && !operation.accesses.empty()) cursor.free_slots = 0;
  cursor.candidate = last + (cursor.free_slots == 0);
  return elapsed;
}

template <Path kPath>
void Pipeline::hold(Wait& resource, Cycle until) const {
  is_quick(kPath) ? void(resource.until = until) : void(resource = self_.at(until));
}

// For lying in two words or in two lines.
unsigned Pipeline::crossing_cycles(Accesses accesses, bool is_vector) {
  unsigned cycles = 0;
  for (const Access access : accesses) {
    if (!is_vector && (access.address & (access.bytes - 1)) != 0) {
      const std::uint64_t offset = access.address & (misaligned_.word_bytes - 1);
      cycles += offset + access.bytes > misaligned_.word_bytes ? misaligned_.cycles : 0;
    }
    if (const unsigned crossings = l1d_ ? l1d_->cache().crossings(access, beat_bytes_) : 0) {
      totals_.events.line_crossings += crossings;
      cycles += crossings * cycles_per_crossing_;
    }
  }
  return cycles;
}

// Works out when fetch will have followed the instruction that has just issued.
void Pipeline::steer_fetch(const Operation& operation) {
  const Cycle issued = cursor_.last_issue;
  redirected_ = operation.taken;
  if ((taken_cycles_ > 0 || minor_.taken_branch_cycles > 0) && operation.taken) {
    constexpr Cycle kBranchesAhead = 10;  // that MinorCPU's buffers let fetch be
    const Cycle lead = std::min(issued, kBranchesAhead * minor_.taken_branch_cycles);
    const Cycle followed = std::max(fetched_.until, issued - lead) + minor_.taken_branch_cycles;
    fetched_ = self_.at(taken_cycles_ ? std::max(followed, issued + taken_cycles_) : followed);
  }

  totals_.events.branches += operation.conditional;
  if (!predictor_ || (!operation.conditional && !operation.vl_choice)) return;
  const bool wrong = operation.conditional
                         ? predictor_->mispredicts(operation.pc, operation.taken)
                         : minor_.predicts_vl && operation.vl_choice &&
                               vl_predictor_.mispredicts(operation.pc, *operation.vl_choice);
  if (!wrong) return;
  ++totals_.events.branch_misses;
  const Cycle known = commit_ ? commit_->latest() : issued + 1;
  if (predictor_->miss_cycles() > 0) fetched_ = self_.at(known + predictor_->miss_cycles());
}

Totals Pipeline::drain() {
  Cycle idle = std::max({cursor_.last_issue + 1, vl_ready_.until, vector_registers_.latest()});
  for (Register& each : scalars_) {
    idle = std::max(idle, each.ready.until);
    each = {each.ready};
  }
  for (const Pipe& pipe : pipes_) idle = std::max(idle, pipe.free.until);
  if (commit_) idle = std::max(idle, commit_->latest());

  totals_.stalls.drain = idle - 1 - cursor_.last_issue;
  totals_.cycles += totals_.stalls.drain;
  cursor_ = {.last_issue = idle - 1, .candidate = idle};
  call_start_ = idle;
  fetched_.until = std::max(fetched_.until, cursor_.last_issue);
  return std::exchange(totals_, {});
}

// Only cycles in which nothing issues count as stalls; a lost slot of a shared cycle does not.
void Pipeline::Cursor::wait_until(Cycle cycle, Cycle& stall) {
  if (cycle <= candidate) [[likely]]
    return;
  stall += cycle - std::max(candidate, last_issue + 1);
  candidate = cycle;
}

template <Path kPath>
void Pipeline::Cursor::wait_for(const Wait& wait, Cycle& stall, Wait& culprit) {
  if (!is_quick(kPath) && wait.until > candidate) culprit = wait;
  wait_until(wait.until, stall);
}

void Pipeline::Cursor::block_for(Cycle cycles, Cycle& stall) {
  if (cycles > 0) wait_until(std::max(candidate, last_issue + 1) + cycles, stall);
}

}  // namespace snowrv

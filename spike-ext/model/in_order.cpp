#include "in_order.hpp"

#include <algorithm>
#include <functional>
#include <utility>

namespace snowrv {

InOrder::InOrder(const Core& core)
    : CycleModel(core),
      has_minor_costs_(core.minor.micro_ops || core.minor.access_ends_cycle ||
                       core.minor.commit_window > 0),
      vector_registers_(core.vector),
      queue_(core.vector.queue, 0) {
  if (core.minor.commit_window > 0) commit_.emplace(core.minor.commit_window);
  for (const UnitKind& kind : core.units) pipes_.resize(pipes_.size() + kind.count);
  std::span<Pipe> rest = pipes_;
  for (const UnitKind& kind : core.units) {
    units_.push_back({rest.first(kind.count), kind.has_write_port});
    rest = rest.subspan(kind.count);
  }
}

[[gnu::flatten, gnu::noinline]] Cycle InOrder::time(const Operation& operation) {
  follow_fetch(operation, cursor_);
  watch(operation);
  const Cycle elapsed = operation.is_vector ? run_apart<Path::kVector>(operation)
                                            : run<Path::kScalar>(operation, cursor_);
  ++totals_.instructions;
  totals_.cycles += elapsed;
  steer_fetch(operation);
  return elapsed;
}

[[gnu::flatten]] void InOrder::time_scalars(std::span<const Operation> block,
                                            std::span<Cycle> cycles) {
  auto spent = cycles.begin();
  if (has_minor_costs_) [[unlikely]] {
    for (const Operation& operation : block) *spent++ += time(operation);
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
void InOrder::follow_fetch(const Operation& operation, Cursor& cursor) {
  cursor.wait_for<Path::kScalar>(fetched_, totals_.stalls.branch, culprits_.branch);
  if (branches_.straddle_cycles == 0 || !redirected_ || operation.pc % 4 + operation.length <= 4)
    return;
  const Wait jump = self_.at(unit_free_);
  cursor.wait_for<Path::kScalar>(jump, totals_.stalls.unit, culprits_.unit);
  culprits_.branch = jump;
  cursor.block_for(branches_.straddle_cycles, totals_.stalls.branch);
}

template <Path kPath>
Cycle InOrder::run_apart(const Operation& operation) {
  return run<kPath>(operation, cursor_);
}

template <Path kPath>
Cycle InOrder::run(const Operation& operation, Cursor& cursor) {
  if (leaves_fetched_line(operation)) [[unlikely]] {
    cursor.block_for(fetch(operation, std::max(cursor.candidate, cursor.last_issue + 1)),
                     totals_.stalls.icache);
  }
  if (is_watched(kPath) && operation.reads_vl) {
    note_source(vl_ready_);
    cursor.wait_for<kPath>(vl_ready_, totals_.stalls.operand, culprits_.operand);
  }
  read_scalars<kPath>(operation, cursor);
  const Cycle ready = start<kPath>(operation, cursor);

  const Timing& timing = timing_of<kPath>(operation);
  if (operation.scalar_result)
    scalars_[operation.scalar_result].write<kPath>(self_.at(ready), timing);
  // By default nothing waits for the vl that a fault-only-first load may shorten.
  if (is_watched(kPath) && operation.writes_vl && (timing.vl_latency > 0 || !operation.is_vector)) {
    vl_ready_ = self_.at(timing.vl_latency ? ready - timing.latency + timing.vl_latency : ready);
  }
  return take_slots<kPath>(operation, cursor);
}

template <Path kPath>
void InOrder::read_scalars(const Operation& operation, Cursor& cursor) {
  const Timing& timing = timing_of<kPath>(operation);
  const auto read = [&](unsigned index, bool is_base) {
    const Register& source = scalars_[index];
    if (is_watched(kPath) && keeps_needs_) note_source(source.usable(timing, is_base));
    // Most are ready long before, so that their forwarding need not be worked out.
    const unsigned most_delay = timing.alu_delay + (is_base ? source.address_latency : 0);
    if (source.ready.until + most_delay <= cursor.candidate) return;
    cursor.wait_for<kPath>(source.usable(timing, is_base), totals_.stalls.operand,
                           culprits_.operand);
  };
  const auto [first, second, third] = operation.scalar_sources;
  read(first, !accesses_of<kPath>(operation).empty());
  read(second, false);
  if (is_simple(kPath)) return;
  read(third, false);
  for (const unsigned source : operation.further.sources) read(source, false);
}

// Starts it in its unit, and returns when its result is ready. Issue waits for that start, unless
// the instruction can wait in the vector queue.
template <Path kPath>
Cycle InOrder::start(const Operation& operation, Cursor& cursor) {
  constexpr bool kVector = kPath == Path::kVector, kQuick = !is_watched(kPath);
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
  const unsigned occupancy = timing.occupancy + crossing_cycles<kPath>(operation);
  const Cycle cycles = (occupancy + abreast - 1) / abreast;
  const Cycle result_delay = cycles - 1 + timing.latency;

  // A result must not overtake an older one to the same register.
  const auto follow = [&](const Wait& older, Cycle delay) {
    if (older.until <= cursor.candidate) return;
    wait(older.earlier_by(timing.waits_for_result ? 0 : delay), stalls.operand, culprits_.operand);
  };
  follow(scalars_[operation.scalar_result].ready, result_delay);
  const Cycle early_delay = cycles - 1 + timing.early_latency();
  for (const auto [number, is_early] : further_results_of<kPath>(operation)) {
    follow(scalars_[number].ready, is_early ? early_delay : result_delay);
  }
  if (kPath == Path::kScalar && operation.writes_vl) {
    follow(vl_ready_, timing.vl_latency ? cycles - 1 + timing.vl_latency : result_delay);
  }
  if (kVector) {
    if (keeps_needs_) vector_registers_.list_sources(operation, cycles, needs_.sources);
    wait(vector_registers_.earliest(operation, cycles), stalls.operand, culprits_.operand);
  }

  std::span<Pipe> pipes = units.pipes;
  if (timing.pipes > 0) pipes = pipes.first(std::min<std::size_t>(timing.pipes, pipes.size()));
  if (abreast == 1) pipes = {&first_free(pipes), 1};
  for (const Pipe& pipe : pipes) wait(pipe.free, stalls.unit, culprits_.unit);
  Pipe* const engine = timing.interval ? &first_free(units_[timing.engine].pipes) : nullptr;
  if (engine) wait(engine->free, stalls.unit, culprits_.unit);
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
    if (core_.store_to_load_cycles && operation.stores) {
      for (const Access access : accesses) {
        stores_.add(access, self_.at(begin + cycles + *core_.store_to_load_cycles));
      }
    }
  }

  // A load whose line is still on its way frees its unit, and only its result is late.
  const Cycle late = commits ? 0 : missed;
  Cycle ready = begin + late + result_delay;
  unit_free_ = begin + cycles;
  if (core_.writes_back_in_order) {
    // It stays in its unit while the write-back stage waits for an earlier result.
    if (written_back_ > unit_free_) {
      ready = std::max(ready, written_back_ + (ready > unit_free_));
      unit_free_ = written_back_;
    }
    written_back_ = ready;
  }
  for (const auto [number, is_early] : further_results_of<kPath>(operation)) {
    scalars_[number].template write<kPath>(self_.at(is_early ? begin + early_delay : ready),
                                           timing);
  }
  for (Pipe& pipe : pipes) hold<kPath>(pipe.free, unit_free_);
  if (engine) hold<kPath>(engine->free, begin + timing.interval);
  if (queued) *entry = units.last_start = begin;
  if (kVector) vector_registers_.record(operation, self_.at(begin + late), cycles);
  if (kVector && core_.vector.loads_wait_for_stores && operation.stores)
    vector_stores_done_ = ready;
  if (commits) commit_->add(ready, missed);
  if (!kQuick) {
    schedule_ = {cursor.candidate - call_start_, begin - call_start_, unit_free_ - call_start_,
                 ready - call_start_};
    needs_.start = begin;
    for (const Pipe& pipe : pipes) note_hold(timing.unit, &pipe - units.pipes.data(), cycles);
    if (engine)
      note_hold(timing.engine, engine - units_[timing.engine].pipes.data(), timing.interval);
  }
  return ready;
}

// Earlier stores hold up `begin`. So do misses, unless commit is modelled, which they then hold up.
// Returns by how much the commit is late, or else the result.
template <Path kPath>
Cycle InOrder::access_memory(const Operation& operation, Cycle result_delay, Cycle& begin,
                             Cursor& cursor) {
  const bool queued = kPath == Path::kVector && !queue_.empty();
  const bool commits = is_watched(kPath) && commit_;
  const Accesses accesses = accesses_of<kPath>(operation);
  if (!operation.stores) {
    Cycle written = kPath == Path::kVector ? vector_stores_done_ : 0;
    const bool looks = stores_.all_visible() > begin || (is_watched(kPath) && keeps_needs_);
    for (const Access access : looks ? accesses : Accesses{}) {
      const Wait visible = stores_.visible(access);
      if (is_watched(kPath)) note_source(visible);
      written = std::max(written, visible.until);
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

InOrder::Pipe& InOrder::first_free(std::span<Pipe> pipes) {
  if (pipes.size() == 1) return pipes[0];
  if (pipes.size() == 2) return pipes[pipes[1].free < pipes[0].free];
  return *std::ranges::min_element(pipes, std::less{}, &Pipe::free);
}

// Takes the first cycles in which its result can be written, and returns when it must then begin.
[[gnu::noinline]] Wait InOrder::reserve_write_port(const Operation& operation,
                                                   std::span<Pipe> pipes, Cycle begin,
                                                   Cycle cycles) {
  const WritePort::Use use = WritePort::timing_of(operation, cycles);
  const Cycle delay = use.delay, length = use.length;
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
Cycle InOrder::take_slots(const Operation& operation, Cursor& cursor) {
  constexpr bool kQuick = !is_watched(kPath);
  const unsigned later_micro_ops =
      !kQuick && core_.minor.micro_ops ? operation.timing.occupancy - 1 : 0;
  totals_.issue_cycles += (cursor.candidate > cursor.last_issue) + later_micro_ops;
  const Cycle last = cursor.candidate + later_micro_ops;
  const Cycle elapsed = last - std::exchange(cursor.last_issue, last);
  cursor.free_slots = (elapsed > 0 ? core_.issue_width : cursor.free_slots) - 1;
  if (!kQuick && core_.minor.access_ends_cycle && !operation.accesses.empty())
    cursor.free_slots = 0;
  cursor.candidate = last + (cursor.free_slots == 0);
  return elapsed;
}

template <Path kPath>
void InOrder::hold(Wait& resource, Cycle until) const {
  !is_watched(kPath) ? void(resource.until = until) : void(resource = self_.at(until));
}

// Works out when fetch will have followed the instruction that has just issued.
void InOrder::steer_fetch(const Operation& operation) {
  const Cycle issued = cursor_.last_issue;
  redirected_ = operation.taken;
  if ((branches_.taken_cycles > 0 || core_.minor.taken_branch_cycles > 0) && operation.taken) {
    constexpr Cycle kBranchesAhead = 10;  // that MinorCPU's buffers let fetch be
    const Cycle lead = std::min(issued, kBranchesAhead * core_.minor.taken_branch_cycles);
    const Cycle followed =
        std::max(fetched_.until, issued - lead) + core_.minor.taken_branch_cycles;
    fetched_ = self_.at(branches_.taken_cycles ? std::max(followed, issued + branches_.taken_cycles)
                                               : followed);
  }

  if (!mispredicts(operation)) return;
  const Cycle known = commit_ ? commit_->latest() : issued + 1;
  if (branches_.miss_cycles > 0) fetched_ = self_.at(known + branches_.miss_cycles);
}

Totals InOrder::drain() {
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
void InOrder::Cursor::wait_until(Cycle cycle, Cycle& stall) {
  if (cycle <= candidate) [[likely]]
    return;
  stall += cycle - std::max(candidate, last_issue + 1);
  candidate = cycle;
}

template <Path kPath>
void InOrder::Cursor::wait_for(const Wait& wait, Cycle& stall, Wait& culprit) {
  if (is_watched(kPath) && wait.until > candidate) culprit = wait;
  wait_until(wait.until, stall);
}

void InOrder::Cursor::block_for(Cycle cycles, Cycle& stall) {
  if (cycles > 0) wait_until(std::max(candidate, last_issue + 1) + cycles, stall);
}

}  // namespace snowrv

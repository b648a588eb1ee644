#include "out_of_order.hpp"

#include <algorithm>
#include <utility>

#include "write_port.hpp"

namespace snowrv {
namespace {

constexpr Cycle kFetchLead = 8;  // the most cycles by which fetch runs ahead of dispatch

bool has_result(const Operation& operation) {
  return operation.is_vector ? operation.result.count > 0 : operation.scalar_result != 0;
}

}  // namespace

OutOfOrder::OutOfOrder(const Core& core, const WindowShape& window)
    : CycleModel(core),
      window_(window),
      reorder_buffer_(window.reorder_buffer),
      load_queue_(window.load_queue),
      vector_queue_(core.vector.queue),
      free_scalars_(window.rename_registers),
      free_vectors_(window.rename_registers),
      split_queue_(window.split_queue),
      store_queue_(window.store_queue) {
  issue_queues_.reserve(1 + core.units.size());
  IssueQueue& shared = issue_queues_.emplace_back(window.issue_queue);
  for (const UnitKind& kind : core.units) {
    IssueQueue& queue = kind.issue_queue ? issue_queues_.emplace_back(kind.issue_queue) : shared;
    units_.push_back({std::vector<Pipe>(kind.count), kind.has_write_port, &queue});
  }
}

[[gnu::flatten]] Cycle OutOfOrder::time(const Operation& operation) {
  watch(operation);
  culprits_ = {.branch = redirect_.until > dispatch_.cycle + 1 ? redirect_ : Wait{}};
  ++totals_.instructions;
  const Cycle elapsed =
      operation.is_vector ? run<Path::kVector>(operation) : run<Path::kScalar>(operation);
  steer_fetch(operation);
  return elapsed;
}

[[gnu::flatten]] void OutOfOrder::time_scalars(std::span<const Operation> block,
                                               std::span<Cycle> cycles) {
  auto spent = cycles.begin();
  for (const Operation& operation : block) {
    *spent++ += operation.path == Path::kSimple         ? run<Path::kSimple>(operation)
                : operation.path == Path::kSimpleAccess ? run<Path::kSimpleAccess>(operation)
                                                        : run<Path::kUnwatched>(operation);
  }
  totals_.instructions += block.size();
  steer_fetch(block.back());
}

// Each micro-op is dispatched and committed as an instruction is. In the vector queue an
// instruction is still whole, and is split only as it leaves, a register each cycle.
template <Path kPath>
Cycle OutOfOrder::run(const Operation& operation) {
  constexpr bool kVector = kPath == Path::kVector;
  const Timing& timing = timing_of<kPath>(operation);
  const bool is_queued = kVector && core_.vector.queue > 0;
  const MicroOps all(operation, timing.occupancy + crossing_cycles<kPath>(operation), kVector);
  const unsigned count = kVector ? all.count() : 1;
  const Cycle before = commit_.cycle;

  timeline_ = {before + 1};
  follow_fetch(operation);
  Cycle start = 0, unit_free = 0;
  resolved_ = 0;
  for (unsigned number = 0; number < count; ++number) {
    if (number == 0 || !is_queued) dispatch<kPath>(operation, is_queued);
    MicroOp micro_op{number, dispatch_.cycle + 1, all.cycles(number)};
    const bool is_split = is_queued && all.begins_register(number);
    if (is_split) split_ = split_queue_.room(std::max(split_ + 1, micro_op.issue));
    if (is_queued) micro_op.issue = split_;
    execute<kPath>(operation, all, micro_op);
    if (is_split) split_queue_.add(micro_op.issue + 1);
    if (number == 0) {
      start = micro_op.issue;
      if (is_queued) units_[timing.unit].last_start = start;
      if (is_watched(kPath)) schedule_.dispatch = dispatch_.cycle - call_start_;
    }
    unit_free = std::max(unit_free, micro_op.issue + micro_op.cycles);
    resolved_ = std::max(resolved_, micro_op.ready);
    if (is_queued && number + 1 < count) continue;
    is_queued ? vector_queue_.add(split_) : units_[timing.unit].queue->add(micro_op.issue);
    commit<kPath>(operation, is_queued, is_queued ? resolved_ : micro_op.ready);
  }

  // The vector unit takes nothing more until it has returned a scalar.
  if (is_queued && operation.scalar_result) split_ = std::max(split_, resolved_ - 1);
  if (operation.scalar_result) {
    scalars_[operation.scalar_result].write<kPath>(self_.at(resolved_), timing);
  }
  for (const auto [number, is_early] : further_results_of<kPath>(operation)) {
    const Cycle ready = is_early ? unit_free - 1 + timing.early_latency() : resolved_;
    scalars_[number].template write<kPath>(self_.at(ready), timing);
  }
  if (is_watched(kPath) && operation.writes_vl && (timing.vl_latency > 0 || !kVector)) {
    vl_ready_ =
        self_.at(resolved_ - (timing.vl_latency ? timing.latency - Cycle{timing.vl_latency} : 0));
  }
  for (unsigned i = operation.result.first;
       kVector && i < std::min(operation.result.first + operation.result.count, kVectorRegisters);
       ++i) {
    // No micro-op has a register that lies wholly in the tail.
    const Wait result = std::exchange(results_[i], {});
    vectors_[i] = result.until ? result : self_.at(resolved_);
  }
  if (is_watched(kPath)) {
    schedule_ = {start - call_start_,     start - call_start_, unit_free - call_start_,
                 resolved_ - call_start_, schedule_.dispatch,  commit_.cycle - call_start_};
    needs_.start = start;
    needs_.slots = is_queued ? 1 : count;
    needs_.split_slots = is_queued ? std::min(count, operation.registers) : 0;
  }
  totals_.cycles += commit_.cycle - before;
  return commit_.cycle - before;
}

// Fetch takes instructions from one line in a cycle, and stops at a taken branch. It asks for the
// next line in good time, but for another line only once it has jumped there.
void OutOfOrder::follow_fetch(const Operation& operation) {
  const Cycle lead = std::min(dispatch_.cycle, kFetchLead);
  Cycle fetched = std::max({fetch_.next(), dispatch_.cycle - lead, redirect_.until});
  if (leaves_fetched_line(operation)) [[unlikely]] {
    const Cycle jump = redirect_.until > fetch_.cycle ? window_.line_cycles : 0;
    fetched = std::max(fetched, fetch_.cycle + 1 + jump);
    timeline_.wait_until(fetched, totals_.stalls.branch);
    fetched += fetch(operation, fetched);
    timeline_.wait_until(fetched, totals_.stalls.icache);
  }
  timeline_.wait_until(fetched, totals_.stalls.branch);
  fetch_.pass(fetched, core_.issue_width);
}

template <Path kPath>
void OutOfOrder::dispatch(const Operation& operation, bool is_queued) {
  const Timing& timing = timing_of<kPath>(operation);
  Cycle room = std::max({dispatch_.next(), barrier_, reorder_buffer_.room()});
  if (operation.scalar_result) room = std::max(room, free_scalars_.room());
  if (const std::size_t further = further_results_of<kPath>(operation).size()) {
    room = std::max(room, free_scalars_.room_for(further + (operation.scalar_result != 0)));
  }
  if (kPath == Path::kVector && !is_queued && operation.result.count > 0) {
    room = std::max(room, free_vectors_.room());
  }
  if (!accesses_of<kPath>(operation).empty()) {
    room = std::max(room, operation.stores ? store_queue_.room() : load_queue_.room());
  }
  if (timing.runs_alone) room = std::max(room, commit_.cycle);
  room = std::max(room, fetch_.cycle);
  room = is_queued ? std::max(room, vector_queue_.room()) : units_[timing.unit].queue->room(room);
  timeline_.wait_until(room, totals_.stalls.dispatch);
  dispatch_.pass(room, core_.issue_width);
}

template <Path kPath>
void OutOfOrder::execute(const Operation& operation, const MicroOps& all, MicroOp& micro_op) {
  constexpr bool kVector = kPath == Path::kVector;
  const Timing& timing = timing_of<kPath>(operation);
  const bool accesses = !accesses_of<kPath>(operation).empty();
  Stalls& stalls = totals_.stalls;
  timeline_.wait_until(dispatch_.cycle + 1, stalls.latency);
  timeline_.wait_until(micro_op.issue, stalls.queue);

  const auto [first, second, third] = operation.scalar_sources;
  read<kPath>(scalars_[first].usable(timing, accesses), micro_op);
  read<kPath>(scalars_[second].usable(timing, false), micro_op);
  if (!is_simple(kPath)) {
    read<kPath>(scalars_[third].usable(timing, false), micro_op);
    for (const unsigned source : operation.further.sources) {
      read<kPath>(scalars_[source].usable(timing, false), micro_op);
    }
  }
  if (timing.waits_for_result && operation.scalar_result) {
    wait_for<kPath>(scalars_[operation.scalar_result].ready, micro_op, stalls.operand,
                    culprits_.operand);
  }
  if (is_watched(kPath) && operation.reads_vl && !core_.predicts_vl)
    read<kPath>(vl_ready_, micro_op);
  if (kVector) read_vectors(operation, all, micro_op);
  if (accesses && !operation.stores) {
    all.for_each_access(micro_op.number, [&](Access access) {
      const Wait stored = store_queue_.allows(access, micro_op.issue);
      if (is_watched(kPath) && micro_op.number == 0) note_source(stored);
      micro_op.issue = std::max(micro_op.issue, stored.until);
    });
    if (kVector) micro_op.issue = std::max(micro_op.issue, vector_stores_done_);
    timeline_.wait_until(micro_op.issue, stalls.store_to_load);
  }

  if (timing.interval > 0) [[unlikely]]
    take_engine(operation, (timing.interval + all.count() - 1) / all.count(), micro_op);
  take_pipe<kPath>(operation, micro_op);
  micro_op.ready = micro_op.issue + micro_op.cycles - 1 + timing.latency;
  timeline_.wait_until(micro_op.issue + micro_op.cycles, stalls.latency);
  if (accesses) {
    all.for_each_access(micro_op.number, [&](Access access) {
      operation.stores ? store(access, micro_op) : load(access, timing, micro_op);
    });
  }
  if (kVector) write_vectors(operation, all, micro_op);
}

template <Path kPath>
void OutOfOrder::wait_for(const Wait& wait, MicroOp& micro_op, Cycle& stall, Wait& culprit) {
  if (wait.until <= micro_op.issue) return;
  if (is_watched(kPath)) culprit = wait;
  timeline_.wait_until(micro_op.issue = wait.until, stall);
}

template <Path kPath>
void OutOfOrder::read(const Wait& source, MicroOp& micro_op) {
  if (is_watched(kPath) && micro_op.number == 0) note_source(source);
  wait_for<kPath>(source, micro_op, totals_.stalls.operand, culprits_.operand);
}

void OutOfOrder::read_vectors(const Operation& operation, const MicroOps& all, MicroOp& micro_op) {
  Stalls& stalls = totals_.stalls;
  for (const Group& group : operation.sources) {
    for (const unsigned i : all.registers(micro_op.number, group)) {
      read<Path::kVector>(vectors_[i], micro_op);
    }
  }
  const bool is_queued = core_.vector.queue > 0;
  const Timing& timing = operation.timing;
  const Cycle delay = micro_op.cycles - 1 + timing.latency;
  for (const unsigned i : all.registers(micro_op.number, operation.result)) {
    // Without renaming, a result overtakes neither an older one nor an instruction that reads that.
    Wait older = is_queued ? std::max(vectors_[i], read_[i]).earlier_by(delay) : Wait{};
    if (timing.waits_for_result) older = std::max(older, vectors_[i]);
    wait_for<Path::kVector>(older, micro_op, stalls.operand, culprits_.operand);
  }
  micro_op.issue = std::max(micro_op.issue, units_[timing.unit].last_start);
  timeline_.wait_until(micro_op.issue, stalls.queue);
}

void OutOfOrder::write_vectors(const Operation& operation, const MicroOps& all,
                               const MicroOp& micro_op) {
  for (const unsigned i : all.registers(micro_op.number, operation.result)) {
    results_[i] = std::max(results_[i], self_.at(micro_op.ready));
  }
  if (operation.stores && core_.vector.loads_wait_for_stores) {
    vector_stores_done_ = std::max(vector_stores_done_, micro_op.ready);
  }
  if (core_.vector.queue == 0) return;
  for (const Group& group : operation.sources) {
    for (const unsigned i : all.registers(micro_op.number, group)) {
      read_[i] = std::max(read_[i], self_.at(micro_op.issue + micro_op.cycles));
    }
  }
}

// Of pipes that are free equally soon it takes the last, since some instructions have only the
// first.
template <Path kPath>
OutOfOrder::Opening OutOfOrder::first_opening(const Operation& operation, Cycle from,
                                              Cycle cycles) {
  const Timing& timing = timing_of<kPath>(operation);
  Units& units = units_[timing.unit];
  const std::size_t count = units.pipes.size();
  Opening best{.writes = !is_simple(kPath) && units.has_write_port && has_result(operation)};
  for (std::size_t i = timing.pipes ? std::min<std::size_t>(timing.pipes, count) : count;
       i-- > 0 && best.issue > from;) {
    Pipe& pipe = units.pipes[i];
    const Cycle gap = pipe.busy.first_gap(from, cycles);
    const Cycle issue = best.writes ? with_write_port(operation, pipe, gap, cycles) : gap;
    if (issue < best.issue) best = {&pipe, gap, issue, best.writes};
  }
  return best;
}

// Waits for a cycle in which a pipe is free as well.
[[gnu::noinline]] void OutOfOrder::take_engine(const Operation& operation, Cycle interval,
                                               MicroOp& micro_op) {
  std::vector<Pipe>& engines = units_[operation.timing.engine].pipes;
  for (;;) {
    const Cycle issue =
        first_opening<Path::kVector>(operation, micro_op.issue, micro_op.cycles).issue;
    const auto gap = [&](const Pipe& engine) { return engine.busy.first_gap(issue, interval); };
    const auto engine = std::ranges::min_element(engines, {}, gap);
    if (const Cycle free = gap(*engine); free > issue) {
      wait_for<Path::kVector>(engine->busy.release_at(free), micro_op, totals_.stalls.unit,
                              culprits_.unit);
      continue;
    }
    engine->busy.take(issue, issue + interval, dispatch_.cycle);
    engine->busy.note_release(self_.at(issue + interval));
    return note_hold(operation.timing.engine, engine - engines.begin(), interval);
  }
}

template <Path kPath>
void OutOfOrder::take_pipe(const Operation& operation, MicroOp& micro_op) {
  const Timing& timing = timing_of<kPath>(operation);
  const auto [best, free, issue, writes] =
      first_opening<kPath>(operation, micro_op.issue, micro_op.cycles);
  Stalls& stalls = totals_.stalls;
  const auto release = [&](const Calendar& calendar, Cycle cycle, Cycle delay) {
    return is_watched(kPath) ? calendar.release_at(cycle + delay).at(cycle) : Wait{cycle};
  };
  const auto take = [&](Calendar& calendar, Cycle first, Cycle end) {
    calendar.take(first, end, dispatch_.cycle);
    if (is_watched(kPath)) calendar.note_release(self_.at(end));
  };
  wait_for<kPath>(release(best->busy, free, 0), micro_op, stalls.unit, culprits_.unit);
  if (writes) {
    const auto [delay, length] = WritePort::timing_of(operation, micro_op.cycles);
    wait_for<kPath>(release(best->writes, issue, delay), micro_op, stalls.write_port,
                    culprits_.write_port);
    take(best->writes, issue + delay, issue + delay + length);
    if (timing.shares_write_port) take(best->shared_writes, issue + delay, issue + delay + length);
  }
  take(best->busy, issue, issue + micro_op.cycles);
  if (is_watched(kPath))
    note_hold(timing.unit, best - units_[timing.unit].pipes.data(), micro_op.cycles);
}

// The first cycle from `start` at which the pipe is free, and its port will be too.
Cycle OutOfOrder::with_write_port(const Operation& operation, const Pipe& pipe, Cycle start,
                                  Cycle cycles) {
  const Calendar& others = operation.timing.shares_write_port ? pipe.writes : pipe.shared_writes;
  const auto [delay, length] = WritePort::timing_of(operation, cycles);
  for (Cycle later = 0; (later = others.first_gap(start + delay, length) - delay) != start;) {
    start = pipe.busy.first_gap(later, cycles);
  }
  return start;
}

// A miss makes only the result late.
void OutOfOrder::load(Access access, const Timing& timing, MicroOp& micro_op) {
  if (!l1d_ || l1d_->hits_at_once(access, micro_op.issue)) [[likely]]
    return;
  const MemoryDelay delay = l1d_->access({&access, 1}, false, micro_op.issue);
  totals_.events.dcache_misses += delay.misses;
  const Cycle hit = micro_op.issue + micro_op.cycles - 1 + timing.latency;
  timeline_.wait_until(hit, totals_.stalls.latency);
  micro_op.ready = std::max(micro_op.ready, hit + delay.arrival);
  timeline_.wait_until(micro_op.ready, totals_.stalls.dcache);
}

// Stores are written in order, once they have committed and their lines are there.
void OutOfOrder::store(Access access, const MicroOp& micro_op) {
  const Cycle committed = std::max(commit_.next(), micro_op.ready);
  Cycle arrival = 0;
  if (l1d_ && !l1d_->hits_at_once(access, committed)) {
    const MemoryDelay delay = l1d_->access({&access, 1}, true, committed);
    totals_.events.dcache_misses += delay.misses;
    arrival = std::max(delay.arrival, delay.buffer_full);
  }
  written_ = std::max(written_, committed + arrival + window_.store_cycles);
  const Cycle forwards = micro_op.issue + micro_op.cycles + core_.store_to_load_cycles.value_or(0);
  store_queue_.add(access, self_.at(std::min(forwards, written_)), written_);
}

template <Path kPath>
void OutOfOrder::commit(const Operation& operation, bool is_queued, Cycle ready) {
  timeline_.wait_until(ready, totals_.stalls.latency);
  const Cycle cycle = std::max(ready, commit_.next());
  totals_.issue_cycles += cycle > commit_.cycle;
  commit_.pass(cycle, core_.issue_width);
  timeline_ = {cycle + 1};

  const Cycle free = cycle + window_.release_cycles;
  reorder_buffer_.add(free);
  if (operation.scalar_result) free_scalars_.add(free);
  for (std::size_t i = 0; i < further_results_of<kPath>(operation).size(); ++i)
    free_scalars_.add(free);
  if (kPath == Path::kVector && !is_queued && operation.result.count > 0) free_vectors_.add(free);
  if (!accesses_of<kPath>(operation).empty()) {
    operation.stores ? store_queue_.release(std::max(written_, free)) : load_queue_.add(free);
  }
  if (timing_of<kPath>(operation).runs_alone) barrier_ = cycle;
}

// As in order, the right instruction issues `miss_cycles` after a mispredicted branch's result.
void OutOfOrder::steer_fetch(const Operation& operation) {
  if (operation.taken) redirect_ = self_.at(fetch_.cycle + std::max(1U, branches_.taken_cycles));
  if (mispredicts(operation) && branches_.miss_cycles > 0) {
    redirect_ = self_.at(std::max(redirect_.until, resolved_ + branches_.miss_cycles - 1));
  }
}

// All have committed by the end of a call. The next one starts once every queue is empty.
Totals OutOfOrder::drain() {
  call_start_ = std::max(commit_.cycle + window_.release_cycles, written_);
  fetch_ = dispatch_ = commit_ = {call_start_ - 1};
  redirect_ = {};
  for (Register& each : scalars_) each = {each.ready};
  return std::exchange(totals_, {});
}

}  // namespace snowrv

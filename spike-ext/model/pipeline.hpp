// An in-order pipeline: gives each instruction the first cycle in which it can issue.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cache.hpp"
#include "core.hpp"
#include "memory.hpp"
#include "minor_costs.hpp"
#include "operation.hpp"
#include "predictor.hpp"
#include "stalls.hpp"
#include "vector_registers.hpp"
#include "write_port.hpp"

namespace snowrv {

struct Events {
  std::uint64_t branches = 0;
  std::uint64_t branch_misses = 0;
  std::uint64_t icache_misses = 0;
  std::uint64_t dcache_misses = 0;
  std::uint64_t line_crossings = 0;
};

// `cycles` is `issue_cycles` plus every stall.
struct Totals {
  Cycle cycles = 0;
  Cycle issue_cycles = 0;
  std::uint64_t instructions = 0;
  Stalls stalls;
  Events events;

  Totals& operator+=(const Totals& other);
};

// When the latest instruction ran, counted from the start of its call.
struct Schedule {
  Cycle issue = 0;
  Cycle start = 0;  // later, if it waited in the vector queue
  Cycle unit_free = 0;
  Cycle ready = 0;
};

// Whom the latest stall of each of these causes waited for.
struct Culprits {
  Wait operand;
  Wait unit;
  Wait write_port;
  Wait branch;
};

class Pipeline {
 public:
  explicit Pipeline(const Core& core);
  Pipeline(const Pipeline&) = delete;  // its ports point to its second level

  // Works out, once for a block of instructions, what each can skip.
  static void prepare(std::span<Operation> block, const Core& core);

  // Returns the cycles since the previous instruction issued: zero if the two share a cycle.
  Cycle issue(const Operation& operation);

  // The same for scalar instructions that leave vl alone, of which only the last may branch. It
  // adds to each one's `cycles`, and is quicker, since it keeps no schedule and no culprits.
  void issue_scalars(std::span<const Operation> block, std::span<Cycle> cycles);

  // Waits for all work in flight and returns the totals since the last drain. The caches and the
  // predictor keep their contents.
  Totals drain();

  const Totals& totals() const { return totals_; }
  Cycle now() const { return cursor_.last_issue; }
  const Schedule& latest_schedule() const { return schedule_; }
  const Culprits& culprits() const { return culprits_; }
  std::uint64_t latest_index() const { return self_.index; }

 private:
  // The search for the cycle in which the next instruction issues.
  struct Cursor {
    Cycle last_issue = 0;
    unsigned free_slots = 0;  // in that cycle
    Cycle candidate = 1;      // the earliest found so far

    void wait_until(Cycle cycle, Cycle& stall);
    void block_for(Cycle cycles, Cycle& stall);
    template <Path kPath>
    void wait_for(const Wait& wait, Cycle& stall, Wait& culprit);
  };

  // When a register is ready, and what forwarding needs to know of the instruction that wrote it.
  struct Register {
    Wait ready;
    unsigned address_latency = 0;
    bool is_alu = false;
  };

  struct Pipe {
    Wait free;
    WritePort port;
  };

  struct Units {
    std::span<Pipe> pipes;
    bool has_write_port = false;
    Cycle last_start = 0;  // from the queue, which they take in order
  };

  void follow_fetch(const Operation& operation, Cursor& cursor);
  template <Path kPath>
  Cycle run(const Operation& operation, Cursor& cursor);
  template <Path kPath>  // out of line, so that the usual paths stay small
  [[gnu::flatten, gnu::noinline]] Cycle run_apart(const Operation& operation);
  Cycle fetch(const Operation& operation, Cycle now);
  template <Path kPath>
  void read_scalars(const Operation& operation, Cursor& cursor);
  template <Path kPath>
  Cycle start(const Operation& operation, Cursor& cursor);
  template <Path kPath>
  Cycle access_memory(const Operation& operation, Cycle result_delay, Cycle& begin, Cursor& cursor);
  static Pipe& first_free(std::span<Pipe> pipes);
  Wait reserve_write_port(const Operation& operation, std::span<Pipe> pipes, Cycle begin,
                          Cycle cycles);
  template <Path kPath>
  Cycle take_slots(const Operation& operation, Cursor& cursor);
  template <Path kPath>
  void hold(Wait& resource, Cycle until) const;
  unsigned crossing_cycles(Accesses accesses, bool is_vector);
  void steer_fetch(const Operation& operation);

  unsigned issue_width_;
  unsigned beat_bytes_;
  unsigned cycles_per_crossing_;
  std::optional<unsigned> store_to_load_cycles_;
  Misaligned misaligned_;
  std::optional<Cache> l2_;
  std::optional<MemoryPort> l1i_;
  std::optional<MemoryPort> l1d_;
  RecentStores stores_;
  bool loads_wait_for_stores_;
  Cycle vector_stores_done_ = 0;
  unsigned straddle_cycles_;
  unsigned taken_cycles_;
  bool redirected_ = false;  // by the latest instruction
  std::optional<Predictor> predictor_;
  MinorCosts minor_;
  bool has_minor_costs_;
  std::optional<CommitQueue> commit_;
  VlPredictor vl_predictor_;

  Cursor cursor_;
  Wait self_;            // the instruction being issued
  Cycle unit_free_ = 0;  // after the one before it
  Wait fetched_;         // when fetch had followed the last branch
  Access fetched_line_;  // without a cache, all of memory
  std::array<Register, 64> scalars_{};
  Wait vl_ready_;
  VectorRegisters vector_registers_;
  std::vector<Cycle> queue_;  // when each entry's instruction leaves it for its unit
  std::size_t next_entry_ = 0;
  std::vector<Pipe> pipes_;
  std::vector<Units> units_;  // of each kind
  Totals totals_;
  Cycle call_start_ = 1;
  Schedule schedule_;
  Culprits culprits_;
};

}  // namespace snowrv

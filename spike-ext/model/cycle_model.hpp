// What the runner asks of a cycle model, and the caches and predictors that both models have.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "cache.hpp"
#include "core.hpp"
#include "memory.hpp"
#include "operation.hpp"
#include "path.hpp"
#include "predictor.hpp"
#include "stalls.hpp"

namespace snowrv {

struct Events {
  std::uint64_t branches = 0;
  std::uint64_t branch_misses = 0;
  std::uint64_t icache_misses = 0;
  std::uint64_t dcache_misses = 0;
  std::uint64_t line_crossings = 0;
};

// `cycles` is `issue_cycles` plus every stall. Out of order, both count commits in place of issues.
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
  Cycle start = 0;  // later, if it waited in an in-order core's vector queue
  Cycle unit_free = 0;
  Cycle ready = 0;
  std::optional<Cycle> dispatch;  // these two are an out-of-order core's
  std::optional<Cycle> commit;
};

// Whom the latest wait of each of these causes was for.
struct Culprits {
  Wait operand;
  Wait unit;
  Wait write_port;
  Wait branch;
};

// What the latest instruction needed, from which the bound of its loop is worked out.
struct Needs {
  struct Hold {
    unsigned unit = 0;
    unsigned pipe = 0;  // among those of its kind
    Cycle cycles = 0;
  };

  Cycle start = 0;
  unsigned slots = 1;  // of the issue width
  unsigned split_slots = 0;
  std::vector<Hold> holds;
  std::vector<Wait> sources;  // when each would first let it start
};

class CycleModel {
 public:
  static std::unique_ptr<CycleModel> of(const Core& core);

  CycleModel(const CycleModel&) = delete;  // its ports point to its second level
  virtual ~CycleModel() = default;

  // Returns the cycles that it adds to the call: zero if it shares one with the instruction before.
  virtual Cycle time(const Operation& operation) = 0;

  // The same for scalar instructions that leave vl alone, of which only the last may branch. It
  // adds to each one's `cycles`, and is quicker, since it keeps nothing for an observer.
  virtual void time_scalars(std::span<const Operation> block, std::span<Cycle> cycles) = 0;

  // Waits for all work in flight and returns the totals since the last drain. The caches and the
  // predictor keep their contents.
  virtual Totals drain() = 0;

  virtual Cycle now() const = 0;

  const Totals& totals() const { return totals_; }
  const Schedule& latest_schedule() const { return schedule_; }
  const Culprits& culprits() const { return culprits_; }
  std::uint64_t latest_index() const { return self_.index; }

  // `time` keeps them only when it is asked to.
  void keep_needs(bool keeps) { keeps_needs_ = keeps; }
  const Needs& latest_needs() const { return needs_; }

 protected:
  explicit CycleModel(const Core& core);

  // Begins an instruction that an observer may ask about.
  void watch(const Operation& operation) {
    self_ = {0, self_.index + 1, operation.pc};
    needs_.holds.clear();
    needs_.sources.clear();
  }

  void note_source(const Wait& usable) {
    if (keeps_needs_) [[unlikely]]
      needs_.sources.push_back(usable);
  }

  void note_hold(unsigned unit, std::size_t pipe, Cycle cycles) {
    if (keeps_needs_) [[unlikely]]
      needs_.holds.push_back({unit, unsigned(pipe), cycles});
  }

  bool leaves_fetched_line(const Operation& operation) const {
    return !operation.follows_in_line &&
           operation.pc - fetched_line_.address > fetched_line_.bytes - operation.length;
  }

  // Returns the cycles until its line arrives.
  Cycle fetch(const Operation& operation, Cycle now);

  // More cycles in the port, for lying in two words or in two lines.
  template <Path kPath>
  unsigned crossing_cycles(const Operation& operation) {
    const Accesses accesses = accesses_of<kPath>(operation);
    // An aligned word lies in one line.
    const bool may_cross = kPath == Path::kSimpleAccess
                               ? (accesses[0].address & (accesses[0].bytes - 1)) != 0
                               : !accesses.empty();
    return may_cross ? count_crossings(accesses, kPath == Path::kVector) : 0;
  }

  // Predicts a branch, or the vl of a vsetvli, and then learns the outcome.
  bool mispredicts(const Operation& operation);

  const Core core_;
  const PredictorShape branches_;
  std::optional<MemoryPort> l1d_;
  Totals totals_;
  Wait self_;  // the instruction being timed
  Schedule schedule_;
  Culprits culprits_;
  Needs needs_;
  bool keeps_needs_ = false;

 private:
  unsigned count_crossings(Accesses accesses, bool is_vector);

  std::optional<Cache> l2_;
  std::optional<MemoryPort> l1i_;
  std::optional<Predictor> predictor_;
  VlPredictor vl_predictor_;
  std::unordered_set<std::uint64_t> jumps_seen_;
  Access fetched_line_;  // without a cache, all of memory
};

}  // namespace snowrv

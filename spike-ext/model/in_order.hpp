// An in-order pipeline: gives each instruction the first cycle in which it can issue.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "commit_queue.hpp"
#include "cycle_model.hpp"
#include "scalar_register.hpp"
#include "vector_registers.hpp"
#include "write_port.hpp"

namespace snowrv {

class InOrder final : public CycleModel {
 public:
  explicit InOrder(const Core& core);

  Cycle time(const Operation& operation) override;
  void time_scalars(std::span<const Operation> block, std::span<Cycle> cycles) override;
  Totals drain() override;
  Cycle now() const override { return cursor_.last_issue; }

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
  void steer_fetch(const Operation& operation);

  RecentStores stores_;
  Cycle vector_stores_done_ = 0;
  bool redirected_ = false;  // by the latest instruction
  bool has_minor_costs_;
  std::optional<CommitQueue> commit_;

  Cursor cursor_;
  Cycle unit_free_ = 0;     // after the instruction before this one
  Cycle written_back_ = 0;  // its result, on a core that writes them in order
  Wait fetched_;            // when fetch had followed the last branch
  std::array<Register, kScalarRegisters> scalars_{};
  Wait vl_ready_;
  VectorRegisters vector_registers_;
  std::vector<Cycle> queue_;  // when each entry's instruction leaves it for its unit
  std::size_t next_entry_ = 0;
  std::vector<Pipe> pipes_;
  std::vector<Units> units_;  // of each kind
  Cycle call_start_ = 1;
};

}  // namespace snowrv

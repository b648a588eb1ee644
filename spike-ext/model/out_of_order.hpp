// An out-of-order pipeline. It takes instructions in program order, and gives each the first cycles
// in which it can be dispatched, issue and commit. So an older one always wins a pipe.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "calendar.hpp"
#include "cycle_model.hpp"
#include "micro_ops.hpp"
#include "queues.hpp"
#include "scalar_register.hpp"

namespace snowrv {

class OutOfOrder final : public CycleModel {
 public:
  OutOfOrder(const Core& core, const WindowShape& window);

  Cycle time(const Operation& operation) override;
  void time_scalars(std::span<const Operation> block, std::span<Cycle> cycles) override;
  Totals drain() override;
  Cycle now() const override { return commit_.cycle; }

 private:
  // A stage that passes so many instructions a cycle, in order.
  struct Stage {
    Cycle cycle = 0;  // of the latest one
    unsigned free_slots = 0;

    Cycle next() const { return cycle + (free_slots == 0); }
    void pass(Cycle at, unsigned width) {
      free_slots = (at > cycle ? width : free_slots) - 1;
      cycle = at;
    }
  };

  // An instruction's way to commit. A wait counts as a stall once all before it have committed.
  struct Timeline {
    Cycle at = 0;  // it starts in the cycle after the latest commit

    void wait_until(Cycle cycle, Cycle& stall) {
      if (cycle <= at) return;
      stall += cycle - at;
      at = cycle;
    }
  };

  // One micro-op's way to its result.
  struct MicroOp {
    unsigned number = 0;
    Cycle issue = 0;  // the earliest found so far
    Cycle cycles = 0;
    Cycle ready = 0;
  };

  struct Pipe {
    Calendar busy;
    Calendar writes;
    Calendar shared_writes;  // by instructions that share the port with all others
  };

  struct Opening {
    Pipe* pipe = nullptr;
    Cycle free = 0;
    Cycle issue = ~Cycle{0};  // later, if it waits for the write port
    bool writes = false;      // through that port
  };

  struct Units {
    std::vector<Pipe> pipes;
    bool has_write_port = false;
    IssueQueue* queue = nullptr;
    Cycle last_start = 0;  // from the vector queue, which they take in order
  };

  template <Path kPath>
  Cycle run(const Operation& operation);
  void follow_fetch(const Operation& operation);
  template <Path kPath>
  void dispatch(const Operation& operation, bool is_queued);
  template <Path kPath>
  void execute(const Operation& operation, const MicroOps& all, MicroOp& micro_op);
  template <Path kPath>
  void wait_for(const Wait& wait, MicroOp& micro_op, Cycle& stall, Wait& culprit);
  template <Path kPath>
  void read(const Wait& source, MicroOp& micro_op);
  void read_vectors(const Operation& operation, const MicroOps& all, MicroOp& micro_op);
  void write_vectors(const Operation& operation, const MicroOps& all, const MicroOp& micro_op);
  template <Path kPath>
  Opening first_opening(const Operation& operation, Cycle from, Cycle cycles);
  void take_engine(const Operation& operation, Cycle interval, MicroOp& micro_op);
  template <Path kPath>
  void take_pipe(const Operation& operation, MicroOp& micro_op);
  static Cycle with_write_port(const Operation& operation, const Pipe& pipe, Cycle start,
                               Cycle cycles);
  void load(Access access, const Timing& timing, MicroOp& micro_op);
  void store(Access access, const MicroOp& micro_op);
  template <Path kPath>
  void commit(const Operation& operation, bool is_queued, Cycle ready);
  void steer_fetch(const Operation& operation);

  const WindowShape window_;
  Stage fetch_, dispatch_, commit_;
  Cycle split_ = 0;  // when the latest register of a vector instruction left the vector queue
  Timeline timeline_;
  Wait redirect_;       // when fetch can go on, after the latest branch
  Cycle resolved_ = 0;  // when the latest instruction had its result
  Cycle barrier_ = 0;   // when the latest one that runs alone had committed
  Cycle written_ = 0;   // when the latest store was
  Cycle vector_stores_done_ = 0;
  Cycle call_start_ = 1;

  OrderedQueue reorder_buffer_, load_queue_, vector_queue_, free_scalars_, free_vectors_;
  IssueQueue split_queue_;
  StoreQueue store_queue_;
  std::vector<IssueQueue> issue_queues_;
  std::vector<Units> units_;  // of each kind

  // Renaming leaves only the latest value of each register, and when it is ready.
  std::array<Register, kScalarRegisters> scalars_{};
  Wait vl_ready_;
  std::array<Wait, kVectorRegisters> vectors_{};
  std::array<Wait, kVectorRegisters> results_{};  // of the instruction being timed
  std::array<Wait, kVectorRegisters> read_{};     // until when; for those that are not renamed
};

}  // namespace snowrv

// Follows a call through the pipeline, and keeps each instruction of one window of it.
#pragma once

#include <riscv/processor.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "../model/cycle_model.hpp"
#include "request.hpp"

namespace snowrv {

struct Producer {
  std::uint64_t index = 0;
  std::uint64_t pc = 0;
};

struct Step {
  std::uint64_t index = 0;
  std::uint64_t pc = 0;
  Cycle issue = 0;
  Cycle start = 0;
  Cycle unit_free = 0;
  Cycle ready = 0;
  std::optional<Cycle> dispatch;
  std::optional<Cycle> commit;
  Cycle cycles_before = 0;
  Cycle cycles = 0;
  Stalls stalls;
  std::map<std::string, Producer> waited_for;  // by cause
  std::vector<std::uint64_t> addresses;
  unsigned sew = 0;
  std::vector<std::uint64_t> vector_result;
};

class Tracer {
 public:
  explicit Tracer(const Window& window) : window_(window) {}

  // Takes note of the instruction that has just run and issued.
  void follow(const Decoded& decoded, const Operation& operation, const CycleModel& model,
              vectorUnit_t& unit);

  // The call has ended, with those totals. Another may follow.
  void pause(const Totals& call);

  std::vector<Step> take_steps() { return std::move(steps_); }

 private:
  Step describe(const Operation& operation, const CycleModel& model) const;

  Window window_;
  std::optional<std::uint64_t> first_;
  std::vector<Step> steps_;
  Totals earlier_;  // of the calls that have ended
  Totals before_;   // of this one, before the latest instruction
};

}  // namespace snowrv

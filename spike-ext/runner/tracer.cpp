#include "tracer.hpp"

#include <algorithm>
#include <cstring>

#include "../model/observe.hpp"

namespace snowrv {
namespace {

void keep_result(const VectorOperand& result, vectorUnit_t& unit, Step& step) {
  using Span = VectorOperand::Span;
  const std::size_t bits = result.span == Span::kWhole ? unit.vsew : element_bits(result, unit);
  const std::size_t width = std::max<std::size_t>(1, bits / 8);  // a mask is shown as bytes
  const auto body = body_bytes(result, unit);
  const std::size_t size = result.span == Span::kFirst ? std::min(width, body.size()) : body.size();
  step.sew = 8 * width;
  for (std::size_t at = 0; at < size; at += width) {
    std::memcpy(&step.vector_result.emplace_back(), &body[at], width);
  }
}

}  // namespace

[[gnu::noinline]] void Tracer::follow(const Decoded& decoded, const Operation& operation,
                                      const CycleModel& model, vectorUnit_t& unit) {
  const std::uint64_t index = earlier_.instructions + before_.instructions;
  if (!first_ && (!window_.start || operation.pc == window_.start)) first_ = index + window_.skip;
  if (first_ && index >= *first_ && steps_.size() < window_.count) {
    steps_.push_back(describe(operation, model));
    if (decoded.vector_result) keep_result(*decoded.vector_result, unit, steps_.back());
  }

  before_ = model.totals();
}

void Tracer::pause(const Totals& call) {
  if (!steps_.empty() && steps_.back().index + 1 == earlier_.instructions + call.instructions) {
    steps_.back().cycles += steps_.back().stalls.drain = call.stalls.drain;
  }
  earlier_ += call;
  before_ = {};
}

Step Tracer::describe(const Operation& operation, const CycleModel& model) const {
  const Schedule& schedule = model.latest_schedule();
  Step step{.index = earlier_.instructions + before_.instructions,
            .pc = operation.pc,
            .issue = earlier_.cycles + schedule.issue,
            .start = earlier_.cycles + schedule.start,
            .unit_free = earlier_.cycles + schedule.unit_free,
            .ready = earlier_.cycles + schedule.ready,
            .cycles_before = earlier_.cycles + before_.cycles,
            .cycles = model.totals().cycles - before_.cycles,
            .stalls = model.totals().stalls - before_.stalls};
  if (schedule.dispatch) step.dispatch = earlier_.cycles + *schedule.dispatch;
  if (schedule.commit) step.commit = earlier_.cycles + *schedule.commit;
  for (const Access access : operation.accesses) step.addresses.push_back(access.address);
  const auto blame = [&](const char* cause, Cycle stalled, const Wait& culprit) {
    // One that ran before the trace's first call has no number.
    const std::uint64_t back = model.latest_index() - culprit.index;
    // Out of order, an instruction may wait without holding up commit.
    const bool waited = step.commit ? culprit.index > 0 && back > 0 : stalled > 0;
    if (waited && back <= step.index) step.waited_for[cause] = {step.index - back, culprit.pc};
  };
  const Culprits& culprits = model.culprits();
  blame("operand", step.stalls.operand, culprits.operand);
  blame("unit", step.stalls.unit, culprits.unit);
  blame("write_port", step.stalls.write_port, culprits.write_port);
  blame("branch", step.stalls.branch, culprits.branch);
  return step;
}

}  // namespace snowrv

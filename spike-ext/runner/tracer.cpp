#include "tracer.hpp"

#include <algorithm>
#include <cstring>

#include "../model/observe.hpp"

namespace snowrv {
namespace {

Stalls since(const Stalls& before, Stalls now) {
  for (const auto cause : kStallCauses) now.*cause -= before.*cause;
  return now;
}

// The scalar registers come first, then the vector ones, and then vl.
constexpr unsigned kFirstVector = 64, kVl = 96;

template <class Visit>
void for_each_in(const Group& group, Visit visit) {
  for (unsigned i = 0; i < group.count; ++i) visit(kFirstVector + group.first + i);
}

template <class Visit>
void for_each_source(const Operation& operation, Visit visit) {
  for (const unsigned index : operation.scalar_sources) visit(index);
  for (const Group& group : operation.sources) for_each_in(group, visit);
  if (operation.reads_vl) visit(kVl);
}

template <class Visit>
void for_each_result(const Operation& operation, Visit visit) {
  visit(operation.scalar_result);
  for_each_in(operation.result, visit);
  if (operation.writes_vl) visit(kVl);
}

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

Tracer::Tracer(const Window& window, const Core& core) : window_(window) {
  for (const unsigned count : core.units) units_.emplace_back(count);
}

[[gnu::noinline]] void Tracer::follow(const Decoded& decoded, const Operation& operation,
                                      const Pipeline& pipeline, vectorUnit_t& unit) {
  const Producer self{earlier_.instructions + before_.instructions, operation.pc};
  if (!first_ && operation.pc == window_.start) first_ = self.index + window_.skip;
  if (first_ && self.index >= *first_ && steps_.size() < window_.count) {
    steps_.push_back(describe(operation, pipeline));
    if (decoded.vector_result) keep_result(*decoded.vector_result, unit, steps_.back());
  }

  const Schedule& schedule = pipeline.latest_schedule();
  for_each_result(operation, [&](unsigned index) { writers_[index] = {schedule.ready, self}; });
  writers_[0] = {};
  auto& units = units_[operation.timing.unit];
  *std::ranges::min_element(units, {}, &Holder::until) = {schedule.unit_free, self};
  const bool missed = pipeline.totals().events.branch_misses > before_.events.branch_misses;
  if (missed || operation.taken) last_branch_ = self;
  before_ = pipeline.totals();
}

void Tracer::pause(const Totals& call) {
  if (!steps_.empty() && steps_.back().index + 1 == earlier_.instructions + call.instructions) {
    steps_.back().cycles += steps_.back().stalls.drain = call.stalls.drain;
  }
  earlier_ += call;
  before_ = {};
  writers_ = {};
  for (auto& units : units_) std::ranges::fill(units, Holder{});
}

Step Tracer::describe(const Operation& operation, const Pipeline& pipeline) const {
  const Schedule& schedule = pipeline.latest_schedule();
  Step step{.index = earlier_.instructions + before_.instructions,
            .pc = operation.pc,
            .issue = earlier_.cycles + schedule.issue,
            .start = earlier_.cycles + schedule.start,
            .unit_free = earlier_.cycles + schedule.unit_free,
            .ready = earlier_.cycles + schedule.ready,
            .cycles_before = earlier_.cycles + before_.cycles,
            .cycles = pipeline.totals().cycles - before_.cycles,
            .stalls = since(before_.stalls, pipeline.totals().stalls)};
  for (const Access access : operation.accesses) step.addresses.push_back(access.address);
  if (step.stalls.branch > 0 && last_branch_) step.waited_for["branch"] = *last_branch_;
  if (step.stalls.operand > 0) {
    // It may instead have waited so as not to overtake an older result.
    Holder source, older;
    const auto keep_latest = [&](Holder& latest) {
      return [&](unsigned index) {
        if (writers_[index].until > latest.until) latest = writers_[index];
      };
    };
    for_each_source(operation, keep_latest(source));
    for_each_result(operation, keep_latest(older));
    const Cycle slack = operation.timing.waits_for_result ? 0 : schedule.ready - schedule.issue;
    const bool overtakes = older.until > source.until + slack;
    step.waited_for["operand"] = (overtakes ? older : source).producer;
  }
  if (step.stalls.unit > 0) {
    const auto& units = units_[operation.timing.unit];
    step.waited_for["unit"] = std::ranges::min_element(units, {}, &Holder::until)->producer;
  }
  return step;
}

}  // namespace snowrv

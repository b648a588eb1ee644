#include "tracer.hpp"

#include <algorithm>
#include <cstring>

#include "../model/observe.hpp"

namespace snowrv {
namespace {

Stalls since(const Stalls& before, const Stalls& now) {
  return {.branch = now.branch - before.branch,
          .icache = now.icache - before.icache,
          .operand = now.operand - before.operand,
          .unit = now.unit - before.unit,
          .dcache = now.dcache - before.dcache};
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
  const Producer self{before_.instructions, operation.pc};
  if (!first_ && operation.pc == window_.start) first_ = self.index + window_.skip;
  if (first_ && self.index >= *first_ && steps_.size() < window_.count) {
    steps_.push_back(describe(operation, pipeline));
    if (decoded.vector_result) keep_result(*decoded.vector_result, unit, steps_.back());
  }

  const Schedule& schedule = pipeline.latest_schedule();
  if (const unsigned result = operation.writes.scalar[0]) {
    scalar_writers_[result] = {schedule.ready, self};
  }
  for (unsigned i = 0; i < vector_writers_.size(); ++i) {
    if (operation.writes.vector >> i & 1) vector_writers_[i] = {schedule.ready, self};
  }
  auto& units = units_[operation.timing.unit];
  *std::ranges::min_element(units, {}, &Holder::until) = {schedule.unit_free, self};
  const bool missed = pipeline.totals().events.branch_misses > before_.events.branch_misses;
  if (missed || operation.taken) last_branch_ = self;
  before_ = pipeline.totals();
}

Step Tracer::describe(const Operation& operation, const Pipeline& pipeline) const {
  const Schedule& schedule = pipeline.latest_schedule();
  Step step{.index = before_.instructions,
            .pc = operation.pc,
            .issue = schedule.issue,
            .unit_free = schedule.unit_free,
            .ready = schedule.ready,
            .cycles_before = before_.cycles,
            .cycles = pipeline.totals().cycles - before_.cycles,
            .stalls = since(before_.stalls, pipeline.totals().stalls)};
  for (const Access access : operation.accesses) step.addresses.push_back(access.address);
  if (step.stalls.branch > 0 && last_branch_) step.waited_for["branch"] = *last_branch_;
  if (step.stalls.operand > 0) {
    // It may instead have waited so as not to overtake an older result.
    const Holder source = latest_writer(operation.reads), older = latest_writer(operation.writes);
    const bool overtakes = older.until > source.until + (schedule.ready - schedule.issue);
    step.waited_for["operand"] = (overtakes ? older : source).producer;
  }
  if (step.stalls.unit > 0) {
    const auto& units = units_[operation.timing.unit];
    step.waited_for["unit"] = std::ranges::min_element(units, {}, &Holder::until)->producer;
  }
  return step;
}

Tracer::Holder Tracer::latest_writer(const RegisterSet& registers) const {
  Holder latest;
  const auto consider = [&](const Holder& writer) {
    if (writer.until > latest.until) latest = writer;
  };
  for (const unsigned index : registers.scalar) consider(scalar_writers_[index]);
  for (unsigned i = 0; i < vector_writers_.size(); ++i) {
    if (registers.vector >> i & 1) consider(vector_writers_[i]);
  }
  return latest;
}

}  // namespace snowrv

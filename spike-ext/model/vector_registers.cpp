#include "vector_registers.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace snowrv {

// Gives each register of the group, and when the instruction works on it, counted from its start.
// Without chaining, all sources are needed at once and the whole result comes at the end.
template <class Visit>
void VectorRegisters::for_each_register(const Operation& operation, const Group& group,
                                        Cycle cycles, bool written, Visit visit) const {
  const unsigned count = std::min<unsigned>(group.count, ready_.size() - group.first);
  const unsigned abreast = operation.abreast();
  const double steps = std::max(1.0, std::ceil(count * operation.fill / abreast));
  for (unsigned i = 0; i < count; ++i) {
    Interval work = written ? Interval{cycles - 1, cycles - 1} : Interval{};
    if (group.in_order && operation.timing.chains && unit_.chaining != Chaining::kNone) {
      const unsigned whole_steps = i / abreast;
      const double step = std::min<double>(whole_steps, steps - 1), length = double(cycles) / steps;
      work = {Cycle(step * length), Cycle(std::ceil((step + 1) * length)) - 1};
      if (unit_.chaining == Chaining::kByRegister) {
        work.first = work.last = written ? work.last : work.first;
      }
    }
    visit(group.first + i, work);
  }
}

Wait VectorRegisters::allows(const Use& done, Interval needed, Cycle slack) {
  return std::max(done.first.earlier_by(needed.first + slack),
                  done.last.earlier_by(needed.last + slack));
}

void VectorRegisters::list_sources(const Operation& operation, Cycle cycles,
                                   std::vector<Wait>& sources) const {
  for (const Group& source : operation.sources) {
    for_each_register(operation, source, cycles, false, [&](unsigned index, Interval work) {
      sources.push_back(allows(ready_[index], work, 0));
    });
  }
}

Wait VectorRegisters::earliest(const Operation& operation, Cycle cycles) const {
  Wait start;
  const auto wait_for = [&](const Use& done, Interval needed, Cycle slack) {
    start = std::max(start, allows(done, needed, slack));
  };
  const auto read = [&](const Group& group) {
    for_each_register(operation, group, cycles, false,
                      [&](unsigned index, Interval work) { wait_for(ready_[index], work, 0); });
  };
  for (const Group& source : operation.sources) read(source);
  if (operation.timing.waits_for_result) read(operation.result);
  for_each_register(operation, operation.result, cycles, true, [&](unsigned index, Interval work) {
    // A result must not overtake an older one, nor a queued instruction that has yet to read.
    wait_for(ready_[index], work, operation.timing.latency);
    if (unit_.queue > 0) wait_for(read_[index], work, 0);
  });
  return start;
}

void VectorRegisters::record(const Operation& operation, const Wait& start, Cycle cycles) {
  const auto after = [&](Cycle offset) { return start.at(start.until + offset); };
  if (unit_.queue > 0) {
    for (const Group& source : operation.sources) {
      for_each_register(operation, source, cycles, false, [&](unsigned index, Interval work) {
        const Cycle last = source.in_order ? work.last : cycles - 1;
        read_[index] = {std::max(read_[index].first, after(work.first)),
                        std::max(read_[index].last, after(last))};
      });
    }
  }
  const Cycle latency = operation.timing.latency;
  for_each_register(operation, operation.result, cycles, true, [&](unsigned index, Interval work) {
    ready_[index] = {after(latency + work.first), after(latency + work.last)};
  });
}

Cycle VectorRegisters::latest() const {
  return std::ranges::max(ready_, std::less{}, &Use::last).last.until;
}

}  // namespace snowrv

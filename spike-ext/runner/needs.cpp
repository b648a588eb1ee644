#include "needs.hpp"

#include <algorithm>
#include <utility>

namespace snowrv {
namespace {

auto find_like(std::vector<Dependence>& dependences, const Dependence& wanted) {
  return std::ranges::find_if(dependences, [&](const Dependence& each) {
    return each.pc == wanted.pc && each.age == wanted.age;
  });
}

}  // namespace

[[gnu::noinline]] void NeedsRecorder::follow(const Operation& operation, const CycleModel& model) {
  const Needs& needs = model.latest_needs();
  SiteNeeds& site = sites_[operation.pc];
  site.pc = operation.pc;
  site.taken += operation.taken;
  site.slots += needs.slots;
  site.split_slots += needs.split_slots;
  add_pipes(site, operation.timing, needs);
  add_dependences(site, needs);
  const std::uint64_t index = model.latest_index();
  recent_[index % kRecent] = {index, &site, ++site.count, needs.start};
}

void NeedsRecorder::add_pipes(SiteNeeds& site, const Timing& timing, const Needs& needs) const {
  for (const Needs::Hold hold : needs.holds) {
    const unsigned count = core_.units[hold.unit].count;
    const unsigned choice =
        timing.pipes && hold.unit == timing.unit ? std::min(timing.pipes, count) : count;
    const auto known = std::ranges::find_if(site.pipes, [&](const PipeUse& use) {
      return use.unit == hold.unit && use.pipe == hold.pipe && use.choice == choice;
    });
    known == site.pipes.end() ? site.pipes.push_back({hold.unit, hold.pipe, choice, hold.cycles})
                              : void(known->cycles += hold.cycles);
  }
}

// Of several sources from one instruction, the latest counts.
void NeedsRecorder::add_dependences(SiteNeeds& site, const Needs& needs) {
  latest_.clear();
  for (const Wait& source : needs.sources) {
    const Instance& producer = recent_[source.index % kRecent];
    if (source.index < first_index_ || producer.index != source.index) continue;
    const Dependence found{producer.site->pc, producer.site->count - producer.ordinal, 1,
                           std::int64_t(source.until - producer.start)};
    const auto known = find_like(latest_, found);
    known == latest_.end() ? latest_.push_back(found)
                           : void(known->delay = std::max(known->delay, found.delay));
  }
  for (const Dependence& found : latest_) {
    if (const auto known = find_like(site.dependences, found); known != site.dependences.end()) {
      ++known->count;
      known->delay = std::min(known->delay, found.delay);
    } else if (site.dependences.size() < kMostDependences) {
      site.dependences.push_back(found);
    }
  }
}

std::vector<SiteNeeds> NeedsRecorder::take_sites() {
  std::vector<SiteNeeds> sites;
  sites.reserve(sites_.size());
  for (auto& [_, site] : sites_) {
    if (site.count > 1) sites.push_back(std::move(site));  // the others are in no loop
  }
  std::ranges::sort(sites, {}, &SiteNeeds::pc);
  return sites;
}

}  // namespace snowrv

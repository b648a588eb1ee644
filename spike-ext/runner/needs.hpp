// Gathers what each instruction of a call needs: its pipes, its slots and its sources. The bounds
// of its loops are worked out from these.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "../model/cycle_model.hpp"

namespace snowrv {

struct PipeUse {
  unsigned unit = 0;
  unsigned pipe = 0;
  unsigned choice = 0;  // it could have had any of the first so many pipes
  Cycle cycles = 0;
};

// So many times, an instruction had a source from the one at `pc`.
struct Dependence {
  std::uint64_t pc = 0;
  std::uint64_t age = 0;  // how often that one had run again since
  std::uint64_t count = 0;
  std::int64_t delay = 0;  // the least that the model asked between their starts
};

// Of one instruction of the program, over a whole call.
struct SiteNeeds {
  std::uint64_t pc = 0;
  std::uint64_t count = 0;
  std::uint64_t taken = 0;
  std::uint64_t slots = 0;
  std::uint64_t split_slots = 0;
  std::vector<PipeUse> pipes;
  std::vector<Dependence> dependences;
};

class NeedsRecorder {
 public:
  explicit NeedsRecorder(const Core& core) : core_(core) {}

  // Takes note of the instruction that has just been timed.
  void follow(const Operation& operation, const CycleModel& model);

  // The call has ended. Another may follow, and depends on nothing in this one.
  void pause(const CycleModel& model) { first_index_ = model.latest_index() + 1; }

  std::vector<SiteNeeds> take_sites();

 private:
  // An older result, or one more kind of source, is on no chain worth finding.
  static constexpr std::size_t kRecent = 1 << 14, kMostDependences = 48;

  struct Instance {
    std::uint64_t index = 0;
    const SiteNeeds* site = nullptr;
    std::uint64_t ordinal = 0;  // the site's count once it had run
    Cycle start = 0;
  };

  void add_pipes(SiteNeeds& site, const Timing& timing, const Needs& needs) const;
  void add_dependences(SiteNeeds& site, const Needs& needs);

  const Core& core_;
  std::unordered_map<std::uint64_t, SiteNeeds> sites_;
  std::vector<Instance> recent_ = std::vector<Instance>(kRecent);
  std::vector<Dependence> latest_;
  std::uint64_t first_index_ = 1;
};

}  // namespace snowrv

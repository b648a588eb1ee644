// A bimodal branch predictor: two-bit counters indexed by the branch's address.
// Without counters, it predicts that no branch is taken.
#pragma once

#include <cstdint>
#include <vector>

#include "core.hpp"

namespace snowrv {

class Predictor {
 public:
  explicit Predictor(PredictorShape shape)
      : miss_cycles_(shape.miss_cycles), counters_(shape.entries, kWeaklyNotTaken) {}

  unsigned miss_cycles() const { return miss_cycles_; }

  // Predicts the branch, then learns its outcome.
  bool mispredicts(std::uint64_t pc, bool taken) {
    if (counters_.empty()) return taken;
    std::uint8_t& counter = counters_[(pc >> 1) & (counters_.size() - 1)];
    const bool predicted = counter > kWeaklyNotTaken;
    if (taken && counter < kStronglyTaken) ++counter;
    if (!taken && counter > 0) --counter;
    return predicted != taken;
  }

 private:
  static constexpr std::uint8_t kWeaklyNotTaken = 1;
  static constexpr std::uint8_t kStronglyTaken = 3;

  unsigned miss_cycles_;
  std::vector<std::uint8_t> counters_;
};

}  // namespace snowrv

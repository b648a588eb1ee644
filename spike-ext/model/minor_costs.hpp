// What gem5's MinorCPU adds to the pipeline: in-order commit, and a predicted vl.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

// Issue assumes that every access hits, and runs ahead of commit by at most a window.
class CommitQueue {
 public:
  explicit CommitQueue(unsigned window) : commits_(window, 0) {}

  Cycle room() const { return commits_[next_]; }
  Cycle latest() const { return latest_; }

  // `missed` is the time that its cache misses take.
  void add(Cycle finished, Cycle missed) {
    latest_ = missed ? std::max(latest_ + 1, finished) + missed : std::max(latest_, finished);
    commits_[next_] = latest_;
    next_ = (next_ + 1) % commits_.size();
  }

 private:
  std::vector<Cycle> commits_;
  std::size_t next_ = 0;
  Cycle latest_ = 0;
};

// A vsetvli is expected to do what it did last time, and at first to give VLMAX.
class VlPredictor {
 public:
  bool mispredicts(std::uint64_t pc, const VlChoice& choice) {
    auto& last = last_vl_.try_emplace(pc, choice.vlmax).first->second;
    return std::exchange(last, choice.vl) != choice.vl;
  }

 private:
  std::unordered_map<std::uint64_t, std::uint64_t> last_vl_;
};

}  // namespace snowrv

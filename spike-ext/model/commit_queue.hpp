// The in-order commit that gem5's MinorCPU adds to the pipeline.
#pragma once

#include <algorithm>
#include <vector>

#include "core.hpp"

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

}  // namespace snowrv

// The parameters of a modelled core. The Python package derives them from a core file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace snowrv {

using Cycle = std::uint64_t;

struct Timing {
  unsigned unit = 0;  // index into Core::units
  unsigned latency = 0;
};

struct CacheShape {
  unsigned sets = 0;
  unsigned ways = 0;
  unsigned line_bytes = 0;
  unsigned miss_cycles = 0;
};

struct PredictorShape {
  unsigned entries = 0;
  unsigned miss_cycles = 0;
};

// docs/cycle-model.md explains these. Zero or false leaves a cost out.
struct MinorCosts {
  bool micro_ops = false;
  bool access_ends_cycle = false;
  bool predicts_vl = false;
  unsigned taken_branch_cycles = 0;
  unsigned commit_window = 0;
};

struct Core {
  unsigned issue_width = 0;
  unsigned dlen = 0;
  std::vector<unsigned> units;            // how many there are of each kind
  std::map<std::string, Timing> classes;  // by instruction class, or by custom mnemonic
  std::optional<PredictorShape> predictor;
  std::optional<CacheShape> l1i;
  std::optional<CacheShape> l1d;
  unsigned crossing_cycles = 0;
  MinorCosts minor;
};

}  // namespace snowrv

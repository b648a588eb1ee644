// The parameters of a modelled core. The Python package derives them from a core file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formula.hpp"

namespace snowrv {

using Cycle = std::uint64_t;

struct Timing {
  unsigned unit = 0;  // index into Core::units
  unsigned latency = 0;
  unsigned occupancy = 1;
  unsigned pipes = 0;  // it shares its registers among the first so many; 0 is any one pipe
  bool waits_for_result = false;  // as if its destination were a source
};

// docs/cycle-model.md explains each part.
struct Rule {
  std::vector<unsigned> patterns;  // sorted indices into the decode table
  std::map<std::string, std::vector<double>> conditions;
  std::optional<Formula> cycles;
  std::optional<Formula> latency;
  std::optional<unsigned> unit;
  std::optional<unsigned> pipes;
  std::optional<bool> waits_for_result;
};

enum class Chaining : std::uint8_t { kNone, kByRegister, kByBeat };

struct VectorUnit {
  unsigned dlen = 0;
  unsigned memory_width = 0;
  bool charges_by_lmul = false;
  Chaining chaining = Chaining::kNone;
  unsigned queue = 0;
  bool loads_wait_for_stores = false;
  bool shares_write_port = false;
};

struct CacheShape {
  unsigned sets = 0;
  unsigned ways = 0;
  unsigned line_bytes = 0;
  unsigned miss_cycles = 0;
  unsigned misses_in_flight = 0;  // with none, a miss blocks
  unsigned prefetch_lines = 0;
  unsigned store_buffer = 0;
};

struct PredictorShape {
  unsigned entries = 0;
  unsigned miss_cycles = 0;
  unsigned straddle_cycles = 0;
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
  VectorUnit vector;
  std::vector<unsigned> units;            // how many there are of each kind
  std::map<std::string, Timing> classes;  // by instruction class, or by custom mnemonic
  std::vector<Rule> rules;
  std::optional<PredictorShape> predictor;
  std::optional<CacheShape> l1i;
  std::optional<CacheShape> l1d;
  std::optional<CacheShape> l2;
  unsigned crossing_cycles = 0;
  std::optional<unsigned> store_to_load_cycles;
  MinorCosts minor;
};

}  // namespace snowrv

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

constexpr unsigned kIntegerUnit = 0;

struct Timing {
  unsigned unit = 0;  // index into Core::units
  unsigned latency = 0;
  unsigned lead = 0;  // by which an early result comes before that
  unsigned occupancy = 1;
  unsigned pipes = 0;  // it shares its registers among the first so many; 0 is any one pipe
  unsigned address_latency = 0;   // more, before its result can be an access's base
  unsigned operand_slack = 0;     // by which its scalar sources, but for a base, may be late
  unsigned alu_delay = 0;         // more, before it can use a result of an integer unit
  unsigned vl_latency = 0;        // until a vl that it writes can be used; 0 is as its class has it
  unsigned engine = 0;            // index into Core::units of a folded unit that it needs too
  unsigned interval = 0;          // for which it holds one of those; 0 if it needs none
  bool waits_for_result = false;  // as if its destination were a source
  bool chains = true;
  bool runs_alone = false;  // out of order, it waits for all before it, and all after it for it
  bool shares_write_port = false;  // with all of its pipe; otherwise only with those that do

  unsigned early_latency() const { return latency > lead ? latency - lead : 1; }

  bool operator==(const Timing&) const = default;
};

// docs/cores.md explains each part.
struct Rule {
  std::string name;                // for an error
  std::vector<unsigned> patterns;  // sorted indices into the decode table
  std::map<std::string, std::vector<double>> conditions;
  std::map<std::string, Formula> formulas;  // by the part of the timing that each gives
  std::optional<unsigned> unit;
  std::optional<unsigned> engine;
  std::optional<unsigned> pipes;
  std::optional<bool> waits_for_result;
  std::optional<bool> chains;
  std::optional<bool> shares_write_port;
};

struct UnitKind {
  unsigned count = 0;
  bool has_write_port = false;  // for which its instructions may have to wait
  unsigned issue_queue =
      0;  // out of order, the entries of its own; with none, it has the shared one
};

enum class Chaining : std::uint8_t { kNone, kByRegister, kByBeat };

struct VectorUnit {
  unsigned dlen = 0;
  unsigned memory_width = 0;
  bool charges_by_lmul = false;
  Chaining chaining = Chaining::kNone;
  unsigned queue = 0;
  bool loads_wait_for_stores = false;
};

struct CacheShape {
  unsigned sets = 0;
  unsigned ways = 0;
  unsigned line_bytes = 0;
  unsigned miss_cycles = 0;
  unsigned misses_in_flight = 0;  // with none, a miss blocks
  unsigned prefetch_lines = 0;
  unsigned store_buffer = 0;
  unsigned replay_cycles = 0;  // of an access that found no place for its miss
};

struct PredictorShape {
  unsigned entries = 0;
  unsigned history_bits = 0;
  unsigned tagged_tables = 0;
  unsigned miss_cycles = 0;
  unsigned straddle_cycles = 0;
  unsigned taken_cycles = 0;
};

// A misaligned scalar access that lies in two words takes so many more cycles.
struct Misaligned {
  unsigned word_bytes = 0;
  unsigned cycles = 0;
};

// docs/cycle-model.md explains these. Zero or false leaves a cost out.
struct MinorCosts {
  bool micro_ops = false;
  bool access_ends_cycle = false;
  unsigned taken_branch_cycles = 0;
  unsigned commit_window = 0;
};

// The entries of an out-of-order core's queues, and what its front end and its stores take.
struct WindowShape {
  unsigned reorder_buffer = 0;
  unsigned issue_queue = 0;
  unsigned load_queue = 0;
  unsigned store_queue = 0;
  unsigned rename_registers = 0;
  unsigned split_queue = 0;
  unsigned line_cycles = 0;
  unsigned store_cycles = 0;
  unsigned release_cycles = 0;
};

struct Core {
  unsigned issue_width = 0;
  VectorUnit vector;
  std::vector<UnitKind> units;
  std::map<std::string, Timing> classes;  // by instruction class, or by custom mnemonic
  std::vector<Rule> rules;
  std::optional<PredictorShape> predictor;
  std::optional<CacheShape> l1i;
  std::optional<CacheShape> l1d;
  std::optional<CacheShape> l2;
  unsigned crossing_cycles = 0;
  std::optional<unsigned> store_to_load_cycles;
  std::optional<Misaligned> misaligned;  // without it, such an access traps
  bool writes_back_in_order = false;
  bool predicts_vl = false;
  MinorCosts minor;
  std::optional<WindowShape> out_of_order;
};

}  // namespace snowrv

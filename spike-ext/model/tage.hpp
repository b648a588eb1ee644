// The tagged tables of a TAGE branch predictor (Seznec and Michaud, 2006). Each is indexed by the
// address and a longer history than the one before it, and the longest match predicts.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "core.hpp"

namespace snowrv {

class TaggedTables {
 public:
  explicit TaggedTables(const PredictorShape& shape) {
    const double longest = shape.history_bits, shortest = std::min(longest, kShortestHistory);
    for (unsigned i = 1; longest > 0 && i <= shape.tagged_tables; ++i) {
      const double step = i == shape.tagged_tables ? 1 : (i - 1.0) / (shape.tagged_tables - 1);
      const auto bits = std::lround(shortest * std::pow(longest / shortest, step));
      tables_.push_back({history_mask(bits), std::vector<Entry>(shape.entries)});
    }
  }

  static std::uint64_t history_mask(unsigned bits) {
    return bits == 0 ? 0 : ~std::uint64_t{0} >> (64 - bits);
  }

  bool empty() const { return tables_.empty(); }

  // Predicts the branch, then learns its outcome. `fallback` is the prediction if no table has it.
  bool mispredicts(std::uint64_t pc, std::uint64_t history, bool fallback, bool taken) {
    Entry* provider = nullptr;
    auto longer = tables_.begin();
    bool predicted = fallback, alternative = fallback;
    for (auto table = tables_.begin(); table != tables_.end(); ++table) {
      table->look_up(pc, history);
      if (table->entry->tag != table->tag) continue;
      provider = table->entry;
      longer = table + 1;
      alternative = predicted;
      predicted = provider->counter >= 0;
    }
    if (provider) {
      provider->counter = std::int8_t(std::clamp(provider->counter + (taken ? 1 : -1), -4, 3));
      if (predicted != alternative) provider->is_useful = predicted == taken;
    }
    if (predicted != taken) allocate(longer, taken);
    return predicted != taken;
  }

 private:
  static constexpr double kShortestHistory = 4;
  static constexpr unsigned kTagBits = 12;

  struct Entry {
    std::uint16_t tag = 0;  // of no branch
    std::int8_t counter = 0;
    bool is_useful = false;  // it was last right where a shorter history was wrong
  };

  struct Table {
    std::uint64_t history_mask = 0;
    std::vector<Entry> entries;
    Entry* entry = nullptr;  // these two are the latest branch's
    std::uint16_t tag = 0;

    void look_up(std::uint64_t pc, std::uint64_t history) {
      constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
      std::uint64_t hash = (history & history_mask) * kGoldenRatio;
      hash = (hash ^ hash >> 32 ^ pc) * kGoldenRatio;
      entry = &entries[hash >> 32 & (entries.size() - 1)];
      tag = 1 + (hash >> (64 - kTagBits));
    }
  };

  // In the shortest such table whose entry is of no use. Those that it passes lose their claim.
  void allocate(std::vector<Table>::iterator table, bool taken) {
    for (; table != tables_.end(); ++table) {
      if (std::exchange(table->entry->is_useful, false)) continue;
      *table->entry = {table->tag, std::int8_t(taken ? 0 : -1)};
      return;
    }
  }

  std::vector<Table> tables_;
};

}  // namespace snowrv

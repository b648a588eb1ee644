// A branch predictor of two-bit counters. Without any, it predicts that no branch is taken.
//
// Without history it is bimodal: the branch's address picks a counter. With history it is bi-mode:
// that counter chooses one of two further tables, which the address and the latest outcomes index.
// With tagged tables it is TAGE, and that counter serves where none of them has the branch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core.hpp"
#include "operation.hpp"
#include "tage.hpp"

namespace snowrv {

class Predictor {
 public:
  explicit Predictor(PredictorShape shape)
      : history_mask_(TaggedTables::history_mask(shape.history_bits)),
        by_address_(shape.entries, kWeaklyNotTaken),
        by_history_{Table(shape.entries, kWeaklyNotTaken), Table(shape.entries, kWeaklyTaken)},
        tagged_(shape) {}

  // Predicts the branch, then learns its outcome.
  bool mispredicts(std::uint64_t pc, bool taken) {
    if (by_address_.empty()) return taken;
    std::uint8_t& bias = entry(by_address_, pc >> 1);
    const bool mostly_taken = bias >= kWeaklyTaken;
    if (history_mask_ == 0) {
      learn(bias, taken);
      return mostly_taken != taken;
    }
    const std::uint64_t history = std::exchange(history_, (history_ << 1 | taken) & history_mask_);
    if (!tagged_.empty()) {
      learn(bias, taken);
      return tagged_.mispredicts(pc, history, mostly_taken, taken);
    }
    std::uint8_t& counter = entry(by_history_[mostly_taken], pc >> 1 ^ history);
    const bool wrong = (counter >= kWeaklyTaken) != taken;
    learn(counter, taken);
    if (wrong || mostly_taken == taken) learn(bias, taken);  // a choice that worked stays
    return wrong;
  }

 private:
  using Table = std::vector<std::uint8_t>;

  static constexpr std::uint8_t kWeaklyNotTaken = 1;
  static constexpr std::uint8_t kWeaklyTaken = 2;
  static constexpr std::uint8_t kStronglyTaken = 3;

  static std::uint8_t& entry(Table& table, std::uint64_t index) {
    return table[index & (table.size() - 1)];
  }

  static void learn(std::uint8_t& counter, bool taken) {
    counter = std::clamp(counter + 2 * taken - 1, 0, int{kStronglyTaken});
  }

  std::uint64_t history_mask_;
  std::uint64_t history_ = 0;
  Table by_address_;
  std::array<Table, 2> by_history_;
  TaggedTables tagged_;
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

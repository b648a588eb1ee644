// The cycles in which one pipe or port is taken. Out of order, a later instruction may fill a gap.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "operation.hpp"

namespace snowrv {

class Calendar {
 public:
  // The first cycle at or after `from` that begins so many free ones.
  Cycle first_gap(Cycle from, Cycle length) const {
    if (length == 1) [[likely]] {  // and then nearly always within a word
      const Cycle found = from + std::countr_one(bits_of(from / kBits) >> from % kBits);
      if (found / kBits == from / kBits) [[likely]]
        return found;
    }
    for (Cycle end = from; end < from + length;) {
      const std::uint64_t taken = bits_of(end / kBits) >> end % kBits;
      const Cycle rest = kBits - end % kBits;
      if (taken & 1) {
        from = end += std::countr_one(taken);
      } else {
        end += std::min<Cycle>(rest, std::countr_zero(taken));
      }
    }
    return from;
  }

  // Takes the cycles from `first` until `end`. Nothing will ask again about those before `now`.
  void take(Cycle first, Cycle end, Cycle now) {
    if (end == first + 1) [[likely]] {
      bits_for(first / kBits, now / kBits) |= std::uint64_t{1} << first % kBits;
      return;
    }
    while (first < end) {
      const Cycle count = std::min(end - first, kBits - first % kBits);
      bits_for(first / kBits, now / kBits) |= ~std::uint64_t{0} >> (kBits - count) << first % kBits;
      first += count;
    }
  }

  // These two name the instruction that another had to wait for, if it was a recent one.
  void note_release(const Wait& release) { releases_[release.until % releases_.size()] = release; }
  Wait release_at(Cycle cycle) const {
    const Wait& release = releases_[cycle % releases_.size()];
    return release.until == cycle ? release : Wait{cycle};
  }

 private:
  static constexpr Cycle kBits = 64;

  struct Word {
    Cycle number = 0;  // it has a bit for each of the cycles from 64 times this
    std::uint64_t bits = 0;
  };

  std::uint64_t bits_of(Cycle number) const {
    const Word& word = words_[number & mask_];
    return word.number == number ? word.bits : 0;
  }

  std::uint64_t& bits_for(Cycle number, Cycle oldest) {
    while (words_[number & mask_].number != number) [[unlikely]] {
      Word& word = words_[number & mask_];
      word.bits != 0 && word.number >= oldest ? grow() : void(word = {number});
    }
    return words_[number & mask_].bits;
  }

  [[gnu::noinline]] void grow() {
    mask_ = 2 * mask_ + 1;
    for (const Word word : std::exchange(words_, std::vector<Word>(mask_ + 1))) {
      if (word.bits != 0) words_[word.number & mask_] = word;
    }
  }

  Cycle mask_ = 15;
  std::vector<Word> words_ = std::vector<Word>(mask_ + 1);  // a ring
  std::array<Wait, 256> releases_{};
};

}  // namespace snowrv

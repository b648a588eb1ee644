// A set-associative cache with LRU replacement that allocates on every miss.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

class Cache {
 public:
  explicit Cache(CacheShape shape)
      : shape_(shape),
        line_bits_(std::countr_zero(shape.line_bytes)),
        lines_(std::size_t{shape.sets} * shape.ways, kEmpty) {}

  const CacheShape& shape() const { return shape_; }

  std::uint64_t line_of(std::uint64_t address) const { return address >> line_bits_; }

  // A quick form of `touch`, which looks only at the two newest lines of the set.
  bool touch_if_recent(std::uint64_t line) {
    std::uint64_t* const set = &lines_[set_of(line)];
    if (set[0] == line) [[likely]]
      return true;
    return shape_.ways > 1 && set[1] == line && (std::swap(set[0], set[1]), true);
  }

  // Returns whether it was there. Each set lists its lines from the most recently used.
  bool touch(std::uint64_t line) {
    std::uint64_t* const set = &lines_[set_of(line)];
    std::uint64_t moved = line;
    for (std::uint64_t* way = set; way != set + shape_.ways; ++way) {
      std::swap(moved, *way);
      if (moved == line) return true;
    }
    return false;
  }

  // Counts the line boundaries that fall inside a beat rather than between two.
  unsigned crossings(Access access, unsigned beat_bytes) const {
    unsigned count = 0;
    const std::uint64_t first = shape_.line_bytes - (access.address & (shape_.line_bytes - 1));
    for (std::uint64_t offset = first; offset < access.bytes; offset += shape_.line_bytes) {
      count += offset % beat_bytes != 0;
    }
    return count;
  }

 private:
  static constexpr std::uint64_t kEmpty = ~std::uint64_t{0};

  std::size_t set_of(std::uint64_t line) const { return (line & (shape_.sets - 1)) * shape_.ways; }

  CacheShape shape_;
  int line_bits_;
  std::vector<std::uint64_t> lines_;
};

}  // namespace snowrv

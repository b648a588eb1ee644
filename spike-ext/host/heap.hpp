// A program's heap. Its break rises from the bottom, and mappings are taken from the top.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

#include "hart.hpp"

namespace snowrv {

class Heap {
 public:
  using Address = std::uint64_t;
  static constexpr Address kPage = 4096;

  Heap(const Hart& hart, Address start, Address end)
      : hart_(hart), start_(start), end_(end), break_(start) {}

  // Returns the break, which an address below the heap leaves as it was.
  Address move_break(Address address) {
    if (address < start_) return break_;
    if (address > (mapped_.empty() ? end_ : mapped_.begin()->first)) throw exhausted();
    if (address < break_) clear(address, break_);
    return break_ = address;
  }

  // Returns zeros.
  Address map(std::uint64_t size) {
    if (size > end_ - start_) throw exhausted();
    size = whole_pages(size);
    Address top = end_;
    for (auto taken = mapped_.rbegin(); taken != mapped_.rend(); ++taken) {
      if (top - taken->second >= size) break;
      top = taken->first;
    }
    if (top - break_ < size) throw exhausted();
    mapped_[top - size] = top;
    return top - size;
  }

  void unmap(Address first, std::uint64_t size) {
    const Address last = first + whole_pages(size);
    for (auto taken = mapped_.lower_bound(last); taken != mapped_.begin();) {
      const auto [start, end] = *--taken;
      if (end <= first) break;
      clear(std::max(start, first), std::min(end, last));
      mapped_.erase(taken);
      if (start < first) mapped_[start] = first;
      if (last < end) mapped_[last] = end;
      taken = mapped_.lower_bound(start);
    }
  }

 private:
  static Address whole_pages(Address size) { return (size + kPage - 1) & -kPage; }

  // A program that went on without the memory would not do the work that was to be timed.
  Refusal exhausted() const { return {"heap", end_ - start_}; }

  void clear(Address start, Address end) const {
    const std::string zeros(kPage, '\0');
    for (; start < end; start += kPage) {
      hart_.write(start, std::string_view(zeros).substr(0, end - start));
    }
  }

  const Hart& hart_;
  Address start_, end_, break_;
  std::map<Address, Address> mapped_;  // the end of each, by its start
};

}  // namespace snowrv

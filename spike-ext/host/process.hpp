// All that system calls and semihosting work on.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <utility>

#include "descriptors.hpp"
#include "hart.hpp"
#include "heap.hpp"
#include "setup.hpp"

namespace snowrv {

struct Process {
  using Address = std::uint64_t;
  static constexpr std::uint64_t kNanoseconds = 1'000'000'000;  // in a second

  const Setup setup = Setup::asked_for();
  Hart hart;
  Heap heap{hart, setup.heap_start, setup.heap_end};
  Descriptors descriptors{setup};
  std::uint64_t slept_ns = 0;
  bool has_read_time = false;  // so that its path may differ from one simulator to the next
  bool has_changed_code = false;

  explicit Process(Hart own) : hart(std::move(own)) {}
  Process(const Process&) = delete;

  unsigned word_bytes() const { return setup.xlen / 8; }

  // The simulators keep RV32's registers sign-extended.
  Address address(std::uint64_t value) const {
    return setup.xlen == 32 ? std::uint32_t(value) : value;
  }
  std::int64_t as_signed(std::uint64_t value) const {
    return setup.xlen == 32 ? std::int32_t(value) : std::int64_t(value);
  }

  std::uint64_t word_at(Address array, std::uint64_t index = 0) const {
    return number_in(hart.read(array + index * word_bytes(), word_bytes()));
  }

  std::string bytes_at(Address start, std::uint64_t size) const {
    if (size > Files::kMostWritten) throw Refusal{"written", Files::kMostWritten};
    return size ? hart.read(start, size) : "";
  }

  std::string text_at(Address start) const {
    std::string text;
    while (const char letter = hart.read(start + text.size(), 1)[0]) text += letter;
    return text;
  }

  // Returns how many bytes that was.
  std::int64_t put(Address start, std::string_view bytes) const {
    if (!bytes.empty()) hart.write(start, bytes);
    return std::int64_t(bytes.size());
  }

  // A structure of 64-bit fields, with zeros up to its size.
  void put_fields(Address start, std::initializer_list<std::uint64_t> fields,
                  std::size_t size = 0) const {
    std::string bytes;
    for (const std::uint64_t field : fields) bytes += bytes_of(field);
    bytes.resize(std::max(size, bytes.size()));
    if (start) put(start, bytes);
  }

  // The time that the core's cycles have taken. Sleep takes none of those.
  std::uint64_t running_ns() {
    has_read_time = true;
    return std::uint64_t(__uint128_t{hart.cycles()} * kNanoseconds / setup.clock_hz);
  }
  std::uint64_t elapsed_ns() { return running_ns() + slept_ns; }
};

}  // namespace snowrv

// What a simulator gives the host, and how the host stops it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace snowrv {

// The program has ended.
struct Exit {
  std::int64_t status = 0;
};

// It has asked for something that is not there. snowrv/sim/outcome.py lists the kinds.
struct Refusal {
  const char* kind;
  std::uint64_t value = 0;
};

// A call has failed, and the program is to hear why. The numbers are Linux's.
struct Failure {
  int error = 0;
};

// `read` and `write` throw a Refusal at a bad address.
struct Hart {
  std::function<std::string(std::uint64_t address, std::uint64_t size)> read;
  std::function<void(std::uint64_t address, std::string_view bytes)> write;
  std::function<std::uint64_t()> cycles;
};

}  // namespace snowrv

// One row of the generated list of what the bench compares.
#pragma once

#include <cstddef>
#include <cstring>
#include <tuple>
#include <vector>

#include "apply.hpp"

namespace snowrv {

// It gets one of a case's operands or, if it has values, one of the case's choices among those.
struct Port {
  const char* name;
  unsigned bits;
  unsigned slot;
  int least = 0;
  unsigned values = 0;
};

struct Subject {
  const char* name;
  Apply expected;
  std::vector<Port> ports;
};

// Calls a block's function on the low bytes of its inputs.
template <auto Function>
void apply_block(const Inputs& sources, std::byte* results) {
  [&]<class Result, class... Parameters>(Result (*function)(Parameters...)) {
    std::tuple<Parameters...> inputs;
    auto source = sources.begin();
    std::apply([&](auto&... input) { (std::memcpy(&input, *source++, sizeof input), ...); },
               inputs);
    const Result result = std::apply(function, inputs);
    std::memcpy(results, &result, sizeof result);
  }(Function);
}

}  // namespace snowrv

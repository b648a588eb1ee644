// One row of the generated list of what the bench compares.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <tuple>

#include "instruction.hpp"

namespace snowrv {

struct Subject {
  const char* name;
  void (*expected)(const GroupOperands&);
  std::array<unsigned, kMaxSources> inputs;  // which of the bench's operands each one is
  Few<Immediate, kMaxImmediates> immediates = {};
};

// Calls a block's function on the low bytes of its inputs.
template <auto Function>
void apply_block(const GroupOperands& operands) {
  [&]<class Result, class... Inputs>(Result (*function)(Inputs...)) {
    std::tuple<Inputs...> inputs;
    auto source = operands.sources.begin();
    std::apply([&](auto&... input) { (std::memcpy(&input, *source++, sizeof input), ...); },
               inputs);
    const Result result = std::apply(function, inputs);
    std::memcpy(operands.result, &result, sizeof result);
  }(Function);
}

}  // namespace snowrv

// Applies a core's rules to an instruction. A later rule overrides an earlier one.
#pragma once

#include <vector>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

// Those of the core's rules that name the pattern.
inline std::vector<const Rule*> rules_for(const Core& core, unsigned pattern) {
  std::vector<const Rule*> rules;
  for (const Rule& rule : core.rules) {
    if (std::ranges::binary_search(rule.patterns, pattern)) rules.push_back(&rule);
  }
  return rules;
}

// `timing` comes as its class has it. A formula may use the `cycles` and the `latency` so far.
inline Timing apply_rules(const std::vector<const Rule*>& rules, Variables variables,
                          Timing timing) {
  const auto holds = [&](const auto& condition) {
    return std::ranges::count(condition.second, variables.at(condition.first)) > 0;
  };
  for (const Rule* const rule : rules) {
    if (!std::ranges::all_of(rule->conditions, holds)) continue;
    variables["cycles"] = timing.occupancy;
    variables["latency"] = timing.latency;
    if (rule->cycles) timing.occupancy = evaluate(*rule->cycles, variables);
    if (rule->latency) timing.latency = evaluate(*rule->latency, variables);
    timing.unit = rule->unit.value_or(timing.unit);
    timing.pipes = rule->pipes.value_or(timing.pipes);
    timing.waits_for_result = rule->waits_for_result.value_or(timing.waits_for_result);
  }
  return timing;
}

}  // namespace snowrv

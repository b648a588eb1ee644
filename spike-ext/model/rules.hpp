// Applies a core's rules to an instruction. A later rule overrides an earlier one.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

// A rule's formula gives no number of cycles.
struct BadFormula {
  std::string rule;
};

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
  static const std::map<std::string, unsigned Timing::*> parts = {
      {"cycles", &Timing::occupancy},
      {"latency", &Timing::latency},
      {"address_latency", &Timing::address_latency},
      {"operand_slack", &Timing::operand_slack},
      {"alu_delay", &Timing::alu_delay},
      {"interval", &Timing::interval},
      {"vl_latency", &Timing::vl_latency}};
  const auto holds = [&](const auto& condition) {
    return std::ranges::count(condition.second, variables.at(condition.first)) > 0;
  };
  for (const Rule* const rule : rules) {
    if (!std::ranges::all_of(rule->conditions, holds)) continue;
    variables["cycles"] = timing.occupancy;
    variables["latency"] = timing.latency;
    for (const auto& [part, formula] : rule->formulas) {
      const std::optional<unsigned> cycles = evaluate(formula, variables);
      if (!cycles) throw BadFormula{rule->name};
      timing.*parts.at(part) = *cycles;
    }
    timing.unit = rule->unit.value_or(timing.unit);
    timing.engine = rule->engine.value_or(timing.engine);
    timing.pipes = rule->pipes.value_or(timing.pipes);
    timing.waits_for_result = rule->waits_for_result.value_or(timing.waits_for_result);
    timing.chains = rule->chains.value_or(timing.chains);
    timing.shares_write_port = rule->shares_write_port.value_or(timing.shares_write_port);
  }
  return timing;
}

}  // namespace snowrv

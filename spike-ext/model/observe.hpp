// Joins a decoded vector instruction with the hart's state just before it runs.
#pragma once

#include <riscv/processor.h>

#include <cstddef>
#include <span>
#include <vector>

#include "decoded.hpp"
#include "operation.hpp"

namespace snowrv {

constexpr reg_t divide_up(reg_t value, reg_t divisor) { return (value + divisor - 1) / divisor; }

// Fills in its register groups and its timing, which depend only on vl, vtype and the largest power
// of two that divides its address.
void observe_shape(const Decoded& decoded, const vectorUnit_t& unit, const Core& core,
                   const std::vector<const Rule*>& rules, unsigned alignment, Operation& operation);

// What a rule's formulas see of a scalar instruction.
Variables scalar_variables(const Core& core);

void list_accesses(const Decoded& decoded, processor_t& hart, std::vector<Access>& accesses);

Group group_of(const VectorOperand& operand, const vectorUnit_t& unit);

reg_t element_bits(const VectorOperand& operand, const vectorUnit_t& unit);

// The bytes of the operand's first vl elements.
std::span<const std::byte> body_bytes(const VectorOperand& operand, vectorUnit_t& unit);

}  // namespace snowrv

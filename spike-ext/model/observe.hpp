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

// Fills in the vector registers, the occupancy and the accesses, which it keeps in `accesses`.
void observe_vector(const Decoded& decoded, processor_t& hart, unsigned dlen, Operation& operation,
                    std::vector<Access>& accesses);

// A bit for each register that the operand spans.
std::uint64_t register_bits(const VectorOperand& operand, const vectorUnit_t& unit);

reg_t element_bits(const VectorOperand& operand, const vectorUnit_t& unit);

// The bytes of the operand's first vl elements.
std::span<const std::byte> body_bytes(const VectorOperand& operand, vectorUnit_t& unit);

}  // namespace snowrv

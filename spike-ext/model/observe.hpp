// Joins a decoded instruction with the hart's state just before it runs.
#pragma once

#include <riscv/processor.h>

#include <cstddef>
#include <span>

#include "decoded.hpp"
#include "operation.hpp"

namespace snowrv {

// Fills in the registers, the occupancy and the memory accesses of `operation`.
void observe(const Decoded& decoded, processor_t& hart, unsigned dlen, Operation& operation);

reg_t element_bits(const VectorOperand& operand, const vectorUnit_t& unit);

// The bytes of the operand's first vl elements.
std::span<const std::byte> body_bytes(const VectorOperand& operand, vectorUnit_t& unit);

// Fills the tail of the instruction's result with ones if vtype leaves it undefined. Spike always
// keeps it, so a kernel that relied on that would otherwise pass here and fail on hardware.
void spoil_agnostic_tail(const Decoded& decoded, vectorUnit_t& unit);

}  // namespace snowrv

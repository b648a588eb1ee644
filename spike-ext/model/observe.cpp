#include "observe.hpp"

#include <algorithm>
#include <cstring>

namespace snowrv {
namespace {

using Span = VectorOperand::Span;
using Pattern = MemoryOperand::Pattern;

reg_t bits_moved(const VectorOperand& operand, const vectorUnit_t& unit) {
  if (operand.span == Span::kWhole) return operand.size * unit.VLEN;
  return unit.vl->read() * element_bits(operand, unit) * operand.fields;
}

// Whether the policies make the instruction keep some of vd's old elements.
bool keeps_old_elements(const Decoded& decoded, const VectorOperand& vd, const vectorUnit_t& unit) {
  if (vd.span == Span::kWhole) return false;
  const bool has_tail = vd.span == Span::kFirst || unit.vl->read() < unit.vlmax ||
                        unit.vlmax * element_bits(vd, unit) < unit.VLEN || decoded.compresses;
  // A mask's tail is always agnostic.
  return (decoded.masked && !unit.vma) || (has_tail && !vd.is_mask() && !unit.vta);
}

void append(std::vector<Access>& accesses, Access access, bool may_merge) {
  if (access.bytes == 0) return;
  if (may_merge && !accesses.empty() &&
      accesses.back().address + accesses.back().bytes == access.address) {
    accesses.back().bytes += access.bytes;
  } else {
    accesses.push_back(access);
  }
}

void list_vector_accesses(const Decoded& decoded, const MemoryOperand& memory, processor_t& hart,
                          std::vector<Access>& accesses) {
  vectorUnit_t& unit = hart.VU;
  const auto& scalars = hart.get_state()->XPR;
  const reg_t base = scalars[decoded.reads.scalar[0]];
  const bool contiguous = memory.pattern == Pattern::kUnitStride;
  if (contiguous && !decoded.masked) {
    append(accesses, {base, divide_up(bits_moved(memory.data, unit), 8)}, false);
    return;
  }

  const reg_t segment_bytes = element_bits(memory.data, unit) / 8 * memory.data.fields;
  const reg_t stride = contiguous ? segment_bytes : scalars[decoded.reads.scalar[1]];
  const auto indices = body_bytes(memory.index, unit);
  const reg_t index_bytes = element_bits(memory.index, unit) / 8;
  for (reg_t i = 0; i < unit.vl->read(); ++i) {
    if (decoded.masked && !unit.mask_elt(0, i)) continue;
    reg_t offset = i * stride;
    if (memory.pattern == Pattern::kIndexed) {
      if ((i + 1) * index_bytes > indices.size()) return;
      offset = 0;
      std::memcpy(&offset, &indices[i * index_bytes], index_bytes);
    }
    append(accesses, {base + offset, segment_bytes}, contiguous);
  }
}

}  // namespace

void observe_vector(const Decoded& decoded, processor_t& hart, unsigned dlen, Operation& operation,
                    std::vector<Access>& accesses) {
  const vectorUnit_t& unit = hart.VU;
  operation.reads.vector = decoded.reads.vector;
  reg_t widest = 0;
  for (const VectorOperand& source : decoded.vector_sources) {
    operation.reads.vector |= register_bits(source, unit);
    widest = std::max(widest, bits_moved(source, unit));
  }
  if (decoded.masked) operation.reads.vector |= 1;
  if (const auto& vd = decoded.vector_result) {
    operation.writes.vector = register_bits(*vd, unit);
    if (keeps_old_elements(decoded, *vd, unit)) operation.reads.vector |= operation.writes.vector;
    widest = std::max(widest, bits_moved(*vd, unit));
  }

  reg_t cycles = std::max<reg_t>(1, divide_up(widest, dlen));
  if (decoded.squared) cycles *= cycles;
  if (const auto& memory = decoded.memory) {
    if (memory->pattern != Pattern::kUnitStride) cycles = std::max(cycles, unit.vl->read());
    accesses.clear();
    list_vector_accesses(decoded, *memory, hart, accesses);
    operation.accesses = accesses;
  }
  operation.occupancy = cycles;
}

std::uint64_t register_bits(const VectorOperand& operand, const vectorUnit_t& unit) {
  reg_t count = 1;
  if (operand.span == Span::kWhole) {
    count = operand.size;
  } else if (operand.span != Span::kFirst) {
    count = divide_up(unit.vlmax * element_bits(operand, unit), unit.VLEN) * operand.fields;
  }
  // An illegal group may run past v31. It will trap, but is seen here first.
  return std::uint32_t(((std::uint64_t{1} << std::min<reg_t>(count, NVPR)) - 1) << operand.first);
}

reg_t element_bits(const VectorOperand& operand, const vectorUnit_t& unit) {
  if (operand.span == Span::kFixed) return operand.size;
  return operand.size >= 0 ? unit.vsew << operand.size : unit.vsew >> -operand.size;
}

std::span<const std::byte> body_bytes(const VectorOperand& operand, vectorUnit_t& unit) {
  const std::span<const std::byte> file(static_cast<std::byte*>(unit.reg_file), NVPR * unit.vlenb);
  const auto rest = file.subspan(operand.first * unit.vlenb);
  return rest.first(std::min<reg_t>(rest.size(), divide_up(bits_moved(operand, unit), 8)));
}

}  // namespace snowrv

// Our own instructions, from the decode table and the semantics that Spike's plug-in uses too.
#include <algorithm>

#include "arithmetic.hpp"
#include "decode_table.hpp"

namespace snowrv::rvv {
namespace {

std::string text(const Context& it, const Instruction& row) {
  std::string line = assembly(row.mnemonic, {vector_name(it.vd())});
  for (const Field field : row.sources) {
    if (field.width && field != row.destination) line += ", " + vector_name(field.of(it.word));
  }
  for (const Immediate& immediate : row.immediates) {
    if (immediate.field.width) line += ", " + std::to_string(immediate.field.of(it.word));
  }
  return it.masked() ? line + ", v0.t" : line;
}

}  // namespace

std::optional<Cracked> crack_custom(const Context& it) {
  const auto* const row = std::ranges::find_if(kInstructions, [&](const Instruction& entry) {
    return (it.word & entry.mask) == entry.match;
  });
  if (row == kInstructions.end() || it.sew() != row->sew) return std::nullopt;

  GroupOperands fixed{};
  for (std::size_t i = 0; i < kMaxImmediates; ++i) {
    fixed.immediates[i] = row->immediates[i].field.of(it.word);
    if (fixed.immediates[i] >= row->immediates[i].values) return std::nullopt;
  }
  Arithmetic instruction{.text = text(it, *row),
                         .result = {it.vd(), row->sew},
                         .group = row->group_size,
                         .masked = it.masked()};
  for (const Field field : row->sources) {
    if (field.width) instruction.sources.push_back({{field.of(it.word), row->sew}});
  }
  instruction.compute = [=](State& state, unsigned element) {
    const std::size_t offset = std::size_t{element} * row->sew / 8;
    GroupOperands operands = fixed;
    for (std::size_t i = 0; i < kMaxSources; ++i) {
      operands.sources[i] =
          reinterpret_cast<std::byte*>(state.source(row->sources[i].of(it.word)) + offset);
    }
    operands.result = reinterpret_cast<std::byte*>(state.result(it.vd()) + offset);
    row->apply(operands);
  };
  return crack_arithmetic(it, instruction);
}

}  // namespace snowrv::rvv

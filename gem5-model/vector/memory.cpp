// Vector loads and stores. A fault-only-first load never shortens vl.
//
// An access is a stream of bytes: each element's fields, one element after another. A micro-op
// moves one chunk of it. Chunks smaller than a register are loaded into temporaries, so that they
// do not wait for each other, and one more micro-op then assembles the registers.
#include <algorithm>
#include <bit>
#include <cstring>

#include "arithmetic.hpp"

namespace snowrv::rvv {
namespace {

enum Pattern : std::uint8_t { kUnitStride, kUnordered, kStrided, kOrdered };

constexpr unsigned kWholeRegisters = 0b01000, kMaskBytes = 0b01011, kFaultOnlyFirst = 0b10000;

struct Chunk {
  unsigned first, end;  // bytes of the stream
};

struct Stream {
  Context it;
  Operand data;  // the first field
  Operand index;
  unsigned fields;
  unsigned length;
  bool keeps_tail;

  bool stores() const { return it.opcode() == kStoreOpcode; }
  Pattern pattern() const { return Pattern(it.field(26, 2)); }
  bool indexed() const { return pattern() == kUnordered || pattern() == kOrdered; }
  unsigned element_bytes() const { return data.bits / 8; }
  unsigned segment_bytes() const { return fields * element_bytes(); }
  Operand field(unsigned number) const {
    return {number == 0 ? data.reg : data.reg + number * it.group_size(data), data.bits};
  }
  Span elements(Chunk chunk) const {
    return {chunk.first / segment_bytes(), divide_up(chunk.end, segment_bytes())};
  }
  bool active(State& state, unsigned byte) const {
    return !it.masked() || state.get(0, 1, byte / segment_bytes());
  }
  // Where a byte of the stream is in the register file.
  std::size_t place(unsigned byte) const {
    return std::size_t{field(byte % segment_bytes() / element_bytes()).reg} * it.machine.vlen / 8 +
           std::size_t{byte / segment_bytes()} * element_bytes() + byte % element_bytes();
  }
  void add_fields(std::vector<unsigned>& to, Span span) const {
    for (unsigned i = 0; i < fields; ++i) it.add_registers(to, field(i), span);
  }
  std::uint64_t address(State& state, unsigned byte) const {
    if (pattern() == kUnitStride) return state.scalars[0] + byte;
    const unsigned element = byte / segment_bytes();
    return state.scalars[0] + byte % segment_bytes() +
           (indexed() ? state.get(index.reg, index.bits, element) : element * state.scalars[1]);
  }
};

MicroOp access(const Stream& stream, Chunk chunk) {
  const Context& it = stream.it;
  MicroOp micro_op{.scalar_sources = {it.vs1()}};
  if (stream.pattern() == kStrided) micro_op.scalar_sources.push_back(it.vs2());
  if (stream.indexed()) it.add_registers(micro_op.sources, stream.index, stream.elements(chunk));
  if (it.masked()) add_once(micro_op.sources, 0);
  if (stream.stores()) stream.add_fields(micro_op.sources, stream.elements(chunk));

  const auto begin = [=](State& state) {
    state.enabled.reset();
    for (unsigned byte = chunk.first; byte < chunk.end; ++byte) {
      state.enabled[byte - chunk.first] = stream.active(state, byte);
      if (stream.stores()) state.memory[byte - chunk.first] = state.in[stream.place(byte)];
    }
    return stream.address(state, chunk.first);
  };
  // On a 32-bit datapath, half an element is a chunk.
  const unsigned alignment = chunk.first % stream.element_bytes() ? 1 : stream.element_bytes();
  micro_op.access = {stream.stores(), chunk.end - chunk.first, alignment, begin};
  return micro_op;
}

std::vector<Chunk> chunks_of(const Stream& stream, Span span) {
  const unsigned segment = stream.segment_bytes(), end = span.end * segment;
  std::vector<Chunk> chunks;
  for (unsigned at = span.first * segment; at < end; at = chunks.back().end) {
    const unsigned limit = stream.pattern() == kUnitStride ? end : at - at % segment + segment;
    chunks.push_back({at, std::min(limit, at + stream.it.machine.memory_width / 8)});
  }
  return chunks;
}

void scatter(const Stream& stream, State& state, Chunk chunk, const std::uint8_t* bytes) {
  for (unsigned byte = chunk.first; byte < chunk.end; ++byte) {
    if (stream.active(state, byte)) state.out[stream.place(byte)] = bytes[byte - chunk.first];
  }
}

// Loads one register of each field.
void load_row(const Stream& stream, Span span, std::vector<MicroOp>& micro_ops) {
  const Context& it = stream.it;
  const std::vector<Chunk> chunks = chunks_of(stream, span);
  if (chunks.size() == 1) {
    micro_ops.push_back(access(stream, chunks[0]));
    micro_ops.back().compute = [=](State& state) {
      scatter(stream, state, chunks[0], state.memory.data());
    };
  } else {
    MicroOp assemble{MicroOp::Role::kAssembly};
    if (it.masked()) assemble.sources = {0};
    for (unsigned i = 0; i < chunks.size(); ++i) {
      const unsigned temporary = kFirstTemporary + i;
      micro_ops.push_back(access(stream, chunks[i]));
      micro_ops.back().results = {temporary};
      micro_ops.back().compute = [=](State& state) {
        std::memcpy(state.result(temporary), state.memory.data(), state.register_bytes);
      };
      assemble.sources.push_back(temporary);
    }
    assemble.compute = [=](State& state) {
      for (unsigned i = 0; i < chunks.size(); ++i) {
        scatter(stream, state, chunks[i], state.source(kFirstTemporary + i));
      }
    };
    micro_ops.push_back(assemble);
  }
  stream.add_fields(micro_ops.back().results, span);
  const Span written{span.first, stream.keeps_tail ? span.end : 0};
  if (it.keeps_elements(stream.data, written, it.masked())) {
    stream.add_fields(micro_ops.back().sources, span);
  }
}

bool is_legal(const Stream& stream) {
  const Context& it = stream.it;
  if (!it.is_legal(stream.data) || (stream.indexed() && !it.is_legal(stream.index))) return false;
  const unsigned registers = stream.fields * it.group_size(stream.data);
  if (registers > 8 || it.vd() + registers > 32) return false;
  if (stream.stores()) return true;
  for (unsigned i = 0; stream.indexed() && i < stream.fields; ++i) {
    if (stream.fields > 1 ? it.overlap(stream.field(i), stream.index)
                          : !it.may_overwrite(stream.data, stream.index)) {
      return false;
    }
  }
  return !it.masked() || it.vd() != 0;
}

std::string mnemonic(const Stream& stream) {
  constexpr const char* kPatterns[] = {"", "ux", "s", "ox"};
  return (stream.stores() ? "vs" : "vl") + std::string(kPatterns[stream.pattern()]) +
         (stream.fields > 1 ? "seg" + std::to_string(stream.fields) : "") +
         (stream.indexed() ? "ei" : "e") + std::to_string(stream.index.bits);
}

Cracked crack_stream(const Stream& stream, const std::string& name) {
  const Context& it = stream.it;
  const std::string third = stream.indexed()               ? vector_name(it.vs2())
                            : stream.pattern() == kStrided ? scalar_name(it.vs2())
                                                           : "";
  Cracked cracked{assembly(name, {vector_name(it.vd()), "(" + scalar_name(it.vs1()) + ")", third,
                                  mask_text(it)}),
                  {}};
  const unsigned step = it.machine.vlen / stream.data.bits;
  for (unsigned first = it.config.vstart; first < stream.length; first += step - first % step) {
    const Span span{first, std::min(stream.length, first - first % step + step)};
    if (!stream.stores()) {
      load_row(stream, span, cracked.micro_ops);
      continue;
    }
    for (const Chunk chunk : chunks_of(stream, span)) {
      cracked.micro_ops.push_back(access(stream, chunk));
    }
  }
  if (cracked.micro_ops.empty()) cracked.micro_ops.push_back({MicroOp::Role::kAssembly});
  return cracked;
}

}  // namespace

std::optional<Cracked> crack_memory(const Context& it) {
  const unsigned eew = it.funct3() == 0 ? 8 : 1U << (it.funct3() - 1), count = it.field(29, 3) + 1;
  Stream stream{it, {it.vd(), eew}, {it.vs2(), eew}, count, it.config.vl, true};
  const std::string direction = stream.stores() ? "vs" : "vl";
  const unsigned kind = stream.pattern() == kUnitStride ? it.vs2() : 0;
  const bool first_only = kind == kFaultOnlyFirst && !stream.stores(), plain = !kind || first_only;
  if (it.field(28, 1) || (!plain && it.masked())) return std::nullopt;

  if (kind == kWholeRegisters) {
    if (!std::has_single_bit(count) || it.vd() % count || (stream.stores() && eew != 8)) {
      return std::nullopt;
    }
    stream.fields = 1, stream.length = count * it.machine.vlen / eew;
    const std::string width = stream.stores() ? "" : "e" + std::to_string(eew);
    return crack_stream(stream, direction + std::to_string(count) + "r" + width + ".v");
  }
  if (it.config.illegal()) return std::nullopt;
  if (kind == kMaskBytes && count == 1 && eew == 8) {
    stream.length = divide_up(it.config.vl, 8), stream.keeps_tail = false;
    return crack_stream(stream, direction + "m.v");
  }
  if (stream.indexed()) stream.data.bits = it.sew();
  if (!plain || !is_legal(stream)) return std::nullopt;
  return crack_stream(stream, mnemonic(stream) + (first_only ? "ff.v" : ".v"));
}

}  // namespace snowrv::rvv

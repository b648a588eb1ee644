// Vector instructions as micro-ops. Of gem5, this folder needs only SoftFloat.
//
// gem5 compiles this header as C++17.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace snowrv::rvv {

inline constexpr unsigned kMaxRegisterBytes = 128;

// Registers past v31, which only micro-ops name.
inline constexpr unsigned kConfig = 32;  // stands for vl and vtype
inline constexpr unsigned kBeat = 33;    // links the cycles of an instruction that takes several
inline constexpr unsigned kFirstTemporary = 34;
inline constexpr unsigned kFirstState = kFirstTemporary + 192;  // enough while VLEN <= 8 * DLEN
// The extensions' state is renamed as any register is, so squashed work leaves it alone.
inline constexpr unsigned kRegisters = kFirstState + 8;

inline constexpr unsigned kFirstFloat = 32;  // among the scalar registers

struct Machine {
  unsigned vlen;
  unsigned dlen;
  unsigned memory_width;
  bool chaining;  // without it, an instruction's first micro-op waits for all of its sources
  bool charges_by_lmul;
  unsigned xlen = 64;
};

// The state on which decoding depends.
struct Config {
  static constexpr std::uint64_t kIllegal = std::uint64_t{1} << 63;

  std::uint64_t vtype = kIllegal;
  unsigned vl = 0;
  unsigned vstart = 0;

  bool illegal() const { return vtype & kIllegal; }
  unsigned sew() const { return 8U << (vtype >> 3 & 7); }
  unsigned lmul_eighths() const { return 1U << ((vtype + 3) & 7); }
  bool keeps_tail() const { return !(vtype >> 6 & 1); }
  bool keeps_inactive() const { return !(vtype >> 7 & 1); }
  unsigned vlmax(const Machine& machine) const { return machine.vlen * lmul_eighths() / 8 / sew(); }

  bool operator==(const Config& other) const {
    return vtype == other.vtype && vl == other.vl && vstart == other.vstart;
  }
};

// What one micro-op sees. Only the registers that it names hold anything.
struct State {
  using File = std::array<std::uint8_t, std::size_t{kRegisters} * kMaxRegisterBytes>;

  unsigned register_bytes = 0;
  File in;
  File out;
  std::array<std::uint64_t, 8> scalars;
  std::array<std::uint64_t, 4> scalar_results;
  unsigned fixed_rounding, float_rounding;  // vxrm and frm
  bool saturated;
  unsigned float_flags;

  std::array<std::uint8_t, kMaxRegisterBytes> memory;
  std::bitset<kMaxRegisterBytes> enabled;

  std::size_t size_of(unsigned reg) const {
    return reg < kFirstState ? register_bytes : kMaxRegisterBytes;
  }
  std::uint8_t* source(unsigned reg) { return &in[reg * size_of(reg)]; }
  std::uint8_t* result(unsigned reg) { return &out[reg * size_of(reg)]; }

  // Elements of a register group. A mask's are one bit wide.
  std::uint64_t get(unsigned reg, unsigned bits, unsigned index);
  void put(unsigned reg, unsigned bits, unsigned index, std::uint64_t value);
};

struct Access {
  bool stores;
  unsigned bytes;
  unsigned alignment;
  // Returns the address, and sets `enabled` and a store's `memory`.
  std::function<std::uint64_t(State&)> begin;
};

struct MicroOp {
  // Most have their instruction's timing class. A beat only holds the pipe for a cycle, an
  // assembly joins what several loads have brought, and an update follows a custom access.
  enum class Role : std::uint8_t { kBeat, kAssembly, kUpdate, kWork };

  Role role = Role::kWork;
  std::vector<unsigned> sources = {};
  std::vector<unsigned> results = {};
  std::vector<unsigned> scalar_sources = {};
  std::vector<unsigned> scalar_results = {};
  std::optional<Access> access = {};
  std::function<void(State&)> compute = {};
  bool is_scalar = false;  // it has nothing to do with the vector unit

  // Call with the sources in place, and after any load. A result starts as its old value if that
  // is a source, and otherwise as the ones that an agnostic policy allows.
  void run(State& state) const;
};

struct Cracked {
  std::string text;
  std::vector<MicroOp> micro_ops;
};

// vsetvli and its relatives, and accesses to vl, vtype, vlenb and vstart.
struct ConfigChange {
  struct Outcome {
    Config config;
    std::uint64_t scalar_result;
  };

  std::string text;
  bool changes_state = true;
  std::vector<unsigned> scalar_sources = {};
  unsigned scalar_result = 0;
  std::function<Outcome(const std::array<std::uint64_t, 2>& scalars)> compute = {};
};

// Whether the word is in the part of the encoding space that this folder answers for.
bool is_vector(std::uint32_t word);

// Each gives nothing for a word that is not of its kind, is reserved, or is not implemented.
std::optional<ConfigChange> decode_config(std::uint32_t word, Config config, Machine machine);
std::optional<Cracked> crack(std::uint32_t word, Config config, Machine machine);

}  // namespace snowrv::rvv

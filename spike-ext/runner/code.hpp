// A program's instructions, decoded a block at a time when they are first reached.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "../model/operation.hpp"
#include "fault.hpp"
#include "machine.hpp"
#include "request.hpp"
#include "stalls.hpp"

namespace snowrv {

// The most that the core's timing asked of an instruction's unit, whatever its vl and vtype.
struct Demand {
  unsigned latency = ~0U;  // the least, from its last beat
  bool outruns_datapath = false;

  void include(const Operation& operation);
};

// The cost of one instruction of the program over a whole call.
struct SiteProfile {
  std::uint64_t pc = 0;
  std::string mnemonic;
  std::string text;
  std::string instruction_class;
  unsigned pattern = 0;  // its index in the decode table
  std::uint64_t count = 0;
  Cycle cycles = 0;
  std::optional<Stalls> stalls;
  Demand demand;
};

// What it takes to run an instruction.
struct alignas(64) Instruction {
  insn_fetch_t fetched{};
  reg_t pc = 0;
  Access access;  // a scalar instruction's, if it has any bytes
  std::int64_t offset = 0;
  reg_t address_mask = 0;
  unsigned base = 0;
  bool stores = false;
};

// All else that is known of it.
struct Site {
  using Shape = std::tuple<reg_t, reg_t, unsigned>;  // vl, vtype, and the alignment of an access

  Decoded decoded;
  std::vector<const Rule*> rules;
  std::optional<Shape> shape;  // for which its operation was worked out
  Stalls stalls;
  Demand demand;
};

// Instructions that always run together. Two blocks may overlap.
struct Block {
  enum class Kind : std::uint8_t {
    kScalar,          // each of the others has one instruction
    kVector,          // or it reads or sets vl
    kComputedAccess,  // whose address only its own function knows
    kServed,          // by us, and not by Spike
    kUnclassified,
  };

  reg_t pc = 0;
  Kind kind = Kind::kScalar;
  bool begins_call = false;  // of a whole program's timed function
  bool fences_code = false;  // it ends in fence.i
  std::uint64_t effort = 0;  // what it takes of the limit
  std::uint64_t count = 0;   // of the times that it ran while counting
  // These have an element for each instruction.
  std::vector<Instruction> instructions;
  std::vector<Operation> operations;
  std::vector<Cycle> cycles;
  std::vector<Cycle> uncounted_cycles;  // from between timed calls
  std::vector<Site> sites;
};

class Code {
 public:
  using IsEntry = std::function<bool(reg_t)>;

  Code(const Request& request, Machine& machine, IsEntry is_entry);

  // Null if there is no code at that address.
  Block* at(reg_t pc) {
    Block*& recent = recent_[pc / 2 % recent_.size()];
    if (!recent || recent->pc != pc) [[unlikely]]
      recent = find(pc);
    return recent;
  }

  // Forgets each block that is no longer in memory. From now on, code may lie anywhere.
  void fence();

  // Starts all counts again.
  std::vector<SiteProfile> take_profile(const CallRequest& call);

  // The address of every instruction that any call has run.
  std::vector<std::uint64_t> reached() const;

 private:
  Block* find(reg_t pc);
  bool holds_code(reg_t pc) const;
  bool extend(Block& block, reg_t pc);
  void add(Block& block, reg_t pc, insn_fetch_t fetched, Decoded decoded);
  Block::Kind kind_of(insn_t insn, const std::optional<Decoded>& decoded) const;

  const Request& request_;
  Machine& machine_;
  IsEntry is_entry_;
  std::vector<std::unique_ptr<Block>> blocks_;  // with those that were forgotten
  std::unordered_map<reg_t, Block*> by_address_;
  std::array<Block*, 1 << 13> recent_{};
  bool has_fenced_ = false;
};

}  // namespace snowrv

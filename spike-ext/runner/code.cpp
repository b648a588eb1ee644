#include "code.hpp"

#include <riscv/disasm.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <utility>

#include "../host/host.hpp"
#include "../model/observe.hpp"
#include "../model/path.hpp"
#include "../model/rules.hpp"

namespace snowrv {
namespace {

// The scalar instructions that take Spike as long as a vector one does.
constexpr unsigned kVectorEffort = 16;
constexpr unsigned kLongestInstruction = 4;

// A hint that the standard leaves for custom use. kernels/harness/include/stdio.h prints with it.
bool prints(insn_t insn) {
  constexpr std::int64_t kPrint = 0x7DB;
  return (insn.bits() & MASK_SLTI) == MATCH_SLTI && insn.rd() == 0 && insn.i_imm() == kPrint;
}

// Whether what follows it may not be the next to run, or may not be what is there now.
bool ends_block(insn_t insn, const Decoded& decoded) {
  constexpr unsigned kOpcode = 0x7F;
  const reg_t opcode = insn.bits() & kOpcode;
  const bool is_system = opcode == (MATCH_ECALL & kOpcode) || opcode == (MATCH_FENCE & kOpcode);
  return is_system || decoded.conditional || decoded.timing_class == "jump" ||
         decoded.timing_class == "csr";
}

}  // namespace

void Demand::include(const Operation& operation) {
  const Timing& timing = operation.timing;
  const unsigned slack = std::max(timing.occupancy, operation.beats) - operation.beats;
  latency = std::min(latency, timing.latency + slack / operation.abreast());
  outruns_datapath |= timing.occupancy < operation.beats;
}

Code::Code(const Request& request, Machine& machine, IsEntry is_entry)
    : request_(request), machine_(machine), is_entry_(std::move(is_entry)) {}

bool Code::holds_code(reg_t pc) const {
  const bool is_memory = machine_.addr_to_mem(pc) && machine_.addr_to_mem(pc + kLongestInstruction);
  return request_.text.holds(pc, 2) || (has_fenced_ && is_memory);
}

[[gnu::noinline]] Block* Code::find(reg_t pc) {
  if (const auto known = by_address_.find(pc); known != by_address_.end()) return known->second;
  if (!holds_code(pc)) return nullptr;
  Block& block = *blocks_.emplace_back(std::make_unique<Block>());
  block.pc = pc;
  block.begins_call = is_entry_(pc);
  while (extend(block, pc)) pc += block.operations.back().length;

  block.cycles = block.uncounted_cycles = std::vector<Cycle>(block.instructions.size());
  for (std::size_t i = 0; i < block.instructions.size(); ++i) {
    const Access& access = block.instructions[i].access;
    if (access.bytes > 0) block.operations[i].accesses = {&access, 1};
  }
  choose_paths(block.operations, request_.core);
  const insn_bits_t first = block.instructions.front().fetched.insn.bits();
  if (first == MATCH_JAL || first == MATCH_C_J) block.effort = ~std::uint64_t{0};  // it never ends
  return by_address_[block.pc] = &block;
}

// Adds the instruction at `pc` if it belongs to the block, and returns whether another may.
bool Code::extend(Block& block, reg_t pc) {
  const bool is_first = block.instructions.empty();
  if (!is_first && (!holds_code(pc) || is_entry_(pc))) return false;
  insn_fetch_t fetched = machine_.fetch(pc);
  const std::optional<Decoded> decoded = decode(request_.decode_table, fetched.insn);
  const Block::Kind kind = kind_of(fetched.insn, decoded);
  if (!is_first && kind != Block::Kind::kScalar) return false;

  block.kind = kind;
  block.fences_code = request_.is_program && (fetched.insn.bits() & MASK_FENCE_I) == MATCH_FENCE_I;
  // Start-up code has privileged instructions, which the table lacks.
  add(block, pc, fetched, decoded.value_or(Decoded{.timing_class = "csr", .pattern = ~0U}));
  return kind == Block::Kind::kScalar && !ends_block(fetched.insn, block.sites.back().decoded);
}

Block::Kind Code::kind_of(insn_t insn, const std::optional<Decoded>& decoded) const {
  using enum Block::Kind;
  const insn_bits_t word = insn.bits();
  if (request_.is_program ? Host::serves(word) || Host::reads_counter(word) : prints(insn)) {
    return kServed;
  }
  if (!decoded) return request_.is_program ? kScalar : kUnclassified;
  if (decoded->memory && decoded->memory->is_computed) return kComputedAccess;
  if (!decoded->vector && !decoded->reads_vl && !decoded->writes_vl) return kScalar;
  return machine_.hart().any_vector_extensions() ? kVector : kUnclassified;
}

void Code::add(Block& block, reg_t pc, insn_fetch_t fetched, Decoded decoded) {
  Instruction instruction{.fetched = fetched, .pc = pc, .stores = decoded.stores};
  if (const auto& memory = decoded.memory; memory && !decoded.vector) {
    instruction.access.bytes = memory->bytes;
    instruction.offset = memory->offset;
    instruction.address_mask = machine_.address(memory->address_mask);
    instruction.base = decoded.scalar_sources[0];
  }
  Operation operation{.pc = pc,
                      .length = std::uint8_t(fetched.insn.length()),
                      .scalar_sources = decoded.scalar_sources,
                      .scalar_result = decoded.scalar_result,
                      .reads_vl = decoded.reads_vl,
                      .writes_vl = decoded.writes_vl,
                      .stores = decoded.stores,
                      .conditional = decoded.conditional,
                      .is_vector = decoded.vector,
                      .timing = request_.core.classes.at(decoded.timing_class),
                      .further = decoded.further};
  Site site{.rules = rules_for(request_.core, decoded.pattern)};
  if (!decoded.vector) {
    try {
      operation.timing = apply_rules(site.rules, scalar_variables(request_.core), operation.timing);
    } catch (const BadFormula& formula) {
      throw Fault{.kind = "formula", .pc = pc, .subject = formula.rule};
    }
    site.demand.include(operation);
  }
  block.effort += request_.is_program && decoded.vector ? kVectorEffort : 1;
  site.decoded = std::move(decoded);
  block.instructions.push_back(instruction);
  block.operations.push_back(std::move(operation));
  block.sites.push_back(std::move(site));
}

[[gnu::noinline]] void Code::fence() {
  has_fenced_ = true;
  const auto has_changed = [&](Instruction& old) {
    const insn_bits_t word = old.fetched.insn.bits();
    return std::memcmp(machine_.addr_to_mem(old.pc), &word, old.fetched.insn.length()) != 0;
  };
  const auto is_stale = [&](const auto& entry) {
    return std::ranges::any_of(entry.second->instructions, has_changed);
  };
  if (std::erase_if(by_address_, is_stale) > 0) recent_ = {};
}

std::vector<SiteProfile> Code::take_profile(const CallRequest& call) {
  const disassembler_t& disassembler = *machine_.hart().get_disassembler();
  std::map<std::pair<reg_t, insn_bits_t>, SiteProfile> sums;
  for (const auto& block : blocks_) {
    const std::uint64_t count = std::exchange(block->count, 0);
    for (std::size_t i = 0; count > 0 && i < block->sites.size(); ++i) {
      Site& site = block->sites[i];
      const Cycle cycles = std::exchange(block->cycles[i], 0);
      const Stalls stalls = std::exchange(site.stalls, {});
      if (!call.profiled) continue;
      insn_t insn = block->instructions[i].fetched.insn;
      const reg_t pc = block->instructions[i].pc;
      SiteProfile& sum = sums[{pc, insn.bits()}];
      if (sum.count == 0) {
        const disasm_insn_t* const entry = disassembler.lookup(insn);
        sum = {
            .pc = pc,
            .mnemonic = entry ? entry->get_name() : "unknown",
            .text = disassembler.disassemble(insn),
            .instruction_class = site.decoded.timing_class,
            .pattern = site.decoded.pattern,
            .demand = site.demand};  // only a scalar one, whose timing is fixed, is in two blocks
      }
      sum.count += count;
      sum.cycles += cycles;
      if (call.stalls_profiled) sum.stalls = sum.stalls.value_or(Stalls{}) + stalls;
    }
  }
  std::vector<SiteProfile> profile;
  profile.reserve(sums.size());
  for (auto& [_, sum] : sums) profile.push_back(std::move(sum));
  return profile;
}

std::vector<std::uint64_t> Code::reached() const {
  std::set<std::uint64_t> addresses;
  for (const auto& block : blocks_) {
    for (const Instruction& instruction : block->instructions) addresses.insert(instruction.pc);
  }
  return {addresses.begin(), addresses.end()};
}

}  // namespace snowrv

#include "monitor.hpp"

#include <riscv/disasm.h>

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <utility>

#include "../model/observe.hpp"

namespace snowrv {
namespace {

// sp, gp, tp and s0 to s11.
constexpr std::array kPreserved = {2, 3, 4, 8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27};
constexpr unsigned kStepsBetweenCalls = 1000;

void mix(std::uint64_t& hash, std::uint64_t value) {
  hash = std::rotl((hash ^ value) * 0x9E3779B97F4A7C15, 29);
}

}  // namespace

Monitor::Monitor(const Request& request)
    : request_(request),
      machine_(request),
      state_(*machine_.hart().get_state()),
      pipeline_(request.core),
      sites_(request.text.bytes / 2) {}

CallResult Monitor::run_call(const CallRequest& call) {
  for (unsigned steps = 0; state_.pc != request_.harness.call; ++steps) {
    if (steps == kStepsBetweenCalls) throw std::runtime_error("the harness made no further call");
    machine_.hart().step(1);
  }
  operation_.pc = state_.pc;
  machine_.hart().step(1);

  CallResult result;
  tracer_.reset();
  if (call.traced) tracer_.emplace(*call.traced, request_.core);
  const auto before = state_.XPR;
  for (std::uint64_t steps = 0; state_.pc != request_.harness.resume; ++steps) {
    if (!request_.text.holds(state_.pc, 2)) throw fault("stray", operation_.pc, state_.pc);
    if (steps == call.instruction_limit) throw fault("limit", state_.pc, steps);
    step(call, result);
  }
  for (const int reg : kPreserved) {
    if (state_.XPR[reg] != before[reg]) throw fault("clobber", operation_.pc, reg);
  }
  machine_.hart().step(1);  // the harness stores the result

  result.totals = pipeline_.drain();
  site_at(operation_.pc).profile.cycles += result.totals.stalls.drain;
  result.profile = take_profile();
  if (tracer_) result.trace = tracer_->take_steps();
  if (!call.profiled) result.profile.clear();
  return result;
}

void Monitor::step(const CallRequest& call, CallResult& result) {
  const reg_t pc = state_.pc;
  Site& site = site_at(pc);
  operation_.pc = pc;
  if (site.decoded) {
    observe(*site.decoded, machine_.hart(), request_.core.dlen, operation_);
    extend_footprint(*site.decoded, result.footprint);
  }

  execute(site, pc);
  if (!site.decoded) throw fault("unclassified", pc);
  check_accesses(call, result);
  vectorUnit_t& unit = machine_.hart().VU;
  if (site.decoded->vector) spoil_agnostic_tail(*site.decoded, unit);

  operation_.length = site.length;
  operation_.timing = site.timing;
  operation_.taken = state_.pc != pc + site.length;
  operation_.vl_choice.reset();
  if (site.decoded->chooses_vl) operation_.vl_choice = {unit.vl->read(), unit.vlmax};
  site.profile.cycles += pipeline_.issue(operation_);
  ++site.profile.count;
  if (tracer_) tracer_->follow(*site.decoded, operation_, pipeline_, unit);
}

// Calls Spike's routine for the instruction, which is several times faster than a step of the hart.
void Monitor::execute(const Site& site, reg_t pc) {
  const auto trapped = [&](reg_t cause, reg_t value) {
    Fault trap = fault("trap", pc, cause);
    trap.trap_value = value;
    return trap;
  };
  try {
    const reg_t next = site.fetched.func(&machine_.hart(), site.fetched.insn, pc);
    if (next % 2 == 0) {
      state_.pc = next;
    } else if (state_.pc == pc) {
      machine_.hart().step(1);  // an odd address asks for the full path, as CSR accesses do
    }
  } catch (trap_t& trap) {
    throw trapped(trap.cause(), trap.get_tval());
  } catch (...) {
    throw fault("unclassified", pc);  // such as wfi, which leaves Spike's loop by an exception
  }
  if (state_.pc == request_.harness.trap)
    throw trapped(state_.mcause->read(), state_.mtval->read());
}

Monitor::Site& Monitor::site_at(reg_t pc) {
  std::unique_ptr<Site>& site = sites_[(pc - request_.text.start) / 2];
  if (!site) site = make_site(pc);
  return *site;
}

std::unique_ptr<Monitor::Site> Monitor::make_site(reg_t pc) {
  auto site = std::make_unique<Site>();
  site->fetched = machine_.fetch(pc);
  insn_t insn = site->fetched.insn;
  const disasm_insn_t* const entry = machine_.hart().get_disassembler()->lookup(insn);
  site->length = insn.length();
  site->profile.pc = pc;
  site->profile.mnemonic = entry ? entry->get_name() : "unknown";
  site->profile.text = machine_.hart().get_disassembler()->disassemble(insn);
  site->decoded = decode(site->profile.mnemonic, insn);
  if (const auto& decoded = site->decoded) {
    site->profile.instruction_class = decoded->instruction_class;
    site->timing = request_.core.classes.at(decoded->instruction_class);
  }
  return site;
}

std::optional<Decoded> Monitor::decode(const std::string& mnemonic, insn_t insn) const {
  const auto custom = std::ranges::find(request_.custom, mnemonic, &CustomInstruction::mnemonic);
  if (custom != request_.custom.end()) return decode_custom(*custom, insn);
  if (auto decoded = decode_scalar(mnemonic, insn)) return decoded;
  return decode_vector(mnemonic, insn);
}

Fault Monitor::fault(std::string kind, reg_t pc, reg_t value) {
  const std::string text = machine_.hart().get_disassembler()->disassemble(machine_.fetch(pc).insn);
  return {.kind = std::move(kind), .pc = pc, .instruction = text, .value = value};
}

void Monitor::check_accesses(const CallRequest& call, CallResult& result) {
  const Region& stack = request_.stack;
  for (const Access access : operation_.accesses) {
    const auto allows = [&](const Region& region) {
      return region.holds(access.address, access.bytes) && (region.writable || !operation_.stores);
    };
    if (allows(stack) && access.address >= state_.XPR[X_SP]) {
      result.stack_bytes = std::max(result.stack_bytes, stack.start + stack.bytes - access.address);
      continue;
    }
    if (allows(request_.constants)) continue;
    const auto after = std::ranges::upper_bound(call.buffers, access.address, {}, &Region::start);
    if (after == call.buffers.begin() || !allows(after[-1])) {
      throw fault(operation_.stores ? "write" : "read", operation_.pc, access.address);
    }
  }
}

void Monitor::extend_footprint(const Decoded& decoded, std::uint64_t& hash) {
  vectorUnit_t& unit = machine_.hart().VU;
  mix(hash, operation_.pc);
  for (const Access access : operation_.accesses) mix(hash, access.address);
  if (!decoded.vector) return;
  mix(hash, unit.vl->read());
  if (decoded.steering_scalar) mix(hash, state_.XPR[*decoded.steering_scalar]);
  if (decoded.steering_vector) {
    for (const std::byte index : body_bytes(*decoded.steering_vector, unit)) {
      mix(hash, std::to_integer<std::uint64_t>(index));
    }
  }
}

std::vector<SiteProfile> Monitor::take_profile() {
  std::vector<SiteProfile> profile;
  for (const auto& site : sites_) {
    if (!site || site->profile.count == 0) continue;
    profile.push_back(site->profile);
    site->profile.count = 0;
    site->profile.cycles = 0;
  }
  return profile;
}

}  // namespace snowrv

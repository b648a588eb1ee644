#include "monitor.hpp"

#include <riscv/disasm.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "../model/observe.hpp"
#include "unspecified.hpp"

namespace snowrv {
namespace {

constexpr unsigned kStepsBetweenCalls = 1000;

void mix(std::uint64_t& hash, std::uint64_t value) {
  hash = std::rotl((hash ^ value) * 0x9E3779B97F4A7C15, 29);
}

}  // namespace

Monitor::Monitor(const Request& request)
    : request_(request),
      machine_(request),
      state_(*machine_.hart().get_state()),
      caller_(machine_, request.stack),
      pipeline_(request.core),
      sites_(request.text.bytes / 2) {}

CallResult Monitor::run_call(const CallRequest& call) {
  for (unsigned steps = 0; state_.pc != request_.harness.call; ++steps) {
    if (steps == kStepsBetweenCalls) throw std::runtime_error("the harness made no further call");
    machine_.hart().step(1);
  }
  machine_.hart().step(1);
  caller_.begin(call);
  tracer_.reset();
  if (call.traced) tracer_.emplace(*call.traced, request_.core);

  CallResult result;
  Site& last = run_to_return(call, result);
  if (const auto name = caller_.end(result.stack_bytes)) {
    Fault clobber = fault("clobber", last.operation.pc);
    clobber.subject = *name;
    throw std::move(clobber);
  }
  machine_.hart().step(1);  // the harness stores the result

  result.totals = pipeline_.drain();
  last.cycles += result.totals.stalls.drain;
  result.profile = take_profile(call.profiled);
  if (tracer_) result.trace = tracer_->take_steps();
  return result;
}

// Nearly all the time is spent here, so all that a scalar instruction needs is inlined.
[[gnu::flatten]] Monitor::Site& Monitor::run_to_return(const CallRequest& call,
                                                       CallResult& result) {
  Site* site = &site_at(state_.pc, request_.harness.call);
  for (std::uint64_t steps = 0; steps != call.instruction_limit; ++steps) {
    step(*site, call, result);
    if (!site->next || site->next->operation.pc != state_.pc) [[unlikely]] {
      if (state_.pc == request_.harness.resume) return *site;
      site->next = &site_at(state_.pc, site->operation.pc);
    }
    site = site->next;
  }
  throw fault("limit", state_.pc, call.instruction_limit);
}

void Monitor::step(Site& site, const CallRequest& call, CallResult& result) {
  const Decoded& decoded = site.decoded;
  Operation& operation = site.operation;
  mix(result.footprint, operation.pc);
  if (site.is_scalar) {
    if (const auto& memory = decoded.memory) {
      const reg_t base = state_.XPR[decoded.reads.scalar[0]];
      site.access.address = (base + memory->offset) & memory->address_mask;
    }
    execute(site);
  } else {
    execute_vector(site, call, result.footprint);
  }
  for (const Access access : operation.accesses) {
    mix(result.footprint, access.address);
    check(access, operation, call, result);
  }

  operation.taken = state_.pc != operation.pc + operation.length;
  site.cycles += pipeline_.issue(operation);
  ++site.count;
  if (tracer_) tracer_->follow(decoded, operation, pipeline_, machine_.hart().VU);
}

[[gnu::noinline]] void Monitor::execute_vector(Site& site, const CallRequest& call,
                                               std::uint64_t& footprint) {
  const Decoded& decoded = site.decoded;
  processor_t& hart = machine_.hart();
  vectorUnit_t& unit = hart.VU;
  insn_t insn = site.fetched.insn;
  if (decoded.sets_vl) {
    const unsigned source = decoded.reads.scalar[0];
    const reg_t avl = source ? state_.XPR[source] : insn.v_zimm5();
    execute(site);
    if (call.vl_multiple) shorten_vl(avl, *call.vl_multiple, hart, insn);
    if (source) site.operation.vl_choice = {unit.vl->read(), unit.vlmax};
    return;
  }

  observe_vector(decoded, hart, request_.core.dlen, site.operation, accesses_);
  mix(footprint, unit.vl->read());
  if (decoded.steering_scalar) mix(footprint, state_.XPR[*decoded.steering_scalar]);
  if (decoded.steering_vector) {
    for (const std::byte index : body_bytes(*decoded.steering_vector, unit)) {
      mix(footprint, std::to_integer<std::uint64_t>(index));
    }
  }
  const AgnosticElements agnostic(decoded, hart, insn);
  execute(site);
  agnostic.fill_with_ones(unit);
}

// Calls Spike's routine for the instruction, which is several times faster than a step of the hart.
void Monitor::execute(const Site& site) {
  const reg_t pc = site.operation.pc;
  try {
    const reg_t next = site.fetched.func(&machine_.hart(), site.fetched.insn, pc);
    if (next % 2 == 0) {
      state_.pc = next;
      return;
    }
    // An odd address asks for the full path, as CSR accesses do.
    if (state_.pc == pc) machine_.hart().step(1);
  } catch (trap_t& trap) {
    throw fault("trap", pc, trap.cause(), trap.get_tval());
  } catch (...) {
    throw fault("unclassified", pc);  // such as wfi, which leaves Spike's loop by an exception
  }
  if (state_.pc == request_.harness.trap) {
    throw fault("trap", pc, state_.mcause->read(), state_.mtval->read());
  }
}

Monitor::Site& Monitor::site_at(reg_t pc, reg_t from) {
  if (!request_.text.holds(pc, 2)) throw fault("stray", from, pc);
  std::unique_ptr<Site>& site = sites_[(pc - request_.text.start) / 2];
  if (!site) site = make_site(pc);
  return *site;
}

[[gnu::noinline]] std::unique_ptr<Monitor::Site> Monitor::make_site(reg_t pc) {
  auto site = std::make_unique<Site>();
  site->fetched = machine_.fetch(pc);
  site->operation.pc = pc;
  auto decoded = decode(request_.decode_table, site->fetched.insn);
  if (!decoded ||
      ((decoded->vector || decoded->sets_vl) && !machine_.hart().any_vector_extensions())) {
    execute(*site);  // an illegal instruction is better reported as that
    throw fault("unclassified", pc);
  }
  site->is_scalar = !decoded->vector && !decoded->sets_vl;
  site->operation = {.pc = pc,
                     .length = unsigned(site->fetched.insn.length()),
                     .timing = request_.core.classes.at(decoded->timing_class),
                     .reads = decoded->reads,
                     .writes = decoded->writes,
                     .stores = decoded->stores,
                     .conditional = decoded->conditional};
  if (decoded->memory && site->is_scalar) {
    site->access.bytes = decoded->memory->bytes;
    site->operation.accesses = {&site->access, 1};
  }
  site->decoded = std::move(*decoded);
  return site;
}

[[gnu::noinline]] Fault Monitor::fault(const char* kind, reg_t pc, reg_t value, reg_t trap_value) {
  const std::string text = machine_.hart().get_disassembler()->disassemble(machine_.fetch(pc).insn);
  return {.kind = kind, .pc = pc, .instruction = text, .value = value, .trap_value = trap_value};
}

void Monitor::check(Access access, const Operation& operation, const CallRequest& call,
                    CallResult& result) {
  const auto allows = [&](const Region& region) {
    return region.holds(access.address, access.bytes) && (region.writable || !operation.stores);
  };
  const Region& stack = request_.stack;
  if (allows(stack) && access.address >= state_.XPR[X_SP]) {
    result.stack_bytes = std::max(result.stack_bytes, stack.start + stack.bytes - access.address);
    return;
  }
  if (allows(request_.constants)) return;
  const auto after = std::ranges::upper_bound(call.buffers, access.address, {}, &Region::start);
  if (after == call.buffers.begin() || !allows(after[-1])) {
    throw fault(operation.stores ? "write" : "read", operation.pc, access.address);
  }
}

std::vector<SiteProfile> Monitor::take_profile(bool wanted) {
  const disassembler_t& disassembler = *machine_.hart().get_disassembler();
  std::vector<SiteProfile> profile;
  for (const auto& site : sites_) {
    if (!site || site->count == 0) continue;
    if (wanted) {
      const disasm_insn_t* const entry = disassembler.lookup(site->fetched.insn);
      profile.push_back({.pc = site->operation.pc,
                         .mnemonic = entry ? entry->get_name() : "unknown",
                         .text = disassembler.disassemble(site->fetched.insn),
                         .instruction_class = site->decoded.timing_class,
                         .count = site->count,
                         .cycles = site->cycles});
    }
    site->count = site->cycles = 0;
  }
  return profile;
}

std::vector<std::uint64_t> Monitor::reached() const {
  std::vector<std::uint64_t> addresses;
  for (const auto& site : sites_) {
    if (site) addresses.push_back(site->operation.pc);
  }
  return addresses;
}

}  // namespace snowrv

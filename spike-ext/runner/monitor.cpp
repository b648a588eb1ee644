#include "monitor.hpp"

#include <riscv/disasm.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

#include "../host/host.hpp"
#include "../model/observe.hpp"
#include "../model/rules.hpp"
#include "unspecified.hpp"

namespace snowrv {
namespace {

constexpr unsigned kStepsBetweenCalls = 1000;
constexpr reg_t kWidestAlignment = 128;

void mix(std::uint64_t& hash, std::uint64_t value) {
  hash = std::rotl((hash ^ value) * 0x9E3779B97F4A7C15, 29);
}

void mix(std::uint64_t& hash, std::span<const std::byte> bytes) {
  for (const std::byte byte : bytes) mix(hash, std::to_integer<std::uint64_t>(byte));
}

Hart hart_of(Machine& machine, const CycleModel& model) {
  const auto bytes = [&machine](reg_t address, reg_t size) {
    char* const first = machine.addr_to_mem(address);
    if (!first || !machine.addr_to_mem(address + size - 1)) throw Refusal{"bad address", address};
    return first;
  };
  return {[=](reg_t address, reg_t size) { return std::string(bytes(address, size), size); },
          [=](reg_t address, std::string_view text) {
            std::ranges::copy(text, bytes(address, text.size()));
          },
          [&model] { return model.now(); }};
}

// Spike would let these through on a core that allows a misaligned scalar access.
void require_aligned_elements(const Block& block, const vectorUnit_t& unit) {
  const Decoded& decoded = block.sites.front().decoded;
  if (!decoded.memory) return;
  insn_t insn = block.instructions.front().fetched.insn;
  const bool is_indexed = decoded.memory->pattern == MemoryOperand::Pattern::kIndexed;
  const reg_t element_bytes = is_indexed ? unit.vsew / 8 : 1 << insn.v_width() % 4;
  for (const Access access : block.operations.front().accesses) {
    if ((access.address & (element_bytes - 1)) == 0) continue;
    const reg_t cause = decoded.stores ? CAUSE_MISALIGNED_STORE : CAUSE_MISALIGNED_LOAD;
    stop("trap", block.pc, cause, access.address);
  }
}

}  // namespace

Monitor::Monitor(const Request& request)
    : request_(request),
      machine_(request),
      state_(*machine_.hart().get_state()),
      code_(request, machine_,
            [this](reg_t pc) {
              return host_ && !host_->setup().entries.empty() && host_->timed_calls().begins_at(pc);
            }),
      model_(CycleModel::of(request.core)) {
  if (request.is_program) {
    host_ = std::make_unique<Host>(hart_of(machine_, *model_));
    host_->write_arguments();
    state_.XPR.write(X_SP, host_->process().as_signed(host_->setup().stack_pointer));
    state_.mstatus->write(state_.mstatus->read() | MSTATUS_FS | MSTATUS_VS);
  } else {
    caller_ = std::make_unique<Caller>(machine_, request.stack);
  }
}

Monitor::~Monitor() = default;

CallResult Monitor::run(const CallRequest& call) {
  call_ = call;
  budget_ = call.instruction_limit;
  inspects_ = call.watched || !call.sampled.empty();
  follows_each_ = call.traced || call.stalls_profiled;
  last_ = nullptr;
  machine_.probe().sampled = nullptr;
  samples_taken_.clear();
  tracer_.reset();
  if (call.traced) tracer_.emplace(*call.traced);
  needs_.reset();
  if (call.stalls_profiled) needs_.emplace(request_.core);
  model_->keep_needs(call.stalls_profiled);
  try {
    host_ ? run_program() : run_call();
  } catch (Fault& fault) {
    fault.instruction =
        machine_.hart().get_disassembler()->disassemble(machine_.fetch(fault.pc).insn);
    if (host_) host_->report();
    throw;
  }
  if (host_) host_->report();
  result_.profile = code_.take_profile(call);
  if (needs_) result_.needs = needs_->take_sites();
  if (tracer_) result_.trace = tracer_->take_steps();
  return std::exchange(result_, {});
}

void Monitor::run_call() {
  for (unsigned steps = 0; state_.pc != request_.harness.call; ++steps) {
    if (steps == kStepsBetweenCalls) throw std::runtime_error("the harness made no further call");
    machine_.step();
  }
  machine_.step();
  caller_->begin(call_);
  run_until<true>([this] { return state_.pc == request_.harness.resume; });
  if (const auto name = caller_->end(result_.stack_bytes)) {
    throw Fault{.kind = "clobber", .pc = last_pc(), .subject = *name};
  }
  for (int half = 0; half < 2; ++half) machine_.step();  // the harness stores the result
  end_counting();
}

void Monitor::run_program() try {
  TimedCalls& calls = host_->timed_calls();
  const auto here = [this] {
    return TimedCalls::Frame{state_.pc, machine_.address_in(X_RA), machine_.address_in(X_SP),
                             last_pc()};
  };
  const bool has_tohost = host_->setup().tohost != 0;
  const auto has_switched = [&] {
    if (has_tohost) poll_tohost();
    return counting_ ? calls.has_ended(here()) : block_here().begins_call;
  };
  for (;; end_counting()) {
    counting_ = false;
    if (!calls.begins_at(state_.pc)) run_until<false>(has_switched);
    model_->drain();
    counting_ = true;
    ++result_.calls;
    calls.begin(here());
    run_until<false>(has_switched);
  }
} catch (const Exit& exit) {
  if (counting_) end_counting();
  result_.exit_code = exit.status;
  result_.read_time = host_->process().has_read_time;
  result_.all_instructions = retired_;
} catch (const Refusal& refusal) {
  stop(refusal.kind, state_.pc, refusal.value);
}

[[gnu::noinline]] void Monitor::poll_tohost() { host_->poll_tohost(); }

// Waits for all work in flight, and charges that to the last instruction.
void Monitor::end_counting() {
  const Totals totals = model_->drain();
  if (last_) {
    last_->cycles.back() += totals.stalls.drain;
    last_->sites.back().stalls.drain += totals.stalls.drain;
  }
  charged_ = {};
  result_.totals += totals;
  if (needs_) needs_->pause(*model_);
  if (tracer_) tracer_->pause(totals);
}

reg_t Monitor::last_pc() const {
  if (last_) return last_->instructions.back().pc;
  return host_ ? request_.entry : request_.harness.call;
}

Block& Monitor::block_here() {
  Block* const block = code_.at(state_.pc);
  if (!block) stop("stray", last_pc(), state_.pc);
  return *block;
}

// Runs at least one block. Nearly all the time is spent here, so all that a scalar instruction
// needs is inlined. `kGuards` holds a kernel to its own memory.
template <bool kGuards, class HasEnded>
void Monitor::run_until(HasEnded has_ended) {
  do {
    Block& block = block_here();
    if (budget_ < block.effort) stop("limit", block.pc, call_.instruction_limit);
    budget_ -= block.effort;
    if (kGuards) mix(result_.footprint, block.pc);
    if (block.kind == Block::Kind::kScalar && !inspects_) [[likely]] {
      execute_scalars<kGuards, false>(block);
    } else {
      execute_other(block);
    }
    time(block);
    last_ = &block;
  } while (!has_ended());
}

template <bool kGuards, bool kInspects>
void Monitor::execute_scalars(Block& block) {
  Instruction *each = block.instructions.data(), *const last = &block.instructions.back();
  const auto run = [&](auto call_spike) {
    if (kInspects) inspect(*each, block.sites[each - block.instructions.data()].decoded);
    Access& access = each->access;
    if (access.bytes == 0) return call_spike();
    access.address = (state_.XPR[each->base] + each->offset) & each->address_mask;
    call_spike();
    if (kGuards) guard(access, *each);
  };
  try {
    processor_t* const hart = &machine_.hart();
    for (; each != last; ++each)
      run([&] { each->fetched.func(hart, each->fetched.insn, each->pc); });
  } catch (trap_t& trap) {
    stop("trap", each->pc, trap.cause(), trap.get_tval());
  }
  run([&] { execute(*each); });
  if (block.fences_code) code_.fence();
}

[[gnu::noinline]] void Monitor::execute_other(Block& block) {
  if (block.kind == Block::Kind::kScalar) {
    return host_ ? execute_scalars<false, true>(block) : execute_scalars<true, true>(block);
  }
  Instruction& instruction = block.instructions.front();
  if (block.kind == Block::Kind::kServed) return serve(instruction.fetched.insn);
  if (block.kind == Block::Kind::kUnclassified) {
    execute(instruction);  // an illegal instruction is better reported as that
    stop("unclassified", block.pc);
  }
  const Decoded& decoded = block.sites.front().decoded;
  if (inspects_) inspect(instruction, decoded);
  if (decoded.vector) return execute_vector(block);
  if (block.kind == Block::Kind::kComputedAccess) {
    execute(instruction);
    instruction.access.address = machine_.probe().address;
    if (!host_) guard(instruction.access, instruction);
    return;
  }

  vectorUnit_t& unit = machine_.hart().VU;
  insn_t insn = instruction.fetched.insn;
  const unsigned source = decoded.scalar_sources[0];
  const reg_t avl = source ? state_.XPR[source] : insn.v_zimm5();
  execute(instruction);
  if (!decoded.sets_vl) return;
  if (call_.vl_multiple) shorten_vl(avl, *call_.vl_multiple, machine_.hart(), insn);
  if (source) block.operations.front().vl_choice = {unit.vl->read(), unit.vlmax};
}

void Monitor::execute_vector(Block& block) {
  const Instruction& instruction = block.instructions.front();
  Operation& operation = block.operations.front();
  Site& site = block.sites.front();
  const Decoded& decoded = site.decoded;
  processor_t& hart = machine_.hart();
  vectorUnit_t& unit = hart.VU;

  const reg_t base = decoded.memory ? state_.XPR[decoded.scalar_sources[0]] : 0;
  const unsigned alignment = 1U << std::countr_zero(base | kWidestAlignment);
  if (const Site::Shape shape{unit.vl->read(), unit.vtype->read(), alignment};
      site.shape != shape) {
    site.shape = shape;
    try {
      observe_shape(decoded, unit, request_.core, site.rules, alignment, operation);
    } catch (const BadFormula& formula) {
      throw Fault{.kind = "formula", .pc = block.pc, .subject = formula.rule};
    }
    site.demand.include(operation);
  }
  list_accesses(decoded, hart, accesses_);
  for (Access& access : accesses_) access.address = machine_.address(access.address);
  operation.accesses = accesses_;
  mix(result_.footprint, unit.vl->read());
  if (decoded.steering_scalar) mix(result_.footprint, state_.XPR[*decoded.steering_scalar]);
  if (decoded.steering_vector) mix(result_.footprint, body_bytes(*decoded.steering_vector, unit));

  const AgnosticElements agnostic(decoded, hart, instruction.fetched.insn);
  execute(instruction);
  agnostic.fill_with_ones(unit);
  if (request_.core.misaligned) require_aligned_elements(block, unit);
  for (const Access access : host_ ? Accesses{} : accesses_) guard(access, instruction);
}

// Calls Spike's routine for the instruction, which is several times faster than a step of the hart.
void Monitor::execute(const Instruction& instruction) {
  const reg_t pc = state_.pc = instruction.pc;
  try {
    const reg_t next = instruction.fetched.func(&machine_.hart(), instruction.fetched.insn, pc);
    next % 2 == 0 ? void(state_.pc = machine_.address(next)) : step_again(pc);
  } catch (trap_t& trap) {
    stop("trap", pc, trap.cause(), trap.get_tval());
  } catch (const Fault&) {
    throw;
  } catch (...) {
    stop("unclassified", pc);  // such as wfi, which leaves Spike's loop by an exception
  }
}

// With an odd address, a routine asks for the full path, as CSR accesses do.
[[gnu::noinline]] void Monitor::step_again(reg_t pc) {
  if (state_.pc == pc) machine_.step();
  state_.pc = machine_.address(state_.pc);
  if (state_.pc == (state_.mtvec->read() & ~reg_t{3})) {
    stop("trap", pc, state_.mcause->read(), state_.mtval->read());
  }
}

void Monitor::serve(insn_t insn) {
  auto& x = state_.XPR;
  if (!host_) {
    if (result_.printed.size() < Descriptors::kMostOutput) result_.printed += char(x[insn.rs1()]);
  } else if (Host::reads_counter(insn.bits())) {
    x.write(insn.rd(), host_->counter(insn.bits(), retired_));
  } else {
    Host::Registers arguments;
    std::copy_n(&x[Host::kA0], arguments.size(), arguments.begin());
    x.write(Host::kA0, host_->serve(insn.bits(), state_.pc, arguments));
    if (host_->take_code_change()) code_.fence();
  }
  state_.pc += insn.length();
}

void Monitor::time(Block& block) {
  Operation& last = block.operations.back();
  last.taken = state_.pc != last.pc + last.length;
  retired_ += block.cycles.size();
  block.count += counting_;
  if (block.kind == Block::Kind::kScalar && !(counting_ && follows_each_)) [[likely]] {
    model_->time_scalars(block.operations, counting_ ? block.cycles : block.uncounted_cycles);
  } else {
    time_each(block);
  }
}

[[gnu::noinline]] void Monitor::time_each(Block& block) {
  for (std::size_t i = 0; i < block.operations.size(); ++i) {
    const Cycle elapsed = model_->time(block.operations[i]);
    if (!counting_) continue;
    block.cycles[i] += elapsed;
    Site& site = block.sites[i];
    if (needs_) {
      needs_->follow(block.operations[i], *model_);
      const Stalls so_far = model_->totals().stalls;
      site.stalls = site.stalls + so_far - std::exchange(charged_, so_far);
    }
    if (tracer_) tracer_->follow(site.decoded, block.operations[i], *model_, machine_.hart().VU);
  }
}

[[gnu::noinline]] void Monitor::inspect(const Instruction& instruction, const Decoded& decoded) {
  machine_.probe().sampled = nullptr;
  if (call_.watched && decoded.may_leak) watch(instruction.pc, decoded);
  if (counting_ && std::ranges::binary_search(call_.sampled, decoded.pattern) &&
      samples_taken_[instruction.pc]++ < kMostSamples) {
    result_.samples.push_back(
        take_sample(decoded.pattern, decoded.vector, instruction.fetched.insn, machine_.hart()));
    machine_.probe().sampled = &result_.samples.back().sources;
  }
}

void Monitor::watch(reg_t pc, const Decoded& decoded) {
  vectorUnit_t& unit = machine_.hart().VU;
  std::uint64_t& hash = result_.operands[pc];
  for (const unsigned source : decoded.scalar_sources) {
    mix(hash, source < NXPR ? state_.XPR[source] : state_.FPR[source - NXPR].v[0]);
  }
  for (const VectorOperand& source : decoded.vector_sources) {
    if (source.is_mask()) {  // the rest of its last byte may hold anything
      for (reg_t i = 0; i < unit.vl->read(); ++i) mix(hash, unit.mask_elt(source.first, i));
    } else {
      const auto body = body_bytes(source, unit);
      const bool only_first = source.span == VectorOperand::Span::kFirst && !body.empty();
      mix(hash, only_first ? body.first(element_bits(source, unit) / 8) : body);
    }
  }
  for (reg_t i = 0; decoded.vector && decoded.masked && i < unit.vl->read(); ++i) {
    mix(hash, unit.mask_elt(0, i));
  }
}

void Monitor::guard(Access access, const Instruction& instruction) {
  mix(result_.footprint, access.address);
  const auto allows = [&](const Region& region) {
    return region.holds(access.address, access.bytes) && (region.writable || !instruction.stores);
  };
  if (!instruction.stores && request_.constants.holds(access.address, access.bytes)) return;
  const Region& stack = request_.stack;
  if (allows(stack) && access.address >= machine_.address_in(X_SP)) {
    result_.stack_bytes = std::max(result_.stack_bytes, stack.start + stack.bytes - access.address);
    return;
  }
  const auto after = std::ranges::upper_bound(call_.buffers, access.address, {}, &Region::start);
  if (after == call_.buffers.begin() || !allows(after[-1])) {
    stop(instruction.stores ? "write" : "read", instruction.pc, access.address);
  }
}

}  // namespace snowrv

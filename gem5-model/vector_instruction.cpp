#include "vector_instruction.hpp"

#include <cstring>

#include "mem/packet.hh"

namespace gem5::snow {
namespace {

// In a PC's next micro-PC, this says that execution has already set the configuration.
constexpr MicroPC kConfigIsKnown = 2;

Operands operands_of(const rvv::MicroOp& micro_op) {
  Operands operands;
  for (const unsigned reg : micro_op.sources) operands.sources.push_back(kVectorRegisters[reg]);
  for (const unsigned reg : micro_op.scalar_sources)
    operands.sources.push_back(scalar_register(reg));
  for (const unsigned reg : micro_op.results) operands.results.push_back(kVectorRegisters[reg]);
  for (const unsigned reg : micro_op.scalar_results)
    operands.results.push_back(scalar_register(reg));
  return operands;
}

Operands operands_of(const rvv::ConfigChange& change) {
  Operands operands{{}, {scalar_register(change.scalar_result)}};
  for (const unsigned reg : change.scalar_sources) operands.sources.push_back(scalar_register(reg));
  if (change.changes_state) operands.results.push_back(kVectorRegisters[rvv::kConfig]);
  return operands;
}

void end_instruction(PCStateBase& state) {
  rvv::Config config = config_of(state);
  config.vstart = 0;
  set_config(state, config);
  state.as<RiscvISA::PCState>().uEnd();
}

}  // namespace

VectorMicroOp::VectorMicroOp(RiscvISA::ExtMachInst word, std::string text, const Timing& timing,
                             rvv::MicroOp micro_op, unsigned vlen)
    : Instruction(word, std::move(text), timing, operands_of(micro_op)),
      micro_op_(std::move(micro_op)),
      register_bytes_(vlen / 8) {
  flags[micro_op_.is_scalar ? IsInteger : IsVector] = true;
  if (micro_op_.access) flags[micro_op_.access->stores ? IsStore : IsLoad] = true;
}

rvv::State& VectorMicroOp::read_sources(ExecContext* context) const {
  static thread_local rvv::State state;
  state.register_bytes = register_bytes_;
  int index = first_source_;
  for (const unsigned reg : micro_op_.sources) {
    VectorRegister value;
    context->getRegOperand(this, index++, &value);
    std::memcpy(state.source(reg), value.as<std::uint8_t>(), state.size_of(reg));
  }
  for (std::size_t i = 0; i < micro_op_.scalar_sources.size(); ++i) {
    state.scalars[i] = context->getRegOperand(this, index++);
  }
  return state;
}

void VectorMicroOp::finish(ExecContext* context, rvv::State& state) const {
  state.fixed_rounding = context->readMiscReg(RiscvISA::MISCREG_VXRM);
  state.float_rounding = context->readMiscReg(RiscvISA::MISCREG_FRM);
  micro_op_.run(state);
  int index = 0;
  for (const unsigned reg : micro_op_.results) {
    std::memcpy(context->getWritableRegOperand(this, index++), state.result(reg),
                state.size_of(reg));
  }
  for (std::size_t i = 0; i < micro_op_.scalar_results.size(); ++i) {
    context->setRegOperand(this, index++, state.scalar_results[i]);
  }
  if (state.saturated) context->setMiscReg(RiscvISA::MISCREG_VXSAT, 1);
  if (state.float_flags) context->setMiscReg(RiscvISA::MISCREG_FFLAGS_EXE, state.float_flags);
}

Fault VectorMicroOp::access_memory(ExecContext* context, rvv::State& state, bool at_once) const {
  if (!micro_op_.access) return NoFault;
  const rvv::Access& access = *micro_op_.access;
  const Addr address = access.begin(state);
  if (address % access.alignment != 0 && state.enabled.any()) {
    return std::make_shared<RiscvISA::AddressFault>(
        address, access.stores ? RiscvISA::STORE_ADDR_MISALIGNED : RiscvISA::LOAD_ADDR_MISALIGNED);
  }
  std::vector<bool> enabled(access.bytes);
  for (unsigned i = 0; i < access.bytes; ++i) enabled[i] = state.enabled[i];
  std::uint8_t* const data = state.memory.data();
  if (access.stores) return context->writeMem(data, access.bytes, address, 0, nullptr, enabled);
  return at_once ? context->readMem(address, data, access.bytes, 0, enabled)
                 : context->initiateMemRead(address, access.bytes, 0, enabled);
}

Fault VectorMicroOp::use_unit(ExecContext* context, bool dirties) const {
  return micro_op_.is_scalar ? NoFault : use_vector_unit(context, dirties);
}

Fault VectorMicroOp::execute(ExecContext* context, trace::InstRecord*) const {
  if (Fault fault = use_unit(context, true)) return fault;
  rvv::State& state = read_sources(context);
  if (Fault fault = access_memory(context, state, true)) return fault;
  finish(context, state);
  return NoFault;
}

Fault VectorMicroOp::initiateAcc(ExecContext* context, trace::InstRecord*) const {
  // MinorCPU may call this on a wrong path, so the status is left to completeAcc.
  if (Fault fault = use_unit(context, false)) return fault;
  return access_memory(context, read_sources(context), false);
}

Fault VectorMicroOp::completeAcc(PacketPtr packet, ExecContext* context, trace::InstRecord*) const {
  if (isStore()) return NoFault;
  rvv::State& state = read_sources(context);
  if (packet) packet->writeData(state.memory.data());  // there is none if all is masked off
  finish(context, state);
  return use_unit(context, true);
}

void VectorMicroOp::advancePC(PCStateBase& state) const {
  if (isMicroop() && !isLastMicroop()) {
    state.as<RiscvISA::PCState>().uAdvance();
  } else if (micro_op_.is_scalar) {
    state.as<RiscvISA::PCState>().uEnd();
  } else {
    end_instruction(state);
  }
}

MacroOp::MacroOp(RiscvISA::ExtMachInst word, std::string text, std::vector<StaticInstPtr> parts)
    : RiscvMacroInst("vector", word, No_OpClass), text_(std::move(text)) {
  flags[IsVector] = true;
  _size = 4;
  microops = std::move(parts);
  for (const StaticInstPtr& part : microops) {
    part->setFlag(IsMicroop);
    part->setFlag(part == microops.back() ? IsLastMicroop : IsDelayedCommit);
  }
  microops.front()->setFirstMicroop();
}

void MacroOp::advancePC(PCStateBase& state) const { end_instruction(state); }

ConfigInstruction::ConfigInstruction(RiscvISA::ExtMachInst word, const Timing& timing,
                                     rvv::ConfigChange change, rvv::Config predicted,
                                     ConfigHistory& history)
    : Instruction(word, change.text, timing, operands_of(change)),
      change_(std::move(change)),
      predicted_(predicted),
      history_(history) {
  flags[IsInteger] = true;
  // MinorCPU undoes its predictor's guesses only after a redirect that comes from a jump.
  const bool may_redirect = !change_.scalar_sources.empty();
  flags[IsControl] = flags[IsIndirectControl] = flags[IsUncondControl] = may_redirect;
}

Fault ConfigInstruction::execute(ExecContext* context, trace::InstRecord*) const {
  if (Fault fault = use_vector_unit(context, change_.changes_state)) return fault;
  std::array<std::uint64_t, 2> scalars{};
  for (std::size_t i = 0; i < change_.scalar_sources.size(); ++i) {
    scalars[i] = context->getRegOperand(this, first_source_ + int(i));
  }
  const auto [config, result] = change_.compute(scalars);
  context->setRegOperand(this, 0, result);
  if (config == predicted_) return NoFault;

  RiscvISA::PCState pc;
  set(pc, context->pcState());
  history_[pc.instAddr()] = config;
  set_config(pc, config);
  pc.nupc(kConfigIsKnown);
  context->pcState(pc);
  return NoFault;
}

void ConfigInstruction::advancePC(PCStateBase& state) const {
  auto& pc = state.as<RiscvISA::PCState>();
  if (pc.nupc() != kConfigIsKnown) set_config(pc, predicted_);
  pc.uEnd();
}

}  // namespace gem5::snow

// The vector registers that our micro-ops use, and how vl, vtype and vstart ride in the PC.
#pragma once

#include "arch/riscv/isa.hh"
#include "arch/riscv/pcstate.hh"
#include "params/SnowISA.hh"
#include "vector/micro_op.hpp"

namespace gem5::snow {

namespace rvv = snowrv::rvv;

// After the registers that micro-ops name come the tokens; see Timing.
inline constexpr unsigned kTokens = 30;
using VectorRegister = VecRegContainer<rvv::kMaxRegisterBytes>;

inline TypedRegClassOps<VectorRegister> vector_register_ops;
inline constexpr RegClass kVectorRegisters =
    RegClass(VecRegClass, VecRegClassName, rvv::kRegisters + kTokens, debug::VecRegs)
        .ops(vector_register_ops)
        .regType<VectorRegister>();

// gem5's own registers are 8 KiB each, and it has too few spare ones.
class SnowISA : public RiscvISA::ISA {
 public:
  explicit SnowISA(const SnowISAParams& params) : ISA(params) {
    _regClasses[VecRegClass] = &kVectorRegisters;
  }
};

// The PC has no field for vstart, which takes the high half of vl's.
inline rvv::Config config_of(const PCStateBase& state) {
  const auto& pc = state.as<RiscvISA::PCState>();
  return {pc.vtype(), pc.vl() & 0xFFFF, pc.vl() >> 16};
}

inline void set_config(PCStateBase& state, rvv::Config config) {
  auto& pc = state.as<RiscvISA::PCState>();
  pc.vtype(config.vtype);
  pc.vl(config.vl | config.vstart << 16);
}

}  // namespace gem5::snow

// Faults an access that runs past the last address.
//
// O3CPU takes such a load for a part of any older store, and crashes as it forwards the bytes. A
// wrong path makes one easily: it need only read just below a null pointer.
#pragma once

#include "arch/riscv/faults.hh"
#include "arch/riscv/pma_checker.hh"
#include "params/SnowAddressCheck.hh"

namespace gem5::snow {

class SnowAddressCheck : public RiscvISA::PMAChecker {
 public:
  explicit SnowAddressCheck(const SnowAddressCheckParams& params) : PMAChecker(params) {}

  Fault check(const RequestPtr& request, BaseMMU::Mode mode, Addr address) override {
    const Addr start = request->getPaddr();
    if (start + request->getSize() > start) return PMAChecker::check(request, mode, address);
    const auto cause = mode == BaseMMU::Write ? RiscvISA::STORE_ACCESS : RiscvISA::LOAD_ACCESS;
    return std::make_shared<RiscvISA::AddressFault>(start, cause);
  }
};

}  // namespace gem5::snow

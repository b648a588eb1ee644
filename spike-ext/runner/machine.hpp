// One Spike hart on a flat memory, with no devices.
#pragma once

#include <riscv/cfg.h>
#include <riscv/mmu.h>
#include <riscv/processor.h>
#include <riscv/simif.h>

#include <map>
#include <memory>
#include <span>

#include "../plugin/probe.hpp"
#include "request.hpp"

namespace snowrv {

class Machine : public simif_t {
 public:
  explicit Machine(const Request& request);

  processor_t& hart() { return *hart_; }
  Probe& probe() { return *probe_; }
  // Spike keeps RV32's registers sign-extended.
  reg_t address(reg_t value) const { return value & address_mask_; }
  reg_t address_in(unsigned number) const { return address(hart_->get_state()->XPR[number]); }
  void step() {
    hart_->step(1);
    hart_->get_state()->pc = address(hart_->get_state()->pc);
  }
  insn_fetch_t fetch(reg_t pc) { return hart_->get_mmu()->load_insn(pc); }

  char* addr_to_mem(reg_t address) override {
    const bool is_memory = address - base_ < memory_.size() && !unmapped_.holds(address, 1);
    return is_memory ? &memory_[address - base_] : nullptr;
  }
  bool mmio_load(reg_t, size_t, uint8_t*) override { return false; }
  bool mmio_store(reg_t, size_t, const uint8_t*) override { return false; }
  void proc_reset(unsigned) override {}
  const cfg_t& get_cfg() const override { return cfg_; }
  const std::map<size_t, processor_t*>& get_harts() const override { return harts_; }
  const char* get_symbol(uint64_t) override { return nullptr; }

 private:
  reg_t base_;
  Region unmapped_;
  reg_t address_mask_;
  std::span<char> memory_;
  cfg_t cfg_;
  std::map<size_t, processor_t*> harts_;
  std::unique_ptr<processor_t> hart_;
  Probe* probe_;
};

}  // namespace snowrv

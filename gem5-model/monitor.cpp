#include "monitor.hpp"

#include <fstream>

#include "arch/riscv/isa.hh"
#include "cpu/thread_context.hh"
#include "sim/sim_exit.hh"
#include "sim/stat_control.hh"
#include "sim/system.hh"

namespace gem5::snow {

SnowMonitor::SnowMonitor(const SnowMonitorParams& params)
    : ProbeListenerObject(params), params_(params) {}

void SnowMonitor::regProbeListeners() {
  listeners.push_back(
      new ProbeListenerArg<SnowMonitor, Addr>(this, "RetiredInstsPC", &SnowMonitor::retired));
}

// A call's first instruction is charged one cycle, as on a pipeline that is empty but fed.
void SnowMonitor::retired(const Addr& address) {
  const std::uint64_t cycle = params_.cpu->curCycle();
  const std::size_t call = profiles_.size();
  if (address == params_.trap_handler) {
    exitSimLoop("trap");
    return;
  }
  if (!in_call_) {
    // The harness has stored the last result by now.
    if (call == params_.limits.size() && address != params_.resume) exitSimLoop("done");
    in_call_ = address == params_.call;
    return;
  }
  if (address == params_.resume) return end_call();
  if (instructions_ == 0) {
    last_cycle_ = cycle - 1;
    if (call + 1 == params_.limits.size()) statistics::schedStatEvent(false, true);
  }
  if (++instructions_ == params_.limits[call]) exitSimLoop("limit");
  Site& site = sites_[address];
  ++site.count;
  site.cycles += cycle - last_cycle_;
  busy_ += cycle != last_cycle_;
  last_cycle_ = cycle, last_address_ = address;
}

void SnowMonitor::end_call() {
  auto& rows = profiles_.emplace_back();
  for (const auto& [address, site] : sites_) rows.push_back({address, site.count, site.cycles});
  busy_cycles_.push_back(busy_);
  sites_.clear();
  in_call_ = false, busy_ = instructions_ = 0;
  if (profiles_.size() == params_.limits.size()) statistics::schedStatEvent(true, false);
}

std::vector<std::uint64_t> SnowMonitor::trap() const {
  ThreadContext* const thread = params_.cpu->getContext(0);
  return {thread->readMiscRegNoEffect(RiscvISA::MISCREG_MCAUSE),
          thread->readMiscRegNoEffect(RiscvISA::MISCREG_MEPC),
          thread->readMiscRegNoEffect(RiscvISA::MISCREG_MTVAL)};
}

void SnowMonitor::saveMemory(Addr start, Addr bytes, const std::string& path) const {
  std::vector<char> content(bytes);
  params_.cpu->system->physProxy.readBlob(start, content.data(), bytes);
  std::ofstream(path, std::ios::binary).write(content.data(), std::streamsize(bytes));
}

}  // namespace gem5::snow

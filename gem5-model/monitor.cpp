#include "monitor.hpp"

#include <fstream>

#include "arch/riscv/isa.hh"
#include "cpu/thread_context.hh"
#include "runner/host.hpp"
#include "sim/sim_exit.hh"
#include "sim/stat_control.hh"
#include "sim/system.hh"

namespace gem5::snow {

using snowrv::Host;

SnowMonitor::SnowMonitor(const SnowMonitorParams& params)
    : ProbeListenerObject(params), params_(params) {
  if (params.heap_end == 0) return;
  const auto port = [this](Addr address, Addr size) {
    System& system = *params_.cpu->system;
    if (!system.isMemAddr(address) || !system.isMemAddr(address + size - 1)) {
      throw snowrv::Refusal{"bad address", address};
    }
    return PortProxy(&thread(), system.cacheLineSize());
  };
  const auto read = [=](Addr address, Addr size) {
    const PortProxy proxy = port(address, size);
    std::string bytes(size, '\0');
    proxy.readBlob(address, bytes.data(), size);
    return bytes;
  };
  const auto write = [=](Addr address, std::string_view bytes) {
    port(address, bytes.size()).writeBlob(address, bytes.data(), bytes.size());
  };
  host_ = std::make_unique<Host>(Host::Memory{read, write}, params.heap_start, params.heap_end,
                                 params.xlen);
}

SnowMonitor::~SnowMonitor() = default;

void SnowMonitor::regProbeListeners() {
  listeners.push_back(
      new ProbeListenerArg<SnowMonitor, Addr>(this, "RetiredInstsPC", &SnowMonitor::retired));
}

// Until a program has a trap handler of its own, a trap goes to its entry, where it is noticed.
void SnowMonitor::startup() {
  if (!host_) return;
  thread().setReg(RiscvISA::int_reg::Sp, params_.stack_pointer);
  thread().setMiscReg(RiscvISA::MISCREG_MTVEC, thread().pcState().instAddr() & ~Addr{3});
  latest_.stack_pointer = params_.stack_pointer;
}

bool SnowMonitor::serves(std::uint32_t word) const { return host_ && Host::serves(word); }

Operands SnowMonitor::host_operands() {
  const auto x = scalar_register;
  return {{x(Host::kA0), x(Host::kA1), x(Host::kA2), x(Host::kA7)}, {x(Host::kA0)}};
}

std::uint64_t SnowMonitor::serve(std::uint32_t word, Addr pc,
                                 const std::array<std::uint64_t, 4>& arguments) try {
  return host_->serve(word, pc, {arguments[0], arguments[1], arguments[2], arguments[3]});
} catch (const snowrv::Exit& exit) {
  exit_code_ = exit.status;
  if (in_call_) end_call();
  end_profile();
  exitSimLoop("done");
  return 0;
} catch (const snowrv::Refusal&) {
  exitSimLoop("refused");
  return 0;
}

void SnowMonitor::retired(const Addr& address) {
  host_ ? follow_program(address) : follow_harness(address);
}

void SnowMonitor::follow_harness(Addr address) {
  if (address == params_.trap_handler) {
    exitSimLoop("trap");
  } else if (!in_call_) {
    // The harness has stored the last result by now.
    if (calls_ == params_.limits.size() && address != params_.resume) exitSimLoop("done");
    if (address == params_.call) begin_call(calls_ + 1 == params_.limits.size());
  } else if (address == params_.resume) {
    end_call();
    end_profile();
  } else {
    if (++instructions_ == params_.limits[calls_ - 1]) exitSimLoop("limit");
    count(address);
  }
}

void SnowMonitor::follow_program(Addr address) {
  if (!profiles_.empty()) return;
  const bool has_trapped = thread().readMiscRegNoEffect(RiscvISA::MISCREG_MEPC) != 0;
  if (has_trapped && address == thread().readMiscRegNoEffect(RiscvISA::MISCREG_MTVEC)) {
    exitSimLoop("trap");
  }
  if (++instructions_ == params_.limits[0]) exitSimLoop("limit");

  const Frame now{host_->address(thread().getReg(RiscvISA::int_reg::Ra)),
                  host_->address(thread().getReg(RiscvISA::int_reg::Sp))};
  const Frame before = params_.retires_after_writing ? std::exchange(latest_, now) : now;
  const bool returns = params_.function && address == caller_.return_address &&
                       before.stack_pointer >= caller_.stack_pointer;
  if (in_call_ && returns) end_call();
  if (!in_call_ && (address == params_.function || !params_.function)) {
    caller_ = before;
    begin_call(calls_ == 0);
  }
  if (in_call_) count(address);
}

void SnowMonitor::begin_call(bool has_statistics) {
  in_call_ = true, has_statistics_ = has_statistics;
  last_cycle_.reset();
  ++calls_;
}

// A call's first instruction is charged one cycle, as on a pipeline that is empty but fed.
void SnowMonitor::count(Addr address) {
  const std::uint64_t cycle = params_.cpu->curCycle(),
                      spent = cycle - last_cycle_.value_or(cycle - 1);
  if (!last_cycle_ && has_statistics_) statistics::schedStatEvent(false, true);
  Site& site = sites_[address];
  ++site.count;
  site.cycles += spent;
  busy_ += spent > 0;
  last_cycle_ = cycle, last_address_ = address;
}

void SnowMonitor::end_call() {
  in_call_ = false;
  if (has_statistics_) statistics::schedStatEvent(true, false);
}

void SnowMonitor::end_profile() {
  auto& rows = profiles_.emplace_back();
  for (const auto& [address, site] : sites_) rows.push_back({address, site.count, site.cycles});
  busy_cycles_.push_back(busy_);
  sites_.clear();
  busy_ = instructions_ = 0;
}

std::vector<std::uint64_t> SnowMonitor::trap() const {
  return {thread().readMiscRegNoEffect(RiscvISA::MISCREG_MCAUSE),
          thread().readMiscRegNoEffect(RiscvISA::MISCREG_MEPC),
          thread().readMiscRegNoEffect(RiscvISA::MISCREG_MTVAL)};
}

void SnowMonitor::saveMemory(Addr start, Addr bytes, const std::string& path) const {
  std::vector<char> content(bytes);
  params_.cpu->system->physProxy.readBlob(start, content.data(), bytes);
  std::ofstream(path, std::ios::binary).write(content.data(), std::streamsize(bytes));
}

void SnowMonitor::saveOutput(const std::string& path) const {
  std::ofstream(path, std::ios::binary) << (host_ ? host_->output() : "");
}

}  // namespace gem5::snow

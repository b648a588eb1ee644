#include "monitor.hpp"

#include <fstream>

#include "arch/riscv/isa.hh"
#include "cpu/thread_context.hh"
#include "host/host.hpp"
#include "sim/sim_exit.hh"
#include "sim/stat_control.hh"
#include "sim/system.hh"

namespace gem5::snow {

using snowrv::Host;

constexpr std::uint32_t kFenceI = 0x0000100F;

SnowMonitor::SnowMonitor(const SnowMonitorParams& params)
    : ProbeListenerObject(params), params_(params) {
  if (!params.is_program) return;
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
  const auto cycles = [this] { return std::uint64_t{params_.cpu->curCycle()}; };
  host_ = std::make_unique<Host>(snowrv::Hart{read, write, cycles});
}

SnowMonitor::~SnowMonitor() = default;

void SnowMonitor::regProbeListeners() {
  listeners.push_back(
      new ProbeListenerArg<SnowMonitor, Addr>(this, "RetiredInstsPC", &SnowMonitor::retired));
}

// Until a program has a trap handler of its own, a trap goes to its entry, where it is noticed.
void SnowMonitor::startup() {
  if (!host_) return;
  host_->write_arguments();
  ra_and_sp_ = {0, host_->setup().stack_pointer};
  thread().setReg(RiscvISA::int_reg::Sp, host_->process().as_signed(ra_and_sp_.second));
  thread().setMiscReg(RiscvISA::MISCREG_MTVEC, thread().pcState().instAddr() & ~Addr{3});
}

bool SnowMonitor::serves(std::uint32_t word) const {
  return host_ && (Host::serves(word) || word == kFenceI);
}

Operands SnowMonitor::host_operands() {
  Operands operands{{}, {scalar_register(Host::kA0)}};
  for (unsigned i = 0; i < Arguments().size(); ++i) {
    operands.sources.push_back(scalar_register(Host::kA0 + i));
  }
  return operands;
}

template <class Work>
void SnowMonitor::on_host(Work work) try {
  work();
} catch (const snowrv::Exit& exit) {
  exit_code_ = exit.status;
  if (in_call_) end_call();
  end_profile();
  exitSimLoop("done");
} catch (const snowrv::Refusal&) {
  exitSimLoop("refused");
}

std::uint64_t SnowMonitor::serve(std::uint32_t word, Addr pc, const Arguments& arguments) {
  std::uint64_t result = arguments[0];
  if (word != kFenceI) on_host([&] { result = host_->serve(word, pc, arguments); });
  return result;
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

void SnowMonitor::follow_program(Addr retired) {
  if (!profiles_.empty()) return;
  const Addr address = host_->process().address(retired);
  const bool has_trapped = thread().readMiscRegNoEffect(RiscvISA::MISCREG_MEPC) != 0;
  if (has_trapped && address == thread().readMiscRegNoEffect(RiscvISA::MISCREG_MTVEC)) {
    exitSimLoop("trap");
  }
  if (++instructions_ == params_.limits[0]) exitSimLoop("limit");

  const auto value = [&](RegId name) { return host_->process().address(thread().getReg(name)); };
  const std::pair now{value(RiscvISA::int_reg::Ra), value(RiscvISA::int_reg::Sp)};
  const auto [ra, sp] = params_.retires_after_writing ? std::exchange(ra_and_sp_, now) : now;
  const snowrv::TimedCalls::Frame frame{address, ra, sp, last_address_};
  snowrv::TimedCalls& timed = host_->timed_calls();
  if (in_call_ && timed.has_ended(frame)) end_call();
  if (!in_call_ && timed.begins_at(address)) {
    timed.begin(frame);
    begin_call(calls_ == 0);
  }
  if (in_call_) count(address);
  if (host_->setup().tohost) on_host([&] { host_->poll_tohost(); });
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

void SnowMonitor::reportOutput() const {
  if (host_) host_->report();
}

}  // namespace gem5::snow

// Watches instructions retire, times each of the harness's calls, and stops after the last.
#pragma once

#include <map>
#include <vector>

#include "cpu/base.hh"
#include "params/SnowMonitor.hh"
#include "sim/probe/probe.hh"

namespace gem5::snow {

class SnowMonitor : public ProbeListenerObject {
 public:
  explicit SnowMonitor(const SnowMonitorParams& params);

  void regProbeListeners() override;

  // For each call that ended, rows of: address, times retired, and the cycles charged to it.
  std::vector<std::vector<std::vector<std::uint64_t>>> profiles() const { return profiles_; }
  // For each call that ended, the cycles in which something retired.
  std::vector<std::uint64_t> busyCycles() const { return busy_cycles_; }
  std::vector<std::uint64_t> trap() const;  // mcause, mepc and mtval
  std::uint64_t lastAddress() const { return last_address_; }
  void saveMemory(Addr start, Addr bytes, const std::string& path) const;

 private:
  struct Site {
    std::uint64_t count = 0, cycles = 0;
  };

  void retired(const Addr& address);
  void end_call();

  const SnowMonitorParams& params_;
  bool in_call_ = false;
  Addr last_address_ = 0;
  std::uint64_t last_cycle_ = 0, busy_ = 0, instructions_ = 0;
  std::map<Addr, Site> sites_;
  std::vector<std::vector<std::vector<std::uint64_t>>> profiles_;
  std::vector<std::uint64_t> busy_cycles_;
};

}  // namespace gem5::snow

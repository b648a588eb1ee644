// Watches instructions retire, and times the harness's calls, or those of a program's function.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base_instruction.hpp"
#include "cpu/base.hh"
#include "params/SnowMonitor.hh"
#include "sim/probe/probe.hh"

namespace snowrv {
class Host;
}

namespace gem5::snow {

class SnowMonitor : public ProbeListenerObject {
 public:
  explicit SnowMonitor(const SnowMonitorParams& params);
  ~SnowMonitor() override;

  void regProbeListeners() override;
  void startup() override;

  // A whole program's system calls and semihosting.
  bool serves(std::uint32_t word) const;
  using Arguments = std::array<std::uint64_t, 8>;
  static Operands host_operands();
  std::uint64_t serve(std::uint32_t word, Addr pc, const Arguments& arguments);

  // For each of the harness's calls that ended, or for all of a program's together, rows of:
  // address, times retired, and the cycles charged to it.
  std::vector<std::vector<std::vector<std::uint64_t>>> profiles() const { return profiles_; }
  // For each of those, the cycles in which something retired.
  std::vector<std::uint64_t> busyCycles() const { return busy_cycles_; }
  std::vector<std::uint64_t> trap() const;  // mcause, mepc and mtval
  std::uint64_t lastAddress() const { return last_address_; }
  std::uint64_t calls() const { return calls_; }
  std::int64_t exitCode() const { return exit_code_; }
  void saveMemory(Addr start, Addr bytes, const std::string& path) const;
  void reportOutput() const;

 private:
  struct Site {
    std::uint64_t count = 0, cycles = 0;
  };

  void retired(const Addr& address);
  void follow_harness(Addr address);
  void follow_program(Addr retired);
  template <class Work>
  void on_host(Work work);
  void begin_call(bool has_statistics);
  void count(Addr address);
  void end_call();
  void end_profile();
  ThreadContext& thread() const { return *params_.cpu->getContext(0); }

  const SnowMonitorParams& params_;
  std::unique_ptr<snowrv::Host> host_;
  bool in_call_ = false, has_statistics_ = false;
  std::pair<Addr, Addr> ra_and_sp_;  // after the latest instruction
  Addr last_address_ = 0;
  std::optional<std::uint64_t> last_cycle_;
  std::uint64_t busy_ = 0, instructions_ = 0, calls_ = 0;
  std::int64_t exit_code_ = 0;
  std::map<Addr, Site> sites_;
  std::vector<std::vector<std::vector<std::uint64_t>>> profiles_;
  std::vector<std::uint64_t> busy_cycles_;
};

}  // namespace gem5::snow

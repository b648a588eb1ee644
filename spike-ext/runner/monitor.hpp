// Steps the hart through the harness's calls: times each one, and stops at the first fault.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "../model/pipeline.hpp"
#include "machine.hpp"
#include "request.hpp"
#include "tracer.hpp"

namespace snowrv {

// The cost of one instruction of the program over a whole call.
struct SiteProfile {
  std::uint64_t pc = 0;
  std::string mnemonic;
  std::string text;
  std::string instruction_class;
  std::uint64_t count = 0;
  Cycle cycles = 0;
};

struct CallResult {
  Totals totals;
  std::uint64_t stack_bytes = 0;
  // A hash of the instruction addresses, data addresses, vector lengths and permute indices.
  std::uint64_t footprint = 0;
  std::vector<SiteProfile> profile;
  std::vector<Step> trace;
};

struct Fault {
  std::string kind;  // trap, limit, stray, unclassified, read, write or clobber
  std::uint64_t pc = 0;
  std::string instruction;
  std::uint64_t value = 0;  // the cause of a trap, an address, a limit or a register's number
  std::uint64_t trap_value = 0;
};

class Monitor {
 public:
  explicit Monitor(const Request& request);

  // Runs the harness's next call to its end. Throws a Fault.
  CallResult run_call(const CallRequest& call);

 private:
  struct Site {
    insn_fetch_t fetched{};
    std::optional<Decoded> decoded;
    Timing timing;
    unsigned length = 0;
    SiteProfile profile;
  };

  Site& site_at(reg_t pc);
  std::unique_ptr<Site> make_site(reg_t pc);
  void execute(const Site& site, reg_t pc);
  std::optional<Decoded> decode(const std::string& mnemonic, insn_t insn) const;
  Fault fault(std::string kind, reg_t pc, reg_t value = 0);
  void step(const CallRequest& call, CallResult& result);
  void check_accesses(const CallRequest& call, CallResult& result);
  void extend_footprint(const Decoded& decoded, std::uint64_t& hash);
  std::vector<SiteProfile> take_profile();

  const Request& request_;
  Machine machine_;
  state_t& state_;
  Pipeline pipeline_;
  std::vector<std::unique_ptr<Site>> sites_;  // one for each two bytes of text
  Operation operation_;
  std::optional<Tracer> tracer_;
};

}  // namespace snowrv

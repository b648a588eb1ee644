// Steps the hart through the harness's calls: times each one, and stops at the first fault.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "../model/pipeline.hpp"
#include "caller.hpp"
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
  std::uint64_t value = 0;  // the cause of a trap, an address or a limit
  std::uint64_t trap_value = 0;
  std::string subject;  // the register that was not restored
};

class Monitor {
 public:
  explicit Monitor(const Request& request);

  // Runs the harness's next call to its end. Throws a Fault.
  CallResult run_call(const CallRequest& call);

  // The address of every instruction that any call has run.
  std::vector<std::uint64_t> reached() const;

 private:
  // An instruction of the program, decoded when it is first reached.
  struct Site {
    insn_fetch_t fetched{};
    Site* next = nullptr;  // the one that followed it last time
    std::uint64_t count = 0;
    Cycle cycles = 0;
    bool is_scalar = false;
    Access access;  // a scalar instruction's
    Operation operation;
    Decoded decoded;
  };

  Site& run_to_return(const CallRequest& call, CallResult& result);
  void step(Site& site, const CallRequest& call, CallResult& result);
  void execute_vector(Site& site, const CallRequest& call, std::uint64_t& footprint);
  void execute(const Site& site);
  Site& site_at(reg_t pc, reg_t from);
  std::unique_ptr<Site> make_site(reg_t pc);
  Fault fault(const char* kind, reg_t pc, reg_t value = 0, reg_t trap_value = 0);
  void check(Access access, const Operation& operation, const CallRequest& call,
             CallResult& result);
  std::vector<SiteProfile> take_profile(bool wanted);

  const Request& request_;
  Machine machine_;
  state_t& state_;
  Caller caller_;
  Pipeline pipeline_;
  std::vector<std::unique_ptr<Site>> sites_;  // one for each two bytes of text
  std::vector<Access> accesses_;              // of the latest vector instruction
  std::optional<Tracer> tracer_;
};

}  // namespace snowrv

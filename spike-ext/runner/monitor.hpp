// Steps the hart through the harness's calls or a whole program: times them, and stops at the first
// fault.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "../model/cycle_model.hpp"
#include "caller.hpp"
#include "code.hpp"
#include "machine.hpp"
#include "needs.hpp"
#include "request.hpp"
#include "sampler.hpp"
#include "tracer.hpp"

namespace snowrv {

class Host;

struct CallResult {
  Totals totals;
  std::uint64_t stack_bytes = 0;
  // A hash of the instruction addresses, data addresses, vector lengths and permute indices.
  std::uint64_t footprint = 0;
  // By address, a hash of the operands of each instruction whose time may depend on them.
  std::map<std::uint64_t, std::uint64_t> operands;
  std::vector<SiteProfile> profile;
  std::vector<SiteNeeds> needs;
  std::vector<Step> trace;
  std::vector<Sample> samples;
  std::string printed;  // by a kernel that is being debugged
  // The rest are a whole program's.
  std::uint64_t calls = 0;
  std::uint64_t all_instructions = 0;  // timed or not
  std::int64_t exit_code = 0;
  bool read_time = false;
};

class Monitor {
 public:
  explicit Monitor(const Request& request);
  ~Monitor();

  // Runs the harness's next call to its end, or a whole program. Throws a Fault.
  CallResult run(const CallRequest& call);

  // By a kernel's call that has not ended.
  const std::string& printed() const { return result_.printed; }

  std::vector<std::uint64_t> reached() const { return code_.reached(); }

 private:
  void run_call();
  void run_program();
  void poll_tohost();
  void end_counting();
  template <bool kGuards, class HasEnded>
  [[gnu::flatten, gnu::noinline]] void run_until(HasEnded has_ended);
  template <bool kGuards, bool kInspects>
  void execute_scalars(Block& block);
  void execute_other(Block& block);
  void execute_vector(Block& block);
  void execute(const Instruction& instruction);
  void step_again(reg_t pc);
  void serve(insn_t insn);
  void time(Block& block);
  void time_each(Block& block);
  void inspect(const Instruction& instruction, const Decoded& decoded);
  void watch(reg_t pc, const Decoded& decoded);
  void guard(Access access, const Instruction& instruction);
  Block& block_here();
  reg_t last_pc() const;

  const Request& request_;
  Machine machine_;
  state_t& state_;
  std::unique_ptr<Caller> caller_;  // for the harness's calls
  std::unique_ptr<Host> host_;      // or for a whole program
  Code code_;
  std::unique_ptr<CycleModel> model_;
  std::vector<Access> accesses_;  // of the latest vector instruction
  std::uint64_t retired_ = 0;
  bool counting_ = true;

  // These start again with each call.
  CallRequest call_;
  CallResult result_;
  std::optional<Tracer> tracer_;
  std::optional<NeedsRecorder> needs_;
  std::map<reg_t, std::uint64_t> samples_taken_;
  Block* last_ = nullptr;
  Stalls charged_;  // to some site, since the model was last drained
  std::uint64_t budget_ = 0;
  bool inspects_ = false;      // operands, before each instruction runs
  bool follows_each_ = false;  // through the model
};

}  // namespace snowrv

#include "cycle_model.hpp"

#include "in_order.hpp"
#include "out_of_order.hpp"

namespace snowrv {
namespace {

bool is_return(const Operation& jump) {
  constexpr unsigned kReturnAddress = 1;
  return jump.scalar_result == 0 && jump.scalar_sources[0] == kReturnAddress;
}

}  // namespace

Totals& Totals::operator+=(const Totals& other) {
  cycles += other.cycles;
  issue_cycles += other.issue_cycles;
  instructions += other.instructions;
  stalls = stalls + other.stalls;
  for (const auto event : {&Events::branches, &Events::branch_misses, &Events::icache_misses,
                           &Events::dcache_misses, &Events::line_crossings}) {
    events.*event += other.events.*event;
  }
  return *this;
}

std::unique_ptr<CycleModel> CycleModel::of(const Core& core) {
  if (core.out_of_order) return std::make_unique<OutOfOrder>(core, *core.out_of_order);
  return std::make_unique<InOrder>(core);
}

CycleModel::CycleModel(const Core& core)
    : core_(core),
      branches_(core.predictor.value_or(PredictorShape{})),
      l2_(core.l2),
      predictor_(core.predictor),
      fetched_line_{0, core.l1i ? core.l1i->line_bytes : ~std::uint64_t{0}} {
  Cache* const second_level = l2_ ? &*l2_ : nullptr;
  if (core.l1i) l1i_.emplace(*core.l1i, second_level);
  if (core.l1d) l1d_.emplace(*core.l1d, second_level);
}

Cycle CycleModel::fetch(const Operation& operation, Cycle now) {
  if (!l1i_) return 0;
  fetched_line_.address = (operation.pc + operation.length - 1) & -fetched_line_.bytes;
  const Access bytes{operation.pc, operation.length};
  if (l1i_->hits_at_once(bytes, now)) return 0;
  const MemoryDelay delay = l1i_->access({&bytes, 1}, false, now);
  totals_.events.icache_misses += delay.misses;
  return delay.arrival;
}

[[gnu::noinline]] unsigned CycleModel::count_crossings(Accesses accesses, bool is_vector) {
  const unsigned beat_bytes = core_.vector.memory_width / 8;
  unsigned cycles = 0;
  for (const Access access : accesses) {
    if (!is_vector && (access.address & (access.bytes - 1)) != 0 && core_.misaligned) {
      const auto [word_bytes, more] = *core_.misaligned;
      cycles += (access.address & (word_bytes - 1)) + access.bytes > word_bytes ? more : 0;
    }
    if (const unsigned crossings = l1d_ ? l1d_->cache().crossings(access, beat_bytes) : 0) {
      totals_.events.line_crossings += crossings;
      cycles += crossings * core_.crossing_cycles;
    }
  }
  return cycles;
}

bool CycleModel::mispredicts(const Operation& operation) {
  totals_.events.branches += operation.conditional;
  if (!predictor_) return false;
  bool wrong = false;
  if (operation.conditional) {
    wrong = predictor_->mispredicts(operation.pc, operation.taken);
  } else if (operation.taken) {
    // MinorCPU keeps a stack for returns. It knows another jump's target only from an earlier run.
    wrong = core_.minor.taken_branch_cycles > 0 && !is_return(operation) &&
            jumps_seen_.insert(operation.pc).second;
  } else if (core_.predicts_vl && operation.vl_choice) {
    wrong = vl_predictor_.mispredicts(operation.pc, *operation.vl_choice);
  }
  totals_.events.branch_misses += wrong;
  return wrong;
}

}  // namespace snowrv

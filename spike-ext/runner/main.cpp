// Spike with the cycle model. Reads a request on standard input and reports on standard output.
#include <exception>
#include <iostream>
#include <nlohmann/json.hpp>

#include "monitor.hpp"
#include "request.hpp"

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void from_json(const json& source, std::optional<T>& value) {
    if (!source.is_null()) value = source.get<T>();
  }
  static void to_json(json& target, const std::optional<T>& value) {
    if (value) target = *value;
  }
};

namespace snowrv {

#define FIELDS NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE
FIELDS(Timing, unit, latency, lead, runs_alone)
FIELDS(Rule, name, patterns, conditions, formulas, unit, engine, pipes, waits_for_result, chains,
       shares_write_port)
FIELDS(UnitKind, count, has_write_port, issue_queue)
FIELDS(VectorUnit, dlen, memory_width, charges_by_lmul, chaining, queue, loads_wait_for_stores)
FIELDS(CacheShape, sets, ways, line_bytes, miss_cycles, misses_in_flight, prefetch_lines,
       store_buffer, replay_cycles)
FIELDS(PredictorShape, entries, history_bits, tagged_tables, miss_cycles, straddle_cycles,
       taken_cycles)
FIELDS(MinorCosts, micro_ops, access_ends_cycle, taken_branch_cycles, commit_window)
FIELDS(WindowShape, reorder_buffer, issue_queue, load_queue, store_queue, rename_registers,
       split_queue, line_cycles, store_cycles, release_cycles)
FIELDS(Misaligned, word_bytes, cycles)
FIELDS(Core, issue_width, vector, units, classes, rules, predictor, l1i, l1d, l2, crossing_cycles,
       store_to_load_cycles, misaligned, writes_back_in_order, predicts_vl, minor, out_of_order)
FIELDS(RegisterField, low, width, base, span, size, is_early)
FIELDS(MemoryForm, addressing, bytes, stores)
FIELDS(Form, timing_class, results, sources, memory, reads_vl, writes_vl, may_leak, traits)
FIELDS(DecodeTable, registers, forms, patterns)
FIELDS(Region, start, bytes, writable, blank)
FIELDS(Window, start, skip, count)
FIELDS(CallRequest, buffers, arguments, float_arguments, instruction_limit, vl_multiple, profiled,
       stalls_profiled, watched, traced, sampled)
FIELDS(Harness, call, resume)
FIELDS(Request, isa, plugin, memory_file, memory_base, entry, text, constants, stack, unmapped,
       harness, is_program, core, decode_table, calls)

FIELDS(Stalls, SNOWRV_STALL_CAUSES)
FIELDS(Events, branches, branch_misses, icache_misses, dcache_misses, line_crossings)
FIELDS(Totals, cycles, issue_cycles, instructions, stalls, events)
FIELDS(Demand, latency, outruns_datapath)
FIELDS(SiteProfile, pc, mnemonic, text, instruction_class, pattern, count, cycles, stalls, demand)
FIELDS(PipeUse, unit, pipe, choice, cycles)
FIELDS(Dependence, pc, age, count, delay)
FIELDS(SiteNeeds, pc, taken, slots, split_slots, pipes, dependences)
FIELDS(Producer, index, pc)
FIELDS(Step, index, pc, issue, start, unit_free, ready, dispatch, commit, cycles_before, cycles,
       stalls, waited_for, addresses, sew, vector_result)
FIELDS(Sample, pattern, word, element_bytes, elements, scalars, vectors, sources)
FIELDS(CallResult, totals, stack_bytes, footprint, operands, profile, needs, trace, samples,
       printed, calls, all_instructions, exit_code, read_time)
FIELDS(Fault, kind, pc, instruction, value, trap_value, subject)
#undef FIELDS

namespace {

nlohmann::json run(const Request& request) {
  nlohmann::json report = {{"calls", nlohmann::json::array()}, {"fault", nullptr}};
  Monitor monitor(request);
  try {
    for (const CallRequest& call : request.calls) report["calls"].push_back(monitor.run(call));
  } catch (const Fault& fault) {
    report["fault"] = fault;
  }
  report["reached"] = monitor.reached();
  report["printed"] = monitor.printed();
  return report;
}

}  // namespace
}  // namespace snowrv

int main() try {
  const nlohmann::json report = snowrv::run(nlohmann::json::parse(std::cin).get<snowrv::Request>());
  // What a kernel prints need not be UTF-8.
  std::cout << report.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

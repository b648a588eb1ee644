#include "decoder.hpp"

#include <algorithm>

#include "host_call.hpp"
#include "scalar_instruction.hpp"

namespace gem5::snow {
namespace {

// The others need more of gem5's own machinery than ScalarInstruction passes on.
bool takes_our_class(const StaticInst& stock, RiscvISA::ExtMachInst word) {
  const bool is_system = word.opcode == 0x73 || word.opcode == 0x0F || word.opcode == 0x7B;
  return !is_system && !stock.isMemRef() && !stock.isMacroop() && stock.opClass() != No_OpClass;
}

// Only a platform's timer would move gem5's `time`.
RiscvISA::ExtMachInst with_cycles_for_time(RiscvISA::ExtMachInst word) {
  if (word.opcode == 0x73 && word.funct12 == RiscvISA::CSR_TIME) word.funct12 = RiscvISA::CSR_CYCLE;
  return word;
}

}  // namespace

SnowDecoder::SnowDecoder(const SnowDecoderParams& params)
    : Decoder(params),
      monitor_name_(params.monitor),
      machine_{
          vlen,       params.dlen, params.memory_width, params.chaining, params.charges_by_lmul,
          params.xlen} {
  for (std::size_t i = 0; i < params.op_classes.size(); ++i) {
    Timing& timing = timings_.emplace_back();
    timing.op_class = params.op_classes[i];
    timing.port_cycles = params.port_cycles[i];
    for (unsigned token = 0; token < kTokens; ++token) {
      if (params.awaited_tokens[i] >> token & 1) timing.awaited_tokens.push_back(token);
      if (params.own_tokens[i] >> token & 1) timing.own_token.push_back(token);
    }
  }
  for (std::size_t i = 0; i < params.matches.size(); ++i) {
    patterns_.push_back({params.matches[i], params.masks[i], params.pattern_classes[i]});
  }
}

const Timing* SnowDecoder::timing_of(std::uint32_t word) const {
  const auto found = std::find_if(patterns_.begin(), patterns_.end(), [&](const Pattern& pattern) {
    return (word & pattern.mask) == pattern.match;
  });
  return found == patterns_.end() ? nullptr : &timings_[found->timing];
}

StaticInstPtr SnowDecoder::decode(PCStateBase& pc) {
  const StaticInstPtr scalar = Decoder::decode(pc);
  if (!scalar) return nullptr;
  latest_ = config_of(pc);
  return rvv::is_vector(emi.instBits) ? decode_vector(pc.instAddr()) : scalar;
}

// gem5 asks again for each vl and vtype, which no scalar instruction depends on.
StaticInstPtr SnowDecoder::decodeInst(RiscvISA::ExtMachInst word) {
  StaticInstPtr& instruction = scalars_[word.instBits];
  if (instruction) return instruction;
  if (rvv::is_vector(word.instBits)) return instruction = new IllegalInstruction(word);
  auto& monitor = dynamic_cast<SnowMonitor&>(*SimObject::find(monitor_name_.c_str()));
  if (monitor.serves(word.instBits)) return instruction = make_host_call(word, monitor);
  instruction = Decoder::decodeInst(with_cycles_for_time(word));
  const Timing* const timing = timing_of(word.instBits);
  if (timing && takes_our_class(*instruction, word)) {
    instruction = new ScalarInstruction(word, instruction, *timing, latest_);
  }
  return instruction;
}

StaticInstPtr SnowDecoder::decode_vector(Addr address) {
  const std::uint32_t word = emi.instBits;
  std::optional<rvv::ConfigChange> change = rvv::decode_config(word, latest_, machine_);
  rvv::Config next;
  if (change) {
    // An instruction with register operands does what it did last, or at first asks for VLMAX.
    const auto last = history_.find(address);
    const bool is_guess = !change->scalar_sources.empty() && last != history_.end();
    next = is_guess ? last->second : change->compute({UINT64_MAX, latest_.vtype}).config;
  }
  StaticInstPtr& instruction =
      decoded_[{word, latest_.vtype, latest_.vl, latest_.vstart, next.vtype, next.vl, next.vstart}];
  if (instruction) return instruction;

  const Timing* const timing = timing_of(word);
  if (timing && change) {
    instruction = new ConfigInstruction(emi, *timing, std::move(*change), next, history_);
  } else if (auto cracked = rvv::crack(word, latest_, machine_); timing && cracked) {
    instruction = make_micro_ops(std::move(*cracked), *timing);
  } else {
    instruction = new IllegalInstruction(emi);
  }
  return instruction;
}

StaticInstPtr SnowDecoder::make_micro_ops(rvv::Cracked cracked, const Timing& own) const {
  using Role = rvv::MicroOp::Role;
  const rvv::MicroOp& first = cracked.micro_ops.front();
  rvv::MicroOp idle;
  idle.sources = first.sources, idle.scalar_sources = first.scalar_sources, idle.is_scalar = true;
  cracked.micro_ops.insert(cracked.micro_ops.begin(), own.port_cycles, idle);

  std::vector<StaticInstPtr> parts;
  for (rvv::MicroOp& micro_op : cracked.micro_ops) {
    // The first classes are those of the other roles.
    const Timing& timing =
        micro_op.role == Role::kWork ? own : timings_[std::size_t(micro_op.role)];
    parts.emplace_back(new VectorMicroOp(emi, cracked.text, timing, std::move(micro_op), vlen));
  }
  if (parts.size() == 1) return parts.front();
  return new MacroOp(emi, cracked.text, std::move(parts));
}

}  // namespace gem5::snow

#include "decoder.hpp"

#include "scalar_instruction.hpp"

namespace gem5::snow {
namespace {

// Nothing for those that keep gem5's own class.
const char* scalar_class(StaticInst& stock, RiscvISA::ExtMachInst word) {
  const bool is_system = word.opcode == 0x73 || word.opcode == 0x0F || word.opcode == 0x7B;
  if (is_system || stock.isMemRef() || stock.isMacroop() || stock.isFloating()) return nullptr;
  if (stock.isControl()) return stock.isCondCtrl() ? "branch" : "jump";
  if (stock.getName().rfind("clmul", 0) == 0) return "clmul";
  if (stock.opClass() == IntMultOp) return "multiply";
  if (stock.opClass() == IntDivOp) return "divide";
  return stock.opClass() == IntAluOp ? "alu" : nullptr;
}

}  // namespace

SnowDecoder::SnowDecoder(const SnowDecoderParams& params)
    : Decoder(params), machine_{vlen, params.dlen, params.chaining} {
  for (std::size_t i = 0; i < params.classes.size(); ++i) {
    Timing& timing = timings_[params.classes[i]];
    timing.op_class = params.op_classes[i];
    for (unsigned token = 0; token < kTokens; ++token) {
      if (params.awaited_tokens[i] >> token & 1) timing.awaited_tokens.push_back(token);
      if (params.own_tokens[i] >> token & 1) timing.own_token.push_back(token);
    }
  }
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
  instruction = Decoder::decodeInst(word);
  if (const char* const name = scalar_class(*instruction, word)) {
    instruction = new ScalarInstruction(word, instruction, timings_.at(name), latest_);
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

  if (change) {
    const Timing& timing = timings_.at(change->changes_state ? "vector.config" : "alu");
    instruction = new ConfigInstruction(emi, timing, std::move(*change), next, history_);
  } else if (auto cracked = rvv::crack(word, latest_, machine_)) {
    instruction = make_micro_ops(std::move(*cracked));
  } else {
    instruction = new IllegalInstruction(emi);
  }
  return instruction;
}

StaticInstPtr SnowDecoder::make_micro_ops(rvv::Cracked cracked) const {
  std::vector<StaticInstPtr> parts;
  for (rvv::MicroOp& micro_op : cracked.micro_ops) {
    const Timing& timing = timings_.at(micro_op.timing_class);
    parts.emplace_back(new VectorMicroOp(emi, cracked.text, timing, std::move(micro_op), vlen));
  }
  if (parts.size() == 1) return parts.front();
  return new VectorMacroOp(emi, cracked.text, std::move(parts));
}

}  // namespace gem5::snow

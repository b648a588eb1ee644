// gem5's RISC-V decoder, with our vector unit in place of its own.
#pragma once

#include <map>
#include <tuple>

#include "arch/riscv/decoder.hh"
#include "params/SnowDecoder.hh"
#include "vector_instruction.hpp"

namespace gem5::snow {

class SnowDecoder : public RiscvISA::Decoder {
 public:
  explicit SnowDecoder(const SnowDecoderParams& params);

  StaticInstPtr decode(PCStateBase& pc) override;

 private:
  // The word, the configuration before it and the predicted one after.
  using Key = std::tuple<std::uint32_t, std::uint64_t, unsigned, unsigned, std::uint64_t, unsigned,
                         unsigned>;

  // A row of the timing table.
  struct Pattern {
    std::uint32_t match, mask;
    std::size_t timing;
  };

  const Timing* timing_of(std::uint32_t word) const;
  StaticInstPtr decodeInst(RiscvISA::ExtMachInst word) override;
  StaticInstPtr decode_vector(Addr address);
  StaticInstPtr make_micro_ops(rvv::Cracked cracked, const Timing& own) const;

  std::string monitor_name_;
  rvv::Machine machine_;
  std::vector<Timing> timings_;
  std::vector<Pattern> patterns_;
  rvv::Config latest_;
  ConfigHistory history_;
  std::map<Key, StaticInstPtr> decoded_;
  std::unordered_map<std::uint32_t, StaticInstPtr> scalars_;
};

}  // namespace gem5::snow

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

  StaticInstPtr decodeInst(RiscvISA::ExtMachInst word) override;
  StaticInstPtr decode_vector(Addr address);
  StaticInstPtr make_micro_ops(rvv::Cracked cracked) const;

  rvv::Machine machine_;
  std::map<std::string, Timing> timings_;
  rvv::Config latest_;
  ConfigHistory history_;
  std::map<Key, StaticInstPtr> decoded_;
  std::unordered_map<std::uint32_t, StaticInstPtr> scalars_;
};

}  // namespace gem5::snow

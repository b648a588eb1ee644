// The instructions that read or change vl, vtype and vstart.
#include <algorithm>

#include "encoding.hpp"

namespace snowrv::rvv {
namespace {

constexpr unsigned kVstart = 0x008, kVl = 0xC20, kVtype = 0xC21, kVlenb = 0xC22;

using Scalars = std::array<std::uint64_t, 2>;

ConfigChange::Outcome configure(std::uint64_t vtype, std::uint64_t wanted, Machine machine) {
  Config config{.vtype = vtype};
  const unsigned widest = 8 * std::min(config.lmul_eighths(), 8U);
  if (vtype >> 8 || config.lmul_eighths() > 64 || config.sew() > widest) return {};
  config.vl = std::min<std::uint64_t>(wanted, config.vlmax(machine));
  return {config, config.vl};
}

std::string vtype_text(std::uint64_t vtype) {
  const Config config{.vtype = vtype};
  const unsigned eighths = config.lmul_eighths();
  return "e" + std::to_string(config.sew()) +
         (eighths < 8 ? ", mf" + std::to_string(8 / eighths)
                      : ", m" + std::to_string(eighths / 8)) +
         (config.keeps_tail() ? ", tu" : ", ta") + (config.keeps_inactive() ? ", mu" : ", ma");
}

std::optional<ConfigChange> decode_set(const Context& it) {
  const bool from_immediate = it.field(30, 2) == 3;
  const bool from_register = it.field(31, 1) && !from_immediate;
  if (from_register && it.field(25, 6) != 0) return std::nullopt;
  const std::uint64_t vtype = it.field(20, from_immediate ? 10 : 11);

  ConfigChange change{
      .text = assembly(
          from_immediate  ? "vsetivli"
          : from_register ? "vsetvl"
                          : "vsetvli",
          {scalar_name(it.vd()), from_immediate ? std::to_string(it.vs1()) : scalar_name(it.vs1()),
           from_register ? scalar_name(it.vs2()) : vtype_text(vtype)}),
      .scalar_result = it.vd()};
  if (from_register || (!from_immediate && it.vs1() != 0)) change.scalar_sources = {it.vs1()};
  if (from_register) change.scalar_sources.push_back(it.vs2());
  change.compute = [=](const Scalars& scalars) {
    std::uint64_t wanted = from_immediate ? it.vs1() : scalars[0];
    if (!from_immediate && it.vs1() == 0) wanted = it.vd() == 0 ? it.config.vl : UINT64_MAX;
    return configure(from_register ? scalars[1] : vtype, wanted, it.machine);
  };
  return change;
}

std::optional<ConfigChange> decode_csr(const Context& it) {
  enum : std::uint8_t { kWrite = 1, kSet, kClear };
  const unsigned csr = it.field(20, 12), operation = it.funct3() % 4;
  const bool from_immediate = it.funct3() > 4, writes = operation == kWrite || it.vs1() != 0;
  if (writes && csr != kVstart) return std::nullopt;
  const auto [name, old] = csr == kVl      ? std::pair("vl", std::uint64_t{it.config.vl})
                           : csr == kVtype ? std::pair("vtype", it.config.vtype)
                           : csr == kVlenb ? std::pair("vlenb", std::uint64_t{it.machine.vlen / 8})
                                           : std::pair("vstart", std::uint64_t{it.config.vstart});

  ConfigChange change{.text = {}, .changes_state = writes, .scalar_result = it.vd()};
  const std::string mnemonic =
      std::string("csrr") + " wsc"[operation] + (from_immediate ? "i" : "");
  change.text =
      assembly(mnemonic, {scalar_name(it.vd()), name,
                          from_immediate ? std::to_string(it.vs1()) : scalar_name(it.vs1())});
  if (!from_immediate && it.vs1() != 0) change.scalar_sources = {it.vs1()};
  change.compute = [=, old = old](const Scalars& scalars) {
    const std::uint64_t operand = from_immediate || it.vs1() == 0 ? it.vs1() : scalars[0];
    const std::uint64_t value = operation == kWrite ? operand
                                : operation == kSet ? old | operand
                                                    : old & ~operand;
    Config config = it.config;
    if (writes) config.vstart = value % it.machine.vlen;
    return ConfigChange::Outcome{config, old};
  };
  return change;
}

}  // namespace

bool names_config_register(const Context& it) {
  const unsigned csr = it.field(20, 12);
  return it.opcode() == kSystemOpcode && it.funct3() % 4 != 0 &&
         (csr == kVstart || (csr >= kVl && csr <= kVlenb));
}

std::optional<ConfigChange> decode_config(std::uint32_t word, Config config, Machine machine) {
  const Context it{word, config, machine};
  if (names_config_register(it)) return decode_csr(it);
  if (it.opcode() == kArithmeticOpcode && it.funct3() == kSetConfig) return decode_set(it);
  return std::nullopt;
}

}  // namespace snowrv::rvv

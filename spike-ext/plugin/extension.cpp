// Registers each extension of the decode table with Spike, for --extlib and --isa=..._x<name>.
#include <riscv/extension.h>

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decode_table.hpp"
#include "execute.hpp"

namespace snowrv {
namespace {

// Whether it is the same instruction as the row before, at another SEW.
bool continues(std::size_t row) {
  return row > 0 && row < kInstructions.size() &&
         kInstructions[row].match == kInstructions[row - 1].match;
}

// Spike calls plain functions, so each row of the table gets its own.
template <std::size_t Row>
reg_t execute_row(processor_t* hart, insn_t insn, reg_t pc) {
  std::size_t row = Row;
  while (continues(row + 1) && kInstructions[row].sew != hart->VU.vsew) ++row;
  execute(kInstructions[row], *hart, insn);
  return pc + insn.length();
}

constexpr auto kHandlers = []<std::size_t... Row>(std::index_sequence<Row...>) {
  return std::array<insn_func_t, sizeof...(Row)>{execute_row<Row>...};
}(std::make_index_sequence<kInstructions.size()>());

// Prints all the operands of one instruction.
class OperandText : public arg_t {
 public:
  explicit OperandText(const Instruction& instruction) : instruction_(instruction) {}

  std::string to_string(insn_t insn) const override {
    return instruction_.operand_text(insn.bits(), [](unsigned number) {
      return (number < kFirstFloatRegister ? xpr_name : fpr_name)[number % kFirstFloatRegister];
    });
  }

 private:
  const Instruction& instruction_;
};

class Extension : public extension_t {
 public:
  explicit Extension(const char* name) : name_(name) {
    for (std::size_t row = 0; row < kInstructions.size(); ++row) {
      if (kInstructions[row].extension != std::string_view(name) || continues(row)) continue;
      rows_.push_back(row);
      operands_.emplace_back(kInstructions[row]);
    }
  }

  const char* name() const override { return name_; }

  std::vector<insn_desc_t> get_instructions(const processor_t&) override {
    std::vector<insn_desc_t> descriptions;
    for (const std::size_t row : rows_) {
      const insn_func_t run = kHandlers[row];
      descriptions.push_back({kInstructions[row].match, kInstructions[row].mask, run, run, run, run,
                              run, run, run, run});
    }
    return descriptions;
  }

  // Spike takes ownership of the results.
  std::vector<disasm_insn_t*> get_disasms(const processor_t*) override {
    std::vector<disasm_insn_t*> entries;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Instruction& instruction = kInstructions[rows_[i]];
      entries.push_back(new disasm_insn_t(instruction.mnemonic, instruction.match, instruction.mask,
                                          {&operands_[i]}));
    }
    return entries;
  }

 private:
  const char* name_;
  std::vector<std::size_t> rows_;
  std::vector<OperandText> operands_;
};

[[gnu::constructor]] void register_extensions() {
  for (const char* name : kExtensions) {
    register_extension(name, [name] { return new Extension(name); });
  }
}

}  // namespace
}  // namespace snowrv

snowrv::Probe* snowrv_probe(const processor_t* hart) {
  static std::map<const processor_t*, snowrv::Probe> probes;
  const auto [found, is_new] = probes.try_emplace(hart);
  if (is_new) found->second.state.resize(snowrv::kStateRegisters * snowrv::kStateBytes);
  return &found->second;
}

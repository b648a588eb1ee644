#include "machine.hpp"

#include <dlfcn.h>
#include <fcntl.h>
#include <riscv/disasm.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <system_error>

namespace snowrv {
namespace {

// The mapping lasts until the process ends.
std::span<char> map_file(const std::string& path, int sharing) {
  const std::size_t size = std::filesystem::file_size(path);
  const int file = open(path.c_str(), O_RDWR);
  if (file < 0) throw std::system_error(errno, std::generic_category(), path);
  void* const bytes = mmap(nullptr, size, PROT_READ | PROT_WRITE, sharing, file, 0);
  if (bytes == MAP_FAILED) throw std::system_error(errno, std::generic_category(), path);
  close(file);
  return {static_cast<char*>(bytes), size};
}

struct UnaryOperands : arg_t {
  std::string to_string(insn_t insn) const override {
    return std::string(xpr_name[insn.rd()]) + ", " + xpr_name[insn.rs1()];
  }
};

// Spike runs it, but its disassembler knows only RV64's encoding.
void name_rv32_rev8(const disassembler_t& disassembler) {
  static const UnaryOperands operands;
  const_cast<disassembler_t&>(disassembler)
      .add_insn(new disasm_insn_t("rev8", MATCH_REV8_RV32, MASK_REV8_RV32, {&operands}));
}

}  // namespace

Machine::Machine(const Request& request)
    : base_(request.memory_base),
      unmapped_(request.unmapped),
      memory_(map_file(request.memory_file,
                       request.is_program ? MAP_PRIVATE | MAP_NORESERVE : MAP_SHARED)) {
  // The same plug-in, loaded the same way, as for `spike --extlib`.
  void* const plugin = dlopen(request.plugin.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (!plugin) throw std::runtime_error(dlerror());
  debug_mmu = nullptr;
  cfg_.isa = request.isa.c_str();
  cfg_.trigger_count = 0;
  hart_ =
      std::make_unique<processor_t>(cfg_.isa, cfg_.priv, &cfg_, this, 0, false, stderr, std::cerr);
  probe_ = reinterpret_cast<decltype(&snowrv_probe)>(dlsym(plugin, "snowrv_probe"))(hart_.get());
  address_mask_ = ~reg_t{0} >> (64 - hart_->get_xlen());
  if (hart_->get_xlen() == 32) name_rv32_rev8(*hart_->get_disassembler());
  harts_[0] = hart_.get();
  hart_->get_state()->pc = request.entry;
}

}  // namespace snowrv

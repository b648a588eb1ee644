#include "caller.hpp"

#include <riscv/disasm.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace snowrv {
namespace {

constexpr unsigned kFirstArgument = 10, kRegisterArguments = 8;
constexpr std::array kSaved = {8, 9, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27};  // s and fs alike
constexpr std::array kFixed = {2, 3, 4};                                       // sp, gp and tp
constexpr std::uint64_t kFirstScrambledBytes = 1 << 16;  // of a stack that starts as zeros

std::string describe(char file, int number, const char* name) {
  return file + std::to_string(number) + " (" + name + ")";
}

}  // namespace

Caller::Caller(Machine& machine, const Region& stack)
    : machine_(machine),
      state_(*machine.hart().get_state()),
      stack_(stack),
      dirty_stack_bytes_(kFirstScrambledBytes) {}

void Caller::begin(const CallRequest& call) {
  of_harness_ = state_.XPR;
  const unsigned arguments = std::min(call.arguments, kRegisterArguments);
  for (unsigned i = X_SP + 1; i < NXPR; ++i) {
    if (i < kFirstArgument || i >= kFirstArgument + arguments) {
      const reg_t noise = random_();
      state_.XPR.write(i, machine_.hart().get_xlen() == 32 ? std::int32_t(noise) : noise);
    }
  }
  for (unsigned i = 0; i < NFPR; ++i) {
    if (i < kFirstArgument || i >= kFirstArgument + call.float_arguments) {
      state_.FPR.write(i, {random_(), ~std::uint64_t{0}});
    }
  }
  if (machine_.hart().extension_enabled('F')) {
    state_.fflags->write(0);
    state_.frm->write(0);
  }
  machine_.hart().get_mmu()->yield_load_reservation();
  if (vectorUnit_t& unit = machine_.hart().VU; machine_.hart().any_vector_extensions()) {
    scramble(unit.reg_file, NVPR * unit.vlenb);
    unit.set_vl(0, 0, 0, ~reg_t{0});  // illegal, as after a reset
    unit.vxrm->write(0);
    unit.vxsat->write(0);
  }
  scramble(machine_.probe().state.data(), machine_.probe().state.size());
  integers_ = state_.XPR;
  floats_ = state_.FPR;

  const std::uint64_t lowest = stack_.start + stack_.bytes - dirty_stack_bytes_;
  const std::uint64_t top = machine_.address_in(X_SP);
  if (lowest < top) scramble(machine_.addr_to_mem(lowest), top - lowest);
  for (const Region& buffer : call.buffers) {
    if (buffer.blank && buffer.bytes)
      std::memset(machine_.addr_to_mem(buffer.start), 0xFF, buffer.bytes);
  }
}

std::optional<std::string> Caller::end(std::uint64_t stack_bytes) {
  dirty_stack_bytes_ = stack_bytes;
  for (const int i : kFixed) {
    if (state_.XPR[i] != integers_[i]) return describe('x', i, xpr_name[i]);
  }
  for (const int i : kSaved) {
    if (state_.XPR[i] != integers_[i]) return describe('x', i, xpr_name[i]);
    if (state_.FPR[i].v[0] != floats_[i].v[0]) return describe('f', i, fpr_name[i]);
    state_.XPR.write(i, of_harness_[i]);
  }
  return std::nullopt;
}

void Caller::scramble(void* bytes, std::size_t size) {
  for (std::size_t at = 0; at < size; at += sizeof(std::uint64_t)) {
    const std::uint64_t word = random_();
    std::memcpy(static_cast<char*>(bytes) + at, &word, std::min(sizeof word, size - at));
  }
}

}  // namespace snowrv

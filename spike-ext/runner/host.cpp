#include "host.hpp"

#include <algorithm>
#include <cstring>
#include <string_view>

namespace snowrv {
namespace {

constexpr unsigned kA0 = 10, kA1 = 11, kA2 = 12, kA7 = 17;
constexpr std::size_t kMostOutput = 16 << 20;

// Linux's numbers, which newlib uses.
enum SystemCall : std::uint8_t {
  kClose = 57,
  kSeek = 62,
  kRead = 63,
  kWrite = 64,
  kStatus = 80,
  kExit = 93,
  kExitGroup = 94,
  kBreak = 214,
};

enum Semihosting : std::uint8_t {
  kOpenFile = 0x01,
  kCloseFile = 0x02,
  kWriteCharacter = 0x03,
  kWriteString = 0x04,
  kWriteFile = 0x05,
  kReadFile = 0x06,
  kReadCharacter = 0x07,
  kIsTerminal = 0x09,
  kFileLength = 0x0C,
  kErrorNumber = 0x13,
  kCommandLine = 0x15,
  kStop = 0x18,
  kStopWithStatus = 0x20,
};

// The file through which a program learns that it may give an exit status.
constexpr std::string_view kFeatures = "SHFB\x01";
constexpr std::int64_t kTerminalHandle = 1, kFeaturesHandle = 3;

bool is_counter(insn_t insn) {
  const bool only_reads = (insn.bits() & MASK_CSRRS) == MATCH_CSRRS && insn.rs1() == 0;
  const auto counters = {CSR_CYCLE, CSR_TIME, CSR_INSTRET, CSR_MCYCLE, CSR_MINSTRET};
  return only_reads && std::ranges::count(counters, insn.csr()) > 0;
}

}  // namespace

Host::Host(Machine& machine, const ProgramRequest& program)
    : machine_(machine),
      state_(*machine.hart().get_state()),
      program_(program),
      break_(program.heap.start) {
  state_.XPR.write(X_SP, program.stack_pointer);  // it points at zeros: no arguments
  state_.mstatus->write(state_.mstatus->read() | MSTATUS_FS | MSTATUS_VS);
}

bool Host::serves(insn_t insn) {
  return insn.bits() == MATCH_ECALL || insn.bits() == MATCH_EBREAK || is_counter(insn);
}

void Host::serve(insn_t insn, std::uint64_t cycles, std::uint64_t instructions) {
  if (is_counter(insn)) {
    const bool counts_instructions = insn.csr() == CSR_INSTRET || insn.csr() == CSR_MINSTRET;
    state_.XPR.write(insn.rd(), counts_instructions ? instructions : cycles);
  } else {
    state_.XPR.write(kA0, insn.bits() == MATCH_ECALL ? system_call() : semihosting_call());
  }
  state_.pc += insn.length();
}

std::int64_t Host::system_call() {
  constexpr std::int64_t kBadFile = -9, kNotSeekable = -29;
  constexpr std::uint64_t kStatusBytes = 128, kModeOffset = 16;
  constexpr std::uint32_t kCharacterDevice = 0020000;
  const reg_t first = state_.XPR[kA0], second = state_.XPR[kA1], third = state_.XPR[kA2];
  switch (state_.XPR[kA7]) {
    case kWrite:
      if (first != 1 && first != 2) return kBadFile;
      print(second, third);
      return std::int64_t(third);
    case kStatus:
      std::ranges::fill(bytes(second, kStatusBytes), 0);
      std::memcpy(bytes(second + kModeOffset, 4).data(), &kCharacterDevice, 4);
      return 0;
    case kBreak:
      if (program_.heap.holds(first, 0)) break_ = first;
      return std::int64_t(break_);
    case kSeek:
      return kNotSeekable;
    case kRead:  // the input is empty
    case kClose:
      return 0;
    case kExit:
    case kExitGroup:
      throw Exit{std::int32_t(first)};
    default:
      throw Refusal{"system call", state_.XPR[kA7]};
  }
}

std::int64_t Host::semihosting_call() {
  constexpr std::uint32_t kMarker = 0x01F01013;  // slli zero, zero, 31
  constexpr std::uint64_t kEndedItself = 0x20026;
  if (std::uint32_t(word(state_.pc - 4)) != kMarker) throw Refusal{"trap", CAUSE_BREAKPOINT};
  const reg_t block = state_.XPR[kA1];
  const auto field = [&](std::uint64_t index) { return word(block + 8 * index); };
  switch (state_.XPR[kA0]) {
    case kOpenFile: {
      const auto given = bytes(field(0), field(2));
      const std::string_view name(given.data(), given.size());
      features_read_ = 0;
      return name == ":tt"                     ? kTerminalHandle
             : name == ":semihosting-features" ? kFeaturesHandle
                                               : -1;
    }
    case kWriteCharacter:
      print(block, 1);
      return 0;
    case kWriteString:
      for (reg_t at = block; bytes(at, 1)[0] != 0; ++at) print(at, 1);
      return 0;
    case kWriteFile:
      print(field(1), field(2));
      return 0;
    case kReadFile: {  // it returns how many bytes it did not read
      const auto part =
          kFeatures.substr(features_read_, field(0) == kFeaturesHandle ? field(2) : 0);
      std::ranges::copy(part, bytes(field(1), part.size()).begin());
      features_read_ += part.size();
      return std::int64_t(field(2) - part.size());
    }
    case kFileLength:
      return kFeatures.size();
    case kIsTerminal:
      return 1;
    case kCloseFile:
    case kErrorNumber:
      return 0;
    case kReadCharacter:
    case kCommandLine:
      return -1;
    case kStop:
    case kStopWithStatus:
      throw Exit{field(0) == kEndedItself ? std::int32_t(field(1)) : 1};
    default:
      throw Refusal{"semihosting call", state_.XPR[kA0]};
  }
}

std::span<char> Host::bytes(std::uint64_t address, std::uint64_t size) {
  if (size == 0) return {};
  char* const first = machine_.addr_to_mem(address);
  if (!first || size > kMostOutput || !machine_.addr_to_mem(address + size - 1)) {
    throw Refusal{"bad address", address};
  }
  return {first, size};
}

std::uint64_t Host::word(std::uint64_t address) {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes(address, sizeof value).data(), sizeof value);
  return value;
}

void Host::print(std::uint64_t address, std::uint64_t size) {
  const auto text = bytes(address, size);
  output_.append(text.begin(), text.end());
  if (output_.size() > kMostOutput) throw Refusal{"output", kMostOutput};
}

}  // namespace snowrv

// The little that a whole program asks of its surroundings: newlib's system calls, and semihosting.
//
// gem5 compiles this header too, as C++17.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace snowrv {

// The program has ended, or has asked for something that is not there.
struct Exit {
  std::int64_t status = 0;
};
struct Refusal {
  const char* kind;
  std::uint64_t value = 0;
};

class Host {
 public:
  static constexpr std::uint32_t kEcall = 0x00000073, kEbreak = 0x00100073;
  static constexpr unsigned kA0 = 10, kA1 = 11, kA2 = 12, kA7 = 17;
  static constexpr std::size_t kMostOutput = 16 << 20;

  // Each throws a Refusal at a bad address.
  struct Memory {
    std::function<std::string(std::uint64_t address, std::uint64_t size)> read;
    std::function<void(std::uint64_t address, std::string_view bytes)> write;
  };
  struct Arguments {
    std::uint64_t a0, a1, a2, a7;
  };

  Host(Memory memory, std::uint64_t heap_start, std::uint64_t heap_end, unsigned xlen)
      : memory_(std::move(memory)), xlen_(xlen), heap_start_(heap_start), heap_end_(heap_end) {}

  // The simulators keep RV32's registers sign-extended.
  std::uint64_t address(std::uint64_t value) const { return value << (64 - xlen_) >> (64 - xlen_); }

  static bool serves(std::uint64_t word) { return word == kEcall || word == kEbreak; }

  // Does what the instruction at `pc` asks, and returns the new a0. Throws an Exit or a Refusal.
  std::int64_t serve(std::uint64_t word, std::uint64_t pc, Arguments arguments) {
    constexpr std::uint32_t kMarker = 0x01F01013, kBreakpoint = 3;  // slli zero, zero, 31
    for (std::uint64_t* each : {&arguments.a0, &arguments.a1, &arguments.a2})
      *each = address(*each);
    if (word != kEcall && std::uint32_t(word_at(pc - 4)) != kMarker) {
      throw Refusal{"trap", kBreakpoint};
    }
    const std::int64_t result =
        word == kEcall ? system_call(arguments) : semihosting_call(arguments.a0, arguments.a1);
    return xlen_ == 32 ? std::int32_t(result) : result;
  }

  const std::string& output() const { return output_; }

 private:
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

  std::int64_t system_call(const Arguments& arguments) {
    constexpr std::int64_t kBadFile = -9, kNotSeekable = -29;
    constexpr std::uint64_t kStatusBytes = 128, kModeOffset = 16;
    constexpr std::uint32_t kCharacterDevice = 0020000;
    const auto [first, second, third, number] = arguments;
    switch (number) {
      case kWrite:
        if (first != 1 && first != 2) return kBadFile;
        print(second, third);
        return std::int64_t(third);
      case kStatus: {
        std::string status(kStatusBytes, '\0');
        std::memcpy(&status[kModeOffset], &kCharacterDevice, sizeof kCharacterDevice);
        memory_.write(second, status);
        return 0;
      }
      case kBreak:
        if (heap_start_ <= first && first <= heap_end_) break_ = first;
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
        throw Refusal{"system call", number};
    }
  }

  std::int64_t semihosting_call(std::uint64_t operation, std::uint64_t block) {
    // The file through which a program learns that it may give an exit status.
    constexpr std::string_view kFeatures = "SHFB\x01";
    constexpr std::int64_t kTerminalHandle = 1, kFeaturesHandle = 3;
    constexpr std::uint64_t kEndedItself = 0x20026;
    const auto field = [&](std::uint64_t index) { return word_at(block + xlen_ / 8 * index); };
    switch (operation) {
      case kOpenFile: {
        const std::string name = memory_.read(field(0), field(2));
        features_read_ = 0;
        if (name == ":tt") return kTerminalHandle;
        return name == ":semihosting-features" ? kFeaturesHandle : -1;
      }
      case kWriteCharacter:
        print(block, 1);
        return 0;
      case kWriteString:
        for (std::uint64_t at = block; memory_.read(at, 1)[0] != 0; ++at) print(at, 1);
        return 0;
      case kWriteFile:
        print(field(1), field(2));
        return 0;
      case kReadFile: {  // it returns how many bytes it did not read
        const auto part =
            kFeatures.substr(features_read_, field(0) == kFeaturesHandle ? field(2) : 0);
        if (!part.empty()) memory_.write(field(1), part);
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
        if (xlen_ == 32) throw Exit{block != kEndedItself};  // there it has no block
        [[fallthrough]];
      case kStopWithStatus:
        throw Exit{field(0) == kEndedItself ? std::int32_t(field(1)) : 1};
      default:
        throw Refusal{"semihosting call", operation};
    }
  }

  std::uint64_t word_at(std::uint64_t address) const {
    std::uint64_t value = 0;
    std::memcpy(&value, memory_.read(address, xlen_ / 8).data(), xlen_ / 8);
    return value;
  }

  void print(std::uint64_t address, std::uint64_t size) {
    if (size > kMostOutput - output_.size()) throw Refusal{"output", kMostOutput};
    if (size > 0) output_ += memory_.read(address, size);
  }

  Memory memory_;
  unsigned xlen_;
  std::uint64_t heap_start_, heap_end_, break_ = heap_start_;
  std::size_t features_read_ = 0;
  std::string output_;
};

}  // namespace snowrv

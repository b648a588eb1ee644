// RISC-V semihosting, through which picolibc reaches a debugger's files and clock.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "process.hpp"

namespace snowrv {

class Semihosting {
 public:
  explicit Semihosting(Process& process) : process_(process), open_(process.descriptors) {}

  // For most operations, `block` is the address of their arguments.
  std::int64_t serve(std::uint64_t operation, std::uint64_t block) try {
    block_ = block;
    return run(operation);
  } catch (const Failure& failure) {
    error_ = failure.error;
    return operation == kRead || operation == kWrite ? std::int64_t(field(2)) : -1;
  }

 private:
  enum Operation : std::uint8_t {
    kOpen = 0x01,
    kClose,
    kWriteCharacter,
    kWriteString,
    kWrite,
    kRead,
    kReadCharacter,
    kIsError,
    kIsTerminal,
    kSeek,
    kLength = 0x0C,
    kRemove = 0x0E,
    kRename,
    kCentiseconds,
    kSeconds,
    kRunCommand,
    kErrorNumber,
    kCommandLine = 0x15,
    kStop = 0x18,
    kStopWithStatus = 0x20,
    kTicks = 0x30,
    kTickRate,
  };

  std::uint64_t field(std::uint64_t index) const { return process_.word_at(block_, index); }
  OpenFile& file() const { return open_.at(int(field(0))); }

  std::string path(std::uint64_t name, std::uint64_t length) {
    return open_.resolve(process_.bytes_at(field(name), field(length)));
  }

  std::int64_t run(std::uint64_t operation) {
    constexpr std::uint64_t kSecond = Process::kNanoseconds, kEndedItself = 0x20026;
    constexpr std::int64_t kTicksInSecond = 1'000'000;  // picolibc's clock() assumes that
    switch (operation) {
      case kOpen:
        return open();
      case kClose:
        return open_.close(int(field(0))), 0;
      case kWriteCharacter:
        return open_.write(open_.at(Descriptors::kOutput), process_.bytes_at(block_, 1)), 0;
      case kWriteString:
        return open_.write(open_.at(Descriptors::kOutput), process_.text_at(block_)), 0;
      case kWrite:
        return open_.write(file(), process_.bytes_at(field(1), field(2))), 0;
      case kRead:  // it returns how many bytes it did not read
        return std::int64_t(field(2)) - process_.put(field(1), open_.read(file(), field(2)));
      case kReadCharacter:
        return read_character();
      case kIsError:
        return process_.as_signed(field(0)) < 0;
      case kIsTerminal:
        return file().file->kind == File::kOutput;
      case kSeek:
        return open_.seek(int(field(0)), std::int64_t(field(1)), 0), 0;
      case kLength:
        return std::int64_t(file().file->content.size());
      case kRemove:
        return open_.files().remove(path(0, 1), false), 0;
      case kRename:
        return open_.files().rename(path(0, 1), path(2, 3)), 0;
      case kCentiseconds:
        return std::int64_t(process_.running_ns() / (kSecond / 100));
      case kSeconds:
        return std::int64_t(process_.running_ns() / kSecond);
      case kTicks:
        return process_.put_fields(block_, {process_.running_ns() / (kSecond / kTicksInSecond)}), 0;
      case kTickRate:
        return kTicksInSecond;
      case kRunCommand:
        throw Refusal{"process"};
      case kErrorNumber:
        return error_;
      case kCommandLine:
        return give_command_line();
      case kStop:
        if (process_.setup.xlen == 32) throw Exit{block_ != kEndedItself};  // there it has no block
        [[fallthrough]];
      case kStopWithStatus:
        throw Exit{field(0) == kEndedItself ? std::int32_t(field(1)) : 1};
      default:
        throw Refusal{"semihosting call", operation};
    }
  }

  // Its mode counts through r, rb, r+ and r+b, and then the same for w and for a.
  std::int64_t open() {
    constexpr std::array<std::uint32_t, 3> kFlags = {0, kCreate | kTruncate, kCreate | kAppend};
    const std::string name = process_.bytes_at(field(0), field(2));
    const std::uint64_t letter = field(1) / 4 % kFlags.size();
    if (name == ":tt") return open_.duplicate(int(letter));
    if (name == ":semihosting-features") {  // it may give an exit status, and has standard error
      return open_.add({std::make_shared<File>(File{File::kRegular, "SHFB\x03"})});
    }
    const std::uint32_t one_way = letter ? kWriteOnly : kReadOnly;
    return open_.open(open_.resolve(name), kFlags[letter] | (field(1) & 2 ? kReadWrite : one_way));
  }

  // picolibc 1.8 takes the end of the input for the byte 255, and would read on for ever.
  std::int64_t read_character() {
    constexpr unsigned kMostReadsPastEnd = 100;
    const std::string byte = open_.read(open_.at(Descriptors::kInput), 1);
    if (!byte.empty()) return std::uint8_t(byte[0]);
    if (++reads_past_end_ == kMostReadsPastEnd) throw Refusal{"end of input"};
    return -1;
  }

  std::int64_t give_command_line() const {
    const Setup& setup = process_.setup;
    if (!setup.fits_command_line || setup.command_line.size() >= field(1)) {
      throw Refusal{"command line", field(1)};
    }
    if (setup.command_line.empty()) return -1;
    process_.put(field(0), setup.command_line + '\0');
    const unsigned word = process_.word_bytes();
    return process_.put(block_ + word, bytes_of(setup.command_line.size(), word)), 0;
  }

  Process& process_;
  Descriptors& open_;
  std::uint64_t block_ = 0;
  int error_ = 0;
  unsigned reads_past_end_ = 0;
};

}  // namespace snowrv

// Linux's system calls, whose numbers newlib uses too, for a process with one thread.
#pragma once

#include <cstdint>
#include <string>

#include "file_calls.hpp"
#include "process.hpp"

namespace snowrv {

class SystemCalls {
 public:
  explicit SystemCalls(Process& process) : process_(process), file_calls_(process) {}

  // Returns the result, or an error's number as a negative.
  std::int64_t serve(std::uint64_t number, const CallArguments& arguments) try {
    if (const auto result = file_calls_.serve(number, arguments)) return *result;
    if (const auto result = about_time(number, arguments)) return *result;
    return about_process(number, arguments);
  } catch (const Failure& failure) {
    return -failure.error;
  }

 private:
  enum Number : std::uint16_t {
    kPipe = 59,
    kExit = 93,
    kExitGroup,
    kSetThreadAddress = 96,
    kFutex = 98,
    kRobustList,
    kSleep = 101,
    kClock = 113,
    kClockResolution,
    kClockSleep,
    kSetAffinity = 122,
    kGetAffinity,
    kYield,
    kKill = 129,
    kKillThread,
    kKillInGroup,
    kSignalStack,
    kSignalAction = 134,
    kSignalMask,
    kTimes = 153,
    kSystemName = 160,
    kUsage = 165,
    kModeMask,
    kTimeOfDay = 169,
    kProcessId = 172,
    kThreadId = 178,  // those between ask for its parent, its user and its group
    kSystemInformation,
    kSocket = 198,
    kSocketPair,
    kBreak = 214,
    kUnmap,
    kRemap,
    kClone = 220,
    kExecute,
    kMap,
    kProtect = 226,
    kAdvise = 233,
    kProbeHardware = 258,
    kFlushInstructions,
    kWait,
    kLimit,
    kRandom = 278,
    kExtendedStatus = 291,
    kRestartableSequence = 293,
    kClockOfRv32 = 403,
    kExtendedClone = 435,
  };

  static constexpr std::uint64_t kSecond = Process::kNanoseconds;
  static constexpr std::int64_t kId = 1000;

  std::optional<std::int64_t> about_time(std::uint64_t number, const CallArguments& a) {
    constexpr std::uint64_t kTick = kSecond / 100, kUsageBytes = 144;
    const auto put_time = [&](std::uint64_t at, std::uint64_t ns, std::uint64_t unit = 1,
                              std::size_t size = 0) {
      process_.put_fields(at, {ns / kSecond, ns % kSecond / unit}, size);
      return 0;
    };
    switch (number) {
      case kClock:
      case kClockOfRv32: {
        const bool is_processors = a[0] == 2 || a[0] == 3;
        return put_time(a[1], is_processors ? process_.running_ns() : process_.elapsed_ns());
      }
      case kClockResolution:
        return put_time(a[1], (kSecond + process_.setup.clock_hz - 1) / process_.setup.clock_hz);
      case kTimeOfDay:
        return put_time(a[0], process_.elapsed_ns(), 1000);
      case kUsage:
        return put_time(a[1], process_.running_ns(), 1000, kUsageBytes);
      case kTimes:
        process_.put_fields(a[0], {process_.running_ns() / kTick, 0, 0, 0});
        return process_.elapsed_ns() / kTick;
      case kSleep:
        return sleep(a[0], false);
      case kClockSleep:
        return sleep(a[2], a[1] != 0);
      default:
        return std::nullopt;
    }
  }

  std::int64_t sleep(std::uint64_t time, bool is_deadline) {
    const auto field = [&](int index) {
      return number_in(process_.bytes_at(time + 8L * index, 8));
    };
    const std::uint64_t ns = field(0) * kSecond + std::uint32_t(field(1));
    process_.slept_ns += is_deadline ? ns - std::min(ns, process_.elapsed_ns()) : ns;
    return 0;
  }

  std::int64_t about_process(std::uint64_t number, const CallArguments& a) {
    if (kProcessId <= number && number <= kThreadId) return kId;
    switch (number) {
      case kExit:
      case kExitGroup:
        throw Exit{std::int32_t(a[0])};
      case kBreak:
        return std::int64_t(process_.heap.move_break(a[0]));
      case kMap:
        return map(a);
      case kUnmap:
        return process_.heap.unmap(a[0], a[1]), 0;
      case kFlushInstructions:
        process_.has_changed_code = true;
        return 0;
      case kRandom:
        return process_.put(a[0], process_.descriptors.random_bytes(a[1]));
      case kSystemName:
        return name_system(a[0]);
      case kSystemInformation:
        return describe_system(a[0]);
      case kLimit:
        return process_.put_fields(a[3], {limit_of(a[1]), limit_of(a[1])}), 0;
      case kGetAffinity:
        return process_.put(a[2], bytes_of(1));
      case kSetThreadAddress:
        return kId;
      case kSignalAction:
        return process_.put_fields(a[2], {0, 0, 0}), 0;
      case kSignalMask:
        return process_.put_fields(a[2], {0}), 0;
      case kRobustList:
      case kSetAffinity:
      case kYield:
      case kSignalStack:
      case kModeMask:
      case kProtect:
      case kAdvise:
        return 0;
      case kRemap:  // the C library manages without these
      case kProbeHardware:
      case kExtendedStatus:
      case kRestartableSequence:
      case kExtendedClone:
        return -ENOSYS;
      default:
        return beyond_one_thread(number, a);
    }
  }

  static std::int64_t beyond_one_thread(std::uint64_t number, const CallArguments& a) {
    constexpr std::uint64_t kIsThread = 0x10000, kOperation = 0x7F, kWake = 1;
    switch (number) {
      case kFutex:
        if ((a[1] & kOperation) == kWake) return 0;
        throw Refusal{"thread"};
      case kClone:
        throw Refusal{a[0] & kIsThread ? "thread" : "process"};
      case kPipe:
      case kExecute:
      case kWait:
        throw Refusal{"process"};
      case kSocket:
      case kSocketPair:
        throw Refusal{"socket"};
      case kKill:
      case kKillThread:
        throw Refusal{"signal", a[1]};
      case kKillInGroup:
        throw Refusal{"signal", a[2]};
      default:
        throw Refusal{"system call", number};
    }
  }

  // A mapping of a file is a copy of it.
  std::int64_t map(const CallArguments& a) {
    constexpr std::uint64_t kWritable = 2, kShared = 1, kFixed = 0x10, kAnonymous = 0x20;
    const auto [hint, size, protection, flags, descriptor, offset] = a;
    const bool is_file = !(flags & kAnonymous);
    if (size == 0) throw Failure{EINVAL};
    if (flags & kFixed || (is_file && flags & kShared && protection & kWritable)) {
      throw Refusal{"mapping"};
    }
    std::string content;
    if (is_file) {
      OpenFile part = process_.descriptors.at(int(descriptor));
      part.position = offset;
      content = process_.descriptors.read(part, size);
    }
    const std::uint64_t start = process_.heap.map(size);
    process_.put(start, content);
    return std::int64_t(start);
  }

  std::int64_t name_system(std::uint64_t address) const {
    constexpr std::size_t kFieldBytes = 65;
    std::string fields;
    for (std::string field : {"Linux", "snowrv", "6.1.0", "1", "riscv64", ""}) {
      field.resize(kFieldBytes);
      fields += field;
    }
    return process_.put(address, fields), 0;
  }

  // glibc's qsort chooses its algorithm by the size of memory.
  std::int64_t describe_system(std::uint64_t address) const {
    const std::uint64_t memory = process_.setup.heap_end - process_.setup.heap_start;
    process_.put_fields(address, {0, 0, 0, 0, memory, memory, 0, 0, 0, 0, 1, 0, 0, 1});
    return 0;
  }

  std::uint64_t limit_of(std::uint64_t resource) const {
    constexpr std::uint64_t kStack = 3, kOpenFiles = 7;
    if (resource == kStack) return process_.setup.stack_bytes;
    return resource == kOpenFiles ? Descriptors::kMostOpen : ~std::uint64_t{0};
  }

  Process& process_;
  FileCalls file_calls_;
};

}  // namespace snowrv

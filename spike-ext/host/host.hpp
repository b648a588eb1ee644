// What a whole program has in place of an operating system.
//
// Spike, gem5 and the RTL all compile this folder, so it is only headers, and C++17 for gem5.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "semihosting.hpp"
#include "system_calls.hpp"
#include "timed_calls.hpp"

namespace snowrv {

class Host {
 public:
  static constexpr unsigned kA0 = 10;
  using Registers = std::array<std::uint64_t, 8>;  // a0 to a7

  explicit Host(Hart hart) : process_(std::move(hart)) {}

  const Process& process() const { return process_; }
  const Setup& setup() const { return process_.setup; }
  TimedCalls& timed_calls() { return timed_calls_; }

  // The simulator must set the stack pointer too.
  void write_arguments() const { process_.put(setup().stack_pointer, setup().stack); }

  static bool serves(std::uint64_t word) { return word == kEcall || word == kEbreak; }

  // Does what the instruction at `pc` asks, and returns the new a0. Throws an Exit or a Refusal.
  std::int64_t serve(std::uint64_t word, std::uint64_t pc, Registers a) {
    constexpr std::uint32_t kMarker = 0x01F01013, kBreakpoint = 3;  // slli zero, zero, 31
    for (std::uint64_t& each : a) each = process_.address(each);
    if (word == kEcall) {
      return process_.as_signed(system_calls_.serve(a[7], {a[0], a[1], a[2], a[3], a[4], a[5]}));
    }
    if (number_in(process_.bytes_at(pc - 4, 4)) != kMarker) throw Refusal{"trap", kBreakpoint};
    return process_.as_signed(semihosting_.serve(a[0], a[1]));
  }

  // Whether it is a csrr of cycle, time, instret, mcycle or minstret, or of a high half on RV32.
  static bool reads_counter(std::uint64_t word) {
    constexpr std::uint32_t kMask = 0x000FF07F, kCsrr = 0x00002073;
    const std::uint64_t csr = word >> 20 & ~kHighHalf;
    return (word & kMask) == kCsrr && ((csr >= 0xC00 && csr <= 0xC02) || (csr | 2) == 0xB02);
  }

  std::int64_t counter(std::uint64_t word, std::uint64_t instructions) {
    const std::uint64_t csr = word >> 20, count = csr & 2 ? instructions : process_.hart.cycles();
    process_.has_read_time = true;
    return process_.as_signed(csr & kHighHalf ? count >> 32 : count);
  }

  // Answers whatever a bare-metal program has stored in `tohost`, as Spike's front end would.
  void poll_tohost() {
    constexpr std::uint64_t kPrint = 0x0101;  // the console's device and its command
    const auto read = [&](std::uint64_t at) { return number_in(process_.bytes_at(at, 8)); };
    const std::uint64_t request = read(setup().tohost);
    if (request == 0) return;
    process_.has_read_time = true;  // it spins for as long as this takes to notice
    process_.put_fields(setup().tohost, {0});
    Descriptors& open = process_.descriptors;
    if (request >> 48 == kPrint)
      return open.write(open.at(Descriptors::kOutput), bytes_of(request, 1));
    if (request & 1) throw Exit{std::int32_t(request >> 1)};
    CallArguments arguments{};
    for (std::size_t i = 0; i < arguments.size(); ++i) arguments[i] = read(request + 8 * (i + 1));
    process_.put_fields(request, {std::uint64_t(system_calls_.serve(read(request), arguments))});
    process_.put_fields(setup().fromhost, {1});
  }

  // Whether a system call has done what fence.i does, since this was last asked.
  bool take_code_change() { return std::exchange(process_.has_changed_code, false); }

  // Hands over what the program has printed and written.
  void report() const { process_.descriptors.report(); }

 private:
  static constexpr std::uint32_t kEcall = 0x00000073, kEbreak = 0x00100073, kHighHalf = 0x80;

  Process process_;
  SystemCalls system_calls_{process_};
  Semihosting semihosting_{process_};
  TimedCalls timed_calls_{process_.setup};
};

}  // namespace snowrv

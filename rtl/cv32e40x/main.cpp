// Runs the harness's calls, or a whole program, on the core. Reads a request on standard input, and
// reports on standard output.
#include <algorithm>
#include <cstdint>
#include <exception>
#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "host.hpp"
#include "system.hpp"

namespace snowrv {
namespace {

constexpr unsigned kRa = 1, kSp = 2;
constexpr Word kBootAddress = 0;             // no program lies there
constexpr Word kStartCounters = 0x32005073;  // csrwi mcountinhibit, 0

// The core's registers can be read from outside, but only its own instructions can set them. These
// set one, and go to `next` with an mret.
std::vector<Word> routine_that_sets(unsigned number, Word value, Word next) {
  constexpr Word kLui = 0x37, kAddi = 0x13, kWriteMepc = 0x34101073, kMret = 0x30200073;
  const Word rd = number << 7, rs1 = number << 15;
  const auto upper = [&](Word all) { return ((all + 0x800) & ~0xFFFU) | rd | kLui; };
  const auto lower = [&](Word all) { return all << 20 | rs1 | rd | kAddi; };
  return {upper(next), lower(next), kWriteMepc | rs1, upper(value), lower(value), kMret};
}

struct Stop {
  const char* cause;
};

// Follows the instructions as they retire.
class Monitor {
 public:
  explicit Monitor(const Request& request)
      : request_(request), system_(request, request.is_program ? kBootAddress : request.entry) {}

  nlohmann::json run() {
    try {
      request_.is_program ? run_program() : run_calls();
    } catch (const Stop& stop) {
      report_["cause"] = stop.cause;
    } catch (const Refusal&) {
      report_["cause"] = "refused";
    }
    system_.finish();
    if (host_) host_->report();
    report_["last_address"] = address_;
    report_["killed"] = killed_;
    return report_;
  }

 private:
  static constexpr Cycle kLongestWait = 100'000;

  void run_calls() {
    for (const std::uint64_t& limit : request_.limits) {
      while (address_ != request_.call) retire();
      if (&limit == &request_.limits.back()) record_waveform();
      for (Cycle cycles = retire(); address_ != request_.resume; cycles = retire()) {
        if (counted_ == limit) throw Stop{"limit"};
        count(cycles);
      }
      end_profile();
    }
    while (address_ == request_.resume) retire();  // the harness stores the result
  }

  void run_program() try {
    const auto bytes = [this](std::uint64_t address, std::uint64_t size) {
      std::uint8_t* const first = system_.memory().bytes(address, size);
      if (!first) throw Refusal{"bad address", address};
      return reinterpret_cast<char*>(first);
    };
    host_ = std::make_unique<Host>(Hart{
        [=](std::uint64_t at, std::uint64_t size) { return std::string(bytes(at, size), size); },
        [=](std::uint64_t at, std::string_view text) {
          text.copy(bytes(at, text.size()), text.size());
        },
        [this] { return clock_; }});
    host_->write_arguments();
    std::vector<Word> boot = routine_that_sets(kSp, host_->setup().stack_pointer, request_.entry);
    boot.insert(boot.begin(), kStartCounters);
    run_routine(kBootAddress, std::move(boot));
    follow_program();
  } catch (const Exit& exit) {
    report_["exit_code"] = exit.status;
    report_["calls"] = calls_;
    end_profile();
  }

  void follow_program() {
    TimedCalls& timed = host_->timed_calls();
    for (bool counting = false; retired_ < request_.limits[0]; ++retired_) {
      const Word previous = address_;
      const Cycle cycles = retire();
      const TimedCalls::Frame frame{address_, now_->registers[kRa], now_->registers[kSp], previous};
      clock_ += cycles;
      counting = counting && !timed.has_ended(frame);
      if (!counting && timed.begins_at(address_)) {
        timed.begin(frame);
        counting = true;
        if (calls_++ == 0) record_waveform();
      }
      if (now_->traps) serve();
      address_ = frame.pc;
      if (counting) count(cycles);
      if (host_->setup().tohost) host_->poll_tohost();
    }
    throw Stop{"limit"};
  }

  // Returns the cycles since the instruction before. In a whole program, one that traps counts too.
  Cycle retire() {
    for (Cycle cycles = 1; cycles < kLongestWait; ++cycles) {
      now_ = &system_.step();
      killed_ += now_->killed;
      if (now_->traps && !host_) stop_at_trap();
      if (now_->retires || now_->traps) {
        address_ = now_->retiring_address;
        return cycles;
      }
    }
    throw std::runtime_error("the core has stopped retiring instructions");
  }

  [[noreturn]] void stop_at_trap() {
    report_["trap"] = {now_->trap_cause, now_->retiring_address, 0};
    throw Stop{"trap"};
  }

  // The core traps at a system call, and at a counter that it lacks.
  void serve() {
    const Word word = number_in(host_->process().bytes_at(address_, sizeof(Word)));
    unsigned number = Host::kA0;
    Word value = now_->registers[number];
    if (Host::serves(word)) {
      Host::Registers arguments{};
      std::copy_n(&now_->registers[Host::kA0], arguments.size(), arguments.begin());
      value = host_->serve(word, address_, arguments);
    } else if (!Host::reads_counter(word)) {
      stop_at_trap();
    } else if (const unsigned rd = word >> 7 & 31) {
      number = rd, value = host_->counter(word, retired_);
    }
    run_routine(now_->trap_handler, routine_that_sets(number, value, address_ + sizeof(Word)));
  }

  // Its cycles are not the program's.
  void run_routine(Word start, std::vector<Word> routine) {
    const Word last = start + sizeof(Word) * (routine.size() - 1);
    system_.memory().overlay(start, std::move(routine));
    do {
      retire();
      if (now_->traps) stop_at_trap();
    } while (address_ != last);
    system_.memory().overlay(0, {});
  }

  void record_waveform() {
    if (!request_.waveform.empty()) system_.record(request_.waveform);
  }

  void count(Cycle cycles) {
    auto& [times, spent] = sites_[address_];
    ++times, ++counted_;
    spent += cycles;
  }

  void end_profile() {
    auto& profile = report_["profiles"].emplace_back(nlohmann::json::array());
    for (const auto& [address, cost] : sites_)
      profile.push_back({address, cost.first, cost.second});
    report_["busy_cycles"].push_back(std::exchange(counted_, 0));
    sites_.clear();
  }

  const Request& request_;
  System system_;
  std::unique_ptr<Host> host_;
  const Vsystem* now_ = nullptr;
  Word address_ = 0;
  std::map<Word, std::pair<std::uint64_t, Cycle>> sites_;  // each address's count and cycles
  std::uint64_t killed_ = 0, counted_ = 0, retired_ = 0, calls_ = 0;
  Cycle clock_ = 0;
  nlohmann::json report_ = {{"cause", "done"}};
};

}  // namespace
}  // namespace snowrv

int main() try {
  const auto request = nlohmann::json::parse(std::cin).get<snowrv::Request>();
  std::cout << snowrv::Monitor(request).run() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

// Runs the harness's calls on the core. Reads a request on standard input, and reports on standard
// output. snowrv/sim/rtl/simulator.py has the same fields.
#include <verilated_vcd_c.h>

#include <cstdint>
#include <exception>
#include <fstream>
#include <iostream>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "Vsystem.h"

namespace {

using Word = std::uint32_t;
using Cycle = std::uint64_t;

struct Request {
  std::string memory_file;  // changed in place
  Word memory_base = 0;
  Word entry = 0;
  Word call = 0;  // the addresses of the harness's labels
  Word resume = 0;
  std::vector<std::uint64_t> limits;  // of each call's instructions
  std::vector<std::uint16_t> latencies;
  std::string waveform;    // of the last call, unless it is empty
  double wait_chance = 0;  // that memory holds up a request or an answer in a cycle
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, memory_file, memory_base, entry, call, resume, limits,
                                   latencies, waveform, wait_chance)

class Memory {
 public:
  explicit Memory(const Request& request)
      : file_(request.memory_file, std::ios::in | std::ios::out | std::ios::binary | std::ios::ate),
        base_(request.memory_base),
        words_(std::size_t(file_.tellg()) / sizeof(Word)) {
    file_.seekg(0).read(bytes(), size());
  }

  // Fetch runs ahead, and so may ask for words that are not there.
  Word access(Word address, unsigned written_bytes, Word written) {
    const std::size_t index = (address - base_) / sizeof(Word);
    if (index >= words_.size()) return 0;
    for (unsigned byte = 0; byte < sizeof(Word); ++byte) {
      const Word mask = (written_bytes >> byte & 1) * 0xFFU << 8 * byte;
      words_[index] = (words_[index] & ~mask) | (written & mask);
    }
    return words_[index];
  }

  void save() { file_.seekp(0).write(bytes(), size()).flush(); }

 private:
  char* bytes() { return reinterpret_cast<char*>(words_.data()); }
  std::streamsize size() const { return std::streamsize(words_.size() * sizeof(Word)); }

  std::fstream file_;
  Word base_;
  std::vector<Word> words_;
};

// One of the core's two buses. Without waits, it answers each request in the next cycle.
struct Bus {
  bool owes = false;
  Word word = 0;

  template <class Waits>
  void drive(Waits waits, CData& granted, CData& valid, IData& answer) {
    valid = owes && !waits();
    answer = word;
    owes = owes && !valid;
    granted = !owes && !waits();
  }
};

class System {
 public:
  explicit System(const Request& request) : memory_(request), waits_(request.wait_chance) {
    Verilated::traceEverOn(!request.waveform.empty());
    if (!request.waveform.empty()) top_->trace(&waveform_, kAllLevels);
    top_->entry = request.entry;
    std::ranges::copy(request.latencies, &top_->latencies[0]);
    for (const bool running : {true, false, true}) {
      top_->reset_n = running;
      top_->eval();
    }
  }

  // Goes to the end of the next cycle, whose outputs can then be read.
  const Vsystem& step() {
    settle(true);
    const auto waits = [&] { return waits_.p() > 0 && waits_(random_); };
    fetch_.drive(waits, top_->fetch_granted, top_->fetch_valid, top_->fetch_word);
    data_.drive(waits, top_->data_granted, top_->data_valid, top_->data_word);
    if (waveform_.isOpen()) top_->eval(), waveform_.dump(time_++);
    settle(false);
    if (waveform_.isOpen()) waveform_.dump(time_++);
    if (top_->fetch_request && top_->fetch_granted) {
      fetch_ = {true, memory_.access(top_->fetch_address, 0, 0)};
    }
    if (top_->data_request && top_->data_granted) {
      data_ = {true,
               memory_.access(top_->data_address, top_->data_written_bytes, top_->data_written)};
    }
    return *top_;
  }

  void record(const std::string& waveform) { waveform_.open(waveform.c_str()); }

  void finish() {
    waveform_.close();
    memory_.save();
  }

 private:
  static constexpr int kAllLevels = 99;

  void settle(bool clock) {
    top_->clock = clock;
    top_->eval();
  }

  std::unique_ptr<Vsystem> top_ = std::make_unique<Vsystem>();
  VerilatedVcdC waveform_;
  Memory memory_;
  Bus fetch_, data_;
  std::mt19937 random_;
  std::bernoulli_distribution waits_;
  Cycle time_ = 0;
};

struct Stop {
  const char* cause;
};

// Follows the instructions as they retire.
class Monitor {
 public:
  explicit Monitor(const Request& request) : request_(request), system_(request) {}

  nlohmann::json run() {
    try {
      for (const std::uint64_t& limit : request_.limits) {
        while (address_ != request_.call) retire();
        if (&limit == &request_.limits.back() && !request_.waveform.empty()) {
          system_.record(request_.waveform);
        }
        time_call(limit);
      }
      while (address_ == request_.resume) retire();  // the harness stores the result
    } catch (const Stop& stop) {
      report_["cause"] = stop.cause;
    }
    system_.finish();
    report_["last_address"] = address_;
    report_["killed"] = killed_;
    return report_;
  }

 private:
  static constexpr Cycle kLongestWait = 100'000;

  // Returns the cycles since the instruction before.
  Cycle retire() {
    for (Cycle cycles = 1; cycles < kLongestWait; ++cycles) {
      const Vsystem& now = system_.step();
      killed_ += now.killed;
      if (now.traps) {
        report_["trap"] = {now.trap_cause, now.retiring_address, 0};
        throw Stop{"trap"};
      }
      if (now.retires) {
        address_ = now.retiring_address;
        return cycles;
      }
    }
    throw std::runtime_error("the core has stopped retiring instructions");
  }

  void time_call(std::uint64_t limit) {
    std::map<Word, std::pair<std::uint64_t, Cycle>> sites;  // each address's count and cycles
    std::uint64_t instructions = 0;
    for (Cycle cycles = retire(); address_ != request_.resume; cycles = retire()) {
      if (++instructions > limit) throw Stop{"limit"};
      ++sites[address_].first;
      sites[address_].second += cycles;
    }
    auto& profile = report_["profiles"].emplace_back(nlohmann::json::array());
    for (const auto& [address, cost] : sites) profile.push_back({address, cost.first, cost.second});
    report_["busy_cycles"].push_back(instructions);
  }

  const Request& request_;
  System system_;
  Word address_ = 0;
  std::uint64_t killed_ = 0;
  nlohmann::json report_ = {{"cause", "done"}};
};

}  // namespace

int main() try {
  const auto request = nlohmann::json::parse(std::cin).get<Request>();
  std::cout << Monitor(request).run() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

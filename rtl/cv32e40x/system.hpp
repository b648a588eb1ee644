// The core on its memory, a cycle at a time.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>
#include <verilated_vcd_c.h>

#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <random>
#include <span>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "Vsystem.h"

namespace snowrv {

using Word = std::uint32_t;
using Cycle = std::uint64_t;

// snowrv/sim/rtl/simulator.py has the same fields.
struct Request {
  std::string memory_file;  // changed in place
  Word memory_base = 0;
  Word entry = 0;
  bool is_program = false;
  Word call = 0;  // the addresses of the harness's labels
  Word resume = 0;
  std::vector<std::uint64_t> limits;  // of each call's instructions
  std::vector<std::uint16_t> latencies, state_latencies;
  std::string waveform;    // of the last call, unless it is empty
  double wait_chance = 0;  // that memory holds up a request or an answer in a cycle
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, memory_file, memory_base, entry, is_program, call,
                                   resume, limits, latencies, state_latencies, waveform,
                                   wait_chance)

class Memory {
 public:
  // The mapping lasts until the process ends.
  explicit Memory(const Request& request) : base_(request.memory_base) {
    const std::size_t size = std::filesystem::file_size(request.memory_file);
    const int sharing = request.is_program ? MAP_PRIVATE | MAP_NORESERVE : MAP_SHARED;
    const int file = open(request.memory_file.c_str(), O_RDWR);
    void* const start = mmap(nullptr, size, PROT_READ | PROT_WRITE, sharing, file, 0);
    if (start == MAP_FAILED) throw std::system_error(errno, std::generic_category());
    bytes_ = {static_cast<std::uint8_t*>(start), size};
  }

  // Null unless all of them are there.
  std::uint8_t* bytes(std::uint64_t address, std::uint64_t size) const {
    const std::uint64_t offset = address - base_;
    return offset < bytes_.size() && size <= bytes_.size() - offset ? &bytes_[offset] : nullptr;
  }

  // Fetch runs ahead, and so may ask for words that are not there.
  Word access(Word address, unsigned written_bytes, Word written) const {
    std::uint8_t* const first = bytes(address & ~3U, sizeof(Word));
    Word word = 0;
    for (unsigned i = 0; first && i < sizeof(Word); ++i) {
      if (written_bytes >> i & 1) first[i] = written >> 8 * i;
      word |= Word{first[i]} << 8 * i;
    }
    return word;
  }

  Word fetch(Word address) const {
    const std::size_t index = (address - routine_start_) / sizeof(Word);
    return index < routine_.size() ? routine_[index] : access(address, 0, 0);
  }

  // Fetch finds these instructions there, in place of the program's.
  void overlay(Word start, std::vector<Word> routine) {
    routine_start_ = start;
    routine_ = std::move(routine);
  }

 private:
  Word base_;
  std::span<std::uint8_t> bytes_;
  Word routine_start_ = 0;
  std::vector<Word> routine_;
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
  System(const Request& request, Word boot_address)
      : memory_(request), waits_(request.wait_chance) {
    Verilated::traceEverOn(!request.waveform.empty());
    if (!request.waveform.empty()) top_->trace(&waveform_, kAllLevels);
    top_->entry = boot_address;
    std::ranges::copy(request.latencies, &top_->latencies[0]);
    std::ranges::copy(request.state_latencies, &top_->state_latencies[0]);
    for (const bool running : {true, false, true}) {
      top_->reset_n = running;
      top_->eval();
    }
  }

  Memory& memory() { return memory_; }

  // Goes to the end of the next cycle, whose outputs can then be read. Memory takes that cycle's
  // requests only now, so whoever reads those outputs may still change what it holds.
  const Vsystem& step() {
    take_requests();
    settle(true);
    const auto waits = [&] { return waits_.p() > 0 && waits_(random_); };
    fetch_.drive(waits, top_->fetch_granted, top_->fetch_valid, top_->fetch_word);
    data_.drive(waits, top_->data_granted, top_->data_valid, top_->data_word);
    if (waveform_.isOpen()) top_->eval(), waveform_.dump(time_++);
    settle(false);
    if (waveform_.isOpen()) waveform_.dump(time_++);
    return *top_;
  }

  void record(const std::string& waveform) { waveform_.open(waveform.c_str()); }

  void finish() {
    take_requests();
    waveform_.close();
  }

 private:
  static constexpr int kAllLevels = 99;

  void take_requests() {
    if (top_->fetch_request && top_->fetch_granted) {
      fetch_ = {true, memory_.fetch(top_->fetch_address)};
    }
    if (top_->data_request && top_->data_granted) {
      data_ = {true,
               memory_.access(top_->data_address, top_->data_written_bytes, top_->data_written)};
    }
  }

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

}  // namespace snowrv

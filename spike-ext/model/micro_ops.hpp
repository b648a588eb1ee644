// How an out-of-order core splits an instruction. Arithmetic has a micro-op for each register of
// its widest operand, and an access has one for each cycle of its port.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ranges>

#include "operation.hpp"

namespace snowrv {

class MicroOps {
 public:
  MicroOps(const Operation& operation, unsigned occupancy, bool is_vector)
      : operation_(operation),
        occupancy_(occupancy),
        count_(!is_vector                    ? 1
               : !operation.accesses.empty() ? occupancy
               : operation.timing.chains     ? std::min(widest(operation), occupancy)
                                             : 1) {}

  unsigned count() const { return count_; }

  bool begins_register(unsigned number) const {
    return number == 0 ||
           share(number, operation_.registers) > share(number - 1, operation_.registers);
  }

  Cycle cycles(unsigned number) const {
    return share(number + 1, occupancy_) - share(number, occupancy_);
  }

  // Of a group that is not worked through in order, each micro-op needs every register.
  auto registers(unsigned number, const Group& group) const {
    const unsigned count = std::min(group.count, kVectorRegisters - group.first);
    if (!group.in_order || count < 2) return std::views::iota(group.first, group.first + count);
    const auto used = unsigned(std::max(1.0, std::ceil(count * operation_.fill)));
    return std::views::iota(group.first + unsigned(share(number, used)),
                            group.first + unsigned(share(number + 1, used, count_ - 1)));
  }

  // Gives each run of bytes that it moves.
  template <class Visit>
  void for_each_access(unsigned number, Visit visit) const {
    const Accesses accesses = operation_.accesses;
    if (accesses.size() == 1 && count_ > 1) {
      const auto [address, bytes] = accesses[0];
      const std::uint64_t first = share(number, bytes), end = share(number + 1, bytes);
      if (first < end) visit(Access{address + first, end - first});
      return;
    }
    for (auto i = share(number, accesses.size()); i < share(number + 1, accesses.size()); ++i) {
      visit(accesses[i]);
    }
  }

 private:
  // An operand that is one element has one register, whatever LMUL is.
  static unsigned widest(const Operation& operation) {
    unsigned registers = std::max(1U, operation.result.count);
    for (const Group& source : operation.sources) registers = std::max(registers, source.count);
    return std::min(registers, operation.registers);
  }

  // How much of `whole` the first so many micro-ops have.
  std::uint64_t share(unsigned micro_ops, std::uint64_t whole, unsigned rounding = 0) const {
    return count_ == 1 ? micro_ops * whole : (micro_ops * whole + rounding) / count_;
  }

  const Operation& operation_;
  unsigned occupancy_;
  unsigned count_;
};

}  // namespace snowrv

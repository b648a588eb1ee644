// When each vector register is written and read, and so when an instruction may start.
#pragma once

#include <array>
#include <vector>

#include "core.hpp"
#include "operation.hpp"

namespace snowrv {

class VectorRegisters {
 public:
  explicit VectorRegisters(const VectorUnit& unit) : unit_(unit) {}

  // The first cycle in which its operands let it start, if it then runs for `cycles`.
  Wait earliest(const Operation& operation, Cycle cycles) const;

  // Adds the first cycle in which each of its source registers would let it start.
  void list_sources(const Operation& operation, Cycle cycles, std::vector<Wait>& sources) const;

  void record(const Operation& operation, const Wait& start, Cycle cycles);

  Cycle latest() const;

 private:
  // The first and the last cycle of some work on one register.
  struct Interval {
    Cycle first = 0;
    Cycle last = 0;
  };

  struct Use {
    Wait first;
    Wait last;
  };

  static Wait allows(const Use& done, Interval needed, Cycle slack);

  template <class Visit>
  void for_each_register(const Operation& operation, const Group& group, Cycle cycles, bool written,
                         Visit visit) const;

  VectorUnit unit_;
  std::array<Use, kVectorRegisters> ready_{};  // when its first and its last beat can be used
  std::array<Use, kVectorRegisters> read_{};
};

}  // namespace snowrv

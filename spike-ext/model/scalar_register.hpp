// When a scalar register is ready, and what forwarding needs to know of the instruction that wrote
// it.
#pragma once

#include "operation.hpp"
#include "path.hpp"

namespace snowrv {

struct Register {
  Wait ready;
  unsigned address_latency = 0;
  bool is_alu = false;

  // When an instruction of that timing can start with it.
  Wait usable(const Timing& reader, bool is_base) const {
    const Wait forwarded = ready.at(ready.until + (is_alu ? reader.alu_delay : 0));
    return is_base ? forwarded.at(forwarded.until + address_latency)
                   : forwarded.earlier_by(reader.operand_slack);
  }

  template <Path kPath>
  void write(const Wait& result, const Timing& writer) {
    is_watched(kPath) ? void(ready = result) : void(ready.until = result.until);
    address_latency = writer.address_latency;
    is_alu = writer.unit == kIntegerUnit;
  }
};

}  // namespace snowrv

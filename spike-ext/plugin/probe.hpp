// What the plug-in keeps for each hart. The cycle model's runner looks at it too.
#pragma once

#include <riscv/processor.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace snowrv {

struct Probe {
  std::vector<std::byte> state;  // the extensions' state registers
  std::uint64_t address = 0;     // of the latest custom access
  // If it is set, the next custom instruction adds each input of each element group to a row.
  std::vector<std::vector<std::uint8_t>>* sampled = nullptr;
};

}  // namespace snowrv

extern "C" snowrv::Probe* snowrv_probe(const processor_t* hart);

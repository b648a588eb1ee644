"""The instructions that save and restore an extension's state registers, a word at a time."""

import json
from collections.abc import Iterator
from pathlib import Path
from string import Template

from snowrv.spec.isa.descriptions import ExtensionDescription
from snowrv.spec.isa.operands import STATE_WORD_BITS

MOST_STATE_REGISTERS = 8  # of all extensions together
SAVE, RESTORE = "save", "restore"

# Shifting needs no logic to choose a word.
_FUNCTIONS = Template("""
#line 1 $origin
namespace $vendor {

// Returns the lowest word of $name, and rotates its words down by one. After $words of these it
// is as it was.
constexpr std::uint32_t save_$name(std::array<std::uint32_t, $words>& $name) {
  const auto before_ = $name;
  for (unsigned i_ = 0; i_ < $words; ++i_) $name[i_] = before_[(i_ + 1) % $words];
  return before_[0];
}

// Shifts the words of $name down by one, and makes rs1 the highest. After $words of these it holds
// the saved words, in the order in which they came.
constexpr void restore_$name(std::uint32_t rs1, std::array<std::uint32_t, $words>& $name) {
  save_$name($name);
  $name.back() = rs1;
}

}
""")


def state_mnemonics(extension: ExtensionDescription, vendor: str) -> Iterator[str]:
    return (f"{vendor}.{verb}.{name}" for name in extension.state for verb in (SAVE, RESTORE))


def state_functions(extension: ExtensionDescription, vendor: str, file: Path) -> str:
    """`file` declares the state."""
    origin = json.dumps(str(file), ensure_ascii=False)
    return "".join(
        _FUNCTIONS.substitute(
            vendor=vendor, name=name, words=bits // STATE_WORD_BITS, origin=origin
        )
        for name, bits in extension.state.items()
    )

"""Takes repeated vsetvli instructions out of a stock compiler's assembly.

Such a compiler meets each custom vector instruction as inline assembly, which must set vl and vtype
itself, and after which the compiler sets them again. Most of those settings change nothing.
"""

import re
from collections.abc import Iterator

MARK = "inline_vsetvli"  # starts the name of a label on each one that the C header emits

_SETTING = re.compile(r"vseti?vli\s+(\w+), *(\w+), *(.*)")
_MARKED = re.compile(rf"{MARK}\w*:")
_FOR_DEBUGGERS = re.compile(r"\.Ltmp\d+:")  # such a label, unless an instruction names it
# Any that may change vl or vtype in another way, and whatever is not plainly an instruction. A
# custom scalar one may write any of its registers.
_BARRIER = re.compile(
    r"call|tail|c?\.?j|ret|ecall|csr|vsetvl|vl\w+ff\.|\.(?!insn r.*\bv\d|loc|file|cfi)|.*[:;]"
)
_STORE_OR_BRANCH = re.compile(r"(f?s[bhwd]|b(eq|ne|lt|le|gt|ge)[uz]?)\s")

_MOST = "zero"  # as the source of a setting that has a result, it asks for the longest vl

Setting = tuple[str, str]  # the register or number that gives vl, and vtype


def _lines(assembly: str) -> Iterator[str]:
    current: Setting | None = None
    longest = ""  # the vtype, while vl is its longest
    label: list[str] = []
    reached = {*re.findall(r"(?m)^\s+[a-z].*?(\.Ltmp\d+)", assembly)}
    for line in assembly.splitlines():
        code = line.partition("#")[0].strip()
        if _MARKED.fullmatch(code):
            label = [line]
            continue
        if _FOR_DEBUGGERS.fullmatch(line) and code[:-1] not in reached:
            pass
        elif found := _SETTING.fullmatch(code):
            result, length, vtype = found.groups()
            vtype = vtype.replace(" ", "")
            was_longest, longest = longest, vtype if length == _MOST != result else ""
            if label and longest and longest == was_longest:  # nothing reads a marked one's result
                label = []
                continue
            if result != "zero":
                current = result, vtype
            elif length == "zero":  # it keeps vl
                current = current and (current[0], vtype)
            elif current == (current := (length, vtype)):
                label = []
                continue
        elif _BARRIER.match(code):
            current, longest = None, ""
        elif current and not _STORE_OR_BRANCH.match(code):
            destination = re.match(r"(?:\.insn r [^,]*,[^,]*,[^,]*,|\S+)\s+(\w+)", code)
            current = None if destination and destination[1] == current[0] else current
        yield from [*label, line]
        label = []


def without_repeats(assembly: str) -> str:
    return "\n".join([*_lines(assembly), ""])

"""Brings what users stored with an earlier release up to date, as it is read.

No other module knows an earlier release. Each function leaves a current file as it is, and a
malformed one for its reader to refuse.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import Any

from bracex import expand

from snowrv.support.documents import read

# These were all in kernels/snowv, and most began with the name of the folder that now has them.
_SNOWV_FILES = {
    "scalar": "tables.c {tables,zk,rv32}_steps.S scalar_{functions,lfsrs}.inc",
    "vector": "by_width.c {lazy_vtype,{narrow,wide}_steps,permutations}.inc side_by_side.{h,inc} "
    "vector_batch.c xor_row.S",
    "rvv": "rvv_{box.c,round.inc,{half,half_shifts,narrow,together,together_slides,wide}.S}",
    "zvk": "zvk_{half,narrow,together,together_slides,wide}.S",
    "sdr": "sdr_{half.S,narrow.S,rounds.inc,wide.S}",
    "sdr-c": "sdr.c",
    "snow": "snow.S snow_{fours.{S,c},pairs.{S,c,h},{step,stream}.inc}",
    "snow-c": "snow.c snow_{batch.c,groups.{c,h},{step,stream}.h}",
}
_MOVED = {
    f"snowv/{name}": f"snowv/{folder}/{name.removeprefix(folder.removesuffix('-c') + '_')}"
    for folder, patterns in _SNOWV_FILES.items()
    for pattern in patterns.split()
    for name in expand(pattern)
}
_ABSENT_FROM_RECORDS = ("compiler", "code_bytes", "table_bytes", "packets_per_s")


def _tables(value: Any) -> Iterator[dict[str, Any]]:
    """All that it holds, at any depth."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    for member in value if isinstance(value, list) else ():
        yield from _tables(member)


def record(data: Any) -> Any:
    if not isinstance(data, dict) or not isinstance(made := data.get("provenance"), dict):
        return data
    simulator = f"Spike {made.get('spike')}"
    if isinstance(gem5 := data.get("gem5"), dict):
        simulator = f"gem5 {gem5.get('version')}"
        gem5.setdefault("calls_sha256", None)
    if isinstance(rtl := data.get("rtl"), dict):
        simulator = f"CV32E40X {rtl.get('core')} under {rtl.get('verilator')}"
    made.setdefault("simulator", simulator)
    return dict.fromkeys(_ABSENT_FROM_RECORDS) | data


def study(data: Any) -> Any:
    """A define has another name. So has SNOW-V's serial kernel in C, which substitutes need."""
    substitutes = "without/substitutes.h" in repr(data)
    for table in _tables(data):
        if isinstance(defines := table.get("defines"), str | list):
            listed = [defines] if isinstance(defines, str) else defines
            old, new = "LFSR=UNROLLED_LAPS", "LFSR=UNROLLED_RING"
            table["defines"] = [new if each == old else each for each in listed]
        if substitutes and (table.get("algorithm"), table.get("impl")) == ("snowv", "snow-serial"):
            table["impl"] = "snow-c-serial"
    return data


def manifest(data: Any, folder: Path) -> Any:
    """Of the kernels.toml in that folder."""

    def own(name: Any) -> bool:
        return not isinstance(name, str) or (folder / name).exists()

    for table in _tables(data):
        table.pop("drawn_first", None)
        for names in (value for value in table.values() if isinstance(value, list)):
            kept = (name for name in names if own(name) or name != "harness/batch.c")
            names[:] = [name if own(name) else _MOVED.get(name, name) for name in kept]
    return data


def functions(stated: str | list[str], sources: Iterable[Path]) -> list[str]:
    """An algorithm's were a regular expression, which found them in its sources."""
    if isinstance(stated, list):
        return stated
    return re.findall(stated, "".join(read(file, "text") for file in sources))


def semantics(header: str, vendors: Collection[str]) -> str:
    """Any vendor's functions could be in our namespace."""
    opened = {*re.findall(r"\bnamespace\s+(\w+)\s*{", header)}
    others = sorted({*vendors} - opened - {"snow"}) if "snow" in opened else []
    return header + "".join(f"\nnamespace {name} {{ using namespace snow; }}\n" for name in others)


def _mentioned(pattern: str, folder: Path) -> list[str]:
    files = (file for file in folder.rglob("*") if file.suffix in (".c", ".h", ".S", ".inc"))
    texts = (file.read_text("utf-8", "replace") for file in files if file.is_file())
    return sorted({found for text in texts for found in re.findall(pattern, text)})


def intrinsic_defines(folder: Path, mnemonics: Iterable[str]) -> list[str]:
    """A workspace's kernels could call any vendor's intrinsic by our prefix."""
    vendors = {name.split(".")[1]: name.split(".")[0] for name in [*mnemonics][::-1]}
    used = _mentioned(r"\b__riscv_snow_(\w+)", folder)
    names = ((name, vendors.get(name.split("_")[0])) for name in used)
    return [
        f"__riscv_snow_{name}=__riscv_{vendor}_{name}"
        for name, vendor in names
        if vendor not in (None, "snow")
    ]


def moved_headers(folder: Path) -> dict[str, str]:
    """For each that a workspace's kernels include by its old path, one that leads on."""
    names = _mentioned(r"snowv/\w+\.(?:h|inc|S)\b", folder)
    moved = (name for name in names if name in _MOVED and not (folder / name).exists())
    return {name: f'#include "{_MOVED[name]}"\n' for name in moved}

"""Figures that others published."""

from snowrv import paths
from snowrv.documents import Format1, Section, load


class Rates(Section):
    software: float
    instructions: float


class Paper(Section):
    format: Format1
    source: str
    clock_mhz: float
    mbit_per_s: dict[str, Rates]


def sdr_paper() -> Paper:
    return load(Paper, paths.PAPERS / "sdr10.toml", "TOML")


class X86Rates(Section):
    format: Format1
    source: str
    clock_ghz: float
    bytes: list[int]
    gbit_per_s: dict[str, list[float]]


def x86_rates() -> X86Rates:
    return load(X86Rates, paths.PAPERS / "snowv-x86.toml", "TOML")

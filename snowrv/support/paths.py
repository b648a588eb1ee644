"""Where the project's material is, and where built things go."""

import os
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).resolve().parents[1]
INSTALLED = (PACKAGE / "material").is_dir()  # a wheel carries it; a checkout has it alongside
ROOT = PACKAGE / "material" if INSTALLED else PACKAGE.parent
ISA_SPEC = ROOT / "isa-spec"
TIMING = ISA_SPEC / "timing.toml"
SPIKE_EXT = ROOT / "spike-ext"
HOST = SPIKE_EXT / "host"
GEM5_MODEL = ROOT / "gem5-model"
LLVM_PATCH = ROOT / "llvm-patch"
RTL = ROOT / "rtl"
KERNELS = ROOT / "kernels"
STUDY_KERNELS = KERNELS / "studies"
REPORT = ROOT / "experiments" / "report.toml"
BRIEF = ROOT / "experiments" / "brief.toml"
CORES = ROOT / "experiments" / "cores"
STUDIES = ROOT / "experiments" / "studies"
RECORDED = ROOT / "experiments" / "recorded"
PAPERS = ROOT / "experiments" / "papers"
STARTER = ROOT / "starter"


def cache_root() -> Path:
    return Path(os.environ.get("SNOWRV_CACHE") or user_cache_path("snowrv")).resolve()

"""Where the project's material is, and where built things go."""

import os
from pathlib import Path

from platformdirs import user_cache_path

ROOT = Path(__file__).resolve().parent.parent
ISA_SPEC = ROOT / "isa-spec"
SPIKE_EXT = ROOT / "spike-ext"
GEM5_MODEL = ROOT / "gem5-model"
LLVM_PATCH = ROOT / "llvm-patch"
KERNELS = ROOT / "kernels"
CORES = ROOT / "experiments" / "cores"
STUDIES = ROOT / "experiments" / "studies"
RECORDED = ROOT / "experiments" / "recorded"
PAPERS = ROOT / "experiments" / "papers"


def cache_root() -> Path:
    return Path(os.environ.get("SNOWRV_CACHE") or user_cache_path("snowrv")).resolve()

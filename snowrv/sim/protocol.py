"""What the layers above ask of a simulator."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from snowrv.build.program import Program
from snowrv.sim.origin import Origin
from snowrv.sim.outcome import Outcome
from snowrv.spec.core import Core
from snowrv.spec.isa.model import Isa
from snowrv.workloads.calls import Call


@dataclass(frozen=True)
class Installation:
    """Two are equal if they would measure alike, though each was built on its own machine."""

    versions: str
    sources_sha256: str
    programs_sha256: str = field(compare=False)


@dataclass(frozen=True)
class Check:
    subject: str
    describe: Callable[[], str]  # raises if the subject does not work
    required: bool = True


class Simulator(Protocol):
    @property
    def title(self) -> str: ...

    def checks(self) -> list[Check]:
        """What `snowrv doctor` tries."""

    def require_timing(self, core: Core | None = None) -> None:
        """Raises unless it can time that core, or some core."""

    def prepare(self, isa: Isa) -> Installation:
        """Builds what it needs for those instructions, or raises a ToolError."""

    def run(
        self, program: Program, core: Core, calls: Sequence[Call], instructions_per_byte: int
    ) -> Outcome:
        """Makes the calls in order on one hart, whose caches start empty, up to the first fault."""

    def origin(self, outcome: Outcome, core: Core) -> Origin: ...


@runtime_checkable
class RecordedSimulator(Simulator, Protocol):
    """One that few users have, so that its results are committed."""

    def why_stale(
        self, origin: Origin, program: Program, core: Core, calls: Sequence[Call]
    ) -> str | None:
        """What has changed since it made a record. The simulator need not be installed."""

    def abridged(self, origin: Origin) -> Origin:
        """Without the detail that a committed record can spare."""

"""An algorithm that a workspace describes: a key, an IV, and a reference in Python."""

import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from runpy import run_path
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from snowrv.algorithms.base import Hex, Placement, Stream, require_same_length
from snowrv.documents import Section, between
from snowrv.errors import BadInputError
from snowrv.sim.job import Value

Size = Annotated[int, between(0, 4096)]


class Interface(Section):
    function: Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]
    key_bytes: Size
    iv_bytes: Size = 0
    output_bytes: Size | None = None  # for a hash or a MAC; a cipher's is as long as its input
    reference: str


def _guarded(path: Path, work: Callable[[], Any]) -> Any:
    """Reports a mistake in the user's Python by its line."""
    try:
        return work()
    except Exception as error:
        frames = [
            it for it in traceback.extract_tb(error.__traceback__) if it.filename == str(path)
        ]
        line = frames[-1].lineno if frames else getattr(error, "lineno", None)
        where = f"{path}:{line}" if line else path
        raise BadInputError(f"{where}: {type(error).__name__}: {error}") from error


@cache
def _run(path: Path, modified: int) -> dict[str, Any]:
    return run_path(str(path))


class _DescribedStream(Stream):
    interface: ClassVar[Interface]
    reference_file: ClassVar[Path]

    key: Hex = b""
    iv: Hex = b""
    output: Hex

    @model_validator(mode="after")
    def _has_the_stated_sizes(self) -> Self:
        stated = self.interface
        for name, size in (("key", stated.key_bytes), ("iv", stated.iv_bytes)):
            if len(getattr(self, name)) != size:
                raise ValueError(f"{name} must have {size} bytes, not {len(getattr(self, name))}")
        require_same_length(self.output, self._output_size(), "by the algorithm's interface")
        return self

    @classmethod
    def described_by(cls) -> list[str | Path]:
        return [repr(cls.interface), cls.reference_file]

    def _output_size(self) -> int:
        return self.interface.output_bytes or len(self.input)

    @classmethod
    def _random_inputs(cls, random: Random, size: int) -> dict[str, Any]:
        sizes = {"key": cls.interface.key_bytes, "iv": cls.interface.iv_bytes}
        return {name: random.randbytes(size) for name, size in sizes.items()}

    def _outputs(self) -> dict[str, bytes]:
        path = self.reference_file
        reference = _guarded(path, lambda: _run(path, path.stat().st_mtime_ns)).get("reference")
        if not reference:
            raise BadInputError(f"{path}: define reference(key, iv, message)")
        output = _guarded(path, lambda: reference(self.key, self.iv, self.input))
        if not isinstance(output, bytes | bytearray) or len(output) != self._output_size():
            raise BadInputError(f"{path}: reference must return {self._output_size()} bytes")
        return {"output": bytes(output)}

    def next_input(self, placement: Placement) -> bytes:
        return self.input if self.interface.output_bytes else super().next_input(placement)

    def arguments(self, placement: Placement) -> list[Value]:
        if self.interface.output_bytes:
            text = placement.source("input", self.input), placement.result("output", self.output)
        else:
            text = placement.text(self.input, self.output)
        head = placement.source("key", self.key), placement.source("iv", self.iv)
        return [*head, *text, len(self.input)]


def described_stream(name: str, stated: Interface, folder: Path) -> type[Stream]:
    class DescribedStream(_DescribedStream):
        algorithm = name
        function = stated.function
        interface = stated
        reference_file = folder / stated.reference

    return DescribedStream

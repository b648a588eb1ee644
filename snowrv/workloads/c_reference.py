"""A reference in plain C, which is built for the host and takes the kernel's own arguments."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from snowrv.errors import BadInputError
from snowrv.support.python import PythonFunction
from snowrv.workloads.calls import Buffer, Number, Value
from snowrv.workloads.elements import TYPES, Elements

# In a process of its own, so that a crash costs only a message.
_CALLER = PythonFunction(Path(__file__).with_name("c_caller.py"), "call")


def _described(value: Value) -> tuple[str, bytes]:
    if isinstance(value, Buffer):
        return "buffer", value.content
    number = value if isinstance(value, Number) else Number(value, 64)
    letter = TYPES[f"{'f' if number.is_float else 'u'}{number.bits}"]
    return letter, number.value.to_bytes(number.bits // 8, "little")


@dataclass(frozen=True)
class CFunction:
    files: tuple[Path, ...]
    name: str
    flags: tuple[str, ...]

    @property
    def reads(self) -> frozenset[Path]:
        return _CALLER.reads | {*self.files}

    def __call__(self, arguments: Sequence[Value], returns: Elements | None) -> list[bytes]:
        """What each argument holds afterwards, and then what it has returned."""
        build = (*map(str, self.files), *self.flags)
        result = TYPES[returns.type] if returns else ""
        try:
            return [*_CALLER(build, self.name, [*map(_described, arguments)], result)]
        except BadInputError as error:
            cause = str(error).rpartition("SystemExit: ")[2]
            cause = "it crashed" if cause.startswith(str(_CALLER.file)) else cause
            raise BadInputError(f"{self.files[0]}, as the host's reference: {cause}") from error

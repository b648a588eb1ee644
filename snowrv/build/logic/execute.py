"""Runs a function's IR on unknown operands, so that what it computes is left as a circuit.

Both sides of a branch on the operands run, and their variables merge where they meet. A loop runs
until no operands can keep it going.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile

from snowrv.build.logic.arithmetic import Arithmetic, resized
from snowrv.build.logic.circuit import FALSE, TRUE, Bit, Value, number_in
from snowrv.build.logic.ir import (
    POINTER_BITS,
    UNSET,
    Function,
    Instruction,
    Module,
    Operand,
    padded,
)
from snowrv.build.logic.memory import Memory, Objects
from snowrv.build.logic.operations import Operations
from snowrv.build.logic.solver import Operands, Solver, UndecidedError

Place = tuple[str, int]  # a file and a line
Registers = dict[str, Value]

MOST_STEPS, MOST_NODES = 1_000_000, 1_000_000
MOST_ITERATIONS = 256  # of a loop that ends on its data
MOST_CALLS_DEEP = 100
_MOST_VARIABLE_BYTES = 1 << 16
_NOT_THE_USERS = re.compile(r"__|(retval|ref|agg|coerce|tmp|this)\d*$")  # of variables
_CASTS = ("zext", "sext", "trunc", "ptrtoint", "inttoptr", "bitcast")
_IGNORED = re.compile(r"@llvm\.(lifetime|dbg|assume|experimental\.noalias)")
_FAILS = re.compile(
    r"@(llvm\.trap|abort|__assert_fail|__cxa_\w+_exception|\w*(__throw_|assert)\w+)$"
)


class NoHardwareError(Exception):
    def __init__(self, place: Place, fault: str, operands: Operands | None = None) -> None:
        self.place, self.fault, self.operands = place, fault, operands


@dataclass
class _Arrival:
    """One way into a block."""

    conditions: Value  # all of which hold on that way
    objects: Objects
    registers: Registers  # those that the block's phis set


class Execution:
    def __init__(
        self, module: Module, circuit: Arithmetic, lines: Mapping[Place, str], legal: Bit
    ) -> None:
        """`lines` has the user's own source. The circuit already has its inputs."""
        self._module, self._circuit, self._lines = module, circuit, lines
        self._solver = Solver(circuit)
        self.memory = Memory(module, circuit, self)
        self._operations = Operations(circuit, self, self._solver)
        self._conditions: Value = (legal,)
        self._callers: list[str] = []
        self._steps = 0
        self.place: Place = ("", 0)  # the latest of those lines

    def forbid(self, condition: Bit, fault: str) -> None:
        if condition == FALSE:
            return
        try:
            operands = self._solver.operands_for((*self._conditions, condition))
        except UndecidedError:
            raise NoHardwareError(self.place, f"snowrv cannot rule out that {fault}") from None
        if operands is not None:
            always = {*self._conditions[1:], condition} == {TRUE}
            raise NoHardwareError(self.place, fault, None if always else operands)

    def _can_hold(self, conditions: Value) -> bool:
        try:
            return self._solver.operands_for(conditions) is not None
        except UndecidedError:
            return True

    def _merged(self, later: _Arrival, earlier: _Arrival) -> _Arrival:
        pairs = zip(later.conditions, earlier.conditions, strict=False)
        shared = len([*takewhile(lambda pair: pair[0] == pair[1], pairs)])
        rests = earlier.conditions[shared:], later.conditions[shared:]
        one, other = map(self._circuit.all_of, rests)
        is_earlier = one if len(rests[0]) <= len(rests[1]) else other ^ 1
        either = self._circuit.any_of([one, other])
        return _Arrival(
            (*later.conditions[:shared], *([either] if either != TRUE else [])),
            self.memory.merged(is_earlier, earlier.objects, later.objects),
            {
                name: self.memory.choose(is_earlier, value, later.registers[name])
                for name, value in earlier.registers.items()
            },
        )

    def _ways_on(self, last: Instruction, read: Callable[[Operand], Value]) -> dict[str, Bit]:
        if not last.operands:
            return dict.fromkeys(last.labels, TRUE)
        tested, *cases = (self.memory.used(read(each)) for each in last.operands)
        if last.opcode == "br":
            return dict(zip(last.labels, (tested[0], tested[0] ^ 1), strict=True))
        matches = [self._circuit.equal(tested, case) for case in cases]
        ways: dict[str, list[Bit]] = {}
        for label, bit in zip(
            last.labels, [self._circuit.any_of(matches) ^ 1, *matches], strict=True
        ):
            ways.setdefault(label, []).append(bit)
        return {label: self._circuit.any_of(bits) for label, bits in ways.items()}

    def _run(self, function: Function, registers: Registers) -> Iterator[_Arrival]:
        """Yields each return. Blocks run in the source's order, and a loop's last block first."""

        def read(operand: Operand) -> Value:
            return registers[operand.value] if isinstance(operand.value, str) else operand.value

        order = {label: position for position, label in enumerate(function.blocks)}
        loop_ends = {
            target: order[label]
            for label, block in function.blocks.items()
            for target in block[-1].labels
            if order[target] <= order[label]
        }
        entry = _Arrival(self._conditions, self.memory.objects, {})
        waiting = {(0.0, next(iter(function.blocks))): [entry]}
        iterations: dict[str, list[Value]] = {}  # the conditions of a loop's, where they differ
        while waiting:
            position, label = min(waiting)
            arrival = reduce(self._merged, reversed(waiting.pop((position, label))))
            self._conditions, self.memory.objects = arrival.conditions, arrival.objects
            if position == order[label]:
                iterations[label] = [self._conditions]
            elif not self._goes_round_again(iterations.setdefault(label, [()])):
                continue
            registers |= arrival.registers
            *body, last = function.blocks[label]
            for instruction in body:
                self._step(instruction, read, registers)
            self._step(last, read, registers)
            if last.opcode == "ret":
                result = {"": read(last.operands[0])} if last.operands else {}
                yield _Arrival(self._conditions, self.memory.objects, result)
            for target, bit in self._ways_on(last, read).items() if last.labels else ():
                if bit != FALSE and bit ^ 1 not in self._conditions:
                    phis = takewhile(lambda each: each.opcode == "phi", function.blocks[target])
                    values = {
                        phi.result: read(phi.operands[phi.labels.index(label)]) for phi in phis
                    }
                    is_back = order[target] <= order[label]
                    key = loop_ends[target] + 0.5 if is_back else order[target], target
                    conditions = (*self._conditions, *([bit] if bit != TRUE else []))
                    objects = self.memory.objects if bit == TRUE else dict(self.memory.objects)
                    waiting.setdefault(key, []).append(_Arrival(conditions, objects, values))

    def _goes_round_again(self, earlier: list[Value]) -> bool:
        if self._conditions == earlier[-1]:
            return True
        earlier.append(self._conditions)
        if len(earlier) > MOST_ITERATIONS + 1:
            self.forbid(
                TRUE, f"a loop that ends on its data runs more than {MOST_ITERATIONS} times"
            )
        return self._can_hold(self._conditions)

    def call(self, name: str, arguments: Sequence[Value]) -> Value | None:
        """Nothing, if it does not return."""
        function = self._module.function(name)
        assert function
        if len(self._callers) >= MOST_CALLS_DEEP:
            self.forbid(TRUE, f"its calls go more than {MOST_CALLS_DEEP} deep")
        if name in self._callers and not self._can_hold(self._conditions):
            return None
        self._callers.append(name)
        mark, conditions, objects = self.memory.mark(), self._conditions, self.memory.objects
        place, source = self.place, self._circuit.source
        returns = [*self._run(function, dict(zip(function.parameters, arguments, strict=True)))]
        end = reduce(self._merged, reversed(returns)) if returns else _Arrival((), objects, {})
        # Any way that did not return was refused, or cannot be taken.
        self._conditions, self.memory.objects = conditions, end.objects
        self.memory.release(mark)
        self._callers.pop()
        if place[1]:
            self.place, self._circuit.source = place, source
        return end.registers.get("")

    def _called(self, instruction: Instruction, arguments: list[Value]) -> Value | None:
        memory, address = self.memory, number_in(self.memory.used(arguments.pop()))
        if not address:
            self.forbid(TRUE, "it calls through a pointer that depends on the operands")
            return None
        name = self._module.symbols[(address >> POINTER_BITS // 2) - 1]
        mark = memory.mark()
        for position, operand in enumerate(instruction.operands):
            if operand.copied:
                copy = memory.allocate("", operand.copied.size)
                memory.store(copy, memory.load(arguments[position], 8 * operand.copied.size))
                arguments[position] = copy
        if self._module.function(name):
            returned = self.call(name, arguments)
            memory.release(mark)
            return returned
        if _IGNORED.match(name):
            return None
        arguments, kind = [*map(memory.used, arguments)], name.removeprefix("@llvm.").split(".")[0]
        if kind in ("memcpy", "memmove", "memset"):
            if (size := number_in(arguments[2])) is None:
                self.forbid(TRUE, "it copies a number of bytes that depends on the operands")
            elif size:
                is_fill = kind == "memset"
                bits = arguments[1] * size if is_fill else memory.load(arguments[1], 8 * size)
                memory.store(arguments[0], bits)
            return None
        width = instruction.types[0].bits
        is_scalar = arguments and not instruction.operands[0].type.element
        result = self._operations.intrinsic(kind, arguments, width) if is_scalar else None
        if result is None and _FAILS.match(name):
            self.forbid(TRUE, "it fails an assertion, throws, or ends without a return")
        elif result is None:
            self.forbid(TRUE, f"it calls {name[1:]}, whose source is not in the header")
        return result

    def _computed(self, instruction: Instruction, values: list[Value]) -> Value | None:
        opcode, memory = instruction.opcode, self.memory
        kind = instruction.types[0] if instruction.types else None
        result: Value | None = None
        if opcode == "load" and kind:
            result = memory.load(memory.used(values[0]), 8 * kind.size)[: kind.bits]
        elif opcode == "store":
            memory.store(memory.used(values[1]), padded(values[0], instruction.operands[0].type))
        elif opcode == "alloca" and kind and not values and kind.size <= _MOST_VARIABLE_BYTES:
            name = instruction.result[1:].partition(".")[0]
            result = memory.allocate("" if _NOT_THE_USERS.match(name) else name, kind.size)
        elif opcode == "call":
            result = self._called(instruction, values)
        elif opcode == "getelementptr" and kind:
            result = memory.element(memory.used(values[0]), kind, [*map(memory.used, values[1:])])
        elif opcode in _CASTS and kind and not kind.element:
            result = resized(values[0], kind.bits, signed=opcode == "sext")
        elif opcode == "select":
            result = memory.choose(memory.used(values[0])[0], values[1], values[2])
        elif opcode == "extractvalue":
            offset, member = instruction.operands[0].type.member(int(instruction.words[0]))
            result = values[0][8 * offset :][: member.bits]
        elif opcode == "unreachable":
            self.forbid(TRUE, "it reaches a point that it must not, which is undefined")
        elif opcode == "asm":
            self.forbid(TRUE, "it has inline assembly")
        elif opcode not in ("br", "switch", "ret"):
            kinds = [*instruction.types, *(each.type for each in instruction.operands)]
            is_vector = any(each.element for each in kinds)
            if len(values) == 2 and not opcode.startswith("f") and not is_vector:
                result = self._operations.binary(
                    opcode, instruction.words, *map(memory.used, values)
                )
            if result is None:
                what = "a vector type" if is_vector else f"LLVM's {opcode}"
                what = "floating point" if "fp" in opcode or opcode[0] == "f" else what
                self.forbid(TRUE, f"it uses {what}, for which snowrv builds no hardware")
        return result

    def _step(
        self, instruction: Instruction, read: Callable[[Operand], Value], registers: Registers
    ) -> None:
        if instruction.opcode == "phi":
            return
        if (place := self._module.place(instruction.location)) in self._lines:
            self.place, self._circuit.source = place, self._lines[place]
        self._steps += 1
        if self._steps > MOST_STEPS or len(self._circuit.drivers) > MOST_NODES:
            raise NoHardwareError(
                self.place, f"unrolled, it has more than {MOST_STEPS:,} steps or gates"
            )
        result = self._computed(instruction, [*map(read, instruction.operands)])
        if instruction.result:
            # Only a way that cannot be taken goes on without a result.
            kinds = instruction.types or [instruction.operands[0].type]
            registers[instruction.result] = result or (UNSET,) * kinds[0].bits

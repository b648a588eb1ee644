"""What each of LLVM's integer operations builds, and when it has undefined behaviour."""

from collections.abc import Sequence

from snowrv.build.logic.arithmetic import Arithmetic, largest, resized, signed_width
from snowrv.build.logic.circuit import FALSE, TRUE, Bit, Value, constant, inverted, number_in
from snowrv.build.logic.memory import Checks
from snowrv.build.logic.solver import Solver, UndecidedError

_OVERFLOWS = "a signed number overflows, which is undefined; use an unsigned type"


class Operations:
    def __init__(self, circuit: Arithmetic, checks: Checks, solver: Solver) -> None:
        self._circuit, self._checks, self._solver = circuit, checks, solver
        self._shifts: dict[Value, tuple[Value, Value, bool]] = {}  # value, amount, to the left

    def _exactly(self, opcode: str, a: Value, b: Value, signed: bool) -> tuple[Value, Bit]:
        """A sum, difference or product, and whether it is too large for its type."""
        circuit, width = self._circuit, len(a)
        compute = {"add": circuit.add, "sub": circuit.subtract, "mul": circuit.multiply}[opcode]
        wide = 2 * width + 1 if opcode == "mul" else width + 1
        exact = compute(resized(a, wide, signed), resized(b, wide, signed))
        lost = circuit.xor(exact[width:], (exact[width - 1] if signed else FALSE,) * (wide - width))
        return exact[:width], circuit.any_of(lost)

    def _arithmetic(self, opcode: str, a: Value, b: Value, is_checked: bool) -> Value:
        circuit = self._circuit
        if is_checked:
            self._checks.forbid(self._exactly(opcode, a, b, signed=True)[1], _OVERFLOWS)
        return {"add": circuit.add, "sub": circuit.subtract, "mul": circuit.multiply}[opcode](a, b)

    def _division(self, opcode: str, a: Value, b: Value) -> Value:
        circuit = self._circuit
        self._checks.forbid(circuit.any_of(b) ^ 1, "it divides by zero")
        if opcode.startswith("s") and signed_width(a) == len(a):
            self._checks.forbid(circuit.all_of([a[-1], *inverted(a[:-1]), *b]), _OVERFLOWS)
        if not largest(b):
            return b
        results = (circuit.divide_signed if opcode.startswith("s") else circuit.divide)(a, b)
        return results[opcode.endswith("rem")]

    def _shift(self, opcode: str, value: Value, amount: Value) -> Value:
        too_far = self._circuit.less(amount, constant(len(value), len(amount))) ^ 1
        self._checks.forbid(too_far, f"it shifts by {len(value)} bits or more, which is undefined")
        fill = value[-1] if opcode == "ashr" else FALSE
        result = self._circuit.shifted(value, amount, opcode == "shl", fill)
        if number_in(amount) is None and opcode != "ashr":
            self._shifts[result] = value, amount, opcode == "shl"
        return result

    def _or(self, a: Value, b: Value) -> Value:
        """Two opposite shifts whose amounts make a whole turn are one rotator."""
        circuit, first, second = self._circuit, self._shifts.get(a), self._shifts.get(b)
        if first and second and first[0] == second[0] and first[2] != second[2]:
            bits = (len(a) - 1).bit_length()
            plainer = min(first, second, key=lambda shift: max(shift[1]))
            left_over = circuit.any_of(circuit.add(first[1][:bits], second[1][:bits]))
            try:
                if len(a) == 1 << bits and self._solver.operands_for((left_over,)) is None:
                    return circuit.shifted(*plainer, fill=None)
            except UndecidedError:
                pass
        return circuit.either(a, b)

    def _comparison(self, kind: str, a: Value, b: Value) -> Bit:
        if kind in ("eq", "ne"):
            return self._circuit.equal(a, b) ^ (kind == "ne")
        ordered = (a, b) if kind[1:] in ("lt", "ge") else (b, a)
        return self._circuit.less(*ordered, signed=kind[0] == "s") ^ kind.endswith("e")

    def binary(self, opcode: str, words: Sequence[str], a: Value, b: Value) -> Value | None:
        """Nothing, if it is no operation on integers."""
        match opcode:
            case "add" | "sub" | "mul":
                return self._arithmetic(opcode, a, b, "nsw" in words)
            case "udiv" | "urem" | "sdiv" | "srem":
                return self._division(opcode, a, b)
            case "shl" | "lshr" | "ashr":
                return self._shift(opcode, a, b)
            case "icmp":
                return (self._comparison(words[-1], a, b),)
        gates = {"and": self._circuit.both, "or": self._or, "xor": self._circuit.xor}
        return gates[opcode](a, b) if opcode in gates else None

    def intrinsic(self, name: str, operands: Sequence[Value], width: int) -> Value | None:
        """`name` is what follows `llvm.`, up to the next dot."""
        circuit, (a, *others) = self._circuit, operands
        result: Value | None = None
        match name:
            case "bswap":
                result = tuple(bit for at in range(len(a), 0, -8) for bit in a[at - 8 : at])
            case "bitreverse":
                result = a[::-1]
            case "ctpop":
                result = circuit.total([resized((bit,), width) for bit in a])
            case "ctlz" | "cttz":
                if others == [(TRUE,)]:
                    self._checks.forbid(circuit.any_of(a) ^ 1, "it counts the zeros of 0")
                result = circuit.trailing_zeros(a[::-1] if name == "ctlz" else a)
            case "fshl" | "fshr" if a == others[0]:
                result = circuit.shifted(a, others[1], name == "fshl", fill=None)
            case "abs":
                self._checks.forbid(circuit.all_of([a[-1], *inverted(a[:-1])]), _OVERFLOWS)
                result = circuit.negated_if(a[-1], a)
            case "smin" | "smax" | "umin" | "umax":
                is_less = circuit.less(a, others[0], signed=name[0] == "s")
                result = circuit.choose(is_less ^ name.endswith("max"), a, others[0])
            case "sadd" | "ssub" | "smul" | "uadd" | "usub" | "umul" if width > len(a):
                wrapped, overflows = self._exactly(name[1:], a, others[0], name[0] == "s")
                result = resized((*wrapped, overflows), width)
            case "expect":
                result = a
            case "is":  # llvm.is.constant
                result = (FALSE,)
        return result

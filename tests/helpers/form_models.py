"""What the instructions of Xforms should do, on a machine that is only numbers."""

from dataclasses import dataclass, field

WORD = 2**32


def turned(value, by, bits=32):
    return (value << by | value >> bits - by) % 2**bits


def signed(value, bits):
    return (value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1)


@dataclass
class Machine:
    """A method gets an instruction's operands, and returns the registers that it writes."""

    ring: list
    total: int
    memory: bytearray = field(default_factory=bytearray)

    def load(self, address, size):
        return int.from_bytes(self.memory[address : address + size], "little")

    def into(self, rd, rs1, rs2):
        return {"rd": (rd + (rs1 ^ 2 * rs2)) % WORD}

    def three(self, rs1, rs2, rs3):
        return {"rd": (rs1 + (2 * rs2 ^ 4 * rs3)) % WORD}

    def fly(self, rd, rs1, rs2):
        return {"rd": (rd + (rs1 ^ rs2)) % WORD, "rs1": (rd - (rs1 ^ rs2)) % WORD}

    def twin(self, rs1, rs2):
        return {"rd": [(rs1[1] + rs2) % WORD, rs1[0] ^ rs2]}

    def push(self, rs1):
        self.ring.append((self.ring[0] + rs1) % WORD)
        return {"rd": self.ring.pop(0)}

    def peek(self):
        return {"rd": self.ring[2] ^ self.total}

    def save_ring(self):
        return self.push(0)

    def restore_ring(self, rs1):
        self.ring = [*self.ring[1:], rs1]
        return {}

    def save_total(self):
        return {"rd": self.total}

    def restore_total(self, rs1):
        self.total = rs1
        return {}

    def lhpi(self, rs1, simm5):
        return {"rd": signed(self.load(rs1, 2), 16) % WORD, "rs1": rs1 + simm5}

    def lwx(self, rs1, rs2):
        return {"rd": self.load(rs1 + rs2 % 16 * 4, 4) ^ rs2}

    def lsum(self, rs1):
        self.total = (self.total + self.load(rs1, 4)) % WORD
        return {"rs1": rs1 + 4}

    def swpi(self, rs1, rs2):
        self.memory[rs1 : rs1 + 4] = turned(rs2, 8).to_bytes(4, "little")
        return {"rs1": rs1 + 4}

    def vstream(self):
        return [*self.ring[1:], 7, self.push(1)["rd"]]

    def vfeed(self, words):
        self.total = turned(self.total, 1) ^ words[0] ^ words[3]


def vany(vs2, vs1, sew):
    return [(turned(a, 1, sew) + b) % 2**sew for a, b in zip(vs2, vs1, strict=True)]


def vwadd(vd, vs2, vs1, sew):
    return [(d + (16 * a ^ b)) % 4**sew for d, a, b in zip(vd, vs2, vs1, strict=True)]


def vturn(vs2):
    return [lane ^ at for at, lane in enumerate(vs2[1:] + vs2[:1])]

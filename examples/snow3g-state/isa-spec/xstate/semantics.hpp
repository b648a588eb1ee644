#include <array>

namespace state {

using snow::Fsm;
using snow::Word;
using Lfsr = std::array<Word, 16>;

// One clock of SNOW 3G. It returns four bytes of text XORed with the keystream.
constexpr Word clock(Word rs1, bool mode, Lfsr& lfsr, Fsm& fsm) {
  const Word f = fsm.output(lfsr[15]), z = f ^ lfsr[0];
  const Word newest = snow::feedback(lfsr[0], lfsr[2], lfsr[11]) ^ (mode ? f : 0);
  fsm = fsm.clocked(lfsr[5]);
  for (unsigned cell = 0; cell < 15; ++cell) lfsr[cell] = lfsr[cell + 1];
  lfsr[15] = newest;
  return rs1 ^ snow::big_endian(z);
}

// The same for each element in turn.
constexpr Word vclock_v(Word vs2, bool mode, Lfsr& lfsr, Fsm& fsm) {
  return clock(vs2, mode, lfsr, fsm);
}

}  // namespace state

// narrow.S from VLEN 256, for a core on which wide.S's gathers are expensive.
#define IN_HALF_REGISTERS
#include "narrow.S"

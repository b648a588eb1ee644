// sdr_narrow.S from VLEN 256, for a core on which sdr_wide.S's gathers are expensive.
#define IN_HALF_REGISTERS
#include "sdr_narrow.S"

// rvv_narrow.S from VLEN 256, for a core on which rvv_wide.S's gathers are expensive.
#define IN_HALF_REGISTERS
#include "rvv_narrow.S"

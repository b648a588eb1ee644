// zvk_narrow.S from VLEN 256, for a core on which zvk_wide.S's gathers are expensive.
#define IN_HALF_REGISTERS
#include "zvk_narrow.S"

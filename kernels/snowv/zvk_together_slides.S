// zvk_together.S for a core on which gathers from two registers are expensive.
#define TAPS_BY_GATHER 0
#include "zvk_together.S"

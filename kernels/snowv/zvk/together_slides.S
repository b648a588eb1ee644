// together.S for a core on which gathers take a cycle for each element.
#define BY_SLIDES 1
#include "together.S"

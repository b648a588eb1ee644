// half.S with fewer gathers, for a core on which they take a cycle for each element.
#define ROTATE_BY_SHIFTS 1
#include "half.S"

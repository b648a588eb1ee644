// wide.S, for a core whose gathers take four times as long from two registers as from one.
#define SPLIT_GATHERS
#include "wide.S"

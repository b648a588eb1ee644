// Moves a rare path to the end of its function, so that the common one falls through.
#pragma once

#include "group_width.inc"

// `.previous` comes back. A path within another has the next \depth. AT_ANY_VLEN assembles a body
// twice in one section, and the second starts where the first one's paths end.
.macro out_of_line depth=1
    .subsection 2 * paired + \depth
.endm

// After the last `ret`, so that the function's size takes in its rare paths.
.macro end_of_paths
    out_of_line 2
.endm

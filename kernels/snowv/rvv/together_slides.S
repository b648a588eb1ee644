// Several streams of SNOW-V on plain RVV, for a core on which gathers take a cycle an element.
//
// One round's S-box is an indexed load, while the vector pipe clocks the LFSRs and gathers the
// other's. Every permutation is made of masked slides and shifts.
#define BY_SLIDES       1
#include "snowv/vector/side_by_side.inc"
#include "snow_tables.h"

#define BOX             a6
#define REDUCTION       a7
#define BOX_REGISTERS   v24
#define LOADED          v7
#define GATHERED        v8
#define INDICES         v16
#define ODD_ROWS        v11     // masks of bytes
#define ODD_ROWS_LAST   v13     // the same, in the last column
#define LOW_ROWS_RIGHT  v15     // of cells: rows 2 and 3, in columns 2 and 3

.macro load_round_constants
    lla         BOX, snowv_aes_box
    li          t0, 256
    vsetvli     zero, t0, e8, m8, ta, ma
    vle8.v      BOX_REGISTERS, (BOX)
    li          REDUCTION, AES_REDUCTION
    forget_vtype
    cells
    fill        ODD_ROWS, 0xAAAA
    fill        ODD_ROWS_LAST, 0xA000
    fill        LOW_ROWS_RIGHT, 0xA0A0
    bytes
.endm

.macro fill register, value
    li          t0, \value
    vmv.v.x     \register, t0
.endm

// Rotates the masked elements of each block of \x and \y down by \places, of the block's \count.
.macro rotate_rows x, y, from_x, from_y, places, count, moving, wrapping
    vmmv.m      v0, \moving
    vmv.v.v     \x, \from_x
    vmv.v.v     \y, \from_y
    vslidedown.vi \x, \from_x, \places, v0.t
    vslidedown.vi \y, \from_y, \places, v0.t
    vmmv.m      v0, \wrapping
    vslideup.vi \x, \from_x, \count - \places, v0.t
    vslideup.vi \y, \from_y, \count - \places, v0.t
.endm

.macro rotate_columns x, y, from_x, from_y, bits
    vsrl.vi     \x, \from_x, \bits
    vsrl.vi     \y, \from_y, \bits
    vsll.vi     SUM, \from_x, 32 - \bits
    vsll.vi     TEXT, \from_y, 32 - \bits
    vor.vv      \x, \x, SUM
    vor.vv      \y, \y, TEXT
.endm

// With p = row ^ next row, MixColumns is next row ^ 2p ^ (p from two rows on).
.macro finish_rounds r1, r2
    bytes
    rotate_rows   \r1, \r2, LOADED, GATHERED, 4, 16, ODD_ROWS, ODD_ROWS_LAST
    cells
    rotate_rows   LOADED, GATHERED, \r1, \r2, 4, 8, MOVING_DOWN, LOW_ROWS_RIGHT
    words
    rotate_columns \r1, \r2, LOADED, GATHERED, 8
    vxor.vv     LOADED, LOADED, \r1
    vxor.vv     GATHERED, GATHERED, \r2
    rotate_columns A_TERMS, B_TERMS, LOADED, GATHERED, 16
    bytes
    add_doubled \r1, LOADED, A_TERMS
    add_doubled \r2, GATHERED, B_TERMS
    vxor.vv     \r1, \r1, LOADED
    vxor.vv     \r2, \r2, GATHERED
.endm

// Leaves a last XOR of \pairs.
.macro add_doubled state, pairs, swapped
    vmsle.vi    v0, \pairs, -1
    vadd.vv     \pairs, \pairs, \pairs
    vxor.vv     \state, \state, \swapped
    vxor.vx     \pairs, \pairs, REDUCTION, v0.t
.endm

.macro rounds slot, r1, r2, unused
    .if \slot == 2
    bytes
    vluxei8.v   LOADED, (BOX), \r1
    vmv.v.v     INDICES, \r2
    .elseif \slot == 8
    bytes_of_eight
    vrgather.vv GATHERED, BOX_REGISTERS, INDICES
    .elseif \slot == 9
    finish_rounds \r1, \r2
    .endif
.endm

define_functions

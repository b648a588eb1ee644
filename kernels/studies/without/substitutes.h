// What a core would run if it lacked one instruction. The leave-one-out study includes this ahead
// of a kernel in C, and defines WITHOUT_ and the instruction's name.
#pragma once
#ifndef __ASSEMBLER__

#include <riscv_snow.h>

#include "common/bytes.h"
#include "snow_tables.h"

#ifdef __riscv_zvkned
#include "xsnow3g.h"
#include "xsnowv.h"
#else
#include "xsnowsdr.h"
#endif

#endif

// The tables that ring_tables.S and ring_zk.S read. With Zkne, S1 needs none.
#include <stdint.h>

#include "snow_tables.h"

_Alignas(64) const uint32_t snow3g_ring_tables[][256] = {S2_TABLES, MUL_ALPHA_TABLE,
                                                         DIV_ALPHA_TABLE,
#ifndef __riscv_zkne
                                                         S1_TABLES
#endif
};

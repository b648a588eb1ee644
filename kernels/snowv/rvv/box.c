// The S-box that the rounds on plain RVV read.
#include <stdint.h>

#include "snow_tables.h"
#include "snowv/variant.h"

_Alignas(64) const uint8_t snowv_aes_box[256] = AES_BOX;

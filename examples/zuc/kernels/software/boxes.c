#include "software/zuc.h"

const uint32_t zuc_tables[4 * 256] = {ZUC_TABLES};

const uint8_t zuc_boxes[2 * 256] = {ZUC_BOXES};

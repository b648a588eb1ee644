// Shared by lane_hash.h and lane_hash.inc.
#pragma once

#define MAX_LANES 32

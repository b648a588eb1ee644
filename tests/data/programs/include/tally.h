#pragma once

enum { MOST_WORD_BYTES = 64 };

// GHASH on scalar tables alone.
#include "ghash_tables.h"

ghash_block ghash(const ghash_block* key, const ghash_span spans[GHASH_SPANS]) {
  table tables[4];
  horner* const absorb = prepare_tables(tables, key, ghash_count_blocks(spans));
  ghash_block sum = {{0, 0}};
  for (int i = 0; i < GHASH_SPANS; i++) absorb_span(absorb, tables[0], &sum, spans[i]);
  return sum;
}

/* The heaviest independent sets that the walkers have reported, each once. All zero is a pool without room. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_SET_POOL_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_SET_POOL_H

#include "base/growing.h"

typedef struct {
  uint64_t key; /* of its members */
  int32_t weight;
  uint32_t size;
  size_t start; /* within `members` */
} pooled_set;

typedef struct {
  ARRAY(pooled_set) sets;
  ARRAY(uint16_t) members;
  size_t capacity;
  int32_t threshold; /* a set must weigh more to get in */
  uint64_t *keys;    /* a hash table, with zero for a free cell */
  size_t key_mask;
} set_pool;

/* Empties it. Destroy it even after a failure. */
gcolor_status set_pool_reset(set_pool *pool, size_t capacity, int32_t threshold, gcolor_error *error);
void set_pool_destroy(set_pool *pool);

/* `members` ascend. Until it is trimmed, the pool may hold up to twice its capacity. */
gcolor_status set_pool_add(set_pool *pool, const uint16_t *members, uint32_t size, int32_t weight, bool *is_new,
                           gcolor_error *error);

/* Sorts the sets, the heaviest first, drops those beyond the capacity, and raises the threshold to match. */
gcolor_status set_pool_trim(set_pool *pool, gcolor_error *error);

#endif

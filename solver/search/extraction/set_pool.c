#include "solver/search/extraction/set_pool.h"

#include "base/arrays.h"
#include "base/random.h"

static const char *const task = "keeping independent sets";

gcolor_status set_pool_reset(set_pool *pool, size_t capacity, int32_t threshold, gcolor_error *error) {
  set_pool_destroy(pool);
  size_t cells = 4;
  while (cells < 3 * capacity) cells *= 2;
  *pool = (set_pool){.capacity = capacity,
                     .threshold = threshold,
                     .keys = new_array((int64_t)cells, sizeof *pool->keys),
                     .key_mask = cells - 1};
  return pool->keys ? GCOLOR_OK : OUT_OF_MEMORY(error, task);
}

void set_pool_destroy(set_pool *pool) {
  free(pool->sets.data);
  free(pool->members.data);
  free(pool->keys);
  *pool = (set_pool){0};
}

/* Two sets with one key count as one, which at 64 bits costs a set far less than once in a run. */
static bool insert_key(set_pool *pool, uint64_t key) {
  size_t at = key >> 1 & pool->key_mask;
  while (pool->keys[at] && pool->keys[at] != key) at = (at + 1) & pool->key_mask;
  const bool is_new = !pool->keys[at];
  pool->keys[at] = key;
  return is_new;
}

gcolor_status set_pool_add(set_pool *pool, const uint16_t *members, uint32_t size, int32_t weight, bool *is_new,
                           gcolor_error *error) {
  uint64_t key = 0;
  for (uint32_t i = 0; i < size; i++) key = (key + members[i] + 1) * SPLITMIX_STEP ^ key >> 32;
  key = scramble(key) | 1;
  *is_new = weight <= pool->threshold || insert_key(pool, key);
  if (!*is_new || weight <= pool->threshold) return GCOLOR_OK;
  if (!RESERVE(pool->sets, 1) || !RESERVE(pool->members, size)) return OUT_OF_MEMORY(error, task);
  pool->sets.data[pool->sets.count++] = (pooled_set){key, weight, size, pool->members.count};
  memcpy(pool->members.data + pool->members.count, members, size * sizeof *members);
  pool->members.count += size;
  return pool->sets.count < 2 * pool->capacity ? GCOLOR_OK : set_pool_trim(pool, error);
}

static int heavier_first(const void *left, const void *right) {
  const pooled_set *a = left, *b = right;
  return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                : (a->key > b->key) - (a->key < b->key);
}

gcolor_status set_pool_trim(set_pool *pool, gcolor_error *error) {
  if (pool->sets.count > 0) qsort(pool->sets.data, pool->sets.count, sizeof *pool->sets.data, heavier_first);
  if (pool->sets.count <= pool->capacity) return GCOLOR_OK;
  uint16_t *kept = malloc(pool->members.capacity * sizeof *kept);
  if (!kept) return OUT_OF_MEMORY(error, task);
  pool->threshold = pool->sets.data[pool->capacity].weight;
  pool->sets.count = pool->capacity;
  pool->members.count = 0;
  memset(pool->keys, 0, (pool->key_mask + 1) * sizeof *pool->keys);
  for (pooled_set *set = pool->sets.data; set < pool->sets.data + pool->sets.count; set++) {
    insert_key(pool, set->key);
    memcpy(kept + pool->members.count, pool->members.data + set->start, set->size * sizeof *kept);
    set->start = pool->members.count;
    pool->members.count += set->size;
  }
  free(pool->members.data);
  pool->members.data = kept;
  return GCOLOR_OK;
}

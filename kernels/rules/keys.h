/* The rules in this folder define every choice that a kernel makes, for the GPU and the CPU alike. A choice is the
   least or greatest of distinct keys, so it depends neither on the order of the candidates nor on how many threads
   visit them. */
#ifndef GCOLOR_KERNELS_RULES_KEYS_H
#define GCOLOR_KERNELS_RULES_KEYS_H

#include "base/random.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

enum {
  UNCOLORED = 0xffff,
  ITEM_BITS = 13, /* the low bits of a key, which name a color, or a vertex of a graph that has tables */
  ITEM_MASK = (1 << ITEM_BITS) - 1,
  SCORE_LIMIT = (1 << (32 - ITEM_BITS)) - 1,
  MAX_COLORS = ITEM_MASK,
  TABLE_MAX_VERTICES = 1 << ITEM_BITS, /* builds, tabu and partial need n by n and n by k tables */
  TABLE_COLOR_BITS = 11,
  TABLE_MAX_COLORS = (1 << TABLE_COLOR_BITS) - 1,
  ANT_MAX_VERTICES = 1 << 15, /* evict numbers an ant's vertices and sums their weights in 16 and 32 bits */
  POLL_MOVES = 256            /* an ant looks this often whether it is outranked */
};

#define NO_KEY UINT32_MAX

RULE bool fits_tables(int32_t vertices, int32_t colors) {
  return vertices <= TABLE_MAX_VERTICES && colors <= TABLE_MAX_COLORS;
}

RULE uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }
RULE uint32_t greatest(uint32_t a, uint32_t b) { return a > b ? a : b; }

/* Flipping an item's bits at random breaks ties between equal scores, and is undone as cheaply. */
RULE uint32_t item_key(uint32_t score, uint32_t item, uint32_t noise) {
  assert(score <= SCORE_LIMIT && item <= ITEM_MASK);
  return score << ITEM_BITS | ((item ^ noise) & ITEM_MASK);
}
RULE uint32_t key_item(uint32_t key, uint32_t noise) { return (key ^ noise) & ITEM_MASK; }
RULE uint32_t key_score(uint32_t key) { return key >> ITEM_BITS; }

/* Among the ants that succeed in a generation, the least rank wins. */
RULE uint64_t success_rank(uint32_t colors, uint32_t ant) { return (uint64_t)colors << 32 | ant; }

#endif

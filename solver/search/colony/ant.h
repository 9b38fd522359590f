/* What the host remembers of an ant between generations, and the parameters that ants have in common. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_ANT_H
#define GCOLOR_SOLVER_SEARCH_COLONY_ANT_H

#include "base/tuning.h"
#include "kernels/orders.h"

typedef struct {
  int32_t slot; /* of its coloring */
  uint32_t cost;
  uint32_t leftovers; /* of the build that led to its coloring */
  uint32_t age;       /* generations since it last started afresh */
  uint8_t forget;
} ant_state;

/* A nest's parameters are a random byte each, packed in a word. Trails and pools read the last two differently. */
enum { CHOOSINESS, TENURE, LOYALTY, PERSISTENCE, PREMIUM = LOYALTY, SPREAD = PERSISTENCE };

static inline uint32_t parameter(uint32_t parameters, uint32_t which, parameter_range range) {
  return range.least + ((parameters >> 8 * which & 255) * range.count >> 8);
}

/* From 0 to count - 1. Each `item` gets another number from the same noise. */
static inline uint32_t pick(uint32_t noise, uint32_t item, uint32_t count) {
  return (item_noise(noise, item) >> 16) * count >> 16;
}

/* Generations without a better cost, after which breeding ants that last improved at that age have had their chance.
   Those that are nearly there may still drift onto a solution. */
static inline uint32_t patience(uint32_t record, uint32_t improved_at) {
  return (record <= 2 ? 3 : record <= 4 ? 2 : 1) * greatest(LEAST_PATIENCE, improved_at / 2);
}

#endif

/* The generators' common ground. Each family turns a checked recipe into edges. */
#ifndef GCOLOR_GRAPHIO_GENERATE_FAMILIES_H
#define GCOLOR_GRAPHIO_GENERATE_FAMILIES_H

#include "base/growing.h"
#include "base/random.h"

#include <assert.h>

typedef struct {
  int32_t vertices, colors, side;
  int64_t edges;
  double density;
  uint64_t random_state;
  int_array ends;
  gcolor_error *error;
} generator;

static inline uint64_t random_bits(generator *g) { return scramble(g->random_state += SPLITMIX_STEP); }

static inline int32_t random_below(generator *g, int64_t limit) {
  assert(limit > 0);
  return (int32_t)(random_bits(g) % (uint64_t)limit);
}

static inline gcolor_status join(generator *g, int32_t u, int32_t v) { return append_edge(&g->ends, u, v, g->error); }

static inline int64_t pairs_among(int64_t count) { return count * (count - 1) / 2; }

/* The pairs of vertices whose planted colors differ. The classes are as equal as can be. */
int64_t pairs_across_classes(int32_t vertices, int32_t colors);

gcolor_status make_leighton(generator *g);
gcolor_status make_flat(generator *g);
gcolor_status make_gnp(generator *g);
gcolor_status make_geometric(generator *g);
gcolor_status make_attachment(generator *g);
/* These two set g->vertices. */
gcolor_status make_mycielski(generator *g);
gcolor_status make_queen(generator *g);

#endif

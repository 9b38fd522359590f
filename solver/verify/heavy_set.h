/* Decides exactly whether a small graph has an independent set above a weight. */
#ifndef GCOLOR_SOLVER_VERIFY_HEAVY_SET_H
#define GCOLOR_SOLVER_VERIFY_HEAVY_SET_H

#include "base/stop.h"

typedef struct heavy_set_search heavy_set_search;

/* For any number of graphs with that many vertices, MOST_WEIGHTED_ITEMS at most. Null when memory runs out. */
heavy_set_search *heavy_set_search_create(int32_t vertices);
void heavy_set_search_destroy(heavy_set_search *search);

/* Whether every independent set weighs `limit` or less. False too if the meter stops. `edges` is a symmetric matrix
   with rows of words_for_row words, and no weight is negative. */
bool has_no_heavier_set(heavy_set_search *search, const uint64_t *edges, const int64_t *weights, int32_t limit,
                        work_meter *meter);

#endif

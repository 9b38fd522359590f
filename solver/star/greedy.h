#ifndef GCOLOR_SOLVER_STAR_GREEDY_H
#define GCOLOR_SOLVER_STAR_GREEDY_H

#include "base/graph.h"

/* Lists the vertices by falling degree, and equals by their numbers. False when memory runs out. */
bool order_by_degree(const gcolor_graph *graph, int32_t *order);

/* A star coloring with 0..*colors-1, by first fit. Vertices of high degree must come early in `order`, which is used
   up. Takes O(n) memory and, for every 64 colors, a pass over the vertices that have none yet. The stop leaves *colors
   0. */
gcolor_status star_greedy(const gcolor_graph *graph, int32_t *order, stop_request stop, int32_t *coloring,
                          int32_t *colors, gcolor_error *error);

#endif

#ifndef GCOLOR_SOLVER_BOUND_ODD_CYCLE_H
#define GCOLOR_SOLVER_BOUND_ODD_CYCLE_H

#include "base/graph.h"

/* Lists the *length vertices of an odd cycle in the component of `start`, in order; none if that is bipartite.
   `cycle` has a cell for each vertex. Takes O(n + m) time. */
gcolor_status find_odd_cycle(const gcolor_graph *graph, int32_t start, int32_t *cycle, int32_t *length,
                             gcolor_error *error);

#endif

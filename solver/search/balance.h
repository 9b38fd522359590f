#ifndef GCOLOR_SOLVER_SEARCH_BALANCE_H
#define GCOLOR_SOLVER_SEARCH_BALANCE_H

#include "base/stop.h"
#include "solver/problem/problem.h"

/* Evens out the classes of a proper coloring as far as a counted amount of work allows, which is O(n + m) plus a
   constant. The same colors stay in use, and the lists stay met. On a small graph the stop is heeded only after the
   first moments, which are enough for an easy case.  */
gcolor_status balance_classes(const problem *posed, const gcolor_graph *conflicts, uint64_t seed, stop_request stop,
                              int32_t *colors, gcolor_error *error);

#endif

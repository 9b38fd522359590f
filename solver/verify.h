/* Checks colorings and cliques on the graph as it was given. `options`, which may be null, choose the variant. The
   status tells whether the check could be made; what it found is in the last argument but one. */
#ifndef GCOLOR_SOLVER_VERIFY_H
#define GCOLOR_SOLVER_VERIFY_H

#include "solver/problem/check.h"

/* `colors` has a color for each item. Takes O(n + m) time. */
gcolor_status verify_coloring(const gcolor_graph *graph, const gcolor_options *options, const int32_t *colors,
                              coloring_verdict *verdict, gcolor_error *error);

/* Pairs each item of `clique` with an earlier one that it repeats or does not clash with. An item out of range is
   GCOLOR_BAD_INPUT. */
gcolor_status verify_clique(const gcolor_graph *graph, const gcolor_options *options, const int32_t *clique,
                            int32_t size, fault_list *strangers, gcolor_error *error);

#endif

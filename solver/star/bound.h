/* Lower bounds that hold for star colorings alone. `smallest_last` is an order of degeneracy, reversed, so that the
   densest part of the graph comes first. */
#ifndef GCOLOR_SOLVER_STAR_BOUND_H
#define GCOLOR_SOLVER_STAR_BOUND_H

#include "solver/bound/bound.h"

/* The most colors that the number of edges demands of any beginning of the order, which is the witness. Takes O(n + m)
   time. The stop leaves a lower one. */
gcolor_status bound_by_edges(const gcolor_graph *graph, const int32_t *smallest_last, stop_request stop,
                             color_bound *bound, gcolor_error *error);

/* Grows small, dense parts of the graph, and tries every star coloring of each. Depends on counted work alone. */
typedef struct star_prover star_prover;

/* Null when memory runs out. The graph and the order must outlive it. */
star_prover *star_prover_create(const gcolor_graph *graph, const int32_t *smallest_last);
void star_prover_destroy(star_prover *prover);

/* Tries to raise the bound from `known` toward `reached`, the colors of a coloring, for about so much work. */
void star_prover_advance(star_prover *prover, int32_t known, int32_t reached, int64_t work);

/* Has no colors before the first success. Valid until the prover advances. */
color_bound star_prover_best(const star_prover *prover);

#endif

/* Tabu search over cliques, for the dense graphs on which branch and bound gets nowhere. */
#ifndef GCOLOR_SOLVER_BOUND_CLIQUE_WALK_H
#define GCOLOR_SOLVER_BOUND_CLIQUE_WALK_H

#include "base/graph.h"

typedef struct {
  const gcolor_graph *graph; /* borrowed */
  int32_t *members, size;
  int32_t *joined;       /* how many members each vertex is joined to */
  int32_t *barred_until; /* the step from which a vertex may enter */
  int32_t steps;
} clique_walk;

/* `most` is a size that no clique exceeds. False when memory runs out; destroy it even then. */
bool clique_walk_create(const gcolor_graph *graph, int32_t most, clique_walk *walk);
void clique_walk_destroy(clique_walk *walk);

/* Starts again from `first`, and adds each vertex of `order` that is joined to all before it. Takes O(n + m) time. */
void clique_walk_greedily(clique_walk *walk, int32_t first, const int32_t *order);

/* Adds a vertex, swaps one or, failing both, drops one. Now and then it starts again from `restart`. Returns the work
   that it took. */
int64_t clique_walk_step(clique_walk *walk, int32_t restart);

#endif

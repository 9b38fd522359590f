/* A lower bound travels with its witness, and a run accepts it only after checking that. */
#ifndef GCOLOR_SOLVER_BOUND_BOUND_H
#define GCOLOR_SOLVER_BOUND_BOUND_H

#include "solver/problem/check.h"

typedef enum {
  BOUND_CLIQUE,    /* the witness is the clique */
  BOUND_SAT,       /* the part of the graph on which one color fewer was refuted; the refutation itself is trusted */
  BOUND_ODD_CYCLE, /* the cycle, in order */
  BOUND_LISTS      /* the items whose lists leave no room for fewer colors; the reasoning is trusted */
} bound_source;

typedef struct {
  int32_t colors; /* no coloring has fewer */
  bound_source source;
  vertex_set witness;
} color_bound;

static inline color_bound clique_bound(vertex_set clique) { return (color_bound){clique.size, BOUND_CLIQUE, clique}; }

/* Whether the witness, a set of items, supports the bound. */
bool bound_holds(const problem *posed, const color_bound *bound);

/* Pairs each item of `clique` with an earlier one that it repeats or does not conflict with. */
fault_list find_strangers(const problem *posed, vertex_set clique);

#endif

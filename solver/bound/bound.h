/* A lower bound travels with its witness, and a run accepts it only after checking that. */
#ifndef GCOLOR_SOLVER_BOUND_BOUND_H
#define GCOLOR_SOLVER_BOUND_BOUND_H

#include "base/graph.h"
#include "base/stop.h"

typedef enum {
  BOUND_CLIQUE,     /* the witness is the clique */
  BOUND_SAT,        /* the part of the graph on which one color fewer was refuted; the refutation itself is trusted */
  BOUND_ODD_CYCLE,  /* the cycle, in order */
  BOUND_STAR,       /* vertices with so many edges among them that fewer classes cannot all pair up in forests */
  BOUND_EXHAUSTIVE, /* vertices on which every star coloring with one color fewer was tried; the search is trusted */
  BOUND_LISTS       /* the items whose lists leave no room for fewer colors; the reasoning is trusted */
} bound_source;

typedef struct {
  int32_t colors; /* no coloring has fewer */
  bound_source source;
  vertex_set witness;
} color_bound;

static inline color_bound clique_bound(vertex_set clique) { return (color_bound){clique.size, BOUND_CLIQUE, clique}; }

/* Lists the *length vertices of an odd cycle in the component of `start`, in order; none if that is bipartite, or
   after the stop. `cycle` has a cell for each vertex. Takes O(n + m) time. */
gcolor_status find_odd_cycle(const gcolor_graph *graph, int32_t start, stop_request stop, int32_t *cycle,
                             int32_t *length, gcolor_error *error);

#endif

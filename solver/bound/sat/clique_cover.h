/* Covers the edges of a graph with large cliques, greedily and one at a time. */
#ifndef GCOLOR_SOLVER_BOUND_SAT_CLIQUE_COVER_H
#define GCOLOR_SOLVER_BOUND_SAT_CLIQUE_COVER_H

#include "base/graph.h"

typedef struct {
  const gcolor_graph *graph;
  uint64_t *open; /* the vertices that may be used */
  bool *covered;  /* by place in graph->neighbors */
  struct clique_candidate *candidates;
  int32_t *members;
  int32_t vertex; /* this and */
  int64_t edge;   /* this place in graph->neighbors are where the search for an edge to cover goes on */
  int64_t work;
} clique_cover;

/* For a graph with lists, less the vertices that are `left_out`. False when memory runs out; destroy it even then. */
bool clique_cover_create(const gcolor_graph *graph, vertex_set left_out, clique_cover *cover);
void clique_cover_destroy(clique_cover *cover);

/* Valid until the next call. Empty once every edge is covered. */
vertex_set clique_cover_next(clique_cover *cover);

#endif

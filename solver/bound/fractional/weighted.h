/* What the searches for heavy independent sets work on: the leaders that weigh anything, numbered from the heaviest. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_WEIGHTED_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_WEIGHTED_H

#include "solver/bound/fractional/contraction.h"

typedef struct {
  int32_t vertices, words;
  int32_t *weights;
  int64_t total;
  int32_t *leader; /* of the contraction, for each vertex here */
  int32_t *place;  /* here, for each leader; -1 for any other vertex of the contraction, or one without weight */
  uint64_t *rows;
  int64_t *keys; /* for sorting */
} weighted_graph;

static inline const uint64_t *weighted_row(const weighted_graph *graph, int32_t vertex) {
  return graph->rows + (int64_t)vertex * graph->words;
}

/* With room for so many vertices. False when memory runs out; destroy it even then. */
bool weighted_create(int32_t most_vertices, weighted_graph *graph);
void weighted_destroy(weighted_graph *graph);

/* `weights` has a cell for each vertex of the contraction, and a sum below 2^31. A leader weighs as much as all that it
   leads. */
void weighted_fill(weighted_graph *graph, const contraction *contracted, const int32_t *weights, work_meter *meter);

#endif

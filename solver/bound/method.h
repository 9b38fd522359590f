/* A method raises the lower bound on one graph, a slice of counted work at a time, and may come upon a coloring. It
   knows nothing of the other methods, of threads or of the clock. */
#ifndef GCOLOR_SOLVER_BOUND_METHOD_H
#define GCOLOR_SOLVER_BOUND_METHOD_H

#include "solver/bound/bound.h"

/* The graph and the stop are the same in every step. */
typedef struct {
  const gcolor_graph *graph;
  const int32_t *coloring; /* the best so far: proper, with each of 0..colors-1 */
  int32_t colors;          /* more than the bound, and than `enough` */
  int32_t bound, enough;   /* the highest known from any source, and 0 or the colors that are few enough */
  vertex_set clique;       /* what the graph has of the largest clique known, of */
  int32_t largest_clique;  /* so many vertices */
  bool is_patient;         /* nothing waits for the step, so it may be long */
  int cores;               /* with more than one, any thread may poll the stop */
  stop_request stop;
} proof_goal;

typedef struct {
  color_bound bound;         /* no colors, or filled by bound_keep */
  int32_t *coloring, colors; /* a cell for each vertex; no colors, or few enough to end the work on this graph */
  bool is_starved;           /* memory ran out, and some of it may be lost for good */
} proof_finding;

/* What further steps may achieve. It can change with the goal. */
typedef enum { PROSPECT_NONE, PROSPECT_NARROWING, PROSPECT_CLOSING } proof_prospect;

typedef struct {
  size_t size; /* of its state, which starts as zeros */
  /* Takes constant time, and looks at neither the coloring nor the clique. */
  proof_prospect (*prospect)(const void *state, const proof_goal *goal);
  void (*step)(void *state, const proof_goal *goal, proof_finding *found); /* only while there is a prospect */
  void (*destroy)(void *state);                                            /* what it holds; may be null */
} proof_method;

/* The colors whose refutation would be the next gain. */
static inline int32_t colors_to_refute(const proof_goal *goal) {
  return goal->bound > goal->enough ? goal->bound : goal->enough;
}

extern const proof_method tower_method, sat_method, fractional_method;

#endif

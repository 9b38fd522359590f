/* Column generation for the fractional chromatic number, under the decisions of a branch.

   Weights under which no independent set weighs more than 1 prove that their sum of colors is needed. The best such
   weights known are the `center`, and their sum the `estimate`; only local search has tested them. The linear program's
   value lies above the truth. Each round looks for heavy sets at a point between the center and the program's prices:
   either it finds columns that lower the value, or the point becomes the center. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_RELAXATION_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_RELAXATION_H

#include "solver/bound/fractional/columns.h"
#include "solver/bound/fractional/heavy_search.h"
#include "solver/bound/fractional/heavy_walk.h"

typedef struct {
  int32_t vertices;
  contraction contracted;
  column_pool pool;
  bool has_program; /* without one, the center never moves from the colorings' own weights */
  double *center, estimate;
  double value;  /* of the program when it was last solved under these decisions; INFINITY until then */
  double stride; /* the part of the way from the center to the prices at which the next round looks */
  bool has_converged;

  int32_t *weights; /* whole numbers, for the search at hand */
  weighted_graph weighted;
  heavy_walk walk;
  heavy_search exact;
  bool is_proving; /* `exact` is paused */

  double *point;
  int32_t *listed;
  uint64_t *set, *blocked;
} relaxation;

/* For up to MOST_WEIGHTED_ITEMS vertices. False when memory runs out; destroy it even then. */
bool relaxation_create(const gcolor_graph *graph, stop_request stop, relaxation *relaxed);
void relaxation_destroy(relaxation *relaxed);

/* Without decisions: takes the classes as columns, and tries the weights under which each class weighs 1. The first
   call tries equal weights too. False when memory runs out. */
bool relaxation_seed(relaxation *relaxed, const int32_t *coloring, int32_t colors, work_meter *meter);

/* Replaces the decisions, and the center with one that holds under them. */
void relaxation_decide(relaxation *relaxed, const pair_decision *decisions, int32_t count, const double *center);

/* A slice of solving the program, or else a round of pricing. False after a failure, or without a program. */
bool relaxation_improve(relaxation *relaxed, work_meter *meter);

/* The colors that the estimate would prove, and the most that the value leaves hope for. */
int32_t relaxation_promise(const relaxation *relaxed);
int32_t relaxation_ceiling(const relaxation *relaxed);

/* A slice of the exact search that refutes so many `colors`, fewer than the promise. While it is undecided, only a new
   decision may come between. HEAVY_NONE leaves the proof in `weights`; after HEAVY_FOUND the promise is `colors` at
   most. */
heavy_answer relaxation_prove(relaxation *relaxed, int32_t colors, int64_t most_work, int cores, work_meter *meter);

#endif

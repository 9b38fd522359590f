/* Works on a run's clashes or loads for a fixed number of classes, and offers the run what it finds. Capacitated tabu
   does far better from a coloring with colors to spare, so it takes turns with the descent that looks for one. */
#ifndef GCOLOR_SOLVER_LOADS_PURSUIT_H
#define GCOLOR_SOLVER_LOADS_PURSUIT_H

#include "solver/loads/search.h"
#include "solver/run.h"

/* The coloring with the fewest colors so far, from 0. It heeds no list and no capacity. */
typedef struct {
  int32_t *coloring;
  int32_t colors; /* 0 until there is one */
  vertex_set clique;
  bool may_improve; /* whether the descent gets turns */
} plain_coloring;

typedef struct {
  solver_run *run;
  const class_problem *classes;
  plain_coloring *plain;
  bool evens; /* false to lower the clashes */
  bool is_brief;
} pursuit_goal;

/* Starts from the run's result, the plain coloring or neither. Its greedy part is finishing work. */
gcolor_status pursue(const pursuit_goal *goal, gcolor_error *error);

#endif

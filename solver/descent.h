/* Brings the colors of a plain graph down and its lower bound up, until they meet or the run halts. */
#ifndef GCOLOR_SOLVER_DESCENT_H
#define GCOLOR_SOLVER_DESCENT_H

#include "solver/run.h"

/* Colors run from 0 here, and witnesses are vertices of the graph. */
typedef struct {
  const gcolor_graph *graph;
  const int32_t *start;  /* null, or a proper coloring with colors below the number of vertices */
  vertex_set clique;     /* one that is known already, or an empty one */
  int32_t target;        /* 0, or the colors for an engine to aim at */
  int32_t enough;        /* fewer colors than these are of no further use */
  int32_t useless_above; /* 0, or the most colors that are of any use */
  /* Null where the vertices are the run's items, so that findings go to the run as they are. Otherwise these take
     them, and a peer's coloring ends the descent. */
  gcolor_status (*on_coloring)(void *context, const int32_t *coloring, int32_t colors, gcolor_error *error);
  gcolor_status (*on_bound)(void *context, color_bound bound, gcolor_error *error);
  void *context;
} descent_goal;

/* Reports a first coloring and a first clique even if the budget is spent. That is finishing work, and is cut short
   only once the run has a coloring. */
gcolor_status descend(solver_run *run, const descent_goal *goal, gcolor_error *error);

#endif

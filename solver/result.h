#ifndef GCOLOR_SOLVER_RESULT_H
#define GCOLOR_SOLVER_RESULT_H

#include "base/growing.h"
#include "kernels/device.h"
#include "solver/bound/bound.h"
#include "solver/problem/objective.h"

struct gcolor_result {
  int32_t items;     /* what was colored: vertices, edges or columns */
  int32_t *coloring; /* from 1 */
  int32_t colors, lower_bound;
  color_bound certificate;      /* of the lower bound */
  int32_t *clique, clique_size; /* the largest known, ascending */
  int32_t slots;                /* 0 without that option, and `loads` is then null */
  int64_t clashes, clash_bound; /* their total weight, and a proven least */
  int64_t *loads;               /* slot s has cell s - 1 */
  int64_t spread;               /* as in a coloring_score */
  bool wants_balance;
  bool is_even; /* --balance has reached the least spread that the sizes allow */
  stop_reason stop;
  stop_reason evening_stop; /* STOP_RUNNING unless --balance has fallen short */
  const char *note;         /* during GCOLOR_EVENT_NOTE only */
  search_report search;     /* search.threads is 0 when no search was needed */
  double seconds;           /* so far, on the time limit's clock */
  double time_limit;        /* as it stands now; INFINITY where there is none */
  double to_best;
  ARRAY(gcolor_milestone) history;
};

#endif

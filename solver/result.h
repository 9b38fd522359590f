#ifndef GCOLOR_SOLVER_RESULT_H
#define GCOLOR_SOLVER_RESULT_H

#include "kernels/device.h"

typedef enum {
  STOP_RUNNING,
  STOP_OPTIMAL,
  STOP_TARGET,
  STOP_IMPOSSIBLE,
  STOP_TIME,
  STOP_GENERATIONS,
  STOP_SIGNAL,
  STOP_ERROR
} stop_reason;
typedef enum { BOUND_CLIQUE, BOUND_SAT, BOUND_ODD_CYCLE, BOUND_LISTS } bound_source;

struct gcolor_result {
  int32_t items;     /* what was colored: vertices, edges or columns */
  int32_t *coloring; /* from 1 */
  int32_t colors, lower_bound;
  bound_source bound_from;
  int32_t clique_size;
  int32_t *clique; /* items that all clash with each other */
  stop_reason stop;
  const char *note;     /* during GCOLOR_EVENT_NOTE only */
  colony_report colony; /* colony.threads is 0 when no search was needed */
  double seconds;       /* so far, on the time limit's clock */
  double to_best;
};

#endif

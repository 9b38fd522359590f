/* Branch and bound over all timetables of a few items. Only this can show that clashes beyond a clique's must remain,
   or that no packing meets the capacity. */
#ifndef GCOLOR_SOLVER_LOADS_EXHAUSTIVE_H
#define GCOLOR_SOLVER_LOADS_EXHAUSTIVE_H

#include "solver/loads/classes.h"

typedef struct {
  int64_t clashes;  /* the weight to beat, or INT64_MAX; afterward that of `placed`, if it is lower */
  int32_t *placed;  /* keeps the lists and the capacity */
  bool is_complete; /* nothing beats `clashes` */
} exhaustion;

bool can_be_exhausted(const class_problem *classes);

/* Gives up after `work` steps of about a nanosecond. */
gcolor_status exhaust_placements(const class_problem *classes, int64_t work, stop_request stop, exhaustion *best,
                                 gcolor_error *error);

#endif

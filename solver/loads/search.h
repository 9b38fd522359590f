/* Ants that run capacitated tabu on one problem, a slice at a time. Like an engine, it knows nothing of the run. */
#ifndef GCOLOR_SOLVER_LOADS_SEARCH_H
#define GCOLOR_SOLVER_LOADS_SEARCH_H

#include "kernels/backend.h"
#include "solver/loads/classes.h"

typedef struct {
  load_range wanted;
  int64_t enough; /* a weight of clashes that needs no lowering */
  /* Null to lower the clashes. Otherwise the best placement so far, with `enough` clashes and loads in `held`: any
     narrower range with no more clashes is then a gain. */
  const int32_t *best;
  load_range held;
} load_goal;

typedef struct load_search load_search;

/* Whether one ant's table is within the limits and the host's memory. */
bool load_search_is_possible(const class_problem *classes);

/* The problem and the device must outlive the search. Destroy it even after a failure. */
gcolor_status load_search_create(backend *device, const class_problem *classes, load_search **made,
                                 gcolor_error *error);
void load_search_destroy(load_search *search);

/* The ants start afresh from a placement that keeps the lists: all of them, or all but the better half. The first call
   must seed all, and come before the first step. */
void load_search_seed(load_search *search, const int32_t *placed, bool all);

/* Sets *found, and writes a placement, if an ant has one that may be a gain. It keeps the lists and the capacity. */
gcolor_status load_search_step(load_search *search, const load_goal *goal, stop_request stop, int32_t *placed,
                               bool *found, gcolor_error *error);

/* The steps since the best placement, or an ant, last came nearer to the wanted range. */
int64_t load_search_idle_steps(const load_search *search);

#endif

/* Branch and bound for an independent set that weighs more than a threshold. It can be paused between its roots: root r
   stands for the sets whose last vertex is r. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_HEAVY_SEARCH_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_HEAVY_SEARCH_H

#include "solver/bound/fractional/weighted.h"

typedef enum { HEAVY_UNDECIDED, HEAVY_FOUND, HEAVY_NONE, HEAVY_TOO_HARD } heavy_answer;

typedef struct {
  const weighted_graph *graph;
  int32_t threshold;
  int64_t most_work;
  int32_t next_root; /* this and the rest start as zeros */
  int64_t work;
} heavy_search;

/* Takes a root for each core, and polls from all of them. HEAVY_FOUND lists the set's *size vertices in `found`. It is
   HEAVY_TOO_HARD as soon as the roots so far promise more than `most_work`, when memory runs out, and at the stop. */
heavy_answer heavy_search_advance(heavy_search *search, int cores, work_meter *meter, int32_t *found, int32_t *size);

#endif

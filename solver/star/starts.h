/* The colorings that a search for a star coloring may start from. Each is offered to the run. */
#ifndef GCOLOR_SOLVER_STAR_STARTS_H
#define GCOLOR_SOLVER_STAR_STARTS_H

#include "solver/poll.h"

/* Polls the run, and says whether it is neither settled nor halted. */
static inline bool star_run_goes_on(solver_run *run) {
  run_poll(run);
  return run_outcome(run) == STOP_RUNNING && !run_halted(run);
}

/* Says so if the target has been refuted since it was `former`. */
static inline void note_refuted_target(solver_run *run, int32_t former) {
  if (run_target(run) != former && run_outcome(run) == STOP_RUNNING && !run_halted(run))
    run_note(run, "--colors is below the lower bound; looking a little longer for a good coloring");
}

/* The greedy, by falling degree. Is cut short only if the run has a coloring. */
gcolor_status offer_first_star_coloring(solver_run *run, gcolor_error *error);

/* The greedy in other orders, and colorings at distance 2, which find the repeating patterns of a regular mesh that a
   local search does not. `smallest_last` is an order of degeneracy, reversed. */
gcolor_status offer_other_star_colorings(solver_run *run, const int32_t *smallest_last, gcolor_error *error);

#endif

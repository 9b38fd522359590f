#ifndef GCOLOR_SOLVER_INITIAL_H
#define GCOLOR_SOLVER_INITIAL_H

#include "solver/run.h"

/* Offers the run the caller's own coloring. One that fails its check is GCOLOR_BAD_INPUT, with its first fault. */
gcolor_status offer_initial(solver_run *run, const int32_t *initial, gcolor_error *error);

#endif

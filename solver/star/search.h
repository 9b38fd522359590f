#ifndef GCOLOR_SOLVER_STAR_SEARCH_H
#define GCOLOR_SOLVER_STAR_SEARCH_H

#include "solver/poll.h"
#include "solver/star/bound.h"

/* Runs the ants and the prover on the cores, from the run's coloring, until the run is settled or halts. */
gcolor_status search_star_colorings(solver_run *run, star_prover *prover, gcolor_error *error);

#endif

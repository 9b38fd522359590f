/* A SAT bound's formula and proof, for others to check. */
#ifndef GCOLOR_SOLVER_BOUND_SAT_REFUTATION_H
#define GCOLOR_SOLVER_BOUND_SAT_REFUTATION_H

#include "solver/bound/bound.h"
#include "solver/problem/problem.h"

#include <stdio.h>

/* For a BOUND_SAT that has its detail. Prints the formula as DIMACS CNF, and refutes it again to print the proof as
   DRAT text. The stop leaves *is_complete false. The streams keep their own errors. */
gcolor_status write_refutation(const problem *posed, const color_bound *bound, FILE *formula, FILE *proof,
                               stop_request stop, bool *is_complete, gcolor_error *error);

#endif

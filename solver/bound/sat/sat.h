/* CaDiCaL behind calls that survive a lack of memory, which its own C interface does not. */
#ifndef GCOLOR_SOLVER_BOUND_SAT_SAT_H
#define GCOLOR_SOLVER_BOUND_SAT_SAT_H

#include "base/stop.h"

#include <stdio.h>

typedef struct sat_solver sat_solver;
typedef enum { SAT_UNDECIDED, SAT_SATISFIED, SAT_REFUTED, SAT_OUT_OF_MEMORY } sat_answer;

/* Variables run from 1. `proof` is null, or gets DRAT text until the solver is destroyed. Null when memory runs out, or
   the build has no CaDiCaL. */
sat_solver *sat_create(int32_t variables, FILE *proof, stop_request stop);
void sat_destroy(sat_solver *solver);

/* Zero ends a clause. A lack of memory shows in the next answer. */
void sat_add(sat_solver *solver, int32_t literal);

/* Goes on for `conflicts` more, or until the stop is asked for. */
sat_answer sat_solve(sat_solver *solver, int32_t conflicts);

/* After SAT_SATISFIED: sets values[v] for each variable v. False when memory runs out. */
bool sat_model(sat_solver *solver, int32_t variables, bool *values);

#endif

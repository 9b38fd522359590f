/* The sizes and weights of a problem with --slots, and the limits that they must keep. */
#ifndef GCOLOR_SOLVER_PROBLEM_TIMETABLE_H
#define GCOLOR_SOLVER_PROBLEM_TIMETABLE_H

#include "solver/problem/problem.h"

/* Without --slots, 1. */
int32_t item_size(const problem *posed, int32_t item);

/* `conflicts` is posed->graph or, for a variant, its conflict graph. Gives an array beside conflicts->neighbors, which
   may then be read. The caller frees it. It is null where every weight is 1, and no weight is 0. */
gcolor_status clash_weights(const problem *posed, const gcolor_graph *conflicts, int32_t **weights,
                            gcolor_error *error);

/* Slot s gets cell s - 1. An item outside the slots counts in none. */
void measure_loads(const problem *posed, const int32_t *colors, int64_t *loads);

/* Refuses, as GCOLOR_BAD_INPUT, lists and a capacity that plainly cannot be met. Those that pass may still fail. */
gcolor_status check_timetable(const problem *posed, gcolor_error *error);

#endif

/* Kempe chains. The items of two classes fall into connected parts, and each part may trade its two classes without
   changing any clash. That evens loads where no single item can move, as in a forest of stars. */
#ifndef GCOLOR_SOLVER_LOADS_KEMPE_H
#define GCOLOR_SOLVER_LOADS_KEMPE_H

#include "solver/loads/classes.h"

/* Pairs each heavy class with a light one, which `round` picks, and flips every chain that leaves the two no further
   apart and keeps the lists. Updates the loads, and sets *gained if any came nearer. Takes O(n + m) time. */
gcolor_status flip_chains(const class_problem *classes, int32_t round, work_meter *meter, int32_t *placed,
                          int64_t *loads, bool *gained, gcolor_error *error);

#endif

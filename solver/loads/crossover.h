#ifndef GCOLOR_SOLVER_LOADS_CROSSOVER_H
#define GCOLOR_SOLVER_LOADS_CROSSOVER_H

#include "solver/loads/classes.h"

/* Greedy partition crossover: the parents take turns to give the child the class that has most left to give. An item
   that is left over, or whose list forbids what it would get, has the mother's class. Takes O(n + classes^2) time. */
gcolor_status cross_placements(const class_problem *classes, const uint16_t *mother, const uint16_t *father,
                               uint32_t stream, uint16_t *child, gcolor_error *error);

#endif

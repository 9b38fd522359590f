/* Bounds for the variants with groups. A class uses each group once at most, so few groups mean small classes. */
#ifndef GCOLOR_SOLVER_BOUND_COUNTING_H
#define GCOLOR_SOLVER_BOUND_COUNTING_H

#include "solver/bound/bound.h"
#include "solver/problem/problem.h"

/* Returns whether it beat `largest`, the size of the largest group, and then fills *found through bound_keep. A lack of
   memory or the stop counts as not found. Takes nearly linear time in the members of all groups. */
bool find_counting_bound(const problem *posed, int32_t largest, stop_request stop, color_bound *found);

#endif

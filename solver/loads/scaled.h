/* A problem in the numbers that capacitated tabu takes. Weights and sizes that are too large lose their low bits, and
   are rounded up, so that what fits or has no clash there does so in truth. */
#ifndef GCOLOR_SOLVER_LOADS_SCALED_H
#define GCOLOR_SOLVER_LOADS_SCALED_H

#include "kernels/capacitated.h"
#include "solver/loads/classes.h"

typedef struct {
  capacitated_input input;
  int weight_shift, size_shift;
  uint32_t first_price; /* a guess, which the ants correct */
  int32_t *weights, *sizes;
  uint32_t *forbidden;
} scaled_problem;

/* Whether scaling can bring the problem within the limits. */
bool can_be_scaled(const class_problem *classes);

/* Destroy it even after a failure. */
gcolor_status scaled_problem_create(const class_problem *classes, scaled_problem *scaled, gcolor_error *error);
void scaled_problem_destroy(scaled_problem *scaled);

/* Loads in the window are at most the range's most. */
load_window scaled_window(const scaled_problem *scaled, const class_problem *classes, load_range range);

#endif

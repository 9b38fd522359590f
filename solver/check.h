#ifndef GCOLOR_SOLVER_CHECK_H
#define GCOLOR_SOLVER_CHECK_H

#include "solver/verify.h"

/* Fails with `refusal`, and a sentence about what is `called` so, unless it is proper. `clashes` may be null. */
gcolor_status check_given_coloring(const problem *posed, const int32_t *colors, const char *called,
                                   gcolor_status refusal, int64_t *clashes, gcolor_error *error);

#endif

/* The part of gcolor verify that judges what a JSON result claims of its lower bound. */
#ifndef GCOLOR_CLI_VERIFY_BOUND_H
#define GCOLOR_CLI_VERIFY_BOUND_H

#include "cli/input.h"
#include "solver/verify.h"

typedef struct {
  const problem *posed;
  const loaded_input *input; /* whose clique holds */
  int32_t colors;            /* the highest of its coloring if that is proper and has no clash, or else 0 */
  const char *formula;       /* null, or the path of a SAT bound's formula */
  double seconds;            /* that the certificate may take */
} bound_review;

typedef struct {
  bool is_refused;
  gcolor_error lines; /* none, or whole ones */
} bound_verdict;

gcolor_status review_bound(const bound_review *review, bound_verdict *verdict, gcolor_error *error);

#endif

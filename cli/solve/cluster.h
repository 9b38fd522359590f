/* What the solve command sees of gcolor-mpi, so that it needs no MPI itself. */
#ifndef GCOLOR_CLI_SOLVE_CLUSTER_H
#define GCOLOR_CLI_SOLVE_CLUSTER_H

#include "cli/command.h"
#include "kernels/device.h"

/* A rank, as rank 0 last heard of it. */
typedef struct {
  int64_t seed;
  int32_t gpu; /* its --device */
  int32_t colors, lower_bound;
  int64_t clashes;
  int32_t migrants; /* that came from a rank with the same reduced graph */
  search_report search;
} rank_report;

typedef struct cluster {
  /* gcolor_solve_from with the call's options, on every rank. May be called once. */
  gcolor_status (*solve)(void *context, const invocation *call, const gcolor_graph *graph, const int32_t *initial,
                         gcolor_callback callback, void *user, gcolor_result **result, gcolor_error *error);
  void *context;
  int count;
  const rank_report *reports;
} cluster;

#endif

/* Lets several solvers of one problem help each other. How they talk is the caller's business. */
#ifndef GCOLOR_SOLVER_PEERS_H
#define GCOLOR_SOLVER_PEERS_H

#include "solver/result.h"
#include "solver/search/engine.h"

/* All are called on the solving thread. What one returns is valid until the next call of any. */
typedef struct {
  /* Passes on what is new in `own`, and returns a peer's result, or null when no more have come. Is called very often,
     and may wait only once the search is `over`. */
  const gcolor_result *(*exchange)(void *context, const gcolor_result *own, bool over);

  bool (*migrant_is_due)(void *context);
  void (*send_migrant)(void *context, const migrant *leaving);
  const migrant *(*receive_migrant)(void *context, uint64_t fingerprint); /* null if none has come */
  void *context;
  bool leads; /* its result is the one that counts, so only it evens the classes */
} peer_link;

/* gcolor_solve_from, where `peers` may be null. Peers' colorings and bounds are checked like the solver's own. */
gcolor_status solve_with_peers(const gcolor_graph *graph, const gcolor_options *options, const int32_t *initial,
                               const peer_link *peers, gcolor_callback callback, void *user, gcolor_result **result,
                               gcolor_error *error);

#endif

/* One call of gcolor_solve: its budget, its device, and the result that the caller sees. */
#ifndef GCOLOR_SOLVER_RUN_H
#define GCOLOR_SOLVER_RUN_H

#include "base/stop.h"
#include "solver/bound/clique.h"
#include "solver/peers.h"
#include "solver/problem/problem.h"
#include "solver/search/colony/colony.h"

typedef struct {
  gcolor_options options; /* as the colony sees them: with lists, `colors` counts those of the graph that it is given */
  int32_t target;         /* the caller's `colors` */
  problem posed;
  gcolor_callback callback;
  void *user;
  gcolor_result *result;
  double started, last_event;
  int64_t generations;
  stop_reason halt; /* STOP_RUNNING until the budget is spent or the callback asks */
  bool interrupted; /* the callback has asked, perhaps after the budget was spent */

  backend *device; /* null until a colony is needed */
  colony_observer observer;
  bool (*colony_is_moot)(void *context); /* null, or a further reason to cut a generation short */
  void *moot_context;

  const peer_link *peers; /* null in a run on its own */
  int64_t imports;        /* colorings taken from them */
  gcolor_status sharing;  /* a failure to take one, which halts the run */
  gcolor_error sharing_error;
} solver_run;

/* `run` must stay where it is, and be ended even after a failure. */
gcolor_status run_begin(solver_run *run, const gcolor_graph *graph, const gcolor_options *options,
                        gcolor_callback callback, void *user, gcolor_error *error);

/* Hands over the result, or null if it has no coloring. */
gcolor_result *run_end(solver_run *run, gcolor_status status);

double run_seconds(const solver_run *run);

/* Whether the search must stop. Also lets the callback know, now and then, that it goes on, and takes in what
   peers have found, so the result may improve. */
bool run_halted(solver_run *run);

/* Asks run_halted. */
stop_request run_halting(solver_run *run);

/* For work that the budget does not cut short: only the callback stops it, which gets its ticks meanwhile. */
stop_request run_interruption(solver_run *run);

/* Starts the device unless that is done, and keeps the wait off the time limit's clock. */
gcolor_status run_open_device(solver_run *run, gcolor_error *error);
void run_close_device(solver_run *run);

/* Checks a color for each item, from 1, against the problem as it was posed, and makes that the result. */
gcolor_status run_accept_coloring(solver_run *run, const int32_t *colors, gcolor_error *error);

/* Checks a clique of items, and keeps it if it is the largest so far. */
gcolor_status run_offer_clique(solver_run *run, clique_view clique, gcolor_error *error);

void run_raise_bound(solver_run *run, int32_t bound, bound_source source);
void run_note(solver_run *run, const char *text);

/* STOP_RUNNING while the result leaves something to look for. */
stop_reason run_outcome(const solver_run *run);

#endif

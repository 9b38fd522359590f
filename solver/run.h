/* One call of gcolor_solve: its budget, its device, and the result that the caller sees. */
#ifndef GCOLOR_SOLVER_RUN_H
#define GCOLOR_SOLVER_RUN_H

#include "solver/peers.h"
#include "solver/verify.h"

typedef struct {
  gcolor_options options;
  problem posed;
  gcolor_callback callback;
  void *user;
  gcolor_result *result;
  coloring_score best; /* of the result */
  bool is_evening;     /* the search for fewer colors or clashes has ended, for the reason in `first_halt` */
  stop_reason first_halt;
  int64_t even_spread; /* or less counts as even */
  double started, last_event;
  /* These are on the time limit's clock. */
  double stage_limit; /* the result's time limit, less what is kept for evening */
  double turn_limit;  /* for the work at hand, as are `turn_steps` */
  int64_t turn_steps;
  double first_colored_at, improved_at;
  int64_t steps;         /* of all searches in the stage, which --generations limits */
  stop_reason halt;      /* STOP_RUNNING until a poll finds the budget spent, or the callback asks */
  bool interrupted;      /* the callback has asked, perhaps after the budget was spent */
  backend *device;       /* null until an engine is needed */
  gcolor_status reentry; /* a failure to go back to the device after a callback, which halts the run */
  gcolor_error reentry_error;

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
/* When the work at hand must end, by the time limit, its turn or --patience. Only a better result puts that off. */
double run_deadline(const solver_run *run);
/* Until the deadline, as an engine takes it: zero unless the run ends by the clock alone. */
double run_seconds_left(const solver_run *run);
static inline bool run_halted(const solver_run *run) { return run->halt != STOP_RUNNING; }

/* STOP_RUNNING while the result leaves something to look for. */
stop_reason run_outcome(const solver_run *run);
/* Zero if there is none, or once it is refuted: the run then goes on for a while as one without a target. */
int32_t run_target(const solver_run *run);

/* Returns whether evenness is wanted, and not yet reached. If so, the run goes on alone, with the time that was kept
   for it, and its patience and generations start anew. */
bool run_begin_evening(solver_run *run);
void run_count_as_even(solver_run *run, int64_t spread);

/* Halts the run after so many seconds, or as many steps as would nominally take that long, unless its budget ends
   sooner. Undoes the halt of the turn before; the next poll finds whether the budget is spent. */
void run_begin_turn(solver_run *run, double seconds);
/* A turn that is halted from the start, and in which finishing work has the whole budget. */
void run_begin_finishing_turn(solver_run *run);

/* Tells the callback, which may halt the run. */
void run_announce(solver_run *run, gcolor_event event);
void run_note(solver_run *run, const char *text);

/* Lets the callback know that the run goes on, unless it has just heard. */
void run_tick(solver_run *run);
/* Gives the time limit or --patience as the reason, whichever ran out. */
void run_halt_by_clock(solver_run *run);

/* For work that is due even if the budget is spent, such as the first clique. The callback stops it at any time. Once
   there is a coloring the clock does too, GRACE_SECONDS after the deadline or after that coloring, whichever is later.
   Either halts the run. */
stop_request run_finishing(solver_run *run);

/* Starts the device unless that is done, and keeps the wait off the time limit's clock. */
gcolor_status run_open_device(solver_run *run, gcolor_error *error);
void run_close_device(solver_run *run);

/* Each checks what it is offered against the problem as it was posed, and keeps it if it is better. A coloring has a
   color for each item, from 1. The largest clique is kept even where another bound is higher. Checking a bound is
   finishing work, and one whose check is cut short is dropped. */
gcolor_status run_offer_coloring(solver_run *run, const int32_t *colors, gcolor_error *error);
gcolor_status run_offer_bound(solver_run *run, color_bound bound, gcolor_error *error);

/* For a bound that bound_holds has been asked about already, and passed or failed. */
gcolor_status run_take_checked_bound(solver_run *run, color_bound bound, gcolor_error *error);
gcolor_status refuse_false_bound(int32_t colors, gcolor_error *error);

#endif

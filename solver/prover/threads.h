/* Runs the prover beside an engine: on threads of its own or, where the run must be repeatable or keep to one core, in
   turns between its steps. Every call is for the solving thread. */
#ifndef GCOLOR_SOLVER_PROVER_THREADS_H
#define GCOLOR_SOLVER_PROVER_THREADS_H

#include "solver/prover/prover.h"
#include "solver/run.h"

typedef struct prover_threads prover_threads;

/* What the task borrows is theirs until they are destroyed, save for the component's coloring and colors. Destroy them
   even after a failure. */
gcolor_status prover_threads_create(solver_run *run, const prover_task *task, prover_threads **threads,
                                    gcolor_error *error);
void prover_threads_destroy(prover_threads *threads);

/* During a step: whether the prover has found what ends the work on this component. */
bool prover_threads_have_decided(prover_threads *threads, int32_t useless_above);

/* After a step. `bound` is the highest known. The findings are valid until the next call. */
const prover_findings *prover_threads_exchange(prover_threads *threads, int32_t bound);

#endif

/* Runs the prover beside an engine: on a thread of its own or, where the run must be repeatable or keep to one core,
   in turns between its steps. Every call is for the solving thread. */
#ifndef GCOLOR_SOLVER_PROVER_THREAD_H
#define GCOLOR_SOLVER_PROVER_THREAD_H

#include "solver/bound/prover.h"
#include "solver/run.h"

typedef struct prover_thread prover_thread;

/* What the task borrows is the thread's until it is destroyed, save for the component's coloring and colors. Destroy it
   even after a failure. */
gcolor_status prover_thread_create(solver_run *run, const prover_task *task, prover_thread **thread,
                                   gcolor_error *error);
void prover_thread_destroy(prover_thread *thread);

/* During a step: whether the prover has found what ends the work on this component. */
bool prover_thread_has_decided(prover_thread *thread, int32_t useless_above);

/* After a step. The findings are valid until the next call. */
const prover_findings *prover_thread_exchange(prover_thread *thread);

#endif

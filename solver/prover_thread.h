/* Runs the prover beside the colony: on a thread of its own or, where the run must be repeatable or keep to one core,
   in turns between generations. Every call is for the solving thread. */
#ifndef GCOLOR_SOLVER_PROVER_THREAD_H
#define GCOLOR_SOLVER_PROVER_THREAD_H

#include "solver/bound/prover.h"
#include "solver/run.h"

typedef struct sidecar sidecar;

/* What the task borrows is the sidecar's until it is destroyed, save for the focus's coloring and colors. */
gcolor_status sidecar_create(solver_run *run, const prover_task *task, sidecar **side, gcolor_error *error);
void sidecar_destroy(sidecar *side);

/* During a generation: whether the prover has found what ends the work on this focus. */
bool sidecar_has_decided(sidecar *side, int32_t useless_above);

/* After a generation. The findings are valid until the next call. */
const prover_findings *sidecar_exchange(sidecar *side);

#endif

/* What the host finds out about a graph before the search proper: DSATUR's coloring, a first bound, and the core. It
   knows nothing of the run, so that it can be made on a thread of its own while an engine is already at work. */
#ifndef GCOLOR_SOLVER_SURVEY_H
#define GCOLOR_SOLVER_SURVEY_H

#include "solver/bound/bound.h"
#include "solver/prover/prover.h"

#include <pthread.h>
#include <stdatomic.h>

typedef enum { SURVEY_BEGUN, SURVEY_COLORED, SURVEY_BOUNDED, SURVEY_REDUCED } survey_stage;

typedef struct {
  /* Given, and borrowed. */
  const gcolor_graph *graph;
  const int32_t *start; /* null, or a coloring that replaces DSATUR's unless it has more colors */
  vertex_set known;     /* a clique to beat */
  int32_t enough;       /* fewer colors are of no use */

  survey_stage reached;
  int32_t *coloring, colors;
  vertex_set clique, odd_cycle; /* empty where none was sought; the clique lasts until the prover goes on */
  prover_memory proofs;
  graph_core core;

  int32_t beside_odd_cycle, *witness;
  pthread_t thread;
  atomic_bool is_cancelled, has_ended;
  gcolor_status status; /* of the thread */
  gcolor_error error;
} survey;

/* Makes the stages up to `wanted` that are not yet made. A stop leaves `reached` short of it, and is final. */
gcolor_status survey_advance(survey *facts, survey_stage wanted, stop_request stop, gcolor_error *error);
void survey_destroy(survey *facts);

/* Starts a thread that makes all stages that prove to be needed, unless it returns false. Until that is joined, only
   `has_ended` may be read. Joining waits for the thread, and cancels it at the stop. */
bool survey_start(survey *facts);
gcolor_status survey_join(survey *facts, stop_request stop, gcolor_error *error);

#endif

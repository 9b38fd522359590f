/* Linked into a twin of gcolor-mpi. Under $GCOLOR_IDLE a rank neither searches nor proves, so whatever it learns after
   its first coloring and clique has come from another. Every rank lists the migrants that reach its colony in
   the file PID.migrants. */
#include "solver/prover/prover.h"
#include "solver/search/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__typeof__(choose_engine) __real_choose_engine, __wrap_choose_engine;
__typeof__(prover_assign) __real_prover_assign, __wrap_prover_assign;

static const engine_calls *chosen;

static gcolor_status watched_step(engine *self, stop_request stop, int32_t *coloring, int32_t *colors,
                                  gcolor_error *error) {
  if (!getenv("GCOLOR_IDLE")) return chosen->step(self, stop, coloring, colors, error);
  usleep(1000);
  return GCOLOR_OK;
}

static gcolor_status watched_immigrate(engine *self, const migrant *arrival, gcolor_error *error) {
  char path[32];
  (void)snprintf(path, sizeof path, "%ld.migrants", (long)getpid());
  FILE *list = fopen(path, "a");
  if (!list || fprintf(list, "%d colors, cost %u\n", arrival->colors, arrival->cost) < 0 || fclose(list) != 0) abort();
  return chosen->immigrate(self, arrival, error);
}

gcolor_status __wrap_choose_engine(const gcolor_options *options, const search_goal *goal, const engine_calls **kind,
                                   gcolor_error *error) {
  static engine_calls watched;
  const gcolor_status status = __real_choose_engine(options, goal, &chosen, error);
  if (status != GCOLOR_OK) return status;
  watched = *chosen;
  watched.step = watched_step;
  watched.immigrate = watched_immigrate;
  *kind = &watched;
  return GCOLOR_OK;
}

proof_lane *__wrap_prover_assign(prover *proofs, double narrowing_seconds) {
  return getenv("GCOLOR_IDLE") ? NULL : __real_prover_assign(proofs, narrowing_seconds);
}

/* Linked into a twin of gcolor-mpi. Under $GCOLOR_IDLE a rank neither searches nor proves, so whatever it learns after
   its first coloring and clique has come from another. Every rank lists the migrants that reach its colony in
   the file PID.migrants. */
#include "solver/bound/prover.h"
#include "solver/search/colony/colony.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__typeof__(colony_generation) __real_colony_generation, __wrap_colony_generation;
__typeof__(colony_immigrant) __real_colony_immigrant, __wrap_colony_immigrant;
__typeof__(prover_step) __real_prover_step, __wrap_prover_step;

gcolor_status __wrap_colony_generation(colony *ants, int32_t lower_bound, int32_t *coloring, int32_t *colors,
                                       gcolor_error *error) {
  if (!getenv("GCOLOR_IDLE")) return __real_colony_generation(ants, lower_bound, coloring, colors, error);
  *colors = 0;
  usleep(1000);
  return GCOLOR_OK;
}

gcolor_status __wrap_colony_immigrant(colony *ants, const uint16_t *coloring, int32_t colors, uint32_t cost,
                                      gcolor_error *error) {
  char path[32];
  (void)snprintf(path, sizeof path, "%ld.migrants", (long)getpid());
  FILE *list = fopen(path, "a");
  if (!list || fprintf(list, "%d colors, cost %u\n", colors, cost) < 0 || fclose(list) != 0) abort();
  return __real_colony_immigrant(ants, coloring, colors, cost, error);
}

bool __wrap_prover_step(prover *proofs, int32_t colors, bool patient) {
  return !getenv("GCOLOR_IDLE") && __real_prover_step(proofs, colors, patient);
}

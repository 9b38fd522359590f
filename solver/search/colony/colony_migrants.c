#include "solver/search/colony/effort.h"

/* By choice, migrants come from pairs, which keep the most variety, and go to a tournament, which spreads them. */
static ant_state *extreme_ant(const colony *c, breeding breeds, int32_t colors, bool best) {
  ant_state *found = NULL;
  for (int32_t turn = 0; turn < c->shape.nests && !found; turn++) {
    const nest *home = &c->nests[(c->generation + (uint64_t)turn) % (uint64_t)c->shape.nests];
    for (int32_t i = 0; i < home->size && home->way.breeds == breeds && home->colors == colors; i++) {
      ant_state *ant = &home->ants[i];
      if (ant->age > 0 && (!found || (ant->own.cost < found->own.cost) == best)) found = ant;
    }
  }
  return found;
}

gcolor_status colony_emigrant(colony *ants, uint16_t *coloring, int32_t *colors, uint32_t *cost, gcolor_error *error) {
  const ant_state *ant = extreme_ant(ants, BREED_PAIRS, goal(ants), true);
  if (!ant) ant = extreme_ant(ants, BREED_TOURNAMENT, goal(ants), true);
  if (!ant) ant = extreme_ant(ants, BREED_TRAIL, goal(ants), true);
  *colors = ant ? goal(ants) : 0;
  *cost = ant ? ant->own.cost : UNKNOWN_COST;
  return ant ? ants->device->calls->load(ants->device, ant->own.slot, coloring, error) : GCOLOR_OK;
}

gcolor_status colony_immigrant(colony *ants, const uint16_t *coloring, int32_t colors, uint32_t cost,
                               gcolor_error *error) {
  ant_state *ant = extreme_ant(ants, BREED_TOURNAMENT, colors, false);
  if (!ant) ant = extreme_ant(ants, BREED_TRAIL, colors, false);
  if (!ant) return GCOLOR_OK;
  ant->own.cost = cost;
  return ants->device->calls->store(ants->device, ant->own.slot, coloring, error);
}

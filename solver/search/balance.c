#include "solver/search/balance.h"

#include "base/arrays.h"
#include "solver/search/balancer.h"

enum { WORK_BEFORE_STOPPING = 4000000 };

void balancer_record(balancer *state) {
  int32_t smallest = INT32_MAX;
  for (int32_t class = 0; class < state->classes; class++) smallest = smaller(smallest, state->size[class]);
  const unevenness now = {highest_of(state->size, state->classes) - smallest, state->excess};
  const int64_t loss =
      now.spread != state->lowest.spread ? now.spread - state->lowest.spread : now.excess - state->lowest.excess;
  if (loss > 0 || (loss == 0 && state->meter.work - state->recorded_at < state->posed->items)) return;
  state->lowest = now;
  copy_ints(state->best, state->class_of, state->posed->items);
  state->recorded_at = state->meter.work += state->posed->items / 8;
  if (loss < 0) state->improved_at = state->recorded_at;
}

static void count_classes(balancer *state) {
  const int32_t items = state->posed->items;
  const int64_t share = items / state->classes, fuller = items % state->classes;
  for (int32_t item = 0; item < items; item++) state->size[state->class_of[item]]++;
  state->excess = -(share * share * state->classes + fuller * (2 * share + 1));
  for (int32_t class = 0; class < state->classes; class++)
    state->excess += (int64_t)state->size[class] * state->size[class];
}

gcolor_status balance_classes(const problem *posed, const gcolor_graph *clashes, uint64_t seed, stop_request stop,
                              int32_t *colors, int32_t *spread, gcolor_error *error) {
  const int64_t items = posed->items;
  *spread = INT32_MAX;
  if (items + clashes->edges > WORK_BEFORE_STOPPING / 4 && stop.asked(stop.context)) return GCOLOR_OK;
  int32_t *cells = new_ints(5 * items);
  if (!cells) return OUT_OF_MEMORY(error, "balancing the classes");
  balancer state = {.posed = posed,
                    .clashes = clashes,
                    .seed = seed,
                    .color_of_class = cells,
                    .size = cells + items,
                    .class_of = cells + 2 * items,
                    .best = cells + 3 * items,
                    .lowest = {.spread = INT32_MAX},
                    .meter = {.request = stop, .asked_at = WORK_BEFORE_STOPPING}};
  state.classes = rank_values(colors, posed->items, state.color_of_class, state.class_of);
  if (state.classes > 0) {
    count_classes(&state);
    balancer_record(&state);
    balance_by_chains(&state, cells + 4 * items);
    if (!balancer_is_done(&state)) balance_by_annealing(&state);
  }
  for (int32_t item = 0; item < items; item++) colors[item] = state.color_of_class[state.best[item]];
  *spread = state.lowest.spread;
  free(cells);
  return GCOLOR_OK;
}

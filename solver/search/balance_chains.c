/* A random walk over proper colorings that lowers the sum of the squared class sizes. A step swaps two colors on a
   small Kempe chain, most often a single item. The few steps uphill free items that are hemmed in. */
#include "solver/search/balancer.h"

#include "base/arrays.h"
#include "base/random.h"

enum { LONGEST_CHAIN = 12, UPHILL_ODDS = 32, MOST_WORK = 20000000, MOST_WORK_PER_ITEM = 20000, WORK_PER_EDGE = 16 };

/* The class that the item is least tied to, and of those the smallest; -1 if the lists leave it none. `around`
   has a cell for each class, zero before and after. */
static int32_t choose_class(balancer *state, int32_t item, uint32_t noise, int32_t *around) {
  const gcolor_graph *clashes = state->clashes;
  const int32_t tries = smaller(state->classes, 2 * graph_degree(clashes, item) + 8);
  for (int64_t i = clashes->first[item]; i < clashes->first[item + 1]; i++)
    around[state->class_of[clashes->neighbors[i]]]++;
  int32_t chosen = -1;
  for (int32_t i = 0, class = (int32_t)(noise % (uint32_t)state->classes); i < tries; i++, class++) {
    if (class == state->classes) class = 0;
    if (class == state->class_of[item] || !color_is_allowed(state->posed, item, state->color_of_class[class])) continue;
    if (chosen < 0 || around[class] < around[chosen] ||
        (around[class] == around[chosen] && state->size[class] < state->size[chosen]))
      chosen = class;
  }
  for (int64_t i = clashes->first[item]; i < clashes->first[item + 1]; i++)
    around[state->class_of[clashes->neighbors[i]]] = 0;
  state->meter.work += 2 * graph_degree(clashes, item) + tries + 8;
  return chosen;
}

/* Completes the chain that starts at chain[0]. Returns its length, or 0 if it is too long or a list forbids the swap.
 */
static int32_t trace_chain(balancer *state, int32_t from, int32_t to, int32_t *chain) {
  const gcolor_graph *clashes = state->clashes;
  int32_t length = 1;
  for (int32_t next = 0; next < length; next++) {
    const int32_t item = chain[next], other = from + to - state->class_of[item];
    if (!color_is_allowed(state->posed, item, state->color_of_class[other])) return 0;
    for (int64_t i = clashes->first[item]; i < clashes->first[item + 1]; i++) {
      state->meter.work++;
      if (state->class_of[clashes->neighbors[i]] != other) continue;
      int32_t place = 0;
      while (place < length && chain[place] != clashes->neighbors[i]) place++;
      if (place == LONGEST_CHAIN) return 0;
      if (place == length) chain[length++] = clashes->neighbors[i];
    }
  }
  return length;
}

static void try_step(balancer *state, int32_t item, uint32_t noise, int32_t *around) {
  const int32_t from = state->class_of[item], to = choose_class(state, item, noise, around);
  int32_t chain[LONGEST_CHAIN] = {item}, moved = 0;
  const int32_t length = to < 0 ? 0 : trace_chain(state, from, to, chain);
  if (length == 0) return;
  for (int32_t i = 0; i < length; i++) moved += state->class_of[chain[i]] == from ? 1 : -1;
  const int64_t change = balancer_price(state, from, to, moved);
  if (moved == state->size[from] || change > 2 || (change == 2 && step_noise(noise, 1) % UPHILL_ODDS != 0)) return;
  for (int32_t i = 0; i < length; i++) balancer_move(state, chain[i], from + to - state->class_of[chain[i]]);
}

void balance_by_chains(balancer *state, int32_t *zeros) {
  const int32_t items = state->posed->items;
  const int64_t allowance = (items < MOST_WORK / MOST_WORK_PER_ITEM ? items * MOST_WORK_PER_ITEM : MOST_WORK) +
                            WORK_PER_EDGE * (state->clashes->edges + 8 * (int64_t)items);
  for (uint64_t sweep = 0; !balancer_is_done(state) && state->meter.work < allowance; sweep++) {
    const uint32_t stream = random_stream(state->seed, sweep, 0);
    for (int32_t item = 0; item < items && state->excess > 0 && !meter_stops(&state->meter, 0); item++)
      try_step(state, item, step_noise(stream, (uint32_t)item), zeros);
    balancer_record(state);
  }
}

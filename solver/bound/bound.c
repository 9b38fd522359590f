#include "solver/bound/bound.h"

/* Each member adds one fault at most, so a long list that is no clique is refused quickly. */
fault_list find_strangers(const problem *posed, vertex_set clique) {
  fault_list strangers = {0};
  for (int32_t i = 0; i < clique.size; i++) {
    int32_t j = i - 1;
    while (j >= 0 && items_conflict(posed, clique.members[j], clique.members[i])) j--;
    if (j >= 0) add_fault(&strangers, clique.members[j], clique.members[i]);
  }
  return strangers;
}

bool bound_holds(const problem *posed, const color_bound *bound) {
  const int32_t *items = bound->witness.members, size = bound->witness.size;
  bool holds = size > 0;
  for (int32_t i = 0; i < size; i++) holds &= 0 <= items[i] && items[i] < posed->items;
  switch (bound->source) {
  case BOUND_CLIQUE:
    return holds && bound->colors == size && find_strangers(posed, bound->witness).count == 0;
  case BOUND_ODD_CYCLE:
    for (int32_t i = 0; i < size && holds; i++) holds = items_conflict(posed, items[i], items[(i + 1) % size]);
    return holds && size % 2 == 1 && bound->colors == 3;
  default: /* without lists, so few items could each have a color of their own */
    return holds && (posed->graph->first_allowed || (bound->source == BOUND_SAT && bound->colors <= size));
  }
}

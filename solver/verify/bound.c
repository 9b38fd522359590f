/* Hands each kind of lower bound to its check. */
#include "base/arrays.h"
#include "solver/verify/witnesses.h"

static bool are_distinct(const problem *posed, vertex_set items, work_meter *meter) {
  uint64_t *seen = new_array(words_for_row(posed->items), sizeof *seen);
  if (!seen) return give_up(meter);
  int32_t i = 0;
  for (; i < items.size && !has_bit(seen, items.members[i]); i++) set_bit(seen, items.members[i]);
  free(seen);
  return i == items.size;
}

static bool is_odd_cycle(const problem *posed, vertex_set cycle) {
  for (int32_t i = 0; i < cycle.size; i++)
    if (!items_conflict(posed, cycle.members[i], cycle.members[(i + 1) % cycle.size])) return false;
  return cycle.size % 2 == 1;
}

/* The refutation itself is trusted. A part with fewer items than colors refutes nothing, unless it has lists. */
static bool is_refutable_part(const problem *posed, const color_bound *bound, work_meter *meter) {
  const vertex_set part = bound->witness;
  if (bound->colors > part.size && !posed->graph->first_allowed) return false;
  if (bound->detail.count == 0) return true;
  const vertex_set clique = {part.members, bound->detail.cells[0]};
  return bound->detail.count == 1 && 0 <= clique.size && clique.size <= part.size && are_distinct(posed, part, meter) &&
         is_clique(posed, clique, meter);
}

bool bound_holds(const problem *posed, const color_bound *bound, work_meter *meter) {
  const vertex_set witness = bound->witness;
  const int32_t cells = bound->detail.count;
  if (bound->colors < 1 || witness.size < 1 || cells < 0 || cells > MOST_DETAIL_CELLS) return false;
  for (int32_t i = 0; i < witness.size; i++)
    if (witness.members[i] < 0 || witness.members[i] >= posed->items) return false;
  switch (bound->source) {
  case BOUND_CLIQUE:
    return bound->colors == witness.size && is_clique(posed, witness, meter);
  case BOUND_SAT:
    return is_refutable_part(posed, bound, meter);
  case BOUND_ODD_CYCLE:
    return bound->colors == 3 && is_odd_cycle(posed, witness);
  case BOUND_STAR:
    return posed->variant == COLOR_STAR && edges_need_colors(posed->graph, witness, bound->colors, meter);
  case BOUND_EXHAUSTIVE:
    return posed->variant == COLOR_STAR && bound->colors <= witness.size;
  case BOUND_LISTS:
    return posed->graph->first_allowed != NULL;
  case BOUND_COUNTING:
    return are_distinct(posed, witness, meter) && counting_holds(posed, bound, meter);
  case BOUND_MYCIELSKI:
    return tower_holds(posed, bound, meter);
  case BOUND_FRACTIONAL:
    return cells == witness.size && are_distinct(posed, witness, meter) && tree_holds(posed, bound, meter);
  case BOUND_BRANCHING:
    return are_distinct(posed, witness, meter) && tree_holds(posed, bound, meter);
  }
  return false;
}

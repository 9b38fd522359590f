#include "solver/bound/bound.h"

#include "base/arrays.h"

const char *const bound_source_names[BOUND_SOURCES] = {
    [BOUND_CLIQUE] = "clique",         [BOUND_SAT] = "sat",
    [BOUND_ODD_CYCLE] = "odd-cycle",   [BOUND_STAR] = "star",
    [BOUND_EXHAUSTIVE] = "exhaustive", [BOUND_LISTS] = "lists",
    [BOUND_COUNTING] = "counting",     [BOUND_MYCIELSKI] = "mycielski",
    [BOUND_FRACTIONAL] = "fractional", [BOUND_BRANCHING] = "branching"};

/* The detail lies behind the witness, in one block. */
bool bound_keep(color_bound *kept, color_bound bound, const int32_t *renamed) {
  const int32_t size = bound.witness.size;
  int32_t *cells = new_ints((int64_t)size + bound.detail.count);
  if (!cells) return false;
  for (int32_t i = 0; i < size; i++) cells[i] = renamed ? renamed[bound.witness.members[i]] : bound.witness.members[i];
  copy_ints(cells + size, bound.detail.cells, bound.detail.count);
  bound_release(kept);
  *kept = (color_bound){bound.colors, bound.source, {cells, size}, {cells + size, bound.detail.count}};
  return true;
}

void bound_release(color_bound *kept) {
  free((void *)kept->witness.members);
  *kept = (color_bound){0};
}

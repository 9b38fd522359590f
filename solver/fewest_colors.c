/* Without lists of colors, one descent on the conflict graph is all there is to do. */
#include "base/arrays.h"
#include "solver/descent.h"
#include "solver/stages.h"

typedef struct {
  solver_run *run;
  int32_t *colors; /* room for a color for each item */
} plain_context;

static gcolor_status take_coloring(void *context, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  (void)colors;
  const plain_context *plain = context;
  for (int32_t item = 0; item < plain->run->posed.items; item++) plain->colors[item] = coloring[item] + 1;
  return run_offer_coloring(plain->run, plain->colors, error);
}

static gcolor_status take_bound(void *context, color_bound bound, gcolor_error *error) {
  return run_offer_bound(((plain_context *)context)->run, bound, error);
}

gcolor_status minimize_colors(solver_run *run, const gcolor_graph *conflicts, vertex_set known, const int32_t *initial,
                              gcolor_error *error) {
  const int32_t items = run->posed.items, target = run->posed.wanted.target;
  plain_context plain = {run, new_ints(items)};
  int32_t *start = initial ? new_ints(items) : NULL;
  gcolor_status status = plain.colors && (start || !initial) ? GCOLOR_OK : OUT_OF_MEMORY(error, "starting");
  if (status == GCOLOR_OK && initial)
    status = take_coloring(&plain, start, rank_values(initial, items, plain.colors, start), error);
  const descent_goal goal = {.graph = conflicts,
                             .start = start,
                             .clique = known,
                             .target = target,
                             .enough = target,
                             .useless_above = target,
                             .colors_items = true,
                             .on_coloring = take_coloring,
                             .on_bound = take_bound,
                             .context = &plain};
  if (status == GCOLOR_OK) status = descend(run, &goal, error);
  free(plain.colors);
  free(start);
  return status;
}

/* The stage of a run that brings a star coloring's colors down and their bound up. */
#include "base/arrays.h"
#include "solver/stages.h"
#include "solver/star/greedy.h"

gcolor_status minimize_star_colors(solver_run *run, gcolor_error *error) {
  const gcolor_graph *graph = run->posed.graph;
  int32_t *order = new_ints(graph->vertices), *coloring = new_ints(graph->vertices), colors = 0;
  gcolor_status status = order && coloring && order_by_degree(graph, order)
                             ? star_greedy(graph, order, NEVER_STOP, coloring, &colors, error)
                             : OUT_OF_MEMORY(error, "starting");
  for (int32_t v = 0; status == GCOLOR_OK && v < graph->vertices; v++) coloring[v]++;
  if (status == GCOLOR_OK) status = run_offer_coloring(run, coloring, error);
  run_halt_by_clock(run);
  free(order);
  free(coloring);
  return status;
}

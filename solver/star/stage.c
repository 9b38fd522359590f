/* The stage of a run that brings a star coloring's colors down and their bound up. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/clique.h"
#include "solver/bound/degeneracy.h"
#include "solver/stages.h"
#include "solver/star/search.h"
#include "solver/star/starts.h"
#include "solver/star/tuning.h"

static const char *const task = "looking for a bound";

/* So that even the first coloring comes with a bound. */
static gcolor_status offer_edge(solver_run *run, gcolor_error *error) {
  const gcolor_graph *graph = run->posed.graph;
  for (int32_t v = 0; v < graph->vertices; v++) {
    neighbor_cursor u = neighbors_of(graph, v);
    if (next_neighbor(&u)) return run_offer_bound(run, clique_bound((vertex_set){(int32_t[]){v, u.vertex}, 2}), error);
  }
  return GCOLOR_OK;
}

/* The first bounds are due even if the budget is spent. */
static bool bound_is_due(solver_run *run) {
  return run->result->lower_bound < run->result->colors && !run_finishing(run).poll(run);
}

static gcolor_status offer_clique(solver_run *run, gcolor_error *error) {
  const gcolor_graph *graph = run->posed.graph;
  const gcolor_result *result = run->result;
  int32_t *coloring = new_ints(graph->vertices);
  if (!coloring) return OUT_OF_MEMORY(error, task);
  for (int32_t v = 0; v < graph->vertices; v++) coloring[v] = result->coloring[v] - 1;
  clique_search *cliques = NULL;
  gcolor_status status =
      clique_search_create(graph, coloring, result->colors, (vertex_set){result->clique, result->clique_size},
                           run_finishing(run), &cliques, error);
  free(coloring);
  if (cliques) {
    const int64_t more = graph->edges < MOST_FIRST_CLIQUE_WORK ? graph->edges : MOST_FIRST_CLIQUE_WORK;
    clique_search_advance(cliques, FIRST_CLIQUE_WORK + more, run_finishing(run));
    status = run_offer_bound(run, clique_bound(clique_search_best(cliques)), error);
  }
  clique_search_destroy(cliques);
  return status;
}

/* The stop halts the run, and leaves the order unfinished. */
static gcolor_status order_smallest_last(solver_run *run, int32_t *order, bool *is_ordered, gcolor_error *error) {
  const int32_t n = run->posed.items;
  int32_t *place = new_ints(n);
  work_meter meter = {.request = run_finishing(run)};
  *is_ordered = place && order_by_degeneracy(run->posed.graph, &meter, order, place) >= 0;
  for (int32_t v = 0; *is_ordered && v < n; v++) order[n - 1 - place[v]] = v;
  free(place);
  return *is_ordered || meter.stopped ? GCOLOR_OK : OUT_OF_MEMORY(error, task);
}

static gcolor_status bound_and_search(solver_run *run, int32_t *smallest_last, star_prover *prover,
                                      gcolor_error *error) {
  const gcolor_result *result = run->result;
  bool is_ordered = false;
  TRY(order_smallest_last(run, smallest_last, &is_ordered, error));
  if (!is_ordered) return GCOLOR_OK;
  color_bound by_edges;
  TRY(bound_by_edges(run->posed.graph, smallest_last, run_finishing(run), &by_edges, error));
  TRY(run_offer_bound(run, by_edges, error));
  if (bound_is_due(run)) TRY(offer_clique(run, error));
  if (bound_is_due(run)) star_prover_advance(prover, result->lower_bound, result->colors, STAR_FIRST_PROOF_WORK);
  TRY(run_offer_bound(run, star_prover_best(prover), error));
  if (!star_run_goes_on(run)) return GCOLOR_OK;
  note_refuted_target(run, run->posed.wanted.target);
  TRY(offer_other_star_colorings(run, smallest_last, error));
  return star_run_goes_on(run) ? search_star_colorings(run, prover, error) : GCOLOR_OK;
}

gcolor_status minimize_star_colors(solver_run *run, gcolor_error *error) {
  TRY(offer_edge(run, error));
  if (run_outcome(run) == STOP_RUNNING) TRY(offer_first_star_coloring(run, error));
  if (!bound_is_due(run)) return GCOLOR_OK;
  int32_t *smallest_last = new_ints(run->posed.items);
  star_prover *prover = star_prover_create(run->posed.graph, smallest_last);
  const gcolor_status status =
      smallest_last && prover ? bound_and_search(run, smallest_last, prover, error) : OUT_OF_MEMORY(error, task);
  star_prover_destroy(prover);
  free(smallest_last);
  return status;
}

#include "solver/star/starts.h"

#include "base/arrays.h"
#include "solver/problem/conflict_graph.h"
#include "solver/search/dsatur.h"
#include "solver/star/greedy.h"
#include "solver/star/tuning.h"

static const char *const task = "ordering the vertices";

static gcolor_status order_by_degree(const gcolor_graph *graph, int32_t *order, gcolor_error *error) {
  const int32_t most = graph_max_degree(graph);
  int32_t *next = new_ints((int64_t)most + 2);
  if (!next) return OUT_OF_MEMORY(error, task);
  for (int32_t v = 0; v < graph->vertices; v++) next[most - graph_degree(graph, v) + 1]++;
  for (int32_t rank = 1; rank <= most; rank++) next[rank] += next[rank - 1];
  for (int32_t v = 0; v < graph->vertices; v++) order[next[most - graph_degree(graph, v)]++] = v;
  free(next);
  return GCOLOR_OK;
}

/* Takes a maximal independent set from the end of the order, and puts it behind all else, where one color can serve it.
   That halves the colors of a dense bipartite block. */
static gcolor_status put_independent_set_last(const gcolor_graph *graph, int32_t *order, gcolor_error *error) {
  const int32_t n = graph->vertices;
  uint64_t *chosen = new_array(words_for_row(n), sizeof *chosen);
  if (!chosen) return OUT_OF_MEMORY(error, task);
  for (int32_t i = n - 1; i >= 0; i--)
    if (graph_count_neighbors_in(graph, order[i], chosen) == 0) set_bit(chosen, order[i]);
  int32_t kept = 0;
  for (int32_t i = 0; i < n; i++)
    if (!has_bit(chosen, order[i])) order[kept++] = order[i];
  list_bits(chosen, words_for_row(n), order + kept);
  free(chosen);
  return GCOLOR_OK;
}

/* Each component from its first vertex in `roots`. The greedy then gives a forest at most three colors, which a local
   search does not find in a large one. */
static gcolor_status order_breadth_first(const gcolor_graph *graph, const int32_t *roots, int32_t *order,
                                         gcolor_error *error) {
  uint64_t *reached = new_array(words_for_row(graph->vertices), sizeof *reached);
  if (!reached) return OUT_OF_MEMORY(error, task);
  for (int32_t next = 0, count = 0; count < graph->vertices; next++) {
    if (next == count) {
      while (has_bit(reached, *roots)) roots++;
      set_bit(reached, order[count++] = *roots);
    }
    graph_prefetch(graph, order, count, next, 1);
    for (neighbor_cursor u = neighbors_of(graph, order[next]); next_neighbor(&u);)
      if (!has_bit(reached, u.vertex)) set_bit(reached, order[count++] = u.vertex);
  }
  free(reached);
  return GCOLOR_OK;
}

static gcolor_status offer_greedy(solver_run *run, const int32_t *order, bool at_distance_2, stop_request stop,
                                  gcolor_error *error) {
  const greedy_plan plan = {order, at_distance_2, run->result->colors > 0 ? run->result->colors - 1 : INT32_MAX};
  int32_t *coloring = new_ints(run->posed.items), colors = 0;
  if (!coloring) return OUT_OF_MEMORY(error, "coloring greedily");
  gcolor_status status = star_greedy(run->posed.graph, plan, stop, coloring, &colors, error);
  if (status == GCOLOR_OK && colors > 0) status = run_offer_coloring(run, coloring, error);
  free(coloring);
  return status;
}

gcolor_status offer_first_star_coloring(solver_run *run, gcolor_error *error) {
  int32_t *order = new_ints(run->posed.items);
  gcolor_status status = order ? order_by_degree(run->posed.graph, order, error) : OUT_OF_MEMORY(error, task);
  if (status == GCOLOR_OK)
    status = offer_greedy(run, order, false, run->result->colors > 0 ? run_finishing(run) : NEVER_STOP, error);
  free(order);
  return status;
}

/* Whether the colors v modulo `period` differ at distance 2. `seen_at` has a cell for each. */
static bool is_period(const gcolor_graph *graph, int32_t period, int32_t *seen_at, work_meter *meter) {
  fill_ints(seen_at, period, -1);
  meter->work += period;
  for (int32_t v = 0; v < graph->vertices; v++) {
    if (poll_after(meter, 4 * graph_row_work(graph, v))) return false;
    seen_at[v % period] = v;
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) {
      if (seen_at[u.vertex % period] == v) return false;
      seen_at[u.vertex % period] = v;
    }
  }
  return true;
}

/* A stencil on a grid that is numbered row by row often has a short period. `coloring` is room for one. */
static gcolor_status offer_periodic(solver_run *run, int32_t *coloring, gcolor_error *error) {
  const gcolor_graph *graph = run->posed.graph;
  work_meter meter = {.request = run_halting(run)};
  const int32_t least = graph_max_degree(graph) + 1;
  for (int32_t period = least; period < smaller(least + STAR_PERIODS, run->result->colors) && !meter.stopped;
       period++) {
    if (!is_period(graph, period, coloring, &meter)) continue;
    for (int32_t v = 0; v < graph->vertices; v++) coloring[v] = 1 + v % period;
    return run_offer_coloring(run, coloring, error);
  }
  return GCOLOR_OK;
}

static bool square_is_small(const gcolor_graph *graph) {
  int64_t paths = 0;
  for (int32_t v = 0; v < graph->vertices; v++) paths += (int64_t)graph_degree(graph, v) * graph_degree(graph, v);
  return paths <= STAR_SQUARE_PATHS;
}

/* `coloring` is room for one. A square that does not fit in memory is no failure, as the search does without. */
static gcolor_status offer_dsatur_of_square(solver_run *run, int32_t *coloring, gcolor_error *error) {
  problem at_distance_2 = run->posed;
  at_distance_2.variant = COLOR_DISTANCE_2;
  gcolor_graph *square = NULL;
  int32_t colors = 0;
  const bool is_colored = graph_make_lists(run->posed.graph, NULL) == GCOLOR_OK &&
                          conflict_graph(&at_distance_2, run_halting(run), &square, NULL) == GCOLOR_OK && square &&
                          dsatur(square, run_halting(run), coloring, &colors, NULL) == GCOLOR_OK && colors > 0;
  gcolor_graph_destroy(square);
  if (!is_colored) return GCOLOR_OK;
  for (int32_t v = 0; v < run->posed.items; v++) coloring[v]++;
  return run_offer_coloring(run, coloring, error);
}

/* A vertex and its neighbors all differ at distance 2. */
static bool distance_2_may_win(solver_run *run) {
  return graph_max_degree(run->posed.graph) + 1 < run->result->colors && star_run_goes_on(run);
}

static gcolor_status offer_each(solver_run *run, const int32_t *smallest_last, int32_t *order, gcolor_error *error) {
  const gcolor_graph *graph = run->posed.graph;
  const stop_request stop = run_halting(run);
  TRY(offer_periodic(run, order, error));
  for (int32_t v = 0; v < graph->vertices; v++) order[v] = v;
  if (distance_2_may_win(run)) TRY(offer_greedy(run, order, true, stop, error));
  if (star_run_goes_on(run)) TRY(offer_greedy(run, order, false, stop, error));
  if (star_run_goes_on(run)) TRY(offer_greedy(run, smallest_last, false, stop, error));
  if (!star_run_goes_on(run)) return GCOLOR_OK;
  TRY(order_breadth_first(graph, smallest_last, order, error));
  TRY(offer_greedy(run, order, false, stop, error));
  if (!star_run_goes_on(run)) return GCOLOR_OK;
  TRY(order_by_degree(graph, order, error));
  TRY(put_independent_set_last(graph, order, error));
  TRY(offer_greedy(run, order, false, stop, error));
  return distance_2_may_win(run) && square_is_small(graph) ? offer_dsatur_of_square(run, order, error) : GCOLOR_OK;
}

gcolor_status offer_other_star_colorings(solver_run *run, const int32_t *smallest_last, gcolor_error *error) {
  int32_t *order = new_ints(run->posed.items);
  const gcolor_status status = order ? offer_each(run, smallest_last, order, error) : OUT_OF_MEMORY(error, task);
  free(order);
  return status;
}

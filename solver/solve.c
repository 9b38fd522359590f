/* gcolor_solve: poses the problem as a plain graph, and hands that to the search. */
#include "base/arrays.h"
#include "solver/descent.h"
#include "solver/lists.h"
#include "solver/problem/conflict_graph.h"
#include "solver/rebalance.h"
#include "solver/sharing.h"
#include "solver/verify.h"

typedef struct {
  solver_run *run;
  int32_t *colors; /* room for a color for each item */
} plain_context;

static gcolor_status take_coloring(void *context, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  const plain_context *plain = context;
  const gcolor_result *result = plain->run->result;
  if (result->colors > 0 && colors >= result->colors) return GCOLOR_OK;
  for (int32_t item = 0; item < result->items; item++) plain->colors[item] = coloring[item] + 1;
  return run_accept_coloring(plain->run, plain->colors, error);
}

static gcolor_status take_bound(void *context, const bound_evidence *evidence, gcolor_error *error) {
  const plain_context *plain = context;
  TRY(run_offer_clique(plain->run, evidence->clique, error));
  run_raise_bound(plain->run, evidence->bound, evidence->source);
  return GCOLOR_OK;
}

static gcolor_status check_initial(const solver_run *run, const int32_t *initial, gcolor_error *error) {
  coloring_verdict verdict;
  TRY(verify_coloring(run->posed.graph, &run->options, initial, &verdict, error));
  if (verdict.proper) return GCOLOR_OK;
  if (verdict.uncolored.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring gives %s no color",
                name_item(&run->posed, verdict.uncolored.items[0][0]).text);
  if (verdict.forbidden.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring gives %s a color outside its list",
                name_item(&run->posed, verdict.forbidden.items[0][0]).text);
  const int32_t *pair = verdict.clashes.items[0];
  return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring is not proper: %s and %s both have color %d",
              name_item(&run->posed, pair[0]).text, name_item(&run->posed, pair[1]).text, initial[pair[0]]);
}

static gcolor_status solve_plain(solver_run *run, const gcolor_graph *clashes, clique_view known,
                                 const int32_t *initial, gcolor_error *error) {
  const int32_t items = run->posed.items;
  plain_context plain = {run, new_ints(items)};
  int32_t *start = initial ? new_ints(items) : NULL;
  gcolor_status status = plain.colors && (start || !initial) ? GCOLOR_OK : OUT_OF_MEMORY(error, "starting");
  if (status == GCOLOR_OK) {
    const int32_t colors = initial ? rank_values(initial, items, plain.colors, start) : 0;
    const descent_goal goal = {.graph = clashes,
                               .start = start,
                               .clique = known,
                               .enough = run->target,
                               .useless_above = run->target,
                               .colors_items = true,
                               .on_coloring = take_coloring,
                               .on_bound = take_bound,
                               .context = &plain};
    if (initial) status = take_coloring(&plain, start, colors, error);
    if (status == GCOLOR_OK) status = descend(run, &goal, error);
  }
  free(plain.colors);
  free(start);
  return status;
}

/* `colors` has a cell for each item. */
static gcolor_status solve_clashes(solver_run *run, const gcolor_graph *clashes, const int32_t *initial,
                                   int32_t *colors, gcolor_error *error) {
  const problem *posed = &run->posed;
  const clique_view known = {colors, posed->variant == COLOR_VERTICES ? 0 : largest_group(posed, colors)};
  const bool lists = posed->graph->first_allowed && posed->graph->first_allowed[posed->items] > 0;
  TRY(run_offer_clique(run, known.size > 0 ? known : (clique_view){colors, 1}, error));
  TRY((lists ? solve_lists : solve_plain)(run, clashes, known, initial, error));
  TRY(share_last_results(run, error));
  return run->options.balance ? balance_result(run, clashes, colors, error) : GCOLOR_OK;
}

static gcolor_status solve_posed(solver_run *run, const int32_t *initial, gcolor_error *error) {
  const problem *posed = &run->posed;
  if (posed->items == 0) return GCOLOR_OK;
  if (initial) TRY(check_initial(run, initial, error));
  gcolor_graph *clashes = NULL;
  if (posed->variant != COLOR_VERTICES) TRY(clash_graph(posed, &clashes, error));
  int32_t *colors = new_ints(posed->items);
  const gcolor_status status = colors ? solve_clashes(run, clashes ? clashes : posed->graph, initial, colors, error)
                                      : OUT_OF_MEMORY(error, "starting");
  free(colors);
  gcolor_graph_destroy(clashes);
  return status;
}

gcolor_status solve_with_peers(const gcolor_graph *graph, const gcolor_options *options, const int32_t *initial,
                               const peer_link *peers, gcolor_callback callback, void *user, gcolor_result **result,
                               gcolor_error *error) {
  solver_run run;
  gcolor_status status = run_begin(&run, graph, options, callback, user, error);
  run.peers = peers;
  if (status == GCOLOR_OK) status = solve_posed(&run, initial, error);
  *result = run_end(&run, status);
  return status;
}

gcolor_status gcolor_solve_from(const gcolor_graph *graph, const gcolor_options *options, const int32_t *initial,
                                gcolor_callback callback, void *user, gcolor_result **result, gcolor_error *error) {
  return solve_with_peers(graph, options, initial, NULL, callback, user, result, error);
}

gcolor_status gcolor_solve(const gcolor_graph *graph, const gcolor_options *options, gcolor_callback callback,
                           void *user, gcolor_result **result, gcolor_error *error) {
  return gcolor_solve_from(graph, options, NULL, callback, user, result, error);
}

/* gcolor_solve: poses the problem as a plain graph, and takes it through the stages that its objective needs. */
#include "base/arrays.h"
#include "solver/problem/conflict_graph.h"
#include "solver/stages.h"

static gcolor_status check_initial(const solver_run *run, const int32_t *initial, gcolor_error *error) {
  coloring_verdict verdict;
  TRY(verify_coloring(&run->posed, initial, &verdict, error));
  if (verdict.proper) return GCOLOR_OK;
  if (verdict.uncolored.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring gives %s no color",
                name_item(&run->posed, verdict.uncolored.items[0][0]).text);
  if (verdict.forbidden.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring gives %s a color outside its list",
                name_item(&run->posed, verdict.forbidden.items[0][0]).text);
  const int32_t *path = verdict.paths.vertices[0];
  if (verdict.paths.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT,
                "the initial coloring is no star coloring: the path through %s, %s, %s and %s has only two colors",
                name_item(&run->posed, path[0]).text, name_item(&run->posed, path[1]).text,
                name_item(&run->posed, path[2]).text, name_item(&run->posed, path[3]).text);
  const int32_t *pair = verdict.conflicts.items[0];
  return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring is not proper: %s and %s both have color %d",
              name_item(&run->posed, pair[0]).text, name_item(&run->posed, pair[1]).text, initial[pair[0]]);
}

static bool has_lists(const problem *posed) {
  return posed->graph->first_allowed && posed->graph->first_allowed[posed->items] > 0;
}

/* Only lists of colors give the numbers of the colors a meaning. */
static gcolor_status offer_initial(solver_run *run, const int32_t *initial, gcolor_error *error) {
  const int32_t items = run->posed.items;
  TRY(check_initial(run, initial, error));
  if (has_lists(&run->posed)) return run_offer_coloring(run, initial, error);
  int32_t *colors = new_ints(2 * (int64_t)items);
  if (!colors) return OUT_OF_MEMORY(error, "starting");
  rank_values(initial, items, colors + items, colors);
  for (int32_t item = 0; item < items; item++) colors[item]++;
  const gcolor_status status = run_offer_coloring(run, colors, error);
  free(colors);
  return status;
}

/* `colors` has a cell for each item. The caller destroys `made`. */
static gcolor_status run_stages(solver_run *run, const int32_t *initial, int32_t *colors, gcolor_graph **made,
                                gcolor_error *error) {
  const problem *posed = &run->posed;
  const bool is_plain = !has_groups(posed->variant);
  const vertex_set known = {colors, is_plain ? 0 : largest_group(posed, colors)};
  TRY(run_offer_bound(run, clique_bound(known.size > 0 ? known : (vertex_set){colors, 1}), error));
  if (initial) TRY(offer_initial(run, initial, error));
  if (posed->variant == COLOR_STAR) {
    TRY(minimize_star_colors(run, error));
    return share_last_results(run, error);
  }
  if (!is_plain) TRY(conflict_graph(posed, initial ? run_finishing(run) : NEVER_STOP, made, error));
  const gcolor_graph *conflicts = is_plain ? posed->graph : *made;
  if (conflicts && has_lists(posed)) TRY(minimize_listed_colors(run, conflicts, known, error));
  if (conflicts && !has_lists(posed)) TRY(minimize_colors(run, conflicts, known, initial, error));
  TRY(share_last_results(run, error));
  return conflicts && posed->wanted.kind == EVEN_CLASSES ? even_out_classes(run, conflicts, colors, error) : GCOLOR_OK;
}

static gcolor_status solve_posed(solver_run *run, const int32_t *initial, gcolor_error *error) {
  if (run->posed.items == 0) return GCOLOR_OK;
  gcolor_graph *made = NULL;
  int32_t *colors = new_ints(run->posed.items);
  const gcolor_status status =
      colors ? run_stages(run, initial, colors, &made, error) : OUT_OF_MEMORY(error, "starting");
  free(colors);
  gcolor_graph_destroy(made);
  return status;
}

gcolor_status solve_with_peers(const gcolor_graph *graph, const gcolor_options *options, const int32_t *initial,
                               const peer_link *peers, gcolor_callback callback, void *user, gcolor_result **result,
                               gcolor_error *error) {
  gcolor_options followed = options ? *options : options_default();
  const bool declines_gpu = followed.star && followed.backend == BACKEND_GPU;
  if (followed.star) followed.backend = BACKEND_CPU;
  solver_run run;
  gcolor_status status = run_begin(&run, graph, &followed, callback, user, error);
  run.peers = peers;
  if (status == GCOLOR_OK && declines_gpu)
    run_note(&run, "--star has no search for the GPU, and runs on the CPU's cores");
  if (status == GCOLOR_OK) status = solve_posed(&run, initial, error);
  if (status == GCOLOR_OK && run.reentry != GCOLOR_OK)
    status = FAIL(error, run.reentry, "%s", run.reentry_error.message);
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

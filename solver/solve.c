/* gcolor_solve: poses the problem as a plain graph, and takes it through the stages that its objective needs. */
#include "base/arrays.h"
#include "solver/bound/counting.h"
#include "solver/initial.h"
#include "solver/problem/conflict_graph.h"
#include "solver/problem/timetable.h"
#include "solver/stages.h"

static gcolor_status offer_counting_bound(solver_run *run, int32_t largest, gcolor_error *error) {
  color_bound counted = {0};
  const gcolor_status status = find_counting_bound(&run->posed, largest, run_finishing(run), &counted)
                                   ? run_offer_bound(run, counted, error)
                                   : GCOLOR_OK;
  bound_release(&counted);
  return status;
}

/* `colors` has a cell for each item. The caller destroys `made`. */
static gcolor_status run_stages(solver_run *run, const int32_t *initial, int32_t *colors, gcolor_graph **made,
                                gcolor_error *error) {
  const problem *posed = &run->posed;
  const bool is_plain = !has_groups(posed->variant);
  const vertex_set known = {colors, is_plain ? 0 : largest_group(posed, colors)};
  if (posed->wanted.slots) TRY(check_timetable(posed, error));
  TRY(run_offer_bound(run, clique_bound(known.size > 0 ? known : (vertex_set){colors, 1}), error));
  if (initial) TRY(offer_initial(run, initial, error));
  if (posed->variant == COLOR_STAR) {
    TRY(minimize_star_colors(run, error));
    return share_last_results(run, error);
  }
  if (!is_plain) TRY(offer_counting_bound(run, known.size, error));
  if (!is_plain) TRY(conflict_graph(posed, initial ? run_finishing(run) : NEVER_STOP, made, error));
  const gcolor_graph *conflicts = is_plain ? posed->graph : *made;
  if (conflicts && posed->wanted.slots) return minimize_clashes(run, conflicts, known, error);
  if (conflicts && has_lists(posed)) TRY(minimize_listed_colors(run, conflicts, known, error));
  if (conflicts && !has_lists(posed)) TRY(minimize_colors(run, conflicts, known, initial, error));
  TRY(share_last_results(run, error));
  return conflicts ? even_out_classes(run, conflicts, known, initial, error) : GCOLOR_OK;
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

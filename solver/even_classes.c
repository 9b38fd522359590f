/* At the fewest colors that a search can reach, colorings lie far apart, and some have no even one near them. Only an
   engine gets from one to another, so it is asked for more, with other seeds. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/search/balance.h"
#include "solver/stages.h"

#include <math.h>

static int pass_on_stop(gcolor_event event, const gcolor_result *so_far, void *user) {
  (void)event, (void)so_far;
  return run_finishing(user).poll(user);
}

static gcolor_status offer_balanced(solver_run *run, const gcolor_graph *conflicts, const int32_t *coloring,
                                    int32_t *colors, gcolor_error *error) {
  copy_ints(colors, coloring, run->posed.items);
  TRY(balance_classes(&run->posed, conflicts, (uint64_t)run->options.seed, run_finishing(run), colors, error));
  return run_offer_coloring(run, colors, error);
}

/* A run of its own, which does not know the coloring that is to be replaced. */
static gcolor_status retry(solver_run *run, const gcolor_graph *conflicts, const gcolor_options *options,
                           int32_t *colors, gcolor_error *error) {
  solver_run other;
  gcolor_status status = run_begin(&other, conflicts, options, pass_on_stop, run, error);
  if (status == GCOLOR_OK) status = minimize_colors(&other, conflicts, (vertex_set){0}, NULL, error);
  gcolor_result *found = run_end(&other, status);
  if (status == GCOLOR_OK && found->colors == run->best.colors)
    status = offer_balanced(run, conflicts, found->coloring, colors, error);
  gcolor_result_destroy(found);
  return status;
}

gcolor_status even_out_classes(solver_run *run, const gcolor_graph *conflicts, int32_t *colors, gcolor_error *error) {
  const bool counted = run->options.generations > 0;
  run_judge_by(run, EVEN_CLASSES);
  /* A run without any budget takes as long again at most. */
  const double end = counted || isfinite(run_deadline(run)) ? (double)INFINITY : 2 * run_seconds(run);
  TRY(offer_balanced(run, conflicts, run->result->coloring, colors, error));
  if (!run->device || run->peers || run->posed.graph->first_allowed) return GCOLOR_OK;

  run_close_device(run);
  gcolor_options options = run->options;
  options.color_edges = options.color_columns = options.color_rows = options.balance = false;
  options.distance = 1;
  options.colors = run->best.colors;
  for (int search = 0; search < (counted ? MOST_COUNTED_RETRIES : MOST_RETRIES); search++) {
    const int64_t spread = run->best.spread;
    options.time_limit = fmin(end, run_deadline(run)) - run_seconds(run);
    if (spread <= NEARLY_EVEN || spread > FAR_FROM_EVEN || run->interrupted) break;
    if (options.time_limit < run->first_colored_at) break; /* nothing would stop its own first coloring */
    options.seed ^= search + 1 + (search << 8);
    TRY(retry(run, conflicts, &options, colors, error));
  }
  return GCOLOR_OK;
}

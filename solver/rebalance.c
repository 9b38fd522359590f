/* At the fewest colors that a search can reach, colorings lie far apart, and some have no even one near them. Only the
   colony gets from one to another, so it is asked for more, with other seeds. */
#include "solver/rebalance.h"

#include "base/arrays.h"
#include "solver/search/balance.h"

#include <math.h>

/* A spread above FAR_FROM_EVEN lies in the graph's structure. */
enum { FAR_FROM_EVEN = 12, MOST_SEARCHES = 8, MOST_COUNTED_SEARCHES = 3 };

static int pass_on_stop(gcolor_event event, const gcolor_result *so_far, void *user) {
  (void)event, (void)so_far;
  const stop_request stop = run_interruption(user);
  return stop.asked(stop.context);
}

/* Balances a copy of `coloring` in `colors`, and makes it the result if its spread is below *spread. */
static gcolor_status offer(solver_run *run, const gcolor_graph *clashes, const int32_t *coloring, int32_t *colors,
                           int32_t *spread, gcolor_error *error) {
  int32_t reached = 0;
  copy_ints(colors, coloring, run->posed.items);
  TRY(balance_classes(&run->posed, clashes, (uint64_t)run->options.seed, run_interruption(run), colors, &reached,
                      error));
  if (reached >= *spread) return GCOLOR_OK;
  *spread = reached;
  const bool changed = memcmp(colors, run->result->coloring, (size_t)run->posed.items * sizeof *colors) != 0;
  return changed ? run_accept_coloring(run, colors, error) : GCOLOR_OK;
}

gcolor_status balance_result(solver_run *run, const gcolor_graph *clashes, int32_t *colors, gcolor_error *error) {
  const double limit = options_time_limit(&run->options);
  const bool counted = run->options.generations > 0;
  const double end = run_seconds(run) + (isfinite(limit) || counted ? limit : run_seconds(run));
  int32_t spread = INT32_MAX;
  TRY(offer(run, clashes, run->result->coloring, colors, &spread, error));
  if (!run->device || run->peers || run->posed.graph->first_allowed) return GCOLOR_OK;

  run_close_device(run);
  gcolor_options options = run->options;
  options.balance = options.color_edges = options.color_columns = false;
  options.distance = 1;
  gcolor_status status = GCOLOR_OK;
  for (int search = 0; search < (counted ? MOST_COUNTED_SEARCHES : MOST_SEARCHES) && status == GCOLOR_OK; search++) {
    options.time_limit = end - run_seconds(run);
    if (spread <= NEARLY_EVEN || spread > FAR_FROM_EVEN || run->interrupted || options.time_limit < 0.01) break;
    options.colors = run->result->colors;
    options.seed ^= search + 1 + (search << 8);
    gcolor_result *other = NULL;
    status = gcolor_solve(clashes, &options, pass_on_stop, run, &other, error);
    if (status == GCOLOR_OK && other->colors == run->result->colors)
      status = offer(run, clashes, other->coloring, colors, &spread, error);
    gcolor_result_destroy(other);
  }
  return status;
}

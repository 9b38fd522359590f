/* Checks a caller's coloring, and words its first fault. */
#include "solver/check.h"

#include "base/cores.h"
#include "base/error.h"

#include <inttypes.h>

gcolor_status check_given_coloring(const problem *posed, const int32_t *colors, const char *called,
                                   gcolor_status refusal, int64_t *clashes, gcolor_error *error) {
  coloring_verdict verdict;
  TRY(verify_coloring(posed, colors, &verdict, error));
  if (clashes) *clashes = verdict.worth.clashes;
  if (verdict.proper) return GCOLOR_OK;
  if (verdict.uncolored.count > 0)
    return FAIL(error, refusal, "%s gives %s no color", called, name_item(posed, verdict.uncolored.items[0][0]).text);
  if (verdict.forbidden.count > 0)
    return FAIL(error, refusal, "%s gives %s a color outside its list", called,
                name_item(posed, verdict.forbidden.items[0][0]).text);
  if (verdict.beyond.count > 0)
    return FAIL(error, refusal, "%s gives %s slot %d, and the last one is %d", called,
                name_item(posed, verdict.beyond.items[0][0]).text,
                name_color(posed, colors[verdict.beyond.items[0][0]]), name_color(posed, posed->wanted.slots));
  if (verdict.overfull.count > 0)
    return FAIL(error, refusal, "%s fills slot %d beyond --capacity %" PRId64, called,
                name_color(posed, verdict.overfull.items[0][0]), posed->wanted.capacity);
  const int32_t *path = verdict.paths.vertices[0];
  if (verdict.paths.count > 0)
    return FAIL(error, refusal, "%s is no star coloring: the path through %s, %s, %s and %s has only two colors",
                called, name_item(posed, path[0]).text, name_item(posed, path[1]).text, name_item(posed, path[2]).text,
                name_item(posed, path[3]).text);
  const int32_t *pair = verdict.conflicts.items[0];
  return FAIL(error, refusal, "%s is not proper: %s and %s both have color %d", called, name_item(posed, pair[0]).text,
              name_item(posed, pair[1]).text, name_color(posed, colors[pair[0]]));
}

gcolor_status gcolor_coloring_check(const gcolor_graph *graph, const gcolor_options *options, const int32_t *coloring,
                                    int64_t *clashes, gcolor_error *error) {
  if (clashes) *clashes = 0;
  if (!graph || !coloring) return FAIL(error, GCOLOR_BAD_INPUT, "gcolor_coloring_check was given a null pointer");
  const gcolor_options followed = options ? *options : options_default();
  problem posed;
  TRY(options_check(&followed, error));
  TRY(problem_create(graph, &followed, &posed, error));
  const gcolor_status status = check_given_coloring(&posed, coloring, "the coloring", GCOLOR_IMPROPER, clashes, error);
  problem_destroy(&posed);
  dismiss_workers();
  return status;
}

int32_t gcolor_graph_items(const gcolor_graph *graph, const gcolor_options *options) {
  const bool of_rows = options && options->color_rows && graph->columns;
  return count_items(graph, of_rows ? COLOR_ROWS : options && options->color_edges ? COLOR_EDGES : COLOR_VERTICES);
}

/* gcolor_hessian_locate. Element r of the product for color c sums H[r][j] over the j of that color, so it is one entry
   wherever row r has only one such j. In a star coloring, that holds for one end of each edge at least. */
#include "base/arrays.h"
#include "base/cores.h"
#include "solver/verify.h"

#include <inttypes.h>

static const char *const task = "locating the entries";

static gcolor_status require_star_coloring(const gcolor_graph *graph, const int32_t *coloring, gcolor_error *error) {
  gcolor_options options = options_default();
  options.star = true;
  problem posed;
  coloring_verdict verdict;
  TRY(problem_create(graph, &options, &posed, error));
  const gcolor_status status = verify_coloring(&posed, coloring, &verdict, error);
  problem_destroy(&posed);
  dismiss_workers();
  if (status != GCOLOR_OK || verdict.proper) return status;
  const int32_t *pair = verdict.conflicts.items[0], *path = verdict.paths.vertices[0];
  if (verdict.uncolored.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "vertex %d has no color: colors count from 1", verdict.uncolored.items[0][0]);
  if (verdict.conflicts.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "this is no star coloring: the neighbors %d and %d both have color %d",
                pair[0], pair[1], coloring[pair[0]]);
  return FAIL(error, GCOLOR_BAD_INPUT, "this is no star coloring: the path %d, %d, %d, %d has only two colors", path[0],
              path[1], path[2], path[3]);
}

static gcolor_status require_entry(const gcolor_graph *graph, int64_t index, int32_t row, int32_t column,
                                   gcolor_error *error) {
  if (smaller(row, column) < 0 || larger(row, column) >= graph->vertices)
    return FAIL(error, GCOLOR_BAD_INPUT, "entry %" PRId64 ": (%d, %d) is outside 0..%d", index, row, column,
                graph->vertices - 1);
  if (row != column && !graph_adjacent(graph, row, column))
    return FAIL(error, GCOLOR_BAD_INPUT, "entry %" PRId64 ": (%d, %d) is no edge of the graph", index, row, column);
  return GCOLOR_OK;
}

/* For each vertex, the colors that it sees more than once, ascending. */
typedef struct {
  int64_t *first;
  int32_t *colors;
} repeated_colors;

static bool list_repeated_colors(const gcolor_graph *graph, const int32_t *coloring, repeated_colors *repeated) {
  const int32_t n = graph->vertices;
  int32_t *names = new_ints(n), *ranks = new_ints(n), *times = new_ints(n);
  *repeated = (repeated_colors){new_array((int64_t)n + 1, sizeof *repeated->first), new_ints(graph->edges)};
  const bool ready = names && ranks && times && repeated->first && repeated->colors;
  if (ready) rank_values(coloring, n, names, ranks);
  for (int32_t v = 0; ready && v < n; v++) {
    int32_t *own = repeated->colors + repeated->first[v], count = 0;
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);)
      if (++times[ranks[u.vertex]] == 2) own[count++] = coloring[u.vertex];
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) times[ranks[u.vertex]] = 0;
    repeated->first[v + 1] = repeated->first[v] + sort_distinct(own, count);
  }
  free(names);
  free(ranks);
  free(times);
  return ready;
}

gcolor_status gcolor_hessian_locate(const gcolor_graph *graph, const int32_t *coloring, int64_t count,
                                    const int32_t *rows, const int32_t *columns, int32_t *product_rows,
                                    int32_t *product_colors, gcolor_error *error) {
  if (count < 0) return FAIL(error, GCOLOR_BAD_INPUT, "the number of entries, %" PRId64 ", is negative", count);
  if ((graph->vertices > 0 && !coloring) || (count > 0 && !(rows && columns && product_rows && product_colors)))
    return FAIL(error, GCOLOR_BAD_INPUT, "an array is null");
  TRY(require_star_coloring(graph, coloring, error));
  for (int64_t i = 0; i < count; i++) TRY(require_entry(graph, i, rows[i], columns[i], error));
  repeated_colors repeated;
  const bool ready = list_repeated_colors(graph, coloring, &repeated);
  for (int64_t i = 0; ready && i < count; i++) {
    const int32_t low = smaller(rows[i], columns[i]), high = larger(rows[i], columns[i]);
    const int64_t *first = repeated.first + low;
    const bool is_summed = sorted_contains(repeated.colors + first[0], first[1] - first[0], coloring[high]);
    product_rows[i] = is_summed ? high : low;
    product_colors[i] = coloring[is_summed ? low : high];
  }
  free(repeated.first);
  free(repeated.colors);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, task);
}

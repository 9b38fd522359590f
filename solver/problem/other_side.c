#include "solver/problem/other_side.h"

#include "base/arrays.h"

/* A few hundredths of a second. */
enum { MOST_GREEDY_STEPS = 20000000 };

static bool are_far_fewer(int32_t fewer, int32_t colors) { return fewer <= colors / 2 && fewer + 3 <= colors; }

static int32_t highest_degree(const gcolor_graph *graph, int32_t first, int32_t end) {
  int32_t highest = 0;
  for (int32_t v = first; v < end; v++) highest = larger(highest, graph_degree(graph, v));
  return highest;
}

int32_t longest_row(const gcolor_graph *matrix) { return highest_degree(matrix, matrix->columns, matrix->vertices); }

static bool is_greedy_cheap(const gcolor_graph *matrix) {
  int64_t steps = 0;
  for (int32_t column = 0; column < matrix->columns && steps <= MOST_GREEDY_STEPS; column++)
    steps +=
        graph_degree(matrix, column) * (graph_degree(matrix, column) + (int64_t)(matrix->bits ? matrix->words : 0));
  return steps <= MOST_GREEDY_STEPS;
}

/* First fit. Returns the colors, or 0 when memory runs out. */
static int32_t color_rows(const gcolor_graph *matrix) {
  const int32_t columns = matrix->columns, rows = matrix->vertices - columns;
  int32_t *colors = new_ints(rows), *barred_for = new_ints((int64_t)rows + 2), highest = 0;
  for (int32_t row = columns; colors && barred_for && row < matrix->vertices; row++) {
    for (neighbor_cursor column = neighbors_of(matrix, row); next_neighbor(&column);)
      for (neighbor_cursor other = neighbors_of(matrix, column.vertex); next_neighbor(&other) && other.vertex < row;)
        barred_for[colors[other.vertex - columns]] = row;
    int32_t color = 1;
    while (barred_for[color] == row) color++;
    highest = larger(highest, colors[row - columns] = color);
  }
  free(colors);
  free(barred_for);
  return highest;
}

side_estimate estimate_other_side(const gcolor_graph *matrix, int32_t colors) {
  const int32_t bound = highest_degree(matrix, 0, matrix->columns);
  if (bound == 0 || !are_far_fewer(bound, colors)) return (side_estimate){0};
  const int32_t greedy = is_greedy_cheap(matrix) ? color_rows(matrix) : 0;
  if (greedy == 0) return (side_estimate){bound, false};
  return (side_estimate){are_far_fewer(greedy, colors) ? greedy : 0, true};
}

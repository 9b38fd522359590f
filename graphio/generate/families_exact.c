/* Graphs that leave nothing to chance. */
#include "graphio/generate/families.h"

/* Each round gives every vertex a shadow with the same neighbors, and joins the shadows to one new vertex. */
gcolor_status make_mycielski(generator *g) {
  g->vertices = 2;
  TRY(join(g, 0, 1));
  for (int32_t colors = 2; colors < g->colors; colors++) {
    const int32_t old_vertices = g->vertices;
    const size_t old_ends = g->ends.count;
    for (size_t i = 0; i < old_ends; i++) TRY(join(g, g->ends.data[i], old_vertices + g->ends.data[i ^ 1]));
    for (int32_t v = 0; v < old_vertices; v++) TRY(join(g, old_vertices + v, 2 * old_vertices));
    g->vertices = 2 * old_vertices + 1;
  }
  return GCOLOR_OK;
}

gcolor_status make_queen(generator *g) {
  static const int32_t steps[][2] = {{0, 1}, {1, -1}, {1, 0}, {1, 1}};
  const int32_t side = g->side;
  g->vertices = side * side;
  for (int32_t square = 0; square < g->vertices; square++) {
    for (size_t way = 0; way < sizeof steps / sizeof *steps; way++) {
      int32_t row = square / side + steps[way][0], column = square % side + steps[way][1];
      for (; row < side && column >= 0 && column < side; row += steps[way][0], column += steps[way][1])
        TRY(join(g, square, row * side + column));
    }
  }
  return GCOLOR_OK;
}

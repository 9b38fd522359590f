#include "solver/problem/room.h"

#include "base/arrays.h"
#include "base/memory.h"

#include <inttypes.h>

/* The graph, its core, and what either is made from. A cell is an edge, or a word of a matrix of bits. */
enum { BYTES_PER_CELL = 24, BYTES_PER_VERTEX = 100 };

#define GIB 0x1p30

static bool fits_in_memory(double bytes) { return bytes <= (double)memory_bytes(); }

gcolor_status check_room(const char *cause, int64_t vertices, int64_t edges, gcolor_error *error) {
  const bool as_bits = vertices <= MOST_VERTICES && suits_bits((int32_t)vertices, edges);
  const int64_t cells = as_bits ? vertices * words_for_row((int32_t)vertices) : edges;
  const double bytes = (double)vertices * (double)BYTES_PER_VERTEX + (double)cells * (double)BYTES_PER_CELL;
  if (vertices <= MOST_VERTICES && edges <= most_edges(vertices) && fits_in_memory(bytes)) return GCOLOR_OK;
  return FAIL(error, GCOLOR_NO_MEMORY,
              "%s would make a graph of %" PRId64 " vertices and at least %" PRId64 " edges, which takes %.1f GiB; the "
              "limits are the %.1f GiB of memory here, 50 million vertices and, for edges, " EDGE_LIMITS,
              cause, vertices, edges, bytes / GIB, (double)memory_bytes() / GIB);
}

gcolor_status check_room_for_groups(const gcolor_graph *graph, problem_variant variant, gcolor_error *error) {
  if (!has_groups(variant)) return GCOLOR_OK;
  const int arrays = (graph->bits ? 1 : 0) + (variant == COLOR_EDGES ? 2 : 0); /* each with both ends of every edge */
  const double bytes = 2.0 * (double)graph->edges * arrays * sizeof(int32_t);
  if (fits_in_memory(bytes)) return GCOLOR_OK;
  return FAIL(error, GCOLOR_NO_MEMORY, "%s takes %.1f GiB to list %" PRId64 " edges, and there are %.1f GiB of memory",
              variant_options[variant], bytes / GIB, graph->edges, (double)memory_bytes() / GIB);
}

/* An edge conflicts with all of both its groups. Any other item conflicts with all of its largest. */
int64_t fewest_conflicts(const gcolor_graph *graph, problem_variant variant) {
  const int32_t items = count_items(graph, variant), closed = variant == COLOR_DISTANCE_2;
  const int32_t first = items_of_variant(graph, variant) == OF_ROWS ? graph->columns : 0;
  int64_t ends = 0;
  for (int32_t v = first; v < (variant == COLOR_EDGES ? graph->vertices : first + items); v++) {
    const int64_t degree = graph_degree(graph, v);
    int32_t conflicts = closed ? (int32_t)degree : 0;
    for (neighbor_cursor u = neighbors_of(graph, v); variant != COLOR_EDGES && next_neighbor(&u);)
      conflicts = larger(conflicts, graph_degree(graph, u.vertex) + closed - 1);
    ends += variant == COLOR_EDGES ? degree * (degree - 1) : conflicts;
  }
  return ends / 2;
}

gcolor_status check_room_to_solve(const gcolor_graph *graph, problem_variant variant, gcolor_error *error) {
  if (!has_groups(variant)) return GCOLOR_OK;
  TRY(check_room(variant_options[variant], count_items(graph, variant), fewest_conflicts(graph, variant), error));
  return check_room_for_groups(graph, variant, error);
}

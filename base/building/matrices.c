/* Matrices that are made from another graph. */
#include "base/arrays.h"
#include "base/building/building.h"

gcolor_status graph_transposed(const gcolor_graph *matrix, gcolor_graph **transposed, gcolor_error *error) {
  const int32_t columns = matrix->columns, rows = matrix->vertices - columns;
  gcolor_graph *made = graph_allocate(matrix->vertices, 2 * matrix->edges);
  if (!made) return OUT_OF_MEMORY(error, "transposing the matrix");
  int64_t end = 0;
  for (int32_t v = 0; v < matrix->vertices; v++) {
    const bool was_row = v < rows;
    for (neighbor_cursor u = neighbors_of(matrix, was_row ? v + columns : v - rows); next_neighbor(&u);)
      made->neighbors[end++] = was_row ? u.vertex + rows : u.vertex - columns;
    made->first[v + 1] = end;
  }
  made->columns = rows;
  made->is_transposed = !matrix->is_transposed;
  return graph_finish(made, transposed, error);
}

gcolor_status graph_of_memberships(const gcolor_graph *graph, int64_t jobs, gcolor_graph **matrix,
                                   gcolor_error *error) {
  int32_t *ends = new_ints(2 * graph->group_cells);
  if (!ends) return OUT_OF_MEMORY(error, "listing the groups");
  edge_source entries = {.vertices = graph->vertices, .values = ends};
  for (int64_t i = 0; i < graph->group_cells && entries.vertices <= MOST_VERTICES; i++) {
    if (graph->groups[i] == END_OF_GROUP) {
      entries.vertices++;
    } else {
      ends[2 * entries.count] = graph->groups[i];
      ends[2 * entries.count++ + 1] = entries.vertices;
    }
  }
  const gcolor_status status =
      entries.vertices > MOST_VERTICES
          ? FAIL(error, GCOLOR_BAD_INPUT, "the groups and their names are over the limit of %d", MOST_VERTICES)
          : graph_from_source(&entries, jobs, matrix, error);
  if (status == GCOLOR_OK) (*matrix)->columns = graph->vertices;
  free(ends);
  return status;
}

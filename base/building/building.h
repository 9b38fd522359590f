/* Makes graphs, on all cores, from edges and rows that come in any order. `jobs` is the option of that name. A public
   call that uses these ends with dismiss_workers. */
#ifndef GCOLOR_BASE_BUILDING_BUILDING_H
#define GCOLOR_BASE_BUILDING_BUILDING_H

#include "base/graph.h"

#define STORING_THE_GRAPH "storing the graph"

/* Borrowed edges, perhaps with loops and repeats. */
typedef struct {
  int32_t vertices;
  int64_t count;
  /* Where `first` is null, edge i joins values[2i] and values[2i + 1]. Otherwise vertex row_base + r is joined to
     values[first[r]] up to values[first[r + 1]], for each r below `rows`. */
  const int32_t *values;
  const int64_t *first;
  int32_t rows, row_base;
} edge_source;

/* Every end must be a vertex. */
gcolor_status graph_from_source(const edge_source *edges, int64_t jobs, gcolor_graph **graph, gcolor_error *error);

/* The quick way for rows of any values, one for each vertex. Leaves *graph null, which is no failure, unless all the
   values are vertices and every edge is given from both ends. */
gcolor_status graph_from_symmetric_rows(const edge_source *rows, int64_t jobs, gcolor_graph **graph,
                                        gcolor_error *error);

/* The edges alone, without names, lists or sizes. */
gcolor_status graph_transposed(const gcolor_graph *matrix, gcolor_graph **transposed, gcolor_error *error);
/* The matrix that has a column for each vertex of `graph`, and a row for each of its groups. */
gcolor_status graph_of_memberships(const gcolor_graph *graph, int64_t jobs, gcolor_graph **matrix, gcolor_error *error);

/* For a matrix of bits that has each edge on at least one side of its diagonal: fills in the other side, and clears the
   diagonal. */
void graph_mirror_bits(gcolor_graph *graph, int64_t jobs);

#endif

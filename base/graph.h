#ifndef GCOLOR_BASE_GRAPH_H
#define GCOLOR_BASE_GRAPH_H

#include "gcolor.h"

#include <stdbool.h>

enum { MOST_VERTICES = 50000000, MOST_EDGES = 500000000 };

/* A simple undirected graph. It owns every array, each from malloc. */
struct gcolor_graph {
  int32_t vertices;
  int64_t edges;
  int64_t *first;     /* vertices + 1 offsets into `neighbors` */
  int32_t *neighbors; /* ascending within each vertex; every edge stands twice */

  /* Vertex v is called name_text + name_start[v] or, where name_start is null, first_number + v. */
  char *name_text;
  int64_t *name_start;
  int32_t first_number;

  /* Null, or offsets into `allowed`, the colors that each item may take, ascending. An empty list allows all. There is
     a list for each edge if `lists_on_edges`, and otherwise for each vertex, or for each column of a matrix. */
  int64_t *first_allowed;
  int32_t *allowed;
  bool lists_on_edges;

  /* Above zero for a matrix: the first `columns` vertices are its columns, the rest its rows, the edges its entries. */
  int32_t columns;

  char *warnings; /* null, or what the reader had to say, a line each */
  double read_seconds;
};

/* Borrowed. */
typedef struct {
  const int32_t *members;
  int32_t size;
} vertex_set;

static inline int32_t graph_degree(const gcolor_graph *graph, int32_t vertex) {
  return (int32_t)(graph->first[vertex + 1] - graph->first[vertex]);
}

/* For a loop over `order` that is at `step` and moves by `direction`: asks the cache for the rows that come soon. */
static inline void graph_prefetch(const gcolor_graph *graph, const int32_t *order, int32_t count, int32_t step,
                                  int32_t direction) {
  const int32_t near = step + 8 * direction, far = step + 16 * direction;
  if (far < 0 || far >= count) return;
  __builtin_prefetch(graph->first + order[far]);
  __builtin_prefetch(graph->neighbors + graph->first[order[near]]);
  __builtin_prefetch(graph->neighbors + graph->first[order[near] + 1]);
}

int32_t graph_max_degree(const gcolor_graph *graph);

/* Takes time logarithmic in the degree of `vertex`. */
bool graph_adjacent(const gcolor_graph *graph, int32_t vertex, int32_t other);

/* Numbers the edges in the order (u, v), u < v, ascending: edge i joins cells 2i and 2i + 1 of the array, which the
   caller frees. Null when memory runs out. */
int32_t *graph_edge_ends(const gcolor_graph *graph);

/* A graph with `first` zeroed and room for `ends` neighbors, for the caller to fill. Null when memory runs out. */
gcolor_graph *graph_allocate(int32_t vertices, int64_t ends);

/* The subgraph of `count` ascending vertices, numbered by their places. `renamed` is scratch, with a cell for each
   vertex of the whole graph. Null when memory runs out. */
gcolor_graph *graph_induced(const gcolor_graph *graph, const int32_t *vertices, int32_t count, int32_t *renamed);

/* Makes a graph of rows that hold every edge from both ends, in any order and perhaps repeated. Takes over `rows`. */
gcolor_status graph_from_rows(gcolor_graph *rows, gcolor_graph **graph, gcolor_error *error);

/* Whether a caller's rows + 1 offsets into `values` start at 0 and never fall. */
gcolor_status check_offsets(const int64_t *first, int32_t rows, const int32_t *values, gcolor_error *error);

#endif

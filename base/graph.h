#ifndef GCOLOR_BASE_GRAPH_H
#define GCOLOR_BASE_GRAPH_H

#include "base/bits.h"
#include "base/stop.h"
#include "gcolor.h"

enum { MOST_VERTICES = 50000000, MOST_EDGES = 500000000, MOST_DENSE_VERTICES = 75000, MOST_DENSE_EDGES = 1500000000 };
#define EDGE_LIMITS "500 million, or 1.5 billion among up to 75,000 vertices"

static inline int64_t most_edges(int64_t vertices) {
  return vertices <= MOST_DENSE_VERTICES ? MOST_DENSE_EDGES : MOST_EDGES;
}

/* Whether a matrix of bits is smaller than lists of neighbors. That alone decides the form of a finished graph. */
static inline bool suits_bits(int32_t vertices, int64_t edges) {
  return (int64_t)vertices * words_for_row(vertices) < edges;
}

/* What an array of a graph has a cell for. Of a matrix, OF_VERTICES means the `columns` and OF_ROWS the rest. */
typedef enum { OF_VERTICES, OF_EDGES, OF_ROWS } item_kind;

enum { USUAL_SIZE = -1, END_OF_GROUP = -1 };

/* A simple undirected graph. It owns every array, each from malloc. */
struct gcolor_graph {
  int32_t vertices;
  int64_t edges;
  int64_t *first;     /* vertices + 1 offsets into `neighbors` */
  int32_t *neighbors; /* ascending within each vertex; every edge stands twice */

  /* Null, or the adjacency matrix. `neighbors` may then be read only after graph_make_lists. */
  uint64_t *bits;
  int32_t words; /* in a row */
  bool *is_listed;

  /* Vertex v is called name_text + name_start[v] or, where name_start is null, first_number + v. */
  char *name_text;
  int64_t *name_start;
  int32_t first_number;
  /* Null, or likewise the names of a matrix's rows, which its transpose borrows. */
  char *row_name_text;
  int64_t *row_name_start;
  /* Null, or likewise the names that release 0.1.0 gave. None is another vertex's name now. */
  char *former_text;
  int64_t *former_start;

  /* Null, or the GraphML that the graph was read from. It belongs to a higher layer, which says how to free it. */
  struct graphml_document *document;
  void (*destroy_document)(struct graphml_document *document);

  /* Null, or offsets into `allowed`, the colors that each item may take, ascending. An empty list allows all. */
  int64_t *first_allowed;
  int32_t *allowed;
  item_kind listed_items;

  /* Above zero for a matrix: the first `columns` vertices are its columns, the rest its rows, the edges its entries. */
  int32_t columns;
  bool is_transposed; /* its columns are what the user calls rows */

  /* These matter only to a timetable, and each may be null. */
  int32_t *weights; /* beside `neighbors` */
  int32_t *sizes;   /* USUAL_SIZE for an item that was given none */
  item_kind sized_items;
  int32_t *groups; /* the cliques that made the edges: the distinct vertices of each, then END_OF_GROUP */
  int64_t group_cells;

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

static inline int32_t graph_count_items(const gcolor_graph *graph, item_kind kind) {
  if (kind == OF_EDGES) return (int32_t)graph->edges;
  return kind == OF_ROWS ? graph->vertices - graph->columns : graph->columns ? graph->columns : graph->vertices;
}

/* What the user calls one of the `columns` of a matrix. */
static inline const char *graph_column_noun(const gcolor_graph *graph) {
  return graph->is_transposed ? "row" : "column";
}

/* Of a graph that has bits. */
static inline uint64_t *graph_row(const gcolor_graph *graph, int32_t vertex) {
  return graph->bits + (int64_t)vertex * graph->words;
}

/* Visits the neighbors in ascending order, in either form:
   for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) use(u.vertex); */
typedef struct {
  int32_t vertex, left;
  const int32_t *listed; /* null for a row of bits */
  const uint64_t *row;
  uint64_t unvisited; /* of the row's word */
  int32_t word;
} neighbor_cursor;

static inline neighbor_cursor neighbors_of(const gcolor_graph *graph, int32_t vertex) {
  neighbor_cursor cursor = {-1, graph_degree(graph, vertex), NULL, NULL, 0, -1};
  if (graph->bits)
    cursor.row = graph_row(graph, vertex);
  else
    cursor.listed = graph->neighbors + graph->first[vertex];
  return cursor;
}

static inline bool next_neighbor(neighbor_cursor *cursor) {
  if (cursor->left-- == 0) return false;
  if (!cursor->row) {
    cursor->vertex = *cursor->listed++;
    return true;
  }
  while (!cursor->unvisited) cursor->unvisited = cursor->row[++cursor->word];
  cursor->vertex = 64 * cursor->word + __builtin_ctzll(cursor->unvisited);
  cursor->unvisited &= cursor->unvisited - 1;
  return true;
}

/* The neighbors that are in `set`, a row of words, for either form. They are listed in ascending order. */
int32_t graph_count_neighbors_in(const gcolor_graph *graph, int32_t vertex, const uint64_t *set);
int32_t graph_list_neighbors_in(const gcolor_graph *graph, int32_t vertex, const uint64_t *set, int32_t *listed);

/* About how many simple steps either of those takes, for one vertex and for all. */
static inline int64_t graph_row_work(const gcolor_graph *graph, int32_t vertex) {
  return 8 + (graph->bits ? graph->words : graph_degree(graph, vertex));
}
static inline int64_t graph_pass_work(const gcolor_graph *graph) {
  return graph->bits ? (int64_t)graph->vertices * graph->words : 2 * graph->edges;
}

/* Lets the caller read `neighbors`, at 8 bytes an edge, for as long as the graph lasts. Threads may share the graph. */
gcolor_status graph_make_lists(const gcolor_graph *graph, gcolor_error *error);

/* For a loop over `order` that is at `step` and moves by `direction`: asks the cache for the rows that come soon.
   Unless it is inlined first, GCC takes it for a function without effect and drops the call. */
__attribute__((always_inline)) static inline void graph_prefetch(const gcolor_graph *graph, const int32_t *order,
                                                                 int32_t count, int32_t step, int32_t direction) {
  const int32_t near = step + 8 * direction, far = step + 16 * direction;
  if (graph->bits || far < 0 || far >= count) return;
  __builtin_prefetch(graph->first + order[far]);
  __builtin_prefetch(graph->neighbors + graph->first[order[near]]);
  __builtin_prefetch(graph->neighbors + graph->first[order[near] + 1]);
}

int32_t graph_max_degree(const gcolor_graph *graph);

/* Takes time at most logarithmic in the degree of `vertex`. */
bool graph_adjacent(const gcolor_graph *graph, int32_t vertex, int32_t other);

/* Numbers the edges in the order (u, v), u < v, ascending: edge i joins cells 2i and 2i + 1 of the array, which the
   caller frees. Null when memory runs out. */
int32_t *graph_edge_ends(const gcolor_graph *graph);

/* Empty graphs for the caller to fill: `first` and up to `ends` neighbors, or the bits alone. Null when memory runs
   out. */
gcolor_graph *graph_allocate(int32_t vertices, int64_t ends);
gcolor_graph *graph_allocate_bits(int32_t vertices);

/* Counts the edges of a graph that has been filled, checks their limit, and gives it the smaller form. Takes it over.
 */
gcolor_status graph_finish(gcolor_graph *filled, gcolor_graph **graph, gcolor_error *error);

/* The subgraph of `count` ascending vertices, numbered by their places. `renamed` is scratch, with a cell for each
   vertex of the whole graph. Null when memory runs out. */
gcolor_graph *graph_induced(const gcolor_graph *graph, const int32_t *vertices, int32_t count, int32_t *renamed);

/* Likewise, and null too if the meter stops. */
gcolor_graph *graph_induced_metered(const gcolor_graph *graph, const int32_t *vertices, int32_t count, int32_t *renamed,
                                    work_meter *meter);

/* Makes a graph of rows that hold every edge from both ends, in any order and perhaps repeated. Takes over `rows`. */
gcolor_status graph_from_rows(gcolor_graph *rows, int64_t jobs, gcolor_graph **graph, gcolor_error *error);

/* Whether a caller's rows + 1 offsets into `values` start at 0 and never fall. */
gcolor_status check_offsets(const int64_t *first, int32_t rows, const int32_t *values, gcolor_error *error);

#endif

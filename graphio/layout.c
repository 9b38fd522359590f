#include "graphio/layout.h"

#include "base/arrays.h"
#include "graphio/read/igraph_session.h"

#include <assert.h>

enum { MOVES_PER_VERTEX = 100 };

typedef struct {
  int32_t vertices;
  igraph_integer_t *ends;
  int64_t count;
  double *x, *y;
} layout_job;

static void add_edge(layout_job *job, int32_t u, int32_t v) {
  job->ends[job->count++] = u;
  job->ends[job->count++] = v;
}

static int32_t root_of(const int32_t *parent, int32_t vertex) {
  assert(vertex >= 0);
  while (parent[vertex] != vertex) vertex = parent[vertex];
  return vertex;
}

/* Components would lie on top of each other, so a hub that is not drawn is joined to a vertex of each. */
static void list_edges(const gcolor_graph *graph, int32_t *parent, layout_job *job) {
  for (int32_t u = 0; u < graph->vertices; u++) {
    parent[u] = u;
    for (neighbor_cursor v = neighbors_of(graph, u); next_neighbor(&v) && v.vertex < u;) {
      add_edge(job, v.vertex, u);
      parent[root_of(parent, v.vertex)] = u;
    }
  }
  const int64_t without_hub = job->count;
  for (int32_t v = 0; v < graph->vertices; v++)
    if (parent[v] == v) add_edge(job, v, graph->vertices);
  if (job->count - without_hub == 2) job->count = without_hub;
}

static bool place_vertices(const igraph_t *made, const layout_job *job) {
  const igraph_integer_t count = igraph_vcount(made);
  igraph_matrix_t places;
  if (igraph_matrix_init(&places, 0, 0) != IGRAPH_SUCCESS) return false;
  const bool is_placed = igraph_layout_kamada_kawai(made, &places, false, MOVES_PER_VERTEX * count, 0, (double)count,
                                                    NULL, NULL, NULL, NULL, NULL) == IGRAPH_SUCCESS;
  for (int32_t v = 0; is_placed && v < job->vertices; v++) {
    job->x[v] = MATRIX(places, v, 0);
    job->y[v] = MATRIX(places, v, 1);
  }
  igraph_matrix_destroy(&places);
  return is_placed;
}

static bool run_layout(void *context) {
  const layout_job *job = context;
  igraph_vector_int_t ends;
  igraph_t made;
  if (igraph_vector_int_init_array(&ends, job->ends, job->count) != IGRAPH_SUCCESS) return false;
  const bool is_made = igraph_create(&made, &ends, job->vertices, IGRAPH_UNDIRECTED) == IGRAPH_SUCCESS;
  igraph_vector_int_destroy(&ends);
  if (!is_made) return false;
  const bool is_placed = place_vertices(&made, job);
  igraph_destroy(&made);
  return is_placed;
}

bool lay_out_graph(const gcolor_graph *graph, double *x, double *y) {
  const int32_t n = graph->vertices;
  layout_job job = {.vertices = n, .ends = new_array(2 * (graph->edges + n), sizeof *job.ends)};
  job.x = x;
  job.y = y;
  int32_t *parent = new_ints(n);
  if (job.ends && parent) list_edges(graph, parent, &job);
  const bool is_done = job.ends && parent && call_igraph(run_layout, &job);
  free(job.ends);
  free(parent);
  return is_done;
}

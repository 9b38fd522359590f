#include "base/graph.h"

#include "base/arrays.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

static gcolor_graph *allocate_offsets(int32_t vertices) {
  gcolor_graph *graph = calloc(1, sizeof *graph);
  if (!graph) return NULL;
  graph->vertices = vertices;
  graph->words = words_for_row(vertices);
  graph->first = new_array((int64_t)vertices + 1, sizeof *graph->first);
  return graph;
}

static gcolor_graph *whole_or_null(gcolor_graph *graph) {
  if (graph && graph->first && (graph->neighbors || graph->bits)) return graph;
  gcolor_graph_destroy(graph);
  return NULL;
}

gcolor_graph *graph_allocate(int32_t vertices, int64_t ends) {
  gcolor_graph *graph = allocate_offsets(vertices);
  if (graph) graph->neighbors = new_ints(ends);
  return whole_or_null(graph);
}

static uint64_t *new_matrix(const gcolor_graph *graph) {
  return new_array((int64_t)graph->vertices * graph->words, sizeof *graph->bits);
}

gcolor_graph *graph_allocate_bits(int32_t vertices) {
  gcolor_graph *graph = allocate_offsets(vertices);
  if (graph) graph->bits = new_matrix(graph);
  return whole_or_null(graph);
}

void gcolor_graph_destroy(gcolor_graph *graph) {
  if (!graph) return;
  free(graph->first);
  free(graph->neighbors);
  free(graph->bits);
  free(graph->is_listed);
  free(graph->name_text);
  free(graph->name_start);
  free(graph->row_name_text);
  free(graph->row_name_start);
  free(graph->former_text);
  free(graph->former_start);
  if (graph->document) graph->destroy_document(graph->document);
  free(graph->first_allowed);
  free(graph->allowed);
  free(graph->weights);
  free(graph->sizes);
  free(graph->groups);
  free(graph->warnings);
  free(graph);
}

/* The lists of a graph of bits are a cache, which threads that share the graph fill in turn. Their pages cost nothing
   until a list is written to them. */
static bool list_vertices(const gcolor_graph *shared, int32_t first, int32_t end) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  gcolor_graph *graph = (gcolor_graph *)shared;
  if (!graph->bits) return true;
  pthread_mutex_lock(&lock);
  if (!graph->neighbors) graph->neighbors = calloc(2 * (size_t)graph->edges + 1, sizeof *graph->neighbors);
  if (!graph->is_listed) graph->is_listed = new_array(graph->vertices, sizeof *graph->is_listed);
  const bool has_room = graph->neighbors && graph->is_listed;
  for (int32_t v = first; has_room && v < end; v++) {
    if (!graph->is_listed[v]) list_bits(graph_row(graph, v), graph->words, graph->neighbors + graph->first[v]);
    graph->is_listed[v] = true;
  }
  pthread_mutex_unlock(&lock);
  return has_room;
}

gcolor_status graph_make_lists(const gcolor_graph *graph, gcolor_error *error) {
  return list_vertices(graph, 0, graph->vertices) ? GCOLOR_OK : OUT_OF_MEMORY(error, "listing the neighbors");
}

static bool turn_into_bits(gcolor_graph *graph) {
  uint64_t *bits = new_matrix(graph);
  if (!bits) return false;
  for (int32_t v = 0; v < graph->vertices; v++)
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);)
      set_bit(bits + (int64_t)v * graph->words, u.vertex);
  free(graph->neighbors);
  graph->neighbors = NULL;
  graph->bits = bits;
  return true;
}

static bool turn_into_lists(gcolor_graph *graph) {
  if (!list_vertices(graph, 0, graph->vertices)) return false;
  free(graph->bits);
  graph->bits = NULL;
  return true;
}

gcolor_status graph_finish(gcolor_graph *filled, gcolor_graph **graph, gcolor_error *error) {
  for (int32_t v = 0; filled->bits && v < filled->vertices; v++)
    filled->first[v + 1] = filled->first[v] + count_bits(graph_row(filled, v), filled->words);
  filled->edges = filled->first[filled->vertices] / 2;
  const bool as_bits = suits_bits(filled->vertices, filled->edges);
  gcolor_status status = GCOLOR_OK;
  if (filled->edges > most_edges(filled->vertices))
    status = FAIL(error, GCOLOR_BAD_INPUT, "%" PRId64 " edges are over the limit of " EDGE_LIMITS, filled->edges);
  else if (as_bits != (filled->bits != NULL) && !(as_bits ? turn_into_bits : turn_into_lists)(filled))
    status = OUT_OF_MEMORY(error, "storing the graph");
  if (status != GCOLOR_OK) gcolor_graph_destroy(filled);
  *graph = status == GCOLOR_OK ? filled : NULL;
  return status;
}

int32_t graph_count_neighbors_in(const gcolor_graph *graph, int32_t vertex, const uint64_t *set) {
  if (graph->bits) return count_common_bits(graph_row(graph, vertex), set, graph->words);
  int32_t count = 0;
  for (neighbor_cursor u = neighbors_of(graph, vertex); next_neighbor(&u);) count += has_bit(set, u.vertex);
  return count;
}

int32_t graph_list_neighbors_in(const gcolor_graph *graph, int32_t vertex, const uint64_t *set, int32_t *listed) {
  if (graph->bits) return list_common_bits(graph_row(graph, vertex), set, graph->words, listed);
  int32_t count = 0;
  for (neighbor_cursor u = neighbors_of(graph, vertex); next_neighbor(&u);)
    if (has_bit(set, u.vertex)) listed[count++] = u.vertex;
  return count;
}

static void copy_row(const gcolor_graph *graph, int32_t vertex, const uint64_t *kept, const int32_t *renamed,
                     gcolor_graph *copy) {
  const int32_t v = renamed[vertex];
  if (!copy->bits) {
    int32_t *listed = copy->neighbors + copy->first[v];
    const int32_t degree = graph_list_neighbors_in(graph, vertex, kept, listed);
    for (int32_t i = 0; i < degree; i++) listed[i] = renamed[listed[i]];
  } else if (graph->bits) {
    select_bits(graph_row(graph, vertex), kept, graph->words, graph_row(copy, v));
  } else {
    for (neighbor_cursor u = neighbors_of(graph, vertex); next_neighbor(&u);)
      if (has_bit(kept, u.vertex)) set_bit(graph_row(copy, v), renamed[u.vertex]);
  }
}

/* The edges are counted first, so that the copy is made in its final form and never held twice. */
gcolor_graph *graph_induced_metered(const gcolor_graph *graph, const int32_t *vertices, int32_t count, int32_t *renamed,
                                    work_meter *meter) {
  uint64_t *kept = new_array(graph->words, sizeof *kept);
  gcolor_graph *copy = allocate_offsets(count);
  if (!kept || !copy || !copy->first) goto failed;
  for (int32_t v = 0; v < count; v++) {
    set_bit(kept, vertices[v]);
    renamed[vertices[v]] = v;
  }
  for (int32_t v = 0; v < count; v++) {
    if (poll_after(meter, graph_row_work(graph, vertices[v]))) goto failed;
    copy->first[v + 1] = copy->first[v] + graph_count_neighbors_in(graph, vertices[v], kept);
  }
  copy->edges = copy->first[count] / 2;
  if (suits_bits(count, copy->edges))
    copy->bits = new_matrix(copy);
  else
    copy->neighbors = new_ints(2 * copy->edges);
  if (!copy->bits && !copy->neighbors) goto failed;
  for (int32_t v = 0; v < count; v++) {
    if (poll_after(meter, graph_row_work(graph, vertices[v]))) goto failed;
    copy_row(graph, vertices[v], kept, renamed, copy);
  }
  free(kept);
  return copy;
failed:
  free(kept);
  gcolor_graph_destroy(copy);
  return NULL;
}

gcolor_graph *graph_induced(const gcolor_graph *graph, const int32_t *vertices, int32_t count, int32_t *renamed) {
  return graph_induced_metered(graph, vertices, count, renamed, &(work_meter){0});
}

int32_t graph_max_degree(const gcolor_graph *graph) {
  int32_t most = 0;
  for (int32_t v = 0; v < graph->vertices; v++) most = larger(most, graph_degree(graph, v));
  return most;
}

bool graph_adjacent(const gcolor_graph *graph, int32_t vertex, int32_t other) {
  return graph->bits ? has_bit(graph_row(graph, vertex), other)
                     : sorted_contains(graph->neighbors + graph->first[vertex], graph_degree(graph, vertex), other);
}

void gcolor_graph_list_edges(const gcolor_graph *graph, int32_t *ends) {
  for (int32_t u = 0; u < graph->vertices; u++)
    for (neighbor_cursor v = neighbors_of(graph, u); next_neighbor(&v);) {
      if (v.vertex < u) continue;
      *ends++ = u;
      *ends++ = v.vertex;
    }
}

int32_t *graph_edge_ends(const gcolor_graph *graph) {
  int32_t *ends = new_ints(2 * graph->edges);
  if (ends) gcolor_graph_list_edges(graph, ends);
  return ends;
}

const char *gcolor_graph_warnings(const gcolor_graph *graph) { return graph->warnings ? graph->warnings : ""; }
int32_t gcolor_graph_vertices(const gcolor_graph *graph) { return graph->vertices; }
int64_t gcolor_graph_edges(const gcolor_graph *graph) { return graph->edges; }

const int32_t *gcolor_graph_neighbors(const gcolor_graph *graph, int32_t vertex, int32_t *count) {
  const bool listed = list_vertices(graph, vertex, vertex + 1);
  *count = listed ? graph_degree(graph, vertex) : 0;
  return listed ? graph->neighbors + graph->first[vertex] : NULL;
}

int gcolor_graph_name(const gcolor_graph *graph, int32_t vertex, char *name, size_t size) {
  if (graph->name_start) return snprintf(name, size, "%s", graph->name_text + graph->name_start[vertex]);
  return snprintf(name, size, "%d", graph->first_number + vertex);
}

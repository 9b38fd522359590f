#include "tests/support/towers.h"

#include "base/arrays.h"
#include "base/growing.h"
#include "tests/support/graphs.h"

static void join(int_array *ends, int32_t u, int32_t v) {
  if (append_edge(ends, u, v, NULL) != GCOLOR_OK) abort();
}

static gcolor_graph *graph_of_ends(int32_t vertices, int_array ends) {
  gcolor_graph *graph = NULL;
  if (gcolor_graph_from_edges(vertices, (int64_t)ends.count / 2, ends.data, &graph, NULL) != GCOLOR_OK) abort();
  free(ends.data);
  return graph;
}

static int_array ends_of_graph(gcolor_graph *graph) {
  int_array ends = {0};
  for (int32_t v = 0; v < graph->vertices; v++)
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u) && u.vertex < v;) join(&ends, u.vertex, v);
  gcolor_graph_destroy(graph);
  return ends;
}

gcolor_graph *test_graph_of_stories(const char *stories) {
  int_array ends = {0};
  int32_t vertices = 0;
  for (; *stories; stories++) {
    const int32_t top = (*stories - '0') * vertices;
    const size_t ground_ends = ends.count;
    for (int32_t below = 0; below < top; below += vertices)
      for (size_t i = 0; i < ground_ends; i++) join(&ends, below + ends.data[i], below + vertices + ends.data[i ^ 1]);
    for (int32_t v = 0; v < vertices; v++) join(&ends, top + v, top + vertices);
    vertices += top + 1;
  }
  return graph_of_ends(vertices, ends);
}

gcolor_graph *test_graph_with_strays(gcolor_graph *graph, int32_t vertices, int32_t edges, uint64_t seed) {
  const uint32_t all = (uint32_t)(graph->vertices + vertices);
  int_array ends = ends_of_graph(graph);
  for (int32_t i = 0; i < edges; i++) {
    const uint32_t u = test_random(&seed, all);
    join(&ends, (int32_t)u, (int32_t)((u + 1 + test_random(&seed, all - 1)) % all));
  }
  return graph_of_ends((int32_t)all, ends);
}

gcolor_graph *test_graph_shuffled(gcolor_graph *graph, uint64_t seed) {
  const int32_t vertices = graph->vertices;
  int32_t *renamed = new_ints(vertices);
  if (!renamed) abort();
  for (int32_t v = 0; v < vertices; v++) {
    const uint32_t other = test_random(&seed, (uint32_t)v + 1);
    renamed[v] = renamed[other];
    renamed[other] = v;
  }
  const int_array ends = ends_of_graph(graph);
  for (size_t i = 0; i < ends.count; i++) ends.data[i] = renamed[ends.data[i]];
  free(renamed);
  return graph_of_ends(vertices, ends);
}

/* A Mycielski tower needs a color for each story (Stiebitz), and so does whatever it maps to with its edges intact. */
#include "base/arrays.h"
#include "solver/verify/witnesses.h"

#include <assert.h>

typedef struct {
  uint16_t u, v;
} tower_edge;

_Static_assert(MOST_TOWER_VERTICES <= UINT16_MAX + 1, "an end of an edge has 16 bits");

typedef struct {
  int64_t vertices, edges;
} tower_size;

/* False if the stories are malformed or exceed a limit. */
static bool measure_tower(bound_detail stories, tower_size *size) {
  *size = (tower_size){0};
  for (int32_t story = 0; story < stories.count; story++) {
    const int64_t layers = stories.cells[story];
    if (layers < 0) return false;
    size->edges += 2 * layers * size->edges + size->vertices;
    size->vertices += layers * size->vertices + 1;
    if (size->vertices > MOST_TOWER_VERTICES || size->edges > MOST_TOWER_EDGES) return false;
  }
  return true;
}

static void add_edge(tower_edge *edges, tower_size *size, int64_t u, int64_t v) {
  edges[size->edges++] = (tower_edge){(uint16_t)u, (uint16_t)v};
}

static void add_story(tower_edge *edges, tower_size *size, int64_t layers) {
  const tower_size below = *size;
  for (int64_t layer = 0; layer < layers; layer++)
    for (int64_t e = 0; e < below.edges; e++) {
      const int64_t here = layer * below.vertices, next = here + below.vertices;
      add_edge(edges, size, here + edges[e].u, next + edges[e].v);
      add_edge(edges, size, here + edges[e].v, next + edges[e].u);
    }
  const int64_t apex = (layers + 1) * below.vertices;
  for (int64_t v = apex - below.vertices; v < apex; v++) add_edge(edges, size, v, apex);
  size->vertices = apex + 1;
}

bool tower_holds(const problem *posed, const color_bound *bound, work_meter *meter) {
  const bound_detail stories = bound->detail;
  tower_size whole, built = {0};
  if (stories.count != bound->colors || !measure_tower(stories, &whole) || whole.vertices != bound->witness.size)
    return false;
  tower_edge *edges = new_array(whole.edges, sizeof *edges);
  if (!edges) return give_up(meter);
  for (int32_t story = 0; story < stories.count; story++) add_story(edges, &built, stories.cells[story]);
  const int32_t *image = bound->witness.members;
  bool holds = true;
  assert(built.edges == whole.edges);
  for (int64_t e = 0; holds && e < whole.edges; e++) {
    const int32_t a = image[edges[e].u], b = image[edges[e].v];
    holds = items_conflict(posed, a, b) && !poll_after(meter, conflict_work(posed, a));
  }
  free(edges);
  return holds;
}

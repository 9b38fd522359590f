#include "tests/support/graphs.h"

#include <stdlib.h>

enum { MOST_SEARCHED = 64 };

uint32_t test_random(uint64_t *state, uint32_t limit) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  const uint64_t mixed = (*state ^ *state >> 29) * 0xbf58476d1ce4e5b9U;
  return (uint32_t)((mixed >> 32) * limit >> 32);
}

static int32_t *room_for(int64_t edges) {
  int32_t *ends = calloc(2 * (size_t)edges + 1, sizeof *ends);
  if (!ends) abort();
  return ends;
}

static void join(int32_t *ends, int64_t *edges, int32_t u, int32_t v) {
  ends[2 * *edges] = u;
  ends[2 * *edges + 1] = v;
  ++*edges;
}

static gcolor_graph *finish(int32_t vertices, int64_t edges, int32_t *ends) {
  gcolor_graph *graph = NULL;
  if (gcolor_graph_from_edges(vertices, edges, ends, &graph, NULL) != GCOLOR_OK) abort();
  free(ends);
  return graph;
}

gcolor_graph *test_graph_planted(int32_t vertices, int32_t colors, int percent, uint64_t seed) {
  int32_t *ends = room_for((int64_t)vertices * vertices / 2);
  int64_t edges = 0;
  for (int32_t v = 0; v < vertices; v++)
    for (int32_t u = 0; u < v; u++)
      if ((v - u) % colors != 0 && (int)test_random(&seed, 100) < percent) join(ends, &edges, u, v);
  return finish(vertices, edges, ends);
}

gcolor_graph *test_graph_random(int32_t vertices, int percent, uint64_t seed) {
  return test_graph_planted(vertices, INT32_MAX, percent, seed);
}

gcolor_graph *test_graph_complete(int32_t vertices) { return test_graph_random(vertices, 100, 0); }

gcolor_graph *test_graph_cycle(int32_t vertices) {
  int32_t *ends = room_for(vertices);
  int64_t edges = 0;
  for (int32_t v = 0; v < vertices; v++) join(ends, &edges, v, (v + 1) % vertices);
  return finish(vertices, edges, ends);
}

gcolor_graph *test_graph_petersen(void) {
  int32_t *ends = room_for(15);
  int64_t edges = 0;
  for (int32_t v = 0; v < 5; v++) {
    join(ends, &edges, v, (v + 1) % 5);
    join(ends, &edges, v, v + 5);
    join(ends, &edges, v + 5, (v + 2) % 5 + 5);
  }
  return finish(10, edges, ends);
}

gcolor_graph *test_graph_union(gcolor_graph *left, gcolor_graph *right) {
  int32_t *ends = room_for(2 * (left->edges + right->edges));
  int64_t edges = 0;
  int32_t base = 0;
  gcolor_graph *const parts[] = {left, right};
  for (int part = 0; part < 2; part++) {
    gcolor_graph *graph = parts[part];
    for (int32_t v = 0; v < graph->vertices; v++)
      for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);)
        join(ends, &edges, base + v, base + u.vertex);
    base += graph->vertices;
    gcolor_graph_destroy(graph);
  }
  return finish(base, edges, ends);
}

static bool fits_after_earlier(const gcolor_graph *graph, const int32_t *coloring, int32_t v, int32_t color) {
  for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);)
    if ((uint32_t)u.vertex < (uint32_t)v && coloring[u.vertex] == color) return false;
  return true;
}

int32_t test_greedy_coloring(const gcolor_graph *graph, int32_t *coloring) {
  int32_t colors = 0;
  for (int32_t v = 0; v < graph->vertices; v++) {
    int32_t color = 0;
    while (!fits_after_earlier(graph, coloring, v, color)) color++;
    coloring[v] = color;
    colors += color == colors;
  }
  return colors;
}

int64_t test_conflicts(const gcolor_graph *graph, const int32_t *coloring) {
  int64_t ends = 0;
  for (int32_t v = 0; v < graph->vertices; v++)
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) ends += coloring[v] == coloring[u.vertex];
  return ends / 2;
}

static uint64_t neighbor_mask(const gcolor_graph *graph, int32_t v) {
  uint64_t around = 0;
  for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) around |= (uint64_t)1 << u.vertex;
  return around;
}

typedef struct {
  int32_t vertices, colors;
  uint64_t around[MOST_SEARCHED], members[MOST_SEARCHED]; /* of each vertex, and of each color */
} trial_coloring;

static bool extends(trial_coloring *trial, int32_t v, int32_t used) {
  if (v == trial->vertices) return true;
  for (int32_t color = 0; color <= used && color < trial->colors; color++) {
    if (trial->members[color] & trial->around[v]) continue;
    trial->members[color] ^= (uint64_t)1 << v;
    if (extends(trial, v + 1, used + (color == used))) return true;
    trial->members[color] ^= (uint64_t)1 << v;
  }
  return false;
}

int32_t test_chromatic_number(const gcolor_graph *graph) {
  if (graph->vertices > MOST_SEARCHED) abort();
  trial_coloring trial = {.vertices = graph->vertices};
  for (int32_t v = 0; v < graph->vertices; v++) trial.around[v] = neighbor_mask(graph, v);
  while (!extends(&trial, 0, 0)) trial.colors++;
  return trial.colors;
}

static int32_t largest_among(const gcolor_graph *graph, uint64_t candidates) {
  int32_t largest = 0;
  for (; candidates; candidates &= candidates - 1) {
    const int v = __builtin_ctzll(candidates);
    const int32_t size = 1 + largest_among(graph, candidates & neighbor_mask(graph, v));
    if (size > largest) largest = size;
  }
  return largest;
}

int32_t test_clique_number(const gcolor_graph *graph) {
  if (graph->vertices >= MOST_SEARCHED) abort();
  return largest_among(graph, ((uint64_t)1 << graph->vertices) - 1);
}

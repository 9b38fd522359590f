#include "tests/support/solving.h"

#include "graphio/generate/generate.h"

#include <stdio.h>

static void require(gcolor_status status, const gcolor_error *error) {
  if (status == GCOLOR_OK) return;
  (void)fprintf(stderr, "unexpected failure: %s\n", error->message);
  abort();
}

gcolor_options test_options(const char *settings) {
  gcolor_options options = options_default();
  gcolor_error error;
  char text[256], *rest = NULL;
  (void)snprintf(text, sizeof text, "backend=cpu jobs=1 threads=4 %s", settings);
  for (const char *name = strtok_r(text, "=", &rest); name; name = strtok_r(NULL, "=", &rest))
    require(gcolor_options_set(&options, name + strspn(name, " "), strtok_r(NULL, " ", &rest), &error), &error);
  return options;
}

gcolor_result *test_solve(const gcolor_graph *graph, const char *settings) {
  const gcolor_options options = test_options(settings);
  gcolor_result *result = NULL;
  gcolor_error error;
  require(gcolor_solve(graph, &options, NULL, NULL, &result, &error), &error);
  return result;
}

bool test_is_coloring(const gcolor_graph *graph, const int32_t *coloring, int32_t first, int32_t count) {
  int32_t accounted = 0;
  for (int32_t color = first; color < first + count; color++) {
    const int32_t before = accounted;
    for (int32_t v = 0; v < graph->vertices; v++) accounted += coloring[v] == color;
    if (accounted == before) return false;
  }
  return accounted == graph->vertices && test_conflicts(graph, coloring) == 0;
}

bool test_is_clique(const gcolor_graph *graph, const int32_t *members, int32_t size) {
  for (int32_t i = 0; i < size; i++)
    for (int32_t j = 0; j < i; j++)
      if (!graph_adjacent(graph, members[i], members[j])) return false;
  return true;
}

static gcolor_graph *one_part(int32_t most, uint64_t *state) {
  const int32_t vertices = most - (int32_t)test_random(state, 1 + test_random(state, (uint32_t)most));
  const int percent = 5 + (int)test_random(state, 90);
  return test_graph_random(vertices, percent, test_random(state, UINT32_MAX));
}

gcolor_graph *test_graph_small(int32_t most, uint64_t seed) {
  if (test_random(&seed, 5) > 0) return one_part(most, &seed);
  gcolor_graph *left = one_part(most / 2, &seed);
  return test_graph_union(left, one_part(most / 2, &seed));
}

gcolor_graph *test_graph_mycielski(int32_t colors) {
  gcolor_graph *graph = NULL;
  gcolor_error error;
  require(graph_generate(&(graph_recipe){.family = FAMILY_MYCIELSKI, .colors = colors}, &graph, &error), &error);
  return graph;
}

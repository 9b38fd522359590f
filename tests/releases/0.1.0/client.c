/* Makes every call of release 0.1.0, and checks what that release promised of each. Like the headers beside it, this
   file never changes. Usage: client named.csv */
#include <gcolor_igraph.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(int holds, const char *claim, int line) {
  if (holds) return;
  (void)fprintf(stderr, "client.c:%d: %s\n", line, claim);
  exit(EXIT_FAILURE);
}
#define REQUIRE(claim) require(claim, #claim, __LINE__)

static const int32_t pentagon[] = {0, 1, 1, 2, 2, 3, 3, 4, 4, 0};

static int count_colorings(gcolor_event event, const gcolor_result *so_far, void *colorings) {
  REQUIRE(strcmp(gcolor_result_stop(so_far), "running") == 0);
  REQUIRE((gcolor_result_note(so_far) != NULL) == (event == GCOLOR_EVENT_NOTE));
  *(int *)colorings += event == GCOLOR_EVENT_COLORING;
  return 0;
}

/* Destroys the graph. */
static void expect_optimum(gcolor_graph *graph, const gcolor_options *options, int32_t items, int32_t colors,
                           const char *source) {
  gcolor_result *result = NULL;
  int colorings = 0;
  REQUIRE(gcolor_solve(graph, options, count_colorings, &colorings, &result, NULL) == GCOLOR_OK);
  gcolor_graph_destroy(graph);
  REQUIRE(colorings > 0 && gcolor_result_items(result) == items && gcolor_result_seconds(result) >= 0);
  REQUIRE(gcolor_result_colors(result) == colors && gcolor_result_lower_bound(result) == colors);
  REQUIRE(strcmp(gcolor_result_stop(result), "optimal") == 0);
  REQUIRE(strcmp(gcolor_result_bound_source(result), source) == 0);
  gcolor_result_destroy(result);
}

static void use_arrays(const gcolor_options *options) {
  gcolor_graph *graph = NULL;
  int32_t count = 0;
  REQUIRE(gcolor_graph_from_edges(5, 5, pentagon, &graph, NULL) == GCOLOR_OK);
  REQUIRE(gcolor_graph_vertices(graph) == 5 && gcolor_graph_edges(graph) == 5);
  const int32_t *neighbors = gcolor_graph_neighbors(graph, 0, &count);
  REQUIRE(count == 2 && neighbors[0] == 1 && neighbors[1] == 4);

  gcolor_result *result = NULL;
  REQUIRE(gcolor_solve_from(graph, options, (int32_t[]){1, 1, 2, 1, 2}, NULL, NULL, &result, NULL) == GCOLOR_BAD_INPUT);
  gcolor_result_destroy(result);
  REQUIRE(gcolor_solve_from(graph, options, (int32_t[]){1, 2, 3, 4, 5}, NULL, NULL, &result, NULL) == GCOLOR_OK);
  const int32_t *colors = gcolor_result_coloring(result), *clique = gcolor_result_clique(result, &count);
  for (int i = 0; i < 5; i++) REQUIRE(colors[i] >= 1 && colors[i] <= 3 && colors[i] != colors[(i + 1) % 5]);
  REQUIRE(count == 2 && (clique[1] - clique[0]) % 3 == 1);
  gcolor_result_destroy(result);
  expect_optimum(graph, options, 5, 3, "odd-cycle");

  const int64_t first[] = {0, 2, 3, 3};
  const int32_t entries[] = {1, 2, 2};
  REQUIRE(gcolor_graph_from_csr(3, first, entries, &graph, NULL) == GCOLOR_OK);
  REQUIRE(gcolor_graph_set_lists(graph, NULL, (int64_t[]){0, 1, 1, 1}, (int32_t[]){7}, NULL) == GCOLOR_OK);
  expect_optimum(graph, options, 3, 7, "lists");
  REQUIRE(gcolor_graph_from_matrix(3, 4, first, entries, &graph, NULL) == GCOLOR_OK);
  expect_optimum(graph, options, 4, 2, "clique");
}

static void use_igraph_and_files(gcolor_options *options, const char *path) {
  gcolor_graph *graph = NULL;
  igraph_t complete;
  REQUIRE(igraph_full(&complete, 4, IGRAPH_UNDIRECTED, IGRAPH_NO_LOOPS) == IGRAPH_SUCCESS);
  REQUIRE(gcolor_graph_from_igraph(&complete, &graph, NULL) == GCOLOR_OK);
  igraph_destroy(&complete);
  expect_optimum(graph, options, 4, 4, "clique");

  char name[8];
  REQUIRE(gcolor_options_set(options, "color-edges", "true", NULL) == GCOLOR_OK);
  REQUIRE(gcolor_graph_read(path, options, &graph, NULL) == GCOLOR_OK);
  REQUIRE(gcolor_graph_name(graph, 0, name, sizeof name) == 11 && strcmp(name, "Okafor,") == 0);
  expect_optimum(graph, options, 4, 3, "clique");
}

int main(int argc, char **argv) {
  struct {
    gcolor_error error;
    char beyond;
  } guarded = {.beyond = 1};
  char long_name[4096] = {0};
  gcolor_options *options = NULL;
  gcolor_graph *graph = NULL;
  REQUIRE(argc == 2 && gcolor_options_create(&options, NULL) == GCOLOR_OK);
  memset(long_name, 'x', sizeof long_name - 1);
  REQUIRE(gcolor_options_set(options, long_name, "1", &guarded.error) == GCOLOR_BAD_OPTION);
  REQUIRE(guarded.beyond == 1 && strlen(guarded.error.message) > 0);
  REQUIRE(gcolor_graph_from_edges(4, 5, pentagon, &graph, NULL) == GCOLOR_BAD_INPUT && !graph);
  REQUIRE(gcolor_options_set(options, "backend", "cpu", NULL) == GCOLOR_OK);
  use_arrays(options);
  use_igraph_and_files(options, argv[1]);
  gcolor_options_destroy(options);
  return EXIT_SUCCESS;
}

/* Whole runs with extraction, on the CPU. They count generations, so none depends on the machine's speed. */
#include "base/tuning.h"
#include "tests/support/solving.h"

#include <stdio.h>

typedef struct {
  int32_t colors;
  bool extracted;
} watched_run;

static int watch(gcolor_event event, const gcolor_result *so_far, void *user) {
  (void)event;
  watched_run *run = user;
  run->extracted |= *so_far->search.activity != 0;
  return 0;
}

static watched_run solve(const gcolor_graph *graph, const char *settings) {
  const gcolor_options options = test_options(settings);
  gcolor_result *result = NULL;
  watched_run run = {0};
  assert_int_equal(gcolor_solve(graph, &options, watch, &run, &result, NULL), GCOLOR_OK);
  assert_true(test_is_coloring(graph, result->coloring, 1, result->colors));
  run.colors = result->colors;
  gcolor_result_destroy(result);
  return run;
}

static int32_t first_colors(const gcolor_graph *graph) { return solve(graph, "colors=100000").colors; }

static void a_large_dense_graph_is_extracted_unasked_and_gains_by_it(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(COLONY_REACH + 50, 50, 1);
  const watched_run chosen = solve(graph, "generations=6"), refused = solve(graph, "generations=6 extract=no");
  assert_true(chosen.extracted);
  assert_false(refused.extracted);
  assert_true(chosen.colors + 5 < refused.colors);
  assert_false(solve(graph, "generations=4 search=evict").extracted);
  assert_int_equal(solve(graph, "generations=6 colors=60").colors, chosen.colors);
  gcolor_graph_destroy(graph);
}

static void any_density_is_taken(void **state) {
  (void)state;
  const int percents[] = {8, 30, 70, 95};
  for (size_t i = 0; i < sizeof percents / sizeof *percents; i++) {
    gcolor_graph *graph = test_graph_random(700, percents[i], i);
    char settings[100];
    const int32_t target = first_colors(graph) - 1;
    (void)snprintf(settings, sizeof settings, "extract=yes threads=2 generations=50 colors=%d", target);
    if (solve(graph, settings).colors > target) fail_msg("%d%%", percents[i]);
    gcolor_graph_destroy(graph);
  }
}

static void small_graphs_reach_their_optimum(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 40; seed++) {
    gcolor_graph *graph = test_graph_small(18, seed);
    assert_int_equal(solve(graph, "extract=yes generations=12").colors, test_chromatic_number(graph));
    gcolor_graph_destroy(graph);
  }
}

static void planted_classes_of_over_a_hundred_are_extracted(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_planted(1000, 8, 12, 1);
  assert_true(first_colors(graph) > 20);
  assert_int_equal(solve(graph, "extract=yes colors=8 generations=100").colors, 8);
  gcolor_graph_destroy(graph);
}

static void a_planted_coloring_is_found_unasked(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_planted(1200, 8, 16, 1);
  const watched_run run = solve(graph, "colors=8 generations=60");
  assert_true(run.extracted);
  assert_int_equal(run.colors, 8);
  gcolor_graph_destroy(graph);
}

static void cores_do_not_change_the_coloring(void **state) {
  (void)state;
  for (int listed = 0; listed < 2; listed++) {
    gcolor_graph *graph = listed ? test_graph_random(200, 90, 1) : test_graph_random(600, 30, 1);
    gcolor_result *one = test_solve(graph, "extract=yes threads=6 generations=6");
    gcolor_result *two = test_solve(graph, "extract=yes threads=6 generations=6 jobs=2");
    assert_true(one->colors < first_colors(graph));
    assert_memory_equal(one->coloring, two->coloring, (size_t)graph->vertices * sizeof *one->coloring);
    gcolor_result_destroy(one);
    gcolor_result_destroy(two);
    gcolor_graph_destroy(graph);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_large_dense_graph_is_extracted_unasked_and_gains_by_it),
                                     cmocka_unit_test(any_density_is_taken),
                                     cmocka_unit_test(small_graphs_reach_their_optimum),
                                     cmocka_unit_test(planted_classes_of_over_a_hundred_are_extracted),
                                     cmocka_unit_test(a_planted_coloring_is_found_unasked),
                                     cmocka_unit_test(cores_do_not_change_the_coloring)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* gcolor_solve on plain graphs: its results, its reasons for stopping, and its callback. */
#include "tests/support/solving.h"

#include <stdio.h>

static void expect_sound(const gcolor_graph *graph, const gcolor_result *result) {
  assert_int_equal(result->items, graph->vertices);
  assert_true(test_is_coloring(graph, result->coloring, 1, result->colors));
  assert_true(test_is_clique(graph, result->clique, result->clique_size));
  assert_true(result->clique_size <= result->lower_bound && result->lower_bound <= result->colors);
  assert_int_equal(result->certificate.source == BOUND_CLIQUE, result->clique_size == result->lower_bound);
}

/* Takes over the graph. -1 and null accept any colors and source. Returns whether a colony ran. */
static bool expect_run(gcolor_graph *graph, const char *settings, const char *stop, int32_t colors,
                       const char *source) {
  gcolor_result *result = test_solve(graph, settings);
  expect_sound(graph, result);
  assert_string_equal(gcolor_result_stop(result), stop);
  if (source) assert_string_equal(gcolor_result_bound_source(result), source);
  if (colors >= 0) assert_int_equal(gcolor_result_colors(result), colors);
  const bool searched = result->search.threads > 0;
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
  return searched;
}

static void small_graphs_agree_with_brute_force(void **state) {
  (void)state;
  int by_sat = 0;
  for (uint64_t seed = 0; seed < 4000; seed++) {
    gcolor_graph *graph = test_graph_small(16, seed);
    const int32_t optimum = test_chromatic_number(graph);
    gcolor_result *result = test_solve(graph, seed % 2 || !TEST_HAS_SAT ? "generations=8" : "jobs=2 time-limit=1m");
    expect_sound(graph, result);
    if (result->lower_bound > optimum || (TEST_HAS_SAT && result->stop != STOP_OPTIMAL)) fail_msg("seed %d", (int)seed);
    assert_int_equal(result->stop == STOP_OPTIMAL, result->lower_bound == result->colors);
    by_sat += result->certificate.source == BOUND_SAT;
    gcolor_result_destroy(result);
    gcolor_graph_destroy(graph);
  }
  assert_true(!TEST_HAS_SAT || by_sat > 100);
}

static void a_target_is_reached_or_refuted(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  for (uint64_t seed = 0; seed < 1500; seed++) {
    gcolor_graph *graph = test_graph_small(16, seed);
    const int32_t optimum = test_chromatic_number(graph), target = optimum + (int32_t)(seed % 3) - (optimum > 1);
    char settings[64];
    (void)snprintf(settings, sizeof settings, "generations=8 colors=%d", target);
    gcolor_result *result = test_solve(graph, settings);
    expect_sound(graph, result);
    assert_true(result->lower_bound <= optimum);
    assert_int_equal(result->stop == STOP_IMPOSSIBLE, target < optimum);
    assert_int_equal(result->colors <= target, target >= optimum);
    gcolor_result_destroy(result);
    gcolor_graph_destroy(graph);
  }
}

static void easy_graphs_need_no_colony(void **state) {
  (void)state;
  assert_false(expect_run(test_graph_complete(0), "", "optimal", 0, "clique"));
  assert_false(expect_run(test_graph_random(9, 0, 1), "", "optimal", 1, "clique"));
  assert_false(expect_run(test_graph_complete(1500), "", "optimal", 1500, "clique"));
  assert_false(expect_run(test_graph_union(test_graph_random(700, 60, 1), test_graph_complete(300)), "", "optimal", 300,
                          "clique"));
  assert_false(expect_run(test_graph_cycle(101), "", "optimal", 3, "odd-cycle"));
  assert_false(expect_run(test_graph_complete(5), "colors=4", "impossible", 5, "clique"));
  assert_false(expect_run(test_graph_random(200, 50, 1), "colors=60", "target", -1, NULL));
}

static void an_impossible_target_costs_no_colors(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(120, 50, 1);
  gcolor_result *first = test_solve(graph, "colors=120"), *without = test_solve(graph, "generations=40");
  gcolor_result *refuted = test_solve(graph, "generations=40 colors=5");
  assert_int_equal(refuted->stop, STOP_IMPOSSIBLE);
  assert_int_equal(refuted->colors, without->colors);
  assert_true(without->colors < first->colors);
  gcolor_result_destroy(first);
  gcolor_result_destroy(without);
  gcolor_result_destroy(refuted);
  gcolor_graph_destroy(graph);
}

static void budgets_end_a_hard_run(void **state) {
  (void)state;
  assert_true(expect_run(test_graph_random(300, 50, 1), "generations=3", "generations", -1, NULL));
  expect_run(test_graph_random(300, 50, 1), "time-limit=0.3 jobs=2", "time", -1, NULL);
  expect_run(test_graph_random(300, 50, 1), "time-limit=0.000001", "time", -1, NULL);
}

static void the_prover_shows_what_no_clique_does(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  expect_run(test_graph_random(80, 15, 2), "time-limit=5m", "optimal", 5, "sat");
  expect_run(test_graph_random(80, 15, 2), "time-limit=5m jobs=2", "optimal", 5, "sat");
  expect_run(test_graph_random(80, 15, 2), "generations=200 colors=4", "impossible", 5, "sat");
  expect_run(test_graph_mycielski(5), "generations=20 colors=4", "impossible", 5, "mycielski");
}

static void every_component_is_brought_down(void **state) {
  (void)state;
  for (uint64_t parts = 3; parts <= 30; parts *= 10) {
    gcolor_graph *graph = test_graph_complete(5);
    for (uint64_t seed = 0; seed < parts; seed++) graph = test_graph_union(graph, test_graph_planted(80, 5, 25, seed));
    assert_true(expect_run(graph, "generations=3000", "optimal", 5, "clique"));
  }
}

static void counted_runs_repeat_on_any_number_of_cores(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 4; seed++) {
    gcolor_graph *graph = test_graph_planted(150, 8, 20 + 5 * (int)seed, seed);
    gcolor_result *one = test_solve(graph, "generations=6 threads=16");
    gcolor_result *three = test_solve(graph, "generations=6 threads=16 jobs=3");
    assert_memory_equal(one->coloring, three->coloring, 150 * sizeof *one->coloring);
    assert_int_equal(one->lower_bound, three->lower_bound);
    assert_int_equal(one->search.generations, three->search.generations);
    gcolor_result_destroy(one);
    gcolor_result_destroy(three);
    gcolor_graph_destroy(graph);
  }
}

typedef struct {
  const gcolor_graph *graph;
  gcolor_event stop_at;
  int events_left;
  int32_t colors, bound;
} watcher;

static int watch(gcolor_event event, const gcolor_result *so_far, void *user) {
  watcher *seen = user;
  expect_sound(seen->graph, so_far);
  assert_string_equal(gcolor_result_stop(so_far), "running");
  assert_int_equal(event == GCOLOR_EVENT_COLORING, so_far->colors < seen->colors);
  if (event == GCOLOR_EVENT_BOUND) assert_true(so_far->lower_bound > seen->bound);
  seen->colors = so_far->colors;
  seen->bound = so_far->lower_bound;
  return event == seen->stop_at && --seen->events_left == 0;
}

static void the_callback_sees_each_gain_and_can_stop_the_run(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(300, 50, 1);
  const gcolor_options options = test_options("time-limit=none jobs=2");
  const watcher watchers[] = {{graph, GCOLOR_EVENT_COLORING, 1, INT32_MAX, 0},
                              {graph, GCOLOR_EVENT_COLORING, 3, INT32_MAX, 0},
                              {graph, GCOLOR_EVENT_BOUND, 1, INT32_MAX, 0},
                              {graph, GCOLOR_EVENT_TICK, 6, INT32_MAX, 0}};
  for (size_t i = 0; i < sizeof watchers / sizeof *watchers; i++) {
    watcher seen = watchers[i];
    gcolor_result *result = NULL;
    assert_int_equal(gcolor_solve(graph, &options, watch, &seen, &result, NULL), GCOLOR_OK);
    assert_string_equal(gcolor_result_stop(result), "signal");
    assert_int_equal(result->colors, seen.colors);
    gcolor_result_destroy(result);
  }
  gcolor_graph_destroy(graph);
}

static void an_initial_coloring_is_kept_or_refused(void **state) {
  (void)state;
  enum { VERTICES = 300, PLANTED = 20 };
  gcolor_graph *graph = test_graph_planted(VERTICES, PLANTED, 50, 1);
  const gcolor_options options = test_options("generations=1");
  int32_t initial[VERTICES];
  for (int32_t v = 0; v < VERTICES; v++) initial[v] = 1000 * (1 + v % PLANTED);
  gcolor_result *result = NULL;
  gcolor_error error;
  assert_int_equal(gcolor_solve_from(graph, &options, initial, NULL, NULL, &result, &error), GCOLOR_OK);
  assert_true(test_is_coloring(graph, result->coloring, 1, PLANTED));
  gcolor_result_destroy(result);

  initial[0] = initial[*gcolor_graph_neighbors(graph, 0, &(int32_t){0})];
  assert_int_equal(gcolor_solve_from(graph, &options, initial, NULL, NULL, &result, &error), GCOLOR_BAD_INPUT);
  assert_non_null(strstr(error.message, "not proper: vertex 0 and vertex"));
  assert_null(result);
  initial[7] = 0;
  assert_int_equal(gcolor_solve_from(graph, &options, initial, NULL, NULL, &result, &error), GCOLOR_BAD_INPUT);
  assert_non_null(strstr(error.message, "vertex 7 no color"));
  gcolor_graph_destroy(graph);
}

static void a_failure_keeps_the_best_coloring(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(300, 50, 1);
  const gcolor_options options = test_options("threads=1000000000 generations=1");
  gcolor_result *result = NULL;
  assert_int_equal(gcolor_solve(graph, &options, NULL, NULL, &result, NULL), GCOLOR_NO_MEMORY);
  expect_sound(graph, result);
  assert_string_equal(gcolor_result_stop(result), "error");
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(small_graphs_agree_with_brute_force),
                                     cmocka_unit_test(a_target_is_reached_or_refuted),
                                     cmocka_unit_test(easy_graphs_need_no_colony),
                                     cmocka_unit_test(an_impossible_target_costs_no_colors),
                                     cmocka_unit_test(budgets_end_a_hard_run),
                                     cmocka_unit_test(the_prover_shows_what_no_clique_does),
                                     cmocka_unit_test(every_component_is_brought_down),
                                     cmocka_unit_test(counted_runs_repeat_on_any_number_of_cores),
                                     cmocka_unit_test(the_callback_sees_each_gain_and_can_stop_the_run),
                                     cmocka_unit_test(an_initial_coloring_is_kept_or_refused),
                                     cmocka_unit_test(a_failure_keeps_the_best_coloring)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The steps whose time grows with the graph all heed a request to stop. */
#include "solver/bound/bound.h"
#include "solver/bound/clique.h"
#include "solver/problem/conflict_graph.h"
#include "solver/reduce/component.h"
#include "solver/search/dsatur.h"
#include "tests/support/solving.h"

enum { LONG = 300001 };

static bool count_and_stop(void *context) { return ++*(int *)context; }

static void the_first_steps_end_at_the_first_request(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_cycle(LONG);
  static int32_t coloring[LONG];
  int32_t colors = -1;
  int asked = 0;
  const stop_request stop = {count_and_stop, &asked};
  assert_int_equal(dsatur(graph, stop, coloring, &colors, NULL), GCOLOR_OK);
  assert_true(colors == 0 && asked == 1);

  clique_search *search = NULL;
  assert_int_equal(dsatur(graph, NEVER_STOP, coloring, &colors, NULL), GCOLOR_OK);
  assert_int_equal(clique_search_create(graph, coloring, colors, (vertex_set){0}, stop, &search, NULL), GCOLOR_OK);
  assert_true(!search && asked == 2);
  assert_int_equal(clique_search_create(graph, coloring, colors, (vertex_set){0}, NEVER_STOP, &search, NULL),
                   GCOLOR_OK);
  assert_true(clique_search_advance(search, INT32_MAX, stop) && asked == 3);
  assert_false(clique_search_advance(search, INT32_MAX, NEVER_STOP));
  clique_search_destroy(search);

  for (int32_t enough = 2; enough <= 3; enough++) { /* the search for dominated vertices, then the peeling */
    graph_core core;
    asked = 0;
    assert_int_equal(core_create(graph, &core, NULL), GCOLOR_OK);
    core_shrink(&core, enough, stop);
    assert_true(core.removed_count < LONG / 2 && asked == 1);
    core_destroy(&core);
  }
  gcolor_graph_destroy(graph);
}

static bool stop_at_zero(void *context) { return --*(int *)context == 0; }

static void finding_the_conflicts_stops_at_any_stage(void **state) {
  (void)state;
  gcolor_graph *graphs[] = {test_graph_cycle(LONG), test_graph_random(2000, 50, 1)};
  const gcolor_options options = test_options("distance=2");
  for (int i = 0; i < 2; i++) {
    problem posed;
    gcolor_graph *conflicts = NULL;
    int polls = 0;
    assert_int_equal(problem_create(graphs[i], &options, &posed, NULL), GCOLOR_OK);
    while (!conflicts) {
      int left = ++polls;
      assert_int_equal(conflict_graph(&posed, (stop_request){stop_at_zero, &left}, &conflicts, NULL), GCOLOR_OK);
      assert_int_equal(left, conflicts ? 1 : 0);
    }
    assert_true(polls > 4);
    gcolor_graph_destroy(conflicts);
    problem_destroy(&posed);
    gcolor_graph_destroy(graphs[i]);
  }
}

static void the_steps_on_words_end_at_the_first_request(void **state) {
  (void)state;
  enum { VERTICES = 6000 };
  gcolor_graph *graph = test_graph_planted(VERTICES, 2, 10, 1);
  static int32_t coloring[VERTICES];
  int32_t colors = -1, length = -1;
  int asked = 0;
  const stop_request stop = {count_and_stop, &asked};
  assert_non_null(graph->bits);
  assert_int_equal(find_odd_cycle(graph, 0, stop, coloring, &length, NULL), GCOLOR_OK);
  assert_true(length == 0 && asked == 1);
  assert_int_equal(dsatur(graph, stop, coloring, &colors, NULL), GCOLOR_OK);
  assert_true(colors == 0 && asked == 2);

  clique_search *search = NULL;
  for (int32_t v = 0; v < VERTICES; v++) coloring[v] = v;
  assert_int_equal(clique_search_create(graph, coloring, VERTICES, (vertex_set){0}, stop, &search, NULL), GCOLOR_OK);
  assert_true(!search && asked == 3);
  assert_int_equal(clique_search_create(graph, coloring, VERTICES, (vertex_set){0}, NEVER_STOP, &search, NULL),
                   GCOLOR_OK);
  assert_true(clique_search_advance(search, INT32_MAX, stop) && asked == 4);
  clique_search_destroy(search);

  graph_core core;
  assert_int_equal(core_create(graph, &core, NULL), GCOLOR_OK);
  core_shrink(&core, 2, stop);
  assert_int_equal(asked, 5);
  core_destroy(&core);
  gcolor_graph_destroy(graph);
}

/* The longer cycle is stopped in the search for components, and the shorter in its copy. */
static void a_component_ends_at_the_first_request(void **state) {
  (void)state;
  static int32_t coloring[LONG + LONG / 5];
  for (int32_t length = LONG / 10 + 1; length <= LONG; length += LONG - LONG / 10 - 1) {
    gcolor_graph *graph = test_graph_union(test_graph_cycle(length), test_graph_cycle(length / 10 * 2));
    graph_core core;
    core_component part;
    int asked = 0;
    test_greedy_coloring(graph, coloring);
    assert_int_equal(core_create(graph, &core, NULL), GCOLOR_OK);
    assert_int_equal(component_create(&core, coloring, (stop_request){count_and_stop, &asked}, &part, NULL), GCOLOR_OK);
    assert_true(!part.graph && asked == 1);
    component_destroy(&part);
    core_destroy(&core);
    gcolor_graph_destroy(graph);
  }
}

static int stop_at_once(gcolor_event event, const gcolor_result *so_far, void *user) {
  (void)event, (void)so_far, (void)user;
  return 1;
}

static void a_run_that_is_stopped_keeps_its_initial_coloring(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_cycle(LONG);
  static int32_t initial[LONG];
  for (int32_t v = 0; v < LONG; v++) initial[v] = 1 + v % 9;
  const char *const settings[] = {"time-limit=none", "time-limit=none distance=2 balance=true"};
  for (int i = 0; i < 2; i++) {
    const gcolor_options options = test_options(settings[i]);
    gcolor_result *result = NULL;
    assert_int_equal(gcolor_solve_from(graph, &options, initial, stop_at_once, NULL, &result, NULL), GCOLOR_OK);
    assert_string_equal(gcolor_result_stop(result), "signal");
    assert_memory_equal(result->coloring, initial, sizeof initial);
    gcolor_result_destroy(result);
  }
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_first_steps_end_at_the_first_request),
                                     cmocka_unit_test(finding_the_conflicts_stops_at_any_stage),
                                     cmocka_unit_test(the_steps_on_words_end_at_the_first_request),
                                     cmocka_unit_test(a_component_ends_at_the_first_request),
                                     cmocka_unit_test(a_run_that_is_stopped_keeps_its_initial_coloring)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

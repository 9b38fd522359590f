/* The CPU's kernels against plain references. The GPU's are held to the CPU's in tests/gpu. */
#include "tests/support/graphs.h"
#include "tests/support/reference.h"
#include "tests/support/reference_build.h"
#include "tests/support/trial.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { ANTS = 4, LARGEST_BUILD = 70 };

static void expect_child(const trial *run, int32_t ant, const uint16_t *expected) {
  uint16_t *child = trial_coloring(run, run->orders[ant].child);
  assert_memory_equal(child, expected, (size_t)run->shape.graph->vertices * sizeof *child);
  free(child);
}

static void expect_builds_match(trial *run, uint8_t *pheromone, uint16_t neglect[ANTS][LARGEST_BUILD]) {
  uint16_t *mothers[ANTS];
  for (int32_t ant = 0; ant < ANTS; ant++) mothers[ant] = trial_coloring(run, run->orders[ant].mother);
  if (run->nest.deposits) reference_deposit(run->shape.graph, &run->nest, run->orders, mothers, pheromone);
  trial_run(run, WIDEST_COUNT);
  for (int32_t ant = 0; ant < ANTS; ant++) {
    uint16_t *father = trial_coloring(run, run->orders[ant].father), *expected = trial_coloring(run, 0);
    assert_int_equal(run->outcomes[ant].leftovers, reference_build(run->shape.graph, &run->orders[ant], pheromone,
                                                                   mothers[ant], father, neglect[ant], expected));
    expect_child(run, ant, expected);
    free(father);
    free(expected);
    free(mothers[ant]);
  }
}

static void builds_and_deposits_match_their_definitions(void **state) {
  (void)state;
  const uint32_t builds[] = {BUILD_CLASSIC, BUILD_TRAIL,   BUILD_INHERIT, BUILD_TRAIL,
                             BUILD_CLASSIC, BUILD_INHERIT, BUILD_INHERIT};
  const int32_t sizes[] = {3, 32, 33, LARGEST_BUILD};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    gcolor_graph *graph = test_graph_random(sizes[i], 50, i);
    colony_shape shape = trial_shape(graph, 2 + sizes[i] / 8, ANTS);
    shape.place = i % 2 ? PLACE_HEAP : PLACE_BLOCKED;
    trial *run = trial_open(false, &shape);
    uint8_t pheromone[LARGEST_BUILD * LARGEST_BUILD] = {0};
    uint16_t neglect[ANTS][LARGEST_BUILD] = {0};
    for (uint32_t generation = 0; generation < sizeof builds / sizeof *builds; generation++) {
      trial_order(run, generation, builds[generation], NO_SEARCH, 0);
      expect_builds_match(run, pheromone, neglect);
    }
    trial_close(run);
    gcolor_graph_destroy(graph);
  }
}

typedef struct {
  uint32_t refused_moves, abandoned_searches;
} crowding;

/* The colors must be too few for any ant to succeed, since a success stops the others. */
static crowding expect_search_matches(uint32_t search, int32_t vertices, int percent, int32_t colors,
                                      int32_t count_bits) {
  gcolor_graph *graph = test_graph_random(vertices, percent, (uint64_t)vertices);
  const colony_shape shape = trial_shape(graph, colors, ANTS);
  trial *run = trial_open(false, &shape);
  uint16_t *weights = calloc(ANTS * (size_t)vertices, sizeof *weights);
  assert_non_null(weights);
  crowding met = {0, 0};
  for (uint32_t generation = 0; generation < 3; generation++) {
    /* partial must also cope with a start that has conflicts. */
    trial_order(run, generation, NO_BUILD, search == SEARCH_PARTIAL && generation == 1 ? SEARCH_TABU : search, 1500);
    trial_run(run, count_bits);
    for (int32_t ant = 0; ant < ANTS; ant++) {
      const ant_order *order = &run->orders[ant];
      uint16_t *expected = trial_coloring(run, order->mother);
      const ant_outcome outcome = search == SEARCH_EVICT
                                      ? reference_evict(graph, order, expected, weights + ant * vertices)
                                      : reference_tabu(graph, order, count_bits, expected, &met.refused_moves);
      assert_int_not_equal(outcome.cost, 0);
      assert_int_equal(run->outcomes[ant].cost, outcome.cost);
      assert_int_equal(run->outcomes[ant].moves, outcome.moves);
      assert_int_equal(run->outcomes[ant].overflowed, outcome.overflowed);
      met.abandoned_searches += outcome.overflowed && outcome.moves > 0;
      if (outcome.cost != UNKNOWN_COST) expect_child(run, ant, expected);
      free(expected);
    }
  }
  free(weights);
  trial_close(run);
  gcolor_graph_destroy(graph);
  return met;
}

static void expect_search_matches_at_all_sizes(uint32_t search) {
  expect_search_matches(search, 4, 100, 2, NARROWEST_COUNT);
  for (int32_t vertices = 31; vertices <= 33; vertices++) expect_search_matches(search, vertices, 60, 5, 5);
  expect_search_matches(search, 200, 80, 37, NARROWEST_COUNT);
  expect_search_matches(search, 130, 50, 6, 7);
  expect_search_matches(search, 300, 90, 2, WIDEST_COUNT);
}

static void tabu_matches_a_full_scan(void **state) {
  (void)state;
  expect_search_matches_at_all_sizes(SEARCH_TABU);
}

static void partial_matches_a_full_scan(void **state) {
  (void)state;
  expect_search_matches_at_all_sizes(SEARCH_PARTIAL);
}

static void evict_matches_its_definition(void **state) {
  (void)state;
  expect_search_matches_at_all_sizes(SEARCH_EVICT);
}

static void moves_that_would_overflow_a_count_are_refused(void **state) {
  (void)state;
  const crowding rare = expect_search_matches(SEARCH_TABU, 300, 50, 21, NARROWEST_COUNT);
  assert_true(rare.refused_moves > 0);
  assert_int_equal(rare.abandoned_searches, 0);
  assert_true(expect_search_matches(SEARCH_TABU, 300, 50, 19, NARROWEST_COUNT).abandoned_searches > 0);
  assert_true(expect_search_matches(SEARCH_PARTIAL, 600, 8, 5, NARROWEST_COUNT).refused_moves > 0);
}

static void a_start_that_overflows_is_reported(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_complete(40);
  const colony_shape shape = trial_shape(graph, 2, 1);
  trial *run = trial_open(false, &shape);
  trial_order(run, 0, NO_BUILD, SEARCH_TABU, 10);
  trial_run(run, NARROWEST_COUNT);
  assert_true(run->outcomes[0].overflowed);
  assert_int_equal(run->outcomes[0].cost, UNKNOWN_COST);
  trial_run(run, 5);
  assert_false(run->outcomes[0].overflowed);
  assert_int_equal(run->outcomes[0].cost, 2 * (20 * 19 / 2));
  trial_close(run);
  gcolor_graph_destroy(graph);
}

static void parallel_evict_colors_an_odd_cycle_with_three_colors_but_not_two(void **state) {
  (void)state;
  enum { VERTICES = ANT_MAX_VERTICES + 1 };
  static uint32_t states[VERTICES];
  gcolor_graph *graph = test_graph_cycle(VERTICES);
  for (uint32_t colors = 2; colors <= 3; colors++) {
    for (int32_t v = 0; v < VERTICES; v++) states[v] = make_state(1, colors);
    const rounds_outcome outcome = trial_rounds(false, 0, graph, 2, (rounds_order){7, 1000000, colors, 40, 0}, states);
    uint32_t uncolored = 0;
    for (int32_t v = 0; v < VERTICES; v++) {
      const uint32_t color = state_color(states[v]);
      uncolored += color == colors;
      assert_true(color == colors || (color < colors && color != state_color(states[(v + 1) % VERTICES])));
    }
    assert_true(uncolored >= outcome.cost);
    assert_int_equal(uncolored == 0, colors == 3);
  }
  gcolor_graph_destroy(graph);
}

/* In a triangle with two colors, each round moves one vertex. */
static void rounds_end_before_their_number_wraps(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_complete(3);
  uint32_t states[] = {make_state(1, 0), make_state(1, 1), make_state(1, 2)};
  const rounds_outcome outcome = trial_rounds(false, 0, graph, 1, (rounds_order){7, UINT32_MAX, 2, 40, 0}, states);
  assert_in_range(outcome.moves, MOST_ROUNDS / 2, MOST_ROUNDS);
  gcolor_graph_destroy(graph);
}

static bool stop_at_zero(void *polls) { return --*(int *)polls <= 0; }

/* Threads take ants in no fixed order, so each place gets the long search in turn. */
static void a_stop_reaches_an_ant_on_any_thread(void **state) {
  (void)state;
  enum { ENDLESS = 1 << 30 };
  gcolor_graph *graph = test_graph_random(100, 50, 1);
  const colony_shape shape = trial_shape(graph, 5, ANTS);
  trial *run = trial_open(false, &shape);
  for (int32_t turn = 0; turn < 3 * ANTS; turn++) {
    int polls = 20;
    run->stop = (stop_request){stop_at_zero, &polls};
    trial_order(run, 0, NO_BUILD, SEARCH_TABU, 5000);
    run->orders[turn % ANTS].moves = ENDLESS;
    trial_run(run, WIDEST_COUNT);
    assert_int_equal(polls, 0);
    assert_true(run->outcomes[turn % ANTS].moves < ENDLESS);
  }
  trial_close(run);
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(builds_and_deposits_match_their_definitions),
                                     cmocka_unit_test(tabu_matches_a_full_scan),
                                     cmocka_unit_test(partial_matches_a_full_scan),
                                     cmocka_unit_test(evict_matches_its_definition),
                                     cmocka_unit_test(moves_that_would_overflow_a_count_are_refused),
                                     cmocka_unit_test(a_start_that_overflows_is_reported),
                                     cmocka_unit_test(parallel_evict_colors_an_odd_cycle_with_three_colors_but_not_two),
                                     cmocka_unit_test(rounds_end_before_their_number_wraps),
                                     cmocka_unit_test(a_stop_reaches_an_ant_on_any_thread)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

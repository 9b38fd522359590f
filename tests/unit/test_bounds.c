/* Cliques and odd cycles, against exhaustive search. */
#include "base/arrays.h"
#include "solver/bound/clique.h"
#include "solver/bound/clique_hunt.h"
#include "solver/bound/degeneracy.h"
#include "solver/run.h"
#include "tests/support/solving.h"

enum { MOST = 300 };

static clique_search *finished_search(const gcolor_graph *graph, int64_t slice) {
  int32_t coloring[MOST];
  const int32_t colors = test_greedy_coloring(graph, coloring);
  clique_search *search = NULL;
  assert_int_equal(clique_search_create(graph, coloring, colors, (vertex_set){0}, NEVER_STOP, &search, NULL),
                   GCOLOR_OK);
  while (clique_search_advance(search, slice, NEVER_STOP)) continue;
  assert_true(test_is_clique(graph, clique_search_best(search).members, clique_search_best(search).size));
  return search;
}

static void the_clique_is_a_largest_one(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 3000; seed++) {
    gcolor_graph *graph = seed % 30 ? test_graph_small(18, seed) : test_graph_random(60, 50, seed);
    clique_search *search = finished_search(graph, 100);
    if (clique_search_best(search).size != test_clique_number(graph)) fail_msg("seed %d", (int)seed);
    clique_search_destroy(search);
    gcolor_graph_destroy(graph);
  }
}

static void pauses_do_not_change_the_clique(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(MOST, 50, 1);
  clique_search *paused = finished_search(graph, 1), *straight = finished_search(graph, INT32_MAX);
  const vertex_set got = clique_search_best(paused), want = clique_search_best(straight);
  assert_int_equal(got.size, want.size);
  assert_memory_equal(got.members, want.members, (size_t)want.size * sizeof *want.members);
  clique_search_destroy(paused);
  clique_search_destroy(straight);
  gcolor_graph_destroy(graph);
}

/* The graph as a matrix, whatever its form. Free the bits. */
static bit_matrix matrix_of(const gcolor_graph *graph) {
  uint64_t *bits = new_array((int64_t)graph->vertices * graph->words, sizeof *bits);
  for (int32_t v = 0; v < graph->vertices; v++)
    for (int32_t u = 0; u < graph->vertices; u++)
      if (graph_adjacent(graph, v, u)) set_bit(bits + (int64_t)v * graph->words, u);
  return (bit_matrix){bits, graph->vertices, graph->words};
}

static void expect_clique(const gcolor_graph *graph, const uint64_t *row, int32_t size) {
  int32_t members[MOST];
  assert_int_equal(list_bits(row, graph->words, members), size);
  assert_true(test_is_clique(graph, members, size));
}

static void the_walk_stays_on_cliques_and_meets_a_largest(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 20; seed++) {
    gcolor_graph *graph = test_graph_random(40, 4 * (int)seed, seed);
    const bit_matrix matrix = matrix_of(graph);
    clique_walk walk;
    work_meter meter = {0};
    assert_true(clique_walk_create(matrix.words, &walk));
    int32_t largest = 0;
    for (int32_t step = 0; step < 20000; step++) {
      if (step % 200 == 0) clique_walk_start(&walk, matrix, (uint64_t[2]){0}, &meter);
      clique_walk_anneal(&walk, 1, 64, &meter);
      expect_clique(graph, walk.members, walk.size);
      largest = larger(largest, walk.best_size);
    }
    assert_int_equal(largest, test_clique_number(graph));
    clique_walk_destroy(&walk);
    free((void *)matrix.bits);
    gcolor_graph_destroy(graph);
  }
}

/* No clique is larger than the planted coloring. */
static void the_hunt_finds_a_largest_clique_with_an_arena_and_without(void **state) {
  (void)state;
  enum { COLORS = 24 };
  static const int32_t sizes[] = {CLIQUE_ARENA - 1, CLIQUE_ARENA, CLIQUE_ARENA + 1, CLIQUE_ARENA + 300};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    gcolor_graph *graph = test_graph_planted(sizes[i], COLORS, 80, i);
    const bit_matrix matrix = matrix_of(graph);
    clique_hunt hunt;
    work_meter meter = {0};
    assert_true(clique_hunt_create(matrix.words, &hunt));
    clique_hunt_begin(&hunt, matrix);
    while (hunt.record < COLORS && meter.work < 1000000000) {
      clique_hunt_step(&hunt, &meter);
      expect_clique(graph, hunt.clique, hunt.size);
    }
    assert_int_equal(hunt.record, COLORS);
    clique_hunt_destroy(&hunt);
    free((void *)matrix.bits);
    gcolor_graph_destroy(graph);
  }
}

static void a_dense_part_of_a_sparse_graph_is_searched_too(void **state) {
  (void)state;
  enum { COLORS = 30, SPARSE = 20000, DENSE = 400 };
  gcolor_graph *graph = test_graph_union(test_graph_cycle(SPARSE), test_graph_planted(DENSE, COLORS, 88, 1));
  static int32_t coloring[SPARSE + DENSE];
  const int32_t colors = test_greedy_coloring(graph, coloring);
  clique_search *search = NULL;
  assert_null(graph->bits);
  assert_int_equal(clique_search_create(graph, coloring, colors, (vertex_set){0}, NEVER_STOP, &search, NULL),
                   GCOLOR_OK);
  for (int slice = 0; slice < CLIQUE_SLICES && clique_search_best(search).size < COLORS; slice++)
    clique_search_advance(search, CLIQUE_SLICE, NEVER_STOP);
  assert_int_equal(clique_search_best(search).size, COLORS);
  assert_true(test_is_clique(graph, clique_search_best(search).members, COLORS));
  clique_search_destroy(search);
  gcolor_graph_destroy(graph);
}

static const int32_t sizes_around_words[] = {1, 63, 64, 65, 127, 128, 129, MOST};

static void no_order_leaves_fewer_later_neighbors(void **state) {
  (void)state;
  for (int percent = 1; percent < 100; percent *= 3)
    for (size_t i = 0; i < sizeof sizes_around_words / sizeof *sizes_around_words; i++) {
      gcolor_graph *graph = test_graph_random(sizes_around_words[i], percent, i);
      int32_t order[MOST], place[MOST], degree[MOST], most_later = 0, most_least = 0;
      const int32_t n = graph->vertices, degeneracy = order_by_degeneracy(graph, &(work_meter){0}, order, place);
      for (int32_t v = 0; v < n; v++) degree[v] = graph_degree(graph, v);
      for (int32_t step = 0; step < n; step++) {
        int32_t least = n;
        for (int32_t later = step; later < n; later++) least = smaller(least, degree[order[later]]);
        most_least = larger(most_least, least);
        most_later = larger(most_later, degree[order[step]]);
        assert_int_equal(place[order[step]], step);
        for (int32_t v = 0; v < n; v++) degree[v] -= graph_adjacent(graph, order[step], v);
      }
      assert_true(degeneracy == most_later && degeneracy == most_least);
      gcolor_graph_destroy(graph);
    }
}

static void an_odd_cycle_is_found_in_either_form(void **state) {
  (void)state;
  for (int percent = 5; percent < 100; percent *= 4)
    for (size_t i = 1; i < sizeof sizes_around_words / sizeof *sizes_around_words; i++)
      for (int32_t parts = 2; parts <= 3; parts++) {
        gcolor_graph *graph = test_graph_planted(sizes_around_words[i], parts, percent, i);
        int32_t cycle[MOST], length = -1, start = 0;
        while (graph_degree(graph, start) < graph_max_degree(graph)) start++;
        assert_int_equal(find_odd_cycle(graph, start, NEVER_STOP, cycle, &length, NULL), GCOLOR_OK);
        assert_true(parts == 2 ? length == 0 : length % 2 == 1);
        for (int32_t j = 0; j < length; j++) assert_true(graph_adjacent(graph, cycle[j], cycle[(j + 1) % length]));
        gcolor_graph_destroy(graph);
      }
}

static void an_odd_cycle_is_found_where_there_is_one(void **state) {
  (void)state;
  for (int32_t length = 3; length < 20; length++) {
    gcolor_graph *graph = test_graph_union(test_graph_cycle(length), test_graph_petersen());
    int32_t cycle[30], found = -1;
    assert_int_equal(find_odd_cycle(graph, length / 2, NEVER_STOP, cycle, &found, NULL), GCOLOR_OK);
    assert_int_equal(found, length % 2 ? length : 0);
    assert_int_equal(find_odd_cycle(graph, length + length % 10, NEVER_STOP, cycle, &found, NULL), GCOLOR_OK);
    assert_int_equal(found, 5);
    for (int32_t i = 0; i < found; i++) {
      int joined = 0;
      for (int32_t j = 0; j < found; j++) joined += graph_adjacent(graph, cycle[i], cycle[j]);
      assert_int_equal(joined, 2);
      assert_true(graph_adjacent(graph, cycle[i], cycle[(i + 1) % found]));
    }
    gcolor_graph_destroy(graph);
  }
}

static void a_bound_is_accepted_only_with_its_witness(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_union(test_graph_cycle(5), test_graph_cycle(4));
  const int32_t all[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, shuffled[] = {0, 2, 1, 3, 4};
  const color_bound unfounded[] = {{3, BOUND_CLIQUE, {all, 3}, {0}},
                                   {3, BOUND_CLIQUE, {all, 2}, {0}},
                                   {1, BOUND_CLIQUE, {all + 9, 1}, {0}},
                                   {3, BOUND_ODD_CYCLE, {all + 5, 4}, {0}},
                                   {3, BOUND_ODD_CYCLE, {shuffled, 5}, {0}},
                                   {3, BOUND_ODD_CYCLE, {all, 3}, {0}},
                                   {3, BOUND_ODD_CYCLE, {all, 1}, {0}},
                                   {4, BOUND_ODD_CYCLE, {all, 5}, {0}},
                                   {3, BOUND_SAT, {all, 0}, {0}},
                                   {3, BOUND_SAT, {all, 2}, {0}},
                                   {3, BOUND_LISTS, {all, 5}, {0}}};
  solver_run run;
  assert_int_equal(run_begin(&run, graph, NULL, NULL, NULL, NULL), GCOLOR_OK);
  for (size_t i = 0; i < sizeof unfounded / sizeof *unfounded; i++)
    assert_int_equal(run_offer_bound(&run, unfounded[i], NULL), GCOLOR_IMPROPER);
  assert_int_equal(run.result->lower_bound, 0);

  assert_int_equal(run_offer_bound(&run, (color_bound){3, BOUND_ODD_CYCLE, {all, 5}, {0}}, NULL), GCOLOR_OK);
  assert_int_equal(run_offer_bound(&run, clique_bound((vertex_set){all + 5, 2}), NULL), GCOLOR_OK);
  assert_true(run.result->lower_bound == 3 && run.result->certificate.source == BOUND_ODD_CYCLE &&
              run.result->clique_size == 2);
  assert_int_equal(run.result->certificate.witness.size, 5);
  assert_memory_equal(run.result->certificate.witness.members, all, 5 * sizeof *all);
  gcolor_result_destroy(run_end(&run, GCOLOR_OK));
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_clique_is_a_largest_one),
                                     cmocka_unit_test(pauses_do_not_change_the_clique),
                                     cmocka_unit_test(the_walk_stays_on_cliques_and_meets_a_largest),
                                     cmocka_unit_test(the_hunt_finds_a_largest_clique_with_an_arena_and_without),
                                     cmocka_unit_test(a_dense_part_of_a_sparse_graph_is_searched_too),
                                     cmocka_unit_test(no_order_leaves_fewer_later_neighbors),
                                     cmocka_unit_test(an_odd_cycle_is_found_in_either_form),
                                     cmocka_unit_test(an_odd_cycle_is_found_where_there_is_one),
                                     cmocka_unit_test(a_bound_is_accepted_only_with_its_witness)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

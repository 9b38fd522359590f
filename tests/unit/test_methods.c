/* Each method of proof on its own, against exhaustive search and on graphs whose optimum is known. */
#include "base/arrays.h"
#include "solver/bound/counting.h"
#include "solver/bound/method.h"
#include "solver/problem/conflict_graph.h"
#include "solver/verify.h"
#include "tests/support/solving.h"
#include "tests/support/towers.h"

typedef struct {
  int32_t bound, colors;
  bound_source source;
} outcome;

static bool never(void *context) { return context != NULL; }

/* From a greedy coloring and a bound of 1, until the method has nothing left to do. Checks all that it finds. */
static outcome exhaust(const proof_method *method, const gcolor_graph *graph, int cores) {
  const int32_t n = graph->vertices;
  const problem posed = {.graph = graph, .items = n};
  int32_t *coloring = new_ints(2 * (int64_t)n);
  void *state = calloc(1, method->size);
  assert_true(coloring && state);
  proof_goal goal = {graph,
                     coloring,
                     test_greedy_coloring(graph, coloring),
                     .bound = 1,
                     .largest_clique = 1,
                     .cores = cores,
                     .stop = {never, NULL}};
  bound_source source = BOUND_CLIQUE;
  while (goal.bound < goal.colors && method->prospect(state, &goal) != PROSPECT_NONE) {
    proof_finding found = {.coloring = coloring + n};
    method->step(state, &goal, &found);
    assert_false(found.is_starved);
    if (found.bound.colors) {
      assert_true(found.bound.colors > goal.bound && bound_holds(&posed, &found.bound, &(work_meter){0}));
      goal.bound = found.bound.colors;
      source = found.bound.source;
    }
    if (found.colors) {
      assert_true(found.colors <= goal.bound && test_is_coloring(graph, found.coloring, 0, found.colors));
      goal.colors = found.colors;
    }
    bound_release(&found.bound);
  }
  if (method->destroy) method->destroy(state);
  free(state);
  free(coloring);
  return (outcome){goal.bound, goal.colors, source};
}

/* Returns in how many of the trials the bound was the optimum. */
static int32_t compare_with_brute_force(const proof_method *method, int32_t trials) {
  int32_t tight = 0;
  for (int32_t seed = 0; seed < trials; seed++) {
    gcolor_graph *graph = test_graph_small(16, (uint64_t)seed);
    const int32_t bound = exhaust(method, graph, 1).bound, optimum = test_chromatic_number(graph);
    if (bound > optimum) fail_msg("seed %d: a bound of %d, where %d colors do", seed, bound, optimum);
    tight += bound == optimum;
    gcolor_graph_destroy(graph);
  }
  return tight;
}

static void towers_never_exceed_the_optimum(void **state) {
  (void)state;
  assert_true(compare_with_brute_force(&tower_method, 2000) > 1800);
}

static void sat_climbs_to_the_optimum(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  assert_int_equal(compare_with_brute_force(&sat_method, 200), 200);
}

static void weights_and_trees_reach_the_optimum(void **state) {
  (void)state;
  const int32_t tight = compare_with_brute_force(&fractional_method, 1000);
  assert_true(tight >= (TEST_HAS_LP ? 1000 : 300));
}

/* On graphs that are too large for brute force, the two exact methods must agree. */
static void branching_agrees_with_sat(void **state) {
  (void)state;
  if (!TEST_HAS_SAT || !TEST_HAS_LP) skip();
  int32_t trees = 0;
  for (uint64_t seed = 0; seed < 40; seed++) {
    gcolor_graph *graph = test_graph_random(40, 14 + (int)seed % 4 * 8, seed);
    const outcome branched = exhaust(&fractional_method, graph, 1), climbed = exhaust(&sat_method, graph, 1);
    assert_true(branched.bound <= climbed.colors && climbed.bound <= branched.colors);
    trees += branched.source == BOUND_BRANCHING;
    gcolor_graph_destroy(graph);
  }
  assert_true(trees > 0);
}

static void branching_closes_what_weights_cannot(void **state) {
  (void)state;
  if (!TEST_HAS_LP) skip();
  gcolor_graph *graph = test_graph_mycielski(5); /* its fractional chromatic number is 3.24 */
  const outcome reached = exhaust(&fractional_method, graph, 1);
  assert_true(reached.bound == 5 && reached.source == BOUND_BRANCHING);
  gcolor_graph_destroy(graph);
}

static void weights_prove_a_planted_coloring_on_any_number_of_cores(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_planted(320, 20, 55, 1);
  for (int cores = 1; cores <= 3; cores += 2) {
    const outcome reached = exhaust(&fractional_method, graph, cores);
    assert_true(reached.bound == 20 && reached.source == BOUND_FRACTIONAL);
  }
  gcolor_graph_destroy(graph);
}

/* Among them are myciel7, 1-Insertions_6, 2-Insertions_5, 3-Insertions_5 and 4-Insertions_4. */
static const char *const towers[] = {"0011", "00111111", "002222", "00333", "00444",
                                     "0055", "000111",   "00121",  "001100"};
enum { TOWERS = sizeof towers / sizeof *towers };

static bool is_found(size_t tower, int32_t strays) {
  gcolor_graph *graph = test_graph_with_strays(test_graph_of_stories(towers[tower]), strays, strays, tower);
  graph = test_graph_shuffled(graph, tower);
  const int32_t bound = exhaust(&tower_method, graph, 1).bound;
  gcolor_graph_destroy(graph);
  return bound >= (int32_t)strlen(towers[tower]);
}

static void towers_are_found_however_they_are_numbered(void **state) {
  (void)state;
  for (size_t i = 0; i < TOWERS; i++) assert_true(is_found(i, 0));
}

static void most_towers_are_found_among_stray_edges(void **state) {
  (void)state;
  int32_t found = 0;
  for (size_t i = 0; i < TOWERS; i++) found += is_found(i, 30) + is_found(i, 10000);
  assert_true(found > 3 * TOWERS / 2);
}

static void the_counting_search_finds_true_bounds(void **state) {
  (void)state;
  int32_t found = 0;
  for (uint64_t seed = 0; seed < 600; seed++) {
    const bool of_edges = seed % 2;
    gcolor_graph *graph = test_graph_random(of_edges ? 5 : 9, of_edges ? 80 : 25, seed), *conflicts = NULL;
    const gcolor_options options = test_options(of_edges ? "color-edges=true" : "distance=2");
    problem posed;
    assert_int_equal(problem_create(graph, &options, &posed, NULL), GCOLOR_OK);
    assert_int_equal(conflict_graph(&posed, NEVER_STOP, &conflicts, NULL), GCOLOR_OK);
    const int32_t largest = graph_max_degree(graph) + !of_edges;
    color_bound bound = {0};
    if (find_counting_bound(&posed, largest, NEVER_STOP, &bound)) {
      assert_in_range(bound.colors, largest + 1, test_chromatic_number(conflicts));
      assert_true(bound_holds(&posed, &bound, &(work_meter){0}));
      found++;
    }
    bound_release(&bound);
    gcolor_graph_destroy(conflicts);
    problem_destroy(&posed);
    gcolor_graph_destroy(graph);
  }
  assert_true(found > 50);
}

static void an_overfull_part_is_found_among_other_edges(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_union(test_graph_random(200, 2, 1), test_graph_complete(21));
  gcolor_result *result = test_solve(graph, "color-edges=true time-limit=0");
  assert_true(result->lower_bound == 21 && result->certificate.source == BOUND_COUNTING);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(towers_never_exceed_the_optimum),
                                     cmocka_unit_test(sat_climbs_to_the_optimum),
                                     cmocka_unit_test(weights_and_trees_reach_the_optimum),
                                     cmocka_unit_test(branching_agrees_with_sat),
                                     cmocka_unit_test(branching_closes_what_weights_cannot),
                                     cmocka_unit_test(weights_prove_a_planted_coloring_on_any_number_of_cores),
                                     cmocka_unit_test(towers_are_found_however_they_are_numbered),
                                     cmocka_unit_test(most_towers_are_found_among_stray_edges),
                                     cmocka_unit_test(the_counting_search_finds_true_bounds),
                                     cmocka_unit_test(an_overfull_part_is_found_among_other_edges)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

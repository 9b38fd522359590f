/* Each variant against its definition on the original input, and against exhaustive search. */
#include "solver/problem/conflict_graph.h"
#include "solver/problem/room.h"
#include "solver/verify.h"
#include "tests/support/solving.h"

enum { MOST_ITEMS = 16, ROWS = 9, HIGHEST_LISTED = 6 };

typedef struct {
  gcolor_graph *graph;
  const char *settings;
  int32_t items;
  bool clash[MOST_ITEMS][MOST_ITEMS];
  unsigned allowed[MOST_ITEMS]; /* a bit for each color; zero allows all */
} instance;

static instance vertex_instance(uint64_t seed, bool distance_2) {
  instance made = {.graph = distance_2 ? test_graph_random(12, 8 + (int)seed % 20, seed) : test_graph_small(11, seed),
                   .settings = distance_2 ? "generations=200 distance=2" : "generations=200"};
  made.items = made.graph->vertices;
  for (int32_t a = 0; a < made.items; a++)
    for (int32_t b = 0; b < made.items; b++)
      for (int32_t via = 0; via < made.items && a != b; via++)
        made.clash[a][b] |=
            graph_adjacent(made.graph, a, via) && (via == b || (distance_2 && graph_adjacent(made.graph, via, b)));
  return made;
}

static instance edge_instance(uint64_t seed) {
  instance made = {.graph = test_graph_small(6, seed), .settings = "generations=200 color-edges=true"};
  unsigned ends[MOST_ITEMS];
  for (int32_t u = 0; u < made.graph->vertices; u++)
    for (int32_t v = u + 1; v < made.graph->vertices; v++)
      if (graph_adjacent(made.graph, u, v)) ends[made.items++] = 1U << u | 1U << v;
  for (int32_t a = 0; a < made.items; a++)
    for (int32_t b = 0; b < made.items; b++) made.clash[a][b] = a != b && (ends[a] & ends[b]);
  return made;
}

static instance column_instance(uint64_t seed) {
  instance made = {.settings = "generations=200", .items = 1 + (int32_t)test_random(&seed, 12)};
  const int32_t rows = (int32_t)test_random(&seed, ROWS + 1);
  int64_t first[ROWS + 1] = {0}, count = 0;
  int32_t entries[ROWS * MOST_ITEMS];
  for (int32_t row = 0; row < rows; first[++row] = count) {
    for (int32_t column = 0; column < made.items; column++)
      if (test_random(&seed, 4) == 0) entries[count++] = column;
    for (int64_t i = first[row]; i < count; i++)
      for (int64_t j = first[row]; j < count; j++) made.clash[entries[i]][entries[j]] |= i != j;
  }
  assert_int_equal(gcolor_graph_from_matrix(rows, made.items, first, entries, &made.graph, NULL), GCOLOR_OK);
  return made;
}

static instance any_instance(uint64_t seed) {
  if (seed % 4 < 2) return vertex_instance(seed, seed % 4 == 1);
  return seed % 4 == 2 ? edge_instance(seed) : column_instance(seed);
}

/* Some instances have fixed colors only, some lists only, and some both. */
static void add_lists(instance *posed, uint64_t seed) {
  const uint32_t listed = test_random(&seed, 11), fixed = test_random(&seed, 4);
  int64_t first[MOST_ITEMS + 1] = {0}, count = 0;
  int32_t colors[MOST_ITEMS * HIGHEST_LISTED];
  for (int32_t item = 0; item < posed->items; first[++item] = count) {
    const uint32_t draws = test_random(&seed, 10) >= listed ? 0 : test_random(&seed, 3) < fixed ? 1 : 4;
    for (uint32_t i = 0; i < draws; i++) {
      colors[count] = 1 + (int32_t)test_random(&seed, HIGHEST_LISTED);
      posed->allowed[item] |= 1U << colors[count++];
    }
  }
  const gcolor_options options = test_options(posed->settings);
  assert_int_equal(gcolor_graph_set_lists(posed->graph, &options, first, colors, NULL), GCOLOR_OK);
}

static bool fits(const instance *posed, const int32_t *colors, int32_t item) {
  for (int32_t other = 0; other < item; other++)
    if (posed->clash[item][other] && colors[other] == colors[item]) return false;
  return colors[item] >= 1 && (!posed->allowed[item] || posed->allowed[item] >> colors[item] & 1);
}

/* Colors above `named` are interchangeable, so only the lowest unused one is tried. */
static bool completes(const instance *posed, int32_t *colors, int32_t item, int32_t named, int32_t limit) {
  if (item == posed->items) return true;
  if (limit == 0 && !posed->allowed[item]) return completes(posed, colors, item + 1, named, limit);
  for (int32_t color = 1; color <= named + 1 && (color <= limit || limit == 0); color++) {
    colors[item] = color;
    if (fits(posed, colors, item) && completes(posed, colors, item + 1, color > named ? color : named, limit))
      return true;
  }
  return false;
}

/* The lowest highest color, or -1. A limit of 0 asks about the listed items alone. */
static int32_t brute_force(const instance *posed) {
  int32_t colors[MOST_ITEMS] = {0}, named = 0, limit = 1;
  for (int32_t item = 0; item < posed->items; item++) named = posed->allowed[item] ? HIGHEST_LISTED : named;
  if (!completes(posed, colors, 0, named, 0)) return -1;
  while (!completes(posed, colors, 0, named, limit)) limit++;
  return posed->items > 0 ? limit : 0;
}

static void expect_solved(const instance *posed, const gcolor_result *result, int32_t optimum) {
  int32_t highest = 0;
  assert_int_equal(result->items, posed->items);
  for (int32_t item = 0; item < posed->items; item++) {
    assert_true(fits(posed, result->coloring, item));
    if (result->coloring[item] > highest) highest = result->coloring[item];
  }
  for (int32_t i = 0; i < result->clique_size; i++)
    for (int32_t j = 0; j < i; j++) assert_true(posed->clash[result->clique[i]][result->clique[j]]);
  assert_int_equal(result->colors, highest);
  assert_true(result->lower_bound <= optimum);
}

static void check_instances(bool lists) {
  int contradictions = 0;
  for (uint64_t seed = 0; seed < 4000; seed++) {
    instance posed = any_instance(seed);
    if (lists) add_lists(&posed, seed);
    const int32_t optimum = brute_force(&posed);
    gcolor_options options = test_options(posed.settings);
    if (!TEST_HAS_SAT) options.generations = 4; /* many of these runs then never end by themselves */
    options.balance = seed % 23 == 0;
    options.colors = seed % 3 == 0 && optimum > 1 ? optimum - (int32_t)(seed / 12 % 2) : 0;
    gcolor_result *result = NULL;
    gcolor_error error;
    const gcolor_status status = gcolor_solve(posed.graph, &options, NULL, NULL, &result, &error);
    if (optimum < 0) {
      assert_true(!result && (status == GCOLOR_BAD_INPUT || (!TEST_HAS_SAT && status == GCOLOR_NOT_FOUND)));
      contradictions++;
    } else {
      if (status != GCOLOR_OK) fail_msg("seed %d: %s", (int)seed, error.message);
      expect_solved(&posed, result, optimum);
      const bool met = options.colors && options.colors < optimum
                           ? result->stop == STOP_IMPOSSIBLE
                           : result->colors == optimum && (options.colors || result->stop == STOP_OPTIMAL);
      if (TEST_HAS_SAT && !met) fail_msg("seed %d ended as %s", (int)seed, gcolor_result_stop(result));
    }
    gcolor_result_destroy(result);
    gcolor_graph_destroy(posed.graph);
  }
  assert_true(lists ? contradictions > 100 && contradictions < 3000 : contradictions == 0);
}

static void variants_meet_their_definitions(void **state) {
  (void)state;
  check_instances(false);
}

static void variants_with_lists_meet_their_definitions(void **state) {
  (void)state;
  check_instances(true);
}

static void the_verifier_agrees_with_the_definitions(void **state) {
  (void)state;
  int proper = 0;
  for (uint64_t seed = 0, noise = 1; seed < 8000; seed++) {
    instance posed = any_instance(seed);
    if (seed % 5 == 0) add_lists(&posed, seed);
    const gcolor_options options = test_options(posed.settings);
    int32_t colors[MOST_ITEMS];
    bool want = true;
    for (int32_t item = 0; item < posed.items; item++) {
      colors[item] = (int32_t)test_random(&noise, 30);
      want &= fits(&posed, colors, item);
    }
    coloring_verdict verdict;
    problem checked;
    assert_int_equal(problem_create(posed.graph, &options, &checked, NULL), GCOLOR_OK);
    assert_int_equal(verify_coloring(&checked, colors, &verdict, NULL), GCOLOR_OK);
    assert_int_equal(verdict.proper, want);
    proper += want;
    if (posed.items > 0) {
      const int32_t pair[] = {0, (int32_t)test_random(&noise, (uint32_t)posed.items)};
      assert_int_equal(find_strangers(&checked, (vertex_set){pair, 2}).count, !posed.clash[0][pair[1]]);
    }
    problem_destroy(&checked);
    gcolor_graph_destroy(posed.graph);
  }
  assert_in_range(proper, 1000, 7000);
}

static void known_graphs_take_their_known_numbers(void **state) {
  (void)state;
  const struct {
    gcolor_graph *graph;
    const char *settings;
    int32_t colors;
  } cases[] = {{test_graph_complete(8), "generations=50 color-edges=true", 7},
               {test_graph_petersen(), "generations=50 color-edges=true", 4},
               {test_graph_petersen(), "generations=50 distance=2", 10}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    gcolor_result *result = test_solve(cases[i].graph, cases[i].settings);
    assert_int_equal(result->colors, cases[i].colors);
    assert_true(result->stop == STOP_OPTIMAL || !TEST_HAS_SAT);
    gcolor_result_destroy(result);
    gcolor_graph_destroy(cases[i].graph);
  }
}

static void a_transformation_too_large_is_refused_with_its_size(void **state) {
  (void)state;
  enum { LEAVES = 100000 };
  static int32_t ends[2 * LEAVES];
  for (int32_t leaf = 0; leaf < LEAVES; leaf++) ends[2 * leaf] = leaf + 1;
  gcolor_graph *star = NULL;
  assert_int_equal(gcolor_graph_from_edges(LEAVES + 1, LEAVES, ends, &star, NULL), GCOLOR_OK);
  const char *const cases[][2] = {{"distance=2", "5000050000 edges"}, {"color-edges=true", "4999950000 edges"}};
  for (int i = 0; i < 2; i++) {
    const gcolor_options options = test_options(cases[i][0]);
    gcolor_result *result = NULL;
    gcolor_error error;
    assert_int_equal(gcolor_solve(star, &options, NULL, NULL, &result, &error), GCOLOR_NO_MEMORY);
    assert_true(!result && strstr(error.message, cases[i][1]) && strstr(error.message, "GiB"));
  }
  gcolor_graph_destroy(star);
}

static bool share_a_group(const problem *posed, int32_t a, int32_t b) {
  const member_list of_a = groups_of_item(posed, a), of_b = groups_of_item(posed, b);
  for (int32_t i = 0; i < of_a.size; i++)
    for (int32_t j = 0; j < of_b.size; j++)
      if (member_at(of_a, i) == member_at(of_b, j)) return true;
  return false;
}

static void conflict_graphs_are_right_as_lists_and_as_bits(void **state) {
  (void)state;
  const struct {
    gcolor_graph *graph;
    const char *settings;
    bool as_bits;
  } cases[] = {{test_graph_cycle(700), "distance=2", false},
               {test_graph_random(700, 1, 1), "distance=2", true},
               {test_graph_random(130, 60, 1), "distance=2", true},
               {test_graph_union(test_graph_cycle(1100), test_graph_complete(250)), "distance=2", true},
               {test_graph_random(300, 1, 1), "color-edges=true", false},
               {test_graph_random(40, 70, 1), "color-edges=true", true}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const gcolor_options options = test_options(cases[i].settings);
    problem posed;
    gcolor_graph *conflicts = NULL;
    assert_int_equal(problem_create(cases[i].graph, &options, &posed, NULL), GCOLOR_OK);
    assert_int_equal(conflict_graph(&posed, NEVER_STOP, &conflicts, NULL), GCOLOR_OK);
    assert_int_equal(conflicts->bits != NULL, cases[i].as_bits);
    for (int32_t a = 0; a < posed.items; a++)
      for (int32_t b = 0; b < posed.items; b++)
        assert_int_equal(graph_adjacent(conflicts, a, b), a != b && share_a_group(&posed, a, b));
    gcolor_graph_destroy(conflicts);
    problem_destroy(&posed);
    gcolor_graph_destroy(cases[i].graph);
  }
}

static void room_is_judged_before_any_list_is_made(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_complete(1500);
  const gcolor_options options = test_options("color-edges=true");
  gcolor_result *result = NULL;
  assert_int_equal(gcolor_solve(graph, &options, NULL, NULL, &result, NULL), GCOLOR_NO_MEMORY);
  assert_null(graph->neighbors);
  gcolor_graph_destroy(graph);
  assert_int_equal(check_room("a test", 40000, 700000000, NULL), GCOLOR_OK);
  assert_int_equal(check_room("a test", MOST_DENSE_VERTICES + 1, 700000000, NULL), GCOLOR_NO_MEMORY);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(variants_meet_their_definitions),
                                     cmocka_unit_test(variants_with_lists_meet_their_definitions),
                                     cmocka_unit_test(the_verifier_agrees_with_the_definitions),
                                     cmocka_unit_test(known_graphs_take_their_known_numbers),
                                     cmocka_unit_test(a_transformation_too_large_is_refused_with_its_size),
                                     cmocka_unit_test(conflict_graphs_are_right_as_lists_and_as_bits),
                                     cmocka_unit_test(room_is_judged_before_any_list_is_made)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

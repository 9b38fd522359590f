/* Timetables and balanced colorings against brute force, and balancing where it cannot succeed. */
#include "base/arrays.h"
#include "solver/loads/greedy.h"
#include "solver/loads/search.h"
#include "tests/support/solving.h"
#include "tests/support/trial.h"

#include <stdio.h>

enum { MOST_ITEMS = 8, MOST_SLOTS_TRIED = 4, TRIALS = 120 };

typedef struct {
  int32_t items, slots;
  int64_t capacity; /* 0 for none */
  int32_t weights[MOST_ITEMS][MOST_ITEMS], sizes[MOST_ITEMS];
  uint32_t allowed[MOST_ITEMS]; /* bit c for slot c, or 0 for any */
} timetable;

typedef struct {
  int64_t clashes, spread;
} worth;

static const worth impossible = {INT64_MAX, INT64_MAX};

static int32_t draw(uint64_t *state, int32_t below) { return (int32_t)test_random(state, (uint32_t)below); }

static worth worth_of(const timetable *table, const int32_t *slot_of) {
  int64_t loads[MOST_ITEMS + 1] = {0}, clashes = 0, emptiest = INT64_MAX, fullest = 0;
  for (int32_t u = 0; u < table->items; u++) {
    if (slot_of[u] < 1 || slot_of[u] > table->slots) return impossible;
    if (table->allowed[u] && !(table->allowed[u] >> slot_of[u] & 1)) return impossible;
    loads[slot_of[u]] += table->sizes[u];
    for (int32_t v = 0; v < u; v++) clashes += slot_of[u] == slot_of[v] ? table->weights[u][v] : 0;
  }
  for (int32_t slot = 1; slot <= table->slots; slot++) {
    if (loads[slot] < emptiest) emptiest = loads[slot];
    if (loads[slot] > fullest) fullest = loads[slot];
  }
  return table->capacity && fullest > table->capacity ? impossible : (worth){clashes, fullest - emptiest};
}

/* The least weight of clashes and, with that, the least spread. */
static worth best_worth(const timetable *table) {
  int32_t slot_of[MOST_ITEMS];
  fill_ints(slot_of, table->items, 1);
  for (worth best = impossible;;) {
    const worth next = worth_of(table, slot_of);
    if (next.clashes != best.clashes ? next.clashes < best.clashes : next.spread < best.spread) best = next;
    int32_t item = 0;
    while (item < table->items && slot_of[item] == table->slots) slot_of[item++] = 1;
    if (item == table->items) return best;
    slot_of[item]++;
  }
}

static gcolor_graph *graph_of(const timetable *table) {
  int32_t ends[MOST_ITEMS * MOST_ITEMS], weights[MOST_ITEMS * MOST_ITEMS], listed[MOST_ITEMS * MOST_SLOTS_TRIED];
  int64_t edges = 0, first[MOST_ITEMS + 1] = {0};
  for (int32_t u = 0; u < table->items; u++) {
    for (int32_t v = 0; v < u; v++) {
      if (table->weights[u][v] == 0) continue;
      memcpy(ends + 2 * edges, (int32_t[]){u, v}, 2 * sizeof *ends);
      weights[edges++] = table->weights[u][v];
    }
    first[u + 1] = first[u];
    for (int32_t slot = 1; slot <= table->slots; slot++)
      if (table->allowed[u] >> slot & 1) listed[first[u + 1]++] = slot;
  }
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(table->items, edges, ends, &graph, NULL), GCOLOR_OK);
  assert_int_equal(gcolor_graph_set_weights(graph, edges, ends, weights, NULL), GCOLOR_OK);
  assert_int_equal(gcolor_graph_set_sizes(graph, NULL, table->sizes, NULL), GCOLOR_OK);
  if (first[table->items] > 0) assert_int_equal(gcolor_graph_set_lists(graph, NULL, first, listed, NULL), GCOLOR_OK);
  return graph;
}

static timetable draw_graph(uint64_t *state, int32_t heaviest) {
  timetable table = {.items = 1 + draw(state, MOST_ITEMS - 1)};
  const int32_t percent = 20 + draw(state, 80);
  for (int32_t u = 0; u < table.items; u++) {
    table.sizes[u] = 1;
    for (int32_t v = 0; v < u; v++) table.weights[u][v] = draw(state, 100) < percent ? 1 + draw(state, heaviest) : 0;
  }
  return table;
}

static timetable draw_timetable(uint64_t seed, int32_t heaviest, int32_t largest) {
  timetable table = draw_graph(&seed, heaviest);
  const bool has_lists = draw(&seed, 3) == 0;
  int64_t total = 0;
  table.slots = 1 + draw(&seed, MOST_SLOTS_TRIED);
  for (int32_t u = 0; u < table.items; u++) {
    total += table.sizes[u] = draw(&seed, largest);
    if (has_lists && draw(&seed, 2)) table.allowed[u] = 2 * (uint32_t)draw(&seed, 1 << table.slots);
  }
  if (draw(&seed, 3) > 0) table.capacity = total / table.slots + 1 + draw(&seed, largest);
  if (table.capacity > INT32_MAX) table.capacity = 0;
  return table;
}

static gcolor_options options_for(const timetable *table, const char *more) {
  char settings[128];
  const int length = snprintf(settings, sizeof settings, "generations=12 slots=%d %s", table->slots, more);
  if (table->capacity)
    (void)snprintf(settings + length, sizeof settings - (size_t)length, " capacity=%lld", (long long)table->capacity);
  return test_options(settings);
}

static gcolor_status solve_timetable(const timetable *table, const char *more, gcolor_result **result) {
  const gcolor_options options = options_for(table, more);
  gcolor_graph *graph = graph_of(table);
  const gcolor_status status = gcolor_solve(graph, &options, NULL, NULL, result, NULL);
  gcolor_graph_destroy(graph);
  return status;
}

static void timetables_have_the_least_clashes_and_then_the_least_spread(void **state) {
  (void)state;
  int refused = 0, clashing = 0;
  for (uint64_t seed = 0; seed < TRIALS; seed++) {
    const timetable table = draw_timetable(seed, (int32_t[]){1, 9, INT32_MAX}[seed % 3], 12);
    const worth best = best_worth(&table);
    const bool balances = seed % 2;
    gcolor_result *result = NULL;
    const gcolor_status status = solve_timetable(&table, balances ? "balance=true" : "balance=false", &result);
    if (best.clashes == impossible.clashes) {
      assert_true(!result && status == GCOLOR_BAD_INPUT);
      refused++;
      continue;
    }
    assert_int_equal(status, GCOLOR_OK);
    const worth got = worth_of(&table, gcolor_result_coloring(result));
    if (got.clashes != best.clashes || (balances && got.spread != best.spread)) fail_msg("seed %d", (int)seed);
    assert_int_equal(gcolor_result_clashes(result), best.clashes);
    assert_int_equal(gcolor_result_clash_bound(result), best.clashes);
    clashing += best.clashes > 0;
    gcolor_result_destroy(result);
  }
  assert_true(refused >= 5 && clashing >= 30);
}

/* A tiny timetable is settled before the ants start, so here they get one by themselves. */
static int64_t clashes_by_ants(const timetable *table) {
  gcolor_graph *graph = graph_of(table);
  const gcolor_options options = options_for(table, "balance=false");
  trial host = {0};
  problem posed;
  class_problem classes;
  load_search *search = NULL;
  int32_t placed[MOST_ITEMS];
  bool found = false;
  int64_t clashes = INT64_MAX;
  trial_open_device(&host, false, 0);
  host.options.threads = 4;
  assert_int_equal(problem_create(graph, &options, &posed, NULL), GCOLOR_OK);
  assert_int_equal(class_problem_create(&posed, graph, table->slots, NULL, &classes, NULL), GCOLOR_OK);
  assert_int_equal(load_search_create(host.device, &classes, &search, NULL), GCOLOR_OK);
  for (int32_t u = 0; u < table->items; u++) placed[u] = table->allowed[u] ? __builtin_ctz(table->allowed[u]) - 1 : 0;
  load_search_seed(search, placed, true);
  for (int step = 0; step < 3; step++) {
    const load_goal goal = {.wanted = {0, classes.capacity}};
    assert_int_equal(load_search_step(search, &goal, NEVER_STOP, placed, &found, NULL), GCOLOR_OK);
    if (!found) continue;
    colors_from_classes(&classes, placed, placed);
    assert_true(worth_of(table, placed).clashes != impossible.clashes);
    if (worth_of(table, placed).clashes < clashes) clashes = worth_of(table, placed).clashes;
  }
  load_search_destroy(search);
  class_problem_destroy(&classes);
  problem_destroy(&posed);
  host.device->calls->close(host.device);
  gcolor_graph_destroy(graph);
  return clashes;
}

/* They see huge numbers without their low bits, and may then miss the best by a little. */
static void the_ants_find_the_least_clashes(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < TRIALS; seed++) {
    const bool is_huge = seed % 3 == 0;
    const timetable table = draw_timetable(seed, is_huge ? INT32_MAX : 9, is_huge ? INT32_MAX / 3 : 12);
    const int64_t fewest = best_worth(&table).clashes, found = clashes_by_ants(&table);
    if (found - fewest > (is_huge ? fewest / 1000 : 0)) fail_msg("seed %d", (int)seed);
  }
}

static void balanced_colorings_are_the_evenest_in_the_fewest_colors(void **state) {
  (void)state;
  int uneven = 0;
  for (uint64_t seed = 0; seed < TRIALS; seed++) {
    timetable table = draw_graph(&(uint64_t){seed}, 1);
    for (int32_t u = 1; seed % 2 && u < table.items; u++) table.weights[u][0] = 1; /* a hub makes many uneven */
    gcolor_graph *graph = graph_of(&table);
    gcolor_result *result = test_solve(graph, "generations=12 balance=true");
    table.slots = test_chromatic_number(graph);
    if (table.slots <= MOST_SLOTS_TRIED) {
      const worth best = best_worth(&table), got = worth_of(&table, gcolor_result_coloring(result));
      if (got.clashes != 0 || got.spread != best.spread) fail_msg("seed %d", (int)seed);
      assert_int_equal(gcolor_result_is_balanced(result) != 0, best.spread <= 1);
      uneven += best.spread > 1;
    }
    gcolor_result_destroy(result);
    gcolor_graph_destroy(graph);
  }
  assert_true(uneven >= 3);
}

static void balance_evens_the_classes_and_adds_no_color(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 3; seed++) {
    gcolor_graph *graph = test_graph_random(1000, 5, seed);
    gcolor_result *plain = test_solve(graph, "generations=10"),
                  *even = test_solve(graph, "generations=10 balance=true");
    assert_true(test_is_coloring(graph, even->coloring, 1, plain->colors));
    int32_t sizes[64] = {0};
    for (int32_t v = 0; v < graph->vertices; v++) sizes[even->coloring[v]]++;
    for (int32_t a = 1; a <= even->colors; a++)
      for (int32_t b = 1; b <= even->colors; b++) assert_true(sizes[a] - sizes[b] <= 2);
    gcolor_result_destroy(plain);
    gcolor_result_destroy(even);
    gcolor_graph_destroy(graph);
  }
}

/* In two colors no vertex can move alone, and the ants would take far more steps than they get here. */
static void a_forest_of_stars_is_evened_by_whole_stars(void **state) {
  (void)state;
  enum { VERTICES = 20000 };
  static int32_t ends[2 * VERTICES];
  int64_t edges = 0;
  uint64_t random = 1;
  for (int32_t v = 1, hub = 0; v < VERTICES; v++) {
    if (v > hub + 1 && draw(&random, 5) == 0) hub = v;
    if (hub != v) memcpy(ends + 2 * edges++, (int32_t[]){hub, v}, 2 * sizeof *ends);
  }
  gcolor_graph *forest = NULL;
  assert_int_equal(gcolor_graph_from_edges(VERTICES, edges, ends, &forest, NULL), GCOLOR_OK);
  gcolor_result *result = test_solve(forest, "generations=1 balance=true");
  assert_true(test_is_coloring(forest, result->coloring, 1, 2) && gcolor_result_is_balanced(result));
  gcolor_result_destroy(result);
  gcolor_graph_destroy(forest);
}

static gcolor_graph *wheel_of(int32_t rim) {
  int32_t (*ends)[4] = calloc((size_t)rim, sizeof *ends);
  assert_non_null(ends);
  for (int32_t v = 0; v < rim; v++) memcpy(ends[v], (int32_t[]){v, (v + 1) % rim, v, rim}, sizeof *ends);
  gcolor_graph *wheel = NULL;
  assert_int_equal(gcolor_graph_from_edges(rim + 1, 2 * (int64_t)rim, (const int32_t *)ends, &wheel, NULL), GCOLOR_OK);
  free(ends);
  return wheel;
}

/* The hub has a class to itself, and the rim is to share the other three evenly. */
static void balance_that_cannot_be_had_ends_with_the_nearest(void **state) {
  (void)state;
  const int32_t rims[] = {21, 60003};
  for (int i = 0; i < 2; i++) {
    gcolor_graph *wheel = wheel_of(rims[i]);
    gcolor_result *result = test_solve(wheel, "generations=2 balance=true");
    assert_true(test_is_coloring(wheel, result->coloring, 1, 4) && !gcolor_result_is_balanced(result));
    int32_t sizes[5] = {0};
    for (int32_t v = 0; v < rims[i]; v++) assert_true(++sizes[result->coloring[v]] <= rims[i] / 3);
    gcolor_result_destroy(result);
    gcolor_graph_destroy(wheel);
  }
}

/* A wheel with a rim of 9 is even in 6 colors, and in no fewer. */
static void balance_takes_the_colors_that_the_target_spares(void **state) {
  (void)state;
  gcolor_graph *wheel = wheel_of(9);
  for (int32_t target = 4; target <= 7; target++) {
    char settings[64];
    (void)snprintf(settings, sizeof settings, "generations=12 balance=true colors=%d", target);
    gcolor_result *result = test_solve(wheel, settings);
    assert_true(result->colors <= smaller(target, 6) && test_is_coloring(wheel, result->coloring, 1, result->colors));
    assert_int_equal(gcolor_result_is_balanced(result) != 0, target >= 6);
    gcolor_result_destroy(result);
  }
  gcolor_graph_destroy(wheel);
}

static int stop_at_zero(gcolor_event event, const gcolor_result *so_far, void *left) {
  (void)so_far;
  return event == GCOLOR_EVENT_COLORING && --*(int *)left <= 0;
}

static void a_stopped_run_has_a_valid_result(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(150, 50, 1);
  const char *const settings[] = {"generations=3 balance=true", "generations=3 slots=15 capacity=10"};
  for (int i = 0; i < 2; i++)
    for (int events = 1; events <= 4; events++) {
      const gcolor_options options = test_options(settings[i]);
      gcolor_result *result = NULL;
      int left = events;
      assert_int_equal(gcolor_solve(graph, &options, stop_at_zero, &left, &result, NULL), GCOLOR_OK);
      assert_int_equal(strcmp(gcolor_result_stop(result), "signal") == 0, left <= 0);
      assert_int_equal(test_conflicts(graph, result->coloring), gcolor_result_clashes(result));
      for (int32_t slot = 0; slot < result->slots; slot++) assert_int_equal(result->loads[slot], 10);
      gcolor_result_destroy(result);
    }
  gcolor_graph_destroy(graph);
}

static bool always(void *context) {
  (void)context;
  return true;
}

static void the_greedy_heeds_its_meter(void **state) {
  (void)state;
  enum { ITEMS = 1000 };
  static int32_t placed[ITEMS];
  gcolor_graph *graph = test_graph_cycle(ITEMS);
  const gcolor_options options = test_options("slots=1000 capacity=1");
  problem posed;
  class_problem classes;
  assert_int_equal(problem_create(graph, &options, &posed, NULL), GCOLOR_OK);
  assert_int_equal(class_problem_create(&posed, graph, ITEMS, NULL, &classes, NULL), GCOLOR_OK);
  work_meter impatient = {.request = {always, NULL}}, brief = {0}, thorough = {0};
  bool fits = true;
  fill_ints(placed, ITEMS, UNPLACED);
  assert_int_equal(place_greedily(&classes, &impatient, placed, &fits, NULL), GCOLOR_OK);
  assert_true(impatient.stopped && !fits);
  for (int32_t item = 0; item < ITEMS; item++) placed[item] = item;
  assert_int_equal(improve_greedily(&classes, NULL, 1, 1, &brief, placed, NULL), GCOLOR_OK);
  assert_int_equal(improve_greedily(&classes, NULL, 1, INT64_MAX, &thorough, placed, NULL), GCOLOR_OK);
  assert_true(0 < brief.work && brief.work < thorough.work);
  class_problem_destroy(&classes);
  problem_destroy(&posed);
  gcolor_graph_destroy(graph);
}

static void counted_runs_do_not_depend_on_the_cores(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(60, 50, 1);
  gcolor_result *one = test_solve(graph, "generations=14 slots=8 capacity=9 balance=true"),
                *three = test_solve(graph, "generations=14 slots=8 capacity=9 balance=true jobs=3");
  assert_true(gcolor_result_clashes(one) > gcolor_result_clash_bound(one));
  assert_memory_equal(one->coloring, three->coloring, 60 * sizeof *one->coloring);
  gcolor_result_destroy(one);
  gcolor_result_destroy(three);
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(timetables_have_the_least_clashes_and_then_the_least_spread),
                                     cmocka_unit_test(the_ants_find_the_least_clashes),
                                     cmocka_unit_test(balanced_colorings_are_the_evenest_in_the_fewest_colors),
                                     cmocka_unit_test(balance_evens_the_classes_and_adds_no_color),
                                     cmocka_unit_test(a_forest_of_stars_is_evened_by_whole_stars),
                                     cmocka_unit_test(balance_that_cannot_be_had_ends_with_the_nearest),
                                     cmocka_unit_test(balance_takes_the_colors_that_the_target_spares),
                                     cmocka_unit_test(a_stopped_run_has_a_valid_result),
                                     cmocka_unit_test(the_greedy_heeds_its_meter),
                                     cmocka_unit_test(counted_runs_do_not_depend_on_the_cores)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

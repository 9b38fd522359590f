/* The SAT formula and the check of its clauses, against exhaustive search. */
#include "base/arrays.h"
#include "solver/bound/clique.h"
#include "solver/bound/sat/formula.h"
#include "solver/verify/clauses.h"
#include "tests/support/solving.h"

enum { MOST = 200, TINY = 6 };

static bool countdown(void *context) { return context && --*(int *)context < 0; }

/* With all of a largest clique, a half or a third, by the seed. */
static formula_plan plan_for(const gcolor_graph *graph, int32_t colors, uint64_t seed, int32_t *order) {
  clique_search *search = NULL;
  const int32_t greedy = test_greedy_coloring(graph, order);
  assert_int_equal(clique_search_create(graph, order, greedy, (vertex_set){0}, NEVER_STOP, &search, NULL), GCOLOR_OK);
  while (clique_search_advance(search, INT32_MAX, NEVER_STOP)) continue;
  vertex_set clique = clique_search_best(search);
  clique.size = smaller(clique.size, colors) / (int32_t)(1 + seed % 3);
  assert_true(choose_formula_order(graph, clique, order));
  clique_search_destroy(search);
  return (formula_plan){graph, order, clique.size, colors};
}

static clause_check *check_for(const formula_plan *plan, problem *posed, color_bound *bound) {
  clause_check *check = NULL;
  *posed = (problem){.graph = plan->graph, .items = plan->graph->vertices};
  *bound = (color_bound){plan->colors + 1, BOUND_SAT, {plan->order, posed->items}, {&plan->clique_size, 1}};
  assert_int_equal(clause_check_create(posed, bound, &check, NULL), GCOLOR_OK);
  return check;
}

static void expect_sound_clauses(coloring_formula *formula, const formula_plan *plan) {
  char *text = NULL;
  size_t length = 0, count = 0;
  FILE *stream = open_memstream(&text, &length);
  assert_true(stream && formula_print(formula, stream) && fclose(stream) == 0);
  problem posed;
  color_bound bound;
  clause_check *check = check_for(plan, &posed, &bound);
  int32_t literals[MOST];
  int64_t clauses = 0;
  for (char *rest = strchr(text, '\n'); rest[1];) {
    if ((literals[count++] = (int32_t)strtol(rest, &rest, 10)) != 0) continue;
    assert_true(clause_is_sound(check, literals, count - 1));
    count = 0;
    clauses++;
  }
  assert_int_equal(clauses, formula_clauses(formula));
  clause_check_destroy(check);
  free(text);
}

static void the_formula_holds_from_the_chromatic_number_up(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  for (uint64_t seed = 0; seed < 1500; seed++) {
    gcolor_graph *graph = test_graph_small(14, seed);
    const int32_t optimum = test_chromatic_number(graph);
    for (int32_t colors = larger(1, optimum - 1); colors <= optimum + 1; colors++) {
      int32_t order[MOST], coloring[MOST], used = 0;
      const formula_plan plan = plan_for(graph, colors, seed, order);
      coloring_formula *formula = formula_create(plan, 100000, NULL, (stop_request){countdown, NULL});
      expect_sound_clauses(formula, &plan);
      const sat_answer answer = formula_solve(formula, INT32_MAX, coloring, &used);
      if (answer != (colors < optimum ? SAT_REFUTED : SAT_SATISFIED)) fail_msg("seed %d, %d colors", (int)seed, colors);
      if (answer == SAT_SATISFIED) assert_true(used <= colors && test_is_coloring(graph, coloring, 0, used));
      formula_destroy(formula);
    }
    gcolor_graph_destroy(graph);
  }
}

static void the_formula_keeps_to_its_budgets(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  gcolor_graph *graph = test_graph_mycielski(8);
  int32_t order[MOST], coloring[MOST], used = 0;
  const formula_plan plan = plan_for(graph, 7, 0, order);
  int polls = 5;
  const stop_request stop = {countdown, &polls};
  assert_null(formula_create(plan, 100000, NULL, stop));
  polls = INT32_MAX;
  assert_null(formula_create(plan, 1000, NULL, stop));
  coloring_formula *formula = formula_create(plan, 100000, NULL, stop);
  assert_int_equal(formula_solve(formula, 100, coloring, &used), SAT_UNDECIDED);
  polls = 20;
  assert_int_equal(formula_solve(formula, INT32_MAX, coloring, &used), SAT_UNDECIDED);
  formula_destroy(formula);
  gcolor_graph_destroy(graph);
}

/* Clears `may_be_sound` for each clause that a proper coloring falsifies, if its colors first appear in order. */
static void falsify(const formula_plan *plan, int32_t *colors, int32_t place, int32_t used,
                    int32_t (*clauses)[TINY + 1], int32_t count, bool *may_be_sound) {
  for (int32_t i = 0; place == TINY && i < count; i++) {
    bool is_true = false;
    for (const int32_t *literal = clauses[i]; *literal; literal++)
      is_true |= (colors[(abs(*literal) - 1) / plan->colors] == (abs(*literal) - 1) % plan->colors) == (*literal > 0);
    may_be_sound[i] &= is_true;
  }
  for (int32_t color = 0; place < TINY && color < smaller(used + 1, plan->colors); color++) {
    bool is_free = true;
    for (int32_t other = 0; other < place; other++)
      is_free &= colors[other] != color || !graph_adjacent(plan->graph, plan->order[other], plan->order[place]);
    colors[place] = color;
    if (is_free) falsify(plan, colors, place + 1, larger(used, color + 1), clauses, count, may_be_sound);
  }
}

/* Runs through places or through colors, as the real clauses do, with a slip now and then. */
static size_t draw_clause(int32_t places, int32_t colors, uint64_t *seed, int32_t *literals) {
  const size_t count = 1 + test_random(seed, 4), negated = test_random(seed, 3);
  const bool is_of_one_place = test_random(seed, 3) == 0;
  uint32_t place = test_random(seed, TINY), color = test_random(seed, TINY);
  for (size_t i = 0; i < count; i++) {
    const int32_t variable = (int32_t)place % places * colors + (int32_t)color % colors + 1;
    literals[i] = i < negated ? -variable : variable;
    place += test_random(seed, 3) == 0 ? test_random(seed, TINY) : !is_of_one_place;
    color += test_random(seed, 4) == 0 ? test_random(seed, TINY) : is_of_one_place;
  }
  literals[count] = 0;
  return count;
}

static void no_coloring_falsifies_a_clause_that_passes(void **state) {
  (void)state;
  enum { CLAUSES = 1500 };
  int32_t passed = 0, refused = 0;
  for (uint64_t trial = 0; trial < 300; trial++) {
    uint64_t seed = trial;
    gcolor_graph *graph = test_graph_random(TINY, 50, seed);
    int32_t order[TINY], colors[TINY] = {0}, clauses[CLAUSES][TINY + 1], count = 0;
    const formula_plan plan = plan_for(graph, test_chromatic_number(graph) + (int32_t)(trial % 2), trial, order);
    problem posed;
    color_bound bound;
    clause_check *check = check_for(&plan, &posed, &bound);
    bool may_be_sound[CLAUSES];
    for (int32_t i = 0; i < CLAUSES; i++) {
      may_be_sound[i] = true;
      count += clause_is_sound(check, clauses[count], draw_clause(TINY, plan.colors, &seed, clauses[count]));
    }
    falsify(&plan, colors, 0, 0, clauses, count, may_be_sound);
    for (int32_t i = 0; i < count; i++) assert_true(may_be_sound[i]);
    assert_false(clause_is_sound(check, colors, 0));
    assert_false(clause_is_sound(check, &(int32_t){-(TINY * plan.colors + 1)}, 1));
    passed += count;
    refused += CLAUSES - count;
    clause_check_destroy(check);
    gcolor_graph_destroy(graph);
  }
  assert_true(passed > 10000 && refused > 10000);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_formula_holds_from_the_chromatic_number_up),
                                     cmocka_unit_test(the_formula_keeps_to_its_budgets),
                                     cmocka_unit_test(no_coloring_falsifies_a_clause_that_passes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A league's plan, its choice of parents, and its end. */
#include "solver/search/colony/mating_pool.h"
#include "tests/support/solving.h"

enum { COLORS = 20, POOL = 16, DRAWS = 4000, FIRST_DIVERSITY = 100, COST = 50 };

static league founded(uint32_t failures, uint32_t seed) {
  league group = league_found(COLORS, step_noise(1, seed), failures, step_noise(2, seed));
  group.nests = group.ants = 1;
  return group;
}

/* Generations of four children each, with a cost that never improves. */
static void live_until(league *group, uint32_t age, uint32_t leftovers, int copies) {
  while (group->age < age) {
    for (int i = 0; i < 4; i++)
      league_count_child(group, &(ant_outcome){.cost = COST, .leftovers = leftovers}, true, i < copies);
    league_review(group);
  }
}

/* How many of 2 * DRAWS parents come from the half of a pool that is cheap, and whose own parents were close. */
static int cheap_parents(league group) {
  ant_state ants[POOL];
  const ant_state *pool[POOL];
  for (int32_t i = 0; i < POOL; i++) {
    ants[i] = (ant_state){.own = {i, COST + (uint32_t)i}, .leftovers = (uint32_t)i};
    pool[i] = &ants[i];
  }
  group.pool = pool;
  group.pool_size = POOL;
  int cheap = 0;
  for (uint64_t i = 0; i < DRAWS; i++) {
    ant_order order = {.stream = random_stream(1, group.age, i)};
    league_choose_parents(&group, &order);
    cheap += (order.mother < POOL / 2) + (order.father < POOL / 2);
  }
  return cheap;
}

static void a_young_colonys_league_hurries_and_stays_alone(void **state) {
  (void)state;
  for (uint32_t failures = 0; failures < 100; failures++) {
    const league group = founded(failures, failures);
    assert_int_equal(group.plan, 0);
    assert_false(league_is_open(&group, COLORS));
    assert_false(league_spent(&group));
  }
}

static void plans_and_room_grow_with_failures_within_their_limits(void **state) {
  (void)state;
  for (uint32_t seed = 0; seed < 50; seed++) {
    league before = founded(0, seed);
    for (uint32_t failures = 256; failures <= LONGEST_PLAN; failures *= 2) {
      const league group = founded(failures, seed);
      assert_in_range(group.plan, failures / 2, failures);
      assert_true(group.plan > before.plan);
      assert_true(group.room > before.room || group.room == LARGEST_LEAGUE);
      assert_in_range(group.room, 2, LARGEST_LEAGUE);
      before = group;
    }
    assert_int_equal(founded(UINT32_MAX, seed).plan, before.plan);
    assert_int_equal(founded(UINT32_MAX, seed).room, LARGEST_LEAGUE);
  }
}

static void a_league_is_open_while_it_is_young_and_has_room(void **state) {
  (void)state;
  league group = founded(1000, 0), full = group;
  full.ants = full.room;
  assert_true(league_is_open(&group, COLORS));
  assert_false(league_is_open(&group, COLORS - 1));
  assert_false(league_is_open(&full, COLORS));
  live_until(&group, group.plan / 2, FIRST_DIVERSITY, 0);
  assert_false(league_is_open(&group, COLORS));
}

/* Chance would give DRAWS cheap parents; the best of four gives 15/8 of that, and the worse of two a half. */
static void cheap_parents_win_above_the_plan_and_distant_ones_below(void **state) {
  (void)state;
  league above = founded(1000, 0);
  live_until(&above, above.plan / 4, FIRST_DIVERSITY, 0);
  league below = above;
  live_until(&above, above.plan / 2, FIRST_DIVERSITY, 0);
  live_until(&below, below.plan / 2, FIRST_DIVERSITY / 10, 0);
  assert_in_range(cheap_parents(above), DRAWS * 7 / 4, 2 * DRAWS);
  assert_in_range(cheap_parents(below), DRAWS * 2 / 5, DRAWS * 3 / 5);
}

static void mother_and_father_differ_unless_the_pool_has_one_ant(void **state) {
  (void)state;
  const ant_state ants[] = {{.own = {7, 1}}, {.own = {8, 2}}, {.own = {9, 3}}};
  const ant_state *pool[] = {&ants[0], &ants[1], &ants[2]};
  league group = founded(0, 0);
  group.pool = pool;
  for (group.pool_size = 1; group.pool_size <= 3; group.pool_size++)
    for (uint64_t i = 0; i < DRAWS; i++) {
      ant_order order = {.stream = random_stream(1, 0, i)};
      league_choose_parents(&group, &order);
      assert_in_range(order.mother, 7, 6 + group.pool_size);
      assert_in_range(order.father, 7, 6 + group.pool_size);
      assert_int_equal(order.mother == order.father, group.pool_size == 1);
    }
}

static void a_stalled_league_is_spent_only_after_its_plan(void **state) {
  (void)state;
  league group = founded(1000, 0);
  while (group.age < group.plan + LEAST_PATIENCE) {
    live_until(&group, group.age + 1, FIRST_DIVERSITY, 0);
    assert_false(league_spent(&group));
  }
  live_until(&group, group.age + 1, FIRST_DIVERSITY, 0);
  assert_true(league_spent(&group));
}

static void a_converged_league_is_spent_at_once(void **state) {
  (void)state;
  league group = founded(1000, 0);
  live_until(&group, 10, FIRST_DIVERSITY, 2);
  assert_false(league_spent(&group));
  live_until(&group, 11, 0, 3);
  assert_true(league_spent(&group));
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_young_colonys_league_hurries_and_stays_alone),
                                     cmocka_unit_test(plans_and_room_grow_with_failures_within_their_limits),
                                     cmocka_unit_test(a_league_is_open_while_it_is_young_and_has_room),
                                     cmocka_unit_test(cheap_parents_win_above_the_plan_and_distant_ones_below),
                                     cmocka_unit_test(mother_and_father_differ_unless_the_pool_has_one_ant),
                                     cmocka_unit_test(a_stalled_league_is_spent_only_after_its_plan),
                                     cmocka_unit_test(a_converged_league_is_spent_at_once)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

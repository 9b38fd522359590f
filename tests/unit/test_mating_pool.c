/* A pool's plan, its choice of parents, and its end. */
#include "solver/search/colony/mating_pool.h"
#include "tests/support/solving.h"

enum { COLORS = 20, POOL = 16, DRAWS = 4000, FIRST_DIVERSITY = 100, COST = 50 };

static mating_pool founded(uint32_t failures, uint32_t seed) {
  mating_pool pool = pool_found(COLORS, step_noise(1, seed), failures, step_noise(2, seed));
  pool.ants = 1;
  return pool;
}

/* Generations of four children each, with a cost that never improves. */
static void live_until(mating_pool *pool, uint32_t age, uint32_t leftovers, int copies) {
  while (pool->age < age) {
    for (int i = 0; i < 4; i++)
      pool_count_child(pool, &(ant_outcome){.cost = COST, .leftovers = leftovers}, true, i < copies);
    pool_review(pool);
  }
}

/* How many of 2 * DRAWS parents come from the half of a pool that is cheap, and whose own parents were close. */
static int cheap_parents(mating_pool pool) {
  ant_state ants[POOL];
  const ant_state *members[POOL];
  for (int32_t i = 0; i < POOL; i++) {
    ants[i] = (ant_state){.slot = i, .cost = COST + (uint32_t)i, .leftovers = (uint32_t)i};
    members[i] = &ants[i];
  }
  pool.members = members;
  pool.member_count = POOL;
  int cheap = 0;
  for (uint64_t i = 0; i < DRAWS; i++) {
    ant_order order = {.stream = random_stream(1, pool.age, i)};
    pool_choose_parents(&pool, &order);
    cheap += (order.mother < POOL / 2) + (order.father < POOL / 2);
  }
  return cheap;
}

static void a_young_colonys_pool_has_no_plan_and_stays_alone(void **state) {
  (void)state;
  for (uint32_t failures = 0; failures < 100; failures++) {
    const mating_pool pool = founded(failures, failures);
    assert_int_equal(pool.plan, 0);
    assert_false(pool_is_open(&pool, COLORS));
    assert_false(pool_spent(&pool));
  }
}

static void plans_and_room_grow_with_failures_within_their_limits(void **state) {
  (void)state;
  for (uint32_t seed = 0; seed < 50; seed++) {
    mating_pool before = founded(0, seed);
    for (uint32_t failures = 256; failures <= LONGEST_PLAN; failures *= 2) {
      const mating_pool pool = founded(failures, seed);
      assert_in_range(pool.plan, failures / 2, failures);
      assert_true(pool.plan > before.plan);
      assert_true(pool.room > before.room || pool.room == LARGEST_POOL);
      assert_in_range(pool.room, 2, LARGEST_POOL);
      before = pool;
    }
    assert_int_equal(founded(UINT32_MAX, seed).plan, before.plan);
    assert_int_equal(founded(UINT32_MAX, seed).room, LARGEST_POOL);
  }
}

static void a_pool_is_open_while_it_is_young_and_has_room(void **state) {
  (void)state;
  mating_pool pool = founded(1000, 0), full = pool;
  full.ants = full.room;
  assert_true(pool_is_open(&pool, COLORS));
  assert_false(pool_is_open(&pool, COLORS - 1));
  assert_false(pool_is_open(&full, COLORS));
  live_until(&pool, pool.plan / 2, FIRST_DIVERSITY, 0);
  assert_false(pool_is_open(&pool, COLORS));
}

/* Chance would give DRAWS cheap parents; the best of four gives 15/8 of that, and the worse of two a half. */
static void cheap_parents_win_above_the_plan_and_distant_ones_below(void **state) {
  (void)state;
  mating_pool above = founded(1000, 0);
  live_until(&above, above.plan / 4, FIRST_DIVERSITY, 0);
  mating_pool below = above;
  live_until(&above, above.plan / 2, FIRST_DIVERSITY, 0);
  live_until(&below, below.plan / 2, FIRST_DIVERSITY / 10, 0);
  assert_in_range(cheap_parents(above), DRAWS * 7 / 4, 2 * DRAWS);
  assert_in_range(cheap_parents(below), DRAWS * 2 / 5, DRAWS * 3 / 5);
}

static void mother_and_father_differ_unless_the_pool_has_one_ant(void **state) {
  (void)state;
  const ant_state ants[] = {{.slot = 7, .cost = 1}, {.slot = 8, .cost = 2}, {.slot = 9, .cost = 3}};
  const ant_state *members[] = {&ants[0], &ants[1], &ants[2]};
  mating_pool pool = founded(0, 0);
  pool.members = members;
  for (pool.member_count = 1; pool.member_count <= 3; pool.member_count++)
    for (uint64_t i = 0; i < DRAWS; i++) {
      ant_order order = {.stream = random_stream(1, 0, i)};
      pool_choose_parents(&pool, &order);
      assert_in_range(order.mother, 7, 6 + pool.member_count);
      assert_in_range(order.father, 7, 6 + pool.member_count);
      assert_int_equal(order.mother == order.father, pool.member_count == 1);
    }
}

static void a_stalled_pool_is_spent_only_after_its_plan(void **state) {
  (void)state;
  mating_pool pool = founded(1000, 0);
  while (pool.age < pool.plan + LEAST_PATIENCE) {
    live_until(&pool, pool.age + 1, FIRST_DIVERSITY, 0);
    assert_false(pool_spent(&pool));
  }
  live_until(&pool, pool.age + 1, FIRST_DIVERSITY, 0);
  assert_true(pool_spent(&pool));
}

static void a_converged_pool_is_spent_at_once(void **state) {
  (void)state;
  mating_pool pool = founded(1000, 0);
  live_until(&pool, 10, FIRST_DIVERSITY, 2);
  assert_false(pool_spent(&pool));
  live_until(&pool, 11, 0, 3);
  assert_true(pool_spent(&pool));
}

static void a_sole_pool_has_a_plan_at_once_and_stays_open(void **state) {
  (void)state;
  mating_pool pool = pool_found_sole(COLORS, 0, 0, 1000);
  assert_true(pool_found_sole(COLORS, 0, 0, 10).plan > OPENING);
  assert_true(pool_found_sole(COLORS, 0, 0, 500).plan < pool.plan);
  assert_true(pool_found_sole(COLORS, 0, 100, 1000).plan > pool.plan);
  assert_int_equal(pool_found_sole(COLORS, 0, UINT32_MAX, 1000).plan, LONGEST_PLAN);
  pool.ants = LARGE_COLONY;
  live_until(&pool, pool.plan, FIRST_DIVERSITY, 0);
  assert_true(pool_is_open(&pool, COLORS));
  assert_false(pool_is_open(&pool, COLORS - 1));
}

static void only_a_sole_pool_cuts_its_searches_and_only_while_it_lags(void **state) {
  (void)state;
  enum { MOVES = 10000 };
  mating_pool sole = pool_found_sole(COLORS, 0, 0, 1000), other = founded(1000, 0);
  live_until(&sole, 2 * OPENING, FIRST_DIVERSITY, 0);
  assert_int_equal(pool_search_length(&sole, MOVES), MOVES);
  live_until(&sole, sole.plan / 2, FIRST_DIVERSITY, 0);
  assert_in_range(pool_search_length(&sole, MOVES), SHORTEST_SEARCH, MOVES / 2);
  assert_int_equal(pool_search_length(&sole, SHORTEST_SEARCH), SHORTEST_SEARCH);
  live_until(&sole, sole.plan, FIRST_DIVERSITY / 10, 0);
  assert_int_equal(pool_search_length(&sole, MOVES), MOVES);
  live_until(&other, other.plan, FIRST_DIVERSITY, 0);
  assert_int_equal(pool_search_length(&other, MOVES), MOVES);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_young_colonys_pool_has_no_plan_and_stays_alone),
                                     cmocka_unit_test(plans_and_room_grow_with_failures_within_their_limits),
                                     cmocka_unit_test(a_pool_is_open_while_it_is_young_and_has_room),
                                     cmocka_unit_test(cheap_parents_win_above_the_plan_and_distant_ones_below),
                                     cmocka_unit_test(mother_and_father_differ_unless_the_pool_has_one_ant),
                                     cmocka_unit_test(a_stalled_pool_is_spent_only_after_its_plan),
                                     cmocka_unit_test(a_converged_pool_is_spent_at_once),
                                     cmocka_unit_test(a_sole_pool_has_a_plan_at_once_and_stays_open),
                                     cmocka_unit_test(only_a_sole_pool_cuts_its_searches_and_only_while_it_lags)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

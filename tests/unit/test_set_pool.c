/* What extraction keeps on the host: the pool of sets, covers by its sets, and the estimate that prices them. */
#include "solver/search/extraction/cover.h"
#include "solver/search/extraction/estimate.h"
#include "tests/support/solving.h"

#include <math.h>

static bool add(set_pool *pool, const uint16_t *members, uint32_t size, int32_t weight) {
  bool is_new;
  assert_int_equal(set_pool_add(pool, members, size, weight, &is_new, NULL), GCOLOR_OK);
  return is_new;
}

static void a_pool_keeps_the_heaviest_sets_once(void **state) {
  (void)state;
  enum { SETS = 1000, CAPACITY = 50 };
  set_pool pool = {0};
  assert_int_equal(set_pool_reset(&pool, CAPACITY, 0, NULL), GCOLOR_OK);
  for (int32_t i = 0; i < 2 * SETS; i++) {
    const uint16_t first = (uint16_t)(i * 7 % SETS), members[] = {first, first + 1, first + 2};
    const bool is_new = add(&pool, members, 1 + first % 3U, first + 1);
    if (first >= SETS - CAPACITY) assert_int_equal(is_new, i < SETS);
  }
  assert_int_equal(set_pool_trim(&pool, NULL), GCOLOR_OK);
  assert_int_equal(pool.sets.count, CAPACITY);
  for (int32_t i = 0; i < CAPACITY; i++) {
    const pooled_set *set = &pool.sets.data[i];
    assert_int_equal(set->weight, SETS - i);
    assert_int_equal(set->size, 1 + (SETS - 1 - i) % 3);
    for (uint32_t m = 0; m < set->size; m++)
      assert_int_equal(pool.members.data[set->start + m], (uint32_t)set->weight - 1 + m);
  }
  set_pool_destroy(&pool);
}

static bool can_cover(const uint32_t *masks, int32_t sets, uint32_t open, uint32_t more) {
  for (int32_t i = 0; open && more > 0 && i < sets; i++)
    if (masks[i] & open & -open && can_cover(masks, sets, open & ~masks[i], more - 1)) return true;
  return open == 0;
}

static void covers_agree_with_exhaustive_search(void **state) {
  (void)state;
  enum { SETS = 40, LARGEST = 4, TRIALS = 300 };
  uint64_t random = 1;
  int found = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    const uint32_t vertices = 10 + test_random(&random, 8), colors = (vertices + LARGEST - 1) / LARGEST;
    uint32_t masks[SETS] = {0};
    set_pool pool = {0};
    assert_int_equal(set_pool_reset(&pool, SETS, 0, NULL), GCOLOR_OK);
    for (int32_t i = 0; i < SETS; i++) {
      while (__builtin_popcount(masks[i]) < LARGEST - i % 2) masks[i] |= 1U << test_random(&random, vertices);
      uint16_t members[LARGEST];
      uint32_t size = 0;
      for (uint32_t v = 0; v < vertices; v++)
        if (masks[i] >> v & 1) members[size++] = (uint16_t)v;
      add(&pool, members, size, 1);
    }
    cover_search search = {0};
    assert_int_equal(cover_start(&pool, vertices, LARGEST, &search, NULL), GCOLOR_OK);
    while (!search.found && search.levels.count > 0) assert_int_equal(cover_advance(&search, 50, NULL), GCOLOR_OK);
    assert_int_equal(search.found, can_cover(masks, SETS, (1U << vertices) - 1, colors));
    for (uint32_t v = 0; search.found && v < vertices; v++) assert_in_range(search.class_of[v], 0, colors - 1);
    found += search.found;
    cover_destroy(&search);
    set_pool_destroy(&pool);
  }
  assert_in_range(found, TRIALS / 10, TRIALS * 9 / 10);
}

static void the_estimate_is_near_the_best_known_colorings(void **state) {
  (void)state;
  const double known[][3] = {{500, 0.5, 47}, {1000, 0.1, 20}, {1000, 0.5, 82}, {2000, 0.5, 145}, {2000, 0.9, 400}};
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    assert_true(fabs(estimated_colors(known[i][0], known[i][1] * pairs_of(known[i][0])) - known[i][2]) <
                1 + known[i][2] / 50);
    const marginal_prices prices = prices_at(known[i][0], known[i][1]);
    assert_true(prices.edge > 0 && prices.vertex > 0 && prices.vertex < known[i][2] / known[i][0]);
  }
  for (int power = -20; power < 60; power++)
    assert_true(fabs(portable_log(pow(1.7, power)) - power * log(1.7)) < 1e-12);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_pool_keeps_the_heaviest_sets_once),
                                     cmocka_unit_test(covers_agree_with_exhaustive_search),
                                     cmocka_unit_test(the_estimate_is_near_the_best_known_colorings)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

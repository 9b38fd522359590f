/* The walkers and the packer against their CPU twins: the same orders must leave the same sets and packings. */
#include "tests/support/extraction_trial.h"
#include "tests/support/graphs.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { WALKERS = 7, REPLICAS = 3 };

static void expect_same_walks(extraction_trial *gpu, extraction_trial *cpu, walk_order *order) {
  for (int slice = 0; slice < 2; slice++, order->first_step += order->steps) {
    assert_true(extraction_trial_walk(cpu, *order) > 0);
    extraction_trial_walk(gpu, *order);
    assert_memory_equal(gpu->finds, cpu->finds, sizeof *cpu->finds * cpu->view.walkers * order->finds * order->stride);
  }
}

static void expect_walkers_match(gcolor_graph *graph, uint32_t steps, uint32_t stride) {
  extraction_trial *gpu = extraction_trial_open(true, 0, graph, WALKERS, 1, WARP);
  extraction_trial *cpu = extraction_trial_open(false, 0, graph, WALKERS, 1, WARP);
  walk_order order = {
      .stream = 5, .steps = steps, .period = 7, .finds = least(MOST_FINDS, FIND_CELLS / stride), .stride = stride};
  expect_same_walks(gpu, cpu, &order);
  extraction_trial_close(gpu);
  extraction_trial_close(cpu);
  gcolor_graph_destroy(graph);
}

/* One to four words for a thread, and then two and three warps. */
static void walkers_match_at_every_width(void **state) {
  (void)state;
  if (!trial_has_gpu()) skip();
  const int32_t sizes[] = {5, 32, 33, 1024, 1025, 3000, 4096, 4097, 8200};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
    expect_walkers_match(test_graph_random(sizes[i], 50, i), 300, 24);
}

/* In turn: counts past 32 in one warp and in two, sets cut to fit their places, steps with no candidate, and sixteen
 * warps. */
static void walkers_match_on_unusual_graphs(void **state) {
  (void)state;
  if (!trial_has_gpu()) skip();
  expect_walkers_match(test_graph_planted(600, 6, 50, 1), 600, 128);
  expect_walkers_match(test_graph_planted(4200, 50, 50, 1), 300, 128);
  expect_walkers_match(test_graph_random(500, 5, 2), 400, 16);
  expect_walkers_match(test_graph_planted(60, 10, 100, 3), 300, 8);
  expect_walkers_match(test_graph_complete(3), 50, 2);
  gcolor_graph *cycle = test_graph_cycle(EXTRACT_MAX_VERTICES);
  extraction_trial *run[2];
  for (int on_gpu = 0; on_gpu < 2; on_gpu++) {
    run[on_gpu] = extraction_trial_open(on_gpu, 0, cycle, 1, 1, WARP);
    assert_int_equal(
        extraction_trial_walk(
            run[on_gpu],
            (walk_order){.steps = 30000, .period = 9, .threshold = 28000000, .finds = 1, .stride = FIND_CELLS}),
        1);
  }
  assert_memory_equal(run[0]->finds, run[1]->finds, FIND_CELLS * sizeof *run[0]->finds);
  extraction_trial_close(run[0]);
  extraction_trial_close(run[1]);
  gcolor_graph_destroy(cycle);
}

static void expect_packers_match(const gcolor_graph *graph, uint32_t smallest, uint32_t stride, size_t shared_limit) {
  const uint32_t slots = (uint32_t)padded(graph->vertices / 2), vertices = (uint32_t)graph->vertices;
  extraction_trial *gpu = extraction_trial_open(true, shared_limit, graph, 4 * WALKERS, REPLICAS, slots);
  extraction_trial *cpu = extraction_trial_open(false, 0, graph, 4 * WALKERS, REPLICAS, slots);
  walk_order walk = {.steps = 200, .period = 8, .finds = MOST_FINDS, .stride = stride};
  expect_same_walks(gpu, cpu, &walk);
  extraction_trial_pool(gpu, walk, smallest);
  pack_order order = extraction_trial_pool(cpu, walk, smallest);
  for (uint32_t slice = 0; slice < 2; slice++) {
    extraction_trial_pack(gpu, &order, slice);
    extraction_trial_pack(cpu, &order, slice);
    assert_memory_equal(gpu->outcomes, cpu->outcomes, REPLICAS * sizeof *cpu->outcomes);
    for (uint32_t replica = 0; replica < REPLICAS; replica++) {
      const packing got = extraction_trial_packing(gpu, &order, replica);
      const packing want = extraction_trial_packing(cpu, &order, replica);
      assert_true(cpu->outcomes[replica].classes > 1);
      assert_memory_equal(got.slot_of, want.slot_of, vertices * sizeof *want.slot_of);
      assert_memory_equal(got.size, want.size, slots * sizeof *want.size);
      assert_memory_equal(got.degree, want.degree, vertices * sizeof *want.degree);
    }
  }
  extraction_trial_close(gpu);
  extraction_trial_close(cpu);
}

/* The largest graph has more bytes in a row than a block has threads, and over 255 changes in its first round. */
static void packers_match_in_shared_memory_and_in_the_slab(void **state) {
  (void)state;
  if (!trial_has_gpu()) skip();
  gcolor_graph *dense = test_graph_random(300, 85, 1), *large = test_graph_random(4500, 40, 2);
  for (size_t shared_limit = 0; shared_limit <= 2048; shared_limit += 2048) {
    expect_packers_match(dense, 1, 8, shared_limit);
    expect_packers_match(dense, 3, 8, shared_limit);
    expect_packers_match(large, 15, 28, shared_limit);
  }
  gcolor_graph_destroy(dense);
  gcolor_graph_destroy(large);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(walkers_match_at_every_width),
                                     cmocka_unit_test(walkers_match_on_unusual_graphs),
                                     cmocka_unit_test(packers_match_in_shared_memory_and_in_the_slab)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

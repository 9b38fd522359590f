/* Capacitated tabu: the GPU must leave the CPU's colorings, records and outcomes. */
#include "tests/support/capacitated_trial.h"
#include "tests/support/solving.h"

static void expect_twins(const capacitated_case *cases, size_t count, size_t shared_limit) {
  for (size_t i = 0; i < count; i++) {
    capacitated_trial gpu = capacitated_trial_open(cases[i]), cpu = capacitated_trial_open(cases[i]);
    capacitated_trial_run(&gpu, true, shared_limit);
    capacitated_trial_run(&cpu, false, 0);
    if (!capacitated_trials_agree(&gpu, &cpu)) fail_msg("case %zu differs", i);
    capacitated_trial_close(&gpu);
    capacitated_trial_close(&cpu);
  }
}

static const capacitated_case sizes[] = {
    {1, 0, 1, 0, 1, false, 5, 20000},        {2, 100, 2, 0, 1, false, 5, 200000},
    {31, 60, 5, 9, 20, true, 20, 500000},    {32, 60, 7, 0, 1, false, 20, 500000},
    {33, 98, 31, 3, 1, true, 20, 500000},    {70, 90, 33, 0, 5, false, 300, 200000},
    {513, 50, 50, 0, 1, false, 10, 4000000}, {1100, 60, 70, 9, 50, true, 5, 9000000}};

static void it_matches_around_warps_and_blocks(void **state) {
  (void)state;
  if (!trial_has_gpu()) skip();
  expect_twins(sizes, sizeof sizes / sizeof *sizes, 0);
}

static void it_matches_where_the_table_exceeds_shared_memory(void **state) {
  (void)state;
  if (!trial_has_gpu()) skip();
  expect_twins(sizes, sizeof sizes / sizeof *sizes, 2048);
}

/* The first has nearly the most weight that a cell of 16 bits holds. */
static void it_matches_with_large_weights_and_sizes(void **state) {
  (void)state;
  if (!trial_has_gpu()) skip();
  const capacitated_case cases[] = {{40, 100, 2, 1300, 1, false, 20, 400000},
                                    {60, 70, 4, 130000, 8000000, true, 20, 400000}};
  expect_twins(cases, sizeof cases / sizeof *cases, 0);
}

static void whole_runs_match(void **state) {
  (void)state;
  if (!trial_has_gpu()) skip();
  const char *const settings[][2] = {{"backend=gpu slots=14 capacity=9 balance=true threads=6 generations=40",
                                      "backend=cpu slots=14 capacity=9 balance=true threads=6 generations=40 jobs=3"},
                                     {"backend=gpu balance=true threads=6 generations=20",
                                      "backend=cpu balance=true threads=6 generations=20 jobs=3"}};
  gcolor_graph *graph = test_graph_random(120, 50, 1);
  for (int i = 0; i < 2; i++) {
    gcolor_result *on_gpu = test_solve(graph, settings[i][0]), *on_cpu = test_solve(graph, settings[i][1]);
    assert_true(on_gpu->search.on_gpu && on_gpu->search.generations == on_cpu->search.generations);
    assert_memory_equal(on_gpu->coloring, on_cpu->coloring, (size_t)graph->vertices * sizeof *on_cpu->coloring);
    gcolor_result_destroy(on_gpu);
    gcolor_result_destroy(on_cpu);
  }
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(it_matches_around_warps_and_blocks),
                                     cmocka_unit_test(it_matches_where_the_table_exceeds_shared_memory),
                                     cmocka_unit_test(it_matches_with_large_weights_and_sizes),
                                     cmocka_unit_test(whole_runs_match)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A run's deadlines. These tests move the run's clock, and never wait for it. */
#include "base/tuning.h"
#include "solver/poll.h"
#include "tests/support/solving.h"

#include <math.h>

enum { VERTICES = 6 };

static const int32_t six_colors[] = {1, 2, 3, 4, 5, 6}, four_colors[] = {1, 2, 1, 2, 3, 4}, edge[] = {0, 1};

typedef struct {
  gcolor_graph *graph;
  solver_run run;
} fixture;

static int make_fixture(void **state) {
  fixture *f = *state = calloc(1, sizeof *f);
  if (f) f->graph = test_graph_cycle(VERTICES);
  return !f;
}

static int destroy_fixture(void **state) {
  fixture *f = *state;
  gcolor_result_destroy(run_end(&f->run, GCOLOR_OK));
  gcolor_graph_destroy(f->graph);
  free(f);
  return 0;
}

static solver_run *begin(void **state, const char *settings) {
  fixture *f = *state;
  const gcolor_options options = test_options(settings);
  assert_int_equal(run_begin(&f->run, f->graph, &options, NULL, NULL, NULL), GCOLOR_OK);
  return &f->run;
}

static void set_clock(solver_run *run, double seconds) { run->started = clock_seconds() - seconds; }

static void offer_at(solver_run *run, double seconds, const int32_t *colors) {
  set_clock(run, seconds);
  assert_int_equal(run_offer_coloring(run, colors, NULL), GCOLOR_OK);
}

static void offer_edge_at(solver_run *run, double seconds) {
  set_clock(run, seconds);
  assert_int_equal(run_offer_bound(run, clique_bound((vertex_set){edge, 2}), NULL), GCOLOR_OK);
}

static stop_reason halt_at(solver_run *run, double seconds) {
  set_clock(run, seconds);
  run_poll(run);
  return run->halt;
}

static bool finishing_stops_at(solver_run *run, double seconds) {
  set_clock(run, seconds);
  return run_finishing(run).poll(run);
}

static void each_gain_renews_patience(void **state) {
  solver_run *run = begin(state, "patience=1000");
  offer_at(run, 0, six_colors);
  offer_at(run, 900, four_colors);
  assert_int_equal(halt_at(run, 1800), STOP_RUNNING);
  assert_true(0 < run_seconds_left(run) && run_seconds_left(run) < 200);
  offer_edge_at(run, 1800);
  offer_at(run, 2700, six_colors);
  offer_edge_at(run, 2700);
  assert_int_equal(halt_at(run, 2700), STOP_RUNNING);
  assert_int_equal(halt_at(run, 2900), STOP_PATIENCE);
}

static void finishing_work_has_a_grace_after_the_limit(void **state) {
  solver_run *run = begin(state, "time-limit=1000");
  offer_at(run, 0, six_colors);
  assert_int_equal(halt_at(run, 1000), STOP_TIME);
  assert_true(!finishing_stops_at(run, 1000) || run_seconds(run) >= 1000 + GRACE_SECONDS);
  assert_true(finishing_stops_at(run, 1001));
}

static void the_grace_starts_no_sooner_than_the_first_coloring(void **state) {
  solver_run *run = begin(state, "time-limit=0");
  assert_false(finishing_stops_at(run, 500));
  offer_at(run, 1000, six_colors);
  assert_false(finishing_stops_at(run, 900));
  assert_true(finishing_stops_at(run, run->first_colored_at + 1));
  assert_int_equal(run->halt, STOP_TIME);
}

static void a_finishing_turn_has_the_whole_budget_and_no_search(void **state) {
  solver_run *run = begin(state, "time-limit=1000");
  offer_at(run, 0, six_colors);
  run_begin_finishing_turn(run);
  assert_true(run_halted(run) && !finishing_stops_at(run, 900));
  run_begin_turn(run, INFINITY);
  assert_int_equal(halt_at(run, 900), STOP_RUNNING);
}

static void a_counted_run_finishes_its_work(void **state) {
  solver_run *run = begin(state, "generations=1 balance=true");
  offer_at(run, 0, six_colors);
  run->steps = 1;
  assert_int_equal(halt_at(run, 0), STOP_GENERATIONS);
  assert_false(finishing_stops_at(run, 1e6));
}

static void balancing_has_a_share_of_the_limit(void **state) {
  solver_run *run = begin(state, "time-limit=1000 balance=true");
  offer_at(run, 0, (int32_t[]){1, 2, 1, 3, 1, 4});
  assert_int_equal(halt_at(run, 600), STOP_RUNNING);
  assert_int_equal(halt_at(run, 800), STOP_TIME);
  assert_true(run_begin_evening(run));
  assert_int_equal(halt_at(run, 900), STOP_RUNNING);
  assert_false(finishing_stops_at(run, 900));
  assert_true(finishing_stops_at(run, 1001));
}

static void a_refuted_target_shortens_the_limit_that_the_caller_sees(void **state) {
  solver_run *run = begin(state, "time-limit=none colors=1 balance=true");
  assert_true(isinf(run->result->time_limit));
  offer_edge_at(run, 1000);
  assert_true(run->result->time_limit < 1100);
  assert_true(1000 < run_deadline(run) && run_deadline(run) < run->result->time_limit);
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, make_fixture, destroy_fixture)

int main(void) {
  const struct CMUnitTest tests[] = {WITH_FIXTURE(each_gain_renews_patience),
                                     WITH_FIXTURE(finishing_work_has_a_grace_after_the_limit),
                                     WITH_FIXTURE(the_grace_starts_no_sooner_than_the_first_coloring),
                                     WITH_FIXTURE(a_finishing_turn_has_the_whole_budget_and_no_search),
                                     WITH_FIXTURE(a_counted_run_finishes_its_work),
                                     WITH_FIXTURE(balancing_has_a_share_of_the_limit),
                                     WITH_FIXTURE(a_refuted_target_shortens_the_limit_that_the_caller_sees)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

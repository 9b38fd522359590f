/* The methods together: in turns, on one thread, and on the several that a GPU run has. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/prover/threads.h"
#include "tests/support/solving.h"
#include "tests/support/towers.h"

#include <unistd.h>

typedef struct {
  const char *settings;
  bool on_gpu;
} setting;

static const setting settings[] = {{"generations=1", false}, {"jobs=1", false}, {"jobs=2", false}, {"jobs=5", true}};

/* Without a search beside it, so the prover alone must get from a greedy coloring to the optimum. */
static void expect_optimum(const gcolor_graph *graph, bool is_union, setting how, int32_t optimum) {
  const int32_t n = graph->vertices;
  const gcolor_options options = test_options(how.settings);
  solver_run run;
  assert_int_equal(run_begin(&run, graph, &options, NULL, NULL, NULL), GCOLOR_OK);
  run.result->search.on_gpu = how.on_gpu;
  run.stage_limit = 600; /* only keeps a failure from hanging */
  core_component whole = {.graph = graph, .vertices = new_ints(n), .coloring = new_ints(n), .is_union = is_union};
  for (int32_t v = 0; v < n; v++) whole.vertices[v] = v;
  whole.colors = test_greedy_coloring(graph, whole.coloring);
  prover_memory lasting = {.clique_slices = CLIQUE_SLICES};
  assert_int_equal(
      clique_search_create(graph, whole.coloring, whole.colors, (vertex_set){0}, NEVER_STOP, &lasting.cliques, NULL),
      GCOLOR_OK);
  prover_threads *threads = NULL;
  const prover_task task = {&lasting, &run.posed, &whole, whole.colors, 1, 0};
  assert_int_equal(prover_threads_create(&run, &task, &threads, NULL), GCOLOR_OK);
  int32_t bound = 1, colors = whole.colors;
  while (bound < colors && run_seconds(&run) < run.stage_limit) {
    const prover_findings *found = prover_threads_exchange(threads, bound);
    assert_int_equal(found->false_bound, 0);
    assert_true(test_is_clique(graph, found->clique, found->clique_size));
    if (found->bound.colors) assert_true(bound_holds(&run.posed, &found->bound, &(work_meter){0}));
    if (found->colors) assert_true(test_is_coloring(graph, found->coloring, 0, colors = found->colors));
    bound = larger(bound, larger(found->bound.colors, found->clique_size));
    usleep(100);
  }
  assert_true(bound == optimum && colors == optimum && prover_threads_have_decided(threads, 0));
  prover_threads_destroy(threads);
  clique_search_destroy(lasting.cliques);
  component_destroy(&whole);
  gcolor_result_destroy(run_end(&run, GCOLOR_OK));
}

static void every_schedule_reaches_the_optimum(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  for (uint64_t seed = 0; seed < 200; seed++) {
    gcolor_graph *graph = test_graph_random(16, 30 + (int)seed % 50, seed);
    expect_optimum(graph, false, settings[seed % 4], test_chromatic_number(graph));
    gcolor_graph_destroy(graph);
  }
}

static void a_union_is_refuted_and_colored_piece_by_piece(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  for (uint64_t seed = 0; seed < 40; seed++) {
    gcolor_graph *graph = test_graph_cycle(5);
    int32_t optimum = 3;
    for (uint64_t i = 0; i < 12; i++) {
      gcolor_graph *piece = test_graph_random(12 + (int32_t)i % 4, 45, 100 * seed + i);
      optimum = larger(optimum, test_chromatic_number(piece));
      graph = test_graph_union(graph, piece);
    }
    expect_optimum(graph, true, settings[seed % 4], optimum);
    gcolor_graph_destroy(graph);
  }
}

/* Whether three colors do for one of the random graphs is far too hard, and for the larger odd wheel it is easy. */
static void hard_pieces_do_not_hide_an_easy_one(void **state) {
  (void)state;
  if (!TEST_HAS_SAT) skip();
  enum { RIM = 1001 };
  int32_t ends[RIM][4];
  for (int32_t v = 0; v < RIM; v++) copy_ints(ends[v], (int32_t[]){v, RIM, v, (v + 1) % RIM}, 4);
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(RIM + 1, 2 * (int64_t)RIM, ends[0], &graph, NULL), GCOLOR_OK);
  for (uint64_t seed = 0; seed < 2; seed++)
    graph = test_graph_union(graph, test_graph_with_strays(test_graph_cycle(3), 997, 2400, seed));
  expect_optimum(graph, true, settings[0], 4);
  gcolor_graph_destroy(graph);
}

static void one_of_many_equal_components_proves_them_all(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_mycielski(4);
  enum { COPIES = 5000, VERTICES = 11, ENDS = 40 };
  int32_t *ends = new_ints((int64_t)COPIES * ENDS), count = 0;
  for (int32_t first = 0; first < COPIES * VERTICES; first += VERTICES)
    for (int32_t v = 0; v < VERTICES; v++)
      for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u) && u.vertex < v;) {
        ends[count++] = first + u.vertex;
        ends[count++] = first + v;
      }
  gcolor_graph_destroy(graph);
  assert_int_equal(gcolor_graph_from_edges(COPIES * VERTICES, count / 2, ends, &graph, NULL), GCOLOR_OK);
  gcolor_result *result = test_solve(graph, "generations=1");
  assert_true(result->colors == 4 && result->lower_bound == 4);
  assert_int_equal(result->certificate.witness.size, VERTICES);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
  free(ends);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_schedule_reaches_the_optimum),
                                     cmocka_unit_test(a_union_is_refuted_and_colored_piece_by_piece),
                                     cmocka_unit_test(hard_pieces_do_not_hide_an_easy_one),
                                     cmocka_unit_test(one_of_many_equal_components_proves_them_all)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

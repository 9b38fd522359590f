/* Star coloring, held to its definition and to brute force. */
#include "base/arrays.h"
#include "solver/star/bound.h"
#include "solver/star/greedy.h"
#include "solver/star/table.h"
#include "solver/verify.h"
#include "tests/support/solving.h"

enum { MOST = 200 };

/* Whether the edge b-c is the middle of a path of four of the first `count` vertices with two colors. */
static bool is_middle(const gcolor_graph *graph, const int32_t *colors, int32_t count, int32_t b, int32_t c) {
  for (neighbor_cursor a = neighbors_of(graph, b); next_neighbor(&a) && a.vertex < count;) {
    if (a.vertex == c || colors[a.vertex] != colors[c]) continue;
    for (neighbor_cursor d = neighbors_of(graph, c); next_neighbor(&d) && d.vertex < count;)
      if (d.vertex != b && colors[d.vertex] == colors[b]) return true;
  }
  return false;
}

static int32_t count_faults(const gcolor_graph *graph, const int32_t *colors, int32_t count) {
  int32_t faults = 0;
  for (int32_t b = 0; b < count; b++)
    for (neighbor_cursor c = neighbors_of(graph, b); next_neighbor(&c) && c.vertex < b;)
      faults += colors[b] == colors[c.vertex] || is_middle(graph, colors, count, b, c.vertex);
  return faults;
}

static void expect_star_coloring(const gcolor_graph *graph, const int32_t *coloring, int32_t colors) {
  assert_true(test_is_coloring(graph, coloring, 1, colors));
  assert_int_equal(count_faults(graph, coloring, graph->vertices), 0);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static bool extends(const gcolor_graph *graph, int32_t *colors, int32_t colored, int32_t limit) {
  if (colored == graph->vertices) return true;
  for (colors[colored] = smaller(limit, highest_of(colors, colored) + 1); colors[colored] > 0; colors[colored]--)
    if (count_faults(graph, colors, colored + 1) == 0 && extends(graph, colors, colored + 1, limit)) return true;
  return false;
}

static int32_t star_number(const gcolor_graph *graph) {
  int32_t colors[MOST], limit = 0;
  while (!extends(graph, colors, 0, limit)) limit++;
  return limit;
}

static void shuffle(int32_t *order, int32_t count, uint64_t *seed) {
  for (int32_t i = 0; i < count; i++) {
    const uint32_t other = test_random(seed, (uint32_t)i + 1);
    order[i] = i;
    order[i] = order[other];
    order[other] = i;
  }
}

/* Its last `dense` rows are full, but for their meetings with each other. */
static gcolor_graph *bordered_band(int32_t vertices, int32_t width, int32_t dense) {
  int32_t *ends = new_ints(2 * (int64_t)vertices * (width + dense)), *end = ends;
  if (!ends) abort();
  for (int32_t v = 0; v < vertices - dense; v++)
    for (int32_t i = -dense; i < smaller(width, v); i++) {
      *end++ = v;
      *end++ = i < 0 ? vertices + i : v - 1 - i;
    }
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(vertices, (end - ends) / 2, ends, &graph, NULL), GCOLOR_OK);
  free(ends);
  return graph;
}

static void small_graphs_end_proven_at_the_optimum(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 150; seed++) {
    gcolor_graph *graph = test_graph_small(10, seed);
    gcolor_result *result = test_solve(graph, "star=true threads=1 generations=100");
    expect_star_coloring(graph, result->coloring, result->colors);
    assert_int_equal(result->colors, star_number(graph));
    assert_string_equal(gcolor_result_stop(result), "optimal");
    gcolor_result_destroy(result);
    gcolor_graph_destroy(graph);
  }
}

/* In a run a coloring caps the bounds. Here nothing does, and the prover is paused all the time. */
static void bounds_stop_at_the_optimum(void **state) {
  (void)state;
  for (uint64_t seed = 1; seed < 120; seed++) {
    gcolor_graph *graph = test_graph_random(2 + (int32_t)(seed % 10), 15 + (int)(seed * 7 % 80), seed);
    const int32_t optimum = star_number(graph);
    int32_t order[MOST];
    uint64_t random = seed;
    shuffle(order, graph->vertices, &random);
    color_bound by_edges;
    assert_int_equal(bound_by_edges(graph, order, NEVER_STOP, &by_edges, NULL), GCOLOR_OK);
    assert_in_range(by_edges.colors, 1, optimum);
    assert_true(edges_need_colors(graph, by_edges.witness, by_edges.colors, &(work_meter){0}));
    assert_false(edges_need_colors(graph, by_edges.witness, by_edges.colors + 1, &(work_meter){0}));
    star_prover *prover = star_prover_create(graph, order);
    for (int slice = 0; slice < 1000; slice++) star_prover_advance(prover, 1, INT32_MAX, 300);
    assert_int_equal(larger(1, star_prover_best(prover).colors), optimum);
    star_prover_destroy(prover);
    gcolor_graph_destroy(graph);
  }
}

/* A hub adds exactly one color. Its leaves overflow the prover's frontier, and no part is the whole graph. */
static void bounds_from_parts_stop_at_the_optimum(void **state) {
  (void)state;
  enum { VERTICES = 1200, CORE = 9 };
  for (uint64_t seed = 0; seed < 12; seed++) {
    gcolor_graph *core = test_graph_random(CORE, 25 + 5 * (int)seed, seed), *graph = NULL;
    int32_t order[VERTICES], ends[2 * (VERTICES + CORE * CORE)], *end = ends;
    uint64_t random = seed;
    shuffle(order, VERTICES, &random);
    for (int32_t v = 0; v < VERTICES; v++) {
      *end++ = order[v];
      *end++ = order[CORE];
    }
    for (int32_t v = 0; v < CORE; v++)
      for (neighbor_cursor u = neighbors_of(core, v); next_neighbor(&u);) {
        *end++ = order[v];
        *end++ = order[u.vertex];
      }
    assert_int_equal(gcolor_graph_from_edges(VERTICES, (end - ends) / 2, ends, &graph, NULL), GCOLOR_OK);
    star_prover *prover = star_prover_create(graph, order);
    star_prover_advance(prover, 1, INT32_MAX, 5000000);
    assert_int_equal(star_prover_best(prover).colors, star_number(core) + 1);
    star_prover_destroy(prover);
    gcolor_graph_destroy(graph);
    gcolor_graph_destroy(core);
  }
}

static void false_witnesses_are_refused(void **state) {
  (void)state;
  gcolor_graph *square = test_graph_cycle(4);
  const problem star = {.graph = square, .variant = COLOR_STAR, .items = 4}, plain = {.graph = square, .items = 4};
  const vertex_set all = {(int32_t[]){0, 1, 2, 3}, 4}, repeated = {(int32_t[]){0, 1, 0, 1}, 4};
  assert_true(bound_holds(&star, &(color_bound){3, BOUND_STAR, all, {0}}, &(work_meter){0}));
  assert_false(bound_holds(&star, &(color_bound){4, BOUND_STAR, all, {0}}, &(work_meter){0}));
  assert_false(bound_holds(&star, &(color_bound){3, BOUND_STAR, repeated, {0}}, &(work_meter){0}));
  assert_false(bound_holds(&star, &(color_bound){5, BOUND_EXHAUSTIVE, all, {0}}, &(work_meter){0}));
  assert_false(bound_holds(&plain, &(color_bound){3, BOUND_STAR, all, {0}}, &(work_meter){0}));
  assert_false(bound_holds(&plain, &(color_bound){3, BOUND_EXHAUSTIVE, all, {0}}, &(work_meter){0}));
  gcolor_graph_destroy(square);
}

static void check_counts_and_names_the_paths(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 200; seed++) {
    gcolor_graph *graph = test_graph_random(1 + (int32_t)(seed % 70), 1 + (int)(seed * 13 % (seed % 2 ? 90 : 9)), seed);
    int32_t colors[MOST];
    test_greedy_coloring(graph, colors);
    for (int32_t v = 0; v < graph->vertices; v++) colors[v] = 1 + colors[v] * (seed % 3 ? 1 : 1000000);
    const problem posed = {.graph = graph, .variant = COLOR_STAR, .items = graph->vertices};
    coloring_verdict verdict;
    assert_int_equal(verify_coloring(&posed, colors, &verdict, NULL), GCOLOR_OK);
    assert_int_equal(verdict.paths.count, count_faults(graph, colors, graph->vertices));
    assert_int_equal(verdict.proper, verdict.paths.count == 0);
    for (int32_t i = 0; i < verdict.paths.shown; i++) {
      const int32_t *path = verdict.paths.vertices[i];
      for (int j = 0; j < 3; j++) assert_true(graph_adjacent(graph, path[j], path[j + 1]));
      for (int j = 0; j < 2; j++) assert_true(path[j] != path[j + 2] && colors[path[j]] == colors[path[j + 2]]);
    }
    gcolor_graph_destroy(graph);
  }
}

/* The sparse rest beside a clique makes batches narrow, so that there are several. */
static void greedy_in_any_order(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 40; seed++) {
    gcolor_graph *graph = test_graph_random(MOST, 1 + (int)seed, seed);
    if (seed % 8 == 0)
      graph = test_graph_union(graph, test_graph_union(test_graph_complete(140), bordered_band(12000, 0, 0)));
    int32_t *order = new_ints(graph->vertices), *coloring = new_ints(graph->vertices), colors = 0, fewer = 0;
    uint64_t random = seed;
    shuffle(order, graph->vertices, &random);
    greedy_plan plan = {order, seed % 3 == 1, INT32_MAX};
    assert_int_equal(star_greedy(graph, plan, NEVER_STOP, coloring, &colors, NULL), GCOLOR_OK);
    expect_star_coloring(graph, coloring, colors);
    assert_true(!plan.at_distance_2 || colors > graph_max_degree(graph));
    plan.most_colors = colors - 1;
    assert_int_equal(star_greedy(graph, plan, NEVER_STOP, coloring, &fewer, NULL), GCOLOR_OK);
    assert_int_equal(fewer, 0);
    free(order);
    free(coloring);
    gcolor_graph_destroy(graph);
  }
}

static void dense_rows_take_a_color_each(void **state) {
  (void)state;
  for (int32_t dense = 0; dense < 4; dense++)
    for (int32_t width = 0; width < 2; width++) {
      gcolor_graph *graph = bordered_band(20000, width, dense);
      gcolor_result *result = test_solve(graph, "star=true time-limit=0");
      assert_int_equal(result->colors, dense + 1 + 2 * width);
      gcolor_result_destroy(result);
      gcolor_graph_destroy(graph);
    }
}

static void a_forest_takes_three_colors(void **state) {
  (void)state;
  enum { VERTICES = 5000, TREES = 3 };
  int32_t name[VERTICES], ends[2 * VERTICES], *end = ends;
  uint64_t random = 1;
  shuffle(name, VERTICES, &random);
  for (int32_t v = TREES; v < VERTICES; v++) {
    *end++ = name[v];
    *end++ = name[test_random(&random, (uint32_t)v)];
  }
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(VERTICES, (end - ends) / 2, ends, &graph, NULL), GCOLOR_OK);
  gcolor_result *result = test_solve(graph, "star=true threads=1 generations=1");
  expect_star_coloring(graph, result->coloring, 3);
  assert_string_equal(gcolor_result_stop(result), "optimal");
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
}

static void a_mesh_is_no_worse_than_at_distance_2(void **state) {
  (void)state;
  enum { SIDE = 10, POINTS = SIDE * SIDE * SIDE };
  int32_t ends[6 * POINTS], *end = ends;
  for (int32_t v = 0; v < POINTS; v++)
    for (int32_t stride = 1; stride < POINTS; stride *= SIDE) {
      *end++ = v;
      *end++ = v / stride % SIDE > 0 ? v - stride : v;
    }
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(POINTS, (end - ends) / 2, ends, &graph, NULL), GCOLOR_OK);
  gcolor_result *result = test_solve(graph, "star=true threads=1 generations=1");
  expect_star_coloring(graph, result->coloring, 7);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
}

/* With weights of 1, a price is a number of faults. It is exact while no edge has one color at both ends. */
static void table_follows_random_moves(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 30; seed++) {
    gcolor_graph *graph = test_graph_random(24, 8 + (int)seed, seed);
    int32_t coloring[MOST];
    const int32_t colors = test_greedy_coloring(graph, coloring) + (int32_t)(seed % 8);
    for (int32_t v = 0; v < graph->vertices; v++) coloring[v]++;
    star_layout layout;
    star_table table;
    assert_true(star_layout_create(graph, colors, &(work_meter){0}, &layout));
    assert_true(star_table_create(&layout, &table));
    star_table_begin(&table, coloring, colors, 1);
    while (!star_table_load(&table, table.work + 100)) {
    }
    uint64_t random = seed;
    for (int move = 0; move < 300; move++) {
      const int32_t v = (int32_t)test_random(&random, 24), color = (int32_t)test_random(&random, (uint32_t)colors);
      const int32_t former = table.coloring[v], before = table.faults;
      uint32_t prices[MOST];
      star_table_price(&table, v, prices);
      star_table_move(&table, v, color);
      assert_int_equal(table.faults, count_faults(graph, table.coloring, graph->vertices));
      if (test_conflicts(graph, table.coloring) > 0)
        star_table_move(&table, v, former);
      else
        assert_int_equal(table.faults - before, (int32_t)prices[color] - (int32_t)prices[former]);
    }
    star_table_destroy(&table);
    star_layout_destroy(&layout);
    gcolor_graph_destroy(graph);
  }
}

static void search_gains_and_repeats_on_any_cores(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(120, 8, 1);
  gcolor_result *first = test_solve(graph, "star=true time-limit=0");
  gcolor_result *alone = test_solve(graph, "star=true threads=3 generations=4 jobs=1");
  gcolor_result *shared = test_solve(graph, "star=true threads=3 generations=4 jobs=2");
  expect_star_coloring(graph, alone->coloring, alone->colors);
  assert_true(alone->colors < first->colors - 1);
  assert_string_equal(gcolor_result_stop(alone), "generations");
  assert_memory_equal(alone->coloring, shared->coloring, (size_t)graph->vertices * sizeof *alone->coloring);
  assert_int_equal(alone->lower_bound, shared->lower_bound);
  assert_int_equal(alone->search.moves, shared->search.moves);
  gcolor_result_destroy(first);
  gcolor_result_destroy(alone);
  gcolor_result_destroy(shared);
  gcolor_graph_destroy(graph);
}

static int stop_at_event(gcolor_event event, const gcolor_result *so_far, void *countdown) {
  (void)event;
  return --*(int *)countdown <= 0 || so_far->search.generations > 3;
}

static void callback_stops_at_any_event(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(120, 8, 2);
  const gcolor_options options = test_options("star=true threads=2 time-limit=none");
  for (int events = 1; events < 8; events++) {
    gcolor_result *result = NULL;
    assert_int_equal(gcolor_solve(graph, &options, stop_at_event, &(int){events}, &result, NULL), GCOLOR_OK);
    assert_string_equal(gcolor_result_stop(result), "signal");
    expect_star_coloring(graph, result->coloring, result->colors);
    gcolor_result_destroy(result);
  }
  gcolor_graph_destroy(graph);
}

static void hessian_is_recovered_exactly(void **state) {
  (void)state;
  enum { SIZE = 50 };
  for (uint64_t seed = 0; seed < 30; seed++) {
    gcolor_graph *graph =
        seed % 5 ? test_graph_random(SIZE, 2 * (int)seed, seed) : bordered_band(SIZE, 2, (int32_t)seed / 5);
    gcolor_result *result = test_solve(graph, "star=true threads=1 generations=1");
    int32_t hessian[SIZE][SIZE] = {{0}}, products[SIZE + 1][SIZE] = {{0}};
    int32_t rows[SIZE * SIZE], columns[SIZE * SIZE], at_rows[SIZE * SIZE], at_colors[SIZE * SIZE], count = 0;
    uint64_t random = seed;
    for (int32_t i = 0; i < SIZE; i++)
      for (int32_t j = 0; j < SIZE; j++) {
        if (i != j && !graph_adjacent(graph, i, j)) continue;
        hessian[i][j] = j < i ? hessian[j][i] : 1 + (int32_t)test_random(&random, 1000000);
        products[result->coloring[j]][i] += hessian[i][j];
        rows[count] = i;
        columns[count++] = j;
      }
    assert_int_equal(gcolor_hessian_locate(graph, result->coloring, count, rows, columns, at_rows, at_colors, NULL),
                     GCOLOR_OK);
    for (int32_t e = 0; e < count; e++)
      assert_int_equal(products[at_colors[e]][at_rows[e]], hessian[rows[e]][columns[e]]);
    gcolor_result_destroy(result);
    gcolor_graph_destroy(graph);
  }
}

static void expect_refusal(const int32_t coloring[4], int32_t row, int32_t column, const char *cause) {
  gcolor_graph *path = bordered_band(4, 1, 0);
  gcolor_error error;
  int32_t at_row = 0, at_color = 0;
  assert_int_equal(gcolor_hessian_locate(path, coloring, 1, &row, &column, &at_row, &at_color, &error),
                   GCOLOR_BAD_INPUT);
  assert_non_null(strstr(error.message, cause));
  gcolor_graph_destroy(path);
}

static void recovery_refuses_what_it_cannot_locate(void **state) {
  (void)state;
  expect_refusal((int32_t[]){1, 2, 1, 2}, 0, 0, "the path 0, 1, 2, 3");
  expect_refusal((int32_t[]){1, 2, 2, 3}, 0, 0, "1 and 2 both have color 2");
  expect_refusal((int32_t[]){0, 1, 2, 0}, 0, 0, "count from 1");
  expect_refusal((int32_t[]){1, 2, 3, 1}, 0, 2, "no edge");
  expect_refusal((int32_t[]){1, 2, 3, 1}, 4, 4, "outside 0..3");
  expect_refusal((int32_t[]){1, 2, 3, 1}, 0, -1, "outside 0..3");
  expect_refusal(NULL, 0, 0, "null");
  gcolor_graph *matrix = NULL;
  gcolor_error error;
  assert_int_equal(gcolor_graph_from_matrix(1, 1, (int64_t[]){0, 1}, (int32_t[]){0}, &matrix, NULL), GCOLOR_OK);
  assert_int_equal(gcolor_hessian_locate(matrix, (int32_t[]){1}, 0, NULL, NULL, NULL, NULL, &error), GCOLOR_BAD_OPTION);
  assert_non_null(strstr(error.message, "gcolor_graph_from_csr"));
  assert_int_equal(gcolor_hessian_locate(matrix, (int32_t[]){1}, -1, NULL, NULL, NULL, NULL, NULL), GCOLOR_BAD_INPUT);
  gcolor_graph_destroy(matrix);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_graphs_end_proven_at_the_optimum),
      cmocka_unit_test(bounds_stop_at_the_optimum),
      cmocka_unit_test(bounds_from_parts_stop_at_the_optimum),
      cmocka_unit_test(false_witnesses_are_refused),
      cmocka_unit_test(check_counts_and_names_the_paths),
      cmocka_unit_test(greedy_in_any_order),
      cmocka_unit_test(dense_rows_take_a_color_each),
      cmocka_unit_test(a_forest_takes_three_colors),
      cmocka_unit_test(a_mesh_is_no_worse_than_at_distance_2),
      cmocka_unit_test(table_follows_random_moves),
      cmocka_unit_test(search_gains_and_repeats_on_any_cores),
      cmocka_unit_test(callback_stops_at_any_event),
      cmocka_unit_test(hessian_is_recovered_exactly),
      cmocka_unit_test(recovery_refuses_what_it_cannot_locate),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

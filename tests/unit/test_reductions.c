#include "base/arrays.h"
#include "solver/reduce/component.h"
#include "tests/support/solving.h"

enum { MOST = 200, WORDS = (MOST + 63) / 64 };

static int32_t higher(int32_t a, int32_t b) { return a > b ? a : b; }

/* The graph with every edge removed that leaves the core. */
static gcolor_graph *edges_of_core(const graph_core *core) {
  int32_t ends[MOST * MOST];
  int64_t count = 0;
  for (int32_t v = 0; v < core->graph->vertices; v++)
    for (int32_t u = 0; u < v; u++)
      if (core_holds(core, u) && core_holds(core, v) && graph_adjacent(core->graph, u, v)) {
        ends[count++] = u;
        ends[count++] = v;
      }
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(core->graph->vertices, count / 2, ends, &graph, NULL), GCOLOR_OK);
  return graph;
}

static void expect_irreducible(const graph_core *core, const gcolor_graph *left) {
  static uint64_t rows[MOST][WORDS];
  memset(rows, 0, (size_t)left->vertices * sizeof *rows);
  for (int32_t v = 0; v < left->vertices; v++)
    for (int32_t u = 0; u < left->vertices; u++) rows[v][u / 64] |= (uint64_t)graph_adjacent(left, v, u) << u % 64;
  for (int32_t v = 0; v < left->vertices; v++) {
    if (!core_holds(core, v)) continue;
    assert_int_equal(core->degree[v], graph_degree(left, v));
    assert_true(core->degree[v] >= core->enough);
    for (int32_t other = 0; other < left->vertices; other++) {
      int32_t shared = 0;
      for (int word = 0; word < WORDS; word++) shared += __builtin_popcountll(rows[v][word] & rows[other][word]);
      assert_true(other == v || shared < core->degree[v]);
    }
  }
}

static void the_core_is_as_hard_as_the_graph_and_lifts_back(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 3000; seed++) {
    gcolor_graph *graph = test_graph_small(13, seed);
    const int32_t optimum = test_chromatic_number(graph);
    graph_core core;
    assert_int_equal(core_create(graph, &core, NULL), GCOLOR_OK);
    for (int32_t enough = 1; enough <= optimum; enough++) {
      core_shrink(&core, enough, NEVER_STOP);
      gcolor_graph *left = edges_of_core(&core);
      expect_irreducible(&core, left);
      if (higher(enough, test_chromatic_number(left)) != optimum) fail_msg("seed %d, bound %d", (int)seed, enough);
      int32_t coloring[MOST];
      const int32_t in_core = test_greedy_coloring(left, coloring), lifted = core_lift(&core, coloring);
      assert_true(lifted <= higher(in_core, enough) && test_is_coloring(graph, coloring, 0, lifted));
      gcolor_graph_destroy(left);
    }
    core_destroy(&core);
    gcolor_graph_destroy(graph);
  }
}

/* Chords of a circle that cross. Short ones have few neighbors, and many are dominated. */
static gcolor_graph *crossing_chords(int32_t chords, uint32_t longest, uint64_t seed) {
  static int32_t ends[MOST * MOST];
  uint32_t from[MOST], to[MOST];
  int64_t count = 0;
  for (int32_t v = 0; v < chords; v++) {
    from[v] = test_random(&seed, 1000);
    to[v] = from[v] + test_random(&seed, longest);
    for (int32_t u = 0; u < v; u++)
      if ((from[u] < from[v] && from[v] < to[u]) != (from[u] < to[v] && to[v] < to[u])) {
        ends[count++] = u;
        ends[count++] = v;
      }
  }
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(chords, count / 2, ends, &graph, NULL), GCOLOR_OK);
  return graph;
}

static void expect_induced(const graph_core *core, const core_component *part) {
  assert_int_equal(part->graph->bits != NULL, suits_bits(part->graph->vertices, part->graph->edges));
  assert_true(test_is_coloring(part->graph, part->coloring, 0, part->colors));
  for (int32_t v = 0; v < part->graph->vertices; v++) {
    assert_int_equal(graph_degree(part->graph, v), core->degree[part->vertices[v]]);
    for (int32_t u = 0; u < part->graph->vertices; u++)
      assert_int_equal(graph_adjacent(part->graph, v, u),
                       graph_adjacent(core->graph, part->vertices[v], part->vertices[u]));
  }
}

static void either_form_is_reduced_in_full_and_lifts_back(void **state) {
  (void)state;
  static const int32_t sizes[] = {63, 64, 65, 127, 128, 129, MOST};
  int as_bits = 0;
  for (uint64_t seed = 0; seed < 70; seed++) {
    const int32_t n = sizes[seed % 7], step = (int32_t)seed / 14;
    gcolor_graph *graph =
        seed % 2 ? crossing_chords(n, 20U << step, seed) : test_graph_random(n, 2 + 2 * step * step, seed);
    as_bits += graph->bits != NULL;
    graph_core core;
    assert_int_equal(core_create(graph, &core, NULL), GCOLOR_OK);
    for (int32_t enough = 2; enough <= 8; enough *= 2) {
      core_shrink(&core, enough, NEVER_STOP);
      gcolor_graph *left = edges_of_core(&core);
      expect_irreducible(&core, left);
      int32_t coloring[MOST];
      const int32_t in_core = test_greedy_coloring(left, coloring);
      core_component part;
      assert_int_equal(component_create(&core, coloring, NEVER_STOP, &part, NULL), GCOLOR_OK);
      if (part.graph->vertices > 0) expect_induced(&core, &part);
      const int32_t lifted = core_lift(&core, coloring);
      assert_true(lifted <= higher(in_core, enough) && test_is_coloring(graph, coloring, 0, lifted));
      component_destroy(&part);
      gcolor_graph_destroy(left);
    }
    core_destroy(&core);
    gcolor_graph_destroy(graph);
  }
  assert_in_range(as_bits, 20, 60);
}

/* The cycle is peeled, and the rest stays. */
static void a_large_graph_is_copied_only_to_drop_many_vertices(void **state) {
  (void)state;
  enum { HARD = 8000 };
  for (int32_t easy = 600; easy <= 1200; easy += 600) {
    gcolor_graph *graph = test_graph_union(test_graph_random(HARD, 2, 1), test_graph_cycle(easy));
    int32_t *coloring = new_ints(graph->vertices);
    test_greedy_coloring(graph, coloring);
    fill_ints(coloring + HARD, easy, 0);
    graph_core core;
    core_component part;
    assert_int_equal(core_create(graph, &core, NULL), GCOLOR_OK);
    core_shrink(&core, 3, NEVER_STOP);
    assert_int_equal(component_create(&core, coloring, NEVER_STOP, &part, NULL), GCOLOR_OK);
    assert_int_equal(part.graph->vertices, easy == 600 ? HARD + easy : HARD);
    assert_int_equal(part.copy == NULL, easy == 600);
    assert_true(test_is_coloring(part.graph, part.coloring, 0, part.colors));
    assert_false(component_is_stale(&part, &core));
    component_destroy(&part);
    core_destroy(&core);
    free(coloring);
    gcolor_graph_destroy(graph);
  }
}

static void expect_component(gcolor_graph *graph, int32_t vertices, int32_t colors, int32_t colors_elsewhere) {
  graph_core core;
  core_component component;
  int32_t coloring[MOST];
  test_greedy_coloring(graph, coloring);
  assert_int_equal(core_create(graph, &core, NULL), GCOLOR_OK);
  core_shrink(&core, 2, NEVER_STOP);
  assert_int_equal(component_create(&core, coloring, NEVER_STOP, &component, NULL), GCOLOR_OK);
  assert_int_equal(component.graph->vertices, vertices);
  assert_int_equal(component.colors_elsewhere, colors_elsewhere);
  assert_true(component.colors == colors && test_is_coloring(component.graph, component.coloring, 0, colors));
  assert_false(component_is_stale(&component, &core));
  core_shrink(&core, colors, NEVER_STOP);
  assert_true(component_is_stale(&component, &core));
  component_destroy(&component);
  core_destroy(&core);
  gcolor_graph_destroy(graph);
}

static void the_component_with_most_colors_comes_first(void **state) {
  (void)state;
  expect_component(test_graph_union(test_graph_cycle(9), test_graph_complete(5)), 5, 5, 3);
  expect_component(test_graph_union(test_graph_cycle(9), test_graph_cycle(7)), 7, 3, 3);
  gcolor_graph *many = test_graph_cycle(6);
  for (int i = 0; i < 12; i++) many = test_graph_union(many, test_graph_cycle(5));
  expect_component(many, 60, 3, 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_core_is_as_hard_as_the_graph_and_lifts_back),
                                     cmocka_unit_test(either_form_is_reduced_in_full_and_lifts_back),
                                     cmocka_unit_test(a_large_graph_is_copied_only_to_drop_many_vertices),
                                     cmocka_unit_test(the_component_with_most_colors_comes_first)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

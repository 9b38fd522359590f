/* The checks of counting, Mycielski, fractional and branching bounds, against brute force and with altered witnesses.
 */
#include "base/arrays.h"
#include "base/growing.h"
#include "solver/problem/conflict_graph.h"
#include "solver/verify.h"
#include "tests/support/solving.h"

enum { SMALL = 11 };

static problem pose(const gcolor_graph *graph, const char *settings) {
  const gcolor_options options = test_options(settings);
  problem posed;
  assert_int_equal(problem_create(graph, &options, &posed, NULL), GCOLOR_OK);
  return posed;
}

static void forget(problem *posed, gcolor_graph *graph) {
  problem_destroy(posed);
  gcolor_graph_destroy(graph);
}

static bool holds(const problem *posed, bound_source source, int32_t colors, vertex_set witness, bound_detail detail) {
  work_meter meter = {0};
  const bool verdict = bound_holds(posed, &(color_bound){colors, source, witness, detail}, &meter);
  assert_false(meter.stopped);
  return verdict;
}

static vertex_set first_items(int32_t count) {
  static int32_t items[MOST_WEIGHTED_ITEMS + 1];
  for (int32_t i = 0; i < count; i++) items[i] = i;
  return (vertex_set){items, count};
}

static void shuffle(int32_t *values, int32_t count, uint64_t *seed) {
  for (int32_t i = 0; i < count; i++) {
    const uint32_t other = test_random(seed, (uint32_t)i + 1);
    values[i] = values[other];
    values[other] = i;
  }
}

/* Among the candidates. */
static int64_t heaviest_set(const gcolor_graph *graph, const int32_t *weights, const int32_t *candidates,
                            int32_t count) {
  int64_t heaviest = 0;
  for (int32_t i = 0; i < count; i++) {
    int32_t rest[300], kept = 0;
    for (int32_t j = 0; j < i; j++)
      if (!graph_adjacent(graph, candidates[i], candidates[j])) rest[kept++] = candidates[j];
    const int64_t weight = weights[candidates[i]] + (kept ? heaviest_set(graph, weights, rest, kept) : 0);
    if (weight > heaviest) heaviest = weight;
  }
  return heaviest;
}

static void expect_exact_weights(gcolor_graph *graph, uint64_t seed) {
  static const uint32_t ranges[] = {2, 3, 10, 1000, MOST_ITEM_WEIGHT + 1};
  problem posed = pose(graph, "");
  const int32_t n = graph->vertices;
  int32_t items[300], weights[300], of_vertex[300];
  shuffle(items, n, &seed);
  const uint32_t range = ranges[test_random(&seed, 5)], floor = test_random(&seed, 2) * (range * 3 / 4);
  int64_t total = 0;
  for (int32_t i = 0; i < n; i++)
    total += of_vertex[items[i]] = weights[i] = (int32_t)(floor + test_random(&seed, range - floor));
  const int64_t heaviest = heaviest_set(graph, of_vertex, items, n);
  const int32_t best = heaviest ? (int32_t)((total + heaviest - 1) / heaviest) : 0;
  for (int32_t colors = larger(best - 1, 1); colors <= best + 1; colors++)
    assert_int_equal(holds(&posed, BOUND_FRACTIONAL, colors, (vertex_set){items, n}, (bound_detail){weights, n}),
                     colors <= best);
  if (n <= SMALL) assert_in_range(best, 0, test_chromatic_number(graph));
  forget(&posed, graph);
}

static void weights_hold_exactly_when_brute_force_agrees(void **state) {
  (void)state;
  for (uint64_t seed = 0; seed < 1500; seed++)
    expect_exact_weights(test_graph_random(1 + (int32_t)(seed % 18), 5 + (int)(seed % 19) * 5, seed), seed);
  static const int32_t sizes[] = {63, 64, 65, 128, 129, 257, 300};
  for (uint64_t seed = 0; seed < 28; seed++)
    expect_exact_weights(test_graph_random(sizes[seed % 7], seed % 7 < 3 ? 60 : 88, seed), seed);
}

static void malformed_weights_are_refused(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_cycle(5);
  problem posed = pose(graph, "");
  const bound_detail ones = {(int32_t[]){1, 1, 1, 1, 1}, 5};
  assert_true(holds(&posed, BOUND_FRACTIONAL, 3, first_items(5), ones));
  static const int32_t wrong_colors[] = {INT32_MIN, -1, 0, 4, INT32_MAX};
  for (int i = 0; i < 5; i++) assert_false(holds(&posed, BOUND_FRACTIONAL, wrong_colors[i], first_items(5), ones));
  static const int32_t wrong_weights[] = {INT32_MIN, -1, 0, 2, MOST_ITEM_WEIGHT + 1, INT32_MAX};
  for (int i = 0; i < 12; i++) {
    int32_t weights[] = {1, 1, 1, 1, 1};
    weights[i % 2] = wrong_weights[i / 2];
    assert_false(holds(&posed, BOUND_FRACTIONAL, 3, first_items(5), (bound_detail){weights, 5}));
  }
  static const int32_t wrong_items[] = {-1, 0, 5};
  for (int i = 0; i < 3; i++)
    assert_false(holds(&posed, BOUND_FRACTIONAL, 2, (vertex_set){(int32_t[]){0, 1, 2, 3, wrong_items[i]}, 5}, ones));
  assert_false(holds(&posed, BOUND_FRACTIONAL, 2, first_items(5), (bound_detail){ones.cells, 4}));
  assert_false(holds(&posed, BOUND_FRACTIONAL, 2, first_items(4), ones));
  forget(&posed, graph);
}

static bool stop_at_once(void *context) {
  (void)context;
  return true;
}

static void the_largest_weights_fit_and_a_stop_decides_nothing(void **state) {
  (void)state;
  enum { MOST = MOST_WEIGHTED_ITEMS };
  static int32_t weights[MOST + 1];
  fill_ints(weights, MOST + 1, MOST_ITEM_WEIGHT);
  gcolor_graph *graph = test_graph_cycle(MOST + 1);
  problem posed = pose(graph, "");
  const color_bound path = {2, BOUND_FRACTIONAL, first_items(MOST), {weights, MOST}};
  assert_true(holds(&posed, BOUND_FRACTIONAL, 2, path.witness, path.detail));
  assert_false(holds(&posed, BOUND_FRACTIONAL, 2, first_items(MOST + 1), (bound_detail){weights, MOST + 1}));
  work_meter meter = {.request = {stop_at_once, NULL}};
  assert_false(bound_holds(&posed, &path, &meter));
  assert_true(meter.stopped);
  forget(&posed, graph);
}

/* The graph at a node of a tree. Places with the same class share a color. */
typedef struct {
  int32_t places, class_of[SMALL];
  bool differ[SMALL][SMALL]; /* of classes */
} tree_node;

static int64_t heaviest_at_node(const tree_node *node, const int32_t *weights, uint32_t allowed, int32_t first) {
  int64_t heaviest = 0;
  for (int32_t c = first; c < node->places; c++) {
    if (!(allowed >> c & 1)) continue;
    uint32_t rest = allowed;
    int64_t weight = 0;
    for (int32_t i = 0; i < node->places; i++) {
      if (node->class_of[i] == c) weight += weights[i];
      if (node->differ[c][i]) rest &= ~(1U << i);
    }
    weight += heaviest_at_node(node, weights, rest, c + 1);
    if (weight > heaviest) heaviest = weight;
  }
  return heaviest;
}

static void append(int_array *cells, int32_t value) { assert_int_equal(append_int(cells, value, NULL), GCOLOR_OK); }

/* Appends a random tree, and returns the least of its leaves' bounds. */
static int32_t grow_tree(tree_node node, int32_t depth, int_array *cells, uint64_t *seed) {
  for (int attempt = 0; depth > 0 && attempt < 8; attempt++) {
    const int32_t i = (int32_t)test_random(seed, (uint32_t)node.places), a = node.class_of[i];
    const int32_t j = (int32_t)test_random(seed, (uint32_t)node.places), b = node.class_of[j];
    if (a == b || node.differ[a][b]) continue;
    append(cells, ~i);
    append(cells, j);
    tree_node merged = node;
    for (int32_t other = 0; other < node.places; other++) {
      if (node.class_of[other] == a) merged.class_of[other] = b;
      merged.differ[b][other] = merged.differ[other][b] = node.differ[a][other] || node.differ[b][other];
    }
    node.differ[a][b] = node.differ[b][a] = true;
    const int32_t first = grow_tree(merged, depth - 1, cells, seed);
    return smaller(first, grow_tree(node, depth - 1, cells, seed));
  }
  int32_t weights[SMALL];
  int64_t total = 0;
  for (int32_t i = 0; i < node.places; i++) {
    total += weights[i] = 3 + (int32_t)test_random(seed, 3);
    append(cells, weights[i]);
  }
  const int64_t heaviest = heaviest_at_node(&node, weights, UINT32_MAX, 0);
  return heaviest ? (int32_t)((total + heaviest - 1) / heaviest) : 0;
}

static void trees_hold_exactly_when_all_their_leaves_do(void **state) {
  (void)state;
  for (uint64_t trial = 0; trial < 600; trial++) {
    uint64_t seed = trial;
    gcolor_graph *graph = test_graph_random(3 + (int32_t)(trial % 8), 40 + (int)(trial % 11) * 5, seed);
    problem posed = pose(graph, "");
    tree_node root = {.places = graph->vertices};
    int32_t items[SMALL];
    shuffle(items, root.places, &seed);
    for (int32_t i = 0; i < root.places; i++) {
      root.class_of[i] = i;
      for (int32_t j = 0; j < root.places; j++) root.differ[i][j] = graph_adjacent(graph, items[i], items[j]);
    }
    int_array cells = {0};
    const int32_t best = grow_tree(root, (int32_t)(trial % 5), &cells, &seed), count = (int32_t)cells.count;
    append(&cells, 1);
    const vertex_set witness = {items, root.places};
    assert_in_range(best, 1, test_chromatic_number(graph));
    assert_true(holds(&posed, BOUND_BRANCHING, best, witness, (bound_detail){cells.data, count}));
    assert_false(holds(&posed, BOUND_BRANCHING, best + 1, witness, (bound_detail){cells.data, count}));
    assert_false(holds(&posed, BOUND_BRANCHING, best, witness, (bound_detail){cells.data, count + 1}));
    const int32_t cut = (int32_t)test_random(&seed, (uint32_t)count);
    assert_false(holds(&posed, BOUND_BRANCHING, best, witness, (bound_detail){cells.data, cut}));
    cells.data[cut] = (int32_t)test_random(&seed, 40) - 20;
    assert_false(
        holds(&posed, BOUND_BRANCHING, test_chromatic_number(graph) + 1, witness, (bound_detail){cells.data, count}));
    free(cells.data);
    forget(&posed, graph);
  }
}

static void a_fork_needs_two_cases(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_cycle(5);
  problem posed = pose(graph, "");
  int32_t cells[] = {~0, 2, ~0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  const bound_detail tree = {cells, sizeof cells / sizeof *cells};
  /* With 0 and 2 merged, only 3 and 4 are left to merge with 1. */
  for (int32_t i = 0; i < 7; i++)
    for (int32_t j = -1; j < 7; j++) {
      cells[2] = ~i;
      cells[3] = j;
      const bool is_free = (i == 1 && (j == 3 || j == 4)) || (j == 1 && (i == 3 || i == 4));
      assert_int_equal(holds(&posed, BOUND_BRANCHING, 2, first_items(5), tree), is_free);
    }
  forget(&posed, graph);
}

static void a_tree_may_be_thousands_deep(void **state) {
  (void)state;
  enum { PLACES = 100 };
  gcolor_graph *graph = test_graph_cycle(PLACES);
  problem posed = pose(graph, "");
  int_array cells = {0};
  for (int32_t i = 2; i < PLACES - 1; i++)
    for (int32_t j = 0; j <= i - 1; j++) {
      if (j < i - 1) append(&cells, ~i);
      if (j < i - 1) append(&cells, j);
      for (int32_t place = 0; place < PLACES && (j < i - 1 || i == PLACES - 2); place++) append(&cells, place < 2);
    }
  const bound_detail tree = {cells.data, (int32_t)cells.count};
  assert_true(holds(&posed, BOUND_BRANCHING, 2, first_items(PLACES), tree));
  assert_false(holds(&posed, BOUND_BRANCHING, 3, first_items(PLACES), tree));
  free(cells.data);
  forget(&posed, graph);
}

/* By the definition in bound.h, pair by pair. Returns the number of vertices. */
static int32_t build_tower(const int32_t *layers, int32_t stories, bool joined[64][64]) {
  int32_t n = 0;
  for (int32_t story = 0; story < stories; story++) {
    const int32_t apex = (layers[story] + 1) * n;
    for (int32_t a = n; a < apex; a++)
      for (int32_t b = 0; b < a; b++) joined[a][b] = joined[b][a] = a / n == b / n + 1 && joined[a % n][b % n];
    for (int32_t a = apex - n; a < apex; a++) joined[a][apex] = joined[apex][a] = true;
    n = apex + 1;
  }
  return n;
}

static gcolor_graph *graph_without_edge(int32_t n, bool joined[64][64], int64_t missing) {
  int32_t ends[64 * 64];
  int64_t edges = 0, met = 0;
  for (int32_t a = 0; a < n; a++)
    for (int32_t b = 0; b < a; b++)
      if (joined[a][b] && met++ != missing) {
        ends[2 * edges] = a;
        ends[2 * edges++ + 1] = b;
      }
  gcolor_graph *graph = NULL;
  assert_int_equal(gcolor_graph_from_edges(n, edges, ends, &graph, NULL), GCOLOR_OK);
  return graph;
}

static void a_tower_holds_only_with_every_edge(void **state) {
  (void)state;
  static const int32_t plans[][5] = {
      {0, 0, 0, 0, 0}, {7, 0, 1, 1, 1}, {0, 0, 2, 1, 0}, {0, 1, 0, 3, 1}, {0, 0, 1, 2, 0}};
  for (int plan = 0; plan < 25; plan++) {
    const bound_detail stories = {plans[plan / 5], 1 + plan % 5};
    bool joined[64][64] = {{0}};
    const int32_t n = build_tower(stories.cells, stories.count, joined);
    for (int64_t missing = -1, edges = 0; missing < edges; missing++) {
      gcolor_graph *graph = graph_without_edge(n, joined, missing);
      problem posed = pose(graph, "");
      assert_int_equal(holds(&posed, BOUND_MYCIELSKI, stories.count, first_items(n), stories), missing < 0);
      if (missing < 0) {
        edges = graph->edges;
        if (n <= 20) assert_int_equal(test_chromatic_number(graph), stories.count);
        assert_false(holds(&posed, BOUND_MYCIELSKI, stories.count + 1, first_items(n), stories));
        assert_false(holds(&posed, BOUND_MYCIELSKI, stories.count, first_items(n - 1), stories));
      }
      forget(&posed, graph);
    }
  }
}

static void a_tower_may_fold_but_not_overflow(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_complete(3);
  problem posed = pose(graph, "");
  const vertex_set folded = {(int32_t[]){0, 1, 0, 1, 2}, 5};
  assert_true(holds(&posed, BOUND_MYCIELSKI, 3, folded, (bound_detail){(int32_t[]){INT32_MAX, 0, 1}, 3}));
  assert_false(holds(&posed, BOUND_MYCIELSKI, 3, folded, (bound_detail){(int32_t[]){-1, 0, 1}, 3}));
  assert_false(holds(&posed, BOUND_MYCIELSKI, 3, folded, (bound_detail){(int32_t[]){0, INT32_MAX, INT32_MAX}, 3}));
  const vertex_set looped = {(int32_t[]){0, 1, 0, 1, 1}, 5};
  assert_false(holds(&posed, BOUND_MYCIELSKI, 3, looped, (bound_detail){(int32_t[]){0, 0, 1}, 3}));
  forget(&posed, graph);
}

static void counting_never_exceeds_the_optimum(void **state) {
  (void)state;
  int32_t tight = 0;
  for (uint64_t trial = 0; trial < 400; trial++) {
    uint64_t seed = trial;
    const bool of_edges = trial % 2;
    gcolor_graph *graph = test_graph_random(of_edges ? 5 : 9, of_edges ? 70 : 25, seed), *conflicts = NULL;
    problem posed = pose(graph, of_edges ? "color-edges=true" : "distance=2");
    assert_int_equal(conflict_graph(&posed, NEVER_STOP, &conflicts, NULL), GCOLOR_OK);
    const int32_t optimum = test_chromatic_number(conflicts);
    int32_t items[SMALL];
    shuffle(items, posed.items, &seed);
    for (int32_t size = 1; size <= posed.items; size++) {
      assert_false(holds(&posed, BOUND_COUNTING, optimum + 1, (vertex_set){items, size}, (bound_detail){0}));
      tight += holds(&posed, BOUND_COUNTING, optimum, (vertex_set){items, size}, (bound_detail){0});
    }
    gcolor_graph_destroy(conflicts);
    forget(&posed, graph);
  }
  assert_true(tight > 100);
}

static void counting_proves_an_overfull_graph(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_complete(7);
  problem edges = pose(graph, "color-edges=true"), plain = pose(graph, "");
  const bound_detail none = {0};
  assert_true(holds(&edges, BOUND_COUNTING, 7, first_items(19), none));
  assert_false(holds(&edges, BOUND_COUNTING, 7, first_items(18), none));
  assert_false(holds(&edges, BOUND_COUNTING, 8, first_items(21), none));
  assert_false(holds(&edges, BOUND_COUNTING, INT32_MAX, first_items(21), none));
  assert_false(holds(&edges, BOUND_COUNTING, 2, (vertex_set){(int32_t[]){4, 4}, 2}, none));
  assert_false(holds(&plain, BOUND_COUNTING, 2, first_items(7), none));
  /* Weights and towers are about the conflicts of edges here, too. */
  int32_t ones[21];
  fill_ints(ones, 21, 1);
  assert_true(holds(&edges, BOUND_FRACTIONAL, 7, first_items(21), (bound_detail){ones, 21}));
  assert_false(holds(&edges, BOUND_FRACTIONAL, 8, first_items(21), (bound_detail){ones, 21}));
  assert_true(holds(&edges, BOUND_MYCIELSKI, 6, first_items(6), (bound_detail){(int32_t[7]){0}, 6}));
  assert_false(holds(&edges, BOUND_MYCIELSKI, 7, first_items(7), (bound_detail){(int32_t[7]){0}, 7}));
  problem_destroy(&plain);
  forget(&edges, graph);
}

static void a_refuted_part_begins_with_its_clique(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_cycle(5);
  problem posed = pose(graph, "");
  for (int32_t size = -1; size <= 6; size++)
    assert_int_equal(holds(&posed, BOUND_SAT, 3, first_items(5), (bound_detail){&size, 1}), 0 <= size && size <= 2);
  assert_false(
      holds(&posed, BOUND_SAT, 3, (vertex_set){(int32_t[]){0, 1, 2, 3, 3}, 5}, (bound_detail){(int32_t[]){2}, 1}));
  assert_false(holds(&posed, BOUND_SAT, 6, first_items(5), (bound_detail){0}));
  forget(&posed, graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(weights_hold_exactly_when_brute_force_agrees),
      cmocka_unit_test(malformed_weights_are_refused),
      cmocka_unit_test(the_largest_weights_fit_and_a_stop_decides_nothing),
      cmocka_unit_test(trees_hold_exactly_when_all_their_leaves_do),
      cmocka_unit_test(a_fork_needs_two_cases),
      cmocka_unit_test(a_tree_may_be_thousands_deep),
      cmocka_unit_test(a_tower_holds_only_with_every_edge),
      cmocka_unit_test(a_tower_may_fold_but_not_overflow),
      cmocka_unit_test(counting_never_exceeds_the_optimum),
      cmocka_unit_test(counting_proves_an_overfull_graph),
      cmocka_unit_test(a_refuted_part_begins_with_its_clique),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

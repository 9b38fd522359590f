/* Graphs made from a caller's arrays. */
#include "tests/support/solving.h"

enum { MOST = 90, MOST_PAIRS = 6000 };

static void expect_neighbors(const gcolor_graph *graph, int32_t vertices, bool joined[MOST][MOST]) {
  int64_t ends = 0;
  assert_int_equal(gcolor_graph_vertices(graph), vertices);
  for (int32_t v = 0; v < vertices; v++) {
    int32_t count = 0, place = 0;
    const int32_t *neighbors = gcolor_graph_neighbors(graph, v, &count);
    for (int32_t u = 0; u < vertices; u++)
      if (joined[v][u] && u != v) assert_int_equal(place < count ? neighbors[place++] : -1, u);
    assert_int_equal(place, count);
    ends += count;
  }
  assert_int_equal(gcolor_graph_edges(graph), ends / 2);
}

static void loops_repeats_and_order_make_no_difference(void **state) {
  (void)state;
  static int32_t ends[2 * MOST_PAIRS], neighbors[MOST_PAIRS];
  for (uint64_t seed = 0, noise = 1; seed < 300; seed++) {
    const int32_t vertices = 1 + (int32_t)test_random(&noise, MOST);
    const uint32_t longest = 1 + test_random(&noise, MOST_PAIRS / MOST);
    bool joined[MOST][MOST] = {{false}};
    int64_t first[MOST + 1] = {0}, count = 0;
    for (int32_t v = 0; v < vertices; first[++v] = count)
      for (uint32_t left = test_random(&noise, longest); left > 0; left--, count++) {
        const int32_t u = neighbors[count] = (int32_t)test_random(&noise, (uint32_t)vertices);
        ends[2 * count] = u;
        ends[2 * count + 1] = v;
        joined[u][v] = joined[v][u] = true;
      }
    gcolor_graph *from_edges = NULL, *from_rows = NULL;
    assert_int_equal(gcolor_graph_from_edges(vertices, count, ends, &from_edges, NULL), GCOLOR_OK);
    assert_int_equal(gcolor_graph_from_csr(vertices, first, neighbors, &from_rows, NULL), GCOLOR_OK);
    expect_neighbors(from_edges, vertices, joined);
    expect_neighbors(from_rows, vertices, joined);
    gcolor_graph_destroy(from_edges);
    gcolor_graph_destroy(from_rows);
  }
}

static void expect_refusal(gcolor_status status, const gcolor_error *error, const char *words) {
  assert_int_equal(status, GCOLOR_BAD_INPUT);
  if (!strstr(error->message, words)) fail_msg("%s", error->message);
}

static void bad_arrays_are_refused_with_the_cause(void **state) {
  (void)state;
  const int32_t values[] = {1, 3, 0, 2};
  const int64_t rising[] = {0, 2, 4}, falling[] = {0, 2, 1}, late[] = {1, 2, 4};
  gcolor_graph *graph = NULL;
  gcolor_error error;
  expect_refusal(gcolor_graph_from_edges(3, 2, values, &graph, &error), &error, "edge 0: vertex 3");
  expect_refusal(gcolor_graph_from_edges(3, 2, NULL, &graph, &error), &error, "null");
  expect_refusal(gcolor_graph_from_edges(-1, 0, NULL, &graph, &error), &error, "not -1");
  expect_refusal(gcolor_graph_from_edges(50000001, 0, NULL, &graph, &error), &error, "50 million");
  expect_refusal(gcolor_graph_from_csr(2, rising, values, &graph, &error), &error, "row 0: index 3");
  expect_refusal(gcolor_graph_from_csr(2, falling, values, &graph, &error), &error, "offset 2");
  expect_refusal(gcolor_graph_from_matrix(2, 4, late, values, &graph, &error), &error, "start at 1");
  assert_null(graph);
  graph = test_graph_complete(2);
  expect_refusal(gcolor_graph_set_lists(graph, NULL, rising, values, &error), &error, "list 1: color 0");
  assert_null(graph->first_allowed);
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(loops_repeats_and_order_make_no_difference),
                                     cmocka_unit_test(bad_arrays_are_refused_with_the_cause)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

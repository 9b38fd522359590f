/* The public calls around a result: checking, naming, history, statistics, files and pictures. */
#include "tests/support/solving.h"

#include <libxml/parser.h>
#include <math.h>

static void a_coloring_is_checked_against_its_problem(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_cycle(4);
  const gcolor_options star = test_options("star=true"), slots = test_options("slots=1");
  gcolor_error error;
  int64_t clashes = -1;
  assert_int_equal(gcolor_graph_set_names(graph, NULL, (const char *[]){"a", "b", "c c", "d"}, NULL), GCOLOR_OK);
  assert_int_equal(gcolor_graph_set_names(graph, NULL, (const char *[]){"w", "x", "\xff", "z"}, NULL),
                   GCOLOR_BAD_INPUT);
  assert_int_equal(gcolor_graph_set_names(graph, NULL, (const char *[]){"w", "", "y", "z"}, NULL), GCOLOR_BAD_INPUT);
  assert_int_equal(gcolor_coloring_check(graph, NULL, (int32_t[]){1, 2, 1, 2}, NULL, NULL), GCOLOR_OK);
  assert_int_equal(gcolor_coloring_check(graph, NULL, (int32_t[]){1, 2, 2, 3}, NULL, &error), GCOLOR_IMPROPER);
  assert_non_null(strstr(error.message, "vertex b and vertex c c both have color 2"));
  gcolor_options from_zero = test_options("");
  gcolor_options_show_colors_from_zero(&from_zero);
  assert_int_equal(gcolor_coloring_check(graph, &from_zero, (int32_t[]){1, 2, 2, 3}, NULL, &error), GCOLOR_IMPROPER);
  assert_non_null(strstr(error.message, "both have color 1"));
  assert_int_equal(gcolor_coloring_check(graph, &star, (int32_t[]){1, 2, 1, 2}, NULL, NULL), GCOLOR_IMPROPER);
  assert_int_equal(gcolor_coloring_check(graph, &slots, (int32_t[]){1, 1, 1, 1}, &clashes, NULL), GCOLOR_OK);
  assert_int_equal(clashes, 4);
  assert_int_equal(gcolor_coloring_check(graph, NULL, NULL, NULL, NULL), GCOLOR_BAD_INPUT);
  gcolor_graph_destroy(graph);
}

static bool is_optimal(const gcolor_graph *graph, const char *settings) {
  gcolor_result *result = test_solve(graph, settings);
  const bool verdict = gcolor_result_is_optimal(result);
  gcolor_result_destroy(result);
  return verdict;
}

static void a_result_is_optimal_by_its_own_objective(void **state) {
  (void)state;
  gcolor_graph *cycle = test_graph_cycle(5), *hard = test_graph_random(100, 50, 1);
  assert_true(is_optimal(cycle, "") && is_optimal(cycle, "slots=2") && is_optimal(cycle, "slots=4 balance=true"));
  assert_false(is_optimal(hard, "time-limit=0") || is_optimal(hard, "time-limit=0 slots=5"));
  gcolor_graph_destroy(cycle);
  gcolor_graph_destroy(hard);
}

static void the_history_leads_to_the_result(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(100, 50, 1);
  gcolor_result *result = test_solve(graph, "generations=10");
  int32_t count = 0;
  const gcolor_milestone *history = gcolor_result_history(result, &count);
  assert_true(count > 2 && history[count - 1].colors == result->colors &&
              history[count - 1].lower_bound == result->lower_bound);
  for (const gcolor_milestone *at = history + 1; at < history + count; at++)
    assert_true(at->seconds >= at[-1].seconds && at->colors - at->lower_bound < at[-1].colors - at[-1].lower_bound);
  assert_true(gcolor_result_statistic(result, "generations") == 10 && gcolor_result_statistic(result, "on_gpu") == 0);
  assert_true(isnan(gcolor_result_statistic(result, "mood")) && gcolor_result_device(result)[0]);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
}

static void expect_picture(const gcolor_graph *graph, const char *settings) {
  const gcolor_options options = test_options(settings);
  gcolor_result *result = test_solve(graph, settings);
  assert_int_equal(gcolor_graph_items(graph, &options), result->items);
  for (int32_t is_page = 0; is_page <= 1; is_page++) {
    char *text = NULL;
    assert_int_equal(gcolor_result_draw(result, graph, &options, is_page ? "html" : "svg", &text, NULL), GCOLOR_OK);
    const char *start = strstr(text, "<svg"), *end = strstr(text, "</svg>") + strlen("</svg>");
    xmlDoc *document = xmlReadMemory(start, (int)(end - start), NULL, NULL, XML_PARSE_NONET);
    assert_true(document && !strstr(text, "2147483648"));
    xmlFreeDoc(document);
    free(text);
  }
  gcolor_result_destroy(result);
}

static void every_problem_has_a_well_formed_picture(void **state) {
  (void)state;
  const char *const settings[] = {"time-limit=0", "time-limit=0 color-edges=true", "time-limit=0 star=true",
                                  "generations=1 slots=3 capacity=100", "generations=1 slots=300"};
  const int32_t sizes[] = {0, 1, 2, 3, 9, 30, 90, 201};
  for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
    gcolor_graph *graph = test_graph_random(sizes[i], sizes[i] > 9 ? 3 : 40, i);
    for (size_t kind = 0; kind < sizeof settings / sizeof *settings; kind++) expect_picture(graph, settings[kind]);
    gcolor_graph_destroy(graph);
  }
  gcolor_graph *matrix = NULL;
  assert_int_equal(gcolor_graph_from_matrix(2, 3, (int64_t[]){0, 2, 3}, (int32_t[]){0, 2, 2}, &matrix, NULL),
                   GCOLOR_OK);
  assert_int_equal(gcolor_graph_set_names(matrix, NULL, (const char *[]){"<a>", "b&", "c"}, NULL), GCOLOR_OK);
  expect_picture(matrix, "");
  expect_picture(matrix, "color-rows=true");
  expect_picture(matrix, "color-rows=true slots=1");
  gcolor_graph_destroy(matrix);
}

static void a_result_is_written_only_with_its_own_graph(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_cycle(5), *other = test_graph_cycle(6);
  gcolor_result *result = test_solve(graph, "");
  char *text = NULL;
  assert_int_equal(gcolor_result_write(result, graph, NULL, "/dev/null", NULL), GCOLOR_OK);
  assert_int_equal(gcolor_result_write(result, other, NULL, "/dev/null", NULL), GCOLOR_BAD_INPUT);
  assert_int_equal(gcolor_result_write(result, graph, NULL, "/dev/null/result.json", NULL), GCOLOR_OUTPUT_FAILED);
  assert_int_equal(gcolor_result_write(result, graph, NULL, "/dev/null/result.png", NULL), GCOLOR_BAD_OPTION);
  assert_int_equal(gcolor_result_draw(result, graph, NULL, "png", &text, NULL), GCOLOR_BAD_OPTION);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
  gcolor_graph_destroy(other);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_coloring_is_checked_against_its_problem),
                                     cmocka_unit_test(a_result_is_optimal_by_its_own_objective),
                                     cmocka_unit_test(the_history_leads_to_the_result),
                                     cmocka_unit_test(every_problem_has_a_well_formed_picture),
                                     cmocka_unit_test(a_result_is_written_only_with_its_own_graph)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

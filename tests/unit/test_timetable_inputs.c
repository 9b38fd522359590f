/* The weights, sizes and limits of timetables, and the rows of a matrix, against a look at every pair. */
#include "base/arrays.h"
#include "graphio/graphio.h"
#include "solver/problem/conflict_graph.h"
#include "solver/problem/timetable.h"
#include "solver/verify.h"
#include "tests/support/files.h"
#include "tests/support/solving.h"

enum { MOST = 40, STUDENTS = 30, TRIALS = 60 };

typedef struct {
  int32_t items, sizes[MOST], weights[MOST][MOST];
} plain_timetable;

static int32_t draw(uint64_t *state, int32_t below) { return (int32_t)test_random(state, (uint32_t)below); }

static problem pose(const gcolor_graph *graph, const char *settings) {
  const gcolor_options options = test_options(settings);
  problem posed;
  gcolor_error error = {""};
  if (problem_create(graph, &options, &posed, &error) != GCOLOR_OK) fail_msg("%s", error.message);
  return posed;
}

static void expect_weights(const problem *posed, const plain_timetable *want) {
  gcolor_graph *made = NULL;
  if (has_groups(posed->variant)) assert_int_equal(conflict_graph(posed, NEVER_STOP, &made, NULL), GCOLOR_OK);
  const gcolor_graph *conflicts = made ? made : posed->graph;
  int32_t *weights = NULL, got[MOST][MOST] = {{0}};
  assert_int_equal(clash_weights(posed, conflicts, &weights, NULL), GCOLOR_OK);
  assert_int_equal(posed->items, want->items);
  for (int32_t u = 0; u < want->items; u++) {
    assert_int_equal(item_size(posed, u), want->sizes[u]);
    for (int64_t i = conflicts->first[u]; i < conflicts->first[u + 1]; i++) {
      got[u][conflicts->neighbors[i]] = weights ? weights[i] : 1;
      assert_true(got[u][conflicts->neighbors[i]] > 0);
    }
  }
  assert_memory_equal(got, want->weights, sizeof got);
  free(weights);
  gcolor_graph_destroy(made);
}

static void expect_heaviest(const problem *posed, const plain_timetable *want, const int32_t *colors, int32_t most) {
  clash_list list;
  assert_int_equal(list_clashes(posed, colors, most, &list, NULL), GCOLOR_OK);
  int32_t pairs = 0;
  for (int32_t weight = STUDENTS; weight > 0; weight--)
    for (int32_t u = 0; u < want->items; u++)
      for (int32_t v = u + 1; v < want->items; v++)
        if (colors[u] == colors[v] && want->weights[u][v] == weight && pairs++ < list.listed)
          assert_memory_equal(&list.heaviest[pairs - 1], (&(clash){{u, v}, weight}), sizeof(clash));
  assert_int_equal(list.pairs, pairs);
  assert_int_equal(list.listed, smaller(pairs, most));
  free(list.heaviest);
}

/* `variant` is among the settings, and `graph` is destroyed. */
static void expect_timetable(gcolor_graph *graph, const char *variant, const plain_timetable *want, uint64_t *state) {
  const int32_t slots = 1 + draw(state, 5), capacity = 1 + draw(state, 3 * STUDENTS);
  char settings[96];
  (void)snprintf(settings, sizeof settings, "slots=%d capacity=%d %s", slots, capacity, variant);
  problem posed = pose(graph, settings);
  expect_weights(&posed, want);
  int32_t colors[MOST], loads[5] = {0}, emptiest = INT32_MAX;
  int64_t clashes = 0, measured[5];
  for (int32_t u = 0; u < want->items; u++) {
    colors[u] = 1 + draw(state, slots);
    loads[colors[u] - 1] += want->sizes[u];
    for (int32_t v = 0; v < u; v++) clashes += colors[u] == colors[v] ? want->weights[u][v] : 0;
  }
  measure_loads(&posed, colors, measured);
  for (int32_t slot = 0; slot < slots; slot++) {
    assert_int_equal(measured[slot], loads[slot]);
    emptiest = smaller(emptiest, loads[slot]);
  }
  coloring_verdict verdict;
  assert_int_equal(verify_coloring(&posed, colors, &verdict, NULL), GCOLOR_OK);
  assert_int_equal(verdict.worth.clashes, clashes);
  assert_int_equal(verdict.worth.spread, highest_of(loads, slots) - emptiest);
  assert_int_equal(verdict.proper, highest_of(loads, slots) <= capacity);
  expect_heaviest(&posed, want, colors, 1 + draw(state, 12));
  for (int32_t outside = 0; want->items > 0 && outside <= slots + 1; outside += slots + 1) {
    colors[0] = outside;
    assert_int_equal(verify_coloring(&posed, colors, &verdict, NULL), GCOLOR_OK);
    assert_false(verdict.proper);
    assert_int_equal((outside ? verdict.beyond : verdict.uncolored).count, 1);
  }
  problem_destroy(&posed);
  gcolor_graph_destroy(graph);
}

typedef struct {
  plain_timetable plain;
  int64_t first[STUDENTS + 1];
  int32_t exams[8 * STUDENTS];
} enrollment_rows;

/* Every exam has a student, and a student may have one twice. */
static enrollment_rows enroll(uint64_t *state) {
  enrollment_rows e = {.plain.items = 1 + draw(state, STUDENTS)};
  for (int32_t student = 0; student < STUDENTS; student++) {
    bool takes[MOST] = {0};
    int64_t end = e.first[student];
    for (int32_t i = 0, count = 1 + draw(state, 7); i < count; i++)
      takes[e.exams[end++] = i ? draw(state, e.plain.items) : (STUDENTS - 1 - student) % e.plain.items] = true;
    e.first[student + 1] = end;
    for (int32_t u = 0; u < e.plain.items; u++) {
      e.plain.sizes[u] += takes[u];
      for (int32_t v = 0; v < e.plain.items; v++) e.plain.weights[u][v] += u != v && takes[u] && takes[v];
    }
  }
  return e;
}

typedef enum { AS_GROUPS, STUDENT_FIRST, EXAM_FIRST } enrollment_layout;

static gcolor_graph *read_enrollments(const enrollment_rows *e, enrollment_layout layout, const char *settings) {
  char text[4096], *end = text;
  for (int32_t student = 0; student < STUDENTS; student++)
    for (int64_t i = e->first[student]; i < e->first[student + 1]; i++)
      end += layout == AS_GROUPS ? snprintf(end, 16, "%d%c", e->exams[i], i + 1 < e->first[student + 1] ? ' ' : '\n')
             : layout == STUDENT_FIRST ? snprintf(end, 16, "s%d,%d\n", student, e->exams[i])
                                       : snprintf(end, 16, "%d,s%d\n", e->exams[i], student);
  return test_read_graph(layout == AS_GROUPS ? "exams.stu" : "exams.csv", text, test_options(settings));
}

static gcolor_graph *matrix_with_exams_as_rows(const enrollment_rows *e) {
  int64_t first[MOST + 1] = {0};
  int32_t students[8 * STUDENTS];
  for (int32_t exam = 0; exam < e->plain.items; exam++) {
    first[exam + 1] = first[exam];
    for (int32_t student = 0; student < STUDENTS; student++)
      for (int64_t i = e->first[student]; i < e->first[student + 1]; i++)
        if (e->exams[i] == exam) students[first[exam + 1]++] = student;
  }
  gcolor_graph *matrix = NULL;
  assert_int_equal(gcolor_graph_from_matrix(e->plain.items, STUDENTS, first, students, &matrix, NULL), GCOLOR_OK);
  return matrix;
}

static void enrollments_weigh_alike_in_every_form(void **unused) {
  (void)unused;
  for (uint64_t state = 1, trial = 0; trial < TRIALS; trial++) {
    const enrollment_rows e = enroll(&state);
    gcolor_graph *matrix = NULL;
    assert_int_equal(gcolor_graph_from_matrix(STUDENTS, e.plain.items, e.first, e.exams, &matrix, NULL), GCOLOR_OK);
    expect_timetable(matrix, "", &e.plain, &state);
    expect_timetable(matrix_with_exams_as_rows(&e), "color-rows=yes", &e.plain, &state);
    expect_timetable(read_enrollments(&e, AS_GROUPS, ""), "", &e.plain, &state);
    expect_timetable(read_enrollments(&e, AS_GROUPS, "color-columns=yes"), "", &e.plain, &state);
    expect_timetable(read_enrollments(&e, STUDENT_FIRST, "format=csv color-columns=yes"), "", &e.plain, &state);
    expect_timetable(read_enrollments(&e, EXAM_FIRST, "format=csv color-rows=yes"), "", &e.plain, &state);
  }
}

static void given_weights_and_sizes_replace_the_usual_ones(void **unused) {
  (void)unused;
  for (uint64_t state = 2, trial = 0; trial < TRIALS; trial++) {
    const enrollment_rows e = enroll(&state);
    gcolor_graph *graph = trial % 2 ? read_enrollments(&e, AS_GROUPS, "") : test_graph_small(MOST, trial);
    plain_timetable want = {.items = graph->vertices};
    int32_t ends[2 * MOST * MOST], weights[MOST * MOST];
    int64_t count = 0;
    for (int32_t u = 0; u < want.items; u++) {
      want.sizes[u] = draw(&state, 9);
      for (int32_t v = 0; v < u; v++) {
        if (!graph_adjacent(graph, u, v)) continue;
        const int32_t times = draw(&state, 3), flip = draw(&state, 2);
        want.weights[u][v] = want.weights[v][u] = times ? draw(&state, 4) : 1;
        for (int32_t i = 0; i < times; i++, count++) {
          ends[2 * count + (i ^ flip)] = u;
          ends[2 * count + !(i ^ flip)] = v;
          weights[count] = want.weights[u][v];
        }
      }
    }
    assert_int_equal(gcolor_graph_set_weights(graph, count, ends, weights, NULL), GCOLOR_OK);
    assert_int_equal(gcolor_graph_set_sizes(graph, NULL, want.sizes, NULL), GCOLOR_OK);
    expect_timetable(graph, "", &want, &state);
  }
}

static void other_variants_weigh_one(void **unused) {
  (void)unused;
  for (uint64_t state = 3, trial = 0; trial < TRIALS; trial++) {
    gcolor_graph *graph = test_graph_small(9, trial);
    int32_t *ends = graph_edge_ends(graph);
    const bool by_edges = trial % 2;
    plain_timetable want = {.items = by_edges ? (int32_t)graph->edges : graph->vertices};
    fill_ints(want.sizes, want.items, 1);
    for (int32_t a = 0; a < want.items; a++)
      for (int32_t b = 0; b < want.items; b++) {
        bool meet = !by_edges && graph_adjacent(graph, a, b);
        for (int32_t v = 0; !by_edges && v < graph->vertices; v++)
          meet |= graph_adjacent(graph, a, v) && graph_adjacent(graph, b, v);
        for (int i = 0; by_edges && i < 4; i++) meet |= ends[2 * a + i / 2] == ends[2 * b + i % 2];
        want.weights[a][b] = meet && a != b;
      }
    free(ends);
    expect_timetable(graph, by_edges ? "color-edges=yes" : "distance=2", &want, &state);
  }
}

static void bad_arrays_are_refused_and_change_nothing(void **unused) {
  (void)unused;
  gcolor_graph *path = test_read_graph("path.txt", "0 1\n1 2\n", test_options(""));
  gcolor_error error;
  const struct {
    int32_t ends[4], weights[2];
    const char *cause;
  } cases[] = {{{0, 1, 1, 0}, {2, 3}, "edge 1 repeats an earlier one, and is given weight 3 after weight 2"},
               {{0, 1, 0, 2}, {2, 3}, "does not join 0 and 2"},
               {{0, 1, 7, -1}, {2, 3}, "does not join 7 and -1"},
               {{0, 1, 1, 2}, {2, -3}, "weight -3 is below 0"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    assert_int_equal(gcolor_graph_set_weights(path, 2, cases[i].ends, cases[i].weights, &error), GCOLOR_BAD_INPUT);
    test_expect_part(error.message, cases[i].cause);
  }
  assert_int_equal(gcolor_graph_set_sizes(path, NULL, (int32_t[]){1, -1, 1}, &error), GCOLOR_BAD_INPUT);
  assert_true(!path->weights && !path->sizes);
  const gcolor_options by_edges = test_options("slots=2 color-edges=yes");
  problem posed;
  assert_int_equal(gcolor_graph_set_sizes(path, NULL, (int32_t[]){1, 2, 3}, &error), GCOLOR_OK);
  assert_int_equal(problem_create(path, &by_edges, &posed, &error), GCOLOR_BAD_OPTION);
  test_expect_part(error.message, "sizes are for its vertices");
  gcolor_graph_destroy(path);
}

static bool some_timetable_is_proper(const problem *posed, int32_t *colors, int32_t left) {
  coloring_verdict verdict;
  if (left == 0) return verify_coloring(posed, colors, &verdict, NULL) == GCOLOR_OK && verdict.proper;
  for (colors[left - 1] = 1; colors[left - 1] <= posed->wanted.slots; colors[left - 1]++)
    if (some_timetable_is_proper(posed, colors, left - 1)) return true;
  return false;
}

static void only_impossible_limits_are_refused(void **unused) {
  (void)unused;
  enum { ITEMS = 5 };
  const char *const causes[] = {"may take no slot", "alone has size", "the sizes sum to",
                                "fixed to slot",    "what is fixed",  "some slot must take"};
  unsigned seen = 0;
  for (uint64_t state = 4, trial = 0; trial < 600; trial++) {
    gcolor_graph *graph = NULL;
    int64_t first[ITEMS + 1] = {0};
    int32_t sizes[ITEMS], allowed[2 * ITEMS], colors[ITEMS];
    for (int32_t item = 0; item < ITEMS; item++) {
      sizes[item] = draw(&state, 10);
      first[item + 1] = first[item] + larger(0, draw(&state, 5) - 2);
      for (int64_t i = first[item]; i < first[item + 1]; i++) allowed[i] = 1 + draw(&state, 3);
    }
    assert_int_equal(gcolor_graph_from_edges(ITEMS, 0, NULL, &graph, NULL), GCOLOR_OK);
    assert_int_equal(gcolor_graph_set_sizes(graph, NULL, sizes, NULL), GCOLOR_OK);
    assert_int_equal(gcolor_graph_set_lists(graph, NULL, first, allowed, NULL), GCOLOR_OK);
    char settings[64];
    (void)snprintf(settings, sizeof settings, "slots=%d capacity=%d", 2 + (int)(trial % 2), 8 + draw(&state, 5));
    problem posed = pose(graph, settings);
    gcolor_error error = {""};
    if (check_timetable(&posed, &error) != GCOLOR_OK) assert_false(some_timetable_is_proper(&posed, colors, ITEMS));
    for (unsigned i = 0; i < 6; i++) seen |= (unsigned)(strstr(error.message, causes[i]) != NULL) << i;
    problem_destroy(&posed);
    gcolor_graph_destroy(graph);
  }
  assert_int_equal(seen, 63);
}

static void a_matrix_gives_its_rows_when_asked(void **unused) {
  (void)unused;
  const int64_t first[] = {0, 4, 5, 6}, first_allowed[] = {0, 0, 1, 1};
  const gcolor_options by_rows = test_options("color-rows=yes");
  gcolor_graph *matrix = NULL;
  gcolor_result *result = NULL;
  gcolor_error error;
  assert_int_equal(gcolor_graph_from_matrix(3, 4, first, (int32_t[]){0, 1, 2, 3, 0, 3}, &matrix, NULL), GCOLOR_OK);
  assert_int_equal(gcolor_graph_set_lists(matrix, &by_rows, first_allowed, (int32_t[]){1}, NULL), GCOLOR_OK);
  assert_int_equal(gcolor_solve(matrix, &by_rows, NULL, NULL, &result, NULL), GCOLOR_OK);
  assert_int_equal(result->items, 3);
  assert_memory_equal(result->coloring, ((int32_t[]){2, 1, 1}), 3 * sizeof(int32_t));
  gcolor_result_destroy(result);
  assert_int_equal(gcolor_solve(matrix, NULL, NULL, NULL, &result, &error), GCOLOR_BAD_OPTION);
  test_expect_part(error.message, "are for its rows, and need --color-rows");
  assert_int_equal(gcolor_solve_from(matrix, &by_rows, (int32_t[]){1, 1, 2}, NULL, NULL, &result, &error),
                   GCOLOR_BAD_INPUT);
  test_expect_part(error.message, "row 0 and row 1");
  gcolor_graph_destroy(matrix);
}

int main(void) {
  test_enter_scratch_folder();
  const struct CMUnitTest tests[] = {cmocka_unit_test(enrollments_weigh_alike_in_every_form),
                                     cmocka_unit_test(given_weights_and_sizes_replace_the_usual_ones),
                                     cmocka_unit_test(other_variants_weigh_one),
                                     cmocka_unit_test(bad_arrays_are_refused_and_change_nothing),
                                     cmocka_unit_test(only_impossible_limits_are_refused),
                                     cmocka_unit_test(a_matrix_gives_its_rows_when_asked)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

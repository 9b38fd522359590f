/* The SAT solver under every shortage of memory, from none at all to nearly enough. */
#include "solver/bound/sat/formula.h"
#include "tests/support/solving.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { VERTICES = 200, NOT_MADE = 9, STEP_BYTES = 192 << 10 };

static bool never(void *context) { return context != NULL; }

static rlim_t bytes_mapped(void) {
  char line[256] = "";
  FILE *file = fopen("/proc/self/statm", "r");
  const bool read = file && fgets(line, sizeof line, file);
  if (file) (void)fclose(file);
  assert_true(read);
  return strtoul(line, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

/* In a process of its own, whose exit status is the answer. */
static int answer_within(const gcolor_graph *graph, rlim_t bytes) {
  const pid_t child = fork();
  if (child == 0) {
    int32_t coloring[VERTICES], order[VERTICES], colors = 0;
    for (int32_t v = 0; v < VERTICES; v++) order[v] = v;
    if (setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) != 0) abort();
    coloring_formula *formula =
        formula_create((formula_plan){graph, order, 0, 12}, 1000000, NULL, (stop_request){never, NULL});
    const int answer = formula ? (int)formula_solve(formula, 5000, coloring, &colors) : NOT_MADE;
    formula_destroy(formula);
    _exit(answer);
  }
  int status = 0;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_true(WIFEXITED(status));
  return WEXITSTATUS(status);
}

static void a_lack_of_memory_is_an_answer(void **state) {
  (void)state;
  const char *sanitizers = getenv("GCOLOR_SANITIZE"); /* they need address space without limit */
  if (!TEST_HAS_SAT || (sanitizers && *sanitizers)) skip();
  gcolor_graph *graph = test_graph_random(VERTICES, 30, 1);
  int refused = 0, starved = 0;
  for (rlim_t bytes = bytes_mapped();; bytes += STEP_BYTES) {
    const int answer = answer_within(graph, bytes);
    if (answer == SAT_UNDECIDED) break;
    assert_true(answer == NOT_MADE || answer == SAT_OUT_OF_MEMORY);
    refused += answer == NOT_MADE;
    starved += answer == SAT_OUT_OF_MEMORY;
  }
  assert_true(refused > 0 && starved > 0);
  gcolor_graph_destroy(graph);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(a_lack_of_memory_is_an_answer)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

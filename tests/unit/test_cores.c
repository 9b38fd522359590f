/* How many cores are taken, and what the threads on them mean for the host program. */
#include "base/cores.h"
#include "tests/support/solving.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

static atomic_int threads_left = INT32_MAX, threads_refused;

/* Takes the place of the C library's call, and fails as that does under a limit on processes. */
int create_if_allowed(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                      void *argument) __asm__("pthread_create");

int create_if_allowed(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *), void *argument) {
  if (atomic_fetch_sub(&threads_left, 1) <= 0) {
    threads_refused++;
    return EAGAIN;
  }
  void *sanitizers = dlsym(RTLD_DEFAULT, "__interceptor_pthread_create");
  __typeof__(pthread_create) *create = sanitizers ? sanitizers : dlsym(RTLD_NEXT, "pthread_create");
  return create(thread, attributes, run, argument);
}

static void allow_threads(int count) {
  threads_left = count;
  threads_refused = 0;
}

static void openmp_variables_only_lower_the_automatic_count(void **state) {
  (void)state;
  const int all = available_cores();
  const struct {
    const char *value;
    int cores;
  } cases[] = {{"1", 1}, {" 1 ", 1}, {"1,4", 1}, {"99999999999", all}, {"", all}, {"0", all}, {"-1", all}, {"1x", all}};
  const char *const names[] = {"OMP_NUM_THREADS", "OMP_THREAD_LIMIT"};
  assert_true(unsetenv(names[0]) == 0 && unsetenv(names[1]) == 0);
  for (size_t name = 0; name < 2; name++)
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
      assert_int_equal(setenv(names[name], cases[i].value, 1), 0);
      assert_int_equal(usable_cores(0), cases[i].cores);
      assert_int_equal(usable_cores(7), 7);
      assert_int_equal(unsetenv(names[name]), 0);
    }
}

static void threads_that_cannot_start_change_no_coloring(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(150, 50, 1);
  const char *const settings[] = {"jobs=6 threads=auto generations=3", "jobs=6 generations=3 search=evict",
                                  "jobs=6 generations=5 extract=yes"};
  for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
    allow_threads(INT32_MAX);
    gcolor_result *wanted = test_solve(graph, settings[i]);
    for (int threads = 0; threads <= 2; threads += 2) {
      allow_threads(threads);
      gcolor_result *got = test_solve(graph, settings[i]);
      assert_int_equal(threads_refused, 1);
      assert_memory_equal(got->coloring, wanted->coloring, 150 * sizeof *got->coloring);
      gcolor_result_destroy(got);
    }
    gcolor_result_destroy(wanted);
  }
  allow_threads(INT32_MAX);
  gcolor_graph_destroy(graph);
}

static void the_prover_and_the_survey_do_without_their_threads(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_mycielski(5);
  allow_threads(0);
  gcolor_result *result = test_solve(graph, TEST_HAS_SAT ? "jobs=4 time-limit=none" : "jobs=4 time-limit=0.1");
  assert_int_equal(threads_refused, 2);
  assert_true(!TEST_HAS_SAT || result->lower_bound == 5);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);

  enum { VERTICES = 200000, EDGES = 4100000 };
  int32_t *ends = calloc(EDGES, 2 * sizeof *ends);
  assert_non_null(ends);
  uint64_t noise = 1;
  for (int i = 0; i < 2 * EDGES; i++) ends[i] = (int32_t)test_random(&noise, VERTICES);
  assert_int_equal(gcolor_graph_from_edges(VERTICES, EDGES, ends, &graph, NULL), GCOLOR_OK);
  free(ends);
  allow_threads(0);
  result = test_solve(graph, "jobs=4 colors=15 time-limit=none");
  assert_in_range(threads_refused, 2, 3); /* a worker, the survey, and perhaps the prover */
  assert_true(result->colors <= 15 && test_is_coloring(graph, result->coloring, 1, result->colors));
  allow_threads(INT32_MAX);
  gcolor_result_destroy(result);
  gcolor_graph_destroy(graph);
}

static int count_threads(void) {
  DIR *tasks = opendir("/proc/self/task");
  if (!tasks) return 0;
  int count = 0;
  for (const struct dirent *entry; (entry = readdir(tasks));) count += entry->d_name[0] != '.';
  assert_int_equal(closedir(tasks), 0);
  return count;
}

static void no_thread_outlives_a_call_so_a_child_can_solve(void **state) {
  (void)state;
  gcolor_graph *graph = test_graph_random(150, 50, 1);
  const char *settings = "jobs=4 time-limit=0.05";
  gcolor_result_destroy(test_solve(graph, settings));
  /* The kernel lists a joined thread for a moment longer. The limit only keeps a failure from hanging. */
  for (int tries = 0; tries < 10000 && count_threads() > 1; tries++) usleep(1000);
  assert_int_equal(count_threads(), 1);
  const pid_t child = fork();
  if (child == 0) {
    const gcolor_result *result = test_solve(graph, settings);
    _exit(!test_is_coloring(graph, result->coloring, 1, result->colors));
  }
  int ending = -1;
  assert_true(waitpid(child, &ending, 0) == child && ending == 0);
  gcolor_graph_destroy(graph);
}

/* More than a worker's whole stack. */
static _Thread_local volatile char hosts_data[3 << 20];

static void *report_mask(void *mask) {
  hosts_data[0] = 2;
  (void)pthread_sigmask(SIG_BLOCK, NULL, mask);
  return NULL;
}

static void a_thread_leaves_signals_and_thread_local_data_to_the_host(void **state) {
  (void)state;
  sigset_t theirs, ours;
  pthread_t thread;
  hosts_data[0] = 1;
  assert_true(start_thread(&thread, 1 << 20, report_mask, &theirs));
  assert_true(pthread_join(thread, NULL) == 0 && pthread_sigmask(SIG_BLOCK, NULL, &ours) == 0);
  assert_true(sigismember(&theirs, SIGINT) && sigismember(&theirs, SIGALRM) && !sigismember(&theirs, SIGSEGV));
  assert_false(sigismember(&ours, SIGALRM));
  assert_int_equal(hosts_data[0], 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(openmp_variables_only_lower_the_automatic_count),
                                     cmocka_unit_test(threads_that_cannot_start_change_no_coloring),
                                     cmocka_unit_test(the_prover_and_the_survey_do_without_their_threads),
                                     cmocka_unit_test(no_thread_outlives_a_call_so_a_child_can_solve),
                                     cmocka_unit_test(a_thread_leaves_signals_and_thread_local_data_to_the_host)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

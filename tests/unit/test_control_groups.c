/* Control groups, from a made-up tree of their files. */
#include "base/cores/control_groups.h"
#include "tests/support/files.h"

#include <limits.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmocka.h>

static char root[PATH_MAX];

static int make_tree(void **state) {
  (void)state;
  const char *const folders[] = {"job", "job/step", "job/small", "cpu", "cpu/job", "memory", "memory/job"};
  const char *const files[][2] = {{"cpu.max", "800000 100000\n"},
                                  {"job/cpu.max", "125000 50000\n"},
                                  {"job/step/cpu.max", "max 100000\n"},
                                  {"job/small/cpu.max", "1000 100000\n"},
                                  {"cpu/cpu.cfs_quota_us", "-1\n"},
                                  {"cpu/cpu.cfs_period_us", "100000\n"},
                                  {"cpu/job/cpu.cfs_quota_us", "200000\n"},
                                  {"cpu/job/cpu.cfs_period_us", "100000\n"},
                                  {"memory.max", "9000000000\n"},
                                  {"job/memory.max", "5000000000\n"},
                                  {"job/step/memory.max", "max\n"},
                                  {"memory/memory.limit_in_bytes", "9223372036854771712\n"},
                                  {"memory/job/memory.limit_in_bytes", "3000\n"}};
  (void)test_enter_scratch_folder();
  assert_non_null(getcwd(root, sizeof root));
  for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) assert_int_equal(mkdir(folders[i], 0700), 0);
  for (size_t i = 0; i < sizeof files / sizeof *files; i++) (void)test_file(files[i][0], files[i][1]);
  return 0;
}

static int64_t cores_for(const char *listing) { return control_group_cores(test_file("listing", listing), root); }
static int64_t bytes_for(const char *listing) { return control_group_bytes(test_file("listing", listing), root); }

static void the_least_quota_above_the_process_counts(void **state) {
  (void)state;
  assert_int_equal(cores_for("0::/job/step\n"), 3);
  assert_int_equal(cores_for("0::/job/small\n"), 1);
  assert_int_equal(cores_for("0::/\n"), 8);
  assert_int_equal(cores_for("0::/not/mounted/here\n"), 8);
  assert_int_equal(cores_for("4:cpu,cpuacct:/job/not/mounted\n"), 2);
  assert_int_equal(cores_for("5:memory:/\n4:cpuacct,cpu:/job\n0::/\n"), 2);
  assert_int_equal(cores_for("5:cpuset:/job\n4:cpuacct:/job\n3:cpu:/\n"), INT64_MAX);
  assert_int_equal(cores_for("nonsense\n\n"), INT64_MAX);
  assert_int_equal(control_group_cores("absent", root), INT64_MAX);
}

static void the_least_limit_above_the_process_counts(void **state) {
  (void)state;
  assert_int_equal(bytes_for("0::/job/step\n"), 5000000000);
  assert_int_equal(bytes_for("0::/\n"), 9000000000);
  assert_int_equal(bytes_for("0::/not/mounted/here\n"), 9000000000);
  assert_int_equal(bytes_for("5:cpu:/\n4:memory:/job\n0::/\n"), 3000);
  assert_int_equal(bytes_for("5:cpu:/job\n"), INT64_MAX);
  assert_int_equal(control_group_bytes("absent", root), INT64_MAX);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_least_quota_above_the_process_counts),
                                     cmocka_unit_test(the_least_limit_above_the_process_counts)};
  return cmocka_run_group_tests(tests, make_tree, NULL);
}

/* The runs of a benchmark: their order, and their CSV file. */
#include "cli/bench/bench.h"

#include "base/error.h"
#include "graphio/graphio.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define COLUMN(field, KIND) CSV_COLUMN(bench_run, field, KIND)
static const csv_column columns[] = {
    COLUMN(graph, TEXT),          COLUMN(vertices, INTEGER), COLUMN(edges, INTEGER),   COLUMN(checksum, INTEGER),
    COLUMN(best_known, OPTIONAL), COLUMN(seed, INTEGER),     COLUMN(colors, OPTIONAL), COLUMN(lower_bound, OPTIONAL),
    COLUMN(stop, TEXT),           COLUMN(to_best, REAL),     COLUMN(seconds, REAL),    COLUMN(generations, INTEGER),
    COLUMN(moves, INTEGER),       COLUMN(threads, INTEGER),  COLUMN(backend, TEXT),    COLUMN(device, TEXT),
    COLUMN(options, TEXT),        COLUMN(coloring, TEXT),    COLUMN(version, TEXT),    {0}};

const csv_format bench_run_format = {
    .signature = "gcolor_bench", .version = 1, .columns = columns, .row_size = sizeof(bench_run)};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

int bench_compare_setups(const bench_run *a, const bench_run *b) {
  const int order = strcmp(a->backend, b->backend);
  return order ? order : strverscmp(a->options, b->options);
}

int bench_compare_graphs(const bench_run *a, const bench_run *b) {
  const int order = strverscmp(a->graph, b->graph); /* DSJC250.5 before DSJC1000.5 */
  return order ? order : COMPARE(a->checksum, b->checksum);
}

int bench_compare_lines(const bench_run *a, const bench_run *b) {
  const int order = bench_compare_setups(a, b);
  return order ? order : bench_compare_graphs(a, b);
}

static int compare_seeds(const void *left, const void *right) {
  const bench_run *a = left, *b = right;
  const int order = bench_compare_lines(a, b);
  return order ? order : COMPARE(a->seed, b->seed);
}

/* Two runs of one seed that differ in their result or their duration both happened, and both count. */
static int compare_outcomes(const void *left, const void *right) {
  const bench_run *a = left, *b = right;
  int order = compare_seeds(a, b);
  if (!order) order = COMPARE(a->colors, b->colors);
  if (!order) order = COMPARE(isnan(a->seconds) != 0, isnan(b->seconds) != 0);
  return order ? order : COMPARE(a->seconds, b->seconds);
}

void bench_sort_runs(csv_table *runs) {
  if (!runs->count) return;
  bench_run *run = runs->rows;
  qsort(run, runs->count, sizeof *run, compare_outcomes);
  size_t kept = 1;
  for (size_t i = 1; i < runs->count; i++)
    if (compare_outcomes(&run[kept - 1], &run[i])) memmove(&run[kept++], &run[i], sizeof *run);
  runs->count = kept;
}

bool bench_has_run(const csv_table *runs, size_t count, const bench_run *run) {
  return count && bsearch(run, runs->rows, count, sizeof *run, compare_seeds);
}

static bool print_runs(FILE *stream, const void *content) {
  const csv_table *runs = content;
  csv_print_header(stream, &bench_run_format);
  csv_print_rows(stream, &bench_run_format, runs->rows, runs->count);
  return true;
}

static gcolor_status flush(FILE *stream, const char *path, gcolor_error *error) {
  if (stream && fflush(stream) == 0 && !ferror(stream)) return GCOLOR_OK;
  return FAIL(error, GCOLOR_OUTPUT_FAILED, "cannot write %s: %s", path, strerror(errno));
}

gcolor_status bench_open_csv(const char *path, bool replaceable, const csv_table *runs, FILE **stream,
                             gcolor_error *error) {
  if (replaceable) TRY(output_write(path, print_runs, runs, error));
  *stream = fopen(path, "ae");
  if (*stream && !replaceable) print_runs(*stream, runs);
  return flush(*stream, path, error);
}

gcolor_status bench_append_csv(FILE *stream, const char *path, const bench_run *run, gcolor_error *error) {
  csv_print_rows(stream, &bench_run_format, run, 1);
  return flush(stream, path, error);
}

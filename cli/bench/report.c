/* From runs to a table, as text and as JSON. */
#include "cli/bench/bench.h"

#include "base/error.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

/* The lesser of two counts for which zero means "none". */
static int64_t fewer(int64_t a, int64_t b) { return a && (a < b || !b) ? a : b; }

static bench_line summarize_line(const bench_run *run, int64_t count) {
  bench_line line = {.run = run, .runs = count, .vertices = run->vertices, .edges = run->edges};
  memcpy(line.graph, run->graph, sizeof line.graph);
  memcpy(line.backend, run->backend, sizeof line.backend);
  memcpy(line.options, run->options, sizeof line.options);
  double colored = 0, colors = 0, seconds = 0;
  for (int64_t i = 0; i < count; i++) {
    line.best_known = fewer(line.best_known, run[i].best_known);
    line.lower_bound = larger(line.lower_bound, run[i].lower_bound);
    line.best = fewer(line.best, run[i].colors);
    line.worst = larger(line.worst, run[i].colors);
    colored += run[i].colors > 0;
    colors += (double)run[i].colors;
  }
  for (int64_t i = 0; i < count; i++) {
    if (!line.best || run[i].colors != line.best) continue;
    line.successes++;
    seconds += run[i].to_best;
  }
  line.mean = line.best ? colors / colored : (double)NAN;
  line.to_best = line.best ? seconds / (double)line.successes : (double)NAN;
  return line;
}

gcolor_status bench_summarize(const csv_table *runs, bench_report *report, gcolor_error *error) {
  *report = (bench_report){.runs = runs, .lines = calloc(runs->count + 1, sizeof *report->lines)};
  if (!report->lines) return OUT_OF_MEMORY(error, "making the table");
  const bench_run *run = runs->rows;
  for (size_t first = 0, end = 0; first < runs->count; first = end) {
    while (end < runs->count && bench_compare_lines(&run[first], &run[end]) == 0) end++;
    report->lines[report->count++] = summarize_line(&run[first], (int64_t)(end - first));
  }
  return GCOLOR_OK;
}

size_t bench_setup_end(const bench_report *report, size_t first) {
  size_t end = first + 1;
  while (end < report->count && bench_compare_setups(report->lines[first].run, report->lines[end].run) == 0) end++;
  return end;
}

bench_caption bench_describe_setup(const bench_report *report, size_t first) {
  const bench_run *run = report->lines[first].run;
  const bench_line *last = &report->lines[bench_setup_end(report, first) - 1];
  bool other_devices = false, other_versions = false;
  for (const bench_run *other = run; other < last->run + last->runs; other++) {
    other_devices |= strcmp(other->device, run->device) != 0;
    other_versions |= strcmp(other->version, run->version) != 0;
  }
  bench_caption caption;
  snprintf(caption.text, sizeof caption.text, "gcolor %s%s on %s%s: backend=%s%s%s", run->version,
           other_versions ? " and other versions" : "", run->device, other_devices ? " and other devices" : "",
           run->backend, *run->options ? " " : "", run->options);
  return caption;
}

static int count_characters(const char *text) {
  int count = 0;
  for (; *text; text++) count += (*text & 0xC0) != 0x80;
  return count;
}

static void print_count(FILE *stream, int width, int64_t count) {
  if (count)
    fprintf(stream, " %*" PRId64, width, count);
  else
    fprintf(stream, " %*s", width, "-");
}

static void print_real(FILE *stream, int width, int decimals, double value) {
  if (isnan(value))
    print_count(stream, width, 0);
  else
    fprintf(stream, " %*.*f", width, decimals, value);
}

static void print_line(FILE *stream, const bench_line *line, int name_width) {
  fprintf(stream, "%s%*s %9" PRId64 " %9" PRId64, line->graph, name_width - count_characters(line->graph), "",
          line->vertices, line->edges);
  print_count(stream, 6, line->lower_bound);
  print_count(stream, 6, line->best_known);
  print_count(stream, 6, line->best);
  char successes[48];
  snprintf(successes, sizeof successes, "%" PRId64 "/%" PRId64, line->successes, line->runs);
  print_real(stream, 8, 2, line->mean);
  fprintf(stream, " %10s", successes);
  print_real(stream, 10, 3, line->to_best);
  if (line->best && line->best < line->best_known) fputs("  beats the best known", stream);
  if (line->best && line->best == line->lower_bound) fputs("  optimal", stream);
  fputc('\n', stream);
}

void bench_print_table(FILE *stream, const bench_report *report) {
  int name_width = count_characters("graph");
  for (size_t i = 0; i < report->count; i++)
    name_width = (int)larger(name_width, count_characters(report->lines[i].graph));
  for (size_t first = 0, end; first < report->count; first = end) {
    end = bench_setup_end(report, first);
    fprintf(stream, "%s%s\n", first ? "\n" : "", bench_describe_setup(report, first).text);
    fprintf(stream, "%-*s %9s %9s %6s %6s %6s %8s %10s %10s\n", name_width, "graph", "vertices", "edges", "bound",
            "known", "best", "mean", "successes", "to best/s");
    size_t known = 0, reached = 0;
    for (const bench_line *line = report->lines + first; line < report->lines + end; line++) {
      print_line(stream, line, name_width);
      known += line->best_known > 0;
      reached += line->best && line->best <= line->best_known;
    }
    if (known) fprintf(stream, "Reached the best known on %zu of %zu graph%s.\n", reached, known, known > 1 ? "s" : "");
  }
}

#define COLUMN(field, KIND) CSV_COLUMN(bench_line, field, KIND)
static const csv_column line_columns[] = {COLUMN(graph, TEXT),
                                          COLUMN(vertices, INTEGER),
                                          COLUMN(edges, INTEGER),
                                          COLUMN(backend, TEXT),
                                          COLUMN(options, TEXT),
                                          COLUMN(best_known, OPTIONAL),
                                          COLUMN(lower_bound, OPTIONAL),
                                          COLUMN(best, OPTIONAL),
                                          COLUMN(mean, REAL),
                                          COLUMN(worst, OPTIONAL),
                                          COLUMN(runs, INTEGER),
                                          COLUMN(successes, INTEGER),
                                          COLUMN(to_best, REAL),
                                          {0}};

json_t *bench_to_json(const bench_report *report) {
  const csv_format line_format = {.columns = line_columns, .row_size = sizeof(bench_line)};
  return json_pack("{s:i, s:o, s:o}", bench_run_format.signature, bench_run_format.version, "graphs",
                   csv_to_json(&line_format, report->lines, report->count), "runs",
                   csv_to_json(&bench_run_format, report->runs->rows, report->runs->count));
}

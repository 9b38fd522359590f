/* The tables of a study. */
#include "cli/study/study.h"

#include "output/units.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { LABEL_WIDTH = 33, CELL_WIDTH = 10 };

typedef struct {
  char text[96];
} phrase;

study_title study_title_of(const study_table *table) {
  const study_row *setup = table->rows;
  study_title title;
  (void)snprintf(title.graph, sizeof title.graph, "%s: %s vertices, %s edges, %s bytes an ant in five arrays",
                 setup->graph, format_count(setup->vertices).text, format_count(setup->edges).text,
                 format_count(setup->ant_bytes).text);
  if (table->on_gpu)
    (void)snprintf(title.device, sizeof title.device, "%s, driver for %s", setup->device, setup->driver);
  else
    (void)snprintf(title.device, sizeof title.device, "Host comparison, not a GPU's malloc: %s", setup->device);
  return title;
}

/* Three digits, and never an exponent. */
static phrase milliseconds(double seconds) {
  const double value = seconds * 1e3;
  phrase number;
  (void)snprintf(number.text, sizeof number.text, "%.*f", (value < 99.95) + (value < 9.995) + (value < 0.9995), value);
  return number;
}

static phrase why_absent(const study_row *row) {
  static const char *const reasons[STUDY_OUTCOMES] = {
      [STUDY_BEYOND_HEAP] = "-", [STUDY_NO_MEMORY] = "no room", [STUDY_NO_TIME] = "no time"};
  phrase reason = {""};
  if (row && row->state == STUDY_EXHAUSTED)
    (void)snprintf(reason.text, sizeof reason.text, "%" PRId64 " null", row->starved);
  else if (row && reasons[row->state])
    (void)snprintf(reason.text, sizeof reason.text, "%s", reasons[row->state]);
  return reason;
}

static bool is_measured(const study_row *row) { return row && row->state == STUDY_MEASURED; }

static void print_cell(FILE *stream, const study_row *row) {
  if (!is_measured(row)) {
    (void)fprintf(stream, " %*s", CELL_WIDTH, why_absent(row).text);
    return;
  }
  const double range = row->slowest_seconds - row->fastest_seconds;
  char spread[32] = "";
  if (row->repeats > 1)
    (void)snprintf(spread, sizeof spread, "%.0f%%", range > 0 ? 100 * range / row->median_seconds : 0);
  (void)fprintf(stream, " %*s %3s", CELL_WIDTH - 4, milliseconds(row->median_seconds).text, spread);
}

static void print_label(FILE *stream, const char *label, int64_t heap_bytes) {
  phrase whole;
  (void)snprintf(whole.text, sizeof whole.text, "  %s%s%s", label, heap_bytes ? " of " : "",
                 heap_bytes ? format_bytes((size_t)heap_bytes).text : "");
  (void)fprintf(stream, "%-*s", LABEL_WIDTH, whole.text);
}

typedef struct {
  const char *heading; /* null within a section */
  study_measure kind;
  const char *label;
} report_line;

static const report_line swept_lines[] = {{"Allocation: malloc and free alone", STUDY_MALLOC_FIVE, "five calls, heap"},
                                          {NULL, STUDY_MALLOC_ONE, "one call, heap"},
                                          {"Layout: the same build", STUDY_BUILD_HEAP, "heap"},
                                          {NULL, STUDY_BUILD_SLAB, "slab"},
                                          {NULL, STUDY_BUILD_INTERLEAVED, "slab, interleaved"},
                                          {NULL, STUDY_BUILD_WARP_HEAP, "warp an ant, heap"},
                                          {NULL, STUDY_BUILD_WARP_SLAB, "warp an ant, slab"},
                                          {"Generation: build and search", STUDY_GENERATION_HEAP, "heap"},
                                          {NULL, STUDY_GENERATION_SLAB, "slab"}};

static void print_legend(FILE *stream, const study_table *table) {
  static const char *const meanings[STUDY_OUTCOMES] = {
      [STUDY_EXHAUSTED] = "N null: the heap was exhausted, and N ants got a null pointer",
      [STUDY_BEYOND_HEAP] = "-: not run, since fewer ants had exhausted the heap",
      [STUDY_NO_MEMORY] = "no room: the device cannot hold that slab or heap",
      [STUDY_NO_TIME] = "no time: left out to keep to --time-limit"};
  bool occurs[STUDY_OUTCOMES] = {false};
  for (const study_row *row = table->rows; row < table->end; row++) occurs[row->state] = true;
  for (int i = 0; i < STUDY_OUTCOMES; i++)
    if (occurs[i] && meanings[i]) (void)fprintf(stream, "%s\n", meanings[i]);
}

static void print_sweep(FILE *stream, const study_table *table) {
  (void)fprintf(stream, "\nMilliseconds: the median, and the range of the repeats as a share of it\n%-*s", LABEL_WIDTH,
                "Threads (ants)");
  for (int i = 0; i < table->thread_counts; i++)
    (void)fprintf(stream, "%s %*s", i ? "    " : "", CELL_WIDTH - 4, format_count(table->threads[i]).text);
  (void)fputc('\n', stream);
  for (const report_line *line = swept_lines; line < swept_lines + sizeof swept_lines / sizeof *line; line++) {
    if (line->heading) (void)fprintf(stream, "%s\n", line->heading);
    for (int heap = 0; heap < table->heap_count; heap++) {
      if (!study_find(table, line->kind, table->heaps[heap], ANY_THREADS)) continue;
      print_label(stream, line->label, table->heaps[heap]);
      for (int i = 0; i < table->thread_counts; i++)
        print_cell(stream, study_find(table, line->kind, table->heaps[heap], table->threads[i]));
      (void)fputc('\n', stream);
    }
  }
  print_legend(stream, table);
}

static void print_capacities(FILE *stream, const study_table *table) {
  bool headed = false;
  for (const report_line *line = swept_lines; line < swept_lines + 2; line++)
    for (int heap = 0; heap < table->heap_count; heap++) {
      const study_measure kind = line->kind == STUDY_MALLOC_FIVE ? STUDY_CAPACITY_FIVE : STUDY_CAPACITY_ONE;
      const study_row *row = study_find(table, kind, table->heaps[heap], ANY_THREADS);
      if (!row || !row->heap_bytes) continue;
      if (!headed) (void)fprintf(stream, "\n%-*s %10s %16s\n", LABEL_WIDTH, "Capacity: no ant frees", "ants", "wasted");
      headed = true;
      print_label(stream, line->label, row->heap_bytes);
      if (is_measured(row))
        (void)fprintf(stream, " %10s %11s %3.0f%%\n", format_count(row->threads).text,
                      format_bytes((size_t)row->wasted_bytes).text,
                      100 * (double)row->wasted_bytes / (double)row->heap_bytes);
      else
        (void)fprintf(stream, " %10s\n", why_absent(row).text);
    }
}

/* Each child process pays for these once, which makes the repeats. */
static void print_start_up(FILE *stream, const study_table *table, study_measure kind, const char *label) {
  double seconds[STUDY_MOST_HEAPS + 1];
  int32_t count = 0;
  for (const study_row *row = table->rows; row < table->end && count <= STUDY_MOST_HEAPS; row++)
    if (row->kind == kind && is_measured(row)) seconds[count++] = row->median_seconds;
  if (!count) return;
  study_result all = {.measure = kind};
  study_summarize(&all, seconds, count);
  const study_row row = study_row_from(table->rows, &all);
  print_label(stream, label, 0);
  print_cell(stream, &row);
  (void)fputc('\n', stream);
}

static void print_one_time_costs(FILE *stream, const study_table *table) {
  (void)fprintf(stream, "\n%-*s %*s\n", LABEL_WIDTH, "One-time costs", CELL_WIDTH - 4, "ms");
  print_start_up(stream, table, STUDY_CONTEXT, "creating the context");
  print_start_up(stream, table, STUDY_MODULE, "loading the kernels");
  for (const study_row *row = table->rows; row < table->end; row++) {
    if (row->kind == STUDY_HEAP_SETUP)
      print_label(stream, "setting up a heap", row->heap_bytes);
    else if (row->kind == STUDY_SLAB_SETUP)
      print_label(stream, "allocating a slab", (int64_t)fmin((double)row->threads * (double)row->ant_bytes, 1e18));
    else
      continue;
    print_cell(stream, row);
    (void)fputc('\n', stream);
  }
}

void study_print_tables(FILE *stream, const study_table *table) {
  const study_title title = study_title_of(table);
  (void)fprintf(stream, "%s\n%s\n%s\n", title.device, title.graph, table->rows->options);
  if (table->thread_counts) print_sweep(stream, table);
  print_capacities(stream, table);
  if (table->on_gpu) print_one_time_costs(stream, table);
}

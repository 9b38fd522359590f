/* The rows of a study: their CSV and JSON, and the questions that the reports ask of them. */
#include "cli/study/study.h"

#include "base/error.h"
#include "graphio/graphio.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

enum { MOST_ROWS = (STUDY_MOST_HEAPS + 1) * STUDY_MOST_COUNTS * STUDY_MEASURES };

#define COLUMN(field, KIND) CSV_COLUMN(study_row, field, KIND)
#define RESULT_COLUMNS                                                                                                 \
  COLUMN(measure, TEXT), COLUMN(heap_bytes, OPTIONAL), COLUMN(threads, INTEGER), COLUMN(outcome, TEXT),                \
      COLUMN(median_seconds, REAL), COLUMN(fastest_seconds, REAL), COLUMN(slowest_seconds, REAL),                      \
      COLUMN(repeats, INTEGER), COLUMN(starved, INTEGER), COLUMN(wasted_bytes, INTEGER), COLUMN(colors, INTEGER),      \
      COLUMN(checksum, OPTIONAL)
#define SETUP_COLUMNS                                                                                                  \
  COLUMN(graph, TEXT), COLUMN(vertices, INTEGER), COLUMN(edges, INTEGER), COLUMN(ant_bytes, INTEGER),                  \
      COLUMN(backend, TEXT), COLUMN(device, TEXT), COLUMN(driver, TEXT), COLUMN(options, TEXT), COLUMN(version, TEXT)

static const csv_column columns[] = {RESULT_COLUMNS, SETUP_COLUMNS, {0}};

const csv_format study_row_format = {
    .signature = "gcolor_study", .version = 1, .columns = columns, .row_size = sizeof(study_row)};

static const char *const measure_names[STUDY_MEASURES] = {[STUDY_BUILD_HEAP] = "build_heap",
                                                          [STUDY_BUILD_SLAB] = "build_slab",
                                                          [STUDY_BUILD_INTERLEAVED] = "build_interleaved",
                                                          [STUDY_BUILD_WARP_HEAP] = "build_warp_heap",
                                                          [STUDY_BUILD_WARP_SLAB] = "build_warp_slab",
                                                          [STUDY_GENERATION_HEAP] = "generation_heap",
                                                          [STUDY_GENERATION_SLAB] = "generation_slab",
                                                          [STUDY_MALLOC_FIVE] = "malloc_five",
                                                          [STUDY_MALLOC_ONE] = "malloc_one",
                                                          [STUDY_CAPACITY_FIVE] = "capacity_five",
                                                          [STUDY_CAPACITY_ONE] = "capacity_one",
                                                          [STUDY_CONTEXT] = "context",
                                                          [STUDY_MODULE] = "module",
                                                          [STUDY_HEAP_SETUP] = "heap_setup",
                                                          [STUDY_SLAB_SETUP] = "slab_setup"};

static const char *const outcome_names[STUDY_OUTCOMES] = {[STUDY_MEASURED] = "measured",
                                                          [STUDY_EXHAUSTED] = "exhausted",
                                                          [STUDY_BEYOND_HEAP] = "beyond_heap",
                                                          [STUDY_NO_MEMORY] = "no_memory",
                                                          [STUDY_NO_TIME] = "no_time"};

static bool is_capacity(study_measure kind) { return kind == STUDY_CAPACITY_FIVE || kind == STUDY_CAPACITY_ONE; }

/* Events resolve about half a microsecond, so further digits would only be noise. */
static double to_nanoseconds(double seconds) { return round(seconds * 1e9) / 1e9; }

study_row study_row_from(const study_row *setup, const study_result *result) {
  study_row row = *setup;
  row.kind = result->measure;
  row.state = result->outcome;
  csv_set_text(row.measure, sizeof row.measure, measure_names[row.kind]);
  csv_set_text(row.outcome, sizeof row.outcome, outcome_names[row.state]);
  row.ant_bytes = (int64_t)result->ant_bytes;
  row.heap_bytes = (int64_t)result->heap_bytes;
  row.threads = result->threads;
  row.colors = result->colors;
  row.starved = result->starved;
  row.repeats = result->repeats;
  row.median_seconds = to_nanoseconds(result->median);
  row.fastest_seconds = to_nanoseconds(result->fastest);
  row.slowest_seconds = to_nanoseconds(result->slowest);
  row.checksum = result->checksum;
  const int64_t unused = row.heap_bytes - row.threads * row.ant_bytes;
  row.wasted_bytes = is_capacity(row.kind) && row.state == STUDY_MEASURED && unused > 0 ? unused : 0;
  return row;
}

/* ---- Files ---- */

/* Returns `count` for a name that is not there. */
static int position_of(const char *name, const char *const *names, int count) {
  int position = 0;
  while (position < count && strcasecmp(name, names[position]) != 0) position++;
  return position;
}

static gcolor_status decode(const char *path, study_row *row, gcolor_error *error) {
  const int kind = position_of(row->measure, measure_names, STUDY_MEASURES);
  const int state = position_of(row->outcome, outcome_names, STUDY_OUTCOMES);
  if (kind == STUDY_MEASURES) return FAIL(error, GCOLOR_BAD_INPUT, "%s: no measure is called '%s'", path, row->measure);
  if (state == STUDY_OUTCOMES)
    return FAIL(error, GCOLOR_BAD_INPUT, "%s: no outcome is called '%s'", path, row->outcome);
  row->kind = (study_measure)kind;
  row->state = (study_outcome)state;
  if (row->kind < STUDY_SWEPT_MEASURES && !row->threads)
    return FAIL(error, GCOLOR_BAD_INPUT, "%s: a row of %s has no threads", path, row->measure);
  const bool ordered = row->fastest_seconds <= row->median_seconds && row->median_seconds <= row->slowest_seconds;
  if (row->state == STUDY_MEASURED && !is_capacity(row->kind) && !ordered)
    return FAIL(error, GCOLOR_BAD_INPUT, "%s: a measured row of %s lacks a median between its fastest and slowest time",
                path, row->measure);
  return GCOLOR_OK;
}

/* Every child process reports its own context and module. */
static bool same_cell(const study_row *a, const study_row *b) {
  return a->kind == b->kind && a->heap_bytes == b->heap_bytes && a->threads == b->threads && a->kind != STUDY_CONTEXT &&
         a->kind != STUDY_MODULE;
}

gcolor_status study_read_csv(const char *path, csv_table *rows, gcolor_error *error) {
  TRY(csv_read(path, NULL, &study_row_format, rows, error));
  if (rows->cut_short) (void)fprintf(stderr, "gcolor: warning: %s ends in mid-row; that row is left out\n", path);
  if (!rows->count) return FAIL(error, GCOLOR_BAD_INPUT, "%s holds no rows of a study", path);
  study_row *row = rows->rows;
  for (size_t i = 0; i < rows->count; i++) {
    TRY(decode(path, &row[i], error));
    const char *sign = NULL;
    for (size_t earlier = 0; earlier < i; earlier++)
      if (same_cell(&row[earlier], &row[i])) sign = "repeats an earlier measure";
    if (memcmp(&row[i], row, offsetof(study_row, measure)) != 0)
      sign = "differs from the first in its graph, device, options or version";
    if (i == MOST_ROWS) sign = "is more than a study can have";
    if (sign) return FAIL(error, GCOLOR_BAD_INPUT, "%s holds more than one study: row %zu %s", path, i + 1, sign);
  }
  return GCOLOR_OK;
}

static bool print_csv(FILE *stream, const void *content) {
  const csv_table *rows = content;
  csv_print_header(stream, &study_row_format);
  csv_print_rows(stream, &study_row_format, rows->rows, rows->count);
  return true;
}

gcolor_status study_write_csv(const char *path, const csv_table *rows, gcolor_error *error) {
  return output_write(path, print_csv, rows, error);
}

json_t *study_to_json(const csv_table *rows) {
  static const csv_column setup_columns[] = {SETUP_COLUMNS, {0}}, result_columns[] = {RESULT_COLUMNS, {0}};
  const csv_format setup_format = {.columns = setup_columns, .row_size = sizeof(study_row)};
  const csv_format result_format = {.columns = result_columns, .row_size = sizeof(study_row)};
  json_t *setup = csv_to_json(&setup_format, rows->rows, 1);
  json_t *whole = json_pack("{s:i, s:O, s:o}", study_row_format.signature, study_row_format.version, "setup",
                            json_array_get(setup, 0), "results", csv_to_json(&result_format, rows->rows, rows->count));
  json_decref(setup);
  return whole;
}

/* ---- Questions ---- */

/* Keeps `values` ascending and distinct. Returns false if there is no room. */
static bool insert(int64_t *values, int *count, int room, int64_t value) {
  int place = 0;
  while (place < *count && values[place] < value) place++;
  if (place < *count && values[place] == value) return true;
  if (*count == room) return false;
  memmove(values + place + 1, values + place, (size_t)((*count)++ - place) * sizeof *values);
  values[place] = value;
  return true;
}

gcolor_status study_index(const csv_table *rows, study_table *table, gcolor_error *error) {
  const study_row *first = rows->rows;
  *table = (study_table){.rows = first, .end = first + rows->count, .on_gpu = strcasecmp(first->backend, "cpu") != 0};
  for (const study_row *row = first; row < table->end; row++) {
    const bool swept = row->kind < STUDY_SWEPT_MEASURES;
    if (!insert(table->heaps, &table->heap_count, STUDY_MOST_HEAPS + 1, row->heap_bytes) ||
        (swept && !insert(table->threads, &table->thread_counts, STUDY_MOST_COUNTS, row->threads)))
      return FAIL(error, GCOLOR_BAD_INPUT, "a study has at most %d heaps and %d numbers of threads", STUDY_MOST_HEAPS,
                  STUDY_MOST_COUNTS);
  }
  return GCOLOR_OK;
}

const study_row *study_find(const study_table *table, study_measure kind, int64_t heap_bytes, int64_t threads) {
  for (const study_row *row = table->rows; row < table->end; row++)
    if (row->kind == kind && row->heap_bytes == heap_bytes && (threads == ANY_THREADS || row->threads == threads))
      return row;
  return NULL;
}

const study_row *study_fastest(const study_table *table, study_measure kind, int64_t threads) {
  const study_row *fastest = NULL;
  for (int i = 0; i < table->heap_count; i++) {
    const study_row *row = study_find(table, kind, table->heaps[i], threads);
    if (row && row->state == STUDY_MEASURED && row->fastest_seconds > 0 &&
        (!fastest || row->median_seconds < fastest->median_seconds))
      fastest = row;
  }
  return fastest;
}

static bool searches(const study_row *row) {
  return row->kind == STUDY_GENERATION_HEAP || row->kind == STUDY_GENERATION_SLAB;
}

const study_row *study_mismatch(const study_table *table, int *agreeing) {
  *agreeing = 0;
  for (const study_row *row = table->rows; row < table->end; row++) {
    bool compared = false;
    for (const study_row *other = table->rows; row->checksum && other < table->end; other++) {
      if (other == row || !other->checksum || other->threads != row->threads || other->colors != row->colors ||
          searches(other) != searches(row))
        continue;
      if (other->checksum != row->checksum) return other;
      compared = true;
    }
    *agreeing += compared;
  }
  return NULL;
}

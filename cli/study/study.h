/* The parts of `gcolor study`: child processes measure, their results become rows, and the rows are reported. */
#ifndef GCOLOR_CLI_STUDY_STUDY_H
#define GCOLOR_CLI_STUDY_STUDY_H

#include "cli/report/csv.h"
#include "solver/study/study.h"

enum { STUDY_MOST_HEAPS = 8 };

/* ---- study_rows.c ---- */

/* One row of the CSV. The fields up to `measure` are the same in all rows of a study. */
typedef struct {
  char graph[256];
  int64_t vertices, edges, ant_bytes;
  char backend[8], device[256], driver[32], options[1024], version[32];
  char measure[24], outcome[16];
  int64_t heap_bytes, threads, colors, starved, wasted_bytes, repeats;
  double median_seconds, fastest_seconds, slowest_seconds;
  int64_t checksum;

  study_measure kind; /* what `measure` and `outcome` say */
  study_outcome state;
} study_row;

extern const csv_format study_row_format;

study_row study_row_from(const study_row *setup, const study_result *result);

/* Refuses a file that does not hold exactly one study. */
gcolor_status study_read_csv(const char *path, csv_table *rows, gcolor_error *error);
gcolor_status study_write_csv(const char *path, const csv_table *rows, gcolor_error *error);

/* Null when memory runs out. */
struct json_t *study_to_json(const csv_table *rows);

/* The rows of a study, at least one, with the values that they sweep in ascending order. */
typedef struct {
  const study_row *rows, *end;
  bool on_gpu;
  int thread_counts, heap_count;
  int64_t threads[STUDY_MOST_COUNTS];
  int64_t heaps[STUDY_MOST_HEAPS + 1]; /* zero stands for the slab and for the host's heap */
} study_table;

gcolor_status study_index(const csv_table *rows, study_table *table, gcolor_error *error);

enum { ANY_THREADS = -1 };

/* Null if there is none. */
const study_row *study_find(const study_table *table, study_measure kind, int64_t heap_bytes, int64_t threads);

/* Of the rows that have a time, that of the fastest heap, so that a comparison shows malloc at its best. Or null. */
const study_row *study_fastest(const study_table *table, study_measure kind, int64_t threads);

/* Null, or a row whose colorings differ from those of another that had the same orders. Counts the rows that agree. */
const study_row *study_mismatch(const study_table *table, int *agreeing);

/* ---- study_parts.c ---- */

typedef struct {
  study_plan plan;
  size_t heaps[STUDY_MOST_HEAPS]; /* ascending, but for zero, which is auto and comes last */
  int heap_count;
  double time_limit;
  bool quiet;
  study_row setup;
} study_job;

/* Runs the slab and each heap in a child process, and appends their rows, up to a failure or a signal too. This process
   must not have started CUDA. */
gcolor_status study_run_parts(study_job *job, csv_table *rows, gcolor_error *error);

/* ---- study_report.c, study_findings.c and study_plot.c ---- */

typedef struct {
  char graph[400], device[400];
} study_title;

study_title study_title_of(const study_table *table);
void study_print_tables(FILE *stream, const study_table *table);
void study_print_findings(FILE *stream, const study_table *table);
gcolor_status study_plot(const char *path, const study_table *table, gcolor_error *error);

#endif

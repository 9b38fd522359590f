/* The parts of `gcolor bench`: runs are stored, gathered into the lines of a table, and reported. */
#ifndef GCOLOR_CLI_BENCH_BENCH_H
#define GCOLOR_CLI_BENCH_BENCH_H

#include "cli/command.h"
#include "cli/report/csv.h"

/* ---- bench_catalog.c ---- */

typedef struct {
  char name[256];
  int64_t vertices, edges, best_known;
} catalog_entry;

/* Reads `path` or, if that is null, the built-in copy of instances/catalog.tsv. The caller frees catalog->rows. */
gcolor_status catalog_load(const char *path, csv_table *catalog, gcolor_error *error);

/* By name, in any letter case. Null if there is none. */
const catalog_entry *catalog_find(const csv_table *catalog, const char *name);

/* ---- bench_runs.c ---- */

/* One row of the CSV. Runs that agree in `options` and `backend` have one setup; those that also agree in `graph` and
   `checksum` make one line of the table. */
typedef struct {
  char graph[256];
  int64_t vertices, edges, checksum, best_known;
  int64_t seed, colors, lower_bound;
  char stop[16];
  double to_best, seconds;
  int64_t generations, moves, threads;
  char backend[8], device[256], options[512], version[32];
  char coloring[320]; /* the file's name, without its folder */
} bench_run;

extern const csv_format bench_run_format;

int bench_compare_setups(const bench_run *a, const bench_run *b);
int bench_compare_graphs(const bench_run *a, const bench_run *b);
int bench_compare_lines(const bench_run *a, const bench_run *b);

/* Orders the runs by setup, graph and seed, and drops exact copies, as when a file is merged with its continuation. */
void bench_sort_runs(csv_table *runs);

/* Whether the first `count` runs, which are sorted, have one with this one's setup, graph and seed. */
bool bench_has_run(const csv_table *runs, size_t count, const bench_run *run);

/* Makes `path` hold `runs`, and opens it for more. `replaceable` comes from output_check. */
gcolor_status bench_open_csv(const char *path, bool replaceable, const csv_table *runs, FILE **stream,
                             gcolor_error *error);
gcolor_status bench_append_csv(FILE *stream, const char *path, const bench_run *run, gcolor_error *error);

/* ---- bench_solve.c ---- */

#define BENCH_OPTIONS(X, S)                                                                                            \
  X(S, runs, "runs", COUNT, .group = GROUP_GOAL, .argument = "N", .preset = "5", .least = 1, .most = 1000000,          \
    .help = "runs on each graph, with the seeds from --seed up")                                                       \
  X(S, stop_at_best, "stop-at-best", FLAG, .group = GROUP_GOAL,                                                        \
    .help = "end a run when it reaches the best known, which the search is not told")                                  \
  X(S, aim_at_best, "aim-at-best", FLAG, .group = GROUP_GOAL, .help = "give each run the best known as its --colors")  \
  X(S, from, "from", TEXT, .group = GROUP_INPUT, .argument = "FILE...", .repeats = true,                               \
    .help = "take in the runs that --csv saved earlier, and do not repeat them")                                       \
  X(S, catalog, "catalog", TEXT, .group = GROUP_INPUT, .argument = "FILE",                                             \
    .help = "your own best knowns, in the columns name, vertices, edges and best_known")                               \
  X(S, csv, "csv", TEXT, .group = GROUP_OUTPUT, .argument = "FILE", .help = "save a row for each run as it ends")      \
  X(S, colorings, "colorings", TEXT, .group = GROUP_OUTPUT, .argument = "DIR",                                         \
    .help = "save each run's coloring here; --csv runs.csv implies runs.colorings")                                    \
  X(S, plot, "plot", TEXT, .group = GROUP_OUTPUT, .argument = "FILE",                                                  \
    .help = "draw colors and times, as .svg or .png")                                                                  \
  X(S, json, "json", FLAG, .group = GROUP_OUTPUT, .help = "print the table and the runs as one JSON object")           \
  X(S, quiet, "quiet", FLAG, .group = GROUP_OUTPUT, .letter = 'q', .help = "print only the table and errors")

typedef struct {
  BENCH_OPTIONS(OPTION_FIELD, bench_settings)
} bench_settings;

typedef struct {
  invocation *call;
  const bench_settings *settings;
  const char **graphs;
  int graph_count;
  csv_table catalog, runs;
  bench_run setup;  /* what all new runs have in common */
  bool resumes_csv; /* the runs of the --csv file have been taken in */
  FILE *csv;        /* null without --csv */
  char *colorings;  /* null, or their folder */
} benchmark;

/* Settles the device, which is the CPU only on request, and fills bench->setup. */
gcolor_status bench_choose_setup(benchmark *bench, gcolor_error *error);

/* Prints the failure of a graph and goes on with the next, but ends at once if a result cannot be saved. */
gcolor_status bench_solve_graphs(benchmark *bench, gcolor_error *error);

/* ---- bench_report.c and bench_plot.c ---- */

typedef struct {
  const bench_run *run; /* the first of `runs` */
  char graph[256], backend[8], options[512];
  int64_t vertices, edges, best_known, lower_bound;
  int64_t runs, best, worst, successes; /* a success is a run that reached `best` */
  double mean, to_best;                 /* over the runs that have a coloring; over the successes */
} bench_line;

typedef struct {
  const csv_table *runs;
  bench_line *lines; /* the caller frees them */
  size_t count;
} bench_report;

/* `runs` are sorted, and are borrowed. */
gcolor_status bench_summarize(const csv_table *runs, bench_report *report, gcolor_error *error);

/* The line after the last that has the setup of line `first`. */
size_t bench_setup_end(const bench_report *report, size_t first);

typedef struct {
  char text[1100];
} bench_caption;

/* The devices and the options of the setup that starts at line `first`. */
bench_caption bench_describe_setup(const bench_report *report, size_t first);

void bench_print_table(FILE *stream, const bench_report *report);

/* Null when memory runs out. */
struct json_t *bench_to_json(const bench_report *report);

gcolor_status bench_plot(const char *path, const bench_report *report, gcolor_error *error);

#endif

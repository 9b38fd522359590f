/* gcolor bench: its options, the files that it takes and makes, and its report. */
#include "cli/bench/bench.h"

#include "base/error.h"
#include "cli/report/json.h"
#include "cli/report/plot.h"
#include "cli/streams.h"
#include "graphio/graphio.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const option_row bench_options[] = {BENCH_OPTIONS(OPTION_ROW, bench_settings){0}};

static bool same_file(const char *path, const char *other) {
  struct stat a, b;
  return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static gcolor_status take_in_runs(benchmark *bench, const char *path, gcolor_error *error) {
  const char *csv = bench->settings->csv;
  /* So that one command line both starts and resumes, as a job that may be requeued needs. */
  if (csv && strcmp(path, csv) == 0 && access(path, F_OK) != 0) return GCOLOR_OK;
  TRY(csv_read(path, NULL, &bench_run_format, &bench->runs, error));
  if (bench->runs.cut_short) fprintf(stderr, "gcolor: warning: %s ends in mid-row; that run is left out\n", path);
  if (!csv || !same_file(path, csv)) return GCOLOR_OK;
  bench->resumes_csv = true;
  if (!bench->runs.other_columns) return GCOLOR_OK;
  return FAIL(error, GCOLOR_BAD_OPTION, "%s has columns of your own, which --csv would drop; save to another file",
              csv);
}

/* A shell turns `--from task*.csv` into one value and many operands, so operands may be runs too. */
static gcolor_status sort_out_files(benchmark *bench, gcolor_error *error) {
  const invocation *call = bench->call;
  if (!call->operand_count && !call->repeated_count)
    return FAIL(error, GCOLOR_BAD_OPTION, "bench needs a GRAPH, or earlier runs with --from");
  bench->graphs = calloc((size_t)call->operand_count + 1, sizeof *bench->graphs);
  if (!bench->graphs) return OUT_OF_MEMORY(error, "listing the graphs");
  for (int i = 0; i < call->repeated_count; i++) TRY(take_in_runs(bench, call->repeated[i], error));
  for (int i = 0; i < call->operand_count; i++) {
    const char *path = call->operands[i];
    if (strcmp(path, "-") != 0 && access(path, R_OK) != 0)
      return FAIL(error, GCOLOR_BAD_INPUT, "%s: %s", path, strerror(errno));
    if (!csv_has_signature(path, &bench_run_format)) {
      bench->graphs[bench->graph_count++] = path;
    } else if (call->repeated_count) {
      TRY(take_in_runs(bench, path, error));
    } else {
      return FAIL(error, GCOLOR_BAD_OPTION, "%s holds runs, not a graph; put --from before it", path);
    }
  }
  if (!bench->graph_count && !bench->runs.count)
    return FAIL(error, GCOLOR_BAD_INPUT, "no GRAPH is given, and the files of --from hold no runs");
  bench_sort_runs(&bench->runs);
  return GCOLOR_OK;
}

static gcolor_status check_outputs(const benchmark *bench, bool *replaceable, gcolor_error *error) {
  const bench_settings *settings = bench->settings;
  if (settings->plot) {
    TRY(plot_check(settings->plot, error));
    TRY(output_check(settings->plot, bench->graphs, bench->graph_count, replaceable, error));
    if (settings->csv && strcmp(settings->csv, settings->plot) == 0)
      return FAIL(error, GCOLOR_BAD_OPTION, "--csv and --plot name the same file");
  }
  if (settings->csv) {
    if (strcmp(settings->csv, "-") == 0) return FAIL(error, GCOLOR_BAD_OPTION, "--csv takes a file's name, not -");
    TRY(output_check(settings->csv, bench->graphs, bench->graph_count, replaceable, error));
    struct stat file;
    if (*replaceable && !bench->resumes_csv && stat(settings->csv, &file) == 0 && file.st_size > 0)
      return FAIL(error, GCOLOR_BAD_OPTION, "%s exists; add --from %s to keep its runs and go on, or remove it",
                  settings->csv, settings->csv);
  }
  return standard_output_check(error);
}

/* runs.csv has its colorings in runs.colorings. */
static gcolor_status make_colorings_folder(benchmark *bench, bool beside_csv, gcolor_error *error) {
  const bench_settings *settings = bench->settings;
  if (!settings->colorings && !beside_csv) return GCOLOR_OK;
  const char *stem = settings->colorings ? settings->colorings : settings->csv;
  size_t length = strlen(stem);
  if (!settings->colorings && length > 4 && strcasecmp(stem + length - 4, ".csv") == 0) length -= 4;
  char *folder;
  if (asprintf(&folder, "%.*s%s", (int)length, stem, settings->colorings ? "" : ".colorings") < 0)
    return OUT_OF_MEMORY(error, "naming a folder");
  bench->colorings = folder;
  struct stat file;
  if ((mkdir(folder, 0777) != 0 && errno != EEXIST) || stat(folder, &file) != 0)
    return FAIL(error, GCOLOR_OUTPUT_FAILED, "cannot make the folder %s: %s", folder, strerror(errno));
  if (!S_ISDIR(file.st_mode) || access(folder, W_OK | X_OK) != 0)
    return FAIL(error, GCOLOR_OUTPUT_FAILED, "%s is not a folder that can take the colorings", folder);
  return GCOLOR_OK;
}

static gcolor_status prepare(benchmark *bench, gcolor_error *error) {
  const bench_settings *settings = bench->settings;
  const gcolor_options *options = &bench->call->options;
  if (settings->aim_at_best && options->colors)
    return FAIL(error, GCOLOR_BAD_OPTION, "--aim-at-best and --colors exclude each other");
  if (options->seed > INT64_MAX - (settings->runs - 1))
    return FAIL(error, GCOLOR_BAD_OPTION, "--seed is too large for that many --runs");
  TRY(sort_out_files(bench, error));
  bool replaceable = false;
  TRY(check_outputs(bench, &replaceable, error));
  if (bench->graph_count) {
    TRY(catalog_load(settings->catalog, &bench->catalog, error));
    TRY(bench_choose_setup(bench, error));
    TRY(make_colorings_folder(bench, settings->csv && replaceable, error));
  }
  return settings->csv ? bench_open_csv(settings->csv, replaceable, &bench->runs, &bench->csv, error) : GCOLOR_OK;
}

static gcolor_status report_runs(benchmark *bench, gcolor_error *error) {
  const bench_settings *settings = bench->settings;
  bench_sort_runs(&bench->runs);
  bench_report report;
  TRY(bench_summarize(&bench->runs, &report, error));
  gcolor_status status = GCOLOR_OK;
  if (!settings->json)
    bench_print_table(stdout, &report);
  else if (!print_json(stdout, bench_to_json(&report)) && !ferror(stdout))
    status = OUT_OF_MEMORY(error, "making the JSON report");
  if (status == GCOLOR_OK) status = standard_output_flush(error);
  if (status == GCOLOR_OK && settings->plot) status = bench_plot(settings->plot, &report, error);
  free(report.lines);
  return status;
}

static gcolor_status run_bench(invocation *call, gcolor_error *error) {
  benchmark bench = {.call = call, .settings = call->settings};
  gcolor_status status = prepare(&bench, error);
  if (status == GCOLOR_OK) {
    status = bench_solve_graphs(&bench, error);
    /* The runs that did end are reported whatever became of the others. */
    gcolor_error later;
    const gcolor_status reported = report_runs(&bench, status == GCOLOR_OK ? error : &later);
    if (status == GCOLOR_OK)
      status = reported;
    else if (reported != GCOLOR_OK)
      fprintf(stderr, "gcolor: %s\n", later.message);
  }
  if (bench.csv && fclose(bench.csv) != 0 && status == GCOLOR_OK)
    status = FAIL(error, GCOLOR_OUTPUT_FAILED, "cannot write %s: %s", bench.settings->csv, strerror(errno));
  free(bench.colorings);
  free(bench.graphs);
  free(bench.catalog.rows);
  free(bench.runs.rows);
  return status;
}

const command bench_command = {
    .name = "bench",
    .operands = "GRAPH...",
    .most_operands = INT_MAX,
    .summary = "solve many graphs with many seeds, and tabulate them beside the best known",
    .details =
        "The table has the best and the mean colors, the successes (runs that reached that best) and their mean "
        "time to reach it. Without a usable GPU, bench asks for --backend cpu. Ctrl-C reports the runs so far.\n",
    .examples = "gcolor bench --runs 10 --stop-at-best --csv runs.csv graphs/*\n"
                "Make the table, saving each run in runs.csv and its coloring in runs.colorings.\n"
                "gcolor bench --runs 10 --stop-at-best --csv runs.csv --from runs.csv graphs/*\n"
                "Do only the runs that runs.csv lacks. Runs with other options do not count.\n"
                "gcolor bench --from task*.csv --csv all.csv --plot all.svg\n"
                "Merge and draw the results of a job array; this needs no GPU.\n",
    .options = bench_options,
    .settings_size = sizeof(bench_settings),
    .solver_groups = GROUP_ALL,
    .excluded_names = (const char *const[]){"slots", "capacity", "weights", NULL},
    .run = run_bench,
};

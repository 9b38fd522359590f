/* gcolor study: its options, and the files that it takes and makes. */
#include "cli/study/study.h"

#include "base/error.h"
#include "cli/input.h"
#include "cli/report/json.h"
#include "cli/report/plot.h"
#include "cli/streams.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define STUDY_OPTIONS(X, S)                                                                                            \
  X(S, colors, "colors", COUNT, .group = GROUP_GOAL, .letter = 'k', .argument = "K", .words = "auto",                  \
    .preset = "auto", .least = 2, .most = INT32_MAX,                                                                   \
    .help = "colors that each ant has room for; auto takes one fewer than DSATUR, as the solver does")                 \
  X(S, repeats, "repeats", COUNT, .group = GROUP_GOAL, .argument = "N", .preset = "5", .least = 1,                     \
    .most = STUDY_MOST_REPEATS, .help = "timed launches of each measure, after one that warms up")                     \
  X(S, time_limit, "time-limit", DURATION, .group = GROUP_GOAL, .argument = "S", .preset = "50s",                      \
    .help = "leave out the measures that would go past this time, CUDA start-up aside; none takes them all")           \
  X(S, from, "from", TEXT, .group = GROUP_INPUT, .argument = "FILE",                                                   \
    .help = "report a study that --csv saved, in place of measuring")                                                  \
  X(S, backend, "backend", CHOICE, .group = GROUP_DEVICE, .words = "auto|gpu|cpu", .preset = "gpu",                    \
    .help = "cpu compares the host's malloc with a slab; auto is gpu")                                                 \
  X(S, threads, "threads", TEXT, .group = GROUP_DEVICE, .letter = 't', .argument = "N,...",                            \
    .preset = "32,64,256,1024,4096,16384", .help = "the numbers of ants to sweep")                                     \
  X(S, heaps, "heap-size", TEXT, .group = GROUP_DEVICE, .argument = "SIZE,...", .preset = "8M,256M,auto",              \
    .help = "the device heaps to sweep; auto serves the most --threads")                                               \
  X(S, csv, "csv", TEXT, .group = GROUP_OUTPUT, .argument = "FILE", .help = "save a row for each measure")             \
  X(S, plot, "plot", TEXT, .group = GROUP_OUTPUT, .argument = "FILE", .help = "draw the times, as .svg or .png")       \
  X(S, json, "json", FLAG, .group = GROUP_OUTPUT, .help = "print the rows as JSON in place of the report")             \
  X(S, quiet, "quiet", FLAG, .group = GROUP_OUTPUT, .letter = 'q', .help = "show no progress and no warnings")

typedef struct {
  STUDY_OPTIONS(OPTION_FIELD, study_settings)
} study_settings;

static const option_row study_options[] = {STUDY_OPTIONS(OPTION_ROW, study_settings){0}};

/* Zero, which is auto, comes last. */
static int compare_items(const void *left, const void *right) {
  const uint64_t a = *(const uint64_t *)left - 1, b = *(const uint64_t *)right - 1;
  return (a > b) - (a < b);
}

/* Reads a list whose items `item` describes, in ascending order and without repeats. */
static gcolor_status parse_list(const option_row *item, const char *text, int room, int64_t *values, int *count,
                                gcolor_error *error) {
  *count = 0;
  for (const char *next = text + strspn(text, ", "); *next; next += strspn(next, ", ")) {
    const size_t length = strcspn(next, ",");
    char word[64], trimmed[64];
    (void)snprintf(word, sizeof word, "%.*s", (int)length, next);
    csv_set_text(trimmed, sizeof trimmed, word);
    next += length;
    if (item->kind == OPTION_COUNT && word[0] == '0' && *count)
      return FAIL(error, GCOLOR_BAD_OPTION, "commas part the numbers of --%s: write 4096, not 4,096", item->name);
    int64_t value;
    TRY(option_parse(item, trimmed, &value, error));
    if (bsearch(&value, values, (size_t)*count, sizeof value, compare_items)) continue;
    if (*count == room) return FAIL(error, GCOLOR_BAD_OPTION, "--%s takes at most %d values", item->name, room);
    values[(*count)++] = value;
    qsort(values, (size_t)*count, sizeof value, compare_items);
  }
  return *count ? GCOLOR_OK : FAIL(error, GCOLOR_BAD_OPTION, "--%s needs at least one value", item->name);
}

static gcolor_status parse_sweep(const study_settings *settings, study_job *job, gcolor_error *error) {
  static const option_row count = {.name = "threads", .kind = OPTION_COUNT, .least = 1, .most = 1 << 24};
  option_row size = *option_find(option_table, "heap-size");
  size.offset = 0;
  int64_t values[STUDY_MOST_COUNTS];
  TRY(parse_list(&count, settings->threads, STUDY_MOST_COUNTS, values, &job->plan.thread_counts, error));
  for (int i = 0; i < job->plan.thread_counts; i++) job->plan.threads[i] = (int32_t)values[i];
  TRY(parse_list(&size, settings->heaps, STUDY_MOST_HEAPS, values, &job->heap_count, error));
  for (int i = 0; i < job->heap_count; i++) job->heaps[i] = (size_t)values[i];
  if (settings->backend != BACKEND_CPU) return GCOLOR_OK;
  if (strcmp(settings->heaps, option_find(study_options, "heap-size")->preset) != 0)
    return FAIL(error, GCOLOR_BAD_OPTION,
                "the host's heap has no size, so --heap-size and --backend cpu exclude each other");
  job->heaps[0] = 0;
  job->heap_count = 1;
  return GCOLOR_OK;
}

static void drop_auto_if_listed(study_job *job) {
  const size_t automatic = study_auto_heap(&job->plan, job->plan.threads[job->plan.thread_counts - 1]);
  for (int i = 0; i < job->heap_count; i++)
    if (job->heaps[i] == automatic && !job->heaps[job->heap_count - 1]) job->heap_count--;
}

static void describe_setup(const invocation *call, study_job *job) {
  const study_settings *settings = call->settings;
  const bool on_gpu = settings->backend != BACKEND_CPU;
  study_row *setup = &job->setup;
  csv_set_text(setup->graph, sizeof setup->graph, basename(display_name(call->operands[0])));
  setup->vertices = job->plan.graph->vertices;
  setup->edges = job->plan.graph->edges;
  csv_set_text(setup->backend, sizeof setup->backend, on_gpu ? "gpu" : "cpu");
  csv_set_text(setup->version, sizeof setup->version, GCOLOR_VERSION);
  char limit[32] = "none", jobs[32] = "auto", options[sizeof setup->options];
  if (isfinite(job->time_limit)) (void)snprintf(limit, sizeof limit, "%g", job->time_limit);
  if (call->options.jobs) (void)snprintf(jobs, sizeof jobs, "%" PRId64, call->options.jobs);
  (void)snprintf(options, sizeof options, "threads=%s %s=%s colors=%d repeats=%d time-limit=%s seed=%" PRId64,
                 settings->threads, on_gpu ? "heap-size" : "jobs", on_gpu ? settings->heaps : jobs, job->plan.colors,
                 job->plan.repeats, limit, call->options.seed);
  csv_set_text(setup->options, sizeof setup->options, options);
}

static gcolor_status measure(invocation *call, csv_table *rows, gcolor_error *error) {
  const study_settings *settings = call->settings;
  const char *path = call->operands[0];
  call->options.backend = settings->backend == BACKEND_CPU ? BACKEND_CPU : BACKEND_GPU;
  study_job job = {
      .plan = {.options = &call->options, .colors = (int32_t)settings->colors, .repeats = (int32_t)settings->repeats},
      .time_limit = settings->time_limit,
      .quiet = settings->quiet};
  TRY(parse_sweep(settings, &job, error));
  if (csv_has_signature(path, &study_row_format))
    return FAIL(error, GCOLOR_BAD_OPTION, "%s holds a study, not a graph; put --from before it", path);
  loaded_input input;
  gcolor_status status =
      input_load((input_paths){.graph = path}, TO_SOLVE, &call->options, settings->quiet, &input, error);
  job.plan.graph = input.graph;
  if (status == GCOLOR_OK) status = study_prepare(&job.plan, error);
  if (status == GCOLOR_OK) {
    drop_auto_if_listed(&job);
    describe_setup(call, &job);
    status = study_run_parts(&job, rows, error);
  }
  if (status == GCOLOR_DEVICE_FAILED && !rows->count && call->options.backend == BACKEND_GPU)
    extend_failure(error, ". Without a GPU, --backend cpu compares the host's malloc with a slab, and --from FILE "
                          "reports a saved study");
  free(job.plan.coloring);
  input_destroy(&input);
  return status;
}

static gcolor_status refuse_measuring_options(const invocation *call, gcolor_error *error) {
  const option_list list = options_of(call->command);
  for (int i = 0; i < list.count; i++)
    if (call->given[i] && list.rows[i]->group & (GROUP_GOAL | GROUP_DEVICE))
      return FAIL(error, GCOLOR_BAD_OPTION, "--from reports a whole saved study, so --%s would have no effect",
                  list.rows[i]->name);
  return GCOLOR_OK;
}

static gcolor_status check_files(const invocation *call, gcolor_error *error) {
  const study_settings *settings = call->settings;
  if ((call->operand_count > 0) == (settings->from != NULL))
    return FAIL(error, GCOLOR_BAD_OPTION, "study needs either a GRAPH or a saved study with --from");
  if (settings->from) TRY(refuse_measuring_options(call, error));
  const char *input = settings->from ? settings->from : call->operands[0];
  bool replaceable;
  if (settings->plot) {
    TRY(plot_check(settings->plot, error));
    TRY(output_check(settings->plot, &input, 1, &replaceable, error));
    if (settings->csv && strcmp(settings->csv, settings->plot) == 0)
      return FAIL(error, GCOLOR_BAD_OPTION, "--csv and --plot name the same file");
  }
  if (is_standard_stream(settings->csv)) return FAIL(error, GCOLOR_BAD_OPTION, "--csv takes a file's name, not -");
  if (settings->csv) TRY(output_check(settings->csv, &input, 1, &replaceable, error));
  return standard_output_check(error);
}

static gcolor_status print_report(const study_settings *settings, const csv_table *rows, const study_table *table,
                                  gcolor_error *error) {
  if (!settings->json) {
    study_print_tables(stdout, table);
    study_print_findings(stdout, table);
  } else if (!print_json(stdout, study_to_json(rows)) && !ferror(stdout)) {
    return OUT_OF_MEMORY(error, "making the JSON report");
  }
  return standard_output_flush(error);
}

/* The first failure is main's to print. Later ones are printed here. */
static void keep_first(gcolor_status *status, gcolor_error *error, gcolor_status next, const gcolor_error *cause) {
  if (next == GCOLOR_OK) return;
  if (*status == GCOLOR_OK)
    *status = FAIL(error, next, "%s", cause->message);
  else
    (void)fprintf(stderr, "gcolor: %s\n", cause->message);
}

static gcolor_status check_sums(const study_table *table, gcolor_error *error) {
  int agreeing;
  const study_row *odd = study_mismatch(table, &agreeing);
  if (!odd) return GCOLOR_OK;
  return FAIL(error, GCOLOR_IMPROPER, "the checksums of %s and another placement differ at %" PRId64 " threads",
              odd->measure, odd->threads);
}

/* No output is lost to the failure of another, or to that of the study, whose status this takes and returns. */
static gcolor_status report(const study_settings *settings, const csv_table *rows, gcolor_status status,
                            gcolor_error *error) {
  study_table table;
  gcolor_error cause;
  TRY(study_index(rows, &table, error));
  if (settings->csv) keep_first(&status, error, study_write_csv(settings->csv, rows, &cause), &cause);
  keep_first(&status, error, print_report(settings, rows, &table, &cause), &cause);
  if (settings->plot) keep_first(&status, error, study_plot(settings->plot, &table, &cause), &cause);
  keep_first(&status, error, check_sums(&table, &cause), &cause);
  return status;
}

static gcolor_status run_study(invocation *call, gcolor_error *error) {
  const study_settings *settings = call->settings;
  TRY(check_files(call, error));
  csv_table rows = {0};
  gcolor_status status = settings->from ? study_read_csv(settings->from, &rows, error) : measure(call, &rows, error);
  if (rows.count && (status == GCOLOR_OK || !settings->from)) status = report(settings, &rows, status, error);
  free(rows.rows);
  return status;
}

const command study_command = {
    .name = "study",
    .operands = "GRAPH",
    .most_operands = 1,
    .summary = "measure what malloc inside a kernel costs, against one slab",
    .details = "Times malloc and free alone, the same build from each place that an ant's arrays can have, a whole "
               "generation and the one-time costs, and counts the ants that each heap serves. Bounds and reductions "
               "are skipped, so any graph of up to 8,192 vertices gives the ants work. Ctrl-C reports the measures so "
               "far.\n",
    .examples = "gcolor study --csv study.csv --plot study.svg graph.col\n"
                "Sweep the default threads and heaps, within a minute.\n"
                "gcolor study --threads 1024,8192 --heap-size 1G,4G --repeats 9 graph.col\n"
                "Look closer at two sizes and two heaps.\n"
                "gcolor study --from study.csv --plot study.png\n"
                "Report and draw a saved study; this needs no GPU.\n",
    .options = study_options,
    .settings_size = sizeof(study_settings),
    .solver_groups = GROUP_INPUT,
    .solver_names = (const char *const[]){"seed", "device", "jobs", NULL},
    .excluded_names = (const char *const[]){"weights", NULL},
    .run = run_study,
};

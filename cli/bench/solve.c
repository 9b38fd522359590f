/* Does the runs that a benchmark lacks, and saves each as it ends. */
#include "cli/bench/bench.h"

#include "base/error.h"
#include "cli/input.h"
#include "cli/report/json.h"
#include "cli/report/progress.h"
#include "cli/signals.h"
#include "output/units.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define SET_TEXT(field, text) csv_set_text(field, sizeof(field), text)

/* Whether runs that differ in this option must not be averaged. The backend has a column of its own, and the checksum
   stands for how the graph was read. */
static bool defines_setup(const option_row *row) {
  static const char *const others[] = {"seed", "runs", "backend", "device"};
  for (size_t i = 0; i < sizeof others / sizeof *others; i++)
    if (strcmp(row->name, others[i]) == 0) return false;
  return (row->group & (GROUP_GOAL | GROUP_PROBLEM | GROUP_DEVICE | GROUP_METHOD)) != 0;
}

static void append_option(char *text, size_t size, const char *name, const json_t *value) {
  char number[32] = "";
  if (json_is_number(value)) snprintf(number, sizeof number, "%.15g", json_number_value(value));
  const char *argument = json_is_string(value) ? json_string_value(value) : number;
  const size_t used = strlen(text);
  snprintf(text + used, size - used, "%s%s%s%s", used ? " " : "", name, *argument ? "=" : "", argument);
}

/* The options that are not at their defaults, as in "time-limit=10 balance". A spreadsheet would take leading dashes
 * for a formula. */
static gcolor_status describe_options(invocation *call, char *text, size_t size, gcolor_error *error) {
  invocation plain = {.command = call->command, .settings = &(bench_settings){0}, .options = options_default()};
  json_t *given = options_to_json(call), *defaults = options_to_json(&plain);
  const bool made = given && defaults;
  const option_list list = options_of(call->command);
  for (int i = 0; made && i < list.count; i++) {
    const char *name = list.rows[i]->name;
    const json_t *value = json_object_get(given, name);
    if (defines_setup(list.rows[i]) && !json_equal(value, json_object_get(defaults, name)))
      append_option(text, size, name, value);
  }
  json_decref(given);
  json_decref(defaults);
  return made ? GCOLOR_OK : OUT_OF_MEMORY(error, "reading the options");
}

gcolor_status bench_choose_setup(benchmark *bench, gcolor_error *error) {
  gcolor_options *options = &bench->call->options;
  device_info device;
  if (options->backend == BACKEND_CPU) {
    cpu_describe(&device);
    const size_t used = strlen(device.name);
    snprintf(device.name + used, sizeof device.name - used, " (%d core%s)", device.processors,
             plural(device.processors));
  } else {
    options->backend = BACKEND_GPU;
    gcolor_error cause;
    int count;
    if (gpu_count(&count, &cause) != GCOLOR_OK || gpu_describe((int)options->device, &device, &cause) != GCOLOR_OK)
      return FAIL(error, GCOLOR_DEVICE_FAILED, "%s. To benchmark the CPU, add --backend cpu", cause.message);
  }
  options->time_limit = options_time_limit(options); /* a table should state its budget, the default one too */
  bench_run *setup = &bench->setup;
  SET_TEXT(setup->backend, options->backend == BACKEND_CPU ? "cpu" : "gpu");
  SET_TEXT(setup->device, device.name);
  SET_TEXT(setup->version, GCOLOR_VERSION);
  return describe_options(bench->call, setup->options, sizeof setup->options, error);
}

/* DSJC500.5.col.xz, DSJC500.5.col.b and DSJC500.5 are all DSJC500.5. */
static void name_graph(bench_run *run, const char *path) {
  SET_TEXT(run->graph, basename(display_name(path)));
  static const char *const wrappers[] = {".gz", ".xz", ".bz2", ".b"};
  char *dot = strrchr(run->graph, '.');
  for (size_t i = 0; dot && dot > run->graph && i < sizeof wrappers / sizeof *wrappers; i++) {
    if (strcasecmp(dot, wrappers[i]) != 0) continue;
    *dot = '\0';
    dot = strrchr(run->graph, '.');
  }
  if (!dot || dot == run->graph) return;
  for (const char *letter = dot + 1; *letter; letter++)
    if (!isalpha((unsigned char)*letter)) return;
  *dot = '\0';
}

static unsigned long add_bytes(unsigned long sum, const void *values, int64_t count, size_t size) {
  return count ? crc32_z(sum, values, (size_t)count * size) : sum; /* zlib restarts at a null pointer */
}

static unsigned long add_neighbors(unsigned long sum, neighbor_cursor u) {
  int32_t batch[256];
  while (u.left > 0) {
    int32_t count = 0;
    while (count < 256 && u.left > 0 && next_neighbor(&u)) batch[count++] = u.vertex;
    sum = add_bytes(sum, batch, count, sizeof *batch);
  }
  return sum;
}

static int64_t checksum_of(const gcolor_graph *graph) {
  unsigned long sum = add_bytes(0, graph->first, graph->vertices + 1, sizeof *graph->first);
  for (int32_t v = 0; v < graph->vertices; v++) sum = add_neighbors(sum, neighbors_of(graph, v));
  if (!graph->first_allowed) return (int64_t)sum;
  const int64_t lists = graph_count_items(graph, graph->listed_items);
  sum = add_bytes(sum, graph->first_allowed, lists + 1, sizeof *graph->first_allowed);
  return (int64_t)add_bytes(sum, graph->allowed, graph->first_allowed[lists], sizeof *graph->allowed);
}

static int64_t best_known_of(const benchmark *bench, const bench_run *run, const item_list *items) {
  const gcolor_options *options = &bench->call->options;
  const bool variant =
      items->ends || items->graph->columns || items->graph->first_allowed || options->distance != 1 || options->star;
  const catalog_entry *entry = variant ? NULL : catalog_find(&bench->catalog, run->graph);
  if (entry && entry->vertices == run->vertices && entry->edges == run->edges) return entry->best_known;
  if (bench->settings->quiet) return 0;
  if (entry)
    fprintf(stderr,
            "gcolor: warning: the catalog's %s has %" PRId64 " vertices and %" PRId64 " edges, so this is another "
            "graph\n",
            entry->name, entry->vertices, entry->edges);
  if (bench->settings->stop_at_best || bench->settings->aim_at_best)
    fprintf(stderr, "gcolor: warning: %s has no best known, so its runs have no target\n", run->graph);
  return 0;
}

typedef struct {
  progress progress;
  int64_t enough; /* colors at which to stop, or 0 */
} watcher;

static int on_event(gcolor_event event, const gcolor_result *so_far, void *user) {
  watcher *watch = user;
  if (event == GCOLOR_EVENT_COLORING) signals_defer();
  progress_show(&watch->progress, event, so_far);
  return signal_received() || (so_far->colors && so_far->colors <= watch->enough);
}

/* The name holds a hash of the graph and the setup, so that benchmarks can share a folder. */
static gcolor_status save_coloring(const benchmark *bench, bench_run *run, const item_list *items,
                                   const gcolor_result *result, gcolor_error *error) {
  unsigned long hash = add_bytes((unsigned long)run->checksum, run->options, (int64_t)strlen(run->options), 1);
  hash = add_bytes(hash, run->backend, (int64_t)strlen(run->backend), 1);
  char stem[160], *path;
  SET_TEXT(stem, run->graph);
  snprintf(run->coloring, sizeof run->coloring, "%s-k%d-seed%" PRId64 "-%08lx.sol", stem, result->colors, run->seed,
           hash);
  if (asprintf(&path, "%s/%s", bench->colorings, run->coloring) < 0) return OUT_OF_MEMORY(error, "naming a file");
  const gcolor_status status = coloring_write(path, items, result->coloring, error);
  free(path);
  return status;
}

static double in_microseconds(double seconds) { return round(seconds * 1e6) / 1e6; }

static void copy_result(bench_run *run, const gcolor_result *result) {
  run->colors = result->colors;
  run->lower_bound = result->lower_bound;
  SET_TEXT(run->stop, result->stop == STOP_SIGNAL ? "target" : gcolor_result_stop(result));
  run->to_best = in_microseconds(result->to_best);
  run->seconds = in_microseconds(result->seconds);
  run->generations = result->search.generations;
  run->moves = result->search.moves;
  run->threads = result->search.threads;
}

static gcolor_status record_run(benchmark *bench, const bench_run *run, gcolor_error *error) {
  if (!bench->settings->quiet && run->colors)
    fprintf(stderr, "c %s, seed %" PRId64 ": %" PRId64 " color%s after %s\n", run->graph, run->seed, run->colors,
            plural(run->colors), format_seconds(run->to_best).text);
  else if (!bench->settings->quiet)
    fprintf(stderr, "c %s, seed %" PRId64 ": no coloring meets the lists\n", run->graph, run->seed);
  TRY(csv_append(&bench->runs, &bench_run_format, run, error));
  return bench->csv ? bench_append_csv(bench->csv, bench->settings->csv, run, error) : GCOLOR_OK;
}

/* A run that a signal or a fault cut short leaves its coloring, but no row: it had less time than the others. */
static gcolor_status solve_once(benchmark *bench, bench_run run, const item_list *items, gcolor_error *error) {
  const bench_settings *settings = bench->settings;
  gcolor_options options = bench->call->options;
  options.seed = run.seed;
  if (settings->aim_at_best) options.colors = run.best_known;
  watcher watch = {.progress = progress_start(settings->quiet, false),
                   .enough = settings->stop_at_best ? run.best_known : 0};
  watch.progress.logged = false;

  gcolor_result *result = NULL;
  gcolor_status status = gcolor_solve(items->graph, &options, on_event, &watch, &result, error);
  progress_clear(&watch.progress);
  bool whole = status == GCOLOR_NOT_FOUND && !signal_received();
  if (status == GCOLOR_NOT_FOUND) status = GCOLOR_OK;
  gcolor_status saved = GCOLOR_OK;
  if (result) {
    whole = status == GCOLOR_OK && (result->stop != STOP_SIGNAL || result->colors <= watch.enough);
    copy_result(&run, result);
    if (bench->colorings) saved = save_coloring(bench, &run, items, result, status == GCOLOR_OK ? error : NULL);
    if (saved != GCOLOR_OK) run.coloring[0] = '\0';
  }
  gcolor_result_destroy(result);
  if (whole) status = record_run(bench, &run, error);
  return status == GCOLOR_OK ? saved : status;
}

static gcolor_status solve_graph(benchmark *bench, const char *path, const item_list *items, gcolor_error *error) {
  bench_run run = bench->setup;
  name_graph(&run, path);
  run.vertices = items->graph->vertices;
  run.edges = items->graph->edges;
  run.checksum = checksum_of(items->graph);
  run.best_known = best_known_of(bench, &run, items);
  run.to_best = run.seconds = NAN;

  bench_sort_runs(&bench->runs);
  const size_t earlier = bench->runs.count;
  int64_t skipped = 0;
  for (int64_t i = 0; i < bench->settings->runs && !signal_received(); i++) {
    run.seed = bench->call->options.seed + i;
    if (bench_has_run(&bench->runs, earlier, &run))
      skipped++;
    else
      TRY(solve_once(bench, run, items, error));
  }
  if (skipped && !bench->settings->quiet)
    fprintf(stderr, "c %s: %" PRId64 " run%s done earlier\n", run.graph, skipped, plural(skipped));
  return GCOLOR_OK;
}

gcolor_status bench_solve_graphs(benchmark *bench, gcolor_error *error) {
  gcolor_status first_failure = GCOLOR_OK;
  int failures = 0;
  for (int i = 0; i < bench->graph_count && !signal_received(); i++) {
    const char *path = bench->graphs[i];
    loaded_input input;
    gcolor_status status = input_load((input_paths){.graph = path}, TO_SOLVE, &bench->call->options,
                                      bench->settings->quiet, &input, error);
    const bool loaded = status == GCOLOR_OK;
    if (loaded) status = solve_graph(bench, path, &input.items, error);
    input_destroy(&input);
    if (status == GCOLOR_OUTPUT_FAILED) return status;
    if (status == GCOLOR_OK) continue;
    /* One bad graph must not cost a night of runs on the others. */
    fprintf(stderr, "gcolor: %s%s%s\n", loaded ? path : "", loaded ? ": " : "", error->message);
    if (!failures++) first_failure = status;
  }
  if (!failures) return GCOLOR_OK;
  return FAIL(error, first_failure, "%d of %d graph%s failed", failures, bench->graph_count,
              plural(bench->graph_count));
}

/* gcolor GRAPH: solves, and sees to it that the best coloring is written however the run ends. */
#include "base/clock.h"
#include "base/error.h"
#include "cli/input.h"
#include "cli/report/progress.h"
#include "cli/signals.h"
#include "cli/solve/early_start.h"
#include "cli/solve/proof.h"
#include "cli/streams.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#define SOLVE_OPTIONS(X, S)                                                                                            \
  X(S, initial, "initial", TEXT, .group = GROUP_INPUT, .argument = "FILE", .help = "a coloring to start from")         \
  FIXED_OPTION(X, S)                                                                                                   \
  SIZES_OPTION(X, S)                                                                                                   \
  X(S, output, "output", TEXT, .group = GROUP_OUTPUT, .letter = 'o', .argument = "FILE",                               \
    .help = "write the coloring here, at each improvement: .sol, .csv, .json, .graphml or .dot; or a picture, at the " \
            "end: .svg or .html")                                                                                      \
  X(S, proof, "sat-proof", TEXT, .group = GROUP_OUTPUT, .argument = "NAME",                                            \
    .help = "where SAT proves the lower bound, write its formula to NAME.cnf and a DRAT proof to NAME.drat")           \
  X(S, json, "json", FLAG, .group = GROUP_OUTPUT, .help = "print the whole result as one JSON object")                 \
  X(S, quiet, "quiet", FLAG, .group = GROUP_OUTPUT, .letter = 'q', .help = "print only the result and errors")         \
  X(S, verbose, "verbose", FLAG, .group = GROUP_OUTPUT, .letter = 'v',                                                 \
    .help = "keep every line of progress, and show where the time went")

typedef struct {
  SOLVE_OPTIONS(OPTION_FIELD, solve_settings)
} solve_settings;

static const option_row solve_options[] = {SOLVE_OPTIONS(OPTION_ROW, solve_settings){0}};

typedef struct {
  invocation *call;
  const solve_settings *settings;
  double started;
  loaded_input input;
  problem timetable; /* with --slots, to name the clashes */
  progress progress;
  const char *file;     /* null where the coloring goes to standard output */
  bool replaceable;     /* the file can be written more than once */
  gcolor_status status; /* the first failure, which ends the run */
  gcolor_error *error;
} session;

/* A later failure is printed at once, since run_program prints only one. */
static void record(session *run, gcolor_status status, const gcolor_error *error) {
  if (status == GCOLOR_OK) return;
  if (run->status == GCOLOR_OK) {
    run->status = status;
    *run->error = *error;
  } else if (strcmp(error->message, run->error->message) != 0) {
    (void)fprintf(stderr, "gcolor: %s\n", error->message);
  }
}

static run_report report_of(const session *run, const gcolor_result *result) {
  return (run_report){.call = run->call,
                      .items = &run->input.items,
                      .timetable = run->call->options.slots ? &run->timetable : NULL,
                      .result = result,
                      .total_seconds = clock_seconds() - run->started,
                      .failure = run->status == GCOLOR_OK ? NULL : run->error->message};
}

static bool save_to_file(session *run, const gcolor_result *result) {
  const run_report report = report_of(run, result);
  gcolor_error error;
  const gcolor_status status =
      output_format_of(run->file) == OUTPUT_JSON
          ? output_write(run->file, print_result_json, &report, &error)
          : gcolor_result_write(result, run->input.graph, &run->call->options, run->file, &error);
  record(run, status, &error);
  return status == GCOLOR_OK;
}

static gcolor_status print_result(const session *run, const gcolor_result *result, gcolor_error *error) {
  const run_report report = report_of(run, result);
  if (!run->settings->json) {
    (void)coloring_print(stdout, OUTPUT_SOL, report.items, result->coloring);
  } else if (!print_result_json(stdout, &report) && !ferror(stdout)) {
    return FAIL(error, GCOLOR_NO_MEMORY, "cannot make the JSON result: %s", strerror(errno));
  }
  return standard_output_flush(error);
}

static int on_event(gcolor_event event, const gcolor_result *so_far, void *user) {
  session *run = user;
  if (event == GCOLOR_EVENT_COLORING) {
    signals_defer();
    /* A layout takes longer than many an improvement. */
    if (run->replaceable && run->status == GCOLOR_OK && !is_picture(output_format_of(run->file)))
      save_to_file(run, so_far);
  }
  /* Once the only reader has gone, the rest of the budget would be spent for nobody. */
  gcolor_error error;
  if (event == GCOLOR_EVENT_TICK && !run->file) record(run, standard_output_check(&error), &error);
  progress_show(&run->progress, event, so_far);
  return signal_received() || run->status != GCOLOR_OK;
}

static void deliver(session *run, const gcolor_result *result) {
  const solve_settings *settings = run->settings;
  const bool saved = run->file && save_to_file(run, result);
  if (!saved || settings->json) {
    gcolor_error error;
    const gcolor_status status = print_result(run, result, &error);
    record(run, status, &error);
    if (status == GCOLOR_OK && run->file && !saved)
      (void)fprintf(stderr, "gcolor: the coloring went to standard output in place of %s\n", run->file);
  }
  if (settings->quiet) return;
  const run_report report = report_of(run, result);
  print_summary(&report);
  if (saved) (void)fprintf(stderr, "c wrote %s\n", run->file);
  if (settings->verbose) print_breakdown(&report);
}

/* The file of --initial may be the output, which only ever gets a coloring as good or better. */
static gcolor_status check_destinations(session *run) {
  const solve_settings *settings = run->settings;
  const char *const inputs[] = {run->call->operands[0], settings->fixed, settings->sizes, settings->initial};
  if (settings->proof) TRY(proof_check_name(settings->proof, inputs, 4, run->error));
  if (!is_standard_stream(settings->output)) run->file = settings->output;
  if (run->file) TRY(coloring_check_name(run->file, run->error));
  if (run->file) TRY(output_check(run->file, inputs, 3, &run->replaceable, run->error));
  return !run->file || settings->json ? standard_output_check(run->error) : GCOLOR_OK;
}

static void warn_of_unknown_extension(const char *path) {
  const char *extension = strrchr(path, '.');
  if (!extension || strchr(extension, '/') || output_format_of(path) != OUTPUT_SOL) return;
  if (strcasecmp(extension, ".sol") == 0 || strcasecmp(extension, ".txt") == 0) return;
  (void)fprintf(stderr,
                "gcolor: warning: %s gets the text of a .sol file; the other formats are .csv, .json, "
                ".graphml, .dot, .svg and .html\n",
                path);
}

static void warn_of_renamed_attributes(const session *run) {
  if (!run->file || output_format_of(run->file) != OUTPUT_GRAPHML) return;
  const item_label renamed = renamed_graphml_attributes(&run->input.items);
  if (renamed.text[0])
    (void)fprintf(stderr, "gcolor: warning: %s keeps the graph's own attributes, so the coloring uses %s\n", run->file,
                  renamed.text);
}

static gcolor_status solve_input(session *run) {
  const solve_settings *settings = run->settings;
  const gcolor_options *options = &run->call->options;
  if (!settings->quiet) warn_of_renamed_attributes(run);
  if (!settings->quiet) print_graph_size(run->call->operands[0], &run->input.items);

  if (options->slots) TRY(problem_create(run->input.graph, options, &run->timetable, run->error));

  gcolor_result *result = NULL;
  gcolor_error error;
  const cluster *ranks = run->call->ranks;
  const gcolor_graph *graph = run->input.graph;
  const int32_t *initial = run->input.coloring.colors;
  const gcolor_status status =
      ranks ? ranks->solve(ranks->context, run->call, graph, initial, on_event, run, &result, &error)
            : gcolor_solve_from(graph, options, initial, on_event, run, &result, &error);
  progress_clear(&run->progress);
  record(run, status, &error);
  if (result) {
    signals_defer();
    deliver(run, result);
    const run_report report = report_of(run, result);
    if (settings->proof) record(run, proof_write(settings->proof, &report, settings->quiet, &error), &error);
    if (result->clashes || (options->colors && result->colors > options->colors)) run->call->exit_status = EXIT_UNMET;
  }
  gcolor_result_destroy(result);
  return run->status;
}

static gcolor_status run_solve(invocation *call, gcolor_error *error) {
  const solve_settings *settings = call->settings;
  if (settings->quiet && settings->verbose)
    return FAIL(error, GCOLOR_BAD_OPTION, "--quiet and --verbose exclude each other");
  session run = {.call = call, .settings = settings, .started = clock_seconds(), .error = error};
  TRY(check_destinations(&run));
  if (run.file && !settings->quiet) warn_of_unknown_extension(run.file);
  run.progress = progress_start(settings->quiet, settings->verbose);
  if (!is_standard_stream(call->operands[0])) progress_reading(&run.progress);

  const input_paths paths = {call->operands[0], settings->fixed, settings->sizes, settings->initial};
  early_start gpu = {0};
  if (!call->ranks) early_start_begin(&gpu, paths.graph, &call->options);
  gcolor_status status = input_load(paths, TO_SOLVE, &call->options, settings->quiet, &run.input, error);
  if (status == GCOLOR_OK) status = solve_input(&run);
  problem_destroy(&run.timetable);
  input_destroy(&run.input);
  early_start_join(&gpu);
  return status;
}

const command solve_command = {
    .name = "solve",
    .operands = "GRAPH",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "color a graph with as few colors as possible, on a GPU where there is one",
    .details =
        "GRAPH is DIMACS, an edge list, CSV, Matrix Market, METIS, GraphML, GML or Pajek, plain or compressed; - "
        "is standard input. The coloring goes to standard output as 's col K', then 'l VERTEX COLOR' lines. "
        "Progress goes to standard error. Ctrl-C ends the run with the best coloring so far. Defaults are in "
        "brackets.\n"
        "Exit status: 0 done; 1 --colors not reached, or clashes remain with --slots; 2 bad usage or input; 3 device, "
        "memory or output failure; "
        "130 or 143 after SIGINT or SIGTERM.\n",
    .examples = "gcolor graph.col\n"
                "Search for ten seconds, or until the coloring is proven optimal.\n"
                "gcolor --colors 28 --time-limit 10m --output best.sol graph.col\n"
                "Aim at 28 colors, and keep the best coloring so far in best.sol.\n"
                "gcolor --format groups --balance --output timetable.csv enrollments.txt\n"
                "Give each exam a slot, from a file with one student's exams on each line.\n"
                "gcolor --color-columns --slots 18 --capacity 900 --output timetable.csv enrollments.csv\n"
                "Fit the exams of a student,exam table into 18 slots of 900 seats, with the fewest clashes.\n"
                "gcolor --threads 4096 --generations 20 --seed 7 --json graph.col\n"
                "Get the same coloring on every machine, with or without a GPU.\n",
    .options = solve_options,
    .settings_size = sizeof(solve_settings),
    .solver_groups = GROUP_ALL,
    .run = run_solve,
};

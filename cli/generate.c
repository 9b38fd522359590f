/* gcolor generate: makes a seeded graph and writes it as DIMACS. */
#include "graphio/generate/generate.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/signals.h"
#include "cli/streams.h"
#include "graphio/graphio.h"

#include <string.h>
#include <strings.h>

#define GENERATE_OPTIONS(X, S)                                                                                         \
  X(S, vertices, "vertices", COUNT, .letter = 'n', .argument = "N", .least = 1, .most = MOST_VERTICES,                 \
    .help = "number of vertices")                                                                                      \
  X(S, edges, "edges", COUNT, .letter = 'm', .argument = "M", .least = 1, .most = MOST_EDGES,                          \
    .help = "number of edges; gnp and geometric meet it on average")                                                   \
  X(S, density, "density", FRACTION, .letter = 'p', .argument = "P",                                                   \
    .help = "share of all pairs that are joined, in place of --edges")                                                 \
  X(S, colors, "colors", COUNT, .letter = 'k', .argument = "K", .least = 1, .most = MOST_VERTICES,                     \
    .help = "colors of a leighton, flat or mycielski graph")                                                           \
  X(S, side, "side", COUNT, .argument = "N", .least = 1, .most = MOST_VERTICES,                                        \
    .help = "squares along a queen graph's board")                                                                     \
  X(S, seed, "seed", COUNT, .argument = "N", .preset = "1", .most = INT64_MAX,                                         \
    .help = "one seed gives one graph, on every machine")                                                              \
  X(S, output, "output", TEXT, .letter = 'o', .argument = "FILE", .help = "write here in place of standard output")

typedef struct {
  GENERATE_OPTIONS(OPTION_FIELD, generate_settings)
} generate_settings;

static const option_row generate_options[] = {GENERATE_OPTIONS(OPTION_ROW, generate_settings){0}};

typedef struct {
  graph_recipe recipe;
  gcolor_graph *graph;
} generated_graph;

static gcolor_status find_family(const char *name, graph_family *family, gcolor_error *error) {
  char known[256] = "";
  for (*family = 0; *family < FAMILY_COUNT; ++*family) {
    if (strcasecmp(name, graph_family_names[*family]) == 0) return GCOLOR_OK;
    const size_t used = strlen(known);
    (void)snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", graph_family_names[*family]);
  }
  return FAIL(error, GCOLOR_BAD_OPTION, "unknown family '%.100s'; the families are %s", name, known);
}

static bool print_graph(FILE *stream, const void *content) {
  const generated_graph *made = content;
  graph_print_dimacs(stream, made->graph, &made->recipe);
  return true;
}

static gcolor_status run_generate(invocation *call, gcolor_error *error) {
  const generate_settings *settings = call->settings;
  generated_graph made = {.recipe = {.vertices = settings->vertices,
                                     .edges = settings->edges,
                                     .colors = settings->colors,
                                     .side = settings->side,
                                     .density = settings->density,
                                     .seed = (uint64_t)settings->seed}};
  TRY(find_family(call->operands[0], &made.recipe.family, error));
  const char *file = is_standard_stream(settings->output) ? NULL : settings->output;
  bool replaceable = false;
  TRY(file ? output_check(file, NULL, 0, &replaceable, error) : standard_output_check(error));
  TRY(graph_generate(&made.recipe, &made.graph, error));

  gcolor_status status = GCOLOR_OK;
  if (file) {
    /* Quitting in mid-write would leave the temporary file behind. */
    signals_defer();
    status = output_write(file, print_graph, &made, error);
  } else {
    print_graph(stdout, &made);
  }
  gcolor_graph_destroy(made.graph);
  return status;
}

const command generate_command = {
    .name = "generate",
    .operands = "FAMILY",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "make a test graph, in DIMACS format",
    .details = "The families gnp (each pair joined at random), geometric (near points in a square) and attachment "
               "(preferential attachment) take --vertices, and --edges or --density.\n"
               "The families leighton (needs exactly K colors) and flat (hides a coloring with K) take --colors too.\n"
               "The family mycielski (no triangle, yet needs K colors) takes only --colors, and queen (a queen's moves "
               "on a chessboard) only --side.\n",
    .examples = "gcolor generate leighton --vertices 450 --edges 16000 --colors 15 -o le.col\n"
                "Make a graph whose optimum is known to be 15.\n"
                "gcolor generate gnp --vertices 500 --density 0.5 --seed 2 | gcolor -\n"
                "Color a random graph.\n"
                "gcolor generate queen --side 8\n"
                "Print the queen graph of a chessboard.\n",
    .options = generate_options,
    .settings_size = sizeof(generate_settings),
    .run = run_generate,
};

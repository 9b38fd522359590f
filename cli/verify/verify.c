/* gcolor verify: checks a stored coloring, and the lower bound that may come with it, against a graph. */
#include "solver/verify.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/input.h"
#include "cli/streams.h"
#include "cli/verify/bound.h"
#include "cli/verify/timetable.h"
#include "output/units.h"

#define VERIFY_OPTIONS(X, S)                                                                                           \
  FIXED_OPTION(X, S)                                                                                                   \
  SIZES_OPTION(X, S)                                                                                                   \
  X(S, formula, "cnf", TEXT, .argument = "FILE",                                                                       \
    .help =                                                                                                            \
        "the .cnf file of --sat-proof: check that it is the formula of the part of the graph that the result names")   \
  X(S, time_limit, "time-limit", DURATION, .argument = "S", .preset = "10m",                                           \
    .help = "give up on the certificate of the lower bound after this long")                                           \
  X(S, quiet, "quiet", FLAG, .letter = 'q', .help = "print nothing for a coloring that passes")

typedef struct {
  VERIFY_OPTIONS(OPTION_FIELD, verify_settings)
} verify_settings;

static const option_row verify_options[] = {VERIFY_OPTIONS(OPTION_ROW, verify_settings){0}};

typedef enum { FAULT_UNCOLORED, FAULT_FORBIDDEN, FAULT_CLASH, FAULT_STRANGERS } fault_kind;

static void print_fault(const loaded_input *input, fault_kind kind, const int32_t pair[2]) {
  const item_list *items = &input->items;
  const item_label first = label_of_item(items, pair[0]), second = label_of_item(items, pair[1]);
  const char *one = item_noun(items, 1), *two = item_noun(items, 2);
  const int32_t color = input->coloring.colors[pair[0]];
  if (kind == FAULT_UNCOLORED) {
    printf("  %s %s has no color\n", one, first.text);
  } else if (kind == FAULT_FORBIDDEN) {
    printf("  %s %s may not have color %d\n", one, first.text, color);
  } else if (kind == FAULT_CLASH) {
    printf("  %s %s and %s both have color %d\n", two, first.text, second.text, color);
  } else if (pair[0] == pair[1]) {
    printf("  %s %s is in the clique twice\n", one, first.text);
  } else {
    printf("  %s %s and %s may share a color\n", two, first.text, second.text);
  }
}

static void print_faults(const loaded_input *input, fault_kind kind, const fault_list *faults) {
  if (!faults->count) return;
  const quantity count = format_count(faults->count);
  const char *noun = item_noun(&input->items, faults->count);
  if (kind == FAULT_UNCOLORED) printf("incomplete: %s %s without a color\n", count.text, noun);
  if (kind == FAULT_FORBIDDEN) printf("improper: %s %s outside the allowed colors\n", count.text, noun);
  if (kind == FAULT_CLASH) printf("improper: %s clash%s\n", count.text, faults->count == 1 ? "" : "es");
  if (kind == FAULT_STRANGERS) printf("false evidence: the stated clique is not one\n");
  for (int32_t i = 0; i < faults->shown; i++) print_fault(input, kind, faults->items[i]);
  if (faults->count > faults->shown) printf("  and %s more\n", format_count(faults->count - faults->shown).text);
}

static void print_paths(const loaded_input *input, const path_faults *paths) {
  if (!paths->count) return;
  printf("improper: %s edge%s in the middle of a path of four vertices with two colors\n",
         format_count(paths->count).text, plural(paths->count));
  for (int32_t i = 0; i < paths->shown; i++) {
    const int32_t *path = paths->vertices[i], *colors = input->coloring.colors;
    printf("  the path");
    for (int step = 0; step < 4; step++)
      printf("%s %s", step ? "," : "", label_of_item(&input->items, path[step]).text);
    printf(" has only the colors %d and %d\n", colors[path[0]], colors[path[1]]);
  }
  if (paths->count > paths->shown) printf("  and %s more\n", format_count(paths->count - paths->shown).text);
}

static void print_approval(const loaded_input *input, const coloring_verdict *verdict) {
  const item_list *items = &input->items;
  printf("proper: %s %s in %d color%s", format_count(items->count).text, item_noun(items, items->count),
         verdict->distinct, plural(verdict->distinct));
  if (verdict->worth.colors != verdict->distinct) printf(", the highest being %d", verdict->worth.colors);
  printf("\n");
}

/* Loads that are further apart may still be as even as their sizes allow, which no check could tell. */
static void print_evenness(const problem *posed, const coloring_verdict *verdict) {
  const int64_t spread = verdict->worth.spread;
  const char *parts = posed->wanted.slots ? "loads" : "classes";
  if (spread <= 1)
    printf("even: no two %s differ by more than 1\n", parts);
  else
    printf("uneven: the %s differ by up to %s\n", parts, format_count(spread).text);
}

/* Returns whether there are none. */
static bool print_all_faults(const problem *posed, const loaded_input *input, const coloring_verdict *verdict,
                             const fault_list *strangers) {
  const stored_coloring *coloring = &input->coloring;
  print_faults(input, FAULT_UNCOLORED, &verdict->uncolored);
  print_faults(input, FAULT_FORBIDDEN, &verdict->forbidden);
  print_faults(input, FAULT_CLASH, &verdict->conflicts);
  if (verdict->conflicts.count && coloring->loads) printf("  it was solved with --slots; give that here too\n");
  print_paths(input, &verdict->paths);
  print_faults(input, FAULT_STRANGERS, strangers);
  if (strangers->count && posed->variant != COLOR_DISTANCE_2 && posed->variant != COLOR_STAR)
    printf("  if it was solved with --distance 2, give that here too\n");
  /* Where colors are skipped, solvers differ on which of the two numbers they state. */
  const bool miscounted = coloring->claimed >= 0 && !verdict->uncolored.count && !verdict->beyond.count &&
                          coloring->claimed != verdict->distinct && coloring->claimed != verdict->worth.colors &&
                          !(posed->wanted.slots && coloring->claimed == posed->wanted.slots);
  if (miscounted)
    printf("miscounted: the file states %d color%s and uses %d\n", coloring->claimed, plural(coloring->claimed),
           verdict->distinct);
  return verdict->proper && !strangers->count && !miscounted;
}

static gcolor_status judge_posed(invocation *call, const problem *posed, const loaded_input *input,
                                 gcolor_error *error) {
  const verify_settings *settings = call->settings;
  const stored_coloring *coloring = &input->coloring;
  coloring_verdict verdict;
  TRY(verify_coloring(posed, coloring->colors, &verdict, error));
  const fault_list strangers = find_strangers(posed, (vertex_set){coloring->clique, coloring->clique_size});
  bool passes = print_all_faults(posed, input, &verdict, &strangers);
  if (posed->wanted.slots) TRY(review_timetable(posed, input, &verdict, settings->quiet, &passes, error));
  const bool is_clash_free = verdict.proper && verdict.worth.clashes == 0;
  const bound_review review = {posed, input, is_clash_free ? verdict.worth.colors : 0, settings->formula,
                               settings->time_limit};
  bound_verdict bound = {0};
  if (!strangers.count && (passes || posed->wanted.slots)) TRY(review_bound(&review, &bound, error));
  if (!passes || bound.is_refused) call->exit_status = EXIT_UNMET;
  if (passes ? settings->quiet && !bound.is_refused : !posed->wanted.slots) return GCOLOR_OK;
  if (!posed->wanted.slots) print_approval(input, &verdict);
  (void)fputs(bound.lines.message, stdout);
  if (call->options.balance && verdict.proper) print_evenness(posed, &verdict);
  return GCOLOR_OK;
}

static gcolor_status judge(invocation *call, const loaded_input *input, gcolor_error *error) {
  problem posed;
  TRY(problem_create(input->graph, &call->options, &posed, error));
  const gcolor_status status = judge_posed(call, &posed, input, error);
  problem_destroy(&posed);
  return status;
}

static gcolor_status run_verify(invocation *call, gcolor_error *error) {
  const verify_settings *settings = call->settings;
  const input_paths paths = {call->operands[0], settings->fixed, settings->sizes, call->operands[1]};
  if (is_standard_stream(settings->formula) && (is_standard_stream(paths.graph) || is_standard_stream(paths.coloring)))
    return FAIL(error, GCOLOR_BAD_OPTION, "only one file can come from standard input");
  loaded_input input;
  gcolor_status status = input_load(paths, TO_VERIFY, &call->options, settings->quiet, &input, error);
  if (status == GCOLOR_OK) status = judge(call, &input, error);
  input_destroy(&input);
  return status;
}

const command verify_command = {
    .name = "verify",
    .operands = "GRAPH COLORING",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "check a coloring against its graph",
    .details =
        "COLORING is a .sol or CSV file, a JSON result, or another solver's bare list of colors, from 0 or from "
        "1. The lower bound in a JSON result is checked too, by its clique and its certificate; a line that starts "
        "with 'unchecked' names what is left to trust. Either file may be -, for standard input. Give the same "
        "input and variant options as when solving; with --slots, any clash is a fault, and so are false clashes or "
        "loads in a JSON result. --balance tells whether the classes are even, and passes either way.\n"
        "Exit status: 0 if the coloring passes; 1 if it has faults, the first of which are named, or a bound that its "
        "certificate does not support; 2 for bad usage or input.\n",
    .examples = "gcolor verify graph.col best.sol\n"
                "Check that every vertex has a color, and that no edge joins two alike.\n"
                "gcolor --json graph.col | gcolor verify graph.col -\n"
                "Check a coloring and the certificate of its lower bound.\n"
                "gcolor verify --cnf proof.cnf graph.col result.json\n"
                "Also check the formula that --sat-proof wrote, before a DRAT checker takes it with its proof.\n"
                "gcolor verify --color-edges graph.col edges.sol\n"
                "Check a coloring of the edges.\n"
                "gcolor verify --slots 18 --capacity 900 exams.stu timetable.csv\n"
                "Name a timetable's clashes, and check the seats in each slot.\n",
    .options = verify_options,
    .settings_size = sizeof(verify_settings),
    .solver_groups = GROUP_INPUT | GROUP_PROBLEM,
    .run = run_verify,
};

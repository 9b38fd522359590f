/* The lines on standard error that open and close a run. */
#include "cli/input.h"
#include "cli/report/timetable.h"
#include "cli/solve/report.h"
#include "output/units.h"

#include <math.h>
#include <stdlib.h>

void print_graph_size(const char *path, const item_list *items) {
  const gcolor_graph *graph = items->graph;
  (void)fprintf(stderr, "c %s: ", display_name(path));
  if (graph->columns) {
    const int32_t rows = graph->is_transposed ? graph->columns : graph->vertices - graph->columns;
    const int32_t columns = graph->vertices - rows;
    (void)fprintf(stderr, "%s row%s, %s column%s, %s %s\n", format_count(rows).text, plural(rows),
                  format_count(columns).text, plural(columns), format_count(graph->edges).text,
                  graph->edges == 1 ? "entry" : "entries");
  } else {
    (void)fprintf(stderr, "%s %s, %s edge%s\n", format_count(graph->vertices).text,
                  graph->vertices == 1 ? "vertex" : "vertices", format_count(graph->edges).text, plural(graph->edges));
  }
}

static void print_proof(const run_report *run) {
  const gcolor_result *result = run->result;
  switch (result->certificate.source) {
  case BOUND_CLIQUE:
    (void)fprintf(stderr, "a clique of %d %s", result->clique_size, item_noun(run->items, result->clique_size));
    break;
  case BOUND_SAT:
    (void)fprintf(stderr, "a SAT refutation of %d color%s", result->lower_bound - 1, plural(result->lower_bound - 1));
    break;
  case BOUND_ODD_CYCLE:
    (void)fputs("an odd cycle", stderr);
    break;
  case BOUND_STAR:
    (void)fprintf(stderr, "the number of edges among %s vertices", format_count(result->certificate.witness.size).text);
    break;
  case BOUND_EXHAUSTIVE:
    (void)fprintf(stderr, "an exhaustive search on %s vertices", format_count(result->certificate.witness.size).text);
    break;
  case BOUND_LISTS:
    (void)fputs("the lists of allowed colors", stderr);
    break;
  case BOUND_COUNTING:
    (void)fputs("counting", stderr);
    break;
  case BOUND_MYCIELSKI:
    (void)fputs("a Mycielski subgraph", stderr);
    break;
  case BOUND_FRACTIONAL:
    (void)fputs("the fractional bound", stderr);
    break;
  case BOUND_BRANCHING:
    (void)fputs("branching on the fractional bound", stderr);
    break;
  }
}

static void print_outcome(const run_report *run) {
  const gcolor_result *result = run->result;
  const int32_t gap = result->colors - result->lower_bound;
  (void)fprintf(stderr, "c %d color%s, found after %s: ", result->colors, plural(result->colors),
                format_seconds(result->to_best).text);
  if (gap == 0) {
    (void)fputs("proven optimal by ", stderr);
  } else {
    (void)fprintf(stderr, "not proven optimal\nc gap %d: the lower bound is %d, by ", gap, result->lower_bound);
  }
  print_proof(run);
  (void)fputc('\n', stderr);
}

static void print_remaining_clashes(const run_report *run) {
  clash_list clashes;
  gcolor_error error;
  if (list_clashes(run->timetable, run->result->coloring, CLASHES_SHOWN, &clashes, &error) == GCOLOR_OK)
    print_clashes((report_page){stderr, "c "}, run->items, run->result->coloring, &clashes);
  else
    (void)fprintf(stderr, "c %s\n", error.message);
  free(clashes.heaviest);
}

static void print_timetable(const run_report *run) {
  const gcolor_result *result = run->result;
  const objective wanted = run->timetable->wanted;
  (void)fprintf(stderr, "c %d slot%s with ", wanted.slots, plural(wanted.slots));
  if (result->clashes)
    (void)fprintf(stderr, "clashes of weight %s", format_count(result->clashes).text);
  else
    (void)fputs("no clash", stderr);
  (void)fprintf(stderr, ", found after %s", format_seconds(result->to_best).text);
  if (result->clashes > result->clash_bound)
    (void)fprintf(stderr, ": not proven best; the lower bound is %s", format_count(result->clash_bound).text);
  else if (result->clashes)
    (void)fputs(": proven to be the least", stderr);
  (void)fputc('\n', stderr);
  if (result->clashes) print_remaining_clashes(run);
  if (result->loads) print_loads((report_page){stderr, "c "}, result->loads, wanted.slots, wanted.capacity);
  if (result->lower_bound > wanted.slots) {
    (void)fprintf(stderr, "c a timetable without clashes takes at least --slots %d, by ", result->lower_bound);
    print_proof(run);
    (void)fputc('\n', stderr);
  } else if (result->clashes) {
    (void)fprintf(stderr, "c more --slots%s may avoid the clashes\n", wanted.capacity ? " or --capacity" : "");
  }
}

static void print_balance(const run_report *run) {
  const gcolor_result *result = run->result;
  const quantity spread = format_count(result->spread);
  if (run->timetable)
    (void)fprintf(stderr,
                  result->is_even ? "c balanced: the loads differ by %s, the least that the sizes allow\n"
                                  : "c not proven balanced: the loads differ by up to %s\n",
                  spread.text);
  else if (result->is_even)
    (void)fputs("c balanced: no two classes differ by more than 1\n", stderr);
  else
    (void)fprintf(stderr, "c not balanced: the classes differ by up to %s; a higher --colors leaves more room\n",
                  spread.text);
}

static void print_other_side(const run_report *run) {
  const gcolor_graph *graph = run->items->graph;
  if (!graph->columns || graph->first_allowed || run->timetable) return;
  const side_advice advice = advise_other_side(graph, run->result->colors);
  if (advice.text[0]) (void)fprintf(stderr, "c %s\n", advice.text);
}

static bool is_evening_cut_short(const gcolor_result *result) {
  return result->evening_stop == STOP_SIGNAL || is_out_of_budget(result->evening_stop);
}

static void print_advice(const run_report *run, stop_reason stop) {
  const gcolor_options *options = &run->call->options;
  const gcolor_result *result = run->result;
  if (options->time_limit == 0) {
    (void)fputs(run->timetable ? "c this is the first timetable; a --time-limit above 0 looks for a better one\n"
                : result->evening_stop != STOP_RUNNING
                    ? "c this is the first coloring; a --time-limit above 0 looks for a better one\n"
                    : "c this is the first coloring; a --time-limit above 0 looks for fewer colors\n",
                stderr);
    return;
  }
  if (stop == STOP_TIME) {
    const double longer = fmax(60, 6 * options_time_limit(options));
    (void)fprintf(stderr, "c stopped at the time limit; try --time-limit %.0fm", ceil(longer / 60));
  } else if (stop == STOP_PATIENCE) {
    (void)fprintf(stderr, "c stopped after %s without a better result; try more --patience",
                  format_seconds(options->patience).text);
  } else {
    (void)fprintf(stderr, "c stopped after %s generation%s; try more --generations",
                  format_count(options->generations).text, plural(options->generations));
  }
  const bool wants_fewer = !run->timetable && (!options->balance || result->is_even);
  if (!options->colors && wants_fewer && result->colors - result->lower_bound > 1)
    (void)fprintf(stderr, ", --colors %d", result->colors - 1);
  (void)fputs(" or another --seed\n", stderr);
}

static void print_stop(const run_report *run) {
  const gcolor_result *result = run->result;
  const int32_t target = (int32_t)run->call->options.colors;
  if (target && result->colors > target)
    (void)fprintf(stderr, "c --colors %d %s\n", target,
                  result->lower_bound > target ? "is impossible: it is below the lower bound" : "was not reached");
  const bool has_enough_colors = result->stop == STOP_OPTIMAL || result->stop == STOP_TARGET;
  const bool was_evening = is_evening_cut_short(result);
  const stop_reason stop = has_enough_colors && was_evening ? result->evening_stop : result->stop;
  if (gcolor_result_is_optimal(result) && !was_evening) return;
  if (run->failure) {
    (void)fputs("c stopped by the error below; this is the best coloring so far\n", stderr);
  } else if (stop == STOP_SIGNAL) {
    (void)fputs("c interrupted; this is the best coloring so far, and --initial goes on from it\n", stderr);
  } else if (stop == STOP_TARGET) {
    (void)fprintf(stderr, "c stopped on reaching --colors %d; without it, the search goes on for fewer\n", target);
  } else if (is_out_of_budget(stop)) {
    print_advice(run, stop);
  }
}

static void print_placement(const run_report *run) {
  const search_report *search = &run->result->search;
  if (!search->ant_bytes) {
    (void)fprintf(stderr, "c workspaces: none, as no ant builds; the slab is %s\n",
                  format_bytes(search->slab_bytes).text);
    return;
  }
  (void)fprintf(stderr, "c workspaces: %s x %s = %s, ",
                format_count((int64_t)(search->workspace_bytes / search->ant_bytes)).text,
                format_bytes(search->ant_bytes).text, format_bytes(search->workspace_bytes).text);
  if (run->call->options.alloc == ALLOC_SLAB) {
    (void)fprintf(stderr, "in a slab of %s\n", format_bytes(search->slab_bytes).text);
  } else if (search->on_gpu) {
    (void)fprintf(stderr, "from malloc, in a device heap of %s\n", format_bytes(search->heap_bytes).text);
  } else {
    (void)fputs("from the host's malloc\n", stderr);
  }
}

static void print_machine(const run_report *run) {
  const gcolor_result *result = run->result;
  const search_report *search = &result->search;
  if (!search->threads) {
    const bool settled = result->stop == STOP_OPTIMAL || result->stop == STOP_TARGET || result->stop == STOP_IMPOSSIBLE;
    (void)fputs(settled && !is_evening_cut_short(result) ? "c no search was needed\n" : "c the search did not start\n",
                stderr);
    return;
  }
  (void)fprintf(stderr, "c ran on %s: %s ant%s ", search->device, format_count(search->threads).text,
                plural(search->threads));
  if (search->on_gpu) {
    (void)fprintf(stderr, "x %d lane%s", search->lanes, plural(search->lanes));
  } else {
    (void)fprintf(stderr, "on %d core%s", search->jobs, plural(search->jobs));
  }
  (void)fprintf(stderr, ", %s generation%s, %s move%s\n", format_count(search->generations).text,
                plural(search->generations), format_count(search->moves).text, plural(search->moves));
  if (!run->call->options.star && !run->timetable) print_placement(run);
}

/* Unless none of them searched. Another rank can end the run before rank 0 has begun. */
static void print_ranks(const cluster *ranks) {
  int on_gpus = 0, searchers = 0;
  int64_t moves = 0, migrants = 0;
  for (int rank = 0; rank < ranks->count; rank++) {
    on_gpus += ranks->reports[rank].search.on_gpu;
    searchers += ranks->reports[rank].search.threads > 0;
    moves += ranks->reports[rank].search.moves;
    migrants += ranks->reports[rank].migrants;
  }
  if (searchers == 0) return;
  (void)fprintf(stderr, "c %d rank%s, %d on a GPU: %s move%s and %s migrant%s in all; what follows is rank 0's\n",
                ranks->count, plural(ranks->count), on_gpus, format_count(moves).text, plural(moves),
                format_count(migrants).text, plural(migrants));
}

void print_summary(const run_report *run) {
  if (run->result->items == 0) {
    (void)fputs("c 0 colors: there is nothing to color\n", stderr);
    return;
  }
  (run->timetable ? print_timetable : print_outcome)(run);
  if (run->call->options.balance) print_balance(run);
  print_stop(run);
  print_other_side(run);
  if (run->call->ranks) print_ranks(run->call->ranks);
  print_machine(run);
}

static void print_phase(const char *name, double seconds, double total, const char *remark) {
  (void)fprintf(stderr, "c   %-9s %10s %5.1f%%%s\n", name, format_seconds(seconds).text,
                total > 0 ? 100 * seconds / total : 0, remark);
}

void print_breakdown(const run_report *run) {
  phase_time phases[PHASE_COUNT];
  const result_view view = view_of(run);
  list_phases(&view, phases);
  const double total = run->total_seconds;
  double rest = total;
  (void)fputs("c where the time went:\n", stderr);
  for (int i = 0; i < PHASE_COUNT; i++) {
    print_phase(phases[i].name, phases[i].seconds, total, "");
    rest -= phases[i].seconds;
  }
  print_phase("other", fmax(rest, 0), total, "  first coloring, bounds, pheromone, checks, output");
  print_phase("total", total, total, "");
  const search_report *search = &run->result->search;
  if (search->seconds.search > 0)
    (void)fprintf(stderr, "c %s moves a second of search\n",
                  format_count((int64_t)((double)search->moves / search->seconds.search)).text);
}

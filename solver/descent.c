#include "solver/descent.h"

#include "base/arrays.h"
#include "base/cores.h"
#include "base/tuning.h"
#include "solver/prover/threads.h"
#include "solver/search/dsatur.h"
#include "solver/stages.h"
#include "solver/survey.h"

typedef struct {
  solver_run *run;
  const descent_goal *goal;
  int32_t colors, bound; /* the best that have been reported */
  int32_t clique_size;
  int32_t *coloring; /* proper on the core, with `colors` at most */
  int32_t *scratch;
  survey facts;
  engine *early; /* null, or what made the first coloring and has searched the whole graph since */
  core_component component;
  prover_threads *prover;
  int64_t imports_before; /* the run's, when this descent began */
} descent;

static int32_t enough_colors(const descent *state) { return larger(state->bound, state->goal->enough); }

static bool settled(const descent *state) {
  return run_outcome(state->run) != STOP_RUNNING || state->colors <= enough_colors(state) ||
         (state->goal->useless_above && state->bound > state->goal->useless_above) ||
         (state->goal->on_coloring && state->run->imports > state->imports_before);
}

static bool goes_on(const descent *state) { return !settled(state) && !run_halted(state->run); }

static gcolor_status report_coloring(descent *state, int32_t colors, gcolor_error *error) {
  state->colors = colors;
  if (state->goal->on_coloring) return state->goal->on_coloring(state->goal->context, state->coloring, colors, error);
  copy_on_cores(state->run->options.jobs, state->scratch, state->coloring, state->run->posed.items, 1);
  return run_offer_coloring(state->run, state->scratch, error);
}

static gcolor_status report_bound(descent *state, color_bound bound, gcolor_error *error) {
  const int32_t clique_size = bound.source == BOUND_CLIQUE ? bound.colors : 0;
  if (bound.colors <= state->bound && clique_size <= state->clique_size) return GCOLOR_OK;
  state->bound = larger(state->bound, bound.colors);
  state->clique_size = larger(state->clique_size, clique_size);
  return state->goal->on_bound ? state->goal->on_bound(state->goal->context, bound, error)
                               : run_offer_bound(state->run, bound, error);
}

/* An edge or a vertex, so that even the first coloring comes with a bound. */
static gcolor_status report_obvious_clique(descent *state, gcolor_error *error) {
  const gcolor_graph *graph = state->goal->graph;
  if (state->goal->clique.size >= 2) return report_bound(state, clique_bound(state->goal->clique), error);
  int32_t pair[2] = {0};
  while (graph->edges > 0 && graph_degree(graph, pair[1]) == 0) pair[1]++;
  neighbor_cursor other = neighbors_of(graph, pair[1]);
  if (next_neighbor(&other)) pair[0] = other.vertex;
  return report_bound(state, clique_bound((vertex_set){pair, graph->edges > 0 ? 2 : 1}), error);
}

static gcolor_status report_if_better(descent *state, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  if (colors == 0 || (state->colors > 0 && colors >= state->colors)) return GCOLOR_OK;
  if (coloring != state->coloring)
    copy_on_cores(state->run->options.jobs, state->coloring, coloring, state->goal->graph->vertices, 0);
  return report_coloring(state, colors, error);
}

static bool poll_during_survey(void *context) {
  const descent *state = context;
  return settled(state) || run_finishing(state->run).poll(state->run);
}

static gcolor_status search_during_survey(descent *state, engine *search, gcolor_error *error) {
  solver_run *run = state->run;
  if (!survey_start(&state->facts)) return GCOLOR_OK;
  gcolor_status status = GCOLOR_OK;
  while (status == GCOLOR_OK && goes_on(state) && !atomic_load(&state->facts.has_ended)) {
    int32_t colors = 0;
    status = engine_step(search, state->bound, run_halting(run), state->coloring, &colors, error);
    if (status == GCOLOR_OK) status = report_if_better(state, state->coloring, colors, error);
    run_poll(run);
  }
  if (status != GCOLOR_OK) atomic_store(&state->facts.is_cancelled, true);
  const gcolor_status surveyed =
      survey_join(&state->facts, (stop_request){poll_during_survey, state}, status == GCOLOR_OK ? error : NULL);
  return status == GCOLOR_OK ? surveyed : status;
}

/* The device makes the first coloring, and searches the whole graph for as long as the host surveys it. */
static gcolor_status take_head_start(descent *state, gcolor_error *error) {
  solver_run *run = state->run;
  const search_goal whole = {.graph = state->goal->graph};
  TRY(run_open_device(run, error));
  if (!run->result->search.on_gpu && usable_cores(run->options.jobs) < HEAD_START_CORES) return GCOLOR_OK;
  TRY(engine_create(&parallel_evict_engine, run->device, &whole, &state->early, error));
  TRY(report_if_better(state, state->early->goal.coloring, state->early->goal.colors, error));
  return goes_on(state) ? search_during_survey(state, state->early, error) : GCOLOR_OK;
}

static gcolor_status begin(descent *state, gcolor_error *error) {
  const descent_goal *goal = state->goal;
  solver_run *run = state->run;
  survey *facts = &state->facts;
  if (goal->start && !goal->on_coloring)
    TRY(report_if_better(state, goal->start, highest_of(goal->start, goal->graph->vertices) + 1, error));
  TRY(report_obvious_clique(state, error));
  gcolor_status head_start = GCOLOR_OK;
  if (!goal->start && !goal->on_coloring && deserves_head_start(&run->options, goal->graph))
    head_start = take_head_start(state, error);
  if (state->early && state->colors > 0 &&
      (head_start != GCOLOR_OK || (settled(state) && facts->reached == SURVEY_BEGUN)))
    return head_start;
  TRY(survey_advance(facts, SURVEY_COLORED, run->result->colors > 0 ? run_finishing(run) : NEVER_STOP, error));
  TRY(report_if_better(state, facts->coloring, facts->colors, error));
  TRY(head_start); /* a failed device still leaves the user a coloring */
  if (state->bound != state->colors && !run->interrupted)
    TRY(survey_advance(facts, SURVEY_BOUNDED, run_finishing(run), error));
  TRY(report_bound(state, clique_bound(facts->clique), error));
  return facts->odd_cycle.size > 0 ? report_bound(state, plain_bound(3, BOUND_ODD_CYCLE, facts->odd_cycle), error)
                                   : GCOLOR_OK;
}

/* Lifts the core's coloring to the whole graph, if that is sure to save a color. */
static gcolor_status lift(descent *state, gcolor_error *error) {
  const int32_t colors = larger(state->component.colors, state->component.colors_elsewhere);
  if (larger(colors, state->facts.core.enough) >= state->colors) return GCOLOR_OK;
  return report_coloring(state, core_lift(&state->facts.core, state->coloring), error);
}

static gcolor_status recolor_component(descent *state, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  core_component *component = &state->component;
  if (colors == 0 || colors >= component->colors) return GCOLOR_OK;
  component->colors = colors;
  for (int32_t v = 0; v < component->graph->vertices; v++)
    state->coloring[component->vertices[v]] = component->coloring[v] = coloring[v];
  return lift(state, error);
}

static gcolor_status take_findings(descent *state, gcolor_error *error) {
  const prover_findings *found = prover_threads_exchange(state->prover, state->bound);
  if (found->false_bound) return refuse_false_bound(found->false_bound, error);
  TRY(report_bound(state, clique_bound((vertex_set){found->clique, found->clique_size}), error));
  if (state->goal->on_bound) {
    TRY(report_bound(state, found->bound, error));
  } else {
    state->bound = larger(state->bound, found->bound.colors);
    TRY(run_take_checked_bound(state->run, found->bound, error));
  }
  return recolor_component(state, found->coloring, found->colors, error);
}

static bool poll_during_step(void *context) {
  const descent *state = context;
  run_poll(state->run);
  return run_halted(state->run) || prover_threads_have_decided(state->prover, state->goal->useless_above);
}

/* Goes on from the run's result where a peer has improved it. Other components keep their colors if they have fewer. */
static gcolor_status follow_peers(descent *state, engine *search, gcolor_error *error) {
  const gcolor_result *best = state->run->result;
  core_component *component = &state->component;
  if (state->goal->on_coloring) return GCOLOR_OK;
  state->bound = larger(state->bound, best->lower_bound);
  if (best->colors >= state->colors) return GCOLOR_OK;
  state->colors = best->colors;
  if (component->colors_elsewhere > best->colors) {
    component->colors_elsewhere = best->colors;
    for (int32_t item = 0; item < best->items; item++) state->coloring[item] = best->coloring[item] - 1;
  }
  for (int32_t v = 0; v < component->graph->vertices; v++)
    state->scratch[v] = best->coloring[component->vertices[v]] - 1;
  fill_ints(state->facts.core.scratch, best->colors, -1);
  const int32_t colors = close_color_gaps(NULL, component->graph->vertices, state->scratch, state->facts.core.scratch);
  TRY(recolor_component(state, state->scratch, colors, error));
  return component_is_stale(component, &state->facts.core)
             ? GCOLOR_OK
             : engine_adopt(search, component->coloring, component->colors, error);
}

/* Whatever stops a step also ends this loop, so an engine never goes on from a step that was cut short. */
static gcolor_status run_steps(descent *state, engine *search, gcolor_error *error) {
  solver_run *run = state->run;
  uint64_t fingerprint = 0;
  for (run_poll(run); goes_on(state) && !component_is_stale(&state->component, &state->facts.core);) {
    int32_t colors = 0;
    search->goal.seconds_left = run_seconds_left(run);
    TRY(engine_step(search, state->bound, (stop_request){poll_during_step, state}, state->scratch, &colors, error));
    TRY(recolor_component(state, state->scratch, colors, error));
    if (!settled(state)) TRY(take_findings(state, error));
    run->steps++;
    run_poll(run);
    if (run->peers && goes_on(state)) TRY(follow_peers(state, search, error));
    if (run->peers && goes_on(state)) TRY(share_migrants(run->peers, search, &fingerprint, error));
    if (goes_on(state)) core_shrink(&state->facts.core, enough_colors(state), run_halting(run));
  }
  return GCOLOR_OK;
}

/* The engine that had the head start goes on if it can, with what it has learned. */
static gcolor_status enter_engine(descent *state, const engine_calls *kind, const search_goal *goal, engine **search,
                                  gcolor_error *error) {
  *search = state->early;
  state->early = NULL;
  if (*search && (*search)->calls == kind && (*search)->goal.graph == goal->graph)
    return engine_adopt(*search, goal->coloring, goal->colors, error);
  engine_destroy(*search);
  return engine_create(kind, state->run->device, goal, search, error);
}

static gcolor_status search_component(descent *state, gcolor_error *error) {
  solver_run *run = state->run;
  const core_component *part = &state->component;
  const search_goal goal = {part->graph, part->coloring, part->colors, state->bound, state->goal->target, 0};
  const problem plain = {.graph = state->goal->graph, .items = state->goal->graph->vertices, .jobs = run->options.jobs};
  const problem *posed = state->goal->on_bound ? &plain : &run->posed;
  const prover_task task = {&state->facts.proofs, posed, part, state->colors, state->bound, state->goal->enough};
  const engine_calls *kind = NULL;
  engine *search = NULL;
  TRY(run_open_device(run, error));
  TRY(choose_engine(&run->options, &goal, &kind, error));
  gcolor_status status = prover_threads_create(run, &task, &state->prover, error);
  if (status == GCOLOR_OK) status = enter_engine(state, kind, &goal, &search, error);
  if (status == GCOLOR_OK && run->options.alloc == ALLOC_MALLOC && kind == direct_engine(&run->options, &goal) &&
      !ants_may_build(&run->options, &goal))
    backend_note(run->device, "no ant builds in this run, so --alloc malloc has no effect");
  if (status == GCOLOR_OK) status = run_steps(state, search, error);
  engine_destroy(search);
  prover_threads_destroy(state->prover);
  return status;
}

static gcolor_status choose_component(descent *state, gcolor_error *error) {
  core_component *component = &state->component;
  component_destroy(component);
  core_shrink(&state->facts.core, enough_colors(state), run_halting(state->run));
  if (run_halted(state->run)) return GCOLOR_OK;
  TRY(component_create(&state->facts.core, state->coloring, run_halting(state->run), component, error));
  if (!component->graph) return GCOLOR_OK;
  TRY(lift(state, error));
  run_poll(state->run);
  /* DSATUR often does better once the easy vertices are out of its way. */
  if (!goes_on(state) || component->graph->vertices > state->goal->graph->vertices / 10 * 9) return GCOLOR_OK;
  int32_t colors = 0;
  TRY(dsatur(component->graph, run_halting(state->run), state->scratch, &colors, error));
  return recolor_component(state, state->scratch, colors, error);
}

static gcolor_status search_components(descent *state, gcolor_error *error) {
  TRY(begin(state, error));
  run_poll(state->run);
  if (goes_on(state)) TRY(survey_advance(&state->facts, SURVEY_REDUCED, run_halting(state->run), error));
  while (goes_on(state)) {
    TRY(choose_component(state, error));
    run_poll(state->run);
    if (goes_on(state) && !component_is_stale(&state->component, &state->facts.core))
      TRY(search_component(state, error));
  }
  return GCOLOR_OK;
}

gcolor_status descend(solver_run *run, const descent_goal *goal, gcolor_error *error) {
  const int32_t vertices = goal->graph->vertices;
  descent state = {.run = run,
                   .goal = goal,
                   .bound = goal->on_bound ? 0 : run->result->lower_bound,
                   .coloring = new_ints(vertices),
                   .scratch = new_ints(vertices),
                   .facts = {.graph = goal->graph, .start = goal->start, .known = goal->clique, .enough = goal->enough},
                   .imports_before = run->imports};
  const gcolor_status status =
      state.coloring && state.scratch ? search_components(&state, error) : OUT_OF_MEMORY(error, "starting");
  engine_destroy(state.early);
  component_destroy(&state.component);
  survey_destroy(&state.facts);
  free(state.coloring);
  free(state.scratch);
  return status;
}

static gcolor_status descend_from(solver_run *run, const gcolor_graph *conflicts, vertex_set known,
                                  const int32_t *initial, int32_t bound, gcolor_error *error) {
  const int32_t items = run->posed.items, target = run_target(run);
  int32_t *start = initial ? new_ints(2 * (int64_t)items) : NULL;
  if (initial && !start) return OUT_OF_MEMORY(error, "starting");
  if (initial) rank_values(initial, items, start + items, start);
  const descent_goal goal = {.graph = conflicts,
                             .start = start,
                             .clique = known,
                             .target = target,
                             .enough = target ? target : bound,
                             .useless_above = target};
  const gcolor_status status = descend(run, &goal, error);
  free(start);
  return status;
}

gcolor_status minimize_colors(solver_run *run, const gcolor_graph *conflicts, vertex_set known, const int32_t *initial,
                              gcolor_error *error) {
  const int32_t target = run_target(run);
  TRY(descend_from(run, conflicts, known, initial, 0, error));
  if (run_target(run) == target || run_outcome(run) != STOP_RUNNING || run_halted(run)) return GCOLOR_OK;
  run_note(run, "--colors is below the lower bound; looking a little longer for a good coloring");
  return descend_from(run, conflicts, known, run->result->coloring, run->result->lower_bound, error);
}

#include "solver/descent.h"

#include "base/arrays.h"
#include "solver/bound/odd_cycle.h"
#include "solver/prover_thread.h"
#include "solver/search/dsatur.h"
#include "solver/sharing.h"

enum { FIRST_CLIQUE_STEPS = 4000000, CLIQUE_SLICES = 50 };

typedef struct {
  solver_run *run;
  const descent_goal *goal;
  int32_t colors, bound; /* the best that have been reported */
  int32_t clique_size;
  int32_t *coloring; /* proper on the core, with `colors` at most */
  int32_t *scratch;
  prover_memory proofs;
  graph_core core;
  core_focus focus;
  sidecar *side;
  int64_t imports_before; /* the run's, when this descent began */
} descent;

static int32_t enough_colors(const descent *state) { return larger(state->bound, state->goal->enough); }

static bool settled(const descent *state) {
  return run_outcome(state->run) != STOP_RUNNING || state->colors <= enough_colors(state) ||
         (state->goal->useless_above && state->bound > state->goal->useless_above) ||
         (!state->goal->colors_items && state->run->imports > state->imports_before);
}

static bool goes_on(const descent *state) { return !settled(state) && !run_halted(state->run); }

static gcolor_status report_coloring(descent *state, int32_t colors, gcolor_error *error) {
  state->colors = colors;
  return state->goal->on_coloring(state->goal->context, state->coloring, colors, error);
}

static gcolor_status report_bound(descent *state, const bound_evidence *evidence, gcolor_error *error) {
  if (evidence->bound <= state->bound && evidence->clique.size <= state->clique_size) return GCOLOR_OK;
  state->bound = larger(state->bound, evidence->bound);
  state->clique_size = evidence->clique.size;
  return state->goal->on_bound(state->goal->context, evidence, error);
}

static gcolor_status report_clique(descent *state, clique_view clique, gcolor_error *error) {
  return report_bound(state, &(bound_evidence){clique.size, BOUND_CLIQUE, clique, clique}, error);
}

/* An edge or a vertex, so that even the first coloring comes with a bound. */
static gcolor_status report_obvious_clique(descent *state, gcolor_error *error) {
  const gcolor_graph *graph = state->goal->graph;
  if (state->goal->clique.size >= 2) return report_clique(state, state->goal->clique, error);
  int32_t pair[2] = {0};
  if (graph->edges > 0) {
    pair[0] = graph->neighbors[0];
    pair[1] = graph->neighbors[graph->first[pair[0]]];
  }
  return report_clique(state, (clique_view){pair, graph->edges > 0 ? 2 : 1}, error);
}

static gcolor_status begin(descent *state, gcolor_error *error) {
  const descent_goal *goal = state->goal;
  const gcolor_graph *graph = goal->graph;
  int32_t colors = 0;
  TRY(report_obvious_clique(state, error));
  const stop_request stop = run_interruption(state->run);
  TRY(dsatur(graph, state->run->result->colors > 0 ? stop : NEVER_STOP, state->coloring, &colors, error));
  if (colors == 0) return GCOLOR_OK;
  /* DSATUR needs a third color only where it has closed an odd cycle. */
  int32_t beside_odd_cycle = 0;
  while (beside_odd_cycle < graph->vertices && state->coloring[beside_odd_cycle] != 2) beside_odd_cycle++;
  if (goal->start && highest_of(goal->start, graph->vertices) < colors) {
    copy_ints(state->coloring, goal->start, graph->vertices);
    colors = highest_of(goal->start, graph->vertices) + 1;
  }
  TRY(report_coloring(state, colors, error));
  if (state->bound == colors || state->run->interrupted) return GCOLOR_OK;

  TRY(clique_search_create(graph, state->coloring, colors, goal->clique, stop, &state->proofs.cliques, error));
  if (!state->proofs.cliques) return GCOLOR_OK;
  if (clique_search_advance(state->proofs.cliques, FIRST_CLIQUE_STEPS + graph->edges, stop))
    state->proofs.clique_slices = CLIQUE_SLICES;
  const clique_view clique = clique_search_best(state->proofs.cliques);
  TRY(report_clique(state, clique, error));
  if (state->bound >= 3 || beside_odd_cycle == graph->vertices) return GCOLOR_OK;
  clique_view cycle = {state->scratch, 0};
  TRY(find_odd_cycle(graph, beside_odd_cycle, state->scratch, &cycle.size, error));
  return cycle.size > 0 ? report_bound(state, &(bound_evidence){3, BOUND_ODD_CYCLE, clique, cycle}, error) : GCOLOR_OK;
}

/* Lifts the core's coloring to the whole graph, if that is sure to save a color. */
static gcolor_status lift(descent *state, gcolor_error *error) {
  const int32_t colors = larger(state->focus.colors, state->focus.colors_elsewhere);
  if (larger(colors, state->core.enough) >= state->colors) return GCOLOR_OK;
  return report_coloring(state, core_lift(&state->core, state->coloring), error);
}

static gcolor_status recolor_focus(descent *state, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  core_focus *focus = &state->focus;
  if (colors == 0 || colors >= focus->colors) return GCOLOR_OK;
  focus->colors = colors;
  for (int32_t v = 0; v < focus->graph->vertices; v++)
    state->coloring[focus->vertices[v]] = focus->coloring[v] = coloring[v];
  return lift(state, error);
}

static gcolor_status take_findings(descent *state, gcolor_error *error) {
  const prover_findings *found = sidecar_exchange(state->side);
  const clique_view clique = {found->clique, found->clique_size};
  const clique_view refuted = {state->focus.vertices, state->focus.graph->vertices};
  TRY(report_bound(
      state, &(bound_evidence){found->bound, found->source, clique, found->source == BOUND_SAT ? refuted : clique},
      error));
  return recolor_focus(state, found->coloring, found->colors, error);
}

static bool prover_has_decided(void *context) {
  const descent *state = context;
  return sidecar_has_decided(state->side, state->goal->useless_above);
}

/* Goes on from the run's result where a peer has improved it. Other components keep their colors if they have fewer. */
static gcolor_status follow_peers(descent *state, colony *ants, gcolor_error *error) {
  const gcolor_result *best = state->run->result;
  core_focus *focus = &state->focus;
  if (!state->goal->colors_items) return GCOLOR_OK;
  state->bound = larger(state->bound, best->lower_bound);
  if (best->colors >= state->colors) return GCOLOR_OK;
  state->colors = best->colors;
  if (focus->colors_elsewhere > best->colors) {
    focus->colors_elsewhere = best->colors;
    for (int32_t item = 0; item < best->items; item++) state->coloring[item] = best->coloring[item] - 1;
  }
  for (int32_t v = 0; v < focus->graph->vertices; v++) state->scratch[v] = best->coloring[focus->vertices[v]] - 1;
  fill_ints(state->core.scratch, best->colors, -1);
  const int32_t colors = close_color_gaps(NULL, focus->graph->vertices, state->scratch, state->core.scratch);
  TRY(recolor_focus(state, state->scratch, colors, error));
  return focus_is_stale(focus, &state->core) ? GCOLOR_OK : colony_adopt(ants, focus->coloring, focus->colors, error);
}

/* Whatever the prover decides also ends this loop, so a colony is never run again once it has been interrupted. */
static gcolor_status run_generations(descent *state, colony *ants, gcolor_error *error) {
  const peer_link *peers = state->run->peers;
  uint64_t fingerprint = 0;
  while (goes_on(state) && !focus_is_stale(&state->focus, &state->core)) {
    int32_t colors = 0;
    TRY(colony_generation(ants, state->bound, state->scratch, &colors, error));
    TRY(recolor_focus(state, state->scratch, colors, error));
    if (!settled(state)) TRY(take_findings(state, error));
    state->run->generations++;
    if (peers && goes_on(state)) TRY(follow_peers(state, ants, error));
    if (peers && goes_on(state)) TRY(share_migrants(peers, ants, state->focus.graph, &fingerprint, error));
    if (goes_on(state)) core_shrink(&state->core, enough_colors(state), run_halting(state->run));
  }
  return GCOLOR_OK;
}

static gcolor_status search_focus(descent *state, gcolor_error *error) {
  solver_run *run = state->run;
  const core_focus *focus = &state->focus;
  TRY(run_open_device(run, error));
  const prover_task task = {&state->proofs, focus, state->colors, state->bound, state->goal->enough};
  TRY(sidecar_create(run, &task, &state->side, error));
  run->colony_is_moot = prover_has_decided;
  run->moot_context = state;
  colony *ants = NULL;
  gcolor_status status =
      colony_create(run->device, focus->graph, focus->coloring, focus->colors, state->bound, &ants, error);
  if (status == GCOLOR_OK) status = run_generations(state, ants, error);
  colony_destroy(ants);
  run->colony_is_moot = NULL;
  sidecar_destroy(state->side);
  return status;
}

static gcolor_status refocus(descent *state, gcolor_error *error) {
  core_focus *focus = &state->focus;
  focus_destroy(focus);
  core_shrink(&state->core, enough_colors(state), run_halting(state->run));
  if (state->run->halt != STOP_RUNNING) return GCOLOR_OK;
  TRY(focus_create(&state->core, state->coloring, focus, error));
  TRY(lift(state, error));
  /* DSATUR often does better once the easy vertices are out of its way. */
  if (!goes_on(state) || focus->graph->vertices > state->goal->graph->vertices / 10 * 9) return GCOLOR_OK;
  int32_t colors = 0;
  TRY(dsatur(focus->graph, run_halting(state->run), state->scratch, &colors, error));
  return recolor_focus(state, state->scratch, colors, error);
}

static gcolor_status search(descent *state, gcolor_error *error) {
  TRY(begin(state, error));
  if (goes_on(state)) TRY(core_create(state->goal->graph, &state->core, error));
  while (goes_on(state)) {
    TRY(refocus(state, error));
    if (goes_on(state) && !focus_is_stale(&state->focus, &state->core)) TRY(search_focus(state, error));
  }
  return GCOLOR_OK;
}

gcolor_status descend(solver_run *run, const descent_goal *goal, gcolor_error *error) {
  const int32_t vertices = goal->graph->vertices;
  descent state = {.run = run,
                   .goal = goal,
                   .coloring = new_ints(vertices),
                   .scratch = new_ints(vertices),
                   .imports_before = run->imports};
  const gcolor_status status =
      state.coloring && state.scratch ? search(&state, error) : OUT_OF_MEMORY(error, "starting");
  focus_destroy(&state.focus);
  core_destroy(&state.core);
  clique_search_destroy(state.proofs.cliques);
  free(state.coloring);
  free(state.scratch);
  return status;
}

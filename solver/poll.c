#include "solver/poll.h"

#include "base/error.h"

static gcolor_status take_result(solver_run *run, const gcolor_result *theirs, gcolor_error *error) {
  const int32_t before = run->result->colors;
  if (theirs->colors > 0) TRY(run_offer_coloring(run, theirs->coloring, error));
  run->imports += run->result->colors != before;
  TRY(run_offer_bound(run, clique_bound((vertex_set){theirs->clique, theirs->clique_size}), error));
  /* The peer has checked its weights, and to do so again would hold up the search for as long. */
  const bound_source kind = theirs->certificate.source;
  const bool is_weighted = kind == BOUND_FRACTIONAL || kind == BOUND_BRANCHING;
  return (is_weighted ? run_take_checked_bound : run_offer_bound)(run, theirs->certificate, error);
}

static void exchange(solver_run *run, bool over) {
  const peer_link *peers = run->peers;
  const gcolor_result *theirs;
  while (peers && run->sharing == GCOLOR_OK && (theirs = peers->exchange(peers->context, run->result, over))) {
    run->sharing = take_result(run, theirs, &run->sharing_error);
    if (run->halt == STOP_RUNNING) run->halt = run->sharing == GCOLOR_OK ? run_outcome(run) : STOP_ERROR;
  }
}

void run_poll(solver_run *run) {
  exchange(run, false);
  if (run_halted(run)) return;
  if (run->options.generations && (run->steps >= run->options.generations || run->steps >= run->turn_steps))
    run->halt = STOP_GENERATIONS;
  else if (run_seconds(run) >= run_deadline(run))
    run_halt_by_clock(run);
  else
    run_tick(run);
}

static bool poll_for_halt(void *run) {
  run_poll(run);
  return run_halted(run);
}

stop_request run_halting(solver_run *run) { return (stop_request){poll_for_halt, run}; }

gcolor_status share_last_results(solver_run *run, gcolor_error *error) {
  exchange(run, true);
  return run->sharing == GCOLOR_OK ? GCOLOR_OK : FAIL(error, run->sharing, "%s", run->sharing_error.message);
}

/* FNV-1a, a word at a time. Never 0. */
static uint64_t fingerprint_of(const gcolor_graph *graph) {
  const uint64_t prime = 0x100000001b3;
  uint64_t hash = 0xcbf29ce484222325;
  for (int32_t v = 0; v < graph->vertices; v++) hash = (hash ^ (uint64_t)graph_degree(graph, v)) * prime;
  const int64_t cells = graph->bits ? (int64_t)graph->vertices * graph->words : 2 * graph->edges;
  for (int64_t i = 0; i < cells; i++)
    hash = (hash ^ (graph->bits ? graph->bits[i] : (uint64_t)graph->neighbors[i])) * prime;
  return hash ? hash : 1;
}

gcolor_status share_migrants(const peer_link *peers, engine *search, uint64_t *fingerprint, gcolor_error *error) {
  if (!search->calls->emigrate) return GCOLOR_OK;
  if (*fingerprint == 0) *fingerprint = fingerprint_of(search->goal.graph);
  migrant leaving = {.fingerprint = *fingerprint, .vertices = search->goal.graph->vertices};
  if (peers->migrant_is_due(peers->context)) TRY(search->calls->emigrate(search, &leaving, error));
  if (leaving.colors > 0) peers->send_migrant(peers->context, &leaving);
  const migrant *arrival = peers->receive_migrant(peers->context, *fingerprint);
  return arrival && arrival->vertices == leaving.vertices ? search->calls->immigrate(search, arrival, error)
                                                          : GCOLOR_OK;
}

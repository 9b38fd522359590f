#include "solver/sharing.h"

#include "base/arrays.h"

static gcolor_status take_result(solver_run *run, const gcolor_result *theirs, gcolor_error *error) {
  const int32_t colors = run->result->colors;
  if (theirs->colors > 0 && (colors == 0 || theirs->colors < colors)) {
    TRY(run_accept_coloring(run, theirs->coloring, error));
    run->imports++;
  }
  TRY(run_offer_clique(run, (clique_view){theirs->clique, theirs->clique_size}, error));
  run_raise_bound(run, theirs->lower_bound, theirs->bound_from);
  return GCOLOR_OK;
}

static void exchange(solver_run *run, bool over) {
  const peer_link *peers = run->peers;
  const gcolor_result *theirs;
  while (peers && run->sharing == GCOLOR_OK && (theirs = peers->exchange(peers->context, run->result, over))) {
    run->sharing = take_result(run, theirs, &run->sharing_error);
    if (run->halt == STOP_RUNNING) run->halt = run->sharing == GCOLOR_OK ? run_outcome(run) : STOP_ERROR;
  }
}

void share_results(solver_run *run) { exchange(run, false); }

gcolor_status share_last_results(solver_run *run, gcolor_error *error) {
  exchange(run, true);
  return run->sharing == GCOLOR_OK ? GCOLOR_OK : FAIL(error, run->sharing, "%s", run->sharing_error.message);
}

/* FNV-1a, a word at a time. Never 0. */
static uint64_t fingerprint_of(const gcolor_graph *graph) {
  const uint64_t prime = 0x100000001b3;
  uint64_t hash = 0xcbf29ce484222325;
  for (int32_t v = 0; v < graph->vertices; v++) hash = (hash ^ (uint64_t)graph_degree(graph, v)) * prime;
  for (int64_t i = 0; i < 2 * graph->edges; i++) hash = (hash ^ (uint64_t)graph->neighbors[i]) * prime;
  return hash ? hash : 1;
}

static gcolor_status send_migrant(const peer_link *peers, colony *ants, migrant leaving, gcolor_error *error) {
  uint16_t *coloring = new_array(leaving.vertices, sizeof *coloring);
  if (!coloring) return OUT_OF_MEMORY(error, "sending a migrant");
  const gcolor_status status = colony_emigrant(ants, coloring, &leaving.colors, &leaving.cost, error);
  leaving.coloring = coloring;
  if (status == GCOLOR_OK && leaving.colors > 0) peers->send_migrant(peers->context, &leaving);
  free(coloring);
  return status;
}

gcolor_status share_migrants(const peer_link *peers, colony *ants, const gcolor_graph *graph, uint64_t *fingerprint,
                             gcolor_error *error) {
  if (*fingerprint == 0) *fingerprint = fingerprint_of(graph);
  if (peers->migrant_is_due(peers->context))
    TRY(send_migrant(peers, ants, (migrant){.fingerprint = *fingerprint, .vertices = graph->vertices}, error));
  const migrant *arrival = peers->receive_migrant(peers->context, *fingerprint);
  if (!arrival || arrival->vertices != graph->vertices) return GCOLOR_OK;
  return colony_immigrant(ants, arrival->coloring, arrival->colors, arrival->cost, error);
}

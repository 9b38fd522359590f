#include "solver/prover/prover.h"

#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/method.h"
#include "solver/prover/pieces.h"
#include "solver/verify.h"

#include <math.h>
#include <stdatomic.h>

/* The first lane has no method: it looks for cliques in the whole graph. The others work on the piece at hand. */
static const proof_method *const methods[] = {NULL, &tower_method, &sat_method, &fractional_method};
enum { CLIQUE_LANE, LANES = sizeof methods / sizeof methods[0] };

struct proof_lane {
  const prover *proofs;
  const proof_method *method;
  void *state;
  double seconds;
  bool is_assigned, is_narrowing;
  proof_goal goal;
  int32_t *cells; /* null, or the goal's coloring, the finding's, and the goal's clique */
  proof_finding found;
  bool has_failed_check, has_ended, has_stalled; /* each of its last step */
};

struct prover {
  prover_task task;
  prover_means means;
  int32_t bound, colors; /* the best from any source; the colors are the component's */
  prover_findings found;
  piece_queue queue;
  atomic_bool is_leaving_piece; /* which stops its lanes; the next piece waits for them */
  proof_lane lanes[LANES];
  double narrowing_seconds;
};

static int32_t enough_colors(const prover *proofs) { return larger(proofs->bound, proofs->task.enough); }

static void note_clique(prover *proofs) {
  const vertex_set best = clique_search_best(proofs->task.lasting->cliques);
  copy_ints(proofs->found.clique, best.members, proofs->found.clique_size = best.size);
  proofs->bound = larger(proofs->bound, best.size);
}

static void clear_piece_lanes(prover *proofs) {
  for (proof_lane *lane = proofs->lanes + CLIQUE_LANE + 1; lane < proofs->lanes + LANES; lane++) {
    if (!lane->state) continue;
    if (lane->method->destroy) lane->method->destroy(lane->state);
    free(lane->cells);
    *lane = (proof_lane){.proofs = proofs, .method = lane->method, .state = memset(lane->state, 0, lane->method->size)};
  }
}

static bool poll_for_lane(void *context) {
  const prover *proofs = context;
  return proofs->means.stop.poll(proofs->means.stop.context) || atomic_load(&proofs->is_leaving_piece);
}

/* A clique that another bound has left far behind would have to grow by more than cliques do this late. */
static bool seeks_cliques(const prover *proofs) {
  const int32_t size = proofs->found.clique_size;
  return proofs->task.lasting->clique_slices > 0 && proofs->bound <= size + 2 + size / 4;
}

/* While cliques are sought, a long step would soon be out of date. */
static proof_goal outline_goal(prover *proofs) {
  return (proof_goal){.graph = proofs->queue.graph,
                      .colors = proofs->queue.colors,
                      .bound = proofs->bound,
                      .enough = proofs->task.enough,
                      .largest_clique = proofs->found.clique_size,
                      .is_patient = proofs->means.is_patient && !seeks_cliques(proofs),
                      .cores = proofs->means.cores,
                      .stop = {poll_for_lane, proofs}};
}

/* A second visit to a piece finds no other tower, so it must not keep a core busy. */
static proof_prospect method_prospect(prover *proofs, const proof_lane *lane) {
  const proof_goal goal = outline_goal(proofs);
  const proof_prospect prospect = lane->method->prospect(lane->state, &goal);
  const bool is_repeated = proofs->queue.is_revisit && lane->method == &tower_method;
  return is_repeated && prospect == PROSPECT_CLOSING ? PROSPECT_NARROWING : prospect;
}

static double piece_seconds(const prover *proofs) {
  double seconds = 0;
  for (int i = CLIQUE_LANE + 1; i < LANES; i++) seconds += proofs->lanes[i].seconds;
  return seconds;
}

/* Until every piece has had one, a first visit lasts only while a method that may close the gap gets on. */
static bool is_visit_over(prover *proofs) {
  const piece_queue *queue = &proofs->queue;
  if (queue->colors <= enough_colors(proofs) || atomic_load(&proofs->is_leaving_piece)) return true;
  if (queue->left == 1 || proofs->task.lasting->is_starved) return false;
  const bool is_glance = queue->unvisited > 0 && !queue->is_revisit;
  if (!is_glance && piece_seconds(proofs) >= queue->turn->visit) return true;
  for (const proof_lane *lane = proofs->lanes + CLIQUE_LANE + 1; lane < proofs->lanes + LANES; lane++) {
    if (lane->is_assigned) return false;
    const proof_prospect prospect = method_prospect(proofs, lane);
    if (is_glance ? prospect == PROSPECT_CLOSING && !lane->has_stalled : prospect != PROSPECT_NONE) return false;
  }
  return true;
}

static void leave_piece_if_due(prover *proofs) {
  piece_queue *queue = &proofs->queue;
  if (!queue->graph || !is_visit_over(proofs)) return;
  atomic_store(&proofs->is_leaving_piece, true);
  for (int i = CLIQUE_LANE + 1; i < LANES; i++)
    if (proofs->lanes[i].is_assigned) return;
  const double seconds = piece_seconds(proofs);
  clear_piece_lanes(proofs);
  atomic_store(&proofs->is_leaving_piece, false);
  if (!pieces_advance(queue, enough_colors(proofs), seconds) || queue->graph) return;
  proofs->found.coloring = queue->joined;
  proofs->found.colors = queue->joined_colors;
}

prover *prover_create(const prover_task *task, prover_means means) {
  prover *proofs = malloc(sizeof *proofs);
  if (!proofs) return NULL;
  *proofs = (prover){.task = *task,
                     .means = means,
                     .bound = task->bound,
                     .colors = task->component->colors,
                     .found.clique = new_ints(task->colors)};
  bool is_made = proofs->found.clique && pieces_create(task->component, enough_colors(proofs), &proofs->queue);
  for (int i = 0; is_made && i < LANES; i++) {
    proofs->lanes[i] = (proof_lane){.proofs = proofs, .method = methods[i]};
    if (methods[i]) is_made = (proofs->lanes[i].state = calloc(1, methods[i]->size)) != NULL;
  }
  if (is_made) {
    note_clique(proofs);
    leave_piece_if_due(proofs);
    return proofs;
  }
  prover_destroy(proofs);
  return NULL;
}

void prover_destroy(prover *proofs) {
  if (!proofs) return;
  clear_piece_lanes(proofs);
  for (int i = 0; i < LANES; i++) free(proofs->lanes[i].state);
  pieces_destroy(&proofs->queue);
  bound_release(&proofs->found.bound);
  free(proofs->found.clique);
  free(proofs);
}

void prover_learn(prover *proofs, int32_t bound) {
  proofs->bound = larger(proofs->bound, bound);
  if (proofs->task.component->colors < proofs->colors) {
    proofs->colors = proofs->task.component->colors;
    pieces_recolor(&proofs->queue);
  }
  leave_piece_if_due(proofs);
}

static proof_prospect prospect_of(prover *proofs, const proof_lane *lane) {
  if (lane->is_assigned || prover_has_decided(proofs, 0)) return PROSPECT_NONE;
  if (!lane->method) return seeks_cliques(proofs) ? PROSPECT_CLOSING : PROSPECT_NONE;
  if (!proofs->queue.graph || atomic_load(&proofs->is_leaving_piece) || proofs->task.lasting->is_starved)
    return PROSPECT_NONE;
  return method_prospect(proofs, lane);
}

/* Beyond its allowance, narrowing gets only a part of the time that would be spent anyway. */
static proof_lane *choose_lane(prover *proofs, double narrowing_seconds) {
  const bool may_narrow = proofs->narrowing_seconds + NOMINAL_STEP_SECONDS <= narrowing_seconds;
  proof_lane *chosen = NULL;
  double least = INFINITY;
  bool is_due = false;
  for (proof_lane *lane = proofs->lanes; lane < proofs->lanes + LANES; lane++) {
    const proof_prospect prospect = prospect_of(proofs, lane);
    if (prospect == PROSPECT_NONE) continue;
    const bool is_free = prospect == PROSPECT_CLOSING || may_narrow;
    const double seconds =
        is_free ? lane->seconds : (double)CLOSING_PER_NARROWING * (lane->seconds + NOMINAL_STEP_SECONDS);
    is_due |= is_free;
    if (seconds < least) chosen = lane;
    least = fmin(least, seconds);
  }
  return is_due ? chosen : NULL;
}

bool prover_has_work(prover *proofs, double narrowing_seconds) { return choose_lane(proofs, narrowing_seconds); }

/* Gives the lane its own copy of whatever may change while it works. */
static bool brief(prover *proofs, proof_lane *lane) {
  const piece_queue *queue = &proofs->queue;
  const int32_t n = queue->graph->vertices;
  if (!lane->cells && !(lane->cells = new_ints(2 * (int64_t)n + proofs->task.colors))) return false;
  if (lane->goal.colors != queue->colors) copy_ints(lane->cells, queue->coloring, n);
  int32_t *clique = lane->cells + 2 * (int64_t)n, size = 0;
  for (int32_t i = 0; i < proofs->found.clique_size; i++)
    if (sorted_contains(queue->vertices, n, proofs->found.clique[i]))
      clique[size++] = (int32_t)count_below(queue->vertices, n, proofs->found.clique[i]);
  lane->goal = outline_goal(proofs);
  lane->goal.coloring = lane->cells;
  lane->goal.clique = (vertex_set){clique, size};
  lane->found = (proof_finding){.coloring = lane->cells + n};
  return true;
}

proof_lane *prover_assign(prover *proofs, double narrowing_seconds) {
  proof_lane *lane = choose_lane(proofs, narrowing_seconds);
  if (!lane) return NULL;
  lane->is_narrowing = !lane->method || prospect_of(proofs, lane) == PROSPECT_NARROWING;
  if (lane->method && !brief(proofs, lane)) {
    proofs->task.lasting->is_starved = true;
    return NULL;
  }
  lane->is_assigned = true;
  return lane;
}

/* Here rather than in the run, since a check can take as long as the search for its bound, and the colony must not
   wait. A bound whose check is cut short is dropped. */
static void check_bound(proof_lane *lane) {
  const prover *proofs = lane->proofs;
  proof_finding *found = &lane->found;
  work_meter meter = {.request = proofs->means.stop};
  const bool is_renamed = bound_keep(&found->bound, found->bound, proofs->queue.vertices);
  if (is_renamed && bound_holds(proofs->task.posed, &found->bound, &meter)) return;
  lane->has_failed_check = is_renamed && !meter.stopped;
  if (lane->has_failed_check) return;
  bound_release(&found->bound);
  found->is_starved |= !proofs->means.stop.poll(proofs->means.stop.context);
}

void lane_work(proof_lane *lane) {
  const prover *proofs = lane->proofs;
  if (!lane->method) {
    lane->has_ended = !clique_search_advance(proofs->task.lasting->cliques, CLIQUE_SLICE, proofs->means.stop);
    return;
  }
  lane->method->step(lane->state, &lane->goal, &lane->found);
  if (lane->found.bound.colors) check_bound(lane);
}

static void take_finding(prover *proofs, proof_lane *lane) {
  proof_finding *found = &lane->found;
  piece_queue *queue = &proofs->queue;
  proofs->task.lasting->is_starved |= found->is_starved;
  if (lane->has_failed_check) {
    proofs->found.false_bound = found->bound.colors;
  } else if (found->bound.colors > proofs->bound) {
    const color_bound outdone = proofs->found.bound;
    proofs->found.bound = found->bound;
    proofs->bound = found->bound.colors;
    found->bound = outdone;
  }
  bound_release(&found->bound);
  if (0 < found->colors && found->colors < queue->colors) {
    copy_ints(queue->coloring, found->coloring, queue->graph->vertices);
    queue->colors = found->colors;
  }
}

bool prover_debrief(prover *proofs, proof_lane *lane, double seconds) {
  prover_memory *lasting = proofs->task.lasting;
  const int32_t bound = proofs->bound, colors = proofs->queue.colors;
  lane->is_assigned = false;
  lane->seconds += seconds;
  if (lane->is_narrowing) proofs->narrowing_seconds += seconds;
  if (lane->method) {
    take_finding(proofs, lane);
  } else {
    lasting->clique_slices = lane->has_ended ? 0 : lasting->clique_slices - 1;
    note_clique(proofs);
  }
  const bool is_spent = prospect_of(proofs, lane) == PROSPECT_NONE && !proofs->queue.is_revisit;
  lane->has_stalled = proofs->bound == bound && proofs->queue.colors == colors;
  const bool has_settled = !lane->has_stalled || is_spent;
  leave_piece_if_due(proofs);
  return has_settled;
}

bool prover_has_decided(const prover *proofs, int32_t useless_above) {
  return proofs->found.colors > 0 || proofs->found.false_bound > 0 || proofs->bound >= proofs->colors ||
         (useless_above && proofs->bound > useless_above);
}

void prover_collect(prover *proofs, prover_findings *findings) {
  prover_findings *found = &proofs->found;
  int32_t *clique = findings->clique;
  bound_release(&findings->bound);
  *findings = *found;
  copy_ints(findings->clique = clique, found->clique, found->clique_size);
  found->bound = (color_bound){0};
}

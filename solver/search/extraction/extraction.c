/* The engine for large dense graphs. It works in passes, each several times as long as the last and each ending in a
   coloring, so that a short run gets a good one and a long run a better. */
#include "solver/search/extraction/extraction.h"

#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/search/extraction/passes.h"

#include <math.h>
#include <stdio.h>

static bool may_be_listed(const search_goal *goal) {
  return goal->graph->vertices <= MOST_LISTED_VERTICES && wanted_size(goal) <= (double)LARGEST_LISTED_CLASS &&
         wanted_size(goal) >= 2;
}

extraction_role extraction_role_for(const search_goal *goal) {
  const int32_t vertices = goal->graph->vertices;
  const double if_random = estimated_colors(vertices, (double)goal->graph->edges);
  const bool may_be_random = vertices <= EXTRACT_MAX_VERTICES && if_random >= (double)FEWEST_EXTRACTED_COLORS &&
                             goal->lower_bound < if_random && goal->colors > if_random;
  if (may_be_random && vertices > COLONY_REACH) return EXTRACTION_LEADS;
  if (may_be_random && vertices > SMALLEST_EXTRACTED && 2 * goal->lower_bound < if_random) return EXTRACTION_RIVALS;
  return may_be_listed(goal) ? EXTRACTION_TRAILS : NO_EXTRACTION;
}

int32_t extraction_passes(const engine *search) { return ((const extraction *)search)->passes; }
bool extraction_finds_it_tight(const engine *search) { return ((const extraction *)search)->is_tight; }
bool extraction_has_given_up(const engine *search) { return ((const extraction *)search)->phase == GIVEN_UP; }

static gcolor_status color_rest(extraction *x, stop_request stop, int32_t *coloring, int32_t *colors,
                                gcolor_error *error) {
  rest_search *rest = &x->rest;
  search_report *report = x->base.device->report;
  const int64_t moves_before = report->moves;
  const double began = now(x);
  if (rest->search) TRY(rest_step(rest, stop, error));
  engine_charge(&x->base, NOMINAL_STEP_SECONDS);
  /* Ants that are outranked stop at a moment of their own, so a run that must be repeatable cannot go by their moves.
   */
  x->moves_a_second = x->base.goal.seconds_left > 0
                          ? fmax(x->moves_a_second, (double)(report->moves - moves_before) / (now(x) - began))
                          : (double)NOMINAL_MOVES_A_SECOND * (double)x->site.view.walkers;
  if (rest->classes + rest->colors < x->base.goal.colors) {
    rest_join(rest, x->base.goal.graph->vertices, coloring);
    *colors = rest->classes + rest->colors;
  }
  if (rest->search && rest->colors > 2 && now(x) < x->pass_end) return GCOLOR_OK;
  rest_destroy(rest);
  end_pass(x);
  return GCOLOR_OK;
}

/* The last pass ends with the time limit, and each earlier one at a fixed part of the next one's end. */
static double next_pass_end(const extraction *x) {
  const double began = fmax(now(x), SLICE_SECONDS);
  if (x->base.goal.seconds_left == 0) return began * PASS_GROWTH;
  double end = now(x) + x->base.goal.seconds_left;
  while (end / PASS_GROWTH >= 2 * began) end /= PASS_GROWTH;
  return end;
}

static gcolor_status start_pass(extraction *x, gcolor_error *error) {
  const bool only_partitions = x->base.calls == &partition_engine;
  x->pass_began = now(x);
  x->pass_end = x->passes == 0 && !only_partitions ? x->pass_began : next_pass_end(x);
  if (x->listing != LIST_TOO_LONG && (x->passes > 0 || only_partitions) && may_be_listed(&x->base.goal))
    return start_listing(x, error);
  if (only_partitions) {
    x->phase = GIVEN_UP;
    return GCOLOR_OK;
  }
  x->chains = 0;
  x->chains_end = x->pass_began + (x->pass_end - x->pass_began) * CHAINS_SHARE;
  const double moves = fmax((x->pass_end - x->chains_end) * x->moves_a_second, MOVES_FOR_SMALLEST_REST);
  const double size = SMALLEST_REST + REST_PER_DOUBLING * portable_log(moves / MOVES_FOR_SMALLEST_REST) / M_LN2;
  x->rest_size = (uint32_t)fmin(fmin(size, LARGEST_REST), x->base.goal.graph->vertices * ROUND_LEAVES);
  x->phase = BETWEEN_CHAINS;
  return GCOLOR_OK;
}

/* Other work shares the time limit, so what is left of that may shrink faster than the engine's clock runs. */
static void tighten_deadlines(extraction *x) {
  const double time = now(x), left = x->base.goal.seconds_left;
  if (left == 0 || time + left >= x->pass_end) return;
  const double scale = left / (x->pass_end - time);
  double *const deadlines[] = {&x->pass_end, &x->chains_end, &x->round_end, &x->collecting_end, &x->replicas.end};
  for (size_t i = 0; i < sizeof deadlines / sizeof *deadlines; i++)
    if (*deadlines[i] > time) *deadlines[i] = time + (*deadlines[i] - time) * scale;
}

static void report_activity(const extraction *x) {
  search_report *report = x->base.device->report;
  const uint32_t left = x->site.view.vertices;
  if (x->phase != COLORING_REST) report->trying = report->conflicts = 0;
  if (x->phase == COLORING_REST)
    (void)snprintf(report->activity, sizeof report->activity, "%d classes extracted, %d vertices left", x->rest.classes,
                   x->rest.graph->vertices);
  else if (x->phase == LISTING || x->phase == COLLECTING)
    (void)snprintf(report->activity, sizeof report->activity, "collecting: %zu sets in %u vertices",
                   x->walkers.pool->sets.count, left);
  else if (x->phase == PARTITIONING || x->phase == PACKING)
    (void)snprintf(report->activity, sizeof report->activity, "packing %u sets in %u vertices", x->replicas.order.sets,
                   left);
  else if (x->phase == COVERING)
    (void)snprintf(report->activity, sizeof report->activity, "covering %u vertices with listed sets", left);
}

static gcolor_status step(engine *self, stop_request stop, int32_t *coloring, int32_t *colors, gcolor_error *error) {
  extraction *x = (extraction *)self;
  const double end = now(x) + SLICE_SECONDS;
  const int32_t passes = x->passes;
  tighten_deadlines(x);
  do {
    if (x->phase == BETWEEN_PASSES)
      TRY(start_pass(x, error));
    else if (x->phase == BETWEEN_CHAINS)
      TRY(start_chain(x, error));
    else if (x->phase == LISTING)
      TRY(list_sets(x, stop, error));
    else if (x->phase == PARTITIONING)
      TRY(anneal_partition(x, stop, coloring, colors, error));
    else if (x->phase == COVERING)
      TRY(seek_cover(x, coloring, colors, error));
    else if (x->phase == COLLECTING)
      TRY(collect_for_round(x, stop, error));
    else if (x->phase == PACKING)
      TRY(pack_round(x, stop, error));
    else if (x->phase == COLORING_REST)
      TRY(color_rest(x, stop, coloring, colors, error));
    report_activity(x);
  } while (*colors == 0 && x->phase != GIVEN_UP && x->passes == passes && now(x) < end &&
           !(stop.poll && stop.poll(stop.context)));
  return GCOLOR_OK;
}

static gcolor_status create(engine *self, gcolor_error *error) {
  extraction *x = (extraction *)self;
  const int32_t vertices = self->goal.graph->vertices;
  x->trial = (chain){.class_of = new_ints(vertices), .classes_after = new_ints(vertices + 1)};
  x->best = (chain){.class_of = new_ints(vertices), .classes_after = new_ints(vertices + 1)};
  if (!x->trial.class_of || !x->trial.classes_after || !x->best.class_of || !x->best.classes_after)
    return OUT_OF_MEMORY(error, "starting to extract");
  x->first_novelty = x->list_novelty = 1;
  x->likely_size = (uint32_t)(2 * wanted_size(&self->goal));
  return site_create(self, &x->site, error);
}

/* Chains owe nothing to the best coloring, and the rest's search only reports what beats it. */
static gcolor_status adopt(engine *self, gcolor_error *error) {
  (void)self, (void)error;
  return GCOLOR_OK;
}

static void destroy(engine *self) {
  extraction *x = (extraction *)self;
  rest_destroy(&x->rest);
  cover_destroy(&x->cover);
  packer_destroy(&x->replicas);
  set_pool_destroy(&x->first_pool);
  set_pool_destroy(&x->later_pool);
  set_pool_destroy(&x->list);
  free(x->trial.class_of);
  free(x->trial.classes_after);
  free(x->best.class_of);
  free(x->best.classes_after);
  site_destroy(&x->site);
  self->device->report->activity[0] = '\0';
}

const engine_calls extraction_engine = {sizeof(extraction), create, step, adopt, destroy, NULL, NULL};
const engine_calls partition_engine = {sizeof(extraction), create, step, adopt, destroy, NULL, NULL};

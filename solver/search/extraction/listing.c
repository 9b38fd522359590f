/* Where the sets of about the wanted size are so few that all can be listed, a pass anneals one partition of the whole
   graph into them, and gives its smallest classes back to the colony. On a tight graph it backtracks instead. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/search/extraction/passes.h"

#include <math.h>

gcolor_status start_listing(extraction *x, gcolor_error *error) {
  const double size = wanted_size(&x->base.goal);
  copy_chain(x, &x->best, &x->best, 0);
  TRY(site_enter(&x->site, x->best.class_of, error));
  if (x->list.capacity == 0)
    TRY(set_pool_reset(&x->list, LONGEST_LIST, (int32_t)ceil(size - LISTED_BELOW) * UNIT_WEIGHT - 1, error));
  x->walkers = collector_start(&x->site, &x->list, (uint32_t)size + 2, true);
  x->walkers.counted_size = (uint32_t)size;
  x->walkers.novelty = x->list_novelty;
  x->collecting_end = x->pass_began + (x->pass_end - x->pass_began) * LISTING_SHARE;
  x->phase = LISTING;
  return GCOLOR_OK;
}

/* Among r reports of sets drawn from N, about r^2 / 2N are repeats. */
static list_verdict judge_list(const collector *walkers) {
  const double reports = (double)walkers->large_reports, repeats = reports - (double)walkers->large_news;
  if (repeats >= (double)REPEATS_FOR_VERDICT)
    return reports * reports / (2 * repeats) <= (double)LONGEST_LIST ? LIST_FEASIBLE : LIST_TOO_LONG;
  if (reports * reports > 2 * REPEATS_FOR_VERDICT * LONGEST_LIST || walkers->slices >= WALKS_FOR_VERDICT)
    return LIST_TOO_LONG;
  return LIST_UNTRIED;
}

gcolor_status list_sets(extraction *x, stop_request stop, gcolor_error *error) {
  if (x->listing == LIST_UNTRIED) x->listing = judge_list(&x->walkers);
  const bool is_late = now(x) >= x->collecting_end && x->walkers.slices >= FEWEST_WALKS;
  if (x->listing == LIST_TOO_LONG) {
    set_pool_destroy(&x->list);
    x->phase = BETWEEN_PASSES;
    return GCOLOR_OK;
  }
  const uint32_t vertices = x->site.view.vertices, colors = (uint32_t)x->base.goal.colors - 1;
  const uint32_t largest = x->largest_listed = greatest(x->largest_listed, x->walkers.longest);
  x->is_tight = x->listing == LIST_FEASIBLE && is_tight(vertices, colors, largest);
  if (x->is_tight)
    x->list.threshold = larger(x->list.threshold, (int32_t)(vertices - (colors - 1) * largest) * UNIT_WEIGHT - 1);
  if (x->listing == LIST_UNTRIED || !(is_late || x->walkers.novelty < FIRST_NOVELTY))
    return collect_slice(&x->site, &x->walkers, SLICE_SECONDS, stop, error);
  x->list_novelty = x->walkers.novelty;
  if (x->is_tight) {
    x->phase = COVERING;
    x->list_novelty = 1; /* one missing set may spoil the cover, so each pass looks for more */
    return cover_start(&x->list, vertices, largest, &x->cover, error);
  }
  const double full_size = fmax(2, wanted_size(&x->base.goal) * FULL_CLASS);
  const packing_plan plan = {
      {2 / full_size, 0}, wanted_size(&x->base.goal), fmax(0, x->pass_end - now(x)) * ANNEALING_SHARE};
  x->phase = PARTITIONING;
  return packer_start(&x->site, &x->list, plan, &x->replicas, error);
}

gcolor_status anneal_partition(extraction *x, stop_request stop, int32_t *coloring, int32_t *colors,
                               gcolor_error *error) {
  extraction_site *site = &x->site;
  TRY(pack_slice(site, &x->replicas, stop, error));
  if (stop.poll && stop.poll(stop.context)) return GCOLOR_OK;
  const uint32_t replica = packer_best(site, &x->replicas);
  const pack_outcome *best = &x->replicas.outcomes[replica];
  const int32_t needed = (int32_t)(best->classes + best->uncovered);
  if (needed >= x->base.goal.colors && !x->replicas.done) return GCOLOR_OK;
  int32_t classes = 0;
  TRY(take_classes(site, &x->replicas, replica, 0, 0, coloring, &classes, error));
  for (uint32_t v = 0; v < site->view.vertices; v++)
    if (coloring[v] < 0) coloring[v] = classes++;
  if (needed < x->base.goal.colors) *colors = needed;
  if (!x->replicas.done) return GCOLOR_OK;
  x->best.rounds = 1;
  x->best.estimate = needed;
  TRY(take_classes(site, &x->replicas, replica, least(GIVEN_BACK, site->view.vertices / 2), 0, x->best.class_of,
                   &x->best.classes_after[1], error));
  return start_rest(x, coloring, error);
}

gcolor_status seek_cover(extraction *x, int32_t *coloring, int32_t *colors, gcolor_error *error) {
  cover_search *cover = &x->cover;
  TRY(cover_advance(cover, COVER_SLICE, error));
  engine_charge(&x->base, NOMINAL_STEP_SECONDS);
  if (cover->found && (int32_t)cover->levels.count < x->base.goal.colors) {
    copy_ints(coloring, cover->class_of, cover->vertices);
    *colors = (int32_t)cover->levels.count;
  }
  if (cover->found || cover->levels.count == 0 || now(x) >= x->pass_end) end_pass(x);
  return GCOLOR_OK;
}

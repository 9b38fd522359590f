/* Rounds take classes out of the graph until the rest suits the colony. Such a chain of rounds is judged by its classes
   plus the colors that its rest is estimated to need. While time allows, further chains branch off the best one, from
   ever later rounds. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/search/extraction/passes.h"

#include <math.h>

void copy_chain(const extraction *x, chain *to, const chain *from, int32_t rounds) {
  for (int32_t v = 0; v < x->base.goal.graph->vertices; v++)
    to->class_of[v] = from->class_of[v] < from->classes_after[rounds] ? from->class_of[v] : -1;
  for (int32_t round = 0; round <= rounds; round++) to->classes_after[round] = from->classes_after[round];
  to->rounds = rounds;
  to->estimate = from->estimate;
}

gcolor_status start_rest(extraction *x, const int32_t *start, gcolor_error *error) {
  x->phase = COLORING_REST;
  x->chains_end = now(x);
  if (x->passes == 0) x->pass_end = 2 * now(x) - x->pass_began;
  return rest_create(&x->base, x->best.class_of, classes_of(&x->best), start, &x->rest, error);
}

/* From 1 - spread to 1 + spread at random, but 1 in a pass's first chain. */
static double perturbation(extraction *x, double spread) {
  return x->chains == 0 ? 1 : 1 + spread * (site_stream(&x->site) / (double)INT32_MAX - 1);
}

static gcolor_status end_chain(extraction *x) {
  const double vertices = x->site.view.vertices;
  x->trial.estimate = classes_of(&x->trial) + estimated_colors(vertices, x->site.density * pairs_of(vertices));
  if (x->chains++ == 0 || x->trial.estimate < x->best.estimate) copy_chain(x, &x->best, &x->trial, x->trial.rounds);
  x->phase = BETWEEN_CHAINS;
  return GCOLOR_OK;
}

static gcolor_status start_round(extraction *x, gcolor_error *error) {
  extraction_site *site = &x->site;
  TRY(site_enter(site, x->trial.class_of, error));
  const double vertices = site->view.vertices, began = now(x);
  /* A first pass that has taken half of all the time must come to a coloring now. */
  const bool late = x->passes == 0 ? x->base.goal.seconds_left > 0 && began > x->base.goal.seconds_left
                                   : began > (x->chains_end + x->pass_end) / 2;
  if (vertices <= x->rest_size * REST_LEEWAY || site->density == 0 || (late && x->trial.rounds > 0))
    return end_chain(x);

  const double horizon = fmax(x->rest_size, vertices * ROUND_LEAVES);
  x->prices = prices_at(horizon, site->density);
  const double size = 1 / x->prices.vertex;
  const bool is_first = x->trial.rounds == 0;
  set_pool *pool = is_first ? &x->first_pool : &x->later_pool;
  /* The first pool outlasts a change of the rest's size, so its weights must not follow that. */
  const marginal_prices weighing = is_first ? prices_at(vertices * ROUND_LEAVES, site->density) : x->prices;
  TRY(site_weigh(site, weighing.edge / weighing.vertex * ROUND_LEAVES, error));
  if (!is_first || pool->capacity == 0)
    TRY(set_pool_reset(pool, greatest(SMALLEST_SET_POOL, (uint32_t)((double)SETS_PER_CLASS * vertices / size)), 0,
                       error));
  x->walkers = collector_start(site, pool, x->likely_size, false);
  if (is_first && pool->sets.count > 0) x->walkers.novelty = x->first_novelty;
  const double share = is_first ? ROUND_SHARE : fmin(ROUND_SHARE, x->last_removed / (vertices - x->rest_size));
  const double seconds = fmax(0, x->chains_end - began) * share;
  x->collecting_end = began + seconds * COLLECTING_SHARE;
  x->round_end = began + seconds;
  x->phase = COLLECTING;
  return GCOLOR_OK;
}

gcolor_status start_chain(extraction *x, gcolor_error *error) {
  if (x->chains > 0 && (now(x) >= x->chains_end || x->best.rounds == 0)) return start_rest(x, NULL, error);
  const double elapsed = x->chains == 0 ? 0 : (now(x) - x->pass_began) / (x->chains_end - x->pass_began);
  copy_chain(x, &x->trial, &x->best, x->chains == 0 ? 0 : (int32_t)(elapsed * larger(1, x->best.rounds - 1)));
  return start_round(x, error);
}

static gcolor_status start_packing(extraction *x, gcolor_error *error) {
  set_pool *pool = x->walkers.pool;
  if (pool == &x->first_pool) x->first_novelty = x->walkers.novelty;
  TRY(set_pool_trim(pool, error));
  x->likely_size = pool->sets.data[0].size;
  /* Where the walkers fall short of the sizes that a random graph has, a vertex gets the price at which their sets pay.
   */
  const size_t paying =
      least((uint32_t)pool->sets.count / 2, (uint32_t)(PAYING_SETS_PER_CLASS * x->site.view.vertices / x->likely_size));
  packing_plan plan = {x->prices, 0, fmax(0, x->round_end - now(x))};
  plan.prices.vertex = fmax(plan.prices.vertex, (double)UNIT_WEIGHT / pool->sets.data[paying].weight) *
                       perturbation(x, VERTEX_PRICE_SPREAD);
  plan.prices.edge *= perturbation(x, EDGE_PRICE_SPREAD);
  x->phase = PACKING;
  return packer_start(&x->site, pool, plan, &x->replicas, error);
}

gcolor_status collect_for_round(extraction *x, stop_request stop, gcolor_error *error) {
  collector *walkers = &x->walkers;
  const bool is_first = walkers->pool == &x->first_pool, has_sets = walkers->pool->sets.count > 0;
  const bool is_late = now(x) >= x->collecting_end && (walkers->slices >= FEWEST_WALKS || (is_first && x->passes > 0));
  if (has_sets && (is_late || walkers->novelty < (is_first ? FIRST_NOVELTY : LATER_NOVELTY)))
    return start_packing(x, error);
  const double wanted = fmin(SLICE_SECONDS, fmax((x->collecting_end - now(x)) / 4, SHORTEST_SLICE_SECONDS));
  return collect_slice(&x->site, walkers, wanted, stop, error);
}

gcolor_status pack_round(extraction *x, stop_request stop, gcolor_error *error) {
  if (!x->replicas.done) return pack_slice(&x->site, &x->replicas, stop, error);
  chain *trial = &x->trial;
  int32_t classes = 0;
  TRY(take_classes(&x->site, &x->replicas, packer_best(&x->site, &x->replicas), (uint32_t)(x->rest_size / REST_LEEWAY),
                   classes_of(trial), trial->class_of, &classes, error));
  if (classes == 0) return end_chain(x);
  trial->classes_after[trial->rounds + 1] = classes_of(trial) + classes;
  trial->rounds++;
  x->last_removed = (uint32_t)classes * x->likely_size;
  return start_round(x, error);
}

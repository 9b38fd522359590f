#include "base/tuning.h"
#include "solver/search/extraction/round.h"

/* Leaves room in each place for sets that are somewhat larger than any so far. */
static void make_room(const extraction_site *site, collector *walkers, uint32_t size) {
  walk_order *order = &walkers->order;
  const uint32_t wanted = greatest(FEWEST_FINDS, (uint32_t)walkers->pool->capacity / site->view.walkers);
  order->stride = greatest(order->stride, least(size + size / 4 + 2, LONGEST_SET));
  order->finds = greatest(1, least(least(wanted, MOST_FINDS), FIND_CELLS / 4 / order->stride));
  order->period = greatest(SHORTEST_PERIOD, size / MEMBERS_PER_PERIOD_STEP);
}

collector collector_start(extraction_site *site, set_pool *pool, uint32_t likely_size, bool lists) {
  collector walkers = {.pool = pool,
                       .order = {.stream = site_stream(site), .steps = 4 * likely_size + 16},
                       .lists = lists,
                       .novelty = 1};
  make_room(site, &walkers, likely_size);
  return walkers;
}

static gcolor_status take_find(const extraction_site *site, collector *walkers, const uint16_t *cells,
                               gcolor_error *error) {
  uint32_t size = 0;
  int32_t weight = 0;
  for (; size < walkers->order.stride && cells[size] != NO_VERTEX; size++) weight += site->weights[cells[size]];
  if (size == 0) return GCOLOR_OK;
  bool is_new;
  TRY(set_pool_add(walkers->pool, cells, size, weight, &is_new, error));
  walkers->longest = greatest(walkers->longest, size);
  walkers->reports++;
  walkers->news += is_new;
  walkers->large_reports += size >= walkers->counted_size;
  walkers->large_news += size >= walkers->counted_size && is_new;
  return GCOLOR_OK;
}

gcolor_status collect_slice(extraction_site *site, collector *walkers, double seconds, stop_request stop,
                            gcolor_error *error) {
  backend *device = site->owner->device;
  walk_order *order = &walkers->order;
  set_pool *pool = walkers->pool;
  const double began = engine_seconds(site->owner);
  const uint32_t places = site->view.walkers * order->finds, reports_before = walkers->reports;
  order->threshold = pool->threshold;
  /* With new noise in the weights, no set is always the one that loses its place. */
  if (walkers->lists) TRY(site_weigh(site, 0, error));
  TRY(device->calls->run_walkers(device, &site->view, order, stop, error));
  if (stop.poll && stop.poll(stop.context)) return GCOLOR_OK;
  TRY(device->calls->copy(device, site->transfer, site->view.finds,
                          (size_t)places * order->stride * sizeof *site->transfer, error));
  for (uint32_t place = 0; place < places; place++)
    TRY(take_find(site, walkers, site->transfer + (size_t)place * order->stride, error));
  if (pool->sets.count > pool->capacity + pool->capacity / 8) TRY(set_pool_trim(pool, error));
  device->report->moves += (int64_t)site->view.walkers * order->steps;
  engine_charge(site->owner, (NOMINAL_LAUNCH_US + order->steps) / 1e6);
  walkers->slices++;

  /* A list must not lose sets to heavier ones in their places. It also counts on a set coming twice only by chance, so
     its walkers start afresh. */
  const bool crowded = walkers->lists && walkers->reports - reports_before > places / 4 * 3;
  const uint32_t life = LIFE_PER_MEMBER * (walkers->longest ? walkers->longest : order->stride),
                 age = order->first_step + order->steps;
  order->first_step = walkers->lists || (age >= life && pool->sets.count > 0) ? 0 : age;
  if (order->first_step == 0) order->stream = site_stream(site);
  order->steps = paced(order->steps, crowded ? 4 * seconds : engine_seconds(site->owner) - began, seconds,
                       4 * walkers->longest + 16, life);
  make_room(site, walkers, walkers->longest);
  if (walkers->reports < REPORTS_PER_JUDGMENT) return GCOLOR_OK;
  walkers->novelty = (double)walkers->news / walkers->reports;
  walkers->reports = walkers->news = 0;
  return GCOLOR_OK;
}

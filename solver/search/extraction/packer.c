#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/search/extraction/round.h"

#include <math.h>

static const char *const task = "packing independent sets";

static gcolor_status upload_sets(extraction_site *site, const set_pool *pool, packing_plan plan, pack_order *order,
                                 gcolor_error *error) {
  for (size_t set = 0; set < pool->sets.count; set++)
    order->set_words = greatest(order->set_words, pool->sets.data[set].size / 4 + 1);
  const size_t stride = 4 * (size_t)greatest(order->set_words, 1);
  order->sets = least((uint32_t)pool->sets.count, (uint32_t)(POOL_CELLS / stride));
  memset(site->transfer, UINT8_MAX, order->sets * stride * sizeof *site->transfer);
  for (uint32_t set = 0; set < order->sets; set++) {
    const pooled_set *entry = &pool->sets.data[set];
    memcpy(site->transfer + set * stride, pool->members.data + entry->start, entry->size * sizeof *site->transfer);
  }
  while (order->sets >> order->octaves >= FEWEST_FAVORITES) order->octaves++;
  return upload_pool(site->owner->device, &site->view, order, site->transfer,
                     greatest(1, (uint32_t)(plan.wanted_size + 0.5)), error);
}

/* A class saves the price of its vertices and costs a color. In a partition the cost sets in along a parabola, which
   makes it pay to move a vertex from a small class to a larger one, and so to empty classes. Sets so large that most
   vertices are in none would be nibbled away faster than they are found again, unless they had a bonus. */
static gcolor_status upload_worth(extraction_site *site, const set_pool *pool, packing_plan plan, pack_order *order,
                                  gcolor_error *error) {
  int32_t worth[LONGEST_SET + 1] = {0};
  const uint32_t longest = 4 * order->set_words - 1;
  size_t common = 0;
  for (uint32_t cells = 0; common + 1 < order->sets && cells < site->view.vertices; common++)
    cells += pool->sets.data[common].size;
  const double common_size = fmax(pool->sets.data[common].size, ceil(plan.wanted_size - 0.5));
  order->smallest_class = longest;
  for (uint32_t size = longest; size > 0; size--) {
    double saved = plan.prices.vertex * size - 1;
    if (order->partitions) {
      const double shortfall = fmax(0, 1 - plan.prices.vertex * size / 2);
      saved += shortfall * shortfall + RARE_BONUS * fmax(0, size - common_size);
    }
    worth[size] = (int32_t)(fmin(saved, 1000) * (double)ONE_COLOR);
    if (worth[size] > 0) order->smallest_class = size;
  }
  backend *device = site->owner->device;
  return device->calls->copy(device, site->view.pool.worth, worth, (longest + 1) * sizeof *worth, error);
}

gcolor_status packer_start(extraction_site *site, set_pool *pool, packing_plan plan, packer *replicas,
                           gcolor_error *error) {
  const bool partitions = plan.wanted_size > 0;
  const double price = plan.prices.vertex;
  packer_destroy(replicas);
  *replicas = (packer){.order = {.rounds = FEWEST_ROUNDS,
                                 .partitions = partitions,
                                 .edge_price = (int32_t)(plan.prices.edge * (double)ONE_COLOR),
                                 .pair_price = (int32_t)(plan.prices.edge * (double)ONE_COLOR * site->density * 256)},
                       .began = engine_seconds(site->owner),
                       .end = engine_seconds(site->owner) + plan.seconds,
                       .hottest = price * (partitions ? PARTITION_HOTTEST : PACKING_HOTTEST),
                       .coldest = price * (partitions ? PARTITION_COLDEST : PACKING_COLDEST),
                       .most_rounds = partitions ? UINT32_MAX
                                                 : SHORTEST_ANNEALING + (uint32_t)((double)ROUNDS_PER_CLASS * price *
                                                                                   site->view.vertices),
                       .parents = new_ints(site->view.replicas),
                       .outcomes = new_array(site->view.replicas, sizeof *replicas->outcomes)};
  if (!replicas->parents || !replicas->outcomes) return OUT_OF_MEMORY(error, task);
  fill_ints(replicas->parents, site->view.replicas, FRESH_PACKING);
  TRY(set_pool_trim(pool, error));
  TRY(upload_sets(site, pool, plan, &replicas->order, error));
  return upload_worth(site, pool, plan, &replicas->order, error);
}

void packer_destroy(packer *replicas) {
  free(replicas->parents);
  free(replicas->outcomes);
  *replicas = (packer){0};
}

static int64_t total_worth(const pack_order *order, const pack_outcome *outcome) {
  const int64_t pairs = (int64_t)outcome->uncovered * (outcome->uncovered - 1) / 2;
  return outcome->worth - (outcome->edge_ends - outcome->uncovered) / 2 * order->edge_price +
         pairs * order->pair_price / 256;
}

uint32_t packer_best(const extraction_site *site, const packer *replicas) {
  const pack_outcome *outcomes = replicas->outcomes;
  uint32_t best = 0;
  for (uint32_t i = 1; i < site->view.replicas; i++)
    if (replicas->order.partitions
            ? outcomes[i].classes + outcomes[i].uncovered < outcomes[best].classes + outcomes[best].uncovered
            : total_worth(&replicas->order, &outcomes[i]) > total_worth(&replicas->order, &outcomes[best]))
      best = i;
  return best;
}

typedef struct {
  int64_t worth;
  int32_t number;
} ranked;

static int worthier_first(const void *left, const void *right) {
  const ranked *a = left, *b = right;
  return a->worth != b->worth ? (a->worth < b->worth) - (a->worth > b->worth) : a->number - b->number;
}

/* Population annealing: the worst quarter of the replicas go on from the best quarter. */
static gcolor_status select_parents(const extraction_site *site, packer *replicas, gcolor_error *error) {
  const int32_t count = (int32_t)site->view.replicas;
  ranked *ranks = new_array(count, sizeof *ranks);
  if (!ranks) return OUT_OF_MEMORY(error, task);
  for (int32_t i = 0; i < count; i++) ranks[i] = (ranked){total_worth(&replicas->order, &replicas->outcomes[i]), i};
  qsort(ranks, (size_t)count, sizeof *ranks, worthier_first);
  for (int32_t i = 0; i < count / 4; i++) replicas->parents[ranks[count - 1 - i].number] = ranks[i].number;
  free(ranks);
  return GCOLOR_OK;
}

/* It cools with the time or with the rounds, whichever runs out first, but takes a least number of rounds. */
static double progress(const extraction_site *site, const packer *replicas) {
  const double by_time = (engine_seconds(site->owner) - replicas->began) / fmax(replicas->end - replicas->began, 1e-9);
  return fmin((double)replicas->rounds / (double)SHORTEST_ANNEALING,
              fmax(by_time, (double)replicas->rounds / replicas->most_rounds));
}

gcolor_status pack_slice(extraction_site *site, packer *replicas, stop_request stop, gcolor_error *error) {
  backend *device = site->owner->device;
  const extraction_view *view = &site->view;
  pack_order *order = &replicas->order;
  const double began = engine_seconds(site->owner), cooled = progress(site, replicas);
  replicas->done = cooled >= 1;
  order->temperature = replicas->done
                           ? 0
                           : (int32_t)((replicas->hottest + (replicas->coldest - replicas->hottest) * cooled) * M_LN2 *
                                       (double)ONE_COLOR);
  order->stream = site_stream(site);
  order->half = !order->half;
  if (replicas->rounds > 0 && (uint32_t)(cooled * (double)SELECTIONS) > replicas->selections) {
    replicas->selections = (uint32_t)(cooled * (double)SELECTIONS);
    TRY(select_parents(site, replicas, error));
  }
  TRY(device->calls->copy(device, view->parents, replicas->parents, view->replicas * sizeof *view->parents, error));
  TRY(device->calls->run_packers(device, view, order, stop, error));
  TRY(device->calls->copy(device, replicas->outcomes, view->outcomes, view->replicas * sizeof *view->outcomes, error));
  for (uint32_t i = 0; i < view->replicas; i++) replicas->parents[i] = (int32_t)i;
  engine_charge(site->owner, (NOMINAL_LAUNCH_US + NOMINAL_ROUND_US * order->rounds) / 1e6);
  replicas->rounds += least(order->rounds, INT32_MAX - replicas->rounds);
  order->rounds = paced(order->rounds, engine_seconds(site->owner) - began,
                        fmin((replicas->end - replicas->began) / (2 * SELECTIONS), SLICE_SECONDS), FEWEST_ROUNDS,
                        least(replicas->most_rounds / SELECTIONS, MOST_PACK_ROUNDS));
  return GCOLOR_OK;
}

gcolor_status take_classes(extraction_site *site, const packer *replicas, uint32_t replica, uint32_t spared,
                           int32_t first, int32_t *class_of, int32_t *classes, gcolor_error *error) {
  backend *device = site->owner->device;
  const extraction_view *view = &site->view;
  TRY(device->calls->copy(device, site->transfer, stored_packing(view, replicas->order.half, replica),
                          packing_bytes(packing_row(view), view->slots), error));
  const packing p = carve_packing(site->transfer, packing_row(view), view->slots, view->pool);
  ranked *ranks = new_array(view->slots, sizeof *ranks);
  if (!ranks) return OUT_OF_MEMORY(error, task);
  for (uint32_t slot = 0; slot < view->slots; slot++) ranks[slot].number = (int32_t)slot;
  for (uint32_t v = 0; v < view->vertices; v++)
    if (p.slot_of[v] != UNCOVERED) ranks[p.slot_of[v]].worth += site->weights[v];
  qsort(ranks, view->slots, sizeof *ranks, worthier_first);
  /* The claims have served, and now tell each slot's class, from 1. */
  memset(p.claims, 0, view->slots * sizeof *p.claims);
  *classes = 0;
  for (uint32_t left = view->vertices, i = 0; i < view->slots && ranks[i].worth > 0 && left > spared; i++) {
    p.claims[ranks[i].number] = (uint32_t)++*classes;
    left -= p.size[ranks[i].number];
  }
  free(ranks);
  for (uint32_t v = 0; v < view->vertices; v++) {
    const uint32_t taken = p.slot_of[v] == UNCOVERED ? 0 : p.claims[p.slot_of[v]];
    class_of[site->vertices[v]] = taken ? first + (int32_t)taken - 1 : -1;
  }
  return GCOLOR_OK;
}

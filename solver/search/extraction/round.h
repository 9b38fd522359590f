/* A round of extraction works on a subgraph: walkers collect its independent sets, and replicas pack those. Both go a
   slice at a time, and fit their slices to the engine's clock. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_ROUND_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_ROUND_H

#include "solver/search/engine.h"
#include "solver/search/extraction/estimate.h"
#include "solver/search/extraction/set_pool.h"

enum { UNIT_WEIGHT = 1 << 12 }; /* of a vertex whose degree is the average */

typedef struct {
  engine *owner;
  slab memory;
  extraction_view view;
  int32_t *vertices; /* what each of the subgraph's is in the whole graph */
  uint16_t *degrees;
  int32_t *weights;
  double density;
  uint16_t *transfer; /* room for the pool, the walkers' finds or a packing */
  uint64_t draws;     /* of random streams so far */
} extraction_site;

/* Destroy it even after a failure. */
gcolor_status site_create(engine *owner, extraction_site *site, gcolor_error *error);
void site_destroy(extraction_site *site);

/* Moves to the subgraph of the vertices whose `class_of` is negative. */
gcolor_status site_enter(extraction_site *site, const int32_t *class_of, gcolor_error *error);

/* Each neighbor above the average adds so much of UNIT_WEIGHT to a vertex. */
gcolor_status site_weigh(extraction_site *site, double per_neighbor, gcolor_error *error);

static inline uint32_t site_stream(extraction_site *site) {
  return random_stream((uint64_t)site->owner->device->options->seed, site->draws++, UINT32_MAX);
}

/* A slice's next length: twice or half the last, if that took far less or more time than wanted. */
static inline uint32_t paced(uint32_t length, double took, double wanted, uint32_t shortest, uint32_t longest) {
  return greatest(shortest, least(longest, took < wanted / 2 ? 2 * length : took > 2 * wanted ? length / 2 : length));
}

/* Collecting */

typedef struct {
  set_pool *pool;
  walk_order order;
  bool lists; /* it wants every set above the pool's threshold, and not just the heaviest */
  uint32_t slices, longest;
  uint32_t reports, news; /* since `novelty` was last renewed */
  double novelty;         /* the part of the recent reports that were new to the pool */
  uint32_t counted_size;  /* for listing: the reports of sets of at least this size, and the new ones among them */
  uint64_t large_reports, large_news;
} collector;

collector collector_start(extraction_site *site, set_pool *pool, uint32_t likely_size, bool lists);
gcolor_status collect_slice(extraction_site *site, collector *walkers, double seconds, stop_request stop,
                            gcolor_error *error);

/* Packing */

typedef struct {
  marginal_prices prices; /* of what stays uncovered */
  double wanted_size;     /* zero, or to partition the subgraph, the size that the classes should have on average */
  double seconds;
} packing_plan;

typedef struct {
  pack_order order;
  double began, end, hottest, coldest;
  uint32_t rounds, most_rounds, selections;
  bool done;
  int32_t *parents;
  pack_outcome *outcomes;
} packer;

/* Trims the pool, which must not be empty. Destroy it even after a failure; all zero is one that has been. */
gcolor_status packer_start(extraction_site *site, set_pool *pool, packing_plan plan, packer *replicas,
                           gcolor_error *error);
void packer_destroy(packer *replicas);
gcolor_status pack_slice(extraction_site *site, packer *replicas, stop_request stop, gcolor_error *error);

/* The replica that is worth most or, in a partition, that has the fewest colors, with one for each uncovered vertex. */
uint32_t packer_best(const extraction_site *site, const packer *replicas);

/* Numbers a replica's classes from `first` on, the heaviest first, in `class_of`, which is by the whole graph's
   vertices. Leaves out the lightest if they would leave fewer than `spared` vertices. Sets *classes to how many it
   took. */
gcolor_status take_classes(extraction_site *site, const packer *replicas, uint32_t replica, uint32_t spared,
                           int32_t first, int32_t *class_of, int32_t *classes, gcolor_error *error);

#endif

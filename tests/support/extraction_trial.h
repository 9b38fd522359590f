/* Runs walkers and packers on a backend under orders that a test writes itself. A call that fails aborts the test. */
#ifndef GCOLOR_TESTS_EXTRACTION_TRIAL_H
#define GCOLOR_TESTS_EXTRACTION_TRIAL_H

#include "tests/support/trial.h"

typedef struct {
  trial run;
  slab memory;
  extraction_view view;
  int32_t *weights; /* about a thousand each */
  uint16_t *finds;  /* of the last walk, [walker][place][cell], with NO_VERTEX in every cell past a set's end */
  int32_t worth[LONGEST_SET + 1];
  pack_outcome *outcomes;
  void *packing_copy;
} extraction_trial;

/* With the whole graph as the subgraph. `shared_limit` is as for trial_open_limited. */
extraction_trial *extraction_trial_open(bool on_gpu, size_t shared_limit, const gcolor_graph *graph, uint32_t walkers,
                                        uint32_t replicas, uint32_t slots);
void extraction_trial_close(extraction_trial *run);

/* Returns how many places hold a set. */
uint32_t extraction_trial_walk(extraction_trial *run, walk_order order);

/* Makes the last walk's finds the pool, and returns an order for it: one that packs classes of at least `smallest`
   vertices with a price on edges or, if that is 1, one that partitions. */
pack_order extraction_trial_pool(extraction_trial *run, walk_order walked, uint32_t smallest);

/* In slice 0 the replicas start afresh, and in later ones each goes on from its neighbor. */
void extraction_trial_pack(extraction_trial *run, pack_order *order, uint32_t slice);

/* Valid until the next call. */
packing extraction_trial_packing(extraction_trial *run, const pack_order *order, uint32_t replica);

#endif

/* The slab of extraction: a subgraph as a matrix of bits, the walkers that collect its independent sets, and the
   replicas that pack those. It is sized for the whole graph, and holds one subgraph at a time. */
#ifndef GCOLOR_KERNELS_EXTRACTION_H
#define GCOLOR_KERNELS_EXTRACTION_H

#include "kernels/rules/pack.h"
#include "kernels/slab.h"

enum {
  WORDS_PER_THREAD = 4,         /* at most, of a walker's planes; a larger subgraph takes more warps */
  POOL_CELLS = 1 << 23,         /* members of all sets, each padded to the longest */
  FIND_CELLS = LONGEST_SET + 1, /* for one walker's places */
  FRESH_PACKING = -1
};

/* The words in a row of the matrix: as many for each thread of a walker. */
RULE uint32_t matrix_pitch(uint32_t vertices) {
  const uint32_t words = (vertices + 31) / 32, unit = words <= WARP * WORDS_PER_THREAD ? WARP : WARP * WORDS_PER_THREAD;
  return (words + unit - 1) / unit * unit;
}

typedef struct {
  uint32_t vertices, pitch; /* of the subgraph */
  uint32_t walkers, replicas, slots;
  uint32_t *rows;       /* [vertex][pitch]; here each vertex is its own neighbor */
  uint16_t *degrees;    /* [vertex] */
  int32_t *weights;     /* [vertex]: a set weighs the sum of these */
  uint32_t *planes;     /* [walker][plane][pitch] */
  int32_t *set_weights; /* [walker] */
  uint16_t *finds;      /* [walker][place][cell] */
  packed_pool pool;
  char *packings;   /* [half][replica] */
  int32_t *parents; /* [replica]: the one that it goes on from, or FRESH_PACKING */
  pack_outcome *outcomes;
} extraction_view;

RULE uint32_t packing_row(const extraction_view *view) { return (uint32_t)padded((int32_t)view->vertices); }

RULE char *stored_packing(const extraction_view *view, uint32_t half, uint32_t replica) {
  assert(half < 2 && replica < view->replicas);
  return view->packings + (half * view->replicas + replica) * packing_bytes(packing_row(view), view->slots);
}

/* Takes `view` with the whole graph's vertices, the walkers, the replicas and the slots. Release the slab even after a
   failure. */
gcolor_status extraction_slab_create(backend *device, slab *memory, extraction_view *view, gcolor_error *error);

/* Makes the subgraph of the `count` ascending vertices in `kept` the slab's, numbered by their places there, and writes
   their degrees in it to `degrees`. */
gcolor_status upload_subgraph(backend *device, const gcolor_graph *graph, const int32_t *kept, uint32_t count,
                              extraction_view *view, uint16_t *degrees, gcolor_error *error);

/* `cells` holds the order's sets, each filled up with NO_VERTEX. A partition favors those of at least `large` vertices.
 */
gcolor_status upload_pool(backend *device, const extraction_view *view, const pack_order *order, const uint16_t *cells,
                          uint32_t large, gcolor_error *error);

#endif

/* The slab of capacitated tabu: a graph with weights and sizes, and for each ant a coloring and its record. */
#ifndef GCOLOR_KERNELS_CAPACITATED_H
#define GCOLOR_KERNELS_CAPACITATED_H

#include "kernels/rules/capacitated.h"
#include "kernels/slab.h"

/* On the host, and within the limits of the rules. */
typedef struct {
  const gcolor_graph *graph; /* with lists */
  const int32_t *weights;    /* beside its neighbors; null where all are 1 */
  const int32_t *sizes;
  int32_t colors;
  const uint32_t *forbidden; /* null, or a bit for each cell of the table whose vertex may not take its class */
} capacitated_input;

/* The table has a row for each class. A vertex's cell holds the weight of its neighbors in that class, and in its
   highest bit a ban. Rows are an odd number of words long even with cells of 16 bits, so that a warp can read a column
   from shared memory at once. */
RULE uint32_t capacitated_pitch(uint32_t vertices) { return (vertices + 1) / 4 * 4 + 2; }

typedef struct {
  capacitated_input host;
  uint32_t vertices, colors, pitch;
  uint32_t heaviest, largest; /* the most weight at one vertex, and the greatest size */
  uint32_t ants, scratches;   /* a scratch for each ant that can run at once */
  graph_view graph;
  const int32_t *weights, *sizes;
  const uint32_t *forbidden;
  uint16_t *colorings, *records; /* [ant][vertex]; an ant starts from its coloring, and leaves its last there */
  uint32_t *scratch;
  capacitated_order *orders;
  capacitated_outcome *outcomes;
} capacitated_view;

/* A scratch has the loads, a cell for each vertex, and then the table. */
RULE size_t capacitated_scratch_cells(uint32_t vertices, uint32_t colors) {
  return (size_t)padded((int32_t)colors) + (size_t)capacitated_pitch(vertices) * (colors + 1);
}

RULE uint32_t *capacitated_scratch(const capacitated_view *view, uint32_t place) {
  assert(place < view->scratches);
  return view->scratch + place * capacitated_scratch_cells(view->vertices, view->colors);
}

RULE bool is_forbidden(const uint32_t *forbidden, uint32_t cell) {
  return forbidden && (forbidden[cell / 32] >> cell % 32 & 1);
}

/* The input must outlive the slab. Release that even after a failure. */
gcolor_status capacitated_slab_create(backend *device, const capacitated_input *input, uint32_t ants,
                                      uint32_t scratches, slab *memory, capacitated_view *view, gcolor_error *error);

#endif

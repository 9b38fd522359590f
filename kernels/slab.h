/* A slab: the one allocation that holds all of an engine's arrays on its device. The function that lays it out runs
   twice, without a base to learn the size and then to carve, so the two cannot disagree. */
#ifndef GCOLOR_KERNELS_SLAB_H
#define GCOLOR_KERNELS_SLAB_H

#include "base/graph.h"
#include "kernels/rules/keys.h"

enum { WARP = 32, SLAB_ALIGNMENT = 256 };

/* Rows are padded to whole groups of 32 vertices. */
RULE int32_t padded(int32_t vertices) { return (vertices + WARP - 1) / WARP * WARP; }

typedef struct {
  char *base;
  size_t used;  /* SIZE_MAX after an overflow, and from then on */
  size_t zeros; /* so many of the first bytes must start as zero; on the CPU all do */
} slab;

/* Null while sizing, and for an empty array. */
void *slab_take(slab *from, size_t count, size_t bytes_each);

/* A graph in the forms that kernels read. Those that none of an engine's kernels reads are null. */
enum { FORM_OFFSETS = 1, FORM_NEIGHBORS = 2, FORM_SHORT_NEIGHBORS = 4, FORM_BIT_ROWS = 8, FORM_BYTE_ROWS = 16 };
typedef struct {
  uint32_t *offsets, *neighbors;
  uint16_t *short_neighbors;
  uint32_t *bit_rows; /* the adjacency matrix, padded both ways */
  uint8_t *byte_rows; /* the same with a byte for each pair */
} graph_view;

typedef struct backend backend;

graph_view slab_take_graph(slab *from, const gcolor_graph *graph, unsigned forms);
gcolor_status upload_graph(backend *device, const gcolor_graph *graph, const graph_view *view, gcolor_error *error);

#endif

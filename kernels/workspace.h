/* The colony's memory: an ant's five arrays, and the slab that holds all ants. */
#ifndef GCOLOR_KERNELS_WORKSPACE_H
#define GCOLOR_KERNELS_WORKSPACE_H

#include "kernels/orders.h"
#include "kernels/slab.h"

enum { QUAD = 4, WORKSPACE_ARRAYS = 5 };

typedef struct {
  uint32_t *trail;     /* [color][vertex]: the attraction between the vertex and the class */
  uint16_t *conflicts; /* [color][vertex]: the vertex's neighbors in the class */
  uint32_t *sizes;     /* [color] */
  uint64_t *weights;   /* [color] */
  uint32_t *open;      /* [vertex]: zero once it has a color, and until then its urgency or worth */
} workspace;

typedef struct {
  size_t bytes[WORKSPACE_ARRAYS]; /* in the order of `workspace`; each a multiple of 32 */
  size_t total;
} workspace_size;

RULE workspace_size measure_workspace(int32_t vertices, int32_t colors) {
  const size_t row = (size_t)padded(vertices), cells = row * (size_t)colors, classes = (size_t)padded(colors);
  workspace_size size = {{cells * sizeof(uint32_t), cells * sizeof(uint16_t), classes * sizeof(uint32_t),
                          classes * sizeof(uint64_t), row * sizeof(uint32_t)},
                         0};
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) size.total += size.bytes[i];
  return size;
}

RULE workspace workspace_from(void *const arrays[WORKSPACE_ARRAYS]) {
  const workspace arranged = {(uint32_t *)arrays[0], (uint16_t *)arrays[1], (uint32_t *)arrays[2],
                              (uint64_t *)arrays[3], (uint32_t *)arrays[4]};
  return arranged;
}

/* `interleave` neighboring ants share a stretch of the slab, taking turns a quad of cells at a time: what one load
   fetches. This is where an ant's cell then lies in its array. */
RULE size_t interleaved_cell(uint32_t cell, uint32_t interleave) {
  return interleave == 1 ? cell : (size_t)(cell / QUAD) * QUAD * interleave + cell % QUAD;
}

RULE workspace carve_workspace(char *base, const workspace_size *size, size_t ant, size_t interleave) {
  void *arrays[WORKSPACE_ARRAYS];
  char *next = base + ant / interleave * interleave * size->total;
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) {
    arrays[i] = next;
    next += size->bytes[i] * interleave;
  }
  workspace carved = workspace_from(arrays);
  const size_t place = ant % interleave * QUAD;
  carved.trail += place;
  carved.conflicts += place;
  carved.sizes += place;
  carved.weights += place;
  carved.open += place;
  return carved;
}

typedef enum {
  PLACE_BLOCKED,     /* in the slab, ant after ant */
  PLACE_INTERLEAVED, /* in the slab, quad by quad within a warp of ants; needs one lane an ant, and is slower */
  PLACE_HEAP         /* from malloc */
} placement;

/* All that decides a colony's memory. */
typedef struct {
  const gcolor_graph *graph;
  int32_t colors; /* the most that any order will ask for */
  int32_t ants, nests, slots;
  bool builds, tables, evicts; /* the kernels that may run */
  bool inherits, deposits;     /* whether builds may read weights, and pheromone */
  int32_t lanes;
  placement place;
  size_t heap_bytes; /* with PLACE_HEAP; zero for one that works */
} colony_shape;

/* What differs between the backends. */
typedef struct {
  unsigned graph_forms;
  size_t workspaces;
  size_t scratches, table_bytes, evict_bytes; /* for searches whose state has no faster place */
  size_t heap_bytes;                          /* that are yet to be set aside, beside the slab */
} slab_needs;

/* Kernels take this by value. The pointers lead into the slab, and are null where no kernel reads them. */
typedef struct {
  int32_t vertices, row; /* `row` is `vertices`, padded */
  int32_t max_degree;
  int32_t slots, nest_count;
  workspace_size workspace_size;
  size_t scratches, table_bytes, evict_bytes;
  graph_view graph;
  uint16_t *colorings; /* [slot][vertex] */
  uint16_t *weights;   /* [ant][vertex]: evict's weights, or inherit's neglect */
  uint8_t *pheromone;  /* [nest][vertex][vertex]; zero on edges */
  char *workspaces;
  char *table_scratch, *evict_scratch; /* apart, since a GPU runs the two searches at once */
  ant_order *orders;
  nest_order *nests;
  ant_outcome *outcomes;
  int32_t *roster;            /* ants, grouped by the kernel that runs their search */
  unsigned long long *winner; /* the least success_rank of this generation */
} colony_view;

RULE uint16_t *slot_coloring(const colony_view *view, int32_t slot) {
  assert(0 <= slot && slot < view->slots);
  return view->colorings + (size_t)slot * (size_t)view->row;
}
RULE uint16_t *ant_weights(const colony_view *view, int32_t ant) {
  assert(view->weights);
  return view->weights + (size_t)ant * (size_t)view->row;
}
RULE uint8_t *nest_pheromone(const colony_view *view, int32_t nest) {
  assert(view->pheromone && 0 <= nest && nest < view->nest_count);
  return view->pheromone + (size_t)nest * (size_t)view->vertices * (size_t)view->row;
}
RULE void *search_scratch(const colony_view *view, bool tables, size_t place) {
  assert(place < view->scratches && (tables ? view->table_scratch : view->evict_scratch));
  return tables ? view->table_scratch + place * view->table_bytes : view->evict_scratch + place * view->evict_bytes;
}

colony_view lay_out_colony(const colony_shape *shape, const slab_needs *needs, slab *from);

/* A device heap that serves so many ants at once, in whole MiB. */
size_t heap_that_works(const workspace_size *size, int32_t ants);

typedef struct {
  backend *device;
  colony_shape shape;
  colony_view view;
  slab memory;
} colony_slab;

/* The slab and, with PLACE_HEAP, the heap; SIZE_MAX on overflow. */
size_t colony_bytes(const backend *device, const colony_shape *shape);

/* The graph must outlive it. Pheromone and weights start at zero. Release its memory even after a failure. */
gcolor_status colony_slab_create(backend *device, const colony_shape *shape, colony_slab *made, gcolor_error *error);

gcolor_status store_coloring(const colony_slab *colony, int32_t slot, const uint16_t *coloring, gcolor_error *error);
gcolor_status load_coloring(const colony_slab *colony, int32_t slot, uint16_t *coloring, gcolor_error *error);

#endif

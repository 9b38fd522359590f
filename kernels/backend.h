/* The one interface between the solver and whatever runs its ants. Given the same orders, every backend leaves the same
   colorings and outcomes, except for ants that a success outranked or an interruption cut short. */
#ifndef GCOLOR_KERNELS_BACKEND_H
#define GCOLOR_KERNELS_BACKEND_H

#include "kernels/device.h"
#include "kernels/workspace.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct backend backend;

typedef struct {
  /* How many ants keep the device busy with this search. */
  int32_t (*ants_to_fill)(const backend *self, const colony_shape *shape, int32_t search, int32_t colors,
                          int32_t count_bits);
  /* The slab and, with PLACE_HEAP, the heap; SIZE_MAX on overflow. */
  size_t (*bytes_needed)(const backend *self, const colony_shape *shape);
  gcolor_status (*bytes_free)(backend *self, size_t *bytes, gcolor_error *error);

  /* Holds one colony at a time. The graph must outlive it. Pheromone and weights start at zero. */
  gcolor_status (*allocate)(backend *self, const colony_shape *shape, gcolor_error *error);
  void (*release)(backend *self);

  gcolor_status (*store)(backend *self, int32_t slot, const uint16_t *coloring, gcolor_error *error);
  gcolor_status (*load)(backend *self, int32_t slot, uint16_t *coloring, gcolor_error *error);

  /* Deposits, builds and searches. An ant that did not search has UNKNOWN_COST. If any ant starves, a backend may leave
     out the searches. */
  gcolor_status (*run)(backend *self, const generation_orders *orders, ant_outcome *outcomes, gcolor_error *error);

  void (*close)(backend *self);
} backend_calls;

/* Each backend's own state begins with this. */
struct backend {
  const backend_calls *calls;
  const gcolor_options *options;
  colony_report *report;
  colony_observer observer;
};

/* `setup` gives every member but `calls`. */
gcolor_status open_cpu_backend(const backend *setup, backend **opened, gcolor_error *error);
gcolor_status open_gpu_backend(const backend *setup, backend **opened, gcolor_error *error);

/* A device heap that serves so many ants at once, in whole MiB. */
size_t heap_that_works(const workspace_size *size, int32_t ants);

/* Shared memory for one ant's search. A function of the graph alone, so the solver's decisions may follow it. */
RULE size_t table_footprint(int32_t vertices, int32_t colors, int32_t count_bits) {
  const int32_t groups = padded(vertices) / WARP;
  const size_t cells = (size_t)colors * (size_t)(groups | 1) + (size_t)(padded(groups) - groups);
  return cells * (size_t)(count_bits + 2) * sizeof(uint32_t) + (size_t)padded(vertices) * sizeof(uint16_t);
}
RULE size_t evict_footprint(int32_t vertices, int32_t colors) {
  return (size_t)padded(colors + 1) * sizeof(uint32_t) +
         (size_t)padded(vertices) * (sizeof(uint32_t) + sizeof(uint16_t));
}

#ifdef __cplusplus
}
#endif
#endif

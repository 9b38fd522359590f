/* The one interface between the solver and a device. Given the same orders, every backend leaves the same colorings
   and outcomes, except where a success outranked the work or a stop cut it short. */
#ifndef GCOLOR_KERNELS_BACKEND_H
#define GCOLOR_KERNELS_BACKEND_H

#include "base/stop.h"
#include "kernels/capacitated.h"
#include "kernels/dense_evict.h"
#include "kernels/device.h"
#include "kernels/extraction.h"
#include "kernels/parallel_evict.h"
#include "kernels/workspace.h"

typedef struct {
  gcolor_status (*bytes_free)(backend *self, size_t *bytes, gcolor_error *error);

  /* Turns a slab that has been sized into one that is ready to be carved. `release` also takes one without a base. */
  gcolor_status (*allocate)(backend *self, slab *memory, gcolor_error *error);
  void (*release)(backend *self, slab *memory);
  gcolor_status (*copy)(backend *self, void *to, const void *from, size_t bytes, gcolor_error *error); /* either way */
  void (*close)(backend *self);

  /* Around the caller's code, which so finds the thread's CUDA context as it left it, and may change it. Null on the
     CPU. */
  void (*leave)(backend *self);
  gcolor_status (*enter)(backend *self, gcolor_error *error);

  /* The colony. `ants_to_fill` says how many keep the device busy with a search; `prepare_colony` may be null. */
  int32_t (*ants_to_fill)(const backend *self, const colony_shape *shape, int32_t search, int32_t colors,
                          int32_t count_bits);
  slab_needs (*colony_needs)(const backend *self, const colony_shape *shape);
  gcolor_status (*prepare_colony)(backend *self, const colony_shape *shape, gcolor_error *error);
  /* Deposits, builds and searches. An ant that did not search has UNKNOWN_COST. If any ant starves, a backend may leave
     out the searches. */
  gcolor_status (*run_generation)(const colony_slab *colony, const generation_orders *orders, stop_request stop,
                                  ant_outcome *outcomes, gcolor_error *error);

  /* Parallel evict. `run_greedy` gives its states a first coloring, and cannot be stopped. */
  gcolor_status (*run_greedy)(backend *self, const rounds_view *view, uint32_t stream, gcolor_error *error);
  gcolor_status (*run_rounds)(backend *self, const rounds_view *view, const rounds_order *order, stop_request stop,
                              rounds_outcome *outcome, gcolor_error *error);

  /* Dense evict: a slice for each ant. */
  gcolor_status (*run_dense_ants)(backend *self, const dense_view *view, const dense_order *orders, stop_request stop,
                                  dense_outcome *outcomes, gcolor_error *error);

  /* Extraction. A stop leaves out the walkers or replicas that have not begun; on a GPU all begin at once. */
  gcolor_status (*run_walkers)(backend *self, const extraction_view *view, const walk_order *order, stop_request stop,
                               gcolor_error *error);
  gcolor_status (*run_packers)(backend *self, const extraction_view *view, const pack_order *order, stop_request stop,
                               gcolor_error *error);

  /* Capacitated tabu: a slice for each ant, by the orders in the slab. A stop leaves out the ants that have not begun.
   */
  gcolor_status (*run_capacitated)(backend *self, const capacitated_view *view, stop_request stop, gcolor_error *error);
} backend_calls;

/* Each backend's own state begins with this. */
struct backend {
  const gcolor_options *options;
  search_report *report;
  void (*note)(void *user, const char *text); /* is called on the solving thread only */
  void *user;
  size_t shared_limit; /* of a block; zero for the card's own. With less, a GPU runs the kernels of a smaller card */
  const backend_calls *calls;
  device_info info;
};

/* `setup` gives the members before `calls`. What they point to must outlive the backend, which keeps the report
   current. On a GPU this creates the context and loads the kernels. open_backend chooses as the options say. */
gcolor_status open_backend(const backend *setup, backend **opened, gcolor_error *error);
gcolor_status open_cpu_backend(const backend *setup, backend **opened, gcolor_error *error);
gcolor_status open_gpu_backend(const backend *setup, backend **opened, gcolor_error *error);

/* Multiprocessors, or the cores that the options allow. */
static inline uint32_t processors_of(const backend *device) {
  return (uint32_t)(device->report->on_gpu ? device->info.processors : device->report->jobs);
}

void backend_note(const backend *device, const char *format, ...) __attribute__((format(printf, 2, 3)));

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

#endif

/* The GPU backend's state: backend.cu sets it up, and generation.cu runs the ants on it. */
#ifndef GCOLOR_KERNELS_CUDA_BACKEND_CUH
#define GCOLOR_KERNELS_CUDA_BACKEND_CUH

#include "base/clock.h"
#include "kernels/cuda/kernels.cuh"

#include <nvtx3/nvToolsExt.h>

/* evict runs beside the searches that have tables, and an interruption must overtake both. */
enum { MAIN_STREAM, EVICT_STREAM, SIGNAL_STREAM, STREAMS };
enum { ORDERS_SENT, BUILT, EVICTED, SEARCHED, EVENTS };

/* Searches that work from the slab have this many places there for each multiprocessor. */
enum { SCRATCHES_PER_PROCESSOR = 2 };

typedef struct {
  backend base;
  device_info info;
  current_device callers;
  bool left_callers_device;
  cudaStream_t streams[STREAMS];
  cudaEvent_t events[EVENTS];
  colony_shape shape;
  colony_view view;
  char *slab;
  int32_t *roster; /* on the host */
} gpu_backend;

gcolor_status run_on_gpu(backend *self, const generation_orders *orders, ant_outcome *outcomes, gcolor_error *error);

/* Whether the search's state must live in the slab, and how many of its ants run at once. */
bool needs_scratch(const gpu_backend *gpu, int32_t vertices, bool tables, const search_wave *wave);
cudaError_t resident_ants(const gpu_backend *gpu, int32_t vertices, bool tables, const search_wave *wave,
                          int32_t *ants);

/* A phase has a name in Nsight's timeline, and a line in the report. */
static inline double begin_phase(const char *name) {
  (void)nvtxRangePushA(name);
  return clock_seconds();
}

static inline void end_phase(double began, double *seconds) {
  *seconds += clock_seconds() - began;
  (void)nvtxRangePop();
}

#endif

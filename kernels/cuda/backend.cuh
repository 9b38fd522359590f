/* The GPU backend's state: backend.cu sets it up, and the engines' files run their kernels on it. */
#ifndef GCOLOR_KERNELS_CUDA_BACKEND_CUH
#define GCOLOR_KERNELS_CUDA_BACKEND_CUH

#include "kernels/cuda/kernels.cuh"

#include <nvtx3/nvToolsExt.h>
#include <sched.h>

/* evict runs beside the searches that have tables, and an interruption must overtake both. */
enum { MAIN_STREAM, EVICT_STREAM, SIGNAL_STREAM, STREAMS };
enum { ORDERS_SENT, BUILT, EVICTED, SEARCHED, EVENTS };

typedef struct {
  int (*get_current)(void **context), (*set_current)(void *context); /* the driver's; zero is success */
  void *context;                                                     /* null for none */
  bool is_replaced;
} callers_context;

typedef struct {
  backend base;
  callers_context callers;
  cudaStream_t streams[STREAMS];
  cudaEvent_t events[EVENTS];
} gpu_backend;

gcolor_status enter_context(backend *self, gcolor_error *error);
void leave_context(backend *self);

gcolor_status generation_gpu(const colony_slab *colony, const generation_orders *orders, stop_request stop,
                             ant_outcome *outcomes, gcolor_error *error);
gcolor_status parallel_evict_gpu(backend *self, const rounds_view *view, const rounds_order *order, stop_request stop,
                                 rounds_outcome *outcome, gcolor_error *error);
gcolor_status greedy_gpu(backend *self, const rounds_view *view, uint32_t stream, gcolor_error *error);
gcolor_status dense_evict_gpu(backend *self, const dense_view *view, const dense_order *orders, stop_request stop,
                              dense_outcome *outcomes, gcolor_error *error);
gcolor_status walk_gpu(backend *device, const extraction_view *view, const walk_order *order, stop_request stop,
                       gcolor_error *error);
gcolor_status pack_gpu(backend *device, const extraction_view *view, const pack_order *order, stop_request stop,
                       gcolor_error *error);
gcolor_status capacitated_gpu(backend *device, const capacitated_view *view, stop_request stop, gcolor_error *error);

search_plan plan_search(const backend *device, int32_t vertices, bool tables, int32_t colors, int32_t count_bits);

/* How many ants of that plan run at once. */
cudaError_t resident_ants(const backend *device, const search_plan *plan, int32_t *ants);

/* A phase has a name in Nsight's timeline, and a line in the report. */
static inline double begin_phase(const char *name) {
  (void)nvtxRangePushA(name);
  return clock_seconds();
}

static inline void end_phase(double began, double *seconds) {
  *seconds += clock_seconds() - began;
  (void)nvtxRangePop();
}

/* Waits for the launch that was just made on the main stream. `task` follows "while". */
static inline gcolor_status finish_launch(backend *device, const char *phase, const char *task, gcolor_error *error) {
  const double began = begin_phase(phase);
  cudaError_t result = cudaGetLastError();
  if (result == cudaSuccess) result = cudaStreamSynchronize(((gpu_backend *)device)->streams[MAIN_STREAM]);
  end_phase(began, &device->report->seconds.search);
  return cuda_status(result, task, error);
}

/* One that the device works through between two events. */
typedef struct {
  const char *name;
  int from, to;
  double *seconds;
  const char *excuse; /* null, or a note on why a stop takes long */
} device_phase;

/* Polls meanwhile. A stop clears `d_word`, which the kernels watch, and the wait goes on until they have ended. */
static inline cudaError_t await_phase(const gpu_backend *gpu, device_phase phase, work_meter *meter,
                                      unsigned long long *d_word) {
  const double long_wait = 0.5;
  const unsigned long long zero = 0;
  cudaStream_t stream = gpu->streams[SIGNAL_STREAM];
  double stopped_at = 0;
  cudaError_t result;
  (void)nvtxRangePushA(phase.name);
  while ((result = cudaEventQuery(gpu->events[phase.to])) == cudaErrorNotReady) {
    (void)sched_yield();
    if (stopped_at == 0 && poll_by_clock(meter)) {
      stopped_at = clock_seconds();
      result = cudaStreamWaitEvent(stream, gpu->events[ORDERS_SENT]);
      if (result == cudaSuccess) result = cudaMemcpyAsync(d_word, &zero, sizeof zero, cudaMemcpyHostToDevice, stream);
      if (result == cudaSuccess) result = cudaStreamSynchronize(stream);
      if (result != cudaSuccess) break;
    }
    if (stopped_at > 0 && phase.excuse && clock_seconds() - stopped_at > long_wait) {
      gpu->base.note(gpu->base.user, phase.excuse);
      phase.excuse = NULL;
    }
  }
  (void)nvtxRangePop();
  float milliseconds = 0;
  if (result == cudaSuccess)
    result = cudaEventElapsedTime(&milliseconds, gpu->events[phase.from], gpu->events[phase.to]);
  *phase.seconds += milliseconds / 1e3;
  return result;
}

#endif

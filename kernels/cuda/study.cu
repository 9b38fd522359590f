#include "kernels/cuda/backend.cuh"

enum { HEAP_THREADS = 64, WIDEST_WAVE = 4096, EXACT_UP_TO = 2048 };

/* Every thread is an ant, and `d_served` counts those whose calls all succeed. With `d_kept` they list their arrays
   there and keep them. That choice is made at run time, so the compiler cannot pair each malloc with its free and drop
   both. */
static __global__ void __launch_bounds__(HEAP_THREADS)
    take_kernel(heap_request request, uint32_t ants, uint32_t *d_served, void **d_kept) {
  if (blockIdx.x * HEAP_THREADS + threadIdx.x >= ants) return;
  void *arrays[WORKSPACE_ARRAYS] = {};
  bool starved = false;
#pragma unroll
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) {
    if (i >= request.calls || starved) continue;
    arrays[i] = malloc(request.bytes[i]);
    starved |= !arrays[i];
  }
  const size_t place = starved ? 0 : atomicAdd(d_served, 1);
#pragma unroll
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) {
    if (d_kept && !starved)
      d_kept[place * WORKSPACE_ARRAYS + (size_t)i] = arrays[i];
    else if (arrays[i])
      free(arrays[i]);
  }
}

static __global__ void __launch_bounds__(HEAP_THREADS) give_back_kernel(uint32_t ants, void *const *d_kept) {
  const size_t ant = blockIdx.x * HEAP_THREADS + threadIdx.x;
  if (ant >= ants) return;
  for (size_t i = 0; i < WORKSPACE_ARRAYS; i++) free(d_kept[ant * WORKSPACE_ARRAYS + i]);
}

static uint32_t blocks_for(uint32_t ants) { return (ants + HEAP_THREADS - 1) / HEAP_THREADS; }

typedef struct {
  cudaStream_t stream;
  cudaEvent_t began, ended;
  uint32_t *d_served, served;
  void **d_kept; /* or null */
} heap_probe;

/* `places` is the room in d_kept, in ants. */
static cudaError_t open_probe(const backend *device, size_t places, heap_probe *probe) {
  const gpu_backend *gpu = (const gpu_backend *)device;
  *probe = {gpu->streams[MAIN_STREAM], gpu->events[ORDERS_SENT], gpu->events[BUILT], NULL, 0, NULL};
  if (places) CUDA_TRY(cudaMalloc(&probe->d_kept, places * WORKSPACE_ARRAYS * sizeof *probe->d_kept));
  CUDA_TRY(cudaMalloc(&probe->d_served, sizeof *probe->d_served));
  CUDA_TRY(cudaMemsetAsync(probe->d_served, 0, sizeof *probe->d_served, probe->stream));
  return cudaStreamSynchronize(probe->stream);
}

/* Follows failures too, so what CUDA answers adds nothing. */
static void close_probe(const heap_probe *probe) {
  (void)cudaFree(probe->d_served);
  (void)cudaFree(probe->d_kept);
}

static cudaError_t take(heap_probe *probe, const heap_request *request, uint32_t ants) {
  CUDA_TRY(cudaEventRecord(probe->began, probe->stream));
  take_kernel<<<blocks_for(ants), HEAP_THREADS, 0, probe->stream>>>(*request, ants, probe->d_served, probe->d_kept);
  CUDA_TRY(cudaGetLastError());
  CUDA_TRY(cudaEventRecord(probe->ended, probe->stream));
  CUDA_TRY(
      cudaMemcpyAsync(&probe->served, probe->d_served, sizeof probe->served, cudaMemcpyDeviceToHost, probe->stream));
  return cudaStreamSynchronize(probe->stream);
}

static gcolor_status time_malloc(backend *device, const heap_request *request, int32_t ants, heap_trial *trial,
                                 gcolor_error *error) {
  heap_probe probe = {};
  float milliseconds = 0;
  cudaError_t result = open_probe(device, 0, &probe);
  if (result == cudaSuccess) result = take(&probe, request, (uint32_t)ants);
  if (result == cudaSuccess) result = cudaEventElapsedTime(&milliseconds, probe.began, probe.ended);
  *trial = heap_trial{milliseconds / 1e3, ants - (int32_t)probe.served};
  close_probe(&probe);
  return cuda_status(result, "timing malloc", error);
}

static gcolor_status time_heap_setup(backend *device, size_t heap_bytes, double *seconds, gcolor_error *error) {
  const heap_request smallest = {1, {1}, 1};
  heap_probe probe = {};
  cudaError_t result = open_probe(device, 0, &probe);
  *seconds = 0;
  const double began = begin_phase("heap");
  if (result == cudaSuccess) result = cudaDeviceSetLimit(cudaLimitMallocHeapSize, heap_bytes);
  if (result == cudaSuccess) result = take(&probe, &smallest, 1);
  end_phase(began, seconds);
  close_probe(&probe);
  return cuda_status(result, "setting the heap's size", error);
}

static gcolor_status time_slab_setup(size_t bytes, double *seconds, gcolor_error *error) {
  void *d_slab = NULL;
  const double began = clock_seconds();
  cudaError_t result = cudaMalloc(&d_slab, bytes);
  *seconds = clock_seconds() - began;
  if (result == cudaSuccess) result = cudaFree(d_slab);
  return cuda_status(result, "allocating a slab", error);
}

/* Waves shrink quickly toward the guess, and grow again beyond it. */
static uint32_t wave_near(uint32_t guess, uint32_t served) {
  const uint32_t distance = guess > served ? guess - served : served - guess;
  return greatest(distance - distance / 64, greatest(1, served / EXACT_UP_TO));
}

/* Ants that race for the last bytes can each get some arrays and none get all. So they come in waves, which halve
   whenever one of them starves, down to a single ant. A wave's time grows with the ants that the heap holds, and hardly
   with its own, so waves must be few: a large heap's count stops within a twentieth of a percent. */
static cudaError_t fill_and_empty(work_meter *meter, heap_probe *probe, const heap_request *request, uint32_t places,
                                  uint32_t guess) {
  uint32_t wave = guess ? places : least(WIDEST_WAVE, places / 16 + 1);
  while (wave > 0 && probe->served < places) {
    if (poll_by_clock(meter)) return cudaSuccess;
    const uint32_t before = probe->served;
    const uint32_t ants = least(least(wave, places - before), guess ? wave_near(guess, before) : wave);
    CUDA_TRY(take(probe, request, ants));
    if (probe->served - before < ants) wave = ants <= probe->served / EXACT_UP_TO ? 0 : ants / 2;
  }
  if (probe->served == 0) return cudaSuccess;
  give_back_kernel<<<blocks_for(probe->served), HEAP_THREADS, 0, probe->stream>>>(probe->served, probe->d_kept);
  CUDA_TRY(cudaGetLastError());
  return cudaStreamSynchronize(probe->stream);
}

static gcolor_status count_heap_capacity(backend *device, const heap_request *request, size_t heap_bytes,
                                         uint32_t guess, stop_request stop, int32_t *served, gcolor_error *error) {
  /* CUDA may grant more than it was asked for. */
  const size_t places = (heap_bytes + ((size_t)16 << 20)) / request->total + 1;
  heap_probe probe = {};
  work_meter meter = {stop, 0, 0, false};
  cudaError_t result = places > INT32_MAX ? cudaErrorMemoryAllocation : open_probe(device, places, &probe);
  if (result == cudaSuccess) result = fill_and_empty(&meter, &probe, request, (uint32_t)places, guess);
  *served = meter.stopped ? -1 : (int32_t)probe.served;
  close_probe(&probe);
  return cuda_status(result, "filling the heap", error);
}

const study_calls gpu_study = {time_malloc, time_heap_setup, time_slab_setup, count_heap_capacity};

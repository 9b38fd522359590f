/* Starts the GPU, and allocates slabs and the colony's heap on it. */
#include "base/tuning.h"
#include "kernels/cuda/backend.cuh"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int32_t ants_to_fill(const backend *self, const colony_shape *shape, int32_t search, int32_t colors,
                            int32_t count_bits) {
  const search_plan plan = plan_search(self, shape->graph->vertices, uses_table((uint32_t)search), colors, count_bits);
  int32_t ants;
  /* A device that cannot answer will fail the allocation that follows, with a better message. */
  if (resident_ants(self, &plan, &ants) != cudaSuccess) return self->info.processors;
  const uint32_t useful = uses_table((uint32_t)search) ? USEFUL_TABLE_ANTS : USEFUL_EVICT_ANTS;
  return (int32_t)least((uint32_t)ants, useful * (uint32_t)self->info.processors);
}

static size_t wanted_heap(const colony_shape *shape) {
  if (shape->place != PLACE_HEAP) return 0;
  const workspace_size size = measure_workspace(shape->graph->vertices, shape->colors);
  return shape->heap_bytes ? shape->heap_bytes : heap_that_works(&size, shape->ants);
}

static slab_needs colony_needs(const backend *self, const colony_shape *shape) {
  const int32_t vertices = shape->graph->vertices;
  slab_needs needs = {};
  if (shape->evicts) needs.graph_forms |= FORM_OFFSETS | FORM_SHORT_NEIGHBORS;
  if (shape->builds) needs.graph_forms |= FORM_OFFSETS | FORM_BIT_ROWS;
  if (shape->tables) needs.graph_forms |= FORM_BIT_ROWS;
  needs.workspaces = (size_t)(shape->place == PLACE_INTERLEAVED ? padded(shape->ants) : shape->ants);
  needs.scratches = least((uint32_t)shape->ants, SCRATCHES_PER_PROCESSOR * (uint32_t)self->info.processors);
  if (shape->tables && !plan_tabu(vertices, shape->colors, WIDEST_COUNT, self->shared_limit).in_shared)
    needs.table_bytes = table_footprint(vertices, shape->colors, WIDEST_COUNT);
  if (shape->evicts && !plan_evict(vertices, shape->colors, self->shared_limit).in_shared)
    needs.evict_bytes = evict_footprint(vertices, shape->colors);
  /* A heap that an earlier colony set up is no longer counted as free. */
  size_t heap = wanted_heap(shape), present = 0;
  if (heap && cudaDeviceGetLimit(&present, cudaLimitMallocHeapSize) == cudaSuccess && present >= heap) heap = 0;
  needs.heap_bytes = heap;
  return needs;
}

static gcolor_status bytes_free(backend *, size_t *bytes, gcolor_error *error) {
  const size_t kept_for_the_driver = (size_t)64 << 20; /* its page tables, and the kernels that are yet to load */
  size_t total;
  TRY(cuda_status(cudaMemGetInfo(bytes, &total), "asking for the free memory", error));
  *bytes -= *bytes < kept_for_the_driver ? *bytes : kept_for_the_driver;
  return GCOLOR_OK;
}

/* CUDA refuses a new size once a kernel has used the heap, and that lasts as long as the process. */
static cudaError_t size_heap(const backend *device, const colony_shape *shape, size_t *granted) {
  const size_t wanted = wanted_heap(shape);
  CUDA_TRY(cudaDeviceGetLimit(granted, cudaLimitMallocHeapSize));
  /* Another colony may count on a larger one. */
  if (*granted == wanted || (*granted > wanted && !shape->heap_bytes)) return cudaSuccess;
  const cudaError_t result = cudaDeviceSetLimit(cudaLimitMallocHeapSize, wanted);
  if (result != cudaErrorInvalidValue) CUDA_TRY(result);
  (void)cudaGetLastError();
  CUDA_TRY(cudaDeviceGetLimit(granted, cudaLimitMallocHeapSize));
  if (*granted < wanted)
    backend_note(device, "CUDA keeps the device heap at %zu bytes, not the %zu asked for", *granted, wanted);
  return cudaSuccess;
}

static gcolor_status prepare_colony(backend *self, const colony_shape *shape, gcolor_error *error) {
  search_report *report = self->report;
  double began = begin_phase("allocate");
  report->heap_bytes = 0;
  cudaError_t result = cudaSuccess;
  if (shape->place == PLACE_HEAP) result = size_heap(self, shape, &report->heap_bytes);
  end_phase(began, &report->seconds.allocate);
  TRY(cuda_status(result, "allocating the device heap", error));

  began = begin_phase("module");
  result = let_evict_join_tables(shape->tables);
  if (result == cudaSuccess && shape->builds) result = load_build(shape->lanes, shape->place);
  end_phase(began, &report->seconds.module);
  return cuda_status(result, "loading the build", error);
}

static gcolor_status allocate(backend *self, slab *memory, gcolor_error *error) {
  cudaStream_t stream = ((gpu_backend *)self)->streams[MAIN_STREAM];
  const double began = begin_phase("allocate");
  cudaError_t result = cudaMalloc(&memory->base, memory->used);
  if (result == cudaSuccess) result = cudaMemsetAsync(memory->base, 0, memory->zeros, stream);
  if (result == cudaSuccess) result = cudaStreamSynchronize(stream);
  end_phase(began, &self->report->seconds.allocate);
  self->report->slab_bytes = memory->used;
  memory->used = 0;
  return cuda_status(result, "allocating a slab", error);
}

static cudaError_t copy_and_wait(void *to, const void *from, size_t bytes, cudaStream_t stream) {
  CUDA_TRY(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream));
  return cudaStreamSynchronize(stream);
}

/* The driver copies ordinary memory through a buffer, on one core, which takes longer than pinning it for a moment.
   Only whole pages are pinned, since the rest may hold another thread's data, and by one thread at a time, since
   threads may share a graph. Memory that cannot be pinned is copied as it is. */
static cudaError_t copy_pinned(char *to, const char *from, size_t bytes, cudaStream_t stream) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  const size_t page = (size_t)sysconf(_SC_PAGESIZE), lead = -(uintptr_t)from % page;
  const size_t whole = (bytes - lead) / page * page, done = lead + whole;
  pthread_mutex_lock(&lock);
  const bool pinned = cudaHostRegister((void *)(from + lead), whole, cudaHostRegisterDefault) == cudaSuccess;
  if (!pinned) (void)cudaGetLastError();
  const cudaError_t copied = copy_and_wait(to + lead, from + lead, whole, stream);
  const cudaError_t unpinned = pinned ? cudaHostUnregister((void *)(from + lead)) : cudaSuccess;
  pthread_mutex_unlock(&lock);
  CUDA_TRY(copied);
  CUDA_TRY(unpinned);
  CUDA_TRY(cudaMemcpyAsync(to, from, lead, cudaMemcpyDefault, stream));
  return copy_and_wait(to + done, from + done, bytes - done, stream);
}

static gcolor_status copy(backend *self, void *to, const void *from, size_t bytes, gcolor_error *error) {
  cudaStream_t stream = ((gpu_backend *)self)->streams[MAIN_STREAM];
  const double began = begin_phase("transfer");
  const cudaError_t result = bytes >= BYTES_WORTH_PINNING ? copy_pinned((char *)to, (const char *)from, bytes, stream)
                                                          : copy_and_wait(to, from, bytes, stream);
  end_phase(began, &self->report->seconds.transfer);
  return cuda_status(result, "copying between the host and the GPU", error);
}

/* Releasing and closing follow failures too, so what CUDA answers them adds nothing. */
static void release(backend *, slab *memory) {
  if (memory->base) (void)cudaFree(memory->base);
}

static void close_backend(backend *self) {
  gpu_backend *gpu = (gpu_backend *)self;
  for (cudaStream_t stream : gpu->streams)
    if (stream) (void)cudaStreamDestroy(stream);
  for (cudaEvent_t event : gpu->events)
    if (event) (void)cudaEventDestroy(event);
  leave_context(self);
  free(gpu);
}

static const backend_calls calls = {
    bytes_free,         allocate,        release,      copy,           close_backend,  leave_context,
    enter_context,      ants_to_fill,    colony_needs, prepare_colony, generation_gpu, greedy_gpu,
    parallel_evict_gpu, dense_evict_gpu, walk_gpu,     pack_gpu,       capacitated_gpu};

static cudaError_t create_context(gpu_backend *gpu) {
  CUDA_TRY(cudaFree(NULL));
  for (cudaStream_t &stream : gpu->streams) CUDA_TRY(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (cudaEvent_t &event : gpu->events) CUDA_TRY(cudaEventCreate(&event));
  return cudaSuccess;
}

static cudaError_t load_common_kernels(size_t shared_limit) {
  CUDA_TRY(load_deposit());
  /* Where the driver must compile, one variant pays for the whole file, and does so here, outside the time limit. */
  CUDA_TRY(load_build(WARP, PLACE_BLOCKED));
  CUDA_TRY(load_tabu(shared_limit));
  CUDA_TRY(load_evict(shared_limit));
  CUDA_TRY(load_dense_evict(shared_limit));
  CUDA_TRY(load_greedy(shared_limit));
  CUDA_TRY(load_walk());
  CUDA_TRY(load_pack(shared_limit));
  CUDA_TRY(load_capacitated(shared_limit));
  return load_parallel_evict(shared_limit);
}

static gcolor_status start(gpu_backend *gpu, gcolor_error *error) {
  search_report *report = gpu->base.report;
  device_info *info = &gpu->base.info;
  double began = begin_phase("context");
  gcolor_status status = gpu_describe((int)gpu->base.options->device, info, error);
  if (status == GCOLOR_OK) status = check_card_age(info, error);
  if (status == GCOLOR_OK && !info->has_machine_code)
    backend_note(&gpu->base,
                 "this gcolor has no machine code for sm_%d, so the driver must compile its kernels, which can take "
                 "minutes; to avoid that, build with: make ARCH=%d",
                 info->capability, info->capability);
  if (status == GCOLOR_OK) status = enter_context(&gpu->base, error);
  if (status == GCOLOR_OK) status = cuda_status(create_context(gpu), "creating the context", error);
  end_phase(began, &report->seconds.context);
  TRY(status);
  if (!gpu->base.shared_limit) gpu->base.shared_limit = info->shared_memory_bytes;

  began = begin_phase("module");
  status = cuda_status(load_common_kernels(gpu->base.shared_limit), "loading the kernels", error);
  end_phase(began, &report->seconds.module);
  return status;
}

gcolor_status open_gpu_backend(const backend *setup, backend **opened, gcolor_error *error) {
  gpu_backend *gpu = (gpu_backend *)calloc(1, sizeof *gpu);
  if (!gpu) return OUT_OF_MEMORY(error, "starting the backend");
  gpu->base = *setup;
  gpu->base.calls = &calls;
  const gcolor_status status = start(gpu, error);
  if (status != GCOLOR_OK) {
    close_backend(&gpu->base);
    return status;
  }
  setup->report->on_gpu = true;
  (void)snprintf(setup->report->device, sizeof setup->report->device, "%s", gpu->base.info.name);
  *opened = &gpu->base;
  return GCOLOR_OK;
}

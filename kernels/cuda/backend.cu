/* Starts the GPU, and allocates a colony's slab and heap on it. */
#include "kernels/cuda/backend.cuh"

#include <stdio.h>
#include <stdlib.h>

static void note(const gpu_backend *gpu, const char *text) { gpu->base.observer.note(gpu->base.observer.user, text); }

static size_t lay_out(const gpu_backend *gpu, const colony_shape *shape, char *base, colony_view *view) {
  const int32_t vertices = shape->graph->vertices;
  const search_wave widest = {0, 0, shape->colors, WIDEST_COUNT, gpu->info.shared_memory_bytes, NULL};
  slab_needs needs = graph_needs(shape);
  needs.workspaces = (size_t)(shape->place == PLACE_INTERLEAVED ? padded(shape->ants) : shape->ants);
  needs.scratches = least((uint32_t)shape->ants, SCRATCHES_PER_PROCESSOR * (uint32_t)gpu->info.processors);
  /* Beside tables, evict needs at most 56 KB and fits any card's shared memory, so the two never share the scratch. */
  if (shape->crowd_workers)
    needs.scratch_bytes = crowd_gpu_scratch_bytes(vertices);
  else if (shape->tables && needs_scratch(gpu, vertices, true, &widest))
    needs.scratch_bytes = table_footprint(vertices, shape->colors, WIDEST_COUNT);
  else if (shape->evicts && needs_scratch(gpu, vertices, false, &widest))
    needs.scratch_bytes = evict_footprint(vertices, shape->colors);
  return lay_out_slab(shape, &needs, base, view);
}

/* So many ants saturate a multiprocessor's integer units. More would only make each one slower. */
enum { USEFUL_TABLE_ANTS = 12, USEFUL_EVICT_ANTS = 24 };

static int32_t ants_to_fill(const backend *self, const colony_shape *shape, int32_t search, int32_t colors,
                            int32_t count_bits) {
  const gpu_backend *gpu = (const gpu_backend *)self;
  if (shape->crowd_workers) return gpu->info.processors * CROWD_WARPS_PER_BLOCK;
  const search_wave wave = {0, 0, colors, count_bits, gpu->info.shared_memory_bytes, NULL};
  int32_t ants;
  /* A device that cannot answer will fail the allocation that follows, with a better message. */
  const cudaError_t result = resident_ants(gpu, shape->graph->vertices, uses_table((uint32_t)search), &wave, &ants);
  if (result != cudaSuccess) return gpu->info.processors;
  const uint32_t useful = uses_table((uint32_t)search) ? USEFUL_TABLE_ANTS : USEFUL_EVICT_ANTS;
  return (int32_t)least((uint32_t)ants, useful * (uint32_t)gpu->info.processors);
}

static size_t wanted_heap(const colony_shape *shape) {
  if (shape->place != PLACE_HEAP) return 0;
  const workspace_size size = measure_workspace(shape->graph->vertices, shape->colors);
  return shape->heap_bytes ? shape->heap_bytes : heap_that_works(&size, shape->ants);
}

static size_t bytes_needed(const backend *self, const colony_shape *shape) {
  colony_view unused;
  const size_t slab = lay_out((const gpu_backend *)self, shape, NULL, &unused);
  /* A heap that an earlier colony set up is no longer counted as free. */
  size_t heap = wanted_heap(shape), present = 0;
  if (heap && cudaDeviceGetLimit(&present, cudaLimitMallocHeapSize) == cudaSuccess && present >= heap) heap = 0;
  return slab > SIZE_MAX - heap ? SIZE_MAX : slab + heap;
}

static gcolor_status bytes_free(backend *, size_t *bytes, gcolor_error *error) {
  const size_t kept_for_the_driver = (size_t)64 << 20; /* its page tables, and the kernels that are yet to load */
  size_t total;
  TRY(cuda_status(cudaMemGetInfo(bytes, &total), "asking for the free memory", error));
  *bytes -= *bytes < kept_for_the_driver ? *bytes : kept_for_the_driver;
  return GCOLOR_OK;
}

/* CUDA refuses a new size once a kernel has used the heap, and that lasts as long as the process. */
static cudaError_t size_heap(const gpu_backend *gpu, size_t wanted, size_t *granted) {
  CUDA_TRY(cudaDeviceGetLimit(granted, cudaLimitMallocHeapSize));
  if (*granted == wanted) return cudaSuccess;
  const cudaError_t result = cudaDeviceSetLimit(cudaLimitMallocHeapSize, wanted);
  if (result != cudaErrorInvalidValue) CUDA_TRY(result);
  (void)cudaGetLastError();
  CUDA_TRY(cudaDeviceGetLimit(granted, cudaLimitMallocHeapSize));
  if (*granted < wanted) {
    char text[160];
    (void)snprintf(text, sizeof text, "CUDA keeps the device heap at %zu bytes, not the %zu asked for", *granted,
                   wanted);
    note(gpu, text);
  }
  return cudaSuccess;
}

static cudaError_t allocate_memory(gpu_backend *gpu) {
  const colony_shape *shape = &gpu->shape;
  colony_report *report = gpu->base.report;
  cudaStream_t stream = gpu->streams[MAIN_STREAM];
  report->heap_bytes = 0;
  if (shape->place == PLACE_HEAP) CUDA_TRY(size_heap(gpu, wanted_heap(shape), &report->heap_bytes));
  report->slab_bytes = lay_out(gpu, shape, NULL, &gpu->view);
  CUDA_TRY(cudaMalloc(&gpu->slab, report->slab_bytes));
  lay_out(gpu, shape, gpu->slab, &gpu->view);
  report->ant_bytes = shape->builds ? gpu->view.workspace_size.total : 0;
  report->workspace_bytes = report->ant_bytes * (size_t)shape->ants;
  /* Scratch and workspaces come last in the slab, and the kernels that use them clear what they need. */
  CUDA_TRY(cudaMemsetAsync(gpu->slab, 0, (size_t)((char *)(gpu->view.winner + 1) - gpu->slab), stream));
  return cudaStreamSynchronize(stream);
}

static cudaError_t load_kernels(const gpu_backend *gpu) {
  const colony_shape *shape = &gpu->shape;
  CUDA_TRY(let_evict_join_tables(shape->tables));
  return shape->builds ? load_build(shape->lanes, shape->place) : cudaSuccess;
}

static gcolor_status allocate(backend *self, const colony_shape *shape, gcolor_error *error) {
  gpu_backend *gpu = (gpu_backend *)self;
  gpu->shape = *shape;
  gpu->roster = (int32_t *)calloc((size_t)shape->ants, sizeof *gpu->roster);
  if (!gpu->roster) return OUT_OF_MEMORY(error, "listing the ants");

  double began = begin_phase("allocate");
  cudaError_t result = allocate_memory(gpu);
  end_phase(began, &self->report->seconds.allocate);
  TRY(cuda_status(result, "allocating the colony's memory", error));

  began = begin_phase("module");
  result = load_kernels(gpu);
  end_phase(began, &self->report->seconds.module);
  TRY(cuda_status(result, "loading the build", error));

  began = begin_phase("transfer");
  result = upload_graph(shape, &gpu->view, gpu->streams[MAIN_STREAM]);
  end_phase(began, &self->report->seconds.transfer);
  return cuda_status(result, "sending the graph", error);
}

/* Releasing and closing follow failures too, so what CUDA answers them adds nothing. */
static void release(backend *self) {
  gpu_backend *gpu = (gpu_backend *)self;
  if (gpu->slab) (void)cudaFree(gpu->slab);
  free(gpu->roster);
  gpu->slab = NULL;
  gpu->roster = NULL;
}

static gcolor_status copy_coloring(gpu_backend *gpu, void *to, const void *from, gcolor_error *error) {
  const double began = begin_phase("transfer");
  cudaStream_t stream = gpu->streams[MAIN_STREAM];
  cudaError_t result =
      cudaMemcpyAsync(to, from, (size_t)gpu->view.vertices * sizeof(uint16_t), cudaMemcpyDefault, stream);
  if (result == cudaSuccess) result = cudaStreamSynchronize(stream);
  end_phase(began, &gpu->base.report->seconds.transfer);
  return cuda_status(result, "copying a coloring", error);
}

static gcolor_status store(backend *self, int32_t slot, const uint16_t *coloring, gcolor_error *error) {
  gpu_backend *gpu = (gpu_backend *)self;
  return copy_coloring(gpu, slot_coloring(&gpu->view, slot), coloring, error);
}

static gcolor_status load(backend *self, int32_t slot, uint16_t *coloring, gcolor_error *error) {
  gpu_backend *gpu = (gpu_backend *)self;
  return copy_coloring(gpu, coloring, slot_coloring(&gpu->view, slot), error);
}

static void close_backend(backend *self) {
  gpu_backend *gpu = (gpu_backend *)self;
  release(self);
  for (cudaStream_t stream : gpu->streams)
    if (stream) (void)cudaStreamDestroy(stream);
  for (cudaEvent_t event : gpu->events)
    if (event) (void)cudaEventDestroy(event);
  if (gpu->left_callers_device) restore_device(gpu->callers);
  free(gpu);
}

static const backend_calls calls = {ants_to_fill, bytes_needed, bytes_free, allocate,     release,
                                    store,        load,         run_on_gpu, close_backend};

static cudaError_t create_context(gpu_backend *gpu) {
  CUDA_TRY(remember_device(&gpu->callers));
  gpu->left_callers_device = gpu->callers.device != gpu->base.options->device;
  CUDA_TRY(cudaSetDevice((int)gpu->base.options->device));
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
  return load_crowd(shared_limit);
}

static void warn_of_compilation(const gpu_backend *gpu) {
  char text[256];
  (void)snprintf(text, sizeof text,
                 "this gcolor has no machine code for sm_%d, so the driver must compile its kernels, which can take "
                 "minutes; to avoid that, build with: make ARCH=%d",
                 gpu->info.capability, gpu->info.capability);
  note(gpu, text);
}

static gcolor_status start(gpu_backend *gpu, gcolor_error *error) {
  colony_report *report = gpu->base.report;
  double began = begin_phase("context");
  gcolor_status status = gpu_describe((int)gpu->base.options->device, &gpu->info, error);
  if (status == GCOLOR_OK) status = check_card_age(&gpu->info, error);
  if (status == GCOLOR_OK && !gpu->info.has_machine_code) warn_of_compilation(gpu);
  if (status == GCOLOR_OK) status = cuda_status(create_context(gpu), "creating the context", error);
  end_phase(began, &report->seconds.context);
  TRY(status);

  began = begin_phase("module");
  status = cuda_status(load_common_kernels(gpu->info.shared_memory_bytes), "loading the kernels", error);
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
  (void)snprintf(setup->report->device, sizeof setup->report->device, "%s", gpu->info.name);
  *opened = &gpu->base;
  return GCOLOR_OK;
}

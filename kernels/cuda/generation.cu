/* One generation on the GPU: all its launches are queued at once, and the host then watches for an interruption. A
   launch lasts about 100 ms, or one ant's search if that is longer, so that a display's watchdog lets it live. */
#include "base/tuning.h"
#include "kernels/cuda/backend.cuh"

#include <stdlib.h>

search_plan plan_search(const backend *device, int32_t vertices, bool tables, int32_t colors, int32_t count_bits) {
  return tables ? plan_tabu(vertices, colors, count_bits, device->shared_limit)
                : plan_evict(vertices, colors, device->shared_limit);
}

cudaError_t resident_ants(const backend *device, const search_plan *plan, int32_t *ants) {
  int each = SCRATCHES_PER_PROCESSOR;
  if (plan->in_shared)
    CUDA_TRY(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, plan->kernel, (int)plan->threads, plan->shared_bytes));
  *ants = each * device->info.processors;
  return cudaSuccess;
}

typedef struct {
  const gpu_backend *gpu;
  const colony_slab *colony;
  const generation_orders *orders;
  int32_t *roster; /* on the host */
  work_meter meter;
} generation;

/* The stretch of the roster that one kernel will run. */
typedef struct {
  bool tables;
  int32_t first, end;
  uint32_t colors, moves; /* the most that any of them has */
} search_batch;

static search_batch gather_batch(const generation *running, bool tables, int32_t first) {
  search_batch batch = {tables, first, first, 0, 1};
  for (int32_t ant = 0; ant < running->colony->shape.ants; ant++) {
    const ant_order *order = &running->orders->ants[ant];
    if (order->search == NO_SEARCH || uses_table(order->search) != tables) continue;
    assert(order->colors <= running->colony->shape.colors);
    running->roster[batch.end++] = ant;
    batch.colors = greatest(batch.colors, order->colors);
    batch.moves = greatest(batch.moves, order->moves);
  }
  return batch;
}

static cudaError_t launch_batch(generation *running, const search_batch *batch, cudaStream_t stream) {
  if (batch->first == batch->end) return cudaSuccess;
  const colony_view *view = &running->colony->view;
  const search_plan plan = plan_search(&running->gpu->base, view->vertices, batch->tables, (int32_t)batch->colors,
                                       running->orders->count_bits);
  int32_t wave;
  CUDA_TRY(resident_ants(&running->gpu->base, &plan, &wave));
  if (plan.in_shared) wave *= (int32_t)greatest(1, MOVES_PER_LAUNCH / (batch->moves + (uint32_t)view->vertices));
  for (int32_t first = batch->first, queued = 1; first < batch->end; first += wave, queued++) {
    if (queued > SHORT_QUEUE && poll_by_clock(&running->meter)) break;
    plan.kernel<<<least((uint32_t)wave, (uint32_t)(batch->end - first)), plan.threads, plan.shared_bytes, stream>>>(
        *view, first, plan.in_shared);
    CUDA_TRY(cudaGetLastError());
  }
  return cudaSuccess;
}

/* Cutting these into waves would hide what the study is there to show. */
static bool builds_in_one_launch(const colony_shape *shape) { return shape->lanes == 1 || shape->place == PLACE_HEAP; }

static cudaError_t launch_builds(const gpu_backend *gpu, const colony_slab *colony, const generation_orders *orders) {
  const colony_shape *shape = &colony->shape;
  bool deposits = false, builds = false;
  for (int32_t i = 0; i < shape->nests; i++) deposits |= orders->nests[i].deposits != 0;
  for (int32_t i = 0; i < shape->ants; i++) builds |= orders->ants[i].build != NO_BUILD;
  cudaStream_t stream = gpu->streams[MAIN_STREAM];
  if (deposits) CUDA_TRY(launch_deposit(&colony->view, shape->nests, stream));
  if (!builds) return cudaSuccess;
  const int64_t row = colony->view.row;
  const uint32_t wave = builds_in_one_launch(shape) ? INT32_MAX : (uint32_t)(PAIRS_PER_BUILD_LAUNCH / (row * row));
  for (uint32_t first = 0; first < (uint32_t)shape->ants; first += wave)
    CUDA_TRY(launch_build(&colony->view, shape, (int32_t)first, (int32_t)least(wave, (uint32_t)shape->ants - first),
                          stream));
  return cudaSuccess;
}

static cudaError_t send_orders(const generation *running, ant_outcome *outcomes) {
  const gpu_backend *gpu = running->gpu;
  const colony_view *view = &running->colony->view;
  const generation_orders *orders = running->orders;
  const size_t ants = (size_t)running->colony->shape.ants, nests = (size_t)view->nest_count;
  const unsigned long long nobody = UINT64_MAX;
  cudaStream_t stream = gpu->streams[MAIN_STREAM];
  for (size_t ant = 0; ant < ants; ant++) outcomes[ant] = ant_outcome{UNKNOWN_COST, 0, 0, 0, false, false};
  CUDA_TRY(cudaMemcpyAsync(view->orders, orders->ants, ants * sizeof *view->orders, cudaMemcpyHostToDevice, stream));
  CUDA_TRY(cudaMemcpyAsync(view->nests, orders->nests, nests * sizeof *view->nests, cudaMemcpyHostToDevice, stream));
  CUDA_TRY(cudaMemcpyAsync(view->outcomes, outcomes, ants * sizeof *outcomes, cudaMemcpyHostToDevice, stream));
  CUDA_TRY(cudaMemcpyAsync(view->roster, running->roster, ants * sizeof *view->roster, cudaMemcpyHostToDevice, stream));
  CUDA_TRY(cudaMemcpyAsync(view->winner, &nobody, sizeof nobody, cudaMemcpyHostToDevice, stream));
  return cudaEventRecord(gpu->events[ORDERS_SENT], stream);
}

static cudaError_t run_generation(generation *running, ant_outcome *outcomes) {
  const gpu_backend *gpu = running->gpu;
  search_report *report = gpu->base.report;
  const search_batch with_tables = gather_batch(running, true, 0);
  const search_batch evicting = gather_batch(running, false, with_tables.end);
  const double began = begin_phase("transfer");
  const cudaError_t result = send_orders(running, outcomes);
  end_phase(began, &report->seconds.transfer);
  CUDA_TRY(result);

  cudaStream_t main = gpu->streams[MAIN_STREAM], side = gpu->streams[EVICT_STREAM];
  CUDA_TRY(launch_builds(gpu, running->colony, running->orders));
  CUDA_TRY(cudaEventRecord(gpu->events[BUILT], main));
  CUDA_TRY(launch_batch(running, &with_tables, main));
  CUDA_TRY(cudaStreamWaitEvent(side, gpu->events[BUILT]));
  CUDA_TRY(launch_batch(running, &evicting, side));
  CUDA_TRY(cudaEventRecord(gpu->events[EVICTED], side));
  CUDA_TRY(cudaStreamWaitEvent(main, gpu->events[EVICTED]));
  CUDA_TRY(cudaEventRecord(gpu->events[SEARCHED], main));

  const char *excuse = builds_in_one_launch(&running->colony->shape)
                           ? "finishing the build first: with --alloc malloc or --lanes 1 it is one launch"
                           : NULL;
  unsigned long long *d_winner = running->colony->view.winner;
  CUDA_TRY(await_phase(gpu, {"build", ORDERS_SENT, BUILT, &report->seconds.build, excuse}, &running->meter, d_winner));
  return await_phase(gpu, {"search", BUILT, SEARCHED, &report->seconds.search, NULL}, &running->meter, d_winner);
}

gcolor_status generation_gpu(const colony_slab *colony, const generation_orders *orders, stop_request stop,
                             ant_outcome *outcomes, gcolor_error *error) {
  backend *device = colony->device;
  const size_t ants = (size_t)colony->shape.ants;
  generation running = {
      (const gpu_backend *)device, colony, orders, (int32_t *)calloc(ants, sizeof(int32_t)), {stop, 0, 0, false}};
  if (!running.roster) return OUT_OF_MEMORY(error, "listing the ants");
  const cudaError_t result = run_generation(&running, outcomes);
  free(running.roster);
  TRY(cuda_status(result, "running a generation", error));
  return device->calls->copy(device, outcomes, colony->view.outcomes, ants * sizeof *outcomes, error);
}

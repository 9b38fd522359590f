/* evict with the whole GPU on one coloring, a warp to each waiting vertex. A round has two halves, claiming and moving
   in, with a barrier across the grid after each. */
#include "kernels/cuda/vertex_states.cuh"

#include <cooperative_groups.h>

typedef struct {
  unsigned long long work; /* an interruption raises it above any budget */
  uint32_t waiting[2];     /* the lengths of the two lists, which take turns */
  uint32_t heaviest;
} crowd_tally;

typedef struct {
  const colony_view *view;
  crowd_tally *tally;
  uint32_t *tenants, *claims, *lists;
  uint32_t *prices; /* this warp's */
  uint32_t vertices, colors, jitter, growth;
} crowd;

size_t crowd_gpu_scratch_bytes(int32_t vertices) {
  return sizeof(crowd_tally) + 4 * (size_t)vertices * sizeof(uint32_t);
}

DEVICE void add_to_list(const crowd *c, uint32_t list, uint32_t vertex) {
  c->lists[(size_t)list * c->vertices + atomicAdd(&c->tally->waiting[list], 1)] = vertex;
}

/* Returns the vertex's degree. */
DEVICE uint32_t claim(const crowd *c, uint32_t vertex, uint32_t round, uint32_t noise) {
  const uint32_t first = __ldg(c->view->offsets + vertex), end = __ldg(c->view->offsets + vertex + 1);
  for (uint32_t at = first; at < end; at += STREET_LENGTH) {
    const street seen = visit((const uint32_t *)c->view->neighbors, at, end, vertex, c->tenants);
    add_prices(&seen, c->colors, c->prices);
  }
  const uint32_t own_noise = crowd_precedence(noise, vertex);
  const uint32_t color = key_item(take_cheapest(c->prices, c->colors, c->jitter, own_noise), own_noise);
  if (lane_number() == 0) c->claims[vertex] = crowd_claim(round, color);
  return end - first;
}

DEVICE void move_in(const crowd *c, uint32_t vertex, uint32_t next_list, uint32_t noise) {
  const uint32_t *neighbors = (const uint32_t *)c->view->neighbors;
  const uint32_t first = __ldg(c->view->offsets + vertex), end = __ldg(c->view->offsets + vertex + 1);
  const uint32_t claimed = c->claims[vertex], color = tenant_color(claimed);
  bool loses = false;
  for (uint32_t at = first; at < end; at += STREET_LENGTH) {
    const street seen = visit(neighbors, at, end, vertex, c->claims);
#pragma unroll
    for (uint32_t i = 0; i < STREET_ROWS; i++)
      loses |= seen.tenant[i] == claimed && crowd_precedence(noise, seen.vertex[i]) > crowd_precedence(noise, vertex);
  }
  if (__any_sync(ALL_LANES, loses)) {
    if (lane_number() == 0) add_to_list(c, next_list, vertex);
    return;
  }
  for (uint32_t at = first; at < end; at += STREET_LENGTH) {
    const street seen = visit(neighbors, at, end, vertex, c->tenants);
#pragma unroll
    for (uint32_t i = 0; i < STREET_ROWS; i++) {
      const uint32_t tenant = seen.tenant[i];
      /* Several vertices may evict the same neighbor; one of them lists it. */
      if (tenant_color(tenant) == color &&
          atomicExch(&c->tenants[seen.vertex[i]], evicted(tenant, c->growth, c->colors)) == tenant)
        add_to_list(c, next_list, seen.vertex[i]);
    }
  }
  __syncwarp();
  if (lane_number() == 0) atomicSub(&c->tenants[vertex], c->colors - color);
}

static __global__ void __launch_bounds__(CROWD_WARPS_PER_BLOCK *WARP)
    crowd_kernel(const __grid_constant__ colony_view view) {
  extern __shared__ uint32_t shared_prices[];
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  const ant_order order = view.orders[0];
  const uint32_t vertices = (uint32_t)view.vertices, thread = blockIdx.x * blockDim.x + threadIdx.x;
  const uint32_t threads = gridDim.x * blockDim.x, warps = threads / WARP;
  /* Neighboring warps lie in different blocks, so that a short list still spreads over all multiprocessors. */
  const uint32_t warp = threadIdx.x / WARP * gridDim.x + blockIdx.x;
  crowd_tally *tally = (crowd_tally *)view.scratch;
  uint32_t *cells = (uint32_t *)(tally + 1);
  const crowd c = {&view,
                   tally,
                   cells,
                   cells + vertices,
                   cells + 2 * (size_t)vertices,
                   shared_prices + threadIdx.x / WARP * order.colors,
                   vertices,
                   order.colors,
                   order.jitter,
                   order.growth};
  for (uint32_t color = lane_number(); color < c.colors; color += WARP) c.prices[color] = 0;
  for (uint32_t v = thread; v < vertices; v += threads) {
    c.claims[v] = 0;
    c.tenants[v] = load_tenant(&view, 0, v);
    if (tenant_color(c.tenants[v]) == c.colors) add_to_list(&c, 0, v);
  }
  grid.sync();

  uint32_t waiting = tally->waiting[0], best = waiting, moves = 0, heaviest = 0;
  unsigned long long work = 0;
  for (uint32_t round = 0; waiting && work < order.moves; round++) {
    const uint32_t noise = step_noise(order.stream, round), next_list = (round + 1) % 2;
    const uint32_t *list = c.lists + (size_t)(round % 2) * vertices;
    unsigned long long visits = 0;
    if (thread == threads - WARP) {
      tally->waiting[next_list] = 0;
      visits = outranked(&view, 1) ? UINT32_MAX : CROWD_ROUND_WORK;
    }
    for (uint32_t i = warp; i < waiting; i += warps) visits += claim(&c, list[i], round, noise);
    if (lane_number() == 0 && visits) atomicAdd(&tally->work, visits);
    grid.sync();
    work = tally->work;
    for (uint32_t i = warp; i < waiting; i += warps) move_in(&c, list[i], next_list, noise);
    grid.sync();
    moves += waiting;
    waiting = tally->waiting[next_list];
    best = min(best, waiting);
  }

  for (uint32_t v = thread; v < vertices; v += threads) {
    store_tenant(&view, 0, v, c.tenants[v]);
    heaviest = max(heaviest, tenant_weight(c.tenants[v]));
  }
  heaviest = warp_greatest(heaviest);
  if (lane_number() == 0) atomicMax(&tally->heaviest, heaviest);
  grid.sync();
  if (thread != 0) return;
  view.outcomes[0].heaviest = (uint16_t)tally->heaviest;
  report_search(&view, 0, best, moves);
}

cudaError_t load_crowd(size_t shared_limit) { return load_kernel(crowd_kernel, shared_limit); }

/* A barrier across the grid needs all blocks on the device at once, and costs more with each. So a multiprocessor gets
   one block at most. */
cudaError_t launch_crowd(const colony_view *view, const search_wave *wave, int32_t workers, int32_t processors) {
  const size_t price_bytes = (size_t)wave->colors * sizeof(uint32_t);
  const uint32_t warps =
      least(least(CROWD_WARPS_PER_BLOCK, (uint32_t)workers), (uint32_t)(wave->shared_limit / price_bytes));
  const uint32_t blocks = least((uint32_t)processors, ((uint32_t)workers + warps - 1) / warps);
  void *arguments[] = {(void *)view};
  CUDA_TRY(cudaMemsetAsync(view->scratch, 0, sizeof(crowd_tally), wave->stream));
  return cudaLaunchCooperativeKernel((const void *)crowd_kernel, blocks, warps * WARP, arguments, warps * price_bytes,
                                     wave->stream);
}

/* evict, with a warp an ant. The lanes share a vertex's neighbors, then its colors. */
#include "kernels/cuda/vertex_states.cuh"

typedef struct {
  uint32_t *prices, *tenants;
  uint16_t *queue; /* a ring of the uncolored vertices */
  uint32_t vertices, colors, growth;
  uint32_t head, waiting;
} evictor;

DEVICE uint32_t queue_place(const evictor *ant, uint32_t offset) {
  const uint32_t place = ant->head + offset;
  return place < ant->vertices ? place : place - ant->vertices;
}

/* Appends the vertices of the lanes that say so, in the order of the lanes. */
DEVICE void enqueue(evictor *ant, uint32_t vertex, bool waits) {
  const uint32_t lanes = __ballot_sync(ALL_LANES, waits), earlier = lanes & ((1U << lane_number()) - 1);
  if (waits) ant->queue[queue_place(ant, ant->waiting + (uint32_t)__popc(earlier))] = (uint16_t)vertex;
  ant->waiting += (uint32_t)__popc(lanes);
}

DEVICE void evict_holders(evictor *ant, const street *seen, uint32_t color) {
#pragma unroll
  for (uint32_t i = 0; i < STREET_ROWS; i++) {
    const bool holds = tenant_color(seen->tenant[i]) == color;
    if (!__any_sync(ALL_LANES, holds)) continue;
    if (holds) ant->tenants[seen->vertex[i]] = evicted(seen->tenant[i], ant->growth, ant->colors);
    enqueue(ant, seen->vertex[i], holds);
  }
}

/* A build may leave conflicts. The later end of each loses its color. */
DEVICE void uncolor_clashes(const evictor *ant, const colony_view *view) {
  const uint16_t *neighbors = (const uint16_t *)view->neighbors;
  for (uint32_t v = 0; v < ant->vertices; v++) {
    const uint32_t tenant = ant->tenants[v];
    bool clashes = false;
    for (uint32_t at = view->offsets[v] + lane_number(); at < view->offsets[v + 1]; at += WARP)
      clashes |= neighbors[at] < v && tenant_color(ant->tenants[neighbors[at]]) == tenant_color(tenant);
    __syncwarp();
    if (__any_sync(ALL_LANES, clashes) && lane_number() == 0)
      ant->tenants[v] = make_tenant(tenant_weight(tenant), ant->colors);
    __syncwarp();
  }
}

DEVICE void load_state(evictor *ant, const colony_view *view, int32_t number) {
  for (uint32_t c = lane_number(); c < ant->colors; c += WARP) ant->prices[c] = 0;
  for (uint32_t v = lane_number(); v < ant->vertices; v += WARP) ant->tenants[v] = load_tenant(view, number, v);
  __syncwarp();
  if (view->orders[number].build != NO_BUILD) uncolor_clashes(ant, view);
  for (uint32_t v = lane_number(); v < (uint32_t)view->row; v += WARP)
    enqueue(ant, v, v < ant->vertices && tenant_color(ant->tenants[v]) == ant->colors);
  __syncwarp();
}

DEVICE void house_next(evictor *ant, const colony_view *view, uint32_t jitter, uint32_t noise) {
  const uint16_t *neighbors = (const uint16_t *)view->neighbors;
  const uint32_t vertex = ant->queue[ant->head];
  const uint32_t first = __ldg(view->offsets + vertex), end = __ldg(view->offsets + vertex + 1);
  ant->head = queue_place(ant, 1);
  ant->waiting--;

  /* The first street stays in registers, and for most vertices it is the only one. */
  const street nearest = visit(neighbors, first, end, vertex, ant->tenants);
  add_prices(&nearest, ant->colors, ant->prices);
  for (uint32_t at = first + STREET_LENGTH; at < end; at += STREET_LENGTH) {
    const street further = visit(neighbors, at, end, vertex, ant->tenants);
    add_prices(&further, ant->colors, ant->prices);
  }
  const uint32_t key = take_cheapest(ant->prices, ant->colors, jitter, noise), color = key_item(key, noise);
  if (key_score(key)) {
    evict_holders(ant, &nearest, color);
    for (uint32_t at = first + STREET_LENGTH; at < end; at += STREET_LENGTH) {
      const street further = visit(neighbors, at, end, vertex, ant->tenants);
      evict_holders(ant, &further, color);
    }
    __syncwarp();
  }
  if (lane_number() == 0) ant->tenants[vertex] = make_tenant(tenant_weight(ant->tenants[vertex]), color);
  __syncwarp();
}

template <bool IN_SHARED>
static __global__ void __launch_bounds__(WARP) evict_kernel(const __grid_constant__ colony_view view, int32_t first) {
  extern __shared__ uint32_t shared_state[];
  const int32_t number = view.roster[first + (int32_t)blockIdx.x];
  const ant_order order = view.orders[number];
  const uint64_t rank = success_rank(order.colors, (uint32_t)number);
  if (view.outcomes[number].starved || __any_sync(ALL_LANES, outranked(&view, rank))) return;
  evictor ant = {};
  ant.prices = shared_state;
  ant.tenants =
      IN_SHARED ? shared_state + padded(order.colors) : (uint32_t *)(view.scratch + blockIdx.x * view.scratch_bytes);
  ant.queue = (uint16_t *)(ant.tenants + view.row);
  ant.vertices = (uint32_t)view.vertices;
  ant.colors = order.colors;
  ant.growth = order.growth;
  load_state(&ant, &view, number);

  uint32_t best = ant.waiting, step = 0, heaviest = 0;
  for (; step < order.moves && ant.waiting; step++) {
    if (step % POLL_MOVES == 0 && __any_sync(ALL_LANES, outranked(&view, rank))) break;
    house_next(&ant, &view, order.jitter, step_noise(order.stream, step));
    best = min(best, ant.waiting);
  }
  for (uint32_t v = lane_number(); v < ant.vertices; v += WARP) {
    store_tenant(&view, number, v, ant.tenants[v]);
    heaviest = max(heaviest, tenant_weight(ant.tenants[v]));
  }
  heaviest = warp_greatest(heaviest);
  if (lane_number() != 0) return;
  view.outcomes[number].heaviest = (uint16_t)heaviest;
  report_search(&view, number, best, step);
}

cudaError_t load_evict(size_t shared_limit) {
  CUDA_TRY(load_kernel(evict_kernel<true>, shared_limit));
  return load_kernel(evict_kernel<false>, shared_limit);
}

/* Two kernels share a multiprocessor only if they split its memory between cache and shared alike. Alone, evict is
   better off with a cache for the lists of neighbors. */
cudaError_t let_evict_join_tables(bool tables) {
  return cudaFuncSetAttribute(evict_kernel<true>, cudaFuncAttributePreferredSharedMemoryCarveout,
                              tables ? cudaSharedmemCarveoutMaxShared : cudaSharedmemCarveoutDefault);
}

typedef struct {
  void (*kernel)(colony_view, int32_t);
  size_t shared_bytes;
} evict_plan;

static evict_plan plan_for(int32_t vertices, const search_wave *wave) {
  const size_t all = evict_footprint(vertices, wave->colors), prices_alone = evict_footprint(0, wave->colors);
  return all <= wave->shared_limit ? evict_plan{evict_kernel<true>, all}
                                   : evict_plan{evict_kernel<false>, prices_alone};
}

cudaError_t evict_ants_per_processor(int32_t vertices, const search_wave *wave, int *ants) {
  const evict_plan plan = plan_for(vertices, wave);
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(ants, plan.kernel, WARP, plan.shared_bytes);
}

cudaError_t launch_evict(const colony_view *view, const search_wave *wave) {
  const evict_plan plan = plan_for(view->vertices, wave);
  plan.kernel<<<(uint32_t)wave->ants, WARP, plan.shared_bytes, wave->stream>>>(*view, wave->first);
  return cudaGetLastError();
}

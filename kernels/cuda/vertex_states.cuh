/* What evict and crowd share. A tenant without a color has the color `colors`. A warp serves one vertex at a time. */
#ifndef GCOLOR_KERNELS_CUDA_VERTEX_STATES_CUH
#define GCOLOR_KERNELS_CUDA_VERTEX_STATES_CUH

#include "kernels/cuda/warp.cuh"

/* Each lane has so many loads in flight, since a visit to a neighbor is all latency. */
enum { STREET_ROWS = 4, STREET_LENGTH = STREET_ROWS * WARP };

/* A stretch of a vertex's neighbors, and who lives there. Past the end, the vertex itself stands in. */
typedef struct {
  uint32_t vertex[STREET_ROWS], tenant[STREET_ROWS];
} street;

template <typename Neighbor>
DEVICE street visit(const Neighbor *neighbors, uint32_t first, uint32_t end, uint32_t vertex,
                    const volatile uint32_t *tenants) {
  street seen;
#pragma unroll
  for (uint32_t i = 0; i < STREET_ROWS; i++) {
    const uint32_t at = first + i * WARP + lane_number();
    seen.vertex[i] = at < end ? __ldg(neighbors + at) : vertex;
  }
#pragma unroll
  for (uint32_t i = 0; i < STREET_ROWS; i++) seen.tenant[i] = tenants[seen.vertex[i]];
  return seen;
}

DEVICE void add_prices(const street *seen, uint32_t colors, uint32_t *prices) {
#pragma unroll
  for (uint32_t i = 0; i < STREET_ROWS; i++)
    if (tenant_color(seen->tenant[i]) != colors)
      atomicAdd(&prices[tenant_color(seen->tenant[i])], tenant_weight(seen->tenant[i]));
}

/* The key of the cheapest color; its score is zero only if no neighbor has that color. Leaves the prices at zero. */
DEVICE uint32_t take_cheapest(uint32_t *prices, uint32_t colors, uint32_t jitter, uint32_t noise) {
  uint32_t key = NO_KEY;
  __syncwarp();
  for (uint32_t c = lane_number(); c < colors; c += WARP) {
    key = min(key, price_key(prices[c], jitter, c, noise));
    prices[c] = 0;
  }
  __syncwarp();
  return warp_least(key);
}

DEVICE uint32_t load_tenant(const colony_view *view, int32_t ant, uint32_t vertex) {
  const ant_order *order = &view->orders[ant];
  return make_tenant(remembered_weight(ant_weights(view, ant)[vertex], order->forget),
                     least(slot_coloring(view, search_start(order))[vertex], order->colors));
}

DEVICE void store_tenant(const colony_view *view, int32_t ant, uint32_t vertex, uint32_t tenant) {
  const ant_order *order = &view->orders[ant];
  const uint32_t color = tenant_color(tenant);
  slot_coloring(view, order->child)[vertex] = (uint16_t)(color == order->colors ? UNCOLORED : color);
  ant_weights(view, ant)[vertex] = (uint16_t)tenant_weight(tenant);
}

DEVICE uint32_t evicted(uint32_t tenant, uint32_t growth, uint32_t colors) {
  return make_tenant(weight_after_eviction(tenant_weight(tenant), growth), colors);
}

#endif

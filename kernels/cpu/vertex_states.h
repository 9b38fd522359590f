/* What evict and crowd share. A tenant without a color has the color `colors`, whose price nobody reads. */
#ifndef GCOLOR_KERNELS_CPU_VERTEX_STATES_H
#define GCOLOR_KERNELS_CPU_VERTEX_STATES_H

#include "kernels/cpu/kernels.h"

/* Lists the uncolored vertices in `waiting`, and returns their number. */
static inline uint32_t load_tenants(const cpu_ant *ant, uint32_t *tenants, uint32_t *waiting) {
  const uint16_t *start = slot_coloring(ant->view, search_start(ant->order));
  const uint16_t *weights = ant_weights(ant->view, ant->number);
  uint32_t count = 0;
  for (uint32_t v = 0; v < (uint32_t)ant->view->vertices; v++) {
    tenants[v] = make_tenant(remembered_weight(weights[v], ant->order->forget), least(start[v], ant->order->colors));
    if (start[v] >= ant->order->colors) waiting[count++] = v;
  }
  return count;
}

static inline void store_tenants(const cpu_ant *ant, const uint32_t *tenants) {
  uint16_t *child = slot_coloring(ant->view, ant->order->child), *weights = ant_weights(ant->view, ant->number);
  uint32_t heaviest = 0;
  for (int32_t v = 0; v < ant->view->vertices; v++) {
    const uint32_t color = tenant_color(tenants[v]);
    child[v] = (uint16_t)(color == ant->order->colors ? UNCOLORED : color);
    weights[v] = (uint16_t)tenant_weight(tenants[v]);
    heaviest = greatest(heaviest, weights[v]);
  }
  ant->outcome->heaviest = (uint16_t)heaviest;
}

/* The color whose holders among the vertex's neighbors weigh least. `prices` has a cell more than there are colors. */
static inline uint32_t cheapest_color(const cpu_ant *ant, const uint32_t *restrict tenants, uint32_t vertex,
                                      uint32_t noise, uint32_t *restrict prices) {
  const gcolor_graph *graph = ant->graph;
  const uint32_t colors = ant->order->colors, jitter = ant->order->jitter;
  memset(prices, 0, (colors + 1) * sizeof *prices);
  for (int64_t i = graph->first[vertex]; i < graph->first[vertex + 1]; i++) {
    const uint32_t tenant = tenants[graph->neighbors[i]];
    prices[tenant_color(tenant)] += tenant_weight(tenant);
  }
  uint32_t key = NO_KEY;
  for (uint32_t c = 0; c < colors; c++) key = least(key, price_key(prices[c], jitter, c, noise));
  return key_item(key, noise);
}

#endif

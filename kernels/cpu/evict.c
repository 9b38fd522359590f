#include "kernels/cpu/vertex_states.h"

size_t evict_scratch_bytes(int32_t vertices, int32_t colors) {
  return (2 * (size_t)vertices + (size_t)colors + 1) * sizeof(uint32_t);
}

/* A build may leave conflicts. The later end of each loses its color. */
static void uncolor_clashes(const cpu_ant *ant) {
  const gcolor_graph *graph = ant->graph;
  uint16_t *child = slot_coloring(ant->view, ant->order->child);
  for (int32_t v = 0; v < graph->vertices; v++)
    for (int64_t i = graph->first[v]; i < graph->first[v + 1] && graph->neighbors[i] < v; i++)
      if (child[graph->neighbors[i]] == child[v]) child[v] = UNCOLORED;
}

VECTORIZED void evict_cpu(const cpu_ant *ant) {
  const gcolor_graph *graph = ant->graph;
  const ant_order order = *ant->order;
  const uint32_t vertices = (uint32_t)graph->vertices;
  uint32_t *tenants = ant->scratch, *queue = tenants + vertices, *prices = queue + vertices;
  if (order.build != NO_BUILD) uncolor_clashes(ant);
  uint32_t waiting = load_tenants(ant, tenants, queue), best = waiting, head = 0, step = 0;
  for (; step < order.moves && waiting; step++) {
    if (step % POLL_MOVES == 0 && ant->must_stop(ant)) break;
    const uint32_t vertex = queue[head];
    const uint32_t color = cheapest_color(ant, tenants, vertex, step_noise(order.stream, step), prices);
    head = head + 1 == vertices ? 0 : head + 1;
    waiting--;
    tenants[vertex] = make_tenant(tenant_weight(tenants[vertex]), color);
    /* No weight is zero, and the price cannot overflow with so few vertices, so it tells when the last one is out. */
    const int32_t *neighbor = graph->neighbors + graph->first[vertex];
    for (uint32_t owed = prices[color]; owed; neighbor++) {
      const uint32_t tenant = tenants[*neighbor];
      if (tenant_color(tenant) != color) continue;
      owed -= tenant_weight(tenant);
      tenants[*neighbor] = make_tenant(weight_after_eviction(tenant_weight(tenant), order.growth), order.colors);
      queue[(head + waiting++) % vertices] = (uint32_t)*neighbor;
    }
    best = least(best, waiting);
  }
  store_tenants(ant, tenants);
  ant->outcome->cost = best;
  ant->outcome->moves = step;
}

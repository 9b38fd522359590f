#include "kernels/cpu/kernels.h"

size_t evict_scratch_bytes(int32_t vertices, int32_t colors) {
  return (2 * (size_t)vertices + (size_t)colors + 1) * sizeof(uint32_t);
}

/* A build may leave conflicts. The later end of each loses its color. */
static void uncolor_conflicts(const cpu_ant *ant) {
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
  uint32_t *states = search_scratch(ant->view, false, ant->core), *queue = states + vertices,
           *prices = queue + vertices;
  if (order.build != NO_BUILD) uncolor_conflicts(ant);
  const uint16_t *start = slot_coloring(ant->view, search_start(&order));
  uint16_t *child = slot_coloring(ant->view, order.child), *weights = ant_weights(ant->view, ant->number);
  uint32_t waiting = 0, head = 0, step = 0, heaviest = 0;
  for (uint32_t v = 0; v < vertices; v++) {
    states[v] = make_state(remembered_weight(weights[v], order.forget), least(start[v], order.colors));
    if (start[v] >= order.colors) queue[waiting++] = v;
  }
  uint32_t best = waiting;
  for (; step < order.moves && waiting; step++) {
    if (step % POLL_MOVES == 0 && ant->poll(ant)) break;
    const uint32_t vertex = queue[head];
    const uint32_t color =
        cheapest_color(graph, states, vertex, order.colors, order.jitter, step_noise(order.stream, step), prices);
    head = head + 1 == vertices ? 0 : head + 1;
    waiting--;
    states[vertex] = make_state(state_weight(states[vertex]), color);
    /* No weight is zero, and the price cannot overflow with so few vertices, so it tells when the last one is out. */
    const int32_t *neighbor = graph->neighbors + graph->first[vertex];
    for (uint32_t owed = prices[color]; owed; neighbor++) {
      const uint32_t state = states[*neighbor];
      if (state_color(state) != color) continue;
      owed -= state_weight(state);
      states[*neighbor] = evicted(state, order.growth, order.colors);
      queue[(head + waiting++) % vertices] = (uint32_t)*neighbor;
    }
    best = least(best, waiting);
  }
  for (uint32_t v = 0; v < vertices; v++) {
    child[v] = (uint16_t)(state_color(states[v]) == order.colors ? UNCOLORED : state_color(states[v]));
    weights[v] = (uint16_t)state_weight(states[v]);
    heaviest = greatest(heaviest, weights[v]);
  }
  ant->outcome->heaviest = (uint16_t)heaviest;
  ant->outcome->cost = best;
  ant->outcome->moves = step;
}

#include "kernels/cpu/kernels.h"

size_t evict_scratch_bytes(int32_t vertices, int32_t colors) {
  return (2 * (size_t)vertices + (size_t)colors + 1) * sizeof(uint32_t);
}

/* Lists the uncolored vertices in `waiting`, and returns their number. */
static uint32_t load_states(const cpu_ant *ant, uint32_t *states, uint32_t *waiting) {
  const uint16_t *start = slot_coloring(ant->view, search_start(ant->order));
  const uint16_t *weights = ant_weights(ant->view, ant->number);
  uint32_t count = 0;
  for (uint32_t v = 0; v < (uint32_t)ant->view->vertices; v++) {
    states[v] = make_state(remembered_weight(weights[v], ant->order->forget), least(start[v], ant->order->colors));
    if (start[v] >= ant->order->colors) waiting[count++] = v;
  }
  return count;
}

static void store_states(const cpu_ant *ant, const uint32_t *states) {
  uint16_t *child = slot_coloring(ant->view, ant->order->child), *weights = ant_weights(ant->view, ant->number);
  uint32_t heaviest = 0;
  for (int32_t v = 0; v < ant->view->vertices; v++) {
    const uint32_t color = state_color(states[v]);
    child[v] = (uint16_t)(color == ant->order->colors ? UNCOLORED : color);
    weights[v] = (uint16_t)state_weight(states[v]);
    heaviest = greatest(heaviest, weights[v]);
  }
  ant->outcome->heaviest = (uint16_t)heaviest;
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
  uint32_t waiting = load_states(ant, states, queue), best = waiting, head = 0, step = 0;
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
  store_states(ant, states);
  ant->outcome->cost = best;
  ant->outcome->moves = step;
}

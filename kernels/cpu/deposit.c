#include "kernels/cpu/kernels.h"

VECTORIZED void deposit_cpu(const colony_view *view, int32_t nest, int32_t vertex) {
  uint16_t together[TABLE_MAX_VERTICES];
  const nest_order order = view->nests[nest];
  const int32_t vertices = view->vertices;
  memset(together, 0, (size_t)vertices * sizeof *together);
  for (int32_t ant = order.first_ant; ant < order.first_ant + order.ants; ant++) {
    const uint16_t *restrict coloring = slot_coloring(view, view->orders[ant].mother);
    const uint16_t color = coloring[vertex], share = view->orders[ant].share;
    if (color == UNCOLORED) continue;
    for (int32_t u = 0; u < vertices; u++) together[u] = (uint16_t)(together[u] + (coloring[u] == color ? share : 0));
  }
  const uint8_t *restrict adjacent = adjacency_row(view, (uint32_t)vertex);
  uint8_t *restrict pheromone = nest_pheromone(view, nest) + (size_t)vertex * (size_t)view->row;
  for (int32_t u = 0; u < vertices; u++) {
    const uint8_t renewed = next_pheromone(pheromone[u], together[u], (uint32_t)order.persistence);
    pheromone[u] = adjacent[u] ? 0 : renewed;
  }
}

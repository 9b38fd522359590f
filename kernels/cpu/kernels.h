/* The CPU's kernels. Each is the twin of the file of the same name in kernels/cuda. */
#ifndef GCOLOR_KERNELS_CPU_KERNELS_H
#define GCOLOR_KERNELS_CPU_KERNELS_H

#include "base/cores.h"
#include "kernels/backend.h"

typedef struct cpu_ant cpu_ant;
struct cpu_ant {
  const colony_view *view;
  const gcolor_graph *graph;
  const ant_order *order;
  ant_outcome *outcome;
  int32_t number;
  size_t core;                      /* whose workspace and scratch it has */
  bool (*poll)(const cpu_ant *ant); /* returns whether to stop */
  void *context;
};

static inline const uint8_t *adjacency_row(const colony_view *view, uint32_t vertex) {
  return view->graph.byte_rows + (size_t)vertex * (size_t)view->row;
}

/* The threads on one order. The first of them is the caller's, and so the only one that may poll. */
typedef struct {
  const void *view, *order;
  work_meter meter;
  uint64_t winner; /* the least rank of a success so far */
} cpu_team;

cpu_team team_for(const void *view, const void *order, stop_request stop);

/* Polls. A stop counts as a winner of rank zero, which outranks all. */
uint64_t team_winner(cpu_team *team);
void team_announce(cpu_team *team, uint64_t rank);

typedef void team_work(cpu_team *team, uint32_t number);

/* Calls `work` for each number below `count`, until a stop. */
void team_run(const backend *device, cpu_team *team, uint32_t count, team_work *work);

/* The same, counted as time searching. */
void share_out(backend *device, uint32_t count, team_work *work, cpu_team team);

/* Renews one row of a nest's pheromone. */
void deposit_cpu(const colony_view *view, int32_t nest, int32_t vertex);

void build_cpu(const cpu_ant *ant, const workspace *arrays);

size_t tabu_scratch_bytes(int32_t vertices, int32_t colors);
void tabu_cpu(const cpu_ant *ant, int32_t count_bits); /* also runs partial */

size_t evict_scratch_bytes(int32_t vertices, int32_t colors);
void evict_cpu(const cpu_ant *ant);

gcolor_status generation_cpu(const colony_slab *colony, const generation_orders *orders, stop_request stop,
                             ant_outcome *outcomes, gcolor_error *error);
gcolor_status parallel_evict_cpu(backend *cpu, const rounds_view *view, const rounds_order *order, stop_request stop,
                                 rounds_outcome *outcome, gcolor_error *error);
gcolor_status greedy_cpu(backend *cpu, const rounds_view *view, uint32_t stream, gcolor_error *error);
gcolor_status dense_evict_cpu(backend *cpu, const dense_view *view, const dense_order *orders, stop_request stop,
                              dense_outcome *outcomes, gcolor_error *error);
gcolor_status walk_cpu(backend *device, const extraction_view *view, const walk_order *order, stop_request stop,
                       gcolor_error *error);
gcolor_status pack_cpu(backend *device, const extraction_view *view, const pack_order *order, stop_request stop,
                       gcolor_error *error);
gcolor_status capacitated_cpu(backend *cpu, const capacitated_view *view, stop_request stop, gcolor_error *error);

/* The color whose holders among the vertex's neighbors weigh least. `prices` has a cell more than there are colors. */
static inline uint32_t cheapest_color(const gcolor_graph *graph, const uint32_t *restrict states, uint32_t vertex,
                                      uint32_t colors, uint32_t jitter, uint32_t noise, uint32_t *restrict prices) {
  memset(prices, 0, (colors + 1) * sizeof *prices);
  for (int64_t i = graph->first[vertex]; i < graph->first[vertex + 1]; i++) {
    const uint32_t state = states[graph->neighbors[i]];
    assert(state_color(state) <= colors);
    prices[state_color(state)] += state_weight(state);
  }
  uint32_t key = NO_KEY;
  for (uint32_t c = 0; c < colors; c++) key = least(key, price_key(prices[c], jitter, c, noise));
  return priced_color(key, noise);
}

#endif

/* evict with many workers on one coloring. In each round every uncolored vertex claims a color, and then takes it
   unless a rival has precedence. The order of the waiting list therefore does not matter. */
#include "kernels/cpu/vertex_states.h"

#include <omp.h>

/* Fewer claims than this take less time than waking another core. */
enum { CLAIMS_WORTH_SHARING = 64 };

typedef struct {
  uint32_t *tenants, *claims, *waiting, *next, *prices;
  uint32_t waiting_count, next_count;
} crowd;

/* Each job's prices fill whole cache lines, with one to spare. */
static size_t price_cells(int32_t colors) { return (size_t)padded(colors + 1) + WARP; }

size_t crowd_scratch_bytes(int32_t vertices, int32_t colors, int32_t jobs) {
  return (4 * (size_t)vertices + (size_t)jobs * price_cells(colors)) * sizeof(uint32_t);
}

VECTORIZED static void claim(const cpu_ant *ant, const crowd *c, uint32_t vertex, uint32_t round, uint32_t noise) {
  uint32_t *prices = c->prices + (size_t)omp_get_thread_num() * price_cells(ant->order->colors);
  c->claims[vertex] =
      crowd_claim(round, cheapest_color(ant, c->tenants, vertex, crowd_precedence(noise, vertex), prices));
}

static bool loses_to_rival(const gcolor_graph *graph, const crowd *c, uint32_t vertex, uint32_t noise) {
  for (int64_t i = graph->first[vertex]; i < graph->first[vertex + 1]; i++) {
    const uint32_t u = (uint32_t)graph->neighbors[i];
    if (c->claims[u] == c->claims[vertex] && crowd_precedence(noise, u) > crowd_precedence(noise, vertex)) return true;
  }
  return false;
}

static void move_in(const cpu_ant *ant, crowd *c, uint32_t vertex, uint32_t noise) {
  const gcolor_graph *graph = ant->graph;
  if (loses_to_rival(graph, c, vertex, noise)) {
    c->next[__atomic_fetch_add(&c->next_count, 1, __ATOMIC_RELAXED)] = vertex;
    return;
  }
  const uint32_t color = tenant_color(c->claims[vertex]);
  __atomic_store_n(&c->tenants[vertex], make_tenant(tenant_weight(c->tenants[vertex]), color), __ATOMIC_RELAXED);
  for (int64_t i = graph->first[vertex]; i < graph->first[vertex + 1]; i++) {
    uint32_t *home = &c->tenants[graph->neighbors[i]], tenant = __atomic_load_n(home, __ATOMIC_RELAXED);
    if (tenant_color(tenant) != color) continue;
    const uint32_t evicted =
        make_tenant(weight_after_eviction(tenant_weight(tenant), ant->order->growth), ant->order->colors);
    /* Several vertices may evict the same neighbor; one of them lists it. */
    if (__atomic_exchange_n(home, evicted, __ATOMIC_RELAXED) == tenant)
      c->next[__atomic_fetch_add(&c->next_count, 1, __ATOMIC_RELAXED)] = (uint32_t)graph->neighbors[i];
  }
}

void crowd_cpu(const cpu_ant *ant, int32_t jobs) {
  const size_t vertices = (size_t)ant->graph->vertices;
  uint32_t *cells = ant->scratch;
  crowd c = {cells, cells + vertices, cells + 2 * vertices, cells + 3 * vertices, cells + 4 * vertices, 0, 0};
  memset(c.claims, 0, vertices * sizeof *c.claims);
  c.waiting_count = load_tenants(ant, c.tenants, c.waiting);
  uint32_t best = c.waiting_count, moves = 0;
  uint64_t work = 0;
  for (uint32_t round = 0; c.waiting_count && work < ant->order->moves && !ant->must_stop(ant); round++) {
    const uint32_t noise = step_noise(ant->order->stream, round);
#pragma omp parallel num_threads(c.waiting_count < CLAIMS_WORTH_SHARING ? 1 : jobs)
    {
#pragma omp for reduction(+ : work)
      for (uint32_t i = 0; i < c.waiting_count; i++) {
        claim(ant, &c, c.waiting[i], round, noise);
        work += (uint64_t)graph_degree(ant->graph, (int32_t)c.waiting[i]);
      }
#pragma omp for nowait
      for (uint32_t i = 0; i < c.waiting_count; i++) move_in(ant, &c, c.waiting[i], noise);
    }
    work += CROWD_ROUND_WORK;
    moves += c.waiting_count;
    c = (crowd){c.tenants, c.claims, c.next, c.waiting, c.prices, c.next_count, 0};
    best = least(best, c.waiting_count);
  }
  store_tenants(ant, c.tenants);
  ant->outcome->cost = best;
  ant->outcome->moves = moves;
}

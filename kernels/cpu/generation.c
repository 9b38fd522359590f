/* One generation on OpenMP's threads. The first of them is the caller's, and so the only one that may poll. */
#include "kernels/cpu/kernels.h"

#include <omp.h>
#include <sched.h>
#include <stdlib.h>

typedef struct {
  const colony_slab *colony;
  work_meter meter;
  int32_t idle_threads;
} generation;

/* A stop counts as a winner that outranks every ant. Returns the winner's rank. */
static uint64_t poll_winner(generation *running) {
  unsigned long long *winner = running->colony->view.winner;
  if (omp_get_thread_num() == 0 && poll_by_clock(&running->meter)) __atomic_store_n(winner, 0, __ATOMIC_RELAXED);
  return __atomic_load_n(winner, __ATOMIC_RELAXED);
}

static bool poll_outranked(const cpu_ant *ant) {
  return poll_winner(ant->context) < success_rank(ant->order->colors, (uint32_t)ant->number);
}

static void announce_success(const cpu_ant *ant) {
  const unsigned long long rank = success_rank(ant->order->colors, (uint32_t)ant->number);
  unsigned long long winner = __atomic_load_n(ant->view->winner, __ATOMIC_RELAXED);
  while (rank < winner &&
         !__atomic_compare_exchange_n(ant->view->winner, &winner, rank, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
}

static void build_from_heap(const cpu_ant *ant) {
  void *arrays[WORKSPACE_ARRAYS];
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) {
    arrays[i] = malloc(ant->view->workspace_size.bytes[i]);
    ant->outcome->starved |= !arrays[i];
  }
  const workspace own = workspace_from(arrays);
  if (!ant->outcome->starved) build_cpu(ant, &own);
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) free(arrays[i]);
}

static void build_from_slab(const cpu_ant *ant) {
  const workspace own = carve_workspace(ant->view->workspaces, &ant->view->workspace_size, ant->core, 1);
  build_cpu(ant, &own);
}

static void deposit(generation *running) {
  const colony_view *view = &running->colony->view;
  for (int32_t nest = 0; nest < view->nest_count; nest++) {
    if (!view->nests[nest].deposits) continue;
#pragma omp for schedule(dynamic, 64) nowait
    for (int32_t v = 0; v < view->vertices; v++)
      if (poll_winner(running) > 0) deposit_cpu(view, nest, v);
  }
}

/* The caller's thread goes on polling for those that still have an ant. Most waits are short, and not worth a sleep. */
static void await_other_threads(generation *running) {
  __atomic_fetch_add(&running->idle_threads, 1, __ATOMIC_RELAXED);
  const double began = clock_seconds();
  while (omp_get_thread_num() == 0 &&
         __atomic_load_n(&running->idle_threads, __ATOMIC_RELAXED) < omp_get_num_threads()) {
    poll_winner(running);
    (void)(clock_seconds() - began < 2e-3 ? sched_yield() : nanosleep(&(struct timespec){0, 50000}, NULL));
  }
}

/* Returns the part of the cores' time that went into searches. */
static double run_ants(generation *running, int32_t count_bits, ant_outcome *outcomes) {
  const colony_slab *colony = running->colony;
  double building = 0, searching = 0;
#pragma omp parallel num_threads(colony->device->report->jobs) reduction(+ : building, searching)
  {
    const double began = clock_seconds();
    deposit(running);
#pragma omp barrier
    building += clock_seconds() - began;
#pragma omp for schedule(dynamic) nowait
    for (int32_t number = 0; number < colony->shape.ants; number++) {
      const cpu_ant ant = {&colony->view,
                           colony->shape.graph,
                           &colony->view.orders[number],
                           &outcomes[number],
                           number,
                           (size_t)omp_get_thread_num(),
                           poll_outranked,
                           running};
      if (poll_outranked(&ant)) continue;
      const double started = clock_seconds();
      if (ant.order->build != NO_BUILD) (colony->shape.place == PLACE_HEAP ? build_from_heap : build_from_slab)(&ant);
      const double built = clock_seconds();
      if (ant.outcome->starved) continue;
      if (uses_table(ant.order->search)) tabu_cpu(&ant, count_bits);
      if (ant.order->search == SEARCH_EVICT) evict_cpu(&ant);
      if (ant.outcome->cost == 0) announce_success(&ant);
      building += built - started;
      searching += clock_seconds() - built;
    }
    await_other_threads(running);
  }
  return searching > 0 ? searching / (building + searching) : 0;
}

gcolor_status generation_cpu(const colony_slab *colony, const generation_orders *orders, stop_request stop,
                             ant_outcome *outcomes, gcolor_error *error) {
  (void)error;
  const double began = clock_seconds();
  memcpy(colony->view.orders, orders->ants, (size_t)colony->shape.ants * sizeof *orders->ants);
  memcpy(colony->view.nests, orders->nests, (size_t)colony->shape.nests * sizeof *orders->nests);
  *colony->view.winner = UINT64_MAX;
  for (int32_t ant = 0; ant < colony->shape.ants; ant++) outcomes[ant] = (ant_outcome){.cost = UNKNOWN_COST};
  generation running = {.colony = colony, .meter = {.request = stop}};
  const double search_part = run_ants(&running, orders->count_bits, outcomes), elapsed = clock_seconds() - began;
  colony->device->report->seconds.search += elapsed * search_part;
  colony->device->report->seconds.build += elapsed * (1 - search_part);
  return GCOLOR_OK;
}

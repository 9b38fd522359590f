/* Runs the ants on OpenMP threads. A core runs one ant at a time, so workspaces and search state belong to cores. */
#include "base/clock.h"
#include "base/error.h"
#include "kernels/cpu/kernels.h"

#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { FEWEST_ANTS = 16, ANTS_PER_CORE = 4 };
#define SECONDS_BETWEEN_QUESTIONS 1e-3

typedef struct {
  backend base;
  device_info info;
  int32_t jobs;
  colony_shape shape;
  colony_view view;
  char *slab;
  size_t slab_bytes;
  pthread_t solving_thread; /* the only one that may ask the observer */
  double asked_at;
} cpu_backend;

static size_t lay_out(const cpu_backend *cpu, const colony_shape *shape, char *base, colony_view *view) {
  const int32_t vertices = shape->graph->vertices;
  const size_t jobs = (size_t)cpu->jobs;
  slab_needs needs = {
      .workspaces = jobs, .scratches = jobs, .scratch_bytes = evict_scratch_bytes(vertices, shape->colors)};
  if (shape->builds || shape->tables) {
    needs.adjacency_bytes = (size_t)vertices * (size_t)padded(vertices);
    if (needs.scratch_bytes < tabu_scratch_bytes(vertices, shape->colors))
      needs.scratch_bytes = tabu_scratch_bytes(vertices, shape->colors);
  }
  if (shape->crowd_workers)
    needs = (slab_needs){.scratches = 1, .scratch_bytes = crowd_scratch_bytes(vertices, shape->colors, cpu->jobs)};
  return lay_out_slab(shape, &needs, base, view);
}

/* Follows the machine rather than --jobs, so that --jobs never changes a result. */
static int32_t ants_to_fill(const backend *self, const colony_shape *shape, int32_t search, int32_t colors,
                            int32_t count_bits) {
  (void)search, (void)colors, (void)count_bits;
  const cpu_backend *cpu = (const cpu_backend *)self;
  if (shape->crowd_workers) return cpu->jobs;
  if (!shape->builds) return cpu->info.processors;
  return (int32_t)greatest(FEWEST_ANTS, ANTS_PER_CORE * (uint32_t)cpu->info.processors);
}

static size_t bytes_needed(const backend *self, const colony_shape *shape) {
  colony_view unused;
  return lay_out((const cpu_backend *)self, shape, NULL, &unused);
}

static gcolor_status bytes_free(backend *self, size_t *bytes, gcolor_error *error) {
  (void)error;
  *bytes = ((cpu_backend *)self)->info.memory_bytes;
  return GCOLOR_OK;
}

static void release(backend *self) {
  cpu_backend *cpu = (cpu_backend *)self;
  if (cpu->slab) (void)munmap(cpu->slab, cpu->slab_bytes);
  cpu->slab = NULL;
}

static gcolor_status allocate(backend *self, const colony_shape *shape, gcolor_error *error) {
  cpu_backend *cpu = (cpu_backend *)self;
  const double began = clock_seconds();
  cpu->shape = *shape;
  cpu->slab_bytes = bytes_needed(self, shape);
  /* Mapped pages are aligned, read as zero, and cost nothing until a nest uses them. */
  void *slab = mmap(NULL, cpu->slab_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (slab == MAP_FAILED)
    return FAIL(error, GCOLOR_NO_MEMORY, "out of memory: %d ants need %zu bytes; try fewer --threads", shape->ants,
                cpu->slab_bytes);
  cpu->slab = slab;
  lay_out(cpu, shape, cpu->slab, &cpu->view);
  const gcolor_graph *graph = shape->graph;
  uint8_t *adjacency = cpu->view.adjacency;
  for (int32_t v = 0; adjacency && v < graph->vertices; v++)
    for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++)
      adjacency[(size_t)v * (size_t)cpu->view.row + (size_t)graph->neighbors[i]] = 1;
  self->report->slab_bytes = cpu->slab_bytes;
  self->report->ant_bytes = shape->builds ? cpu->view.workspace_size.total : 0;
  self->report->workspace_bytes = self->report->ant_bytes * least((uint32_t)cpu->jobs, (uint32_t)shape->ants);
  self->report->seconds.allocate += clock_seconds() - began;
  return GCOLOR_OK;
}

static gcolor_status store(backend *self, int32_t slot, const uint16_t *coloring, gcolor_error *error) {
  (void)error;
  const colony_view *view = &((cpu_backend *)self)->view;
  memcpy(slot_coloring(view, slot), coloring, (size_t)view->vertices * sizeof *coloring);
  return GCOLOR_OK;
}

static gcolor_status load(backend *self, int32_t slot, uint16_t *coloring, gcolor_error *error) {
  (void)error;
  const colony_view *view = &((cpu_backend *)self)->view;
  memcpy(coloring, slot_coloring(view, slot), (size_t)view->vertices * sizeof *coloring);
  return GCOLOR_OK;
}

/* An interruption counts as a winner that outranks every ant. */
static bool outranked(cpu_backend *cpu, uint64_t rank) {
  if (pthread_equal(pthread_self(), cpu->solving_thread) &&
      clock_seconds() - cpu->asked_at > SECONDS_BETWEEN_QUESTIONS) {
    const colony_observer *observer = &cpu->base.observer;
    if (observer->interrupted(observer->user)) __atomic_store_n(cpu->view.winner, 0, __ATOMIC_RELAXED);
    cpu->asked_at = clock_seconds();
  }
  return __atomic_load_n(cpu->view.winner, __ATOMIC_RELAXED) < rank;
}

static bool must_stop(const cpu_ant *ant) {
  return outranked(ant->context, success_rank(ant->order->colors, (uint32_t)ant->number));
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

static void build(const cpu_backend *cpu, const cpu_ant *ant) {
  if (cpu->shape.place == PLACE_HEAP) {
    build_from_heap(ant);
    return;
  }
  const workspace own =
      carve_workspace(cpu->view.workspaces, &cpu->view.workspace_size, (size_t)omp_get_thread_num(), 1);
  build_cpu(ant, &own);
}

static void *own_scratch(const colony_view *view) {
  return view->scratch + (size_t)omp_get_thread_num() * view->scratch_bytes;
}

static cpu_ant ant_at(cpu_backend *cpu, int32_t number, ant_outcome *outcomes, void *scratch) {
  return (cpu_ant){
      &cpu->view, cpu->shape.graph, &cpu->view.orders[number], &outcomes[number], number, scratch, must_stop, cpu};
}

static void deposit(cpu_backend *cpu) {
  for (int32_t nest = 0; nest < cpu->shape.nests; nest++) {
    if (!cpu->view.nests[nest].deposits) continue;
#pragma omp for schedule(dynamic, 64) nowait
    for (int32_t v = 0; v < cpu->view.vertices; v++)
      if (!outranked(cpu, 1)) deposit_cpu(&cpu->view, nest, v, own_scratch(&cpu->view));
  }
}

/* Returns the part of the cores' time that went into searches. */
static double run_ants(cpu_backend *cpu, int32_t count_bits, ant_outcome *outcomes) {
  double building = 0, searching = 0;
#pragma omp parallel num_threads(cpu->jobs) reduction(+ : building, searching)
  {
    const double began = clock_seconds();
    deposit(cpu);
#pragma omp barrier
    building += clock_seconds() - began;
#pragma omp for schedule(dynamic) nowait
    for (int32_t number = 0; number < cpu->shape.ants; number++) {
      const cpu_ant ant = ant_at(cpu, number, outcomes, own_scratch(&cpu->view));
      if (must_stop(&ant)) continue;
      const double started = clock_seconds();
      if (ant.order->build != NO_BUILD) build(cpu, &ant);
      const double built = clock_seconds();
      if (ant.outcome->starved) continue;
      if (uses_table(ant.order->search)) tabu_cpu(&ant, count_bits);
      if (ant.order->search == SEARCH_EVICT) evict_cpu(&ant);
      if (ant.outcome->cost == 0) announce_success(&ant);
      building += built - started;
      searching += clock_seconds() - built;
    }
  }
  return searching > 0 ? searching / (building + searching) : 0;
}

static gcolor_status run(backend *self, const generation_orders *orders, ant_outcome *outcomes, gcolor_error *error) {
  (void)error;
  cpu_backend *cpu = (cpu_backend *)self;
  const double began = clock_seconds();
  memcpy(cpu->view.orders, orders->ants, (size_t)cpu->shape.ants * sizeof *orders->ants);
  memcpy(cpu->view.nests, orders->nests, (size_t)cpu->shape.nests * sizeof *orders->nests);
  *cpu->view.winner = UINT64_MAX;
  cpu->solving_thread = pthread_self();
  for (int32_t ant = 0; ant < cpu->shape.ants; ant++) outcomes[ant] = (ant_outcome){.cost = UNKNOWN_COST};
  double search_part = 1;
  if (cpu->shape.crowd_workers) {
    const cpu_ant crowd = ant_at(cpu, 0, outcomes, cpu->view.scratch);
    crowd_cpu(&crowd, cpu->jobs);
  } else {
    search_part = run_ants(cpu, orders->count_bits, outcomes);
  }
  const double elapsed = clock_seconds() - began;
  self->report->seconds.search += elapsed * search_part;
  self->report->seconds.build += elapsed * (1 - search_part);
  return GCOLOR_OK;
}

static void close_backend(backend *self) {
  release(self);
  free(self);
}

static const backend_calls calls = {ants_to_fill, bytes_needed, bytes_free, allocate,     release,
                                    store,        load,         run,        close_backend};

gcolor_status open_cpu_backend(const backend *setup, backend **opened, gcolor_error *error) {
  cpu_backend *cpu = calloc(1, sizeof *cpu);
  if (!cpu) return OUT_OF_MEMORY(error, "starting the backend");
  cpu->base = *setup;
  cpu->base.calls = &calls;
  cpu_describe(&cpu->info);
  cpu->jobs = setup->options->jobs ? (int32_t)setup->options->jobs : cpu->info.processors;
  setup->report->on_gpu = false;
  setup->report->jobs = cpu->jobs;
  (void)snprintf(setup->report->device, sizeof setup->report->device, "%s", cpu->info.name);
  *opened = &cpu->base;
  return GCOLOR_OK;
}

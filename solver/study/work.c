#include "solver/study/work.h"

#include "base/arrays.h"

#include <math.h>
#include <zlib.h>

/* Ant i builds in the slot after this one plus i. */
enum { MOTHER_SLOT };

heap_request request_in_calls(const study_plan *plan, int32_t calls) {
  const workspace_size size = measure_workspace(plan->graph->vertices, plan->colors);
  heap_request request = {.calls = calls, .total = size.total};
  for (int32_t i = 0; i < WORKSPACE_ARRAYS; i++) request.bytes[i % calls] += size.bytes[i];
  return request;
}

colony_shape workload_shape(const study_setup *bench, const workload *work, int32_t ants) {
  return (colony_shape){.graph = bench->plan->graph,
                        .colors = bench->plan->colors,
                        .ants = ants,
                        .nests = 1,
                        .slots = ants + 1,
                        .builds = true,
                        .deposits = true,
                        .tables = work->kind == WORK_GENERATION,
                        .lanes = work->lanes,
                        .place = work->place,
                        .heap_bytes = bench->heap_bytes};
}

static int compare_seconds(const void *left, const void *right) {
  const double a = *(const double *)left, b = *(const double *)right;
  return (a > b) - (a < b);
}

void study_summarize(study_result *result, double *seconds, int32_t count) {
  qsort(seconds, (size_t)count, sizeof *seconds, compare_seconds);
  result->repeats = count;
  result->median = count ? (seconds[(count - 1) / 2] + seconds[count / 2]) / 2 : (double)NAN;
  result->fastest = count ? seconds[0] : (double)NAN;
  result->slowest = count ? seconds[count - 1] : (double)NAN;
}

typedef struct {
  study_setup *bench;
  const workload *work;
  int32_t ants;
  colony_slab slab;
  ant_order *orders;
  ant_outcome *outcomes;
  uint16_t *transfer;
  double seconds; /* this and the counts of ants below are the last launch's */
  int32_t starved, succeeded, overflowed;
} experiment;

static int32_t colors_of(const experiment *run) {
  return run->work->kind == WORK_GENERATION ? run->bench->search_colors : run->bench->plan->colors;
}

/* One deposit of DSATUR's classes gives the builds a trail to follow. */
static gcolor_status lay_pheromone(const experiment *run, gcolor_error *error) {
  const study_plan *plan = run->bench->plan;
  backend *device = run->bench->device;
  for (int32_t v = 0; v < plan->graph->vertices; v++) run->transfer[v] = (uint16_t)(plan->coloring[v] % plan->colors);
  TRY(store_coloring(&run->slab, MOTHER_SLOT, run->transfer, error));
  for (int32_t i = 0; i < run->ants; i++)
    run->orders[i] =
        (ant_order){.mother = MOTHER_SLOT, .share = FULL_SHARE / 8, .build = NO_BUILD, .search = NO_SEARCH};
  const nest_order first_ant_alone = {.ants = 1, .deposits = 1};
  return device->calls->run_generation(&run->slab,
                                       &(generation_orders){run->orders, &first_ant_alone, run->bench->count_bits},
                                       run->bench->stop, run->outcomes, error);
}

static gcolor_status launch_ants(experiment *run, gcolor_error *error) {
  const study_plan *plan = run->bench->plan;
  backend *device = run->bench->device;
  for (int32_t i = 0; i < run->ants; i++)
    run->orders[i] = (ant_order){.stream = random_stream((uint64_t)plan->options->seed, 0, (uint64_t)i),
                                 .mother = MOTHER_SLOT,
                                 .child = MOTHER_SLOT + 1 + i,
                                 .moves = STUDY_MOVES_PER_VERTEX * (uint32_t)plan->graph->vertices,
                                 .colors = (uint16_t)colors_of(run),
                                 .build = BUILD_CLASSIC,
                                 .search = run->work->kind == WORK_GENERATION ? SEARCH_TABU : NO_SEARCH,
                                 .tenure_spread = 10,
                                 .tenure_slope = 10};
  const nest_order no_deposit = {.ants = run->ants};
  search_report *report = device->report;
  report->seconds.build = report->seconds.search = 0;
  TRY(device->calls->run_generation(&run->slab, &(generation_orders){run->orders, &no_deposit, run->bench->count_bits},
                                    run->bench->stop, run->outcomes, error));
  run->seconds = report->seconds.build + report->seconds.search;
  run->starved = run->succeeded = run->overflowed = 0;
  for (int32_t i = 0; i < run->ants; i++) {
    run->starved += run->outcomes[i].starved;
    run->succeeded += run->outcomes[i].cost == 0;
    run->overflowed += run->outcomes[i].overflowed;
  }
  return GCOLOR_OK;
}

static gcolor_status launch(experiment *run, gcolor_error *error) {
  if (run->work->kind != WORK_MALLOC) return launch_ants(run, error);
  backend *device = run->bench->device;
  const heap_request request = request_in_calls(run->bench->plan, run->work->calls);
  heap_trial trial;
  TRY((device->report->on_gpu ? gpu_study : cpu_study).time_malloc(device, &request, run->ants, &trial, error));
  run->seconds = trial.seconds;
  run->starved = trial.starved;
  return GCOLOR_OK;
}

static bool out_of_time(const experiment *run) { return run->bench->stop.poll(run->bench->stop.context); }

/* A success stops the other ants, so the colors fall until there is none; counts widen as the colony widens them. Both
   follow counted work alone, so every part takes the same steps. Returns whether to launch again. */
static bool adjust_search(const experiment *run) {
  study_setup *bench = run->bench;
  if (run->succeeded) {
    if (bench->search_colors <= 2) return false;
    bench->search_colors -= larger(1, bench->search_colors / 16);
    return true;
  }
  if (run->overflowed <= run->ants / 16 || bench->count_bits == WIDEST_COUNT) return false;
  bench->count_bits = wider_count(bench->count_bits);
  return true;
}

static gcolor_status sum_colorings(const experiment *run, uint32_t *checksum, gcolor_error *error) {
  const size_t bytes = (size_t)run->bench->plan->graph->vertices * sizeof *run->transfer;
  uLong sum = 0;
  for (int32_t i = 0; i < run->ants; i++) {
    TRY(load_coloring(&run->slab, run->orders[i].child, run->transfer, error));
    sum = crc32_z(sum, (const Bytef *)run->transfer, bytes);
  }
  *checksum = (uint32_t)sum;
  return GCOLOR_OK;
}

static gcolor_status repeat(experiment *run, study_result *result, gcolor_error *error) {
  do {
    TRY(launch(run, error));
  } while (!run->starved && !out_of_time(run) && adjust_search(run));
  double seconds[STUDY_MOST_REPEATS];
  int32_t count = 0;
  while (count < run->bench->plan->repeats && !run->starved && !out_of_time(run)) {
    TRY(launch(run, error));
    seconds[count++] = run->seconds;
  }
  result->colors = colors_of(run);
  result->starved = run->starved;
  result->outcome = run->starved ? STUDY_EXHAUSTED : out_of_time(run) ? STUDY_NO_TIME : STUDY_MEASURED;
  if (result->outcome != STUDY_MEASURED) return GCOLOR_OK;
  study_summarize(result, seconds, count);
  return run->work->kind == WORK_MALLOC || run->succeeded ? GCOLOR_OK : sum_colorings(run, &result->checksum, error);
}

gcolor_status time_workload(study_setup *bench, const workload *work, study_result *result, gcolor_error *error) {
  experiment run = {.bench = bench, .work = work, .ants = result->threads};
  if (work->kind == WORK_MALLOC) return repeat(&run, result, error);
  backend *device = bench->device;
  const colony_shape shape = workload_shape(bench, work, run.ants);
  run.orders = new_array(run.ants, sizeof *run.orders);
  run.outcomes = new_array(run.ants, sizeof *run.outcomes);
  run.transfer = new_array(shape.graph->vertices, sizeof *run.transfer);
  gcolor_status status = run.orders && run.outcomes && run.transfer
                             ? colony_slab_create(device, &shape, &run.slab, error)
                             : OUT_OF_MEMORY(error, "giving the ants orders");
  if (status == GCOLOR_OK) status = lay_pheromone(&run, error);
  if (status == GCOLOR_OK) status = repeat(&run, result, error);
  device->calls->release(device, &run.slab.memory);
  free(run.orders);
  free(run.outcomes);
  free(run.transfer);
  return status;
}

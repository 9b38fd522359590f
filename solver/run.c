#include "solver/run.h"

#include "base/arrays.h"
#include "base/clock.h"
#include "solver/sharing.h"
#include "solver/verify.h"

#ifdef _OPENMP
#include <omp.h>
#endif

static const double tick_seconds = 0.05;

double run_seconds(const solver_run *run) { return clock_seconds() - run->started; }

static void announce(solver_run *run, gcolor_event event) {
  run->result->seconds = run->last_event = run_seconds(run);
  if (!run->callback || !run->callback(event, run->result, run->user)) return;
  run->interrupted = true;
  if (run->halt == STOP_RUNNING) run->halt = STOP_SIGNAL;
}

void run_note(solver_run *run, const char *text) {
  run->result->note = text;
  announce(run, GCOLOR_EVENT_NOTE);
  run->result->note = NULL;
}

bool run_halted(solver_run *run) {
  share_results(run);
  if (run->halt != STOP_RUNNING) return true;
  const double now = run_seconds(run);
  if (run->options.generations && run->generations >= run->options.generations)
    run->halt = STOP_GENERATIONS;
  else if (now >= options_time_limit(&run->options))
    run->halt = STOP_TIME;
  else if (now - run->last_event >= tick_seconds)
    announce(run, GCOLOR_EVENT_TICK);
  return run->halt != STOP_RUNNING;
}

static bool is_halted(void *context) { return run_halted(context); }

stop_request run_halting(solver_run *run) { return (stop_request){is_halted, run}; }

static bool is_interrupted(void *context) {
  solver_run *run = context;
  if (!run->interrupted && run_seconds(run) - run->last_event >= tick_seconds) announce(run, GCOLOR_EVENT_TICK);
  return run->interrupted;
}

stop_request run_interruption(solver_run *run) { return (stop_request){is_interrupted, run}; }

/* While the device starts, the time limit's clock stands still. */
static bool colony_must_stop(void *user) {
  solver_run *run = user;
  if (!run->colony_is_moot) return run->halt != STOP_RUNNING;
  return run_halted(run) || run->colony_is_moot(run->moot_context);
}

static void pass_on_note(void *user, const char *text) { run_note(user, text); }

static gcolor_status check_gpu(const gcolor_options *options, gcolor_error *error) {
  int count = 0;
  device_info info;
  TRY(gpu_count(&count, error));
  return gpu_describe((int)options->device, &info, error);
}

gcolor_status run_begin(solver_run *run, const gcolor_graph *graph, const gcolor_options *options,
                        gcolor_callback callback, void *user, gcolor_error *error) {
  *run = (solver_run){.options = options ? *options : options_default(),
                      .callback = callback,
                      .user = user,
                      .observer = {colony_must_stop, pass_on_note, run}};
  run->target = (int32_t)run->options.colors;
  TRY(options_check(&run->options, error));
  if (run->options.backend == BACKEND_GPU) TRY(check_gpu(&run->options, error));
  run->started = clock_seconds();
  TRY(problem_create(graph, &run->options, &run->posed, error));
  run->result = calloc(1, sizeof *run->result);
  if (run->result) {
    run->result->items = run->posed.items;
    run->result->coloring = new_ints(run->posed.items);
    run->result->clique = new_ints(0);
  }
  return run->result && run->result->coloring && run->result->clique ? GCOLOR_OK : OUT_OF_MEMORY(error, "starting");
}

stop_reason run_outcome(const solver_run *run) {
  const gcolor_result *result = run->result;
  if (result->colors == 0 && result->items > 0) return STOP_RUNNING;
  if (run->target && result->lower_bound > run->target) return STOP_IMPOSSIBLE;
  if (result->colors == result->lower_bound) return STOP_OPTIMAL;
  return result->colors <= run->target ? STOP_TARGET : STOP_RUNNING;
}

/* OpenMP's workers would outlive the call, and hang a caller that forks. This ends those of this thread only. */
void run_close_device(solver_run *run) {
  if (!run->device) return;
  colony_close_backend(run->device);
  run->device = NULL;
#ifdef _OPENMP
  (void)omp_pause_resource_all(omp_pause_soft);
#endif
}

gcolor_result *run_end(solver_run *run, gcolor_status status) {
  gcolor_result *result = run->result;
  if (result) result->seconds = run_seconds(run);
  run_close_device(run);
  problem_destroy(&run->posed);
  if (!result || (result->colors == 0 && status != GCOLOR_OK)) {
    gcolor_result_destroy(result);
    return NULL;
  }
  result->stop = status != GCOLOR_OK ? STOP_ERROR : run_outcome(run);
  if (result->stop == STOP_RUNNING) result->stop = run->halt;
  return result;
}

gcolor_status run_open_device(solver_run *run, gcolor_error *error) {
  if (run->device) return GCOLOR_OK;
  const double before = run_seconds(run);
  const gcolor_status status =
      colony_open_backend(&run->options, &run->observer, &run->result->colony, &run->device, error);
  run->started = clock_seconds() - before;
  run->last_event = before;
  return status;
}

gcolor_status run_accept_coloring(solver_run *run, const int32_t *colors, gcolor_error *error) {
  gcolor_result *result = run->result;
  coloring_verdict verdict;
  TRY(verify_coloring(run->posed.graph, &run->options, colors, &verdict, error));
  if (!verdict.proper || verdict.highest < result->lower_bound)
    return FAIL(error, GCOLOR_IMPROPER, "a coloring with %d colors failed its check: this is a bug in gcolor",
                verdict.highest);
  if (verdict.highest != result->colors) result->to_best = run_seconds(run);
  copy_ints(result->coloring, colors, result->items);
  result->colors = verdict.highest;
  announce(run, GCOLOR_EVENT_COLORING);
  return GCOLOR_OK;
}

void run_raise_bound(solver_run *run, int32_t bound, bound_source source) {
  if (bound <= run->result->lower_bound) return;
  run->result->lower_bound = bound;
  run->result->bound_from = source;
  if (run->result->colors > 0) announce(run, GCOLOR_EVENT_BOUND);
}

gcolor_status run_offer_clique(solver_run *run, clique_view clique, gcolor_error *error) {
  gcolor_result *result = run->result;
  if (clique.size <= result->clique_size) return GCOLOR_OK;
  fault_list strangers;
  TRY(verify_clique(run->posed.graph, &run->options, clique.members, clique.size, &strangers, error));
  if (strangers.count > 0)
    return FAIL(error, GCOLOR_IMPROPER, "a clique of %d failed its check: this is a bug in gcolor", clique.size);
  int32_t *members = new_ints(clique.size);
  if (!members) return OUT_OF_MEMORY(error, "storing a clique");
  copy_ints(members, clique.members, clique.size);
  free(result->clique);
  result->clique = members;
  result->clique_size = (int32_t)sort_distinct(members, clique.size);
  if (clique.size == result->lower_bound) result->bound_from = BOUND_CLIQUE; /* the evidence that anyone can check */
  run_raise_bound(run, clique.size, BOUND_CLIQUE);
  return GCOLOR_OK;
}

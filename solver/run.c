#include "solver/run.h"

#include "base/arrays.h"
#include "base/cores.h"
#include "base/tuning.h"
#include "solver/problem/room.h"
#include "solver/problem/timetable.h"

#include <math.h>

double run_seconds(const solver_run *run) { return clock_seconds() - run->started; }

double run_deadline(const solver_run *run) {
  return fmin(fmin(run->stage_limit, run->turn_limit), run->improved_at + run->options.patience);
}

double run_seconds_left(const solver_run *run) {
  const double deadline = run_deadline(run);
  return run->options.generations || !isfinite(deadline) ? 0 : fmax(deadline - run_seconds(run), 1e-6);
}

/* Never lengthens the run. */
static void limit_time(solver_run *run, double from, double seconds) {
  const double share = wants_evenness(run->posed.wanted) && !run->is_evening ? 1 - BALANCING_SHARE : 1;
  run->result->time_limit = fmin(run->result->time_limit, from + seconds);
  run->stage_limit = fmin(run->stage_limit, from + seconds * share);
}

static bool callback_asks_to_stop(solver_run *run, gcolor_event event) {
  backend *device = run->device && run->device->calls->leave && run->reentry == GCOLOR_OK ? run->device : NULL;
  if (device) device->calls->leave(device);
  const bool were_kept = keep_workers(true);
  const bool asks = run->callback(event, run->result, run->user);
  keep_workers(were_kept);
  if (device) run->reentry = device->calls->enter(device, &run->reentry_error);
  return asks || run->reentry != GCOLOR_OK;
}

/* One that there is no memory for is left out. */
static void note_milestone(gcolor_result *result) {
  if (result->colors == 0 || !RESERVE(result->history, 1) || !result->history.data) return;
  gcolor_milestone *now = result->history.data + result->history.count;
  *now = (gcolor_milestone){result->seconds, result->colors, result->lower_bound, result->clashes};
  result->history.count += result->history.count == 0 || now->colors != now[-1].colors ||
                           now->lower_bound != now[-1].lower_bound || now->clashes != now[-1].clashes;
}

void run_announce(solver_run *run, gcolor_event event) {
  run->result->seconds = run->last_event = run_seconds(run);
  note_milestone(run->result);
  if (!run->callback || !callback_asks_to_stop(run, event)) return;
  run->interrupted = true;
  if (run->halt == STOP_RUNNING) run->halt = STOP_SIGNAL;
}

void run_tick(solver_run *run) {
  const double seconds_between_ticks = 0.05;
  if (!run->interrupted && run_seconds(run) - run->last_event >= seconds_between_ticks)
    run_announce(run, GCOLOR_EVENT_TICK);
}

void run_halt_by_clock(solver_run *run) {
  if (!run_halted(run)) run->halt = run_deadline(run) < run->stage_limit ? STOP_PATIENCE : STOP_TIME;
}

/* Halts the run as well, so that nothing goes on from work that was cut short, though a gain puts the deadline off. */
static bool poll_for_end_of_grace(void *context) {
  solver_run *run = context;
  run_tick(run);
  const bool is_overdue =
      run->result->colors > 0 && run_seconds(run) >= fmax(run_deadline(run), run->first_colored_at) + GRACE_SECONDS;
  if (is_overdue) run_halt_by_clock(run);
  return is_overdue || run->interrupted;
}

stop_request run_finishing(solver_run *run) { return (stop_request){poll_for_end_of_grace, run}; }

void run_note(solver_run *run, const char *text) {
  run->result->note = text;
  run_announce(run, GCOLOR_EVENT_NOTE);
  run->result->note = NULL;
}

static void pass_on_note(void *run, const char *text) { run_note(run, text); }

gcolor_status run_begin(solver_run *run, const gcolor_graph *graph, const gcolor_options *options,
                        gcolor_callback callback, void *user, gcolor_error *error) {
  *run = (solver_run){.options = options ? *options : options_default(),
                      .callback = callback,
                      .user = user,
                      .turn_limit = INFINITY,
                      .turn_steps = INT64_MAX};
  TRY(options_check(&run->options, error));
  const double seconds = options_time_limit(&run->options);
  if (run->options.backend == BACKEND_GPU && seconds > 0)
    TRY(gpu_describe((int)run->options.device, &(device_info){0}, error));
  run->started = clock_seconds();
  problem_variant variant;
  TRY(options_variant(&run->options, graph->columns > 0, &variant, error));
  TRY(check_room_to_solve(graph, variant, error));
  options_fit_to_items(&run->options, count_items(graph, variant));
  TRY(problem_create(graph, &run->options, &run->posed, error));
  run->result = calloc(1, sizeof *run->result);
  if (run->result) {
    run->result->time_limit = run->stage_limit = INFINITY;
    limit_time(run, 0, seconds);
    run->result->items = run->posed.items;
    run->result->coloring = new_ints(run->posed.items);
    run->result->clique = new_ints(0);
    run->result->slots = run->posed.wanted.slots;
    run->result->wants_balance = run->options.balance;
    if (run->result->slots) run->result->loads = new_array(run->result->slots, sizeof *run->result->loads);
    run_count_as_even(run, run->result->slots ? 0 : 1);
  }
  const gcolor_result *result = run->result;
  const bool ready = result && result->coloring && result->clique && (result->loads || !result->slots);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, "starting");
}

static stop_reason verdict_so_far(const solver_run *run) {
  if (run->result->colors == 0) return run->result->items == 0 ? STOP_OPTIMAL : STOP_RUNNING;
  return objective_outcome(run->posed.wanted, run->best, run->result->lower_bound, run->result->clash_bound);
}

stop_reason run_outcome(const solver_run *run) {
  const stop_reason verdict = run->is_evening && !run->result->is_even ? STOP_RUNNING : verdict_so_far(run);
  return verdict == STOP_IMPOSSIBLE && run->best.colors > run->result->lower_bound ? STOP_RUNNING : verdict;
}

int32_t run_target(const solver_run *run) {
  return run->posed.wanted.target < run->result->lower_bound ? 0 : run->posed.wanted.target;
}

void run_close_device(solver_run *run) {
  if (!run->device) return;
  run->device->calls->close(run->device);
  run->device = NULL;
}

static stop_reason why_uneven(const solver_run *run) {
  if (!wants_evenness(run->posed.wanted) || run->result->is_even) return STOP_RUNNING;
  if (run->interrupted) return STOP_SIGNAL;
  if (is_out_of_budget(run->halt)) return run->halt;
  return run->is_evening ? STOP_STALLED : STOP_RUNNING;
}

gcolor_result *run_end(solver_run *run, gcolor_status status) {
  gcolor_result *result = run->result;
  if (result) {
    result->seconds = run_seconds(run);
    result->stop = status != GCOLOR_OK ? STOP_ERROR : verdict_so_far(run);
    if (result->stop == STOP_RUNNING) result->stop = run->is_evening && !run->interrupted ? run->first_halt : run->halt;
    result->evening_stop = why_uneven(run);
    /* A timetable is optimal only with its loads, and a coloring by its colors alone. */
    if (result->slots && result->stop == STOP_OPTIMAL && result->evening_stop != STOP_RUNNING)
      result->stop = result->evening_stop;
  }
  run_close_device(run);
  dismiss_workers();
  problem_destroy(&run->posed);
  if (status == GCOLOR_OK || (result && result->colors > 0)) return result;
  gcolor_result_destroy(result);
  return NULL;
}

gcolor_status run_open_device(solver_run *run, gcolor_error *error) {
  if (run->device) return GCOLOR_OK;
  const double before = run_seconds(run);
  const backend setup = {.options = &run->options, .report = &run->result->search, .note = pass_on_note, .user = run};
  const gcolor_status status = open_backend(&setup, &run->device, error);
  run->started = clock_seconds() - before;
  run->last_event = before;
  return status;
}

void run_begin_turn(solver_run *run, double seconds) {
  const bool is_counted = run->options.generations > 0 && isfinite(seconds);
  if (is_out_of_budget(run->halt)) run->halt = run->interrupted ? STOP_SIGNAL : STOP_RUNNING;
  run->turn_limit = is_counted ? (double)INFINITY : run_seconds(run) + seconds;
  run->turn_steps = is_counted ? run->steps + (int64_t)ceil(seconds / NOMINAL_STEP_SECONDS) : INT64_MAX;
}

void run_begin_finishing_turn(solver_run *run) {
  run_begin_turn(run, INFINITY);
  if (!run_halted(run)) run->halt = STOP_TIME;
}

void run_count_as_even(solver_run *run, int64_t spread) {
  gcolor_result *result = run->result;
  run->even_spread = spread;
  result->is_even =
      wants_evenness(run->posed.wanted) && (result->colors > 0 || result->items == 0) && result->spread <= spread;
}

/* Some graphs have no even coloring, and nothing proves it. So a run without any budget gets one here. */
bool run_begin_evening(solver_run *run) {
  if (!wants_evenness(run->posed.wanted) || run->result->is_even || (run->peers && !run->peers->leads)) return false;
  run->is_evening = true;
  run->first_halt = run->halt;
  run->halt = run->interrupted ? STOP_SIGNAL : STOP_RUNNING;
  run->peers = NULL;
  run->steps = 0;
  run->stage_limit = run->result->time_limit;
  run->improved_at = run_seconds(run);
  if (!run->options.generations && !isfinite(run_deadline(run)))
    limit_time(run, run->improved_at, fmax(run->improved_at, SECONDS_WITHOUT_BUDGET));
  return true;
}

static void keep_coloring(solver_run *run, const int32_t *colors, coloring_score worth) {
  gcolor_result *result = run->result;
  const bool is_first = result->colors == 0, was_even = result->is_even;
  const bool is_gain = result->slots ? worth.clashes != result->clashes : worth.colors != result->colors;
  run->best = worth;
  run->improved_at = run_seconds(run);
  copy_on_cores(run->options.jobs, result->coloring, colors, result->items, 0);
  result->colors = worth.colors;
  result->clashes = worth.clashes;
  result->spread = worth.spread;
  if (result->slots) measure_loads(&run->posed, colors, result->loads);
  run_count_as_even(run, run->even_spread);
  if (is_first) run->first_colored_at = run->improved_at;
  if (is_first || is_gain || result->is_even > was_even) result->to_best = run->improved_at;
}

gcolor_status run_offer_coloring(solver_run *run, const int32_t *colors, gcolor_error *error) {
  const gcolor_result *result = run->result;
  const objective wanted = run->posed.wanted;
  const coloring_score at_best = {highest_of(colors, result->items), 0, 0};
  if (result->colors > 0 && !score_beats(wanted, run->is_evening, at_best, run->best)) return GCOLOR_OK;
  coloring_verdict verdict;
  TRY(verify_coloring(&run->posed, colors, &verdict, error));
  const coloring_score worth = verdict.worth;
  if (!verdict.proper || worth.clashes < result->clash_bound ||
      (worth.clashes == 0 && worth.colors < result->lower_bound))
    return FAIL(error, GCOLOR_IMPROPER, "a coloring with %d colors failed its check: this is a bug in gcolor",
                worth.colors);
  if (result->colors > 0 && !score_beats(wanted, run->is_evening, worth, run->best)) return GCOLOR_OK;
  keep_coloring(run, colors, worth);
  run_announce(run, GCOLOR_EVENT_COLORING);
  return GCOLOR_OK;
}

static gcolor_status store_items(vertex_set items, int32_t **stored, int32_t *size, gcolor_error *error) {
  int32_t *copy = new_ints(items.size);
  if (!copy) return OUT_OF_MEMORY(error, "storing a bound");
  copy_ints(copy, items.members, *size = items.size);
  free(*stored);
  *stored = copy;
  return GCOLOR_OK;
}

/* A run that must be repeatable counts the seconds at the nominal rate. */
static void cut_budget_short(solver_run *run) {
  const int64_t last_step = run->steps + (int64_t)(SECONDS_AFTER_REFUTATION / NOMINAL_STEP_SECONDS);
  if (run->options.generations == 0)
    limit_time(run, run_seconds(run), SECONDS_AFTER_REFUTATION);
  else if (run->options.generations > last_step)
    run->options.generations = last_step;
}

static bool is_larger_clique(const gcolor_result *result, color_bound bound) {
  return bound.source == BOUND_CLIQUE && bound.colors > result->clique_size;
}

gcolor_status refuse_false_bound(int32_t colors, gcolor_error *error) {
  return FAIL(error, GCOLOR_IMPROPER, "a lower bound of %d failed its check: this is a bug in gcolor", colors);
}

gcolor_status run_offer_bound(solver_run *run, color_bound bound, gcolor_error *error) {
  const gcolor_result *result = run->result;
  if (!is_larger_clique(result, bound) && bound.colors <= result->lower_bound) return GCOLOR_OK;
  work_meter meter = {.request = result->colors > 0 ? run_finishing(run) : NEVER_STOP};
  const bool holds = bound_holds(&run->posed, &bound, &meter);
  if (meter.stopped) return GCOLOR_OK;
  return holds ? run_take_checked_bound(run, bound, error) : refuse_false_bound(bound.colors, error);
}

gcolor_status run_take_checked_bound(solver_run *run, color_bound bound, gcolor_error *error) {
  gcolor_result *result = run->result;
  const bool larger_clique = is_larger_clique(result, bound), higher = bound.colors > result->lower_bound;
  if (!larger_clique && !higher) return GCOLOR_OK;
  if (larger_clique) {
    TRY(store_items(bound.witness, &result->clique, &result->clique_size, error));
    sort_distinct(result->clique, result->clique_size);
  }
  /* A clique also replaces a bound that is only as high, as the witness that anyone can check. */
  if (bound.colors < result->lower_bound) return GCOLOR_OK;
  if (!bound_keep(&result->certificate, bound, NULL)) return OUT_OF_MEMORY(error, "storing a bound");
  result->lower_bound = bound.colors;
  if (higher) run->improved_at = run_seconds(run);
  if (run_target(run) != run->posed.wanted.target) cut_budget_short(run);
  if (higher && result->colors > 0) run_announce(run, GCOLOR_EVENT_BOUND);
  return GCOLOR_OK;
}

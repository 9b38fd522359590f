#include "solver/loads/pursuit.h"

#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/descent.h"
#include "solver/loads/exhaustive.h"
#include "solver/loads/greedy.h"
#include "solver/poll.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct {
  pursuit_goal goal;
  load_range wanted;
  load_search *search; /* null until it is needed */
  int32_t *seed;       /* the latest, from which the ants start */
  int32_t *best;       /* the best placement in these classes, if `has_best` */
  bool has_best;
  load_range held; /* its loads */
  int64_t work_for_seed;
  bool has_left_work;
  int32_t *placed, *colors;
  int64_t *loads;
} pursuit;

static bool is_reached(const pursuit *state) {
  const solver_run *run = state->goal.run;
  if (!state->goal.evens) return run_outcome(run) != STOP_RUNNING;
  return run->result->is_even || (state->has_best && spread_of(state->held) <= spread_of(state->wanted));
}

static bool goes_on(const pursuit *state) { return !is_reached(state) && !run_halted(state->goal.run); }

/* A timetable's best is the run's. The run may prefer a coloring with another number of classes to this one's best. */
static void follow_run(pursuit *state) {
  const gcolor_result *result = state->goal.run->result;
  if (result->colors == 0 || !result->slots) return;
  classes_from_colors(state->goal.classes, result->coloring, state->best);
  state->held = weigh_classes(state->goal.classes, state->best, state->loads);
  state->has_best = true;
}

/* The placement keeps the hard limits. Without slots it has no clash either, and counts once it uses every class. */
static gcolor_status offer(pursuit *state, const int32_t *placed, gcolor_error *error) {
  const class_problem *classes = state->goal.classes;
  if (!classes->posed->wanted.slots) {
    const load_range range = weigh_classes(classes, placed, state->loads);
    if (state->has_best && spread_of(range) >= spread_of(state->held)) return GCOLOR_OK;
    copy_ints(state->best, placed, classes->posed->items);
    state->held = range;
    state->has_best = true;
    if (range.least == 0) return GCOLOR_OK;
  }
  colors_from_classes(classes, placed, state->colors);
  TRY(run_offer_coloring(state->goal.run, state->colors, error));
  follow_run(state);
  return GCOLOR_OK;
}

/* The seed keeps the hard limits, and has been offered. */
static gcolor_status improve_seed(pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  work_meter meter = {.request = run_finishing(run)};
  if (is_reached(state) || poll_every(&meter, 0)) return GCOLOR_OK;
  TRY(improve_greedily(state->goal.classes, state->goal.evens ? &state->wanted : NULL, (uint64_t)run->options.seed,
                       state->work_for_seed, &meter, state->seed, error));
  state->has_left_work |= meter.work >= state->work_for_seed;
  return offer(state, state->seed, error);
}

static gcolor_status sow_result(pursuit *state, gcolor_error *error) {
  const gcolor_result *result = state->goal.run->result;
  classes_from_colors(state->goal.classes, result->coloring, state->seed);
  follow_run(state);
  if (!result->slots) TRY(offer(state, state->seed, error));
  return improve_seed(state, error);
}

/* Completes and improves the seed, which a timetable's capacity may still refuse. */
static gcolor_status sow(pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  const class_problem *classes = state->goal.classes;
  work_meter meter = {.request = state->has_best ? run_finishing(run) : NEVER_STOP};
  bool fits = true;
  if (classes->posed->wanted.slots) TRY(place_greedily(classes, &meter, state->seed, &fits, error));
  if (meter.stopped) copy_ints(state->seed, state->best, classes->posed->items);
  if (!fits) return GCOLOR_OK;
  TRY(offer(state, state->seed, error));
  return improve_seed(state, error);
}

static gcolor_status sow_plain(pursuit *state, gcolor_error *error) {
  const plain_coloring *plain = state->goal.plain;
  for (int32_t item = 0; item < state->goal.classes->posed->items; item++)
    state->seed[item] = plain->coloring[item] < state->goal.classes->count ? plain->coloring[item] : UNPLACED;
  TRY(sow(state, error));
  if (state->search) load_search_seed(state->search, state->seed, plain->colors <= state->goal.classes->count);
  return GCOLOR_OK;
}

static gcolor_status keep_plain(void *context, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  (void)error;
  const pursuit *state = context;
  plain_coloring *plain = state->goal.plain;
  if (plain->colors > 0 && colors >= plain->colors) return GCOLOR_OK;
  copy_ints(plain->coloring, coloring, state->goal.classes->posed->items);
  plain->colors = colors;
  return GCOLOR_OK;
}

static gcolor_status bound_clashes(const pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  gcolor_result *result = run->result;
  int64_t weight = 0;
  if (!result->slots || result->lower_bound <= result->slots) return GCOLOR_OK;
  TRY(least_clashes(state->goal.classes, (vertex_set){result->clique, result->clique_size}, result->lower_bound,
                    &weight, error));
  if (weight > result->clash_bound) result->clash_bound = weight;
  return GCOLOR_OK;
}

/* Once there must be clashes, fewer colors make no better start. */
static bool descent_may_help(const pursuit *state) {
  const plain_coloring *plain = state->goal.plain;
  const int32_t bound = state->goal.run->result->lower_bound, classes = state->goal.classes->count;
  if (!plain->may_improve || state->goal.is_brief || bound > classes) return false;
  return plain->colors == 0 || (plain->colors > bound && (!state->goal.evens || plain->colors <= classes));
}

/* Ants that even unequal sizes start from the best placement, and have little use for a seed. */
static double descent_share(const pursuit *state, bool has_gained) {
  const class_problem *classes = state->goal.classes;
  if (state->goal.evens && classes->total_size != classes->posed->items) return FAR_DESCENT_SHARE;
  if (has_gained) return GAINING_DESCENT_SHARE;
  const bool is_near = state->goal.plain->colors <= classes->count + 1 + classes->count / NEAR_PART_OF_SLOTS;
  return is_near ? NEAR_DESCENT_SHARE : FAR_DESCENT_SHARE;
}

/* Lifts the limit of a turn, and halts the run if its own budget is spent. */
static void end_turn(solver_run *run) {
  run_begin_turn(run, INFINITY);
  run_poll(run);
}

/* Lasts for the turn that has begun. */
static gcolor_status descend_and_sow(pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  plain_coloring *plain = state->goal.plain;
  const int32_t before = plain->colors, classes = state->goal.classes->count;
  const int32_t target = before == 0 || before > classes ? classes : 0;
  copy_ints(state->placed, plain->coloring, run->posed.items);
  const descent_goal goal = {.graph = state->goal.classes->conflicts,
                             .start = before > 0 ? state->placed : NULL,
                             .clique = plain->clique,
                             .target = target,
                             .enough = larger(target, run->result->lower_bound),
                             .useless_above = classes,
                             .on_coloring = keep_plain,
                             .context = state};
  TRY(descend(run, &goal, error));
  end_turn(run);
  TRY(bound_clashes(state, error));
  return plain->colors != before && !run->interrupted ? sow_plain(state, error) : GCOLOR_OK;
}

static gcolor_status start_search(pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  TRY(run_open_device(run, error));
  TRY(load_search_create(run->device, state->goal.classes, &state->search, error));
  load_search_seed(state->search, state->seed, true);
  if (state->has_best && run->result->slots) load_search_seed(state->search, state->best, false);
  return GCOLOR_OK;
}

/* A small graph has few colorings to visit. */
static bool has_given_up(const pursuit *state) {
  const int64_t items = state->goal.classes->posed->items;
  return state->goal.evens &&
         load_search_idle_steps(state->search) >= LEAST_IDLE_SLICES + items * items / PAIRS_PER_IDLE_SLICE;
}

static gcolor_status search_for(pursuit *state, double seconds, gcolor_error *error) {
  solver_run *run = state->goal.run;
  search_report *report = &run->result->search;
  (void)snprintf(report->activity, sizeof report->activity, "%s", state->goal.evens ? "balancing" : "");
  run_begin_turn(run, seconds);
  while (goes_on(state) && !has_given_up(state)) {
    const bool evens = state->goal.evens;
    const load_goal goal = {state->wanted, evens ? run->result->clashes : run->result->clash_bound,
                            evens ? state->best : NULL, state->held};
    bool found = false;
    TRY(load_search_step(state->search, &goal, run_halting(run), state->placed, &found, error));
    if (found) TRY(offer(state, state->placed, error));
    run->steps++;
    run_poll(run);
  }
  report->activity[0] = '\0';
  end_turn(run);
  return GCOLOR_OK;
}

static bool may_exhaust(const pursuit *state) { return !state->goal.evens && can_be_exhausted(state->goal.classes); }

static gcolor_status exhaust_for(pursuit *state, double seconds, gcolor_error *error) {
  solver_run *run = state->goal.run;
  const int64_t held = state->has_best ? run->result->clashes : INT64_MAX;
  exhaustion best = {.clashes = held, .placed = state->placed};
  TRY(exhaust_placements(state->goal.classes, (int64_t)(seconds * 1e9), run_halting(run), &best, error));
  if (best.clashes < held) TRY(offer(state, best.placed, error));
  if (best.is_complete && best.clashes == INT64_MAX)
    return FAIL(error, GCOLOR_BAD_INPUT, "no way to spread these sizes over %d slots meets --capacity %" PRId64 "%s",
                state->goal.classes->count, state->goal.classes->capacity,
                has_lists(&run->posed) ? " and the fixed slots" : "");
  if (best.is_complete) run->result->clash_bound = best.clashes;
  return GCOLOR_OK;
}

static gcolor_status refuse_search(const pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  if (!state->goal.evens)
    return FAIL(error, GCOLOR_NO_MEMORY, "the search for fewer clashes has no room for a table of %d items by %d slots",
                run->posed.items, state->goal.classes->count);
  if (!state->goal.is_brief) run_note(run, "there is no room for the search that would even the classes further");
  return GCOLOR_OK;
}

/* The turns double, so that starting the descent or the exhaustive search anew costs a part of its time at most. */
static gcolor_status take_turns(pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  if (goes_on(state) && !load_search_is_possible(state->goal.classes)) return refuse_search(state, error);
  bool has_gained = true;
  for (int turn = 0; goes_on(state); turn++) {
    const double seconds = ldexp(FIRST_TURN_SECONDS, turn);
    if (may_exhaust(state)) TRY(exhaust_for(state, seconds * EXHAUSTIVE_SHARE, error));
    if (!goes_on(state)) break;
    const gcolor_status started = state->search ? GCOLOR_OK : start_search(state, error);
    if (started == GCOLOR_NO_MEMORY && state->goal.evens) return refuse_search(state, error);
    TRY(started);
    const bool has_rival = descent_may_help(state) || may_exhaust(state);
    TRY(search_for(state, has_rival || state->goal.is_brief ? seconds : (double)INFINITY, error));
    if (!goes_on(state) || !has_rival) break;
    if (!descent_may_help(state)) continue;
    const int32_t before = state->goal.plain->colors;
    const double share = descent_share(state, has_gained);
    const double left = run_seconds_left(run);
    run_begin_turn(run, fmin(seconds * share, left > 0 ? left / 2 : (double)INFINITY));
    TRY(descend_and_sow(state, error));
    has_gained = state->goal.plain->colors != before;
  }
  return GCOLOR_OK;
}

/* DSATUR's coloring may have no clash at all, so it comes before any long work on the greedy's. On a large graph
   only the better of the two is improved to the end. */
static gcolor_status sow_timetable(pursuit *state, gcolor_error *error) {
  solver_run *run = state->goal.run;
  state->work_for_seed = FIRST_GREEDY_WORK;
  fill_ints(state->seed, run->result->items, UNPLACED);
  TRY(run->result->colors > 0 ? sow_result(state, error) : sow(state, error));
  if (run->interrupted || is_reached(state)) return GCOLOR_OK;
  run_begin_finishing_turn(run);
  TRY(descend_and_sow(state, error));
  state->work_for_seed = INT64_MAX;
  if (!state->has_left_work || run->interrupted) return GCOLOR_OK;
  TRY(sow_result(state, error));
  end_turn(run);
  return GCOLOR_OK;
}

static gcolor_status sow_first(pursuit *state, gcolor_error *error) {
  if (!state->goal.evens) return sow_timetable(state, error);
  return !state->goal.run->result->slots && state->goal.plain->colors > 0 ? sow_plain(state, error)
                                                                          : sow_result(state, error);
}

static gcolor_status run_pursuit(pursuit *state, gcolor_error *error) {
  const class_problem *classes = state->goal.classes;
  state->wanted = (load_range){0, classes->capacity};
  if (state->goal.evens) {
    TRY(evenest_range(classes, &state->wanted, error));
    const load_range reachable = range_around_hub(classes, state->wanted);
    if (state->goal.is_brief && spread_of(reachable) > spread_of(state->wanted)) return GCOLOR_OK;
    state->wanted = reachable;
  }
  TRY(sow_first(state, error));
  run_poll(state->goal.run);
  return take_turns(state, error);
}

gcolor_status pursue(const pursuit_goal *goal, gcolor_error *error) {
  const int64_t items = goal->classes->posed->items;
  int32_t *cells = new_ints(4 * items);
  pursuit state = {
      .goal = *goal, .work_for_seed = INT64_MAX, .loads = new_array(goal->classes->count, sizeof *state.loads)};
  gcolor_status status = cells && state.loads ? GCOLOR_OK : OUT_OF_MEMORY(error, "placing the items");
  if (status == GCOLOR_OK) {
    state.seed = cells;
    state.best = cells + items;
    state.placed = cells + 2 * items;
    state.colors = cells + 3 * items;
    status = run_pursuit(&state, error);
  }
  load_search_destroy(state.search);
  free(cells);
  free(state.loads);
  return status;
}

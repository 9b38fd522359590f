/* The stages that care for loads: a timetable, and even classes. */
#include "solver/stages.h"

#include "base/arrays.h"
#include "base/cores.h"
#include "solver/initial.h"
#include "solver/loads/pursuit.h"

#include <inttypes.h>

static gcolor_status fill_slots(pursuit_goal *goal, gcolor_error *error) {
  solver_run *run = goal->run;
  if (wants_evenness(run->posed.wanted)) {
    load_range evenest;
    TRY(evenest_range(goal->classes, &evenest, error));
    run_count_as_even(run, spread_of(evenest));
  }
  TRY(pursue(goal, error));
  TRY(share_last_results(run, error));
  if (run->result->colors == 0)
    return FAIL(error, GCOLOR_NOT_FOUND,
                "the run ended before any timetable met --capacity %" PRId64 ", where the sizes sum to %" PRId64 "%s",
                run->posed.wanted.capacity, goal->classes->total_size,
                run->halt == STOP_SIGNAL ? "" : "; try more slots, more capacity or a longer run");
  if (!run_begin_evening(run)) return GCOLOR_OK;
  goal->evens = true;
  return pursue(goal, error);
}

gcolor_status minimize_clashes(solver_run *run, const gcolor_graph *conflicts, vertex_set known, gcolor_error *error) {
  class_problem classes;
  plain_coloring plain = {.coloring = new_ints(run->posed.items), .clique = known, .may_improve = true};
  gcolor_status status = class_problem_create(&run->posed, conflicts, run->posed.wanted.slots, NULL, &classes, error);
  if (status == GCOLOR_OK && !plain.coloring) status = OUT_OF_MEMORY(error, "starting");
  if (status == GCOLOR_OK) status = fill_slots(&(pursuit_goal){run, &classes, &plain, false, false}, error);
  class_problem_destroy(&classes);
  free(plain.coloring);
  return status;
}

/* Without a plain coloring, the classes are the colors of the result. */
static gcolor_status even_out(pursuit_goal goal, const gcolor_graph *conflicts, int32_t count, gcolor_error *error) {
  class_problem classes;
  gcolor_status status = class_problem_create(&goal.run->posed, conflicts, count,
                                              goal.plain->colors ? NULL : goal.run->result->coloring, &classes, error);
  goal.classes = &classes;
  if (status == GCOLOR_OK) status = pursue(&goal, error);
  class_problem_destroy(&classes);
  return status;
}

/* Fewer colors than the target are tried briefly, in steps that double. */
static gcolor_status climb_to_target(solver_run *run, const gcolor_graph *conflicts, plain_coloring *plain,
                                     gcolor_error *error) {
  const int32_t fewest = plain->colors, most = smaller(run->posed.wanted.target, run->posed.items);
  pursuit_goal goal = {.run = run, .plain = plain, .evens = true, .is_brief = true};
  plain->may_improve = fewest > 0 && fewest <= most;
  for (int32_t added = 0; plain->may_improve && fewest + added < most; added = larger(1, 2 * added)) {
    TRY(even_out(goal, conflicts, fewest + added, error));
    if (run->result->is_even || run->interrupted) return GCOLOR_OK;
    if (run_halted(run)) break;
  }
  goal.is_brief = false;
  return even_out(goal, conflicts, plain->may_improve ? most : fewest, error);
}

gcolor_status even_out_classes(solver_run *run, const gcolor_graph *conflicts, vertex_set known, const int32_t *initial,
                               gcolor_error *error) {
  const gcolor_result *result = run->result;
  if (!run_begin_evening(run)) return GCOLOR_OK;
  plain_coloring plain = {.coloring = new_ints(result->items), .clique = known};
  if (!plain.coloring) return OUT_OF_MEMORY(error, "balancing");
  if (!has_lists(&run->posed)) {
    copy_on_cores(run->options.jobs, plain.coloring, result->coloring, result->items, -1);
    plain.colors = result->colors;
  }
  gcolor_status status = initial ? offer_initial(run, initial, error) : GCOLOR_OK;
  if (status == GCOLOR_OK && !result->is_even) status = climb_to_target(run, conflicts, &plain, error);
  free(plain.coloring);
  return status;
}

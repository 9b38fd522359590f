/* The run keeps no trace of its refutations: most formulas are never refuted, and their traces grow without end. */
#include "solver/bound/sat/refutation.h"

#include "base/arrays.h"
#include "solver/bound/sat/formula.h"
#include "solver/problem/conflict_graph.h"

static const char *const task = "writing the proof";

static bool poll_meter(void *context) {
  work_meter *meter = context;
  return poll_every(meter, 0);
}

typedef struct {
  FILE *stream;
  int matched; /* of "\n0\n", the empty clause on its line */
} proof_filter;

/* CaDiCaL may go on after the empty clause, and some checkers cannot read that. */
static ssize_t pass_until_refuted(void *cookie, const char *bytes, size_t size) {
  proof_filter *filter = cookie;
  size_t passed = 0;
  for (; passed < size && filter->matched < 3; passed++)
    filter->matched = bytes[passed] == "\n0\n"[filter->matched] ? filter->matched + 1 : bytes[passed] == '\n';
  (void)fwrite(bytes, 1, passed, filter->stream);
  return (ssize_t)size;
}

static gcolor_status refute(formula_plan plan, FILE *formula, FILE *proof, work_meter *meter, int32_t *scratch,
                            gcolor_error *error) {
  proof_filter filter = {proof, 1};
  FILE *filtered = fopencookie(&filter, "w", (cookie_io_functions_t){.write = pass_until_refuted});
  if (!filtered) return OUT_OF_MEMORY(error, task);
  coloring_formula *stated = formula_create(plan, INT32_MAX, filtered, (stop_request){poll_meter, meter});
  sat_answer answer = stated && formula_print(stated, formula) ? SAT_UNDECIDED : SAT_OUT_OF_MEMORY;
  while (answer == SAT_UNDECIDED && !meter->stopped) answer = formula_solve(stated, INT32_MAX, scratch, &(int32_t){0});
  formula_destroy(stated);
  (void)fclose(filtered);
  if (answer == SAT_REFUTED || meter->stopped) return GCOLOR_OK;
  if (answer == SAT_OUT_OF_MEMORY) return OUT_OF_MEMORY(error, task);
  return FAIL(error, GCOLOR_IMPROPER, "%d colors could not be refuted again: this is a bug in gcolor", plan.colors);
}

/* The part's vertices are in ascending order, as they were in the run, so that the formula is the same. */
static gcolor_status refute_part(const gcolor_graph *conflicts, const color_bound *bound, FILE *formula, FILE *proof,
                                 work_meter *meter, gcolor_error *error) {
  const int32_t size = bound->witness.size;
  int32_t *ascending = new_ints(size), *order = new_ints(size), *scratch = new_ints(conflicts->vertices);
  gcolor_graph *part = NULL;
  if (ascending && order && scratch) {
    rank_values(bound->witness.members, size, ascending, order);
    part = graph_induced(conflicts, ascending, size, scratch);
  }
  const formula_plan plan = {part, order, bound->detail.cells[0], bound->colors - 1};
  const gcolor_status status = part ? refute(plan, formula, proof, meter, scratch, error) : OUT_OF_MEMORY(error, task);
  gcolor_graph_destroy(part);
  free(ascending);
  free(order);
  free(scratch);
  return status;
}

gcolor_status write_refutation(const problem *posed, const color_bound *bound, FILE *formula, FILE *proof,
                               stop_request stop, bool *is_complete, gcolor_error *error) {
  work_meter meter = {.request = stop};
  gcolor_graph *made = NULL;
  *is_complete = false;
  if (has_groups(posed->variant)) TRY(conflict_graph(posed, stop, &made, error));
  if (has_groups(posed->variant) && !made) return GCOLOR_OK;
  const gcolor_status status = refute_part(made ? made : posed->graph, bound, formula, proof, &meter, error);
  gcolor_graph_destroy(made);
  *is_complete = status == GCOLOR_OK && !meter.stopped;
  return status;
}

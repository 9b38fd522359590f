#include "cli/verify/bound.h"

#include "base/arrays.h"
#include "base/error.h"
#include "output/units.h"
#include "solver/verify/clauses.h"

#include <math.h>
#include <string.h>

#define SAY(verdict, ...) extend_failure(&(verdict)->lines, __VA_ARGS__)
#define REFUSE_BOUND(verdict, ...) ((verdict)->is_refused = true, SAY(verdict, __VA_ARGS__))

static void say_proven(const bound_review *review, int32_t bound, const char *witness, int32_t size,
                       bound_verdict *verdict) {
  if (review->posed->wanted.slots)
    SAY(verdict, "at least %d slot%s without a clash", bound, plural(bound));
  else if (bound == review->colors)
    SAY(verdict, "optimal");
  else
    SAY(verdict, "lower bound %d", bound);
  SAY(verdict, ": the %s %s %s holds\n", witness, format_count(size).text, item_noun(&review->input->items, size));
}

static const char *const witness_names[BOUND_SOURCES] = {[BOUND_CLIQUE] = "clique of",
                                                         [BOUND_ODD_CYCLE] = "odd cycle of",
                                                         [BOUND_STAR] = "count of the edges among",
                                                         [BOUND_COUNTING] = "count of",
                                                         [BOUND_MYCIELSKI] = "Mycielski tower of",
                                                         [BOUND_FRACTIONAL] = "weighting of",
                                                         [BOUND_BRANCHING] = "tree of weightings of"};

/* A result may be checked without an option that only adds constraints. Its bound is then about another problem. */
static const char *missing_option(const problem *posed, const color_bound *bound) {
  if (bound->source == BOUND_STAR || bound->source == BOUND_EXHAUSTIVE)
    return posed->variant == COLOR_STAR ? NULL : "--star";
  return rests_on_lists(bound) && !posed->graph->first_allowed ? "--fixed" : NULL;
}

static void say_trusted(const color_bound *bound, bound_verdict *verdict) {
  SAY(verdict, "unchecked: the lower bound of %d rests on ", bound->colors);
  if (bound->source == BOUND_SAT && !rests_on_lists(bound))
    SAY(verdict, "a SAT refutation; solve with --sat-proof, and give its formula here with --cnf\n");
  else
    SAY(verdict, "%s, and comes with nothing that can be checked\n",
        bound->source == BOUND_EXHAUSTIVE ? "an exhaustive search" : "reasoning about the allowed colors");
}

typedef struct {
  clause_check *check;
  int64_t clauses, unsound_line;
} formula_review;

static void take_clause(void *context, const int32_t *literals, size_t count, int64_t line) {
  formula_review *formula = context;
  formula->clauses++;
  if (!formula->unsound_line && !clause_is_sound(formula->check, literals, count)) formula->unsound_line = line;
}

static gcolor_status review_formula(const bound_review *review, const color_bound *bound, bound_verdict *verdict,
                                    gcolor_error *error) {
  formula_review formula = {0};
  TRY(clause_check_create(review->posed, bound, &formula.check, error));
  const gcolor_status status = cnf_read(review->formula, take_clause, &formula, error);
  clause_check_destroy(formula.check);
  const int32_t size = bound->witness.size, colors = bound->colors - 1;
  const char *noun = item_noun(&review->input->items, size);
  if (formula.unsound_line)
    REFUSE_BOUND(verdict, "false evidence: line %s of the formula does not follow from coloring %s %s in %d color%s\n",
                 format_count(formula.unsound_line).text, format_count(size).text, noun, colors, plural(colors));
  else
    SAY(verdict,
        "the formula holds: its %s clauses follow from coloring %s %s in %d color%s\n"
        "unchecked: the lower bound of %d is proven once a DRAT checker accepts the formula's proof\n",
        format_count(formula.clauses).text, format_count(size).text, noun, colors, plural(colors), bound->colors);
  return status;
}

static bool poll_deadline(void *deadline) { return clock_seconds() >= *(double *)deadline; }

static gcolor_status review_witness(const bound_review *review, const color_bound *bound, bound_verdict *verdict,
                                    gcolor_error *error) {
  const char *option = missing_option(review->posed, bound);
  if (option) {
    SAY(verdict, "unchecked: the lower bound of %d is about the problem with %s; give that here too\n", bound->colors,
        option);
    return GCOLOR_OK;
  }
  double deadline = clock_seconds() + review->seconds;
  work_meter meter = {.request = {poll_deadline, &deadline}};
  const bool holds = bound_holds(review->posed, bound, &meter);
  if (meter.stopped && !poll_deadline(&deadline)) return OUT_OF_MEMORY(error, "checking the certificate");
  if (meter.stopped)
    REFUSE_BOUND(verdict, "unsupported: the certificate's check did not end in time; try a longer --time-limit\n");
  else if (!holds)
    REFUSE_BOUND(verdict, "false evidence: the %s certificate does not prove a lower bound of %d\n",
                 bound_source_names[bound->source], bound->colors);
  else if (review->formula)
    return review_formula(review, bound, verdict, error);
  else if (bound->colors > review->input->coloring.clique_size && witness_names[bound->source])
    say_proven(review, bound->colors, witness_names[bound->source], bound->witness.size, verdict);
  else if (bound->colors > review->input->coloring.clique_size)
    say_trusted(bound, verdict);
  return GCOLOR_OK;
}

static gcolor_status review_certificate(const bound_review *review, bound_verdict *verdict, gcolor_error *error) {
  const stored_coloring *stated = &review->input->coloring;
  const stored_certificate *given = &stated->certificate;
  color_bound bound = {given->bound, 0, {given->items, given->item_count}, {given->detail.data, 0}};
  bound.detail.count = given->detail.count > MOST_DETAIL_CELLS ? -1 : (int32_t)given->detail.count;
  int source = 0;
  while (source < BOUND_SOURCES && strcmp(bound_source_names[source], given->kind.text) != 0) source++;
  if (given->flaw.message[0]) {
    REFUSE_BOUND(verdict, "false evidence: the certificate is malformed: %s\n", given->flaw.message);
  } else if (source == BOUND_SOURCES) {
    REFUSE_BOUND(verdict, "unsupported: the certificate is of an unknown kind, '%s'\n", given->kind.text);
  } else if (stated->lower_bound > larger(given->bound, stated->clique_size)) {
    REFUSE_BOUND(verdict, "unsupported: the file states a lower bound of %.10g, and its certificate is for %d\n",
                 stated->lower_bound, given->bound);
  } else {
    bound.source = (bound_source)source;
    return review_witness(review, &bound, verdict, error);
  }
  return GCOLOR_OK;
}

static bool is_optimum_unfounded(const bound_review *review) {
  const stored_coloring *stated = &review->input->coloring;
  return stated->is_called_optimal && !review->posed->wanted.slots &&
         fmax(stated->lower_bound, larger(stated->certificate.bound, stated->clique_size)) < review->colors;
}

/* What the file's own coloring shows to be wrong. A timetable, which has loads, is optimal by its clashes. */
static void review_claims(const bound_review *review, bound_verdict *verdict) {
  const stored_coloring *stated = &review->input->coloring;
  const double highest = fmax(stated->lower_bound, stated->certificate.bound);
  if (!review->colors) return;
  if (highest > review->colors)
    REFUSE_BOUND(verdict, "false claim: the file states a lower bound of %.10g, and its coloring has %d color%s\n",
                 highest, review->colors, plural(review->colors));
  else if (is_optimum_unfounded(review) && !stated->loads && stated->certificate.is_given)
    REFUSE_BOUND(verdict, "unsupported: the file calls %d colors optimal, and its lower bound is %.10g\n",
                 review->colors, highest);
}

gcolor_status review_bound(const bound_review *review, bound_verdict *verdict, gcolor_error *error) {
  const stored_coloring *stated = &review->input->coloring;
  const stored_certificate *given = &stated->certificate;
  *verdict = (bound_verdict){0};
  if (review->formula && (strcmp(given->kind.text, bound_source_names[BOUND_SAT]) != 0 || !given->detail.count))
    return FAIL(error, GCOLOR_BAD_OPTION, "--cnf needs the JSON result of the run that wrote the formula");
  review_claims(review, verdict);
  if (verdict->is_refused) return GCOLOR_OK;
  if (stated->clique_size) say_proven(review, stated->clique_size, "clique of", stated->clique_size, verdict);
  if (given->is_given)
    TRY(review_certificate(review, verdict, error));
  else if (stated->lower_bound > stated->clique_size)
    SAY(verdict, "unchecked: the lower bound of %.10g comes with no certificate\n", stated->lower_bound);
  if (is_optimum_unfounded(review) && !verdict->is_refused)
    SAY(verdict, "unchecked: the file calls %d colors optimal, and has no bound that high\n", review->colors);
  return GCOLOR_OK;
}

/* Asks the SAT solver for a coloring with as many colors as the bound. Each refutation raises the bound, and costs far
   less than the next. The last either meets the best coloring or finds a better one. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/clique.h"
#include "solver/bound/method.h"
#include "solver/bound/sat/formula.h"

typedef struct {
  int32_t *order, clique_size;
  int32_t clique_basis;      /* the size of the largest clique when the order was chosen */
  int32_t refuted;           /* 0, or the most colors */
  coloring_formula *formula; /* null where it was refused */
  formula_plan plan;
  int64_t clause_budget, conflicts;
} sat_climb;

static void drop_formula(sat_climb *climb) {
  formula_destroy(climb->formula);
  climb->formula = NULL;
}

static void destroy(void *state) {
  sat_climb *climb = state;
  drop_formula(climb);
  free(climb->order);
}

/* Starts with what the graph has of the largest clique or, if the reductions broke that up, looks for a larger one. */
static bool choose_order(sat_climb *climb, const proof_goal *goal) {
  if (climb->clique_basis == goal->largest_clique) return true;
  if (!climb->order && !(climb->order = new_ints(goal->graph->vertices))) return false;
  clique_search *search = NULL;
  if (goal->clique.size < goal->largest_clique &&
      clique_search_create(goal->graph, goal->coloring, goal->colors, goal->clique, goal->stop, &search, NULL) ==
          GCOLOR_OK &&
      search)
    clique_search_advance(search, 5 * (int64_t)CLIQUE_SLICE, goal->stop);
  const vertex_set clique = search ? clique_search_best(search) : goal->clique;
  const bool is_chosen = choose_formula_order(goal->graph, clique, climb->order);
  if (is_chosen) {
    climb->clique_basis = goal->largest_clique;
    climb->clique_size = clique.size;
  }
  clique_search_destroy(search);
  return is_chosen;
}

static void pose_formula(sat_climb *climb, const proof_goal *goal, int32_t colors, int64_t clause_budget) {
  drop_formula(climb);
  climb->plan.colors = colors;
  climb->clause_budget = clause_budget;
  climb->conflicts = 0;
  if (!choose_order(climb, goal)) return;
  /* Of a clique with more members than colors, the formula finds that the next member has no color. */
  climb->plan = (formula_plan){goal->graph, climb->order, smaller(climb->clique_size, colors), colors};
  climb->formula = formula_create(climb->plan, clause_budget, NULL, goal->stop);
}

/* How far the solver gets depends on the clique, and not on the bounds of other methods. */
static int32_t reach_of(const sat_climb *climb, const proof_goal *goal) {
  return larger(goal->largest_clique, climb->refuted + 1);
}

static bool may_close(const sat_climb *climb, const proof_goal *goal) {
  const int32_t reached = reach_of(climb, goal);
  return goal->colors - reached <= larger(5, reached / 8);
}

static proof_prospect prospect(const void *state, const proof_goal *goal) {
  const sat_climb *climb = state;
  if (may_close(climb, goal)) {
    const bool was_refused =
        climb->plan.colors == colors_to_refute(goal) && !climb->formula && climb->clause_budget == MOST_CLAUSES;
    return was_refused || goal->graph->edges > MOST_CLAUSES ? PROSPECT_NONE : PROSPECT_CLOSING;
  }
  const bool is_spent =
      climb->plan.colors == goal->bound && (!climb->formula || climb->conflicts >= MOST_CONFLICTS_WITHOUT_HOPE);
  const bool is_outdone = goal->bound > reach_of(climb, goal) + 1;
  return is_spent || is_outdone || goal->graph->edges > MOST_CLAUSES_WITHOUT_HOPE ? PROSPECT_NONE : PROSPECT_NARROWING;
}

static void step(void *state, const proof_goal *goal, proof_finding *found) {
  sat_climb *climb = state;
  const bool has_hope = may_close(climb, goal);
  const int32_t trying = has_hope ? colors_to_refute(goal) : goal->bound;
  if (climb->plan.colors != trying || !climb->formula)
    pose_formula(climb, goal, trying, has_hope ? MOST_CLAUSES : MOST_CLAUSES_WITHOUT_HOPE);
  if (!climb->formula) return;
  int64_t conflicts = SAT_SLICE / (formula_clauses(climb->formula) + 100000);
  if (climb->conflicts == 0 && conflicts > FIRST_CONFLICTS) conflicts = FIRST_CONFLICTS;
  if (goal->is_patient && has_hope) conflicts += climb->conflicts;
  if (conflicts > INT32_MAX) conflicts = INT32_MAX;
  climb->conflicts += conflicts;
  const sat_answer answer = formula_solve(climb->formula, (int32_t)conflicts, found->coloring, &found->colors);
  found->is_starved = answer == SAT_OUT_OF_MEMORY;
  if (answer == SAT_REFUTED) {
    const color_bound bound = {
        trying + 1, BOUND_SAT, {climb->order, goal->graph->vertices}, {&climb->plan.clique_size, 1}};
    climb->refuted = trying;
    found->is_starved = !bound_keep(&found->bound, bound, NULL);
  }
}

const proof_method sat_method = {sizeof(sat_climb), prospect, step, destroy};

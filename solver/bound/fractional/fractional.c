/* The fractional bound as a method: column generation, an exact search whenever that promises a higher bound, and then
   branching where the gap is small. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/fractional/branching.h"
#include "solver/bound/method.h"

typedef struct {
  relaxation relaxed;
  int32_t *everyone;   /* the witness: 0, 1, 2 and so on. Null before the first step */
  int32_t seeded_with; /* the colors of the last coloring that was taken in */
  work_meter meter;
  int64_t next_proof; /* the work at which an exact search is due, though generation may promise more later */
  branching tree;
  bool has_given_up;
} fractional_search;

static void destroy(void *state) {
  fractional_search *search = state;
  relaxation_destroy(&search->relaxed);
  branching_destroy(&search->tree);
  free(search->everyone);
}

static bool begin(fractional_search *search, const proof_goal *goal) {
  const int32_t n = goal->graph->vertices;
  if (!(search->everyone = new_ints(n))) return false;
  for (int32_t v = 0; v < n; v++) search->everyone[v] = v;
  search->meter = (work_meter){.request = goal->stop};
  return relaxation_create(goal->graph, goal->stop, &search->relaxed);
}

static void report(const fractional_search *search, int32_t colors, bound_detail detail, proof_finding *found) {
  const int32_t n = search->relaxed.vertices;
  const color_bound bound = {
      colors, detail.count == n ? BOUND_FRACTIONAL : BOUND_BRANCHING, {search->everyone, n}, detail};
  found->is_starved = !bound_keep(&found->bound, bound, NULL);
}

/* Whether the exact search is what comes next. */
static bool is_proof_due(const fractional_search *search, const proof_goal *goal) {
  const relaxation *relaxed = &search->relaxed;
  const int32_t promise = relaxation_promise(relaxed);
  const bool is_final = promise >= smaller(relaxation_ceiling(relaxed), goal->colors);
  return relaxed->is_proving || (promise > goal->bound && (is_final || search->meter.work >= search->next_proof));
}

/* Whether the bound cannot rise without a tree. A new coloring may change that, unless the tree is begun. */
static bool is_exhausted(const fractional_search *search, const proof_goal *goal) {
  return search->tree.colors || (search->seeded_with == goal->colors && !is_proof_due(search, goal) &&
                                 relaxation_ceiling(&search->relaxed) <= goal->bound);
}

static proof_prospect prospect(const void *state, const proof_goal *goal) {
  const fractional_search *search = state;
  const relaxation *relaxed = &search->relaxed;
  if (search->has_given_up || goal->graph->vertices > MOST_WEIGHTED_ITEMS) return PROSPECT_NONE;
  if (!search->everyone) return PROSPECT_NARROWING;
  if (is_exhausted(search, goal)) {
    const int32_t gap = goal->colors - goal->bound;
    if (!relaxed->has_program || gap > MOST_BRANCHING_GAP) return PROSPECT_NONE;
    return gap == 1 ? PROSPECT_CLOSING : PROSPECT_NARROWING;
  }
  if (relaxation_ceiling(relaxed) < goal->enough && !relaxed->is_proving) return PROSPECT_NONE;
  const int32_t promise = relaxation_promise(relaxed);
  const bool may_close = promise >= goal->colors - 1 || (goal->enough >= goal->bound && promise > goal->enough);
  return may_close && promise > goal->bound ? PROSPECT_CLOSING : PROSPECT_NARROWING;
}

/* This and the next two return false to give up. */
static bool prove_promise(fractional_search *search, const proof_goal *goal, proof_finding *found) {
  relaxation *relaxed = &search->relaxed;
  const int32_t refuting = relaxation_promise(relaxed) - 1;
  const int64_t most_work = MOST_HEAVY_MILLIONS * INT64_C(1000000);
  const heavy_answer answer = relaxation_prove(relaxed, refuting, most_work, goal->cores, &search->meter);
  if (answer == HEAVY_NONE) report(search, refuting + 1, (bound_detail){relaxed->weights, relaxed->vertices}, found);
  if (answer != HEAVY_UNDECIDED) search->next_proof = search->meter.work + GENERATION_PER_PROOF * relaxed->exact.work;
  return answer != HEAVY_TOO_HARD;
}

static bool branch(fractional_search *search, const proof_goal *goal, proof_finding *found) {
  branching *tree = &search->tree;
  const int32_t trying = colors_to_refute(goal);
  if (tree->colors != trying && !branching_begin(tree, &search->relaxed, trying)) return false;
  const branching_answer answer =
      branching_advance(tree, &search->relaxed, &search->meter, found->coloring, &found->colors);
  if (answer == BRANCHING_REFUTED)
    report(search, trying + 1, (bound_detail){tree->tree.data, (int32_t)tree->tree.count}, found);
  return answer != BRANCHING_FAILED;
}

static bool advance(fractional_search *search, const proof_goal *goal, proof_finding *found) {
  relaxation *relaxed = &search->relaxed;
  if (!search->everyone && !begin(search, goal)) return false;
  if (is_exhausted(search, goal)) return branch(search, goal, found);
  if (!relaxed->is_proving && search->seeded_with != goal->colors) {
    search->seeded_with = goal->colors;
    /* Without a program, only a better coloring could bring better weights, and it changes them little. */
    return relaxation_seed(relaxed, goal->coloring, goal->colors, &search->meter) &&
           (relaxed->has_program || relaxation_promise(relaxed) >= goal->bound);
  }
  return is_proof_due(search, goal) ? prove_promise(search, goal, found) : relaxation_improve(relaxed, &search->meter);
}

static void step(void *state, const proof_goal *goal, proof_finding *found) {
  fractional_search *search = state;
  const int64_t end = search->meter.work + FRACTIONAL_SLICE;
  do search->has_given_up = !advance(search, goal, found);
  while (prospect(search, goal) != PROSPECT_NONE && !found->bound.colors && !found->colors && !found->is_starved &&
         search->meter.work < end && !search->meter.stopped);
}

const proof_method fractional_method = {sizeof(fractional_search), prospect, step, destroy};

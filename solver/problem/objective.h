/* What makes one coloring better than another, and when no better one is worth looking for. */
#ifndef GCOLOR_SOLVER_PROBLEM_OBJECTIVE_H
#define GCOLOR_SOLVER_PROBLEM_OBJECTIVE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { FEWEST_COLORS, EVEN_CLASSES, FEWEST_CLASHES } objective_kind;

typedef struct {
  objective_kind kind;
  int32_t target; /* 0, or colors that are few enough */
  /* Zero but for FEWEST_CLASHES. */
  int32_t slots;
  int64_t capacity; /* 0 for none */
  bool wants_even_loads;
} objective;

/* What a coloring is worth, as verify_coloring measures it. */
typedef struct {
  int32_t colors;  /* the highest */
  int64_t spread;  /* the largest class less the smallest, or the fullest of all the slots less the emptiest */
  int64_t clashes; /* their total weight */
} coloring_score;

static inline bool wants_evenness(objective wanted) { return wanted.kind == EVEN_CLASSES || wanted.wants_even_loads; }

/* Evenness counts only once the run `is_evening`. It then comes before any colors that the target leaves to spare. */
static inline bool score_beats(objective wanted, bool is_evening, coloring_score challenger, coloring_score holder) {
  const bool is_spare = is_evening && challenger.colors <= wanted.target && holder.colors <= wanted.target;
  if (challenger.clashes != holder.clashes) return challenger.clashes < holder.clashes;
  if (!wanted.slots && !is_spare && challenger.colors != holder.colors) return challenger.colors < holder.colors;
  if (is_evening && challenger.spread != holder.spread) return challenger.spread < holder.spread;
  return !wanted.slots && challenger.colors < holder.colors;
}

typedef enum {
  STOP_RUNNING,
  STOP_OPTIMAL,
  STOP_TARGET,
  STOP_IMPOSSIBLE,
  STOP_TIME,
  STOP_GENERATIONS,
  STOP_SIGNAL,
  STOP_ERROR,
  STOP_PATIENCE,
  STOP_STALLED /* evening went no further, with budget to spare */
} stop_reason;

static inline bool is_out_of_budget(stop_reason stop) {
  return stop == STOP_TIME || stop == STOP_PATIENCE || stop == STOP_GENERATIONS;
}

/* STOP_RUNNING while the best coloring and the bounds on its colors and clashes leave something to look for. Evenness
   has no say in it. */
static inline stop_reason objective_outcome(objective wanted, coloring_score best, int32_t lower_bound,
                                            int64_t clash_bound) {
  if (wanted.slots) return best.clashes == clash_bound ? STOP_OPTIMAL : STOP_RUNNING;
  if (wanted.target && lower_bound > wanted.target) return STOP_IMPOSSIBLE;
  if (best.colors == lower_bound) return STOP_OPTIMAL;
  return best.colors <= wanted.target ? STOP_TARGET : STOP_RUNNING;
}

#endif

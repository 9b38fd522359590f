/* What makes one proper coloring better than another, and when no better one is worth looking for. */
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

/* Every objective wants few colors first. */
static inline bool score_beats(objective_kind kind, coloring_score challenger, coloring_score holder) {
  return challenger.colors != holder.colors ? challenger.colors < holder.colors
                                            : kind == EVEN_CLASSES && challenger.spread < holder.spread;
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
  STOP_PATIENCE
} stop_reason;

/* STOP_RUNNING while the best coloring and the bound on its colors leave something to look for. */
static inline stop_reason objective_outcome(objective wanted, coloring_score best, int32_t lower_bound) {
  if (wanted.target && lower_bound > wanted.target) return STOP_IMPOSSIBLE;
  if (best.colors == lower_bound) return STOP_OPTIMAL;
  return best.colors <= wanted.target ? STOP_TARGET : STOP_RUNNING;
}

#endif

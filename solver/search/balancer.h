/* What the stages of balancing share. */
#ifndef GCOLOR_SOLVER_SEARCH_BALANCER_H
#define GCOLOR_SOLVER_SEARCH_BALANCER_H

#include "base/stop.h"
#include "solver/problem/problem.h"

/* Less is more even: first by `spread`, then by `excess`. */
typedef struct {
  int32_t spread; /* the largest class less the smallest */
  int64_t excess; /* the sum of the squared sizes, less the lowest that it can be */
} unevenness;

typedef struct {
  const problem *posed;
  const gcolor_graph *clashes;
  uint64_t seed;
  int32_t classes;
  int32_t *color_of_class, *size; /* no class is ever empty */
  int32_t *class_of, *best;       /* by item; `best` is proper and meets the lists */
  int64_t excess;                 /* of `class_of` */
  unevenness lowest;              /* of `best` */
  work_meter meter;
  int64_t recorded_at, improved_at; /* the work by which `best` last changed, and last got more even */
} balancer;

static inline bool balancer_is_done(const balancer *state) { return state->lowest.excess == 0 || state->meter.stopped; }

/* What `excess` gains when one class passes this many items to another. */
static inline int64_t balancer_price(const balancer *state, int32_t from, int32_t to, int32_t items) {
  return 2 * (int64_t)items * (items + state->size[to] - state->size[from]);
}

static inline void balancer_move(balancer *state, int32_t item, int32_t to) {
  state->excess += balancer_price(state, state->class_of[item], to, 1);
  state->size[state->class_of[item]]--;
  state->size[state->class_of[item] = to]++;
}

/* For when `class_of` is proper. It replaces `best` if it is more even or, now and then, as even. */
void balancer_record(balancer *state);

/* The stages, in this order. Each goes on from `class_of`. The second does nothing where its table would be far larger
   than the graph, or memory runs out. */
void balance_by_chains(balancer *state, int32_t *zeros);
void balance_by_annealing(balancer *state);

#endif

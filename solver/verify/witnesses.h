/* What the checks of bounds share. Each takes a witness that is not empty, of items that the problem has, and a bound
   of one color or more. Each is false once its meter has stopped. */
#ifndef GCOLOR_SOLVER_VERIFY_WITNESSES_H
#define GCOLOR_SOLVER_VERIFY_WITNESSES_H

#include "solver/verify.h"

/* A check without the memory that it needs has decided nothing, just as one that was stopped. */
static inline bool give_up(work_meter *meter) {
  meter->stopped = true;
  return false;
}

bool items_conflict(const problem *posed, int32_t a, int32_t b);

/* About how many simple steps items_conflict takes at most, where one of the two is `item`. */
static inline int64_t conflict_work(const problem *posed, int32_t item) {
  return has_groups(posed->variant) ? 1 + groups_of_item(posed, item).size : 1;
}

bool is_clique(const problem *posed, vertex_set items, work_meter *meter);
bool tower_holds(const problem *posed, const color_bound *bound, work_meter *meter);

/* These two take distinct items. A fractional bound is a tree of one leaf. */
bool counting_holds(const problem *posed, const color_bound *bound, work_meter *meter);
bool tree_holds(const problem *posed, const color_bound *bound, work_meter *meter);

#endif

/* What the files of the checks share. */
#ifndef GCOLOR_SOLVER_VERIFY_FAULTS_H
#define GCOLOR_SOLVER_VERIFY_FAULTS_H

#include "base/arrays.h"
#include "solver/verify.h"

static inline void add_fault(fault_list *faults, int32_t a, int32_t b) {
  const int32_t low = smaller(a, b), high = larger(a, b);
  for (int32_t i = 0; i < faults->shown; i++)
    if (faults->items[i][0] == low && faults->items[i][1] == high) return;
  faults->count++;
  if (faults->shown == FAULTS_SHOWN) return;
  faults->items[faults->shown][0] = low;
  faults->items[faults->shown++][1] = high;
}

/* Completes a verdict that has its uncolored and forbidden items. False when memory runs out. */
bool judge_timetable(const problem *posed, const int32_t *colors, coloring_verdict *verdict);

#endif

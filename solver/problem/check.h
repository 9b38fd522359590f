/* Checks on the problem as it was posed, with code apart from every search. */
#ifndef GCOLOR_SOLVER_PROBLEM_CHECK_H
#define GCOLOR_SOLVER_PROBLEM_CHECK_H

#include "solver/problem/problem.h"

enum { FAULTS_SHOWN = 10 };

typedef struct {
  int64_t count;
  int32_t shown;                  /* how many of the first ones follow */
  int32_t items[FAULTS_SHOWN][2]; /* a pair, lower item first, or one item twice */
} fault_list;

typedef struct {
  bool proper; /* all three lists are empty */
  coloring_score worth;
  int32_t distinct;     /* how many colors are used */
  fault_list uncolored; /* items with a color below 1 */
  fault_list forbidden; /* items with a color outside their list */
  fault_list conflicts; /* pairs that share a color; in a variant, repeats of a color around a vertex or in a row */
} coloring_verdict;

void add_fault(fault_list *faults, int32_t a, int32_t b);

/* `colors` has a color for each item. Takes O(n + m) time. The status tells whether the check could be made. */
gcolor_status check_coloring(const problem *posed, const int32_t *colors, coloring_verdict *verdict,
                             gcolor_error *error);

bool items_conflict(const problem *posed, int32_t a, int32_t b);

#endif

/* How many colors a matrix would need if its other side were colored: its rows in place of its columns. */
#ifndef GCOLOR_SOLVER_PROBLEM_OTHER_SIDE_H
#define GCOLOR_SOLVER_PROBLEM_OTHER_SIDE_H

#include "base/graph.h"

typedef struct {
  int32_t colors; /* 0 unless they are far fewer */
  bool suffice;   /* a coloring was made with them. Otherwise they are only a lower bound */
} side_estimate;

/* Compares with `colors` for the columns. Takes O(n) time and, where the rows look promising, a bounded greedy pass. */
side_estimate estimate_other_side(const gcolor_graph *matrix, int32_t colors);

/* The most columns that one row has, a lower bound on their colors. */
int32_t longest_row(const gcolor_graph *matrix);

#endif

/* Checks colorings and cliques on the graph as it was given. `options`, which may be null, choose the variant. The
   status tells whether the check could be made; what it found is in the last argument but one. */
#ifndef GCOLOR_SOLVER_VERIFY_H
#define GCOLOR_SOLVER_VERIFY_H

#include "base/graph.h"

enum { FAULTS_SHOWN = 10 };

typedef struct {
  int64_t count;
  int32_t shown;                  /* how many of the first ones follow */
  int32_t items[FAULTS_SHOWN][2]; /* a pair, lower item first, or one item twice */
} fault_list;

typedef struct {
  bool proper;          /* all three lists are empty */
  int32_t highest;      /* the highest color */
  int32_t distinct;     /* how many colors are used */
  fault_list uncolored; /* items with a color below 1 */
  fault_list forbidden; /* items with a color outside their list */
  fault_list clashes;   /* pairs that share a color; in a variant, repeats of a color around a vertex or in a row */
} coloring_verdict;

/* `colors` has a color for each item. Takes O(n + m) time. */
gcolor_status verify_coloring(const gcolor_graph *graph, const gcolor_options *options, const int32_t *colors,
                              coloring_verdict *verdict, gcolor_error *error);

/* Pairs each item of `clique` with an earlier one that it repeats or does not clash with. An item out of range is
   GCOLOR_BAD_INPUT. */
gcolor_status verify_clique(const gcolor_graph *graph, const gcolor_options *options, const int32_t *clique,
                            int32_t size, fault_list *strangers, gcolor_error *error);

#endif

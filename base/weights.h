/* What the edges of a graph weigh, for a timetable. */
#ifndef GCOLOR_BASE_WEIGHTS_H
#define GCOLOR_BASE_WEIGHTS_H

#include "base/graph.h"

/* Borrowed. Pair i joins ends[2i] and ends[2i + 1]. Loops are passed over. */
typedef struct {
  int64_t count;
  const int32_t *ends, *weights;
} weighted_pairs;

typedef struct {
  int64_t refused;      /* the first pair that is no edge or contradicts an earlier one, or -1 */
  int32_t known_weight; /* the earlier weight, or -1 if the pair is no edge */
  int64_t repeats;      /* pairs that were given before, from the same end */
  int64_t first_repeat;
} weighing;

/* Replaces the graph's weights, unless a pair is refused. An edge that is not among the pairs weighs 1. The status
   tells only whether there was memory. */
gcolor_status graph_weigh(gcolor_graph *graph, weighted_pairs pairs, weighing *outcome, gcolor_error *error);

/* A copy of a weighted graph's edges and weights, without those that are 0. */
gcolor_status graph_without_weightless(const gcolor_graph *graph, gcolor_graph **copy, gcolor_error *error);

#endif

#ifndef GCOLOR_SOLVER_STAR_GREEDY_H
#define GCOLOR_SOLVER_STAR_GREEDY_H

#include "base/graph.h"

typedef struct {
  const int32_t *order; /* a vertex's neighbors that come before it all get different colors, so hubs belong in front */
  bool at_distance_2;   /* all of its neighbors do */
  int32_t most_colors;  /* more are of no use */
} greedy_plan;

/* A star coloring with 1..*colors, by first fit. Takes O(n + m) memory, and O(m) time for each color at worst. The
   stop, or a need for too many colors, leaves *colors 0. */
gcolor_status star_greedy(const gcolor_graph *graph, greedy_plan plan, stop_request stop, int32_t *coloring,
                          int32_t *colors, gcolor_error *error);

#endif

/* Checks star colorings and their bounds by definition, with code apart from every search. */
#ifndef GCOLOR_SOLVER_STAR_CHECK_H
#define GCOLOR_SOLVER_STAR_CHECK_H

#include "base/graph.h"

enum { PATHS_SHOWN = 10 };

/* Paths of four vertices with only two colors, one for each edge that is the middle of any. */
typedef struct {
  int64_t count;
  int32_t shown; /* how many of the first ones follow */
  int32_t vertices[PATHS_SHOWN][4];
} path_faults;

/* `coloring` is proper, with colors from 0 to `highest`. Takes O(n + m) time. False when memory runs out. */
bool find_two_colored_paths(const gcolor_graph *graph, const int32_t *coloring, int32_t highest, path_faults *paths);

/* Two classes of a and b vertices induce a forest, with fewer than a + b edges. This is the sum over all pairs of
   classes, for no more colors than vertices. */
static inline int64_t most_star_edges(int64_t vertices, int64_t colors) {
  return (colors - 1) * vertices - colors * (colors - 1) / 2;
}

/* Whether `part` repeats no vertex, and has more edges than a star coloring with fewer than `colors` leaves room for.
   False too if the meter stops or memory runs out, which stops the meter. */
bool edges_need_colors(const gcolor_graph *graph, vertex_set part, int32_t colors, work_meter *meter);

#endif

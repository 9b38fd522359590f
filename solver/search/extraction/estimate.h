/* How many colors a graph would take if it were random: the measure by which extraction prices vertices and edges. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_ESTIMATE_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_ESTIMATE_H

#include <stdint.h>

/* A little above the fewest colors at which equal classes are expected to give a proper coloring. It is smooth in both
   arguments, and rounds alike on every IEEE 754 machine. */
double estimated_colors(double vertices, double edges);

typedef struct {
  double vertex, edge; /* in colors: of one more vertex at the same density, and of one more edge */
} marginal_prices;

marginal_prices prices_at(double vertices, double density);

static inline double pairs_of(double count) { return count * (count - 1) / 2; }

/* Without the C library, whose logarithms differ in their last bits. */
double portable_log(double x);

#endif

#include "solver/search/extraction/estimate.h"

#include "base/tuning.h"

#include <math.h>

double portable_log(double x) {
  int exponent;
  const double fraction = frexp(x, &exponent), ratio = (fraction - 1) / (fraction + 1);
  double sum = 0;
  for (int term = 35; term > 0; term -= 2) sum = sum * ratio * ratio + 1.0 / term;
  return exponent * M_LN2 + 2 * ratio * sum;
}

/* Stirling's series, for x from 1. */
static double log_factorial(double x) { return (x + 0.5) * portable_log(x) - x + 0.9189385332046727 + 1 / (12 * x); }

/* Bisects for the size of class at which the partitions, times the chance that one is proper, come to one. */
double estimated_colors(double vertices, double edges) {
  if (vertices < 2) return vertices;
  const double cost_of_a_pair = -portable_log(fmax(1 - edges / pairs_of(vertices), 1e-3));
  double low = 1, high = vertices;
  for (int i = 0; i < 60; i++) {
    const double size = (low + high) / 2, colors = vertices / size;
    const double partitions = log_factorial(vertices) - log_factorial(colors) - colors * log_factorial(size);
    *(partitions > colors * pairs_of(size) * cost_of_a_pair ? &low : &high) = size;
  }
  return ABOVE_FIRST_MOMENT * vertices / low;
}

marginal_prices prices_at(double vertices, double density) {
  const double edges = density * pairs_of(vertices), colors = estimated_colors(vertices, edges);
  return (marginal_prices){estimated_colors(vertices + 1, density * pairs_of(vertices + 1)) - colors,
                           estimated_colors(vertices, edges + 1) - colors};
}

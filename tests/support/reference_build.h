/* The builds and the deposit without any running totals: every quantity is counted afresh from its definition. */
#ifndef GCOLOR_TESTS_REFERENCE_BUILD_H
#define GCOLOR_TESTS_REFERENCE_BUILD_H

#include "base/graph.h"
#include "kernels/orders.h"

/* `pheromone` is vertices by vertices. `mothers` and `orders` have an entry for each of the nest's ants. */
void reference_deposit(const gcolor_graph *graph, const nest_order *nest, const ant_order *orders,
                       uint16_t *const *mothers, uint8_t *pheromone);

/* Returns the leftovers. */
uint32_t reference_build(const gcolor_graph *graph, const ant_order *order, const uint8_t *pheromone,
                         const uint16_t *mother, const uint16_t *father, uint16_t *neglect, uint16_t *child);

#endif

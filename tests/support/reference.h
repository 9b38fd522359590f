/* tabu, partial and evict as a textbook would write them: a table of ints, and a scan of every move at every step. They
   share only kernels/rules/ with the kernels. */
#ifndef GCOLOR_TESTS_REFERENCE_H
#define GCOLOR_TESTS_REFERENCE_H

#include "base/graph.h"
#include "kernels/orders.h"

/* Each takes the start in `coloring`, leaves the child there, and fills in cost and moves. The moves that would have
   overflowed `count_bits` are added to `refusals`. */
ant_outcome reference_tabu(const gcolor_graph *graph, const ant_order *order, int32_t count_bits, uint16_t *coloring,
                           uint32_t *refusals);
ant_outcome reference_evict(const gcolor_graph *graph, const ant_order *order, uint16_t *coloring, uint16_t *weights);

#endif

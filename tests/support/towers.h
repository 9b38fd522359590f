/* Mycielski towers, and ways to hide them. Each call takes over the graphs that it is given. */
#ifndef GCOLOR_TESTS_TOWERS_H
#define GCOLOR_TESTS_TOWERS_H

#include "base/graph.h"

/* A story for each digit, which is its number of layers: "0011" is an edge, a 5-cycle, and then myciel3. */
gcolor_graph *test_graph_of_stories(const char *stories);

/* With more vertices, and then more edges between random ones. */
gcolor_graph *test_graph_with_strays(gcolor_graph *graph, int32_t vertices, int32_t edges, uint64_t seed);

gcolor_graph *test_graph_shuffled(gcolor_graph *graph, uint64_t seed);

#endif

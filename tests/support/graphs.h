/* Seeded graphs for tests, and plain references to check results with. A builder that fails aborts the test program.
   Free a graph with gcolor_graph_destroy. */
#ifndef GCOLOR_TESTS_GRAPHS_H
#define GCOLOR_TESTS_GRAPHS_H

#include "base/graph.h"

/* Advances `state`, and returns a number below `limit`. */
uint32_t test_random(uint64_t *state, uint32_t limit);

/* Each pair is joined with probability percent / 100. Quadratic time. */
gcolor_graph *test_graph_random(int32_t vertices, int percent, uint64_t seed);

/* Likewise, but never two vertices that are equal modulo `colors`, so that `colors` colors suffice. */
gcolor_graph *test_graph_planted(int32_t vertices, int32_t colors, int percent, uint64_t seed);

gcolor_graph *test_graph_complete(int32_t vertices);
gcolor_graph *test_graph_cycle(int32_t vertices);
gcolor_graph *test_graph_petersen(void);

/* Both graphs side by side, `left` first. Takes them over. */
gcolor_graph *test_graph_union(gcolor_graph *left, gcolor_graph *right);

/* First fit in vertex order, with colors from 0. Returns how many it used. */
int32_t test_greedy_coloring(const gcolor_graph *graph, int32_t *coloring);

/* The edges whose ends share a color. */
int64_t test_conflicts(const gcolor_graph *graph, const int32_t *coloring);

/* By exhaustive search, for up to about 20 vertices. */
int32_t test_chromatic_number(const gcolor_graph *graph);
int32_t test_clique_number(const gcolor_graph *graph);

#endif

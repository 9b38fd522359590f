/* Turns a variant into plain vertex coloring. */
#ifndef GCOLOR_SOLVER_PROBLEM_CONFLICT_GRAPH_H
#define GCOLOR_SOLVER_PROBLEM_CONFLICT_GRAPH_H

#include "solver/problem/problem.h"

/* GCOLOR_NO_MEMORY, with the size, unless a graph of so many edges can be made and solved. `cause` needs it. */
gcolor_status check_room(const char *cause, int64_t vertices, int64_t edges, gcolor_error *error);

/* A vertex for each item, and an edge for each pair that shares a group. Not for COLOR_VERTICES. */
gcolor_status conflict_graph(const problem *posed, gcolor_graph **graph, gcolor_error *error);

/* The items of the largest group, a clique of the conflict graph. Returns how many there are. */
int32_t largest_group(const problem *posed, int32_t *items);

#endif

/* Tabu search for heavy independent sets. A move forces in the vertex that gains most, and evicts its neighbors. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_HEAVY_WALK_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_HEAVY_WALK_H

#include "solver/bound/fractional/weighted.h"

typedef struct {
  const weighted_graph *graph;
  int32_t *gains;     /* a vertex's weight, less that of the members that it would evict */
  int32_t *free_from; /* the move from which it may enter */
  int32_t *members, size, weight;
  int32_t *best, best_size, best_weight;
  uint32_t draws;
} heavy_walk;

/* The graph may be filled anew between walks. False when memory runs out; destroy it even then. */
bool heavy_walk_create(const weighted_graph *graph, int32_t most_vertices, heavy_walk *walk);
void heavy_walk_destroy(heavy_walk *walk);

/* From an independent set, which may be empty, with a random vertex forced in. The graph has a vertex at least. */
void heavy_walk_run(heavy_walk *walk, vertex_set start, work_meter *meter);

/* A random number below `limit`. */
int32_t heavy_walk_draw(heavy_walk *walk, int32_t limit);

#endif

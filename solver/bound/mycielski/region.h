/* The part of a graph in which towers are looked for, as a matrix of bits. */
#ifndef GCOLOR_SOLVER_BOUND_MYCIELSKI_REGION_H
#define GCOLOR_SOLVER_BOUND_MYCIELSKI_REGION_H

#include "base/graph.h"

#include <string.h>

typedef struct {
  int32_t vertices, words;
  int32_t *members; /* what the graph calls each vertex, ascending */
  uint64_t *rows;
} graph_region;

static inline const uint64_t *region_row(const graph_region *region, int32_t vertex) {
  return region->rows + (int64_t)vertex * region->words;
}

/* Each returns false when memory runs out. The region is to be destroyed even then. */
bool region_of_all(const gcolor_graph *graph, work_meter *meter, graph_region *region);
/* Up to `most` vertices: the seeds, which are distinct, and what is closely knit with them. */
bool region_around(const gcolor_graph *graph, vertex_set seeds, int32_t most, work_meter *meter, graph_region *region);
void region_destroy(graph_region *region);

/* Adds to `reach` the neighbors of the vertices that are in `set` and not in `except`, which may be null. */
void add_neighbors(const graph_region *region, const uint64_t *set, const uint64_t *except, uint64_t *reach,
                   work_meter *meter);

/* What an operation on one row counts as. */
static inline int64_t row_work(const graph_region *region) { return 8 + region->words; }

static inline void keep_common(uint64_t *restrict row, const uint64_t *restrict other, int32_t words) {
  for (int32_t word = 0; word < words; word++) row[word] &= other[word];
}

static inline void copy_rows(const graph_region *region, uint64_t *to, const uint64_t *from, int64_t rows) {
  memcpy(to, from, (size_t)(rows * region->words) * sizeof *to);
}

static inline void clear_rows(const graph_region *region, uint64_t *first, int64_t rows) {
  memset(first, 0, (size_t)(rows * region->words) * sizeof *first);
}

#endif

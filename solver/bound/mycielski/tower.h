/* A tower with its image in a region, and how it gains a story. */
#ifndef GCOLOR_SOLVER_BOUND_MYCIELSKI_TOWER_H
#define GCOLOR_SOLVER_BOUND_MYCIELSKI_TOWER_H

#include "base/growing.h"
#include "solver/bound/mycielski/region.h"

enum { ANY_APEX = -1 };

/* Starts as zeros but for the first four members. */
typedef struct {
  const graph_region *region;
  const int32_t *rank; /* for each vertex of the region; of two that would serve, the higher is taken */
  work_meter *meter;
  int64_t last_work; /* no story is looked for once the meter has passed it */

  int32_t stories, vertices, edges;
  int_array layers, image, ends; /* as long as those three numbers say; their own counts stay zero */
  ARRAY(uint64_t) rows;          /* scratch */
} mycielski_tower;

static inline void tower_clear(mycielski_tower *tower) { tower->stories = tower->vertices = tower->edges = 0; }
void tower_destroy(mycielski_tower *tower);

static inline bool tower_may_work(const mycielski_tower *tower) {
  return !poll_after(tower->meter, 0) && tower->meter->work < tower->last_work;
}

/* Adds a story whose new vertices lie in `allowed`, with few layers. `apex` is a vertex of the region or ANY_APEX.
   Returns false, with the tower as it was, if it finds none or memory runs out. */
bool tower_add_story(mycielski_tower *tower, int32_t apex, const uint64_t *allowed);

#endif

/* Backtracking for a cover of the graph by a given number of listed sets, where that number is so tight that nearly
   every set must be of the largest size and overlap no other. Annealing is lost among the few solutions that such
   graphs have. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_COVER_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_COVER_H

#include "solver/search/extraction/set_pool.h"

typedef struct {
  size_t first, next, end; /* within `candidates`: the sets that still fit, of which those before `next` are done */
  uint32_t vertex;         /* that this level's set is to hold */
  uint32_t slack;          /* how many vertices the sets from here on may fall short of the largest size, in all */
} cover_level;

/* All zero is a search that has been destroyed. */
typedef struct {
  const set_pool *pool;
  uint32_t vertices, largest;
  ARRAY(cover_level) levels; /* none once the search is exhausted */
  ARRAY(uint32_t) candidates;
  int32_t *class_of, *holders; /* by vertex: the level that covers it or -1, and scratch */
  bool found;                  /* class_of is then a coloring, with as many colors as there are levels */
} cover_search;

/* Whether `colors` sets of the largest size would have room for every vertex, and one set fewer would not. */
static inline bool is_tight(uint32_t vertices, uint32_t colors, uint32_t largest) {
  return largest > 0 && colors == (vertices + largest - 1) / largest;
}

/* Borrows the pool, in which `largest` is the largest size. Destroy the search even after a failure. */
gcolor_status cover_start(const set_pool *pool, uint32_t vertices, uint32_t largest, cover_search *search,
                          gcolor_error *error);
void cover_destroy(cover_search *search);

/* Goes on until it has looked at about so many sets, has found a cover or is exhausted. */
gcolor_status cover_advance(cover_search *search, int64_t work, gcolor_error *error);

#endif

/* Decides by backtracking whether a graph of up to 64 vertices has a star coloring with so many colors. It can be
   paused. Sets of vertices are words. */
#ifndef GCOLOR_SOLVER_STAR_EXHAUSTIVE_H
#define GCOLOR_SOLVER_STAR_EXHAUSTIVE_H

#include <stdint.h>

enum { PART_VERTICES = 64 };

typedef struct {
  uint64_t members;
  uint64_t near, crowded; /* the vertices with a neighbor among the members, and with more than one */
  uint64_t barred;        /* those that cannot join */
} star_class;

typedef struct {
  star_class classes[PART_VERTICES];
  int32_t used; /* classes with members; they come first */
  uint64_t uncolored;
  int32_t vertex, next_color; /* the choice that is being made here */
} search_level;

typedef struct {
  uint64_t neighbors[PART_VERTICES]; /* the caller's to fill */
  int32_t colors, depth;
  search_level levels[PART_VERTICES + 1];
} exhaustive_search;

typedef enum { PART_UNDECIDED, PART_COLORABLE, PART_REFUTED } part_verdict;

/* There are fewer colors than vertices. */
void exhaustive_begin(exhaustive_search *search, int32_t vertices, int32_t colors);

/* Goes on until it knows, or *work reaches `until`. */
part_verdict exhaustive_advance(exhaustive_search *search, int64_t *work, int64_t until);

#endif

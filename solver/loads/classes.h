/* Items of given sizes, to be put into a fixed number of classes: the slots of a timetable, or the colors that are to
   be balanced. Classes run from 0 here. */
#ifndef GCOLOR_SOLVER_LOADS_CLASSES_H
#define GCOLOR_SOLVER_LOADS_CLASSES_H

#include "solver/problem/problem.h"

enum { UNPLACED = -1 };

typedef struct {
  int64_t least, most;
} load_range;

static inline int64_t spread_of(load_range range) { return range.most - range.least; }

typedef struct {
  const problem *posed;
  const gcolor_graph *conflicts;
  int32_t *weights; /* null where all are 1, or else beside conflicts->neighbors */
  int32_t *sizes;
  int64_t total_size;
  int64_t capacity; /* the total size where there is none */
  int32_t count;
  int32_t *colors; /* of each class, ascending */
} class_problem;

/* The classes are the colors 1 to `count` or, unless `coloring` is null, those that it uses. Destroy the problem even
   after a failure. */
gcolor_status class_problem_create(const problem *posed, const gcolor_graph *conflicts, int32_t count,
                                   const int32_t *coloring, class_problem *classes, gcolor_error *error);
void class_problem_destroy(class_problem *classes);

static inline bool class_is_allowed(const class_problem *classes, int32_t item, int32_t class) {
  return !has_lists(classes->posed) || color_is_allowed(classes->posed, item, classes->colors[class]);
}

/* Either array may be the other. A color that is no class leaves its item unplaced. */
void classes_from_colors(const class_problem *classes, const int32_t *colors, int32_t *placed);
void colors_from_classes(const class_problem *classes, const int32_t *placed, int32_t *colors);

/* Fills in a load for each class, and returns their range. */
load_range weigh_classes(const class_problem *classes, const int32_t *placed, int64_t *loads);

/* By the sizes alone, some load is at most the range's least and some at least its most. */
gcolor_status evenest_range(const class_problem *classes, load_range *range, gcolor_error *error);

/* Widens that range for a coloring without clashes, where a hub leaves its class few items to choose from. */
load_range range_around_hub(const class_problem *classes, load_range evenest);

/* A weight of clashes that no placement goes below, given a clique and a bound on the colors that avoid all. */
gcolor_status least_clashes(const class_problem *classes, vertex_set clique, int32_t lower_bound, int64_t *weight,
                            gcolor_error *error);

#endif

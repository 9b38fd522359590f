/* Colors what extraction has left, with an engine of its own, and joins that to the extracted classes. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_REST_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_REST_H

#include "solver/search/engine.h"

/* All zero is a rest that has been destroyed. */
typedef struct {
  const int32_t *class_of; /* by vertex of the whole graph; negative for those of the rest */
  int32_t classes;
  gcolor_graph *graph;
  int32_t *coloring, colors;
  engine *search; /* null where two colors or fewer leave nothing to look for */
} rest_search;

/* Borrows `class_of`. `start` is null, or a proper coloring of the whole graph whose colors in the rest are `classes`
   and above. The search aims to beat the owner's goal. Destroy it even after a failure. */
gcolor_status rest_create(const engine *owner, const int32_t *class_of, int32_t classes, const int32_t *start,
                          rest_search *rest, gcolor_error *error);
void rest_destroy(rest_search *rest);

gcolor_status rest_step(rest_search *rest, stop_request stop, gcolor_error *error);

/* Writes the whole graph's coloring, of classes + colors. */
void rest_join(const rest_search *rest, int32_t vertices, int32_t *coloring);

#endif

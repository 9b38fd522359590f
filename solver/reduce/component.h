/* The part of the core that the search works on: the component that has the most colors. */
#ifndef GCOLOR_SOLVER_REDUCE_COMPONENT_H
#define GCOLOR_SOLVER_REDUCE_COMPONENT_H

#include "solver/reduce/core.h"

typedef struct {
  const gcolor_graph *graph;
  gcolor_graph *copy; /* `graph`, unless that is the whole graph */
  int32_t *vertices;  /* what each of its vertices is in the whole graph, ascending */
  int32_t *coloring;  /* proper, with each of 0..colors-1 */
  int32_t colors;
  int32_t colors_elsewhere; /* the most in a component outside this one */
  bool is_union;            /* of many components, its pieces */
} core_component;

/* `coloring` is proper on the core; each component's colors are renumbered to leave no gaps. Where many components
   have the most colors, the component is all of them. Where one is nearly all of a large graph, it is the whole graph,
   to which `coloring` is then lifted. The stop leaves component->graph null. Destroy it even after a failure. */
gcolor_status component_create(const graph_core *core, int32_t *coloring, stop_request stop, core_component *component,
                               gcolor_error *error);
void component_destroy(core_component *component);

/* Whether another component would serve better, now that this one has fewer colors or the core fewer vertices. */
bool component_is_stale(const core_component *component, const graph_core *core);

#endif

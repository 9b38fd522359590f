/* The stages of a run. Each works on `conflicts`, a graph with a vertex for each item, and offers what it finds to the
   run. `initial` is null or a coloring that the run has been offered, and `known` a clique. */
#ifndef GCOLOR_SOLVER_STAGES_H
#define GCOLOR_SOLVER_STAGES_H

#include "solver/poll.h"

/* Brings the highest color down and its bound up: without lists of allowed colors, and with them. */
gcolor_status minimize_colors(solver_run *run, const gcolor_graph *conflicts, vertex_set known, const int32_t *initial,
                              gcolor_error *error);
gcolor_status minimize_listed_colors(solver_run *run, const gcolor_graph *conflicts, vertex_set known,
                                     gcolor_error *error);

/* Likewise for a star coloring, on the problem's own graph. It goes on from the run's coloring, if there is one. */
gcolor_status minimize_star_colors(solver_run *run, gcolor_error *error);

/* Fills the slots with the least weight of clashes, and then evens their loads if that is asked for. */
gcolor_status minimize_clashes(solver_run *run, const gcolor_graph *conflicts, vertex_set known, gcolor_error *error);

/* Evens out the result's classes, if that is asked for. */
gcolor_status even_out_classes(solver_run *run, const gcolor_graph *conflicts, vertex_set known, const int32_t *initial,
                               gcolor_error *error);

#endif

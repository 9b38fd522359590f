/* The ant colony: looks for colorings with ever fewer colors, a generation a call. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_COLONY_H
#define GCOLOR_SOLVER_SEARCH_COLONY_COLONY_H

#include "base/graph.h"
#include "base/options.h"
#include "kernels/device.h"

typedef struct backend backend;
typedef struct colony colony;

/* Picks the GPU or the CPU as the options say and starts it, which on a GPU creates the context and loads the kernels.
   The three arguments must outlive the backend, which keeps `report` current. */
gcolor_status colony_open_backend(const gcolor_options *options, const colony_observer *observer, colony_report *report,
                                  backend **device, gcolor_error *error);
void colony_close_backend(backend *device);

/* Allocates the slab. `coloring` is proper and uses 0..colors-1, with colors >= 3. The graph must outlive the colony,
   and a backend runs one colony at a time. */
gcolor_status colony_create(backend *device, const gcolor_graph *graph, const int32_t *coloring, int32_t colors,
                            int32_t lower_bound, colony **ants, gcolor_error *error);
void colony_destroy(colony *ants);

/* Runs one generation, or part of one if interrupted, at numbers of colors from lower_bound to one below the best.
   Sets *colors to 0, or to the size of a better coloring that it wrote to `coloring`: 0..*colors-1, each used, not yet
   verified. */
gcolor_status colony_generation(colony *ants, int32_t lower_bound, int32_t *coloring, int32_t *colors,
                                gcolor_error *error);

/* Tells the colony of a better coloring that was found elsewhere. */
gcolor_status colony_adopt(colony *ants, const int32_t *coloring, int32_t colors, gcolor_error *error);

/* Copies out a good coloring in the making, conflicts and all, for another colony on the same graph. Sets *colors to 0
   if there is none. */
gcolor_status colony_emigrant(colony *ants, uint16_t *coloring, int32_t *colors, uint32_t *cost, gcolor_error *error);

/* Takes one in, unless no nest has a use for it. */
gcolor_status colony_immigrant(colony *ants, const uint16_t *coloring, int32_t colors, uint32_t cost,
                               gcolor_error *error);

#endif

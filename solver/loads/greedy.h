/* What passes over the items achieve without a search. They take time in proportion to the graph, and no table. */
#ifndef GCOLOR_SOLVER_LOADS_GREEDY_H
#define GCOLOR_SOLVER_LOADS_GREEDY_H

#include "solver/loads/classes.h"

/* Keeps the items of `placed` that their lists and the capacity allow, and puts each of the others where it clashes
   least. Lists hold afterward, and *fits says whether the capacity does. If the meter stops it, `placed` is of no use
   and *fits is false. */
gcolor_status place_greedily(const class_problem *classes, work_meter *meter, int32_t *placed, bool *fits,
                             gcolor_error *error);

/* Moves single items while that lowers the clashes or, if `evenest` is not null, brings the loads nearer to it, for
   which it flips Kempe chains too. Adds no clash and overfills no class. Begins no pass once the meter has counted
   `most_work`. */
gcolor_status improve_greedily(const class_problem *classes, const load_range *evenest, uint64_t seed,
                               int64_t most_work, work_meter *meter, int32_t *placed, gcolor_error *error);

#endif

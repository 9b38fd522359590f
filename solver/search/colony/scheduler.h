/* Decides what each nest works on, from the outcomes so far. It follows counted work alone and never touches the
   device, so every backend gets the same orders. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_SCHEDULER_H
#define GCOLOR_SOLVER_SEARCH_COLONY_SCHEDULER_H

#include "solver/search/colony/shape.h"

typedef struct scheduler scheduler;

/* Borrows the shape, and the goal, which it expects to be kept current. Null when memory runs out. */
scheduler *scheduler_create(const colony_shape *shape, const search_goal *goal, const portfolio *mix, int64_t seed,
                            int32_t count_bits);
void scheduler_destroy(scheduler *plan);

/* In turn. The orders last until the next call for them. `winner` is the ant that succeeded, or -1. */
generation_orders scheduler_give_orders(scheduler *plan);
void scheduler_absorb(scheduler *plan, const ant_outcome *outcomes, int32_t winner);

/* Turns the nests that the goal's new coloring has overtaken to the next number of colors. */
void scheduler_move_on(scheduler *plan);

/* The number of colors that most nests work at, and the least cost there so far or UNKNOWN_COST. */
int32_t scheduler_aim(const scheduler *plan);
uint32_t scheduler_record(const scheduler *plan);

/* The best or worst ant of some nest that breeds so at those colors; null if there is none. */
ant_state *scheduler_extreme_ant(const scheduler *plan, breeding breeds, int32_t colors, bool best);

#endif

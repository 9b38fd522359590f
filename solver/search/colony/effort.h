/* The colony's state, and its decisions on where the effort goes. They follow counted work alone, so every backend
   takes the same ones. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_EFFORT_H
#define GCOLOR_SOLVER_SEARCH_COLONY_EFFORT_H

#include "base/arrays.h"
#include "solver/search/colony/colony.h"
#include "solver/search/colony/shape.h"

enum { ERRAND_EVERY = 8 }; /* one nest in so many is founded away from the goal */

struct colony {
  backend *device;
  colony_shape shape;
  cookbook book;
  nest *nests;
  league *leagues;         /* as many as nests */
  const ant_state **pools; /* of all leagues, one after another */
  ant_state *ants;
  ant_order *orders;
  nest_order *nest_orders;
  ant_outcome *outcomes;
  uint16_t *transfer; /* one coloring on its way to or from the device */
  int32_t best, lower_bound, count_bits;
  int32_t asked; /* --colors; zero for a crowd, which has no ant to spare for errands and so goes a color at a time */
  bool mixed;    /* it may have more ants than there is room for tables, in case evict wins */
  int32_t overflows; /* in recent generations, fading */
  uint32_t search_length, foundings;
  uint32_t failures; /* generations in which no ant succeeded */
  uint64_t generation;
};

/* The number of colors that most nests work at. */
static inline int32_t goal(const colony *c) {
  return smaller(c->best - 1, c->asked ? larger(c->asked, c->lower_bound) : INT32_MAX);
}

/* colony_leagues.c */
void join_league(colony *c, nest *home, uint32_t noise);
void leave_league(nest *home);
void fill_pools(colony *c);

/* colony_effort.c */
void found_nest(colony *c, nest *home, bool may_go_on);
void renew_nests(colony *c);
void move_on(colony *c, int32_t old_goal);
uint32_t first_search_length(uint32_t vertices);
void lengthen_searches(colony *c);
season present_season(const colony *c);
void give_orders(colony *c, season now);
void absorb_outcomes(colony *c, const season *now, int32_t beaten);

#endif

/* A nest: ants that follow one strategy at one number of colors, until they converge or stall. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_NEST_H
#define GCOLOR_SOLVER_SEARCH_COLONY_NEST_H

#include "solver/search/colony/mating_pool.h"
#include "solver/search/colony/portfolio.h"

/* Two slots belong to the colony. Each ant brings two more to its nest: for its coloring and a child. */
enum { BLANK_SLOT, BEST_SLOT, SHARED_SLOTS, SLOTS_PER_ANT = 2, LARGEST_NEST = 256 };

typedef struct {
  int32_t number, first_ant, size;
  ant_state *ants; /* its own */
  int32_t strategy_number;
  strategy way;
  mating_pool *pool; /* of a tournament nest, which shares its colors, parameters and fate; otherwise null */
  int32_t colors;
  uint32_t parameters;       /* see ant.h */
  uint32_t age, improved_at; /* in generations */
  uint32_t record;           /* since it was last judged */
  bool has_deposit;          /* its pheromone comes from its present ants */
} nest;

/* What is the same for all nests in a generation. */
typedef struct {
  uint64_t seed, generation;
  uint32_t table_moves, evict_moves;
  int32_t vertices;
  bool pheromone;
} generation_parameters;

void nest_found(nest *home, int32_t strategy_number, strategy way, int32_t colors, uint32_t parameters);

/* Carries the ants' colorings over to fewer colors, after a generation whose outcomes must not be used. */
void nest_retarget(nest *home, int32_t colors);

/* `orders` and `outcomes` start at the nest's first ant. */
nest_order nest_give_orders(nest *home, const generation_parameters *now, ant_order *orders);
void nest_absorb(nest *home, const generation_parameters *now, const ant_order *orders, const ant_outcome *outcomes);

/* Whether the nest has had its chance. Ants that do not breed may be granted another. */
bool nest_spent(const nest *home);
void nest_extend(nest *home);

#endif

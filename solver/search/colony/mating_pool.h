/* A mating pool: tournament nests that choose their parents from among all their ants, and converge no faster than they
   planned.

   Up to a point, the slower it converges, the fewer conflicts it ends with. Its diversity is the distance between the
   two parents of a child, measured as the vertices that `inherit` leaves over. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_MATING_POOL_H
#define GCOLOR_SOLVER_SEARCH_COLONY_MATING_POOL_H

#include "solver/search/colony/ant.h"

typedef struct {
  int32_t ants; /* zero while this entry is free */
  int32_t room; /* for so many ants */
  int32_t colors;
  uint32_t parameters;
  uint32_t plan;             /* generations over which its diversity should fall; with none, it converges as it will */
  uint32_t age, improved_at; /* in generations */
  uint32_t record;
  uint32_t first_diversity, diversity; /* the mean of a generation, in 256ths of a vertex */
  uint32_t cuts;                       /* by which its searches are shorter than the colony's */
  bool converged;
  bool sole; /* of a small colony, whose nests would be too weak in pools of their own */

  /* Renewed in each generation: the ants that have a coloring, and what the generation brought. */
  const ant_state **members;
  int32_t member_count;
  uint32_t children, copies, leftovers;
} mating_pool;

/* Its size and plan grow with the `failures` of the colony so far, in generations. It has no nest yet. */
mating_pool pool_found(int32_t colors, uint32_t parameters, uint32_t failures, uint32_t noise);

/* For a small colony: a pool that has a plan from the start, and takes any number of nests at any age. */
mating_pool pool_found_sole(int32_t colors, uint32_t parameters, uint32_t failures, int32_t vertices);

/* Whether a new nest could still have a part in where the pool is heading. */
bool pool_is_open(const mating_pool *pool, int32_t colors);

/* The pool must not be empty. */
void pool_choose_parents(const mating_pool *pool, ant_order *order);

/* The colony's `moves`, or fewer while a sole pool lags behind its plan. */
uint32_t pool_search_length(const mating_pool *pool, uint32_t moves);

/* First for each child of the generation, then once for the pool. */
void pool_count_child(mating_pool *pool, const ant_outcome *outcome, bool inherited, bool copied);
void pool_review(mating_pool *pool);

void pool_retarget(mating_pool *pool, int32_t colors);
bool pool_spent(const mating_pool *pool);

#endif

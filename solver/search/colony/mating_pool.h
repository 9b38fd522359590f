/* A league: tournament nests that choose their parents from one pool, and converge no faster than they planned.

   The slower a pool converges, the fewer conflicts it ends with. Its diversity is the distance between the two parents
   of a child, measured as the vertices that `inherit` leaves over. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_MATING_POOL_H
#define GCOLOR_SOLVER_SEARCH_COLONY_MATING_POOL_H

#include "solver/search/colony/ant.h"

/* In ants; it stops taking nests there. Larger or slower leagues end no better on average, and a solution is a lucky
   end, so they would only mean fewer tries. */
enum { LARGEST_LEAGUE = 64, LONGEST_PLAN = 512 };

typedef struct {
  int32_t nests; /* zero while this entry is free */
  int32_t room;  /* for so many ants */
  int32_t ants, colors;
  uint32_t temperament;
  uint32_t plan;             /* generations over which its diversity should fall; with none, it hurries */
  uint32_t age, improved_at; /* in generations */
  uint32_t record;
  uint32_t first_diversity, diversity; /* the mean of a generation, in 256ths of a vertex */
  bool converged;

  /* Renewed in each generation: the ants that have a coloring, and what the generation brought. */
  const ant_state **pool;
  int32_t pool_size;
  uint32_t children, copies, leftovers;
} league;

/* Its size and plan grow with the `failures` of the colony so far, in generations. It has no nest yet. */
league league_found(int32_t colors, uint32_t temperament, uint32_t failures, uint32_t noise);

/* Whether a new nest could still have a part in where the league is heading. */
bool league_is_open(const league *group, int32_t colors);

/* The pool must not be empty. */
void league_choose_parents(const league *group, ant_order *order);

/* First for each child of the generation, then once for the league. */
void league_count_child(league *group, const ant_outcome *outcome, bool inherited, bool copied);
void league_review(league *group);

void league_retarget(league *group, int32_t colors);
bool league_spent(const league *group);

#endif

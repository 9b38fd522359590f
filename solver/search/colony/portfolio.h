/* The ways in which a nest can work, and how the colony's effort is shared among them. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_PORTFOLIO_H
#define GCOLOR_SOLVER_SEARCH_COLONY_PORTFOLIO_H

#include "kernels/backend.h"

typedef enum {
  BREED_TOURNAMENT, /* each ant inherits from two good ants of its mating pool */
  BREED_TRAIL,      /* each ant builds from the nest's pheromone */
  BREED_NONE        /* each ant searches on from its own coloring */
} breeding;

typedef struct {
  breeding breeds;
  uint8_t build, search;
} strategy;

enum { MOST_STRATEGIES = 4 };

typedef struct {
  int32_t count;
  strategy strategies[MOST_STRATEGIES];
  uint32_t record[MOST_STRATEGIES];          /* the least cost at the colony's goal */
  uint32_t best_parameters[MOST_STRATEGIES]; /* of the nest that last matched the record */
  uint32_t merit[MOST_STRATEGIES];
  uint32_t favor[MOST_STRATEGIES];
  int32_t nests[MOST_STRATEGIES]; /* that follow it now */
} portfolio;

/* The strategies that the options allow, for a graph that `has_tables` or is too large for them. */
portfolio portfolio_for(const gcolor_options *options, bool has_tables);

/* A shape with only the flags set that say what the strategies run and read. */
colony_shape portfolio_needs(const portfolio *mix);

/* Multiplies a strategy's merit, now and in each review. The portfolio need not have that strategy. */
void portfolio_favor(portfolio *mix, breeding breeds, int32_t search, uint32_t favor);

/* Takes over the nests and records of a portfolio with the same strategies, at the same number of colors. */
void portfolio_merge(portfolio *mix, const portfolio *other);

void portfolio_note(portfolio *mix, int32_t strategy_number, uint32_t cost, uint32_t parameters);
void portfolio_forget_records(portfolio *mix);
uint32_t portfolio_best_record(const portfolio *mix);

/* Once a strategy has a record, each parameter is that of the record's nest half of the time, and otherwise random. */
uint32_t portfolio_parameters(const portfolio *mix, int32_t strategy_number, uint32_t noise);

/* Moves each merit a step toward what the records say. Records count for more once they have `settled`. */
void portfolio_review(portfolio *mix, bool settled);

/* How many of all `nests` the merit of evict has earned, generously rounded. */
int32_t portfolio_evicting(const portfolio *mix, int32_t nests);

/* The strategy that is furthest short of its share of all `nests`. Noise rounds the shares, so that a strategy whose
   share is less than a nest still gets its turns. Beyond `most_with_tables`, nests get evict if it is allowed. */
int32_t portfolio_choose(const portfolio *mix, int32_t nests, int32_t most_with_tables, uint32_t noise);

#endif

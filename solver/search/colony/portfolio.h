/* The ways in which a nest can work, and how the colony's effort is shared among them. */
#ifndef GCOLOR_SOLVER_SEARCH_COLONY_PORTFOLIO_H
#define GCOLOR_SOLVER_SEARCH_COLONY_PORTFOLIO_H

#include "kernels/backend.h"

typedef enum {
  BREED_TOURNAMENT, /* each ant inherits from two good nestmates: converges fast */
  BREED_PAIRS,      /* ants inherit in fixed pairs, and an old elite returns now and then: converges slowly */
  BREED_TRAIL,      /* each ant builds from the nest's pheromone */
  BREED_NONE        /* each ant searches on from its own coloring */
} breeding;

typedef struct {
  breeding breeds;
  uint8_t build, search;
} recipe;

enum { MOST_RECIPES = 5 };

typedef struct {
  int32_t count;
  recipe recipes[MOST_RECIPES];
  uint32_t record[MOST_RECIPES];   /* the least cost at the colony's goal */
  uint32_t champion[MOST_RECIPES]; /* the temperament of the nest that last matched the record */
  uint32_t merit[MOST_RECIPES];

  int32_t nests[MOST_RECIPES]; /* that follow it now */

} cookbook;

/* The recipes that the options allow, for a graph that `has_tables` or is too large for them. May be empty. */
cookbook cookbook_for(const gcolor_options *options, bool has_tables);

bool cookbook_builds(const cookbook *book);
bool cookbook_searches(const cookbook *book, uint32_t search);

void cookbook_note(cookbook *book, int32_t recipe_number, uint32_t cost, uint32_t temperament);
void cookbook_forget_records(cookbook *book);
uint32_t cookbook_best_record(const cookbook *book);

/* Once a recipe has a champion, each byte is the champion's half of the time, and otherwise random. */
uint32_t cookbook_temperament(const cookbook *book, int32_t recipe_number, uint32_t noise);

/* Moves each merit a step toward what the records say. Records count for more once they have `settled`. */
void cookbook_review(cookbook *book, bool settled);

/* How many of all `nests` the merit of evict has earned, generously rounded. */
int32_t cookbook_evicting(const cookbook *book, int32_t nests);

/* The recipe that is furthest short of its share of all `nests`. Noise rounds the shares, so that a recipe whose share
   is less than a nest still gets its turns. Beyond `most_with_tables`, nests get evict if it is allowed. */
int32_t cookbook_choose(const cookbook *book, int32_t nests, int32_t most_with_tables, uint32_t noise);

#endif

/* What the solver tells the ants to do in one generation, and what they answer. */
#ifndef GCOLOR_KERNELS_ORDERS_H
#define GCOLOR_KERNELS_ORDERS_H

#include "base/options.h"
#include "kernels/rules/build.h"
#include "kernels/rules/evict.h"
#include "kernels/rules/tabu.h"

/* An order is never "auto", so that value is free to mean that the step is left out. */
enum { NO_BUILD = BUILD_AUTO, NO_SEARCH = SEARCH_AUTO, NO_PHEROMONE = -1 };

/* Colorings live in numbered slots. No ant's child is another's mother or father, so ants may run in any order. */
typedef struct {
  uint32_t stream; /* of random numbers */
  int32_t mother;  /* the ant's last coloring, or inherit's first parent; without a build, the search starts here */
  int32_t father;
  int32_t child;     /* receives the build, then the search's result */
  int32_t pheromone; /* the nest whose matrix the build follows, or NO_PHEROMONE */
  uint32_t moves;
  uint16_t colors; /* a search takes any color from this one up for UNCOLORED */
  uint16_t share;  /* of the mother in her nest's deposit */
  uint8_t build, search;
  uint8_t loyalty, jitter;
  uint8_t tenure_spread, tenure_slope;
  uint8_t premium, memory; /* of inherit, for neglected vertices; with no premium it leaves the ant's weights alone */
  uint8_t growth;          /* of evict's weights */
  uint8_t forget;          /* shifts the ant's weights right before they are used */
  bool wander;             /* tabu and partial leave their last coloring rather than their best */
} ant_order;

typedef struct {
  int32_t first_ant, ants;
  int32_t persistence; /* of 256: how much of the old pheromone stays */
  int32_t deposits;    /* zero where the nest has no use for pheromone now */
} nest_order;

#define UNKNOWN_COST UINT32_MAX

typedef struct {
  uint32_t cost; /* the fewest conflicts (tabu) or uncolored vertices that the search saw */
  uint32_t moves;
  uint32_t leftovers; /* vertices that the build's classes left open: for inherit, how far apart the parents are */
  uint16_t heaviest;  /* of evict's weights */
  bool overflowed;    /* the search could not start, or gave up, because its counts are too narrow */
  bool starved;       /* malloc gave the ant no workspace */
} ant_outcome;

typedef struct {
  const ant_order *ants;
  const nest_order *nests;
  int32_t count_bits;
} generation_orders;

RULE bool uses_table(uint32_t search) { return search == SEARCH_TABU || search == SEARCH_PARTIAL; }
RULE int32_t search_start(const ant_order *order) { return order->build == NO_BUILD ? order->mother : order->child; }

#endif

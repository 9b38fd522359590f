/* Capacitated tabu. An ant looks for the least weight of clashes among colorings whose loads all lie in a window. It
   may leave the window, at a price for each unit of excess. In each step it takes the cheapest of these, unless that
   puts a vertex back into a class that it has just left:

   - a vertex that clashes, or whose class is too full, moves to any class;
   - any vertex moves to a class that is too empty;
   - the pivot, one of the former that was drawn in the step before, trades classes with any vertex. */
#ifndef GCOLOR_KERNELS_RULES_CAPACITATED_H
#define GCOLOR_KERNELS_RULES_CAPACITATED_H

#include "kernels/rules/keys.h"

/* With these limits, no sum below overflows. */
enum {
  MOST_WEIGHT_AT_VERTEX = 1 << 23,
  MOST_TOTAL_WEIGHT = 1 << 30,
  MOST_TOTAL_SIZE = 1 << 29,
  MOST_CELLS = 1 << 30,
  MOST_CLASSES = UNCOLORED,
  MOST_EXCESS_COST = 1 << 29,
  HIGHEST_PRICE = 1 << 30
};

enum {
  CLASH_COST = 16, /* of a clash that weighs 1 */
  PRICE_BITS = 12, /* of fraction, in the cost of a unit of excess */
  PRICE_PERIOD = 256,
  BANS = 256,            /* a step imposes two at most, in turn, so one that lasts under half as many steps is free */
  WORK_PER_STEP = 1 << 9 /* beside the cells that it reads */
};

#define NO_PIVOT UINT32_MAX
#define NO_CHOICE UINT64_MAX

typedef struct {
  int32_t least, most;
} load_window;

typedef struct {
  uint32_t stream;
  uint32_t work; /* in cells read */
  load_window window;
  uint32_t enough;             /* so few clashes, with no excess, end the slice */
  uint32_t price, least_price; /* neither is zero */
  uint8_t spread, slope;       /* of the tenure */
  bool swaps;
} capacitated_order;

/* The ant's record is the last coloring with the least excess and, among those, the least weight of clashes. */
typedef struct {
  uint32_t excess, clashes;
  uint32_t steps;
  uint32_t price; /* at the end; zero for an ant that did not start */
} capacitated_outcome;

RULE int32_t excess_of(load_window window, int32_t load) {
  return load > window.most ? load - window.most : load < window.least ? window.least - load : 0;
}

RULE int32_t excess_gained(load_window window, int32_t load, int32_t added) {
  return excess_of(window, load + added) - excess_of(window, load);
}

/* Never falls as either change grows. */
RULE int32_t cost_of_change(int32_t clashes, int32_t excess, uint32_t price) {
  const int64_t cost = (int64_t)excess * (int32_t)price >> PRICE_BITS, most = MOST_EXCESS_COST;
  return clashes * CLASH_COST + (int32_t)(cost > most ? most : cost < -most ? -most : cost);
}

/* A bijection, so that ties are broken at random and the winner can be told from its key. */
RULE uint32_t shuffled(uint32_t number, uint32_t noise) {
  const uint32_t x = (number + noise) * 0x9e3779b1U;
  return (x ^ x >> 16) * 0x85ebca6bU;
}
RULE uint32_t unshuffled(uint32_t key, uint32_t noise) {
  const uint32_t x = key * 0xa5cb9243U;
  return (x ^ x >> 16) * 0x0e8b2f51U - noise;
}

/* A choice names a cell of the table: the vertex moves to that class or, if it is its own, trades with the pivot. */
RULE uint64_t choice_key(int32_t cost, uint32_t cell, uint32_t noise) {
  return (uint64_t)((uint32_t)cost ^ 1U << 31) << 32 | shuffled(cell, noise);
}
RULE int32_t choice_cost(uint64_t key) { return (int32_t)((uint32_t)(key >> 32) ^ 1U << 31); }
RULE uint32_t choice_cell(uint64_t key, uint32_t noise) { return unshuffled((uint32_t)key, noise); }

/* What a step finds before it moves. */
typedef struct {
  uint64_t choice;
  uint32_t pivot_key;           /* the least `shuffled` of the troubled vertices */
  uint32_t troubled;            /* vertices that clash, or whose class is too full */
  uint32_t clashing;            /* the former */
  uint32_t clash_ends;          /* twice the weight of the clashes */
  uint32_t excess;              /* of all classes */
  uint32_t too_full, too_empty; /* classes */
} step_survey;

/* What an ant remembers from step to step, beside its arrays. */
typedef struct {
  capacitated_outcome outcome;
  uint64_t work;
  uint32_t pivot;
  bool met_window; /* in this period */
} capacitated_progress;

RULE capacitated_progress first_progress(const capacitated_order *order) {
  const capacitated_progress progress = {{UINT32_MAX, UINT32_MAX, 0, order->price}, 0, NO_PIVOT, false};
  return progress;
}

/* Returns whether the coloring at hand becomes the record. */
RULE bool takes_record(capacitated_outcome *record, const step_survey *found) {
  if (found->excess != record->excess ? found->excess > record->excess : found->clash_ends / 2 > record->clashes)
    return false;
  record->excess = found->excess;
  record->clashes = found->clash_ends / 2;
  return true;
}

RULE bool ends_slice(const capacitated_order *order, const capacitated_progress *progress) {
  return (progress->outcome.excess == 0 && progress->outcome.clashes <= order->enough) || progress->work >= order->work;
}

/* The price rises until the ant meets the window in every other period. An ant without clashes is forced toward the
   window at any price, so that must have a floor. */
RULE void count_step(const capacitated_order *order, const step_survey *found, uint32_t vertices, uint32_t colors,
                     uint32_t noise, capacitated_progress *progress) {
  progress->work += WORK_PER_STEP + (uint64_t)found->troubled * colors +
                    (uint64_t)vertices * (1 + found->too_empty + (progress->pivot != NO_PIVOT));
  progress->pivot = order->swaps && found->troubled > 0 ? unshuffled(found->pivot_key, noise) : NO_PIVOT;
  progress->met_window |= found->excess == 0;
  if (++progress->outcome.steps % PRICE_PERIOD != 0) return;
  const uint32_t price = progress->outcome.price, change = price / 8 + 1;
  progress->outcome.price =
      progress->met_window ? greatest(price - change, order->least_price) : least(price + change, HIGHEST_PRICE);
  progress->met_window = false;
}

/* The steps for which a vertex may not return: below `spread` at random, plus slope / 16 for each fault. */
RULE uint32_t ban_steps(const capacitated_order *order, const step_survey *found, uint32_t noise) {
  const uint32_t faults = least(found->clashing + found->too_full + found->too_empty, 1 << 16);
  return least(1 + ((noise >> 24) * order->spread >> 8) + (faults * order->slope >> 4), BANS / 2 - 1);
}

#endif

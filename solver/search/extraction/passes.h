/* The extraction engine's state. Each function below does the work of a phase, a slice at most, and sets the next. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_PASSES_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_PASSES_H

#include "solver/search/extraction/cover.h"
#include "solver/search/extraction/rest.h"
#include "solver/search/extraction/round.h"

typedef struct {
  int32_t *class_of;      /* by vertex; negative for one that is left */
  int32_t *classes_after; /* by number of rounds, from none */
  int32_t rounds;
  double estimate;
} chain;

typedef enum {
  BETWEEN_PASSES,
  BETWEEN_CHAINS,
  LISTING,
  PARTITIONING,
  COVERING,
  COLLECTING,
  PACKING,
  COLORING_REST,
  GIVEN_UP
} extraction_phase;
typedef enum { LIST_UNTRIED, LIST_FEASIBLE, LIST_TOO_LONG } list_verdict;

typedef struct {
  engine base;
  extraction_site site;
  set_pool first_pool, later_pool, list; /* the first and the last are of the whole graph, and last from pass to pass */
  collector walkers;
  packer replicas;
  cover_search cover;
  rest_search rest;
  chain trial, best;
  extraction_phase phase;
  list_verdict listing;
  bool is_tight;
  int32_t passes, chains;
  double first_novelty, list_novelty;
  double pass_began, chains_end, pass_end, collecting_end, round_end;
  double moves_a_second; /* of the colony */
  uint32_t rest_size, last_removed, likely_size, largest_listed;
  marginal_prices prices; /* in this round */
} extraction;

static inline double now(const extraction *x) { return engine_seconds(&x->base); }
static inline int32_t classes_of(const chain *links) { return links->classes_after[links->rounds]; }

/* The size that the classes of the next better coloring have on average. */
static inline double wanted_size(const search_goal *goal) { return (double)goal->graph->vertices / (goal->colors - 1); }

/* Keeps the first `rounds` of `from`. */
void copy_chain(const extraction *x, chain *to, const chain *from, int32_t rounds);
gcolor_status start_chain(extraction *x, gcolor_error *error);
gcolor_status collect_for_round(extraction *x, stop_request stop, gcolor_error *error);
gcolor_status pack_round(extraction *x, stop_request stop, gcolor_error *error);

/* Those with `coloring` and `colors` treat them as an engine's step does. */
gcolor_status start_listing(extraction *x, gcolor_error *error);
gcolor_status list_sets(extraction *x, stop_request stop, gcolor_error *error);
gcolor_status anneal_partition(extraction *x, stop_request stop, int32_t *coloring, int32_t *colors,
                               gcolor_error *error);
gcolor_status seek_cover(extraction *x, int32_t *coloring, int32_t *colors, gcolor_error *error);

/* Hands what the best chain has left to the colony. `start` is as for rest_create. */
gcolor_status start_rest(extraction *x, const int32_t *start, gcolor_error *error);

static inline void end_pass(extraction *x) {
  x->passes++;
  x->phase = BETWEEN_PASSES;
}

#endif

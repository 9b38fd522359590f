/* What the choice of engines needs to know of extraction. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_EXTRACTION_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_EXTRACTION_H

#include "solver/search/engine.h"

/* Whether the graph is too large for the colony, and no clique or coloring shows it to be unlike a random one. */
bool extraction_leads(const search_goal *goal);

/* Whether it leads, or the graph's large independent sets might be few enough to list. */
bool extraction_may_pay(const search_goal *goal);

/* Extraction with no rounds: it only lists the sets and partitions the graph into them. */
extern const engine_calls partition_engine;

/* These are for an engine of either kind. A partition_engine gives up on a graph with too many sets. */
int32_t extraction_passes(const engine *search);
bool extraction_has_given_up(const engine *search);
bool extraction_finds_it_tight(const engine *search);

#endif

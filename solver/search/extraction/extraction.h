/* What the choice of engines needs to know of extraction. */
#ifndef GCOLOR_SOLVER_SEARCH_EXTRACTION_EXTRACTION_H
#define GCOLOR_SOLVER_SEARCH_EXTRACTION_EXTRACTION_H

#include "solver/search/engine.h"

typedef enum {
  NO_EXTRACTION,
  EXTRACTION_TRAILS, /* the graph's large independent sets might be few enough to list */
  EXTRACTION_RIVALS, /* it looks like a random graph, and is at the edge of the colony's reach */
  EXTRACTION_LEADS   /* it is beyond that, and no clique or coloring shows it to be unlike a random one */
} extraction_role;

extraction_role extraction_role_for(const search_goal *goal);

/* Extraction with no rounds: it only lists the sets and partitions the graph into them. */
extern const engine_calls partition_engine;

/* These are for an engine of either kind. A partition_engine gives up on a graph with too many sets. */
int32_t extraction_passes(const engine *search);
bool extraction_has_given_up(const engine *search);
bool extraction_finds_it_tight(const engine *search);

#endif

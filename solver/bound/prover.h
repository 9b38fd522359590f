/* Raises the lower bound a slice of counted work at a time: by a larger clique, or by refuting a number of colors. */
#ifndef GCOLOR_SOLVER_BOUND_PROVER_H
#define GCOLOR_SOLVER_BOUND_PROVER_H

#include "solver/bound/formula.h"
#include "solver/reduce/component.h"

/* The arrays have room for the component's colors and for its vertices. */
typedef struct {
  int32_t bound;                /* the highest known, from any source */
  int32_t sat_bound;            /* 0, or the highest that a refutation on the component has shown */
  int32_t *clique, clique_size; /* in the whole graph */
  int32_t *coloring, colors;    /* of the component; 0 colors until the SAT solver finds one */
} prover_findings;

bool findings_create(prover_findings *findings, int32_t colors, int32_t vertices);
void findings_destroy(prover_findings *findings);

/* What outlives each component. */
typedef struct {
  clique_search *cliques; /* of the whole graph */
  int32_t clique_slices;  /* how many more it may take */
  bool sat_starved;       /* memory ran out, and some of it may be lost for good */
} prover_memory;

typedef struct {
  prover_memory *lasting;
  const core_component *component;
  int32_t colors; /* the most that the whole graph has needed */
  int32_t bound, enough;
} prover_task;

typedef struct prover prover;

/* Copies the component's coloring, and borrows the rest. Null when memory runs out. */
prover *prover_create(const prover_task *task, stop_request stop);
void prover_destroy(prover *proofs);

/* `colors` is what the component has by now. A patient step may be long, which suits the SAT solver. Returns false if
   there is nothing worth trying until the component has fewer colors. */
bool prover_step(prover *proofs, int32_t colors, bool patient);

const prover_findings *prover_found(const prover *proofs);

#endif

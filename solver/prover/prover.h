/* Shares the work on a lower bound among the methods, each in a lane of its own. It knows no threads: its caller keeps
   the calls apart, except that lanes may work side by side and beside any other call. */
#ifndef GCOLOR_SOLVER_PROVER_PROVER_H
#define GCOLOR_SOLVER_PROVER_PROVER_H

#include "solver/bound/bound.h"
#include "solver/bound/clique.h"
#include "solver/problem/problem.h"
#include "solver/reduce/component.h"

/* What outlives each component. */
typedef struct {
  clique_search *cliques; /* of the whole graph */
  int32_t clique_slices;  /* how many more it may take */
  bool is_starved;        /* memory ran out, and some of it may be lost for good */
} prover_memory;

typedef struct {
  prover_memory *lasting;
  const problem *posed; /* whose items are the vertices of the whole graph */
  const core_component *component;
  int32_t colors; /* the most that the whole graph has needed */
  int32_t bound, enough;
} prover_task;

typedef struct {
  bool is_patient; /* nothing waits for a step, so it may be long */
  int cores;       /* for one step; with more than one, any thread may poll the stop */
  stop_request stop;
} prover_means;

/* Witnesses are vertices of the whole graph. */
typedef struct {
  color_bound bound;            /* no colors, or one that has passed its check */
  int32_t false_bound;          /* 0, or the colors of one that has failed it */
  int32_t *clique, clique_size; /* with room for the task's colors */
  const int32_t *coloring;      /* of the component */
  int32_t colors;               /* 0 until one is found that ends the work on it */
} prover_findings;

typedef struct prover prover;
typedef struct proof_lane proof_lane;

/* Copies the component's coloring, and borrows the rest. Null when memory runs out. */
prover *prover_create(const prover_task *task, prover_means means);
void prover_destroy(prover *proofs);

/* Takes a bound from elsewhere, and the component's coloring if that has fewer colors by now. */
void prover_learn(prover *proofs, int32_t bound);

/* Lanes that can only narrow the gap get what the cliques leave of `narrowing_seconds`. Of those with work to do, the
   one that has had the least time is next. A lane that is assigned must work, and then be debriefed. Null if there is
   none. */
bool prover_has_work(prover *proofs, double narrowing_seconds);
proof_lane *prover_assign(prover *proofs, double narrowing_seconds);
void lane_work(proof_lane *lane);
/* Returns whether the step settled something: it found a bound or a coloring, or that its method has no more to do. */
bool prover_debrief(prover *proofs, proof_lane *lane, double seconds);

/* Whether it has found what ends the work on this component. */
bool prover_has_decided(const prover *proofs, int32_t useless_above);

/* Brings `findings` up to date. Its bound is the caller's to release, and its coloring lasts as long as the prover. */
void prover_collect(prover *proofs, prover_findings *findings);

#endif

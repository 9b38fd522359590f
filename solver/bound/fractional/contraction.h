/* The graph under the decisions of a branch. Vertices that must share a color are merged into the lowest of them, their
   leader, and vertices that must differ are joined. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_CONTRACTION_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_CONTRACTION_H

#include "base/graph.h"

/* On two leaders that are not joined, the lower first. */
typedef struct {
  int32_t u, v;
  bool are_alike;
} pair_decision;

typedef struct {
  int32_t vertices, words;
  int32_t *leader;
  uint64_t *rows;     /* a leader's has the leaders that it is joined to, and perhaps vertices that lead no more */
  uint64_t *pristine; /* the rows without any decision */
} contraction;

static inline uint64_t *contracted_row(const contraction *contracted, int32_t leader) {
  return contracted->rows + (int64_t)leader * contracted->words;
}

/* Without decisions. False when memory runs out; destroy it even then. */
bool contraction_create(const gcolor_graph *graph, contraction *contracted);
void contraction_destroy(contraction *contracted);

/* Replaces the decisions. */
void contraction_decide(contraction *contracted, const pair_decision *decisions, int32_t count);

/* Whether a set that is independent in the graph, as a row, heeds the decisions too. */
bool heeds_decisions(const uint64_t *set, const pair_decision *decisions, int32_t count);

#endif

/* The independent sets that the linear program has as its columns. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_COLUMNS_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_COLUMNS_H

#include "base/growing.h"
#include "solver/bound/fractional/contraction.h"
#include "solver/bound/fractional/lp.h"

/* The first columns hold one vertex each. They always stay, so that the program has a solution under any decisions;
   that lowers no optimum, since each lies within a set that heeds them. */
typedef struct {
  int32_t vertices, words;
  cover_lp *lp;
  ARRAY(uint64_t) sets;
  ARRAY(bool) is_allowed;
  int32_t count, posted; /* the program has the first `posted` */
  lp_solution solution;  /* of those, while `is_solved` */
  bool is_solved;
  int_array first, cells; /* for use within a call */
} column_pool;

static inline const uint64_t *column_set(const column_pool *pool, int32_t column) {
  return pool->sets.data + (int64_t)column * pool->words;
}

/* False when memory runs out, or the build has no CLP; destroy it even then. */
bool pool_create(int32_t vertices, stop_request stop, column_pool *pool);
void pool_destroy(column_pool *pool);

/* Adds a set that heeds the decisions, unless it has been added since the last solve. False when memory runs out. */
bool pool_add(column_pool *pool, const uint64_t *set);

/* Allows just the columns that heed these. */
void pool_decide(column_pool *pool, const pair_decision *decisions, int32_t count);

static inline bool pool_is_solved(const column_pool *pool) { return pool->is_solved && pool->count == pool->posted; }

/* Goes on for a slice of work. Where the columns have grown too many, it first drops those that are furthest from use.
 */
lp_answer pool_solve(column_pool *pool, work_meter *meter);

/* The sum of the values of a set's vertices. */
double sum_over_set(const uint64_t *set, int32_t words, const double *values);

#endif

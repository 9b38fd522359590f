/* The linear program of fractional coloring, in CLP: cover each row at least once with the least sum of columns. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_LP_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_LP_H

#include "base/stop.h"

typedef struct cover_lp cover_lp;
typedef enum { LP_UNFINISHED, LP_OPTIMAL, LP_FAILED } lp_answer;

/* Borrowed until the next call that changes the program. */
typedef struct {
  const double *shares; /* of each column */
  const double *prices; /* of each row: the dual solution */
  double value;
} lp_solution;

/* Null when memory runs out, or the build has no CLP. */
cover_lp *lp_create(int32_t rows, stop_request stop);
void lp_destroy(cover_lp *lp);

/* A lack of memory in these three shows in the next answer. Column i covers rows[first[i]] up to rows[first[i + 1]].
   The columns that stay keep their order. */
void lp_add_columns(cover_lp *lp, int32_t count, const int32_t *first, const int32_t *rows);
void lp_drop_columns(cover_lp *lp, int32_t count, const int32_t *columns);
void lp_allow_column(cover_lp *lp, int32_t column, bool is_allowed);

/* Goes on from the last basis for *pivots more, or until the stop, and sets *pivots to those that it made. */
lp_answer lp_solve(cover_lp *lp, int32_t *pivots, lp_solution *solution);

/* After LP_OPTIMAL. */
bool lp_is_basic(const cover_lp *lp, int32_t column);

#endif

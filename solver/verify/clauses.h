/* Checks that a formula is that of a part of the graph, clause by clause. If the part had a coloring with one color
   fewer than the bound, some renaming of its colors would make every sound clause true. So a formula of sound clauses
   that has no solution proves the bound, whoever wrote it. docs/certificates.md lists the kinds. */
#ifndef GCOLOR_SOLVER_VERIFY_CLAUSES_H
#define GCOLOR_SOLVER_VERIFY_CLAUSES_H

#include "solver/verify.h"

enum { MOST_FORMULA_VARIABLES = 1 << 24 };

typedef struct clause_check clause_check;

/* For a BOUND_SAT that holds and has its detail. It borrows both arguments. */
gcolor_status clause_check_create(const problem *posed, const color_bound *bound, clause_check **check,
                                  gcolor_error *error);
void clause_check_destroy(clause_check *check);

/* No literal is zero or INT32_MIN. */
bool clause_is_sound(clause_check *check, const int32_t *literals, size_t count);

#endif

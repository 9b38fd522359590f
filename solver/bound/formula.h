/* "This graph has a coloring with k colors", as a formula for the SAT solver. */
#ifndef GCOLOR_SOLVER_BOUND_FORMULA_H
#define GCOLOR_SOLVER_BOUND_FORMULA_H

#include "solver/bound/clique.h"
#include "solver/bound/sat.h"

typedef struct coloring_formula coloring_formula;

/* The clique, of `colors` vertices at most, takes the first colors. The graph must outlive the formula. Null if that
   would have over `most_clauses`, if memory runs out, if the stop is asked for, or in a build without CaDiCaL. */
coloring_formula *formula_create(const gcolor_graph *graph, vertex_set clique, int32_t colors, int64_t most_clauses,
                                 stop_request stop);
void formula_destroy(coloring_formula *formula);

int64_t formula_clauses(const coloring_formula *formula);

/* Goes on for `conflicts` more. SAT_SATISFIED fills `coloring` with each of 0..*colors-1. */
sat_answer formula_solve(coloring_formula *formula, int32_t conflicts, int32_t *coloring, int32_t *colors);

#endif

/* "This graph has a coloring with k colors", as a formula for the SAT solver. docs/certificates.md has its variables.
 */
#ifndef GCOLOR_SOLVER_BOUND_SAT_FORMULA_H
#define GCOLOR_SOLVER_BOUND_SAT_FORMULA_H

#include "base/graph.h"
#include "solver/bound/sat/sat.h"

/* All that a formula depends on. The colors first appear in ascending order along `order`, which has every vertex and
   begins with a clique of `colors` vertices at most. */
typedef struct {
  const gcolor_graph *graph;
  const int32_t *order;
  int32_t clique_size, colors;
} formula_plan;

/* Fills `order` with the clique, then the vertices on which the order of the colors prunes most, then the rest. False
   when memory runs out. */
bool choose_formula_order(const gcolor_graph *graph, vertex_set clique, int32_t *order);

typedef struct coloring_formula coloring_formula;

/* The plan's arrays must outlive the formula. `proof` is null, or gets the solver's reasoning as DRAT text until the
   formula is destroyed. Null if it would have over `most_clauses`, if memory runs out, if the stop is asked for, or in
   a build without CaDiCaL. */
coloring_formula *formula_create(formula_plan plan, int64_t most_clauses, FILE *proof, stop_request stop);
void formula_destroy(coloring_formula *formula);

int64_t formula_clauses(const coloring_formula *formula);

/* As DIMACS CNF. False when memory runs out or the stop is asked for; the stream keeps its own errors. */
bool formula_print(coloring_formula *formula, FILE *stream);

/* Goes on for `conflicts` more. SAT_SATISFIED fills `coloring` with each of 0..*colors-1. */
sat_answer formula_solve(coloring_formula *formula, int32_t conflicts, int32_t *coloring, int32_t *colors);

#endif

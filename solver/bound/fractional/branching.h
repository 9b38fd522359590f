/* Branch and price, depth first: refutes a number of colors that the fractional bound allows, or finds a coloring. Each
   fork takes two vertices that the program half puts together, and has them share a color or differ. */
#ifndef GCOLOR_SOLVER_BOUND_FRACTIONAL_BRANCHING_H
#define GCOLOR_SOLVER_BOUND_FRACTIONAL_BRANCHING_H

#include "solver/bound/fractional/relaxation.h"

typedef enum { BRANCHING_UNDECIDED, BRANCHING_REFUTED, BRANCHING_COLORED, BRANCHING_FAILED } branching_answer;

/* Starts as zeros. */
typedef struct {
  int32_t colors;
  ARRAY(pair_decision) path;
  int_array tree;      /* so far, as the detail of a BOUND_BRANCHING */
  double *root_center; /* holds under any decisions, since they only take sets away */
  float *together;     /* by pair of leaders, and zero between calls */
} branching;

/* Starts afresh. The relaxation has a program, and is without decisions the first time. False when memory runs out. */
bool branching_begin(branching *search, relaxation *relaxed, int32_t colors);
void branching_destroy(branching *search);

/* A slice of work on one node. BRANCHING_COLORED fills `coloring` with each of 0..*colors-1. It fails once the tree is
   larger than a certificate may be, or a leaf is too hard to prove. */
branching_answer branching_advance(branching *search, relaxation *relaxed, work_meter *meter, int32_t *coloring,
                                   int32_t *colors);

#endif

/* The prover takes a union of many components a piece at a time, the smallest first. To refute one piece refutes them
   all, and to color them one by one is far easier than together. Any other component is a single piece. */
#ifndef GCOLOR_SOLVER_PROVER_PIECES_H
#define GCOLOR_SOLVER_PROVER_PIECES_H

#include "solver/reduce/component.h"

typedef struct {
  /* The piece at hand. Its graph is null after the last one. */
  const gcolor_graph *graph;
  const int32_t *vertices;   /* in the whole graph, ascending */
  int32_t *coloring, colors; /* with each of 0..colors-1 */

  int32_t *joined, joined_colors; /* a coloring of the component, and the most colors in the pieces that are done */

  const core_component *component;
  vertex_set *pieces; /* null for a single one; their members are the component's vertices */
  int32_t count, done;
  int32_t *members, *names, *scratch;
  gcolor_graph *copy;
} piece_queue;

/* Copies the component's coloring, and takes up the first piece with more than `enough` colors. Each call returns false
   when memory runs out; destroy the queue even then. */
bool pieces_create(const core_component *component, int32_t enough, piece_queue *queue);
void pieces_destroy(piece_queue *queue);

/* Counts the piece at hand as done, and takes up the next one with more than `enough` colors. */
bool pieces_advance(piece_queue *queue, int32_t enough);

/* Takes the component's coloring, now that it has fewer colors, for the pieces that are not done. */
void pieces_recolor(piece_queue *queue);

#endif

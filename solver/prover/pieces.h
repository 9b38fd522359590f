/* The prover takes a union of many components a piece at a time. To refute one piece refutes them all, and to color
   them one by one is far easier than together. Any other component is a single piece.

   The pieces may be alike, or one may be easy among hard ones. So half of the time goes to the smallest that is not
   done, and half to a sweep through the others. Each visit starts afresh, and later ones may take longer. */
#ifndef GCOLOR_SOLVER_PROVER_PIECES_H
#define GCOLOR_SOLVER_PROVER_PIECES_H

#include "solver/reduce/component.h"

typedef struct {
  vertex_set members; /* vertices of the component */
  bool is_done, was_visited;
} union_piece;

typedef struct {
  double spent, visit; /* seconds in all, and for the next visit */
  int32_t piece;
} piece_share;

typedef struct {
  /* The piece at hand. Its graph is null once all are done. */
  const gcolor_graph *graph;
  const int32_t *vertices;   /* in the whole graph, ascending */
  int32_t *coloring, colors; /* with each of 0..colors-1 */
  bool is_revisit;

  int32_t left, unvisited;        /* pieces that are not done, and those of them that have not been taken up */
  int32_t *joined, joined_colors; /* a coloring of the component, and the most colors in the pieces that are done */

  const core_component *component;
  union_piece *pieces; /* null for a single one */
  int32_t count;
  piece_share smallest, sweep, *turn; /* the last is that of the piece at hand */
  int32_t *members, *names, *scratch;
  gcolor_graph *copy;
} piece_queue;

/* Copies the component's coloring, and takes up the first piece with more than `enough` colors. Each call returns false
   when memory runs out; destroy the queue even then. */
bool pieces_create(const core_component *component, int32_t enough, piece_queue *queue);
void pieces_destroy(piece_queue *queue);

/* Leaves the piece at hand, which has taken so many seconds, and is done if it has `enough` colors at most. Takes up
   the next one that has more. */
bool pieces_advance(piece_queue *queue, int32_t enough, double seconds);

/* Takes the component's coloring, now that it has fewer colors, for the pieces that are not done. */
void pieces_recolor(piece_queue *queue);

#endif

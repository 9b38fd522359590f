/* A coloring that may have faults, with all that it takes to price a move. An edge is at fault if its ends have the
   same color, or if each sees the other's color more than once. A coloring without faults is a star coloring. */
#ifndef GCOLOR_SOLVER_STAR_TABLE_H
#define GCOLOR_SOLVER_STAR_TABLE_H

#include "base/graph.h"

/* What all tables of a graph share. Each vertex has a row of slots, for the colors of its neighbors. A full row has
   color c in slot c. A vertex with few neighbors has a short row, with a slot for each, in no order. */
typedef struct {
  const gcolor_graph *graph; /* with lists */
  int32_t colors;
  int64_t *first_slot;
  int32_t *ends;    /* edge e joins ends[2e] and ends[2e + 1] */
  int32_t *edge_at; /* the edge at each place of graph->neighbors */
} star_layout;

typedef struct {
  const star_layout *layout;
  int32_t colors; /* the coloring keeps below this, which is at most the layout's */
  int32_t *coloring;
  int32_t counted, weighed; /* the vertices and edges that loading has reached */
  uint16_t first_weight;

  /* For each slot. */
  int32_t *slot_color; /* in short rows */
  int32_t *count;      /* of neighbors with the color */
  int32_t *edge_sum;   /* the XOR of the edges to them, which names the edge where there is one */
  uint16_t *risk;      /* that edge's weight, if a second neighbor of the color would put it at fault */

  uint16_t *weight;
  int32_t *faulty, faults;
  int32_t *fault_place; /* for each edge: its place in `faulty` from 1, or 0 */
  int32_t *changed;     /* scratch: the edges that a move bears on */
  int64_t work;
} star_table;

/* The most that a layout, and each table on it, would take. */
int64_t star_layout_bytes(const gcolor_graph *graph);
int64_t star_table_bytes(const gcolor_graph *graph, int32_t colors);

/* False when memory runs out or the meter stops; destroy each even then. */
bool star_layout_create(const gcolor_graph *graph, int32_t colors, work_meter *meter, star_layout *layout);
void star_layout_destroy(star_layout *layout);
bool star_table_create(const star_layout *layout, star_table *table);
void star_table_destroy(star_table *table);

/* Takes a coloring with 1..colors, and holds it from 0. The table is of use once star_table_load has returned true;
   each call of that goes on until the table's work reaches `until`. */
void star_table_begin(star_table *table, const int32_t *coloring, int32_t colors, uint16_t first_weight);
bool star_table_load(star_table *table, int64_t until);

/* For each color, about the weight of the faults that v would have a part in. It errs only next to an edge with one
   color at both ends, or by wrapping around at a hub, and never decides what is a fault. */
void star_table_price(star_table *table, int32_t v, uint32_t *prices);

void star_table_move(star_table *table, int32_t v, int32_t color);

#endif

/* The column of an edge list that --weights names. */
#ifndef GCOLOR_GRAPHIO_READ_TABLES_WEIGHT_COLUMN_H
#define GCOLOR_GRAPHIO_READ_TABLES_WEIGHT_COLUMN_H

#include "graphio/read/tables/header.h"

/* All zero stands for none. */
typedef struct {
  bool is_named;
  bool is_in_trailer; /* as NetworkX writes it: {'weight': 3} */
  size_t column;
  /* For each row that makes an edge, in their order. */
  int_array weights;
  ARRAY(int64_t) lines;
} weight_column;

/* Follows --weights, if that is given. */
gcolor_status find_weight_column(reader *r, const table_sample *s, const edge_columns *ends, weight_column *found);

/* The weight as it is written in a row. */
span weight_in_row(const reader *r, const weight_column *w, const table *row);
gcolor_status add_weight(reader *r, weight_column *w, int64_t line, span text);

/* Gives the weights to the graph that reader_build has made. */
gcolor_status weigh_edges(reader *r, const weight_column *w);

void weight_column_destroy(weight_column *w);

#endif

/* Tells a table's header from its data, by the rows at its start. */
#ifndef GCOLOR_GRAPHIO_READ_HEADER_H
#define GCOLOR_GRAPHIO_READ_HEADER_H

#include "graphio/text/table.h"

typedef struct {
  int header_rows;     /* the header, and any titles above it */
  size_t from, to;     /* the columns that hold an edge's ends */
  bool are_named;      /* by known names */
  bool lists_students; /* and their exams, which is a matrix rather than a graph */
  bool has_third_end;  /* the names go on: exam1, exam2, exam3 */
} edge_columns;

/* `header` is the value of that option. Neither call moves `rows`. */
edge_columns find_edge_columns(const table *rows, int64_t header);
/* Whether the first row has only words, and all below it only numbers. */
bool has_words_above_numbers(const table *rows, size_t first_column, size_t end_column);

/* Whether the current row has known names in these columns. */
bool names_the_ends(const table *row, edge_columns columns);

#endif

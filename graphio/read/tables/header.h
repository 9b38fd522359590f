/* Tells a table's header from its data, and finds the columns that hold an edge's ends. */
#ifndef GCOLOR_GRAPHIO_READ_TABLES_HEADER_H
#define GCOLOR_GRAPHIO_READ_TABLES_HEADER_H

#include "graphio/read/reader.h"
#include "graphio/read/tables/sample.h"

typedef enum {
  ENDS_ASSUMED, /* the first two columns, an index aside */
  ENDS_PAIRED,  /* under headings such as node1 and node2 */
  ENDS_NAMED,   /* under known headings, such as source and target */
  ENDS_GIVEN    /* by --ends */
} ends_origin;

typedef struct {
  size_t header_rows; /* the header, and any titles above it */
  size_t from, to;
  ends_origin origin;
  bool lacks_first_heading; /* R leaves out that of the rows' names, so each heading stands one column too early */
  bool may_repeat;          /* the header was known by its cells, so it is known further down too */
  bool lists_students;      /* and their exams, which is a matrix rather than a graph */
  bool has_third_end;       /* the names go on: exam1, exam2, exam3 */
} edge_columns;

/* Follows --header and --ends, and makes the rows below the header the sample's body. */
gcolor_status find_edge_columns(reader *r, table_sample *s, edge_columns *columns);

/* The column of a heading in `row`, or the width of the row if there is none. */
size_t find_heading(const table_sample *s, size_t row, span wanted);
/* Empty without a header. */
span heading_of(const table_sample *s, const edge_columns *columns, size_t column);
/* Whether the current row is the header again, as where files were joined. */
bool repeats_header(const table_sample *s, const edge_columns *columns, const table *row);
/* Moves `rows` past the titles and the header, and says so. `otherwise` is what a row of data is: "an edge". */
gcolor_status skip_header(reader *r, table *rows, const table_sample *s, const edge_columns *columns,
                          const char *otherwise);

/* Whether `row` has only words in these columns, and all rows below it only numbers. */
bool has_words_above_numbers(const table_sample *s, size_t row, size_t first_column, size_t end_column);

#endif

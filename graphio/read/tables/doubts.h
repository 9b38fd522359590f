/* Many kinds of table would pass for a list of edges, and give a wrong graph. A doubt refuses one kind by its shape,
   and names the options that read it, or says that none do. */
#ifndef GCOLOR_GRAPHIO_READ_TABLES_DOUBTS_H
#define GCOLOR_GRAPHIO_READ_TABLES_DOUBTS_H

#include "graphio/read/tables/header.h"
#include "graphio/read/tables/separators.h"

typedef struct {
  reader *r;
  const table *rows; /* still at its start */
  const table_sample *sample;
  const edge_columns *columns;
} suspect_table;

/* Other columns than the first are seldom the ends. */
enum { MOST_COMPARED_COLUMNS = 10 };

#define DOUBT(t, ...) REFUSE_AT(&(t)->r->in, 0, __VA_ARGS__)

/* Formats that have more than one kind of row. */
gcolor_status doubt_sections(const suspect_table *t);
/* Lines that start with a bullet or a number, which would become part of a name. */
gcolor_status doubt_bullets(reader *r, const table_sample *s);
/* Rows with a relation between the ends, as in Cytoscape's SIF. */
gcolor_status doubt_relations(const suspect_table *t);
gcolor_status doubt_matrix(const suspect_table *t);
/* The part of that which only needs the whole table's size. Its cells are numbers or marks, labels aside. */
gcolor_status doubt_matrix_size(const suspect_table *t, int64_t rows, size_t width);
/* Cells that list several names. */
gcolor_status doubt_list_cells(const suspect_table *t);
/* Rows that do. */
gcolor_status doubt_list_rows(const suspect_table *t);
/* Two columns that are not the ends. */
gcolor_status doubt_ends(const suspect_table *t);

/* With --slots, enrollments that are not read as a matrix: by their headings, and after reader_build by their ends. */
gcolor_status doubt_students(reader *r, const table_sample *s, const edge_columns *columns);
gcolor_status doubt_two_sides(reader *r);
/* The reverse: two exams that are read as a student and an exam. */
gcolor_status doubt_paired_entries(const suspect_table *t);

gcolor_status refuse_empty_end(reader *r, int64_t line, size_t column);

#endif

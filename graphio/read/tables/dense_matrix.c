/* A table of numbers, in which any but zero is a clash. A count may precede it, and names may head its rows and
   columns. */
#include "graphio/read/reader.h"
#include "graphio/text/table.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
  reader *r;
  table rows;
  int64_t declared; /* or -1 */
  bool has_header, has_labels;
  size_t fields; /* in each row, its label included */
} matrix;

/* Empty cells count, except where blanks separate and there can be none. */
static size_t cells_in(const table *row) { return row->separator == ' ' ? row->width : row->fields.count; }

static void skip_count(matrix *m) {
  input room;
  table preview = table_preview(&m->rows, &room);
  const int64_t count = table_next(&preview) && preview.width <= 2 ? count_of(table_field(&preview, 0)) : -1;
  const bool counts_edges_too = cells_in(&preview) == 2 && preview.width == 2;
  if (count > 1 && table_next(&preview) && cells_in(&preview) > 1 + (size_t)counts_edges_too &&
      (!counts_edges_too || (int64_t)cells_in(&preview) == count) && table_next(&m->rows))
    m->declared = count;
  table_close(&preview);
}

/* Names that are numbers show by an empty corner above a first column that repeats the first row. */
static void find_layout(matrix *m) {
  input rooms[2];
  table first = table_preview(&m->rows, &rooms[0]), second = table_preview(&m->rows, &rooms[1]);
  (void)(table_next(&first) && table_next(&second) && table_next(&second));
  const bool has_corner = !table_field(&first, 0).length && number_kind_of(table_field(&second, 1)) != NOT_A_NUMBER;
  m->has_header = has_corner && span_equals(table_field(&first, 1), table_field(&second, 0));
  for (size_t i = 1; i < first.width; i++) m->has_header |= kind_of_cell(table_field(&first, i)) == NOT_A_NUMBER;
  if (m->r->options->header != HEADER_AUTO) m->has_header = m->r->options->header == HEADER_YES;
  const table *data = m->has_header ? &second : &first;
  m->fields = cells_in(data);
  const bool has_trailing_separator = m->has_header && first.width < m->fields && cells_in(&first) == m->fields;
  m->has_labels = kind_of_cell(table_field(data, 0)) == NOT_A_NUMBER ||
                  (m->has_header && (!table_field(&first, 0).length || cells_in(&first) + 1 == m->fields ||
                                     (kind_of_cell(table_field(&first, 0)) == NOT_A_NUMBER &&
                                      span_equals(table_field(&first, 1), table_field(&second, 0)))));
  if (has_trailing_separator) m->fields = first.width;
  table_close(&first);
  table_close(&second);
}

static gcolor_status add_name(reader *r, name_table *names, span name) {
  const int32_t next = names_count(names);
  int32_t id = 0;
  TRY(names_add(names, name, &r->in, &id));
  return id == next ? GCOLOR_OK : REFUSE(&r->in, "the name '%s' is used twice", excerpt_of(name).text);
}

static gcolor_status read_header(matrix *m) {
  reader *r = m->r;
  const size_t width = m->rows.width, first = m->has_labels && (width >= m->fields || !table_field(&m->rows, 0).length);
  for (size_t i = first; i < width; i++) TRY(add_name(r, &r->names, table_field(&m->rows, i)));
  r->vertices = names_count(&r->names);
  return input_warn(&r->in, r->in.line, "took this row as the names of the columns");
}

static gcolor_status read_row(matrix *m) {
  reader *r = m->r;
  const bool is_square = !r->options->color_columns;
  const size_t columns = (size_t)r->vertices, cells = cells_in(&m->rows) - m->has_labels;
  if (cells < columns || m->rows.width > columns + m->has_labels)
    return REFUSE(&r->in, "this row has %zu cells, but the matrix has %zu columns", cells, columns);
  if (r->rows == (is_square ? r->vertices : MOST_VERTICES))
    return REFUSE(&r->in, "more than %d rows%s", r->rows,
                  is_square ? ", so the matrix is not square; see --header and --color-columns" : "");
  const span label = table_field(&m->rows, 0);
  if (is_square && m->has_labels && !m->has_header) TRY(add_name(r, &r->names, label));
  if (r->options->color_rows && m->has_labels) TRY(add_name(r, &r->row_names, label));
  const int32_t named = names_find(&r->names, label);
  const bool is_row_number = named < 0 && count_of(label) == r->rows + 1; /* R has these beside V1, V2 and so on */
  if (is_square && m->has_labels && named != r->rows && !is_row_number)
    return REFUSE(&r->in, "row %d is called '%s', but column %d is '%s'", r->rows + 1, excerpt_of(label).text,
                  r->rows + 1, excerpt_of(names_get(&r->names, r->rows)).text);
  for (size_t column = 0; column < columns; column++) {
    const span cell = table_field(&m->rows, column + m->has_labels);
    const number_kind kind = kind_of_cell(cell);
    if (kind == NOT_A_NUMBER) return REFUSE(&r->in, "expected a number, found '%s'", excerpt_of(cell).text);
    if (kind == NUMBER_NONZERO) TRY(reader_add_entry(r, r->rows, (int32_t)column));
  }
  r->rows++;
  return GCOLOR_OK;
}

/* A separator at the end of every row looks like one more column, with nothing in it. */
static gcolor_status read_rows(matrix *m) {
  reader *r = m->r;
  skip_count(m);
  find_layout(m);
  r->vertices = (int32_t)(m->fields - (m->has_labels && m->fields));
  if (m->has_header && table_next(&m->rows)) TRY(read_header(m));
  bool is_last_column_empty = !m->has_header;
  while (table_next(&m->rows)) {
    TRY(read_row(m));
    is_last_column_empty &= m->rows.width < m->fields;
  }
  TRY(r->in.status);
  r->vertices -= is_last_column_empty && r->rows && r->rows < r->vertices;
  if (!r->rows || !r->vertices) return REFUSE_AT(&r->in, 0, "the file holds no matrix");
  if (m->declared >= 0 && m->declared != r->rows)
    return REFUSE_AT(&r->in, 0, "%" PRId64 " rows are declared, but there are %d", m->declared, r->rows);
  if (r->rows == r->vertices || r->options->color_columns) return GCOLOR_OK;
  return REFUSE_AT(&r->in, 0, "a %d by %d matrix is not square; if it is whole, --color-columns groups its columns",
                   r->rows, r->vertices);
}

gcolor_status read_dense_matrix(reader *r) {
  matrix m = {.r = r, .rows = table_open(&r->in), .declared = -1};
  const gcolor_status status = read_rows(&m);
  table_close(&m.rows);
  return status == GCOLOR_OK ? reader_build(r) : status;
}

/* Tables whose rows are edges. Several other kinds of table would pass for one and give a wrong graph, so those are
   looked for too. With --color-columns a row of the table names a row and a column of the matrix. */
#include "graphio/read/header.h"
#include "graphio/read/reader.h"

#include <inttypes.h>

typedef struct {
  reader *r;
  table rows;
  edge_columns columns;
  name_table row_names;
  int64_t count, first_line; /* of the rows below any header */
  size_t width;              /* of the first of those */
  int64_t leading[2];        /* its two ids, if they are numbers */
  bool is_numeric;           /* apart from the table's first row and first column, which may hold labels */
} edge_list;

static gcolor_status refuse_ragged(const edge_list *e) {
  const char *advice = "--format groups reads each line as a clique, --format matrix reads a dense matrix, and a name "
                       "that holds the separator needs double quotes";
  const size_t width = e->rows.width;
  if (width < 2) return REFUSE(&e->r->in, "this row has one field, but an edge needs two; %s", advice);
  return REFUSE(&e->r->in, "this row has %zu fields, but line %" PRId64 " has %zu; %s", width, e->first_line, e->width,
                advice);
}

static gcolor_status read_end(edge_list *e, size_t column, name_table *names, int32_t *id) {
  const span name = table_field(&e->rows, column);
  if (!name.length)
    return REFUSE(&e->r->in, "field %zu is empty, but an edge needs both ends; see --format groups and --format matrix",
                  column + 1);
  if (e->rows.separator == ' ' && name.start[0] == '(' && name.start[name.length - 1] == ',')
    return REFUSE(&e->r->in, "a name that holds a space, like '%s ...)', needs double quotes", excerpt_of(name).text);
  return names_add(names, name, &e->r->in, id);
}

/* Says what is amiss if the row is in a notation whose punctuation would pass for names, and is otherwise null. */
static const char *foreign_notation(const table *row) {
  const span first = table_field(row, 0), second = table_field(row, 1);
  if (row->width > 2 && span_is_among(second, "- -- -> --> <-> =>")) return "has a dash or an arrow between the ends";
  if (row->separator == ' ' && span_ends_with(first, ":")) return "looks like a vertex and a list of its neighbors";
  if (span_starts_with(first, "[") && !span_has_any(first, "]") &&
      span_ends_with(table_field(row, row->width - 1), "]"))
    return "is in brackets";
  return NULL;
}

static gcolor_status read_row(edge_list *e) {
  reader *r = e->r;
  const table *row = &e->rows;
  if (!e->count++ && !e->columns.are_named) {
    const char *fault = r->options->format == FORMAT_AUTO ? foreign_notation(row) : NULL;
    if (fault)
      return REFUSE(&r->in, "this row %s; write just two names on each line, or give --format edges if these are names",
                    fault);
    e->first_line = r->in.line;
    e->width = row->width;
    for (size_t i = 0; i < 2; i++) e->leading[i] = count_of(table_field(row, i));
  }
  /* Under a header that names the ends, the other columns may be left empty. */
  if (row->width < 2 || (e->columns.are_named ? row->width > e->width : row->width != e->width))
    return refuse_ragged(e);
  for (size_t i = 1; e->is_numeric && e->count > 1 && i < row->width; i++)
    e->is_numeric = kind_of_cell(table_field(row, i)) != NOT_A_NUMBER;
  int32_t from = 0, to = 0;
  TRY(read_end(e, e->columns.from, r->options->color_columns ? &e->row_names : &r->names, &from));
  TRY(read_end(e, e->columns.to, &r->names, &to));
  return reader_add_edge(r, to, from);
}

static gcolor_status take_header(edge_list *e) {
  for (int i = 0; i < e->columns.header_rows && table_next(&e->rows); i++) {
    e->first_line = e->r->in.line;
    e->width = e->rows.width;
    if (i + 1 < e->columns.header_rows)
      TRY(input_warn(&e->r->in, e->first_line, "skipped the title '%s'", excerpt_of(table_field(&e->rows, 0)).text));
    else
      TRY(input_warn(&e->r->in, e->first_line, "took this row as a header, with the ends under '%s' and '%s'%s",
                     excerpt_of(table_field(&e->rows, e->columns.from)).text,
                     excerpt_of(table_field(&e->rows, e->columns.to)).text,
                     e->r->options->header == HEADER_AUTO ? "; --header no reads it as an edge" : ""));
  }
  return e->r->in.status;
}

static gcolor_status check_header(const edge_list *e) {
  reader *r = e->r;
  if (e->columns.has_third_end && r->options->format == FORMAT_AUTO)
    return REFUSE(&r->in, "the header numbers more columns than an edge has ends; --format groups reads each line as a "
                          "clique, and --format edges takes just two");
  if (!e->columns.lists_students || r->options->color_columns || r->options->color_edges) return GCOLOR_OK;
  return input_warn(&r->in, 0,
                    "the students are colored too; to keep apart the exams that share one, give --color-columns");
}

static bool is_first_edge_alone(const reader *r) {
  for (size_t i = 2; i < r->ends.count; i += r->options->color_columns ? 2 : 1)
    if (r->ends.data[i] == r->ends.data[0] || (!r->options->color_columns && r->ends.data[i] == r->ends.data[1]))
      return false;
  return r->ends.count > 4;
}

static gcolor_status check_shape(const edge_list *e) {
  reader *r = e->r;
  const int64_t width = (int64_t)e->width, headers = e->columns.header_rows;
  if (!e->count) return REFUSE_AT(&r->in, 0, "the file holds no edges");
  if (e->columns.are_named) return GCOLOR_OK;
  if (e->is_numeric && width > 2 && (e->count == width || e->count + headers == width) &&
      r->options->format == FORMAT_AUTO)
    return REFUSE_AT(&r->in, 0,
                     "%" PRId64
                     " rows of as many numbers or marks look like a matrix; give --format matrix, or --format edges "
                     "if each row starts with an edge",
                     e->count);
  if (headers) return GCOLOR_OK;
  if (width > 2 && r->options->format == FORMAT_AUTO)
    TRY(input_warn(&r->in, 0, "took the first two of %" PRId64 " columns as the edge; --format groups takes them all",
                   width));
  const bool may_be_counts =
      e->count > 3 && e->leading[1] == e->count - 1 && e->leading[0] >= names_count(&r->names) - 2;
  const bool may_be_titles = e->leading[0] < 0 && e->leading[1] < 0 && is_first_edge_alone(r);
  if (r->options->header != HEADER_AUTO || !(may_be_counts || may_be_titles)) return GCOLOR_OK;
  return input_warn(&r->in, e->first_line, "read this row as an edge; if it holds %s, give --header yes",
                    may_be_counts ? "the counts of vertices and edges" : "the columns' names");
}

/* Joining files repeats their header. */
static bool repeats_header(const edge_list *e) { return e->columns.are_named && names_the_ends(&e->rows, e->columns); }

static gcolor_status read_rows(edge_list *e) {
  TRY(take_header(e));
  TRY(check_header(e));
  while (table_next(&e->rows))
    if (!repeats_header(e)) TRY(read_row(e));
  TRY(e->r->in.status);
  TRY(reader_check_comments(e->r, &e->rows));
  e->r->rows = names_count(&e->row_names);
  return check_shape(e);
}

gcolor_status read_edge_list(reader *r) {
  edge_list e = {.r = r, .rows = table_open(&r->in), .is_numeric = true};
  e.columns = find_edge_columns(&e.rows, r->options->header);
  const gcolor_status status = read_rows(&e);
  table_close(&e.rows);
  names_clear(&e.row_names);
  return status == GCOLOR_OK ? reader_build(r) : status;
}

/* Tables whose rows are edges. With --color-columns a row of the table names a row and a column of the matrix. */
#include "base/arrays.h"
#include "graphio/read/tables/counts.h"
#include "graphio/read/tables/doubts.h"
#include "graphio/read/tables/headings.h"
#include "graphio/read/tables/weight_column.h"
#include "graphio/read/weights.h"

#include <inttypes.h>

typedef struct {
  reader *r;
  table rows;
  table_sample sample;
  stated_counts counts;
  edge_columns columns;
  weight_column weights;
  excerpt held_weight; /* of a first row that may hold counts */
  span missing_mark;
  bool drops_zero_fractions; /* one column has 7.0 for the other's 7 */
  int64_t count, first_line; /* of the rows below any header */
  size_t width, fields;      /* of the first of those, or of a header that names the ends */
  bool is_numeric;           /* apart from the table's first row and first column, which may hold labels */
  int64_t lone_rows, first_lone_line;
  /* While all ids are plain numbers, the reader's ends are those numbers, loops included, and its names stay empty. */
  bool has_plain_ids;
  int32_t highest_id;
  int64_t named_since; /* the offset in the file at which that ended */
} edge_list;

/* With --format, --ends, or --weights on the only other column, the user has said what the table is. */
static bool is_in_doubt(const edge_list *e) {
  const bool is_all_named = e->weights.is_named && !e->weights.is_in_trailer && e->sample.width == 3;
  return e->r->options->format == FORMAT_AUTO && !e->r->options->ends[0] && !is_all_named;
}

static suspect_table as_suspect(const edge_list *e) { return (suspect_table){e->r, &e->rows, &e->sample, &e->columns}; }

static gcolor_status with_first_rows(const edge_list *e, gcolor_status status) {
  if (status == GCOLOR_BAD_INPUT) sample_show(&e->sample, e->r->in.error);
  return status;
}

static gcolor_status refuse_uneven(const edge_list *e) {
  const size_t width = e->rows.width;
  const char *advice =
      e->columns.origin >= ENDS_NAMED && width > e->width
          ? "a name that holds the separator needs double quotes, and no option reads it without"
          : "give --ends 1,2 if those columns hold the ends, --format adjacency for a vertex and its neighbors, or "
            "--format groups if all on a line must differ";
  if (e->columns.origin == ENDS_NAMED && width <= e->width)
    return REFUSE(&e->r->in, "this row has only %zu field%s; give --ends %zu,%zu if it is a vertex without edges",
                  width, width == 1 ? "" : "s", e->columns.from + 1, e->columns.to + 1);
  if (width < 2) return REFUSE(&e->r->in, "this row has one field, but an edge needs two; %s", advice);
  return REFUSE(&e->r->in, "this row has %zu fields, but line %" PRId64 " has %zu; %s", width, e->first_line, e->width,
                advice);
}

/* Cells that are there may be empty, but a row with more or fewer is of another kind. */
static bool has_right_width(const edge_list *e, const table *row) {
  const edge_columns *c = &e->columns;
  const size_t cells = row->separator == ' ' ? row->width : row->fields.count;
  if (c->origin == ENDS_GIVEN) return !c->header_rows || row->width <= e->width;
  if (cells <= c->from || cells <= c->to) return false;
  return c->origin == ENDS_NAMED ? row->width <= e->width : row->width == e->width || cells == e->fields;
}

static span end_in(const edge_list *e, const table *row, size_t column) {
  span name = table_field(row, column);
  if (e->drops_zero_fractions && count_of(name) < 0 && whole_number_of(name) >= 0) name.length -= strlen(".0");
  return name;
}

/* -1 for any other name. */
static int32_t plain_id_of(span name) {
  const int64_t number = name_as_number(name);
  return number <= INT32_MAX ? (int32_t)number : -1;
}

/* Only the table of names can tell on which line a limit is passed, so it takes over before one could be. */
static bool is_clear_of_limits(const edge_list *e, size_t more_ends, int32_t highest) {
  const size_t ends = e->r->ends.count + more_ends;
  return larger(highest, e->highest_id) < MOST_VERTICES ? ends / 2 <= MOST_EDGES : ends <= MOST_VERTICES;
}

/* Without `to_name` the first is a vertex that has no edge. */
static gcolor_status add_edge(edge_list *e, span from_name, span to_name) {
  reader *r = e->r;
  int32_t from = plain_id_of(from_name), to = to_name.length ? plain_id_of(to_name) : from;
  if (e->has_plain_ids && from >= 0 && to >= 0 && is_clear_of_limits(e, 2, larger(from, to))) {
    e->highest_id = larger(e->highest_id, larger(from, to));
    r->loops += from == to && to_name.length;
    return append_edge(&r->ends, from, to, r->in.error);
  }
  if (e->has_plain_ids) {
    e->has_plain_ids = false;
    e->named_since = input_offset(&r->in);
    TRY(reader_name_ids(r));
  }
  TRY(names_add(r->options->color_columns ? &r->row_names : &r->names, from_name, &r->in, &from));
  if (!to_name.length) return GCOLOR_OK;
  TRY(names_add(&r->names, to_name, &r->in, &to));
  return reader_add_edge(r, to, from);
}

/* A loop or a lone vertex needs no weight. */
static gcolor_status add_weighted_edge(edge_list *e, span from, span to, span weight, int64_t line) {
  const int64_t loops = e->r->loops;
  TRY(add_edge(e, from, to));
  if (!e->weights.is_named || !to.length || e->r->loops > loops) return GCOLOR_OK;
  return add_weight(e->r, &e->weights, line, weight);
}

static gcolor_status read_row(edge_list *e) {
  const table *row = &e->rows;
  if (repeats_header(&e->sample, &e->columns, row)) return GCOLOR_OK;
  if (!e->count++ && (e->columns.origin < ENDS_NAMED || !e->columns.header_rows)) {
    e->first_line = e->r->in.line;
    e->width = row->width;
    e->fields = row->separator == ' ' ? row->width : row->fields.count;
  }
  if (!has_right_width(e, row)) return with_first_rows(e, refuse_uneven(e));
  for (size_t i = 1; e->is_numeric && e->count > 1 && i < row->width; i++)
    e->is_numeric = kind_of_cell(table_field(row, i)) != NOT_A_NUMBER;
  const span from = end_in(e, row, e->columns.from), to = end_in(e, row, e->columns.to);
  if (!from.length) return with_first_rows(e, refuse_empty_end(e->r, e->r->in.line, e->columns.from));
  const bool is_lone = !to.length || span_equals(to, e->missing_mark);
  if (is_lone && !e->lone_rows++) e->first_lone_line = e->r->in.line;
  return add_weighted_edge(e, from, is_lone ? span_of("") : to, weight_in_row(e->r, &e->weights, row), e->r->in.line);
}

static gcolor_status read_line(void *state, span line) {
  edge_list *e = state;
  return table_take_line(&e->rows, line) ? read_row(e) : e->r->in.status;
}

static bool is_part_of_weight(char c) { return is_digit(c) || c == '.' || c == '-' || c == '+' || to_lower(c) == 'e'; }

/* The usual row, without splitting it: two plain ids, perhaps weights, and a single separator between any two. */
static inline const char *skim_bare_row(const void *state, skimmer *notes, const char *line) {
  const edge_list *e = state;
  const char separator = e->rows.separator;
  int32_t ids[2];
  if (!scan_pair(&line, separator, ids) || ids[0] == ids[1]) return NULL;
  for (size_t column = 2; column < e->width; column++) {
    if (line[0] != separator || !is_part_of_weight(line[1])) return NULL;
    for (line++; is_part_of_weight(*line);) line++;
  }
  skim_edge(notes, ids[0], ids[1]);
  return after_line_end(line);
}

/* A name that is new is left to the full rules, which give it its number. So is a loop, which they count. */
static const char *skim_any_row(const edge_list *e, skimmer *notes, const char *start) {
  const span line = {start, (size_t)(end_of_line(start) - start)};
  const bool by_columns = e->r->options->color_columns;
  table *row = notes->row;
  row->separator = e->rows.separator;
  row->comment_marks = e->rows.comment_marks;
  if (span_starts_with(line, BYTE_ORDER_MARK) || !table_take_line(row, line)) return NULL;
  if (!has_right_width(e, row) || repeats_header(&e->sample, &e->columns, row)) return NULL;
  if (row->is_padded && !e->rows.padded_line) return NULL;
  const span from_name = end_in(e, row, e->columns.from), to_name = end_in(e, row, e->columns.to);
  const int32_t from =
      e->has_plain_ids ? plain_id_of(from_name) : names_find(by_columns ? &e->r->row_names : &e->r->names, from_name);
  const int32_t to = e->has_plain_ids ? plain_id_of(to_name) : names_find(&e->r->names, to_name);
  if (from < 0 || to < 0 || (from == to && !by_columns)) return NULL;
  const char *next = after_line_end(start + line.length);
  if (next) skim_edge(notes, e->has_plain_ids ? from : to, e->has_plain_ids ? to : from);
  return next;
}

static const char *skim_rows(const void *state, skimmer *notes, span text) {
  const edge_list *e = state;
  const bool may_be_bare =
      e->has_plain_ids && e->columns.from == 0 && e->columns.to == 1 && strchr(" \t,;|", e->rows.separator);
  const char *line = text.start, *const end = text.start + text.length;
  for (;; notes->lines++) {
    if (may_be_bare) line = skim_run(skim_bare_row, e, notes, (span){line, (size_t)(end - line)});
    const char *next = line < end ? skim_any_row(e, notes, line) : NULL;
    if (!next) return line;
    line = next;
  }
}

static bool take_rows(void *state, const plain_run *run) {
  edge_list *e = state;
  if (run->skimmed_at < e->named_since) return false; /* it holds ids */
  if (e->has_plain_ids && !is_clear_of_limits(e, run->end_count, run->highest)) return false;
  if (!reader_add_run(e->r, run)) return false;
  e->highest_id = larger(e->highest_id, run->highest);
  e->count += run->lines;
  return true;
}

static gcolor_status check_doubts(const edge_list *e) {
  const suspect_table t = as_suspect(e);
  if (!is_in_doubt(e) || !body_rows(&e->sample)) return GCOLOR_OK;
  TRY(doubt_sections(&t));
  TRY(doubt_bullets(e->r, &e->sample));
  TRY(doubt_relations(&t));
  TRY(doubt_matrix(&t));
  TRY(doubt_list_cells(&t));
  TRY(doubt_list_rows(&t));
  TRY(doubt_paired_entries(&t));
  return doubt_ends(&t);
}

/* pandas writes a column as floats once it has an empty cell. */
static bool mixes_floats_and_integers(const table_sample *s, size_t floats, size_t integers) {
  for (size_t row = s->top; row < s->rows.count; row++) {
    span name = text_at(s, row, floats);
    if (count_of(name) >= 0 || whole_number_of(name) < 0) continue;
    name.length -= strlen(".0");
    if (columns_of_text(s, name) & (column_bit(floats) | column_bit(integers))) return true;
  }
  return false;
}

static gcolor_status study_layout(edge_list *e) {
  reader *r = e->r;
  table_sample *s = &e->sample;
  if (starts_like_pace(input_preview(&r->in))) {
    e->rows = (table){.in = &r->in, .separator = ' ', .comment_marks = "c#%"};
    TRY(sample_take(&e->rows, s));
  } else {
    TRY(open_sampled_table(&r->in, true, &e->rows, s));
  }
  e->counts = find_counts(r, s);
  TRY(find_edge_columns(r, s, &e->columns));
  TRY(find_weight_column(r, s, &e->columns, &e->weights));
  TRY(doubt_students(r, s, &e->columns));
  TRY(with_first_rows(e, check_doubts(e)));
  const size_t from = e->columns.from, to = e->columns.to;
  e->missing_mark = find_missing_mark(s, from, to);
  e->drops_zero_fractions =
      !r->options->color_columns && (mixes_floats_and_integers(s, from, to) || mixes_floats_and_integers(s, to, from));
  return GCOLOR_OK;
}

static gcolor_status skip_top(edge_list *e) {
  reader *r = e->r;
  for (size_t row = 0; row < e->counts.rows; row++) (void)table_next(&e->rows);
  if (e->counts.rows) e->held_weight = excerpt_of(weight_in_row(r, &e->weights, &e->rows));
  TRY(skip_header(r, &e->rows, &e->sample, &e->columns, "an edge"));
  e->first_line = r->in.line;
  e->width = e->rows.width + e->columns.lacks_first_heading;
  if (!e->columns.lists_students || r->options->color_columns || r->options->color_edges) return GCOLOR_OK;
  return input_warn(&r->in, 0,
                    "the students are colored too; to keep apart the exams that share one, give --color-columns");
}

static gcolor_status settle_vertices(edge_list *e) {
  reader *r = e->r;
  bool are_counts = false;
  if (e->counts.rows)
    TRY(settle_counts(r, &e->sample, &e->counts, (rows_below){e->count, e->has_plain_ids, e->highest_id}, &are_counts));
  if (e->counts.rows && !are_counts) {
    e->count++;
    const table_sample *s = &e->sample;
    TRY(add_weighted_edge(e, text_at(s, 0, 0), text_at(s, 0, 1), span_of(e->held_weight.text), s->rows.data[0].line));
  }
  if (r->are_names_settled) return GCOLOR_OK;
  r->vertices = names_count(&r->names);
  r->rows = names_count(&r->row_names);
  if (e->has_plain_ids && e->count) TRY(reader_order_ids(r, e->highest_id));
  return r->vertices ? GCOLOR_OK : REFUSE_AT(&r->in, 0, "the file holds no edges");
}

static gcolor_status tell_of_other_columns(const edge_list *e) {
  const table_sample *s = &e->sample;
  const edge_columns *c = &e->columns;
  input *in = &e->r->in;
  const weights_seen seen = {.of_edges = true};
  if (e->weights.is_named) return GCOLOR_OK;
  if (s->width > 2 && !c->header_rows && c->origin != ENDS_GIVEN)
    return input_warn(
        in, 0, "took the first two of %zu columns as the edge, and ignored the rest, such as weights%s", s->width,
        e->r->options->slots && !e->r->options->color_columns ? "; --weights 3 reads those of the third" : "");
  for (size_t column = 0; column < s->width; column++)
    if (column != c->from && column != c->to &&
        (is_weight_heading(heading_of(s, c, column)) || span_is_among(heading_of(s, c, column), "v3")))
      return warn_of_weights(e->r, seen);
  return s->has_weighted_trailer ? warn_of_weights(e->r, seen) : GCOLOR_OK;
}

static bool is_first_edge_alone(const reader *r) {
  for (size_t i = 2; i < r->ends.count; i += r->options->color_columns ? 2 : 1)
    if (r->ends.data[i] == r->ends.data[0] || (!r->options->color_columns && r->ends.data[i] == r->ends.data[1]))
      return false;
  return r->ends.count > 4;
}

static gcolor_status tell_of_guesses(const edge_list *e) {
  reader *r = e->r;
  const table_sample *s = &e->sample;
  TRY(tell_of_other_columns(e));
  if (e->lone_rows)
    TRY(input_warn(&r->in, e->first_lone_line, "this row has no second end, so it adds no edge (%" PRId64 " in all)",
                   e->lone_rows));
  const bool has_words = count_of(text_at(s, 0, e->columns.from)) < 0 && count_of(text_at(s, 0, e->columns.to)) < 0;
  if (s->top || r->options->header != HEADER_AUTO || !has_words || !is_first_edge_alone(r)) return GCOLOR_OK;
  return input_warn(&r->in, e->first_line,
                    "read this row as an edge; if it holds the columns' names, give --header yes");
}

static gcolor_status read_rows(edge_list *e) {
  static const line_format format = {skim_rows, take_rows, read_line};
  TRY(study_layout(e));
  TRY(skip_top(e));
  /* With more rows than columns the table is no matrix, and a row has nothing to tell but its edge and its weight. */
  while ((e->count <= (int64_t)e->width || e->weights.is_named) && table_next(&e->rows)) TRY(read_row(e));
  TRY(skim_lines(&e->r->in, e->r->options->jobs, &format, e));
  const suspect_table t = as_suspect(e);
  if (is_in_doubt(e) && e->is_numeric && !e->sample.is_whole)
    TRY(with_first_rows(e, doubt_matrix_size(&t, e->count, e->width)));
  TRY(settle_vertices(e));
  TRY(reader_check_table(e->r, &e->rows));
  return tell_of_guesses(e);
}

gcolor_status read_edge_list(reader *r) {
  edge_list e = {.r = r, .is_numeric = true, .has_plain_ids = !r->options->color_columns};
  gcolor_status status = read_rows(&e);
  table_close(&e.rows);
  sample_destroy(&e.sample);
  if (status == GCOLOR_OK) status = reader_build(r);
  if (status == GCOLOR_OK) status = weigh_edges(r, &e.weights);
  weight_column_destroy(&e.weights);
  return status == GCOLOR_OK ? doubt_two_sides(r) : status;
}

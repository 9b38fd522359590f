/* Doubts about a table as a whole: it is a matrix, or a format with several kinds of row. */
#include "graphio/read/tables/doubts.h"
#include "graphio/read/tables/headings.h"

#include <inttypes.h>
#include <string.h>

/* A vertex and its degree, then its neighbors: all on one line in GAL, and one a line for NetworkX. */
static bool alternates_degrees_and_neighbors(const table_sample *s, size_t row, bool has_line_for_each) {
  size_t vertices = 0, neighbors = 0, marked = 0;
  for (; row < s->rows.count; vertices++) {
    const int64_t degree = count_of(text_at(s, row, 1));
    if (width_at(s, row++) != 2 || degree < 0) return false;
    const int64_t lines = has_line_for_each ? degree : degree > 0;
    for (int64_t i = 0; i < lines && (row < s->rows.count || s->is_whole); i++, row++, neighbors++) {
      const bool has_data = span_starts_with(text_at(s, row, 1), "{");
      if (has_line_for_each ? width_at(s, row) != 1 && !has_data : (int64_t)width_at(s, row) != degree) return false;
      marked += width_at(s, row) != 2 || has_data;
    }
  }
  /* Rows of two fields alone are edges, unless the line above counts the vertices. */
  return neighbors && (marked || (width_at(s, 0) == 1 && count_of(text_at(s, 0, 0)) == (int64_t)vertices));
}

static bool is_metis(const table_sample *s) {
  const int64_t vertices = count_of(text_at(s, 0, 0)), edges = count_of(text_at(s, 0, 1));
  if (s->top != 1 || s->separator == ',' || width_at(s, 0) > 3 || edges < 0 || vertices < (int64_t)s->rows.count - 1)
    return false;
  for (int32_t id = 0; id < names_count(&s->texts); id++) {
    const int64_t number = count_of(names_get(&s->texts, id));
    if (columns_of_id(s, id) && (number < 1 || number > vertices)) return false;
  }
  const bool is_ragged = profile_of_lists(s).is_ragged;
  if (!s->is_whole) return is_ragged;
  return (is_ragged || s->width > 2) && (int64_t)(s->cells.count - width_at(s, 0)) == 2 * edges;
}

/* The rows above the # each introduce a vertex, and those below it join them. */
static bool is_trivial_graph_format(const table_sample *s) {
  for (size_t row = 0; row < s->rows.count; row++) {
    const int32_t first = id_at(s, row, 0), second = id_at(s, row, 1);
    const int32_t rows[] = {first < 0 ? -1 : s->facts.data[first].body_row,
                            second < 0 ? -1 : s->facts.data[second].body_row};
    if (row >= s->top && row < s->divider && rows[0] != (int32_t)row) return false;
    if (row >= s->divider && (rows[0] >= (int32_t)s->divider || rows[1] < 0 || rows[1] >= (int32_t)s->divider))
      return false;
  }
  return s->divider > 1 && s->divider < s->rows.count;
}

static bool is_ruler(const table_sample *s, size_t row) {
  size_t dashes = 0;
  for (size_t column = 0; column < width_at(s, row); column++) {
    const span cell = text_at(s, row, column);
    if (cell.length && strspn(cell.start, "-=+|: ") < cell.length) return false;
    if (cell.length > dashes) dashes = cell.length;
  }
  return dashes > 2;
}

/* A table of vertices, with that of the edges below it. */
static bool has_second_table(const table_sample *s) {
  for (size_t row = 1; row < s->rows.count && head_vertex_table(text_at(s, 0, 0), text_at(s, 0, 1)); row++)
    for (int kind = 0; kind < KNOWN_ENDS; kind++)
      if (is_known_end(text_at(s, row, 0), kind, 0) && is_known_end(text_at(s, row, 1), kind, 1)) return true;
  return false;
}

/* Each vertex and a colon, then a line with a dash for each neighbor. */
static bool is_outline(const table_sample *s) {
  size_t vertices = 0, neighbors = 0;
  for (size_t row = 0; row < s->rows.count && s->separator == ' '; row++) {
    vertices += span_ends_with(text_at(s, row, width_at(s, row) - 1), ":");
    neighbors += span_is_among(text_at(s, row, 0), "- *");
  }
  return vertices && neighbors && 2 * (vertices + neighbors) > s->rows.count;
}

/* The name after "- ", "3. " or the like; empty if the cell starts otherwise. */
static span name_after_bullet(span cell) {
  span bullet = next_word(&cell);
  const bool is_numbered = span_ends_with(bullet, ".") || span_ends_with(bullet, ")");
  bullet.length -= is_numbered;
  if (is_numbered ? count_of(bullet) < 0 : !span_is_among(bullet, "- * + \u2022 \u2013")) return span_of("");
  return span_trimmed(next_piece(&cell, ":"));
}

/* It takes a name that other rows have without its bullet, since "1. FC Mainz" is a name too. */
gcolor_status doubt_bullets(reader *r, const table_sample *s) {
  enum { ROWS_COMPARED = 64 };
  const size_t rows = s->rows.count < ROWS_COMPARED ? s->rows.count : ROWS_COMPARED;
  size_t bulleted = 0;
  bool recurs = false;
  for (size_t row = 0; row < rows; row++) {
    if (name_after_bullet(text_at(s, row, 1)).length) return GCOLOR_OK;
    const span name = name_after_bullet(text_at(s, row, 0));
    bulleted += name.length > 0;
    for (size_t other = 0; other < rows && name.length && !recurs; other++) {
      span rest = text_at(s, other, 1);
      while (rest.length && !recurs) recurs = span_equals(span_trimmed(next_piece(&rest, ",;")), name);
    }
  }
  if (!recurs || 4 * bulleted < 3 * rows) return GCOLOR_OK;
  return REFUSE_AT(&r->in, 0, "the lines start with bullets or numbers, which no option reads; leave those out");
}

gcolor_status doubt_sections(const suspect_table *t) {
  const table_sample *s = t->sample;
  const char *format = NULL;
  const bool has_gal_header = width_at(s, 0) == 1 || (width_at(s, 0) == 4 && !count_of(text_at(s, 0, 0)));
  if (has_gal_header && alternates_degrees_and_neighbors(s, 1, false)) format = "a GAL file of GeoDa or PySAL";
  if (alternates_degrees_and_neighbors(s, 0, true)) format = "a multiline adjacency list of NetworkX";
  if (is_trivial_graph_format(s)) format = "the Trivial Graph Format (TGF)";
  if (is_ruler(s, 0) || is_ruler(s, 1)) format = "a table printed with lines of dashes";
  if (is_outline(s)) format = "an outline with a line for each neighbor, as in YAML";
  if (has_second_table(s)) format = "a table of vertices above one of edges";
  if (format)
    return DOUBT(t, "this looks like %s, which no option reads; save it as GraphML, or just its edges as CSV", format);
  if (is_metis(s)) return DOUBT(t, "this looks like METIS, where line v lists the neighbors of v; give --format metis");
  if (s->says_two_modes && !t->r->options->color_columns && count_shared(s, t->columns->from, t->columns->to))
    return DOUBT(t, "the comment '%% bip' says that each column numbers vertices of its own, which no option reads as "
                    "one graph; --color-columns colors those of the second column");
  return GCOLOR_OK;
}

/* From this row and column on. */
static bool has_only_numbers(const table_sample *s, size_t top, size_t left) {
  for (size_t row = top; row < s->rows.count; row++)
    for (size_t column = left; column < width_at(s, row); column++)
      if (kind_of_cell(text_at(s, row, column)) == NOT_A_NUMBER) return false;
  return true;
}

static bool is_bit(span cell) {
  return whole_number_of(cell) == 1 || kind_of_cell(cell) == NUMBER_ZERO || span_is_among(cell, "x true");
}

static bool has_only_bits(const table_sample *s, size_t top, size_t left) {
  size_t ones = 0;
  for (size_t row = top; row < s->rows.count; row++) {
    for (size_t column = left; column < width_at(s, row); column++)
      if (!is_bit(text_at(s, row, column))) return false;
    ones += kind_of_cell(text_at(s, row, 1)) == NUMBER_NONZERO;
  }
  /* A second column of just ones, after labels, may be the hub of a star. */
  return s->width >= 3 + left && s->rows.count >= top + 3 && (!left || ones < s->rows.count - top);
}

static bool is_symmetric(const table_sample *s, size_t top, size_t left) {
  enum { ENOUGH_OF_A_PART = 8 };
  const size_t rows = s->rows.count - top, columns = s->width - left, size = rows < columns ? rows : columns;
  if (s->is_whole ? rows != columns || size < 3 : size < ENOUGH_OF_A_PART) return false;
  for (size_t i = 0; i < size; i++)
    for (size_t j = 0; j < i; j++)
      if (id_at(s, top + i, left + j) != id_at(s, top + j, left + i)) return false;
  return true;
}

/* With numbers that rise. */
static bool numbers_columns(const table_sample *s, size_t row) {
  for (size_t column = 0; column < s->width; column++)
    if (count_of(text_at(s, row, column)) <= (column ? count_of(text_at(s, row, column - 1)) : -1)) return false;
  return true;
}

static gcolor_status refuse_matrix(const suspect_table *t, const char *more_options) {
  return DOUBT(t, "this looks like a matrix; give --format matrix%s, or --format edges if each row starts with an edge",
               more_options);
}

gcolor_status doubt_matrix_size(const suspect_table *t, int64_t rows, size_t width) {
  const int64_t columns = (int64_t)width, headers = (int64_t)t->columns->header_rows;
  if (t->columns->origin == ENDS_NAMED || width < 3) return GCOLOR_OK;
  if (rows == columns || rows + headers == columns) return refuse_matrix(t, "");
  if (headers || rows > 3 || columns < 2 * rows || rows < 2) return GCOLOR_OK;
  return DOUBT(t,
               "%" PRId64 " rows of %zu fields look like an edge in each column, which no option reads; transpose "
               "the table, or give --format edges if each row starts with an edge",
               rows, width);
}

/* The neighbors of a complete graph's vertices are square too. */
static bool is_adjacency(const table_sample *s) {
  const list_profile lists = profile_of_lists(s);
  return lists.has_distinct_heads && lists.listed && lists.mutual == lists.listed;
}

gcolor_status doubt_matrix(const suspect_table *t) {
  const table_sample *s = t->sample;
  if (s->is_whole && s->rows.count == 2 && s->width > 5 && width_at(s, 0) == width_at(s, 1) &&
      2 * s->facts.count <= s->cells.count && !s->top)
    return doubt_matrix_size(t, 2, s->width);
  if (t->columns->origin == ENDS_NAMED || s->width < 3 || !has_only_numbers(s, s->top + 1, 1) || is_adjacency(s))
    return GCOLOR_OK;
  if (s->top <= 1 && width_at(s, 0) + 1 == s->width && s->rows.count == s->width && has_only_bits(s, 1, 1))
    return refuse_matrix(t, " --header yes");
  const bool has_even_rows = s->separator != ' ' || !profile_of_lists(s).is_ragged;
  if (!has_even_rows)
    return has_only_bits(s, s->top, 0) ? DOUBT(t, "this looks like one triangle of a matrix, which no option reads; "
                                                  "fill each row up with zeros")
                                       : GCOLOR_OK;
  const bool by_columns = t->r->options->color_columns;
  for (size_t top = s->top; top < s->top + 2 - (t->columns->header_rows > 0) && top < s->rows.count; top++) {
    for (size_t left = 0; left < 2; left++) {
      const size_t rows = s->rows.count - top, columns = s->width - left;
      const bool is_numbered = top == 1 && !t->columns->header_rows && width_at(s, 0) == s->width &&
                               has_only_numbers(s, 0, 0) && id_at(s, 0, 0) >= 0;
      if (is_numbered && (left || !numbers_columns(s, 0))) continue;
      if (!is_symmetric(s, top, left) && !has_only_bits(s, top, left)) continue;
      const bool is_oblong = s->is_whole && s->rows.data[top].fields - left != rows && columns != rows && !by_columns;
      return refuse_matrix(t, is_numbered ? (is_oblong ? " --header yes --color-columns" : " --header yes")
                                          : (is_oblong ? " --color-columns" : ""));
    }
  }
  const bool is_full = !profile_of_lists(s).is_ragged || t->columns->header_rows;
  return s->is_whole && is_full ? doubt_matrix_size(t, (int64_t)body_rows(s), s->width) : GCOLOR_OK;
}

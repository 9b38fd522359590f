/* Tables whose rows are a vertex and its neighbors or, with --color-columns, a matrix's row and its columns. The
   neighbors stand in the further fields, in a list within one cell, or after a mark such as a colon. */
#include "graphio/read/tables/doubts.h"
#include "graphio/read/tables/separators.h"
#include "graphio/text/cell_list.h"

#include <string.h>

typedef struct {
  reader *r;
  table rows;
  table_sample sample;
  edge_columns columns;
  bool has_one_column; /* of neighbors; otherwise they go on to the row's end */
  char list_separator; /* within a cell, or 0 */
  span missing_mark;
  int64_t count, listed; /* rows and neighbors */
} adjacency_list;

static gcolor_status choose_list_separator(adjacency_list *a) {
  const bool by_columns = a->r->options->color_columns;
  const bool goes_on = count_shared(&a->sample, a->columns.to, a->columns.to + 1) && a->columns.lists_students;
  a->has_one_column = (a->columns.origin >= ENDS_NAMED && !goes_on) || a->sample.width <= a->columns.to + 1;
  if (!a->has_one_column || a->sample.width < 2) return GCOLOR_OK;
  list_column found;
  TRY(find_list_column(&a->sample, a->columns.from, a->columns.to, by_columns, &found, a->r->in.error));
  const bool are_words = !found.is_evident && (found.separator == '/' || (found.separator == ' ' && by_columns));
  a->list_separator = (char)(found.separator && !are_words ? found.separator : ';');
  return GCOLOR_OK;
}

/* Where every other neighbor has a row, a first row whose names stand nowhere else is a header. */
static bool is_odd_one_out(table_sample *s) {
  enum { FEWEST_TELLING_NEIGHBORS = 6 };
  for (size_t column = 0; column < width_at(s, 0); column++)
    if (!is_unique_at(s, 0, column) || count_of(text_at(s, 0, column)) >= 0) return false;
  sample_set_body(s, 1);
  const list_profile lists = profile_of_lists(s);
  sample_set_body(s, 0);
  return width_at(s, 0) > 1 && lists.listed >= FEWEST_TELLING_NEIGHBORS && 20 * lists.heads >= 19 * lists.listed;
}

static gcolor_status find_odd_header(adjacency_list *a) {
  bool is_header = false;
  if (a->list_separator) {
    table_sample split;
    const gcolor_status status =
        sample_split_lists(&a->sample, a->columns.from, a->columns.to, a->list_separator, &split, a->r->in.error);
    is_header = status == GCOLOR_OK && is_odd_one_out(&split);
    sample_destroy(&split);
    TRY(status);
  } else {
    is_header = is_odd_one_out(&a->sample);
  }
  a->columns.header_rows = is_header;
  sample_set_body(&a->sample, is_header);
  return GCOLOR_OK;
}

static gcolor_status study_layout(adjacency_list *a) {
  reader *r = a->r;
  TRY(open_sampled_table(&r->in, true, &a->rows, &a->sample));
  a->rows.head_mark = r->options->ends[0] ? NULL : find_head_mark(&a->rows);
  if (a->rows.head_mark) {
    sample_destroy(&a->sample);
    TRY(sample_take(&a->rows, &a->sample));
  }
  TRY(find_edge_columns(r, &a->sample, &a->columns));
  /* Under student,exam1,exam2 the pair of headings is not that of the ends. */
  if (a->columns.origin == ENDS_PAIRED && a->columns.from && !a->columns.lacks_first_heading &&
      text_at(&a->sample, a->sample.top - 1, 0).length)
    a->columns = (edge_columns){a->columns.header_rows, .to = 1};
  TRY(choose_list_separator(a));
  if (r->options->header == HEADER_AUTO && !a->columns.header_rows) TRY(find_odd_header(a));
  a->missing_mark = find_missing_mark(&a->sample, a->columns.from, a->columns.to);
  return GCOLOR_OK;
}

static bool has_row(const adjacency_list *a, span name) {
  return columns_of_text(&a->sample, name) & column_bit(a->columns.from);
}

static gcolor_status add_neighbor(adjacency_list *a, int32_t head, span name) {
  int32_t neighbor = 0;
  a->listed++;
  TRY(names_add(&a->r->names, name, &a->r->in, &neighbor));
  return reader_add_edge(a->r, neighbor, head);
}

/* "Elm and Fir" is two names, where each has a row and the whole has none. */
static gcolor_status add_listed(adjacency_list *a, int32_t head, span name) {
  const char *word = a->list_separator ? memmem(name.start, name.length, " and ", strlen(" and ")) : NULL;
  if (!word || has_row(a, name)) return add_neighbor(a, head, name);
  const span first = {name.start, (size_t)(word - name.start)},
             second = span_after(name, first.length + strlen(" and "));
  if (!has_row(a, first) || !has_row(a, second)) return add_neighbor(a, head, name);
  TRY(add_neighbor(a, head, first));
  return add_neighbor(a, head, second);
}

/* A cell that is the name of a vertex is no list, whatever it holds. */
static gcolor_status add_neighbors(adjacency_list *a, int32_t head, span cell) {
  if (span_equals(cell, a->missing_mark)) return GCOLOR_OK;
  cell_list list = cell_list_of(cell, (char)(a->list_separator && !has_row(a, cell) ? a->list_separator : 0));
  for (span name; cell_list_next(&list, &name);) TRY(add_listed(a, head, name));
  return GCOLOR_OK;
}

static gcolor_status add_head(adjacency_list *a, span name, int32_t *head) {
  reader *r = a->r;
  if (!name.length) return REFUSE(&r->in, "field %zu is empty, but it must name a vertex", a->columns.from + 1);
  if (a->rows.head_mark && span_has_any(name, "{}"))
    return REFUSE(&r->in, "no option reads a dictionary in braces; leave them out, or save it as JSON");
  return names_add(r->options->color_columns ? &r->row_names : &r->names, name, &r->in, head);
}

static gcolor_status read_row(adjacency_list *a) {
  if (repeats_header(&a->sample, &a->columns, &a->rows)) return GCOLOR_OK;
  int32_t head = 0;
  TRY(add_head(a, table_field(&a->rows, a->columns.from), &head));
  const size_t end = a->columns.origin >= ENDS_NAMED && a->has_one_column ? a->columns.to + 1 : a->rows.width;
  for (size_t i = a->columns.to; i < end; i++) TRY(add_neighbors(a, head, table_field(&a->rows, i)));
  a->count++;
  return GCOLOR_OK;
}

/* The first row, if it is one number or two, is held back until the rest tells whether it counts them. */
static bool may_start_with_counts(const adjacency_list *a) {
  const table_sample *s = &a->sample;
  span numbers = text_at(s, 0, 0);
  if (a->rows.head_mark && width_at(s, 0) > 1) return false;
  return a->r->options->header == HEADER_AUTO && !s->top && !a->columns.from && width_at(s, 0) <= 2 &&
         count_of(next_word(&numbers)) >= (int64_t)s->rows.count - 1 && s->rows.count > 2;
}

/* Where the names are numbers from 0 or 1 that fit the count, adds those that no row has. */
static gcolor_status add_counted_vertices(reader *r, int64_t count, bool *fits) {
  const int64_t first = names_find(&r->names, span_of("0")) < 0;
  *fits = count <= MOST_VERTICES && !r->options->color_columns;
  for (int32_t v = 0; v < names_count(&r->names); v++) {
    const int64_t number = name_as_number(names_get(&r->names, v));
    *fits &= number >= 0 && number < first + count;
  }
  for (int64_t number = first; *fits && number < first + count; number++) {
    number_text room;
    int32_t id = 0;
    TRY(names_add(&r->names, span_of_number(number, &room), &r->in, &id));
  }
  return GCOLOR_OK;
}

static gcolor_status settle_first_row(adjacency_list *a) {
  reader *r = a->r;
  span rest = text_at(&a->sample, 0, 0);
  const span first = next_word(&rest), second = rest.length ? span_trimmed(rest) : text_at(&a->sample, 0, 1);
  const int64_t vertices = count_of(first), edges = count_of(second);
  const bool counts_edges = !second.length || edges == a->listed || 2 * edges == a->listed;
  /* Vertices without neighbors may have no row, so the count can be above that of the rows. */
  const bool is_beyond = names_find(&r->names, first) < 0 && (second.length || vertices < 2 * a->count);
  bool fits = false;
  if (counts_edges && (vertices == a->count || is_beyond)) TRY(add_counted_vertices(r, vertices, &fits));
  if (fits || (counts_edges && vertices == a->count))
    return input_warn(&r->in, a->sample.rows.data[0].line,
                      "took this row as the count of vertices%s; --header no reads it as a vertex",
                      second.length ? " and edges" : "");
  int32_t head = 0;
  TRY(add_head(a, text_at(&a->sample, 0, 0), &head));
  return add_neighbors(a, head, text_at(&a->sample, 0, 1));
}

/* Where most vertices have a row, one without may be a slip, or two names that were not parted. */
static gcolor_status tell_of_strays(const adjacency_list *a) {
  const name_table *names = &a->r->names;
  const int64_t strays = names_count(names) - a->count;
  if (strays <= 0 || 2 * strays > a->count || a->r->options->color_columns || !a->sample.is_whole) return GCOLOR_OK;
  for (int32_t v = 0; v < names_count(names); v++) {
    const span name = names_get(names, v);
    if (count_of(name) < 0 && !has_row(a, name))
      return input_warn(&a->r->in, 0, "'%s' is a neighbor without a row of its own, and was taken as a vertex",
                        excerpt_of(name).text);
  }
  return GCOLOR_OK;
}

static gcolor_status read_rows(adjacency_list *a) {
  reader *r = a->r;
  TRY(study_layout(a));
  TRY(doubt_bullets(r, &a->sample));
  TRY(doubt_students(r, &a->sample, &a->columns));
  TRY(skip_header(r, &a->rows, &a->sample, &a->columns, "a vertex and its neighbors"));
  const bool is_held_back = may_start_with_counts(a) && table_next(&a->rows);
  while (table_next(&a->rows)) TRY(read_row(a));
  TRY(r->in.status);
  if (is_held_back) TRY(settle_first_row(a));
  if (!names_count(&r->names)) return REFUSE_AT(&r->in, 0, "the file holds no vertices");
  r->rows = names_count(&r->row_names);
  TRY(tell_of_strays(a));
  return reader_check_table(r, &a->rows);
}

gcolor_status read_adjacency(reader *r) {
  adjacency_list a = {.r = r};
  const gcolor_status status = read_rows(&a);
  table_close(&a.rows);
  sample_destroy(&a.sample);
  TRY(status);
  TRY(reader_build(r));
  return doubt_two_sides(r);
}

/* A file with an item and its size on each line. */
#include "base/arrays.h"
#include "graphio/items.h"
#include "graphio/read/tables/headings.h"
#include "graphio/read/weights.h"
#include "graphio/text/rows.h"

enum { MOST_TOP_ROWS = 6 };

typedef struct {
  input in;
  item_finder finder;
  table rows;
  name_table headings;           /* of the last row above the data */
  size_t name_field, size_field; /* where each starts in a row */
  size_t width;                  /* no row may be wider */
  int32_t *sizes;
} size_file;

static size_t name_fields(const size_file *f) { return (size_t)names_per_item(f->finder.items); }

static span name_at(const size_file *f, size_t field) {
  const span name = table_field(&f->rows, field);
  return has_formula_guard(name) && find_vertex(&f->finder, span_after(name, 1)) >= 0 ? span_after(name, 1) : name;
}

static bool is_number_at(const size_file *f, size_t field) {
  return number_kind_of(table_field(&f->rows, field)) != NOT_A_NUMBER;
}

/* A title or a header has no number, or else no name of an item and just a year or the like among its words. pandas
   calls a nameless column 0. */
static bool is_above_data(const size_file *f) {
  const table *row = &f->rows;
  if (!table_field(row, 0).length && count_of(table_field(row, row->width - 1)) == 0) return true;
  size_t numbers = 0, items = 0;
  for (size_t field = 0; field < row->width; field++) {
    numbers += is_number_at(f, field);
    items += find_vertex(&f->finder, name_at(f, field)) >= 0;
  }
  return !items && (!numbers || (row->separator == ' ' && row->width > numbers + name_fields(f)));
}

static gcolor_status keep_headings(size_file *f) {
  names_clear(&f->headings);
  for (size_t i = 0; i < f->rows.width; i++) TRY(names_append(&f->headings, table_field(&f->rows, i), f->in.error));
  return GCOLOR_OK;
}

static span heading_at(const size_file *f, size_t field) {
  return field < (size_t)names_count(&f->headings) ? names_get(&f->headings, (int32_t)field) : span_of("");
}

/* An exam's title may stand before its code. */
static void skip_titles(size_file *f) {
  size_t field = f->name_field;
  while (field < f->size_field && !is_number_at(f, field) && find_vertex(&f->finder, name_at(f, field)) < 0) field++;
  if (field < f->size_field && find_vertex(&f->finder, name_at(f, field)) >= 0) f->name_field = field;
}

/* Without a header that says more, the item comes first and its size is the only number after it. */
static gcolor_status find_columns(size_file *f) {
  const size_t headings = (size_t)names_count(&f->headings), width = f->rows.width;
  size_t sized = 0;
  for (size_t field = width; headings >= width && field--;)
    if (is_size_heading(heading_at(f, field)) && !sized++) f->size_field = field;
  /* A data frame's index is a first column without a name. */
  const bool has_index = headings && !heading_at(f, 0).length && width > name_fields(f) + 1;
  f->name_field = has_index;
  if (sized == 1 && f->size_field == f->name_field) f->name_field++;
  if (sized == 1) skip_titles(f);
  f->width = headings > width ? headings : width;
  if (sized == 1) return GCOLOR_OK;
  size_t numbers = 0;
  f->size_field = f->name_field + name_fields(f);
  for (size_t field = f->size_field; field < width; field++)
    if (is_number_at(f, field) && !numbers++) f->size_field = field;
  if (numbers <= 1) return GCOLOR_OK;
  return REFUSE(&f->in, "several numbers could be the size; leave one, or put the heading 'size' above just one");
}

static gcolor_status read_size(size_file *f) {
  const span names[] = {name_at(f, f->name_field), name_at(f, f->name_field + 1)};
  const span text = table_field(&f->rows, f->size_field);
  const bool is_known = find_vertex(&f->finder, names[0]) >= 0;
  if (!is_known && names[0].length && span_equals(names[0], heading_at(f, f->name_field))) return GCOLOR_OK;
  if (!is_known && span_is_among(names[0], "total total: sum"))
    return input_warn(&f->in, f->in.line, "skipped this row as the sum of the others");
  if (f->rows.width > f->width && is_number_at(f, f->size_field + 1))
    return REFUSE(&f->in, "this row has more numbers than the first; write a size without a separator in it");
  if (!names[0].length) return REFUSE(&f->in, "field %zu is empty, but it must name an item", f->name_field + 1);
  int32_t size = 0, item = 0;
  TRY(read_amount(&f->in, f->in.line, text, "size", &size));
  if (!is_known && size == 0) return GCOLOR_OK; /* an exam that nobody takes is in no enrollment */
  const gcolor_status status = find_item(&f->finder, names, &item);
  if (status != GCOLOR_OK && !f->finder.items->graph->columns && !f->finder.items->graph->groups)
    extend_failure(f->in.error, "; a vertex without edges must be in the graph's file too");
  TRY(status);
  if (f->sizes[item] != USUAL_SIZE && f->sizes[item] != size)
    return REFUSE(&f->in, "%s is given size %d after size %d", label_of_item(f->finder.items, item).text, size,
                  f->sizes[item]);
  f->sizes[item] = size;
  return GCOLOR_OK;
}

static gcolor_status tell_of_unsized(size_file *f) {
  const item_list *items = f->finder.items;
  int32_t unsized = 0, first = 0;
  for (int32_t item = 0; item < items->count; item++)
    if (f->sizes[item] == USUAL_SIZE && !unsized++) first = item;
  if (unsized == 0) return GCOLOR_OK;
  if (unsized == items->count)
    return REFUSE_AT(&f->in, 0, "no line has a size; each should name an item, then its size");
  const bool has_students = !items->ends && (items->graph->columns || items->graph->groups);
  return input_warn(&f->in, 0, "%s has no size here (%d in all), so %s", label_of_item(items, first).text, unsized,
                    has_students ? "it is as large as the graph's file makes it" : "its size is 1");
}

static gcolor_status read_sizes(size_file *f) {
  f->sizes = new_ints(f->finder.items->count);
  if (!f->sizes) return OUT_OF_MEMORY(f->in.error, "reading");
  fill_ints(f->sizes, f->finder.items->count, USUAL_SIZE);
  f->rows = table_open(&f->in);
  bool has_row = table_next(&f->rows);
  for (int above = 0; has_row && above < MOST_TOP_ROWS && is_above_data(f); above++) {
    TRY(keep_headings(f));
    has_row = table_next(&f->rows);
  }
  if (has_row) TRY(find_columns(f));
  for (; has_row; has_row = table_next(&f->rows)) TRY(read_size(f));
  TRY(f->in.status);
  return tell_of_unsized(f);
}

gcolor_status sizes_read(const char *path, const item_list *items, gcolor_graph *graph, gcolor_error *error) {
  size_file f = {0};
  gcolor_status status = input_open(&f.in, path, error);
  if (status == GCOLOR_OK) status = item_finder_create(items, &f.in, &f.finder);
  if (status == GCOLOR_OK) status = read_sizes(&f);
  if (status == GCOLOR_OK) status = hand_over_warnings(&f.in, graph);
  if (status == GCOLOR_OK) {
    free(graph->sizes);
    graph->sizes = f.sizes;
    graph->sized_items = kind_of_items(items);
  } else {
    free(f.sizes);
  }
  names_clear(&f.headings);
  free(f.in.warnings.data);
  table_close(&f.rows);
  item_finder_destroy(&f.finder);
  input_close(&f.in);
  return status;
}

/* Files that give items colors: a whole coloring as text or JSON, or lists of allowed colors. */
#include "graphio/items.h"
#include "graphio/read/json_input.h"
#include "graphio/read/lists.h"
#include "graphio/read/reader.h"
#include "graphio/read/results/certificate.h"
#include "graphio/text/rows.h"
#include "graphio/text/size_limits.h"
#include "graphio/text/table.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

typedef struct {
  input in;
  item_finder finder;
  table rows;
  bool is_tagged;                 /* lines start with a letter, as in .sol */
  size_t name_field, color_field; /* where each starts in a row */
  /* While a coloring is read, its colors are stored plus one, so that 0 still means none. */
  stored_coloring *coloring;
  color_lists lists;
  name_table headings; /* of a file of lists, where one is "color" */
  bool has_warned_of_column;
} color_file;

static gcolor_status open_file(color_file *f, const char *path, const item_list *items, gcolor_error *error) {
  TRY(input_open(&f->in, path, error));
  return item_finder_create(items, &f->in, &f->finder);
}

static void close_file(color_file *f) {
  lists_destroy(&f->lists);
  names_clear(&f->headings);
  free(f->in.warnings.data);
  table_close(&f->rows);
  item_finder_destroy(&f->finder);
  input_close(&f->in);
}

/* A row of lists may start with a vertex called f or l, and then no line has a tag. */
static void open_rows(color_file *f) {
  input preview = input_preview(&f->in);
  span line;
  while (input_data_line(&preview, "#%", &line)) {
    const span tag = next_word(&line), second = next_word(&line);
    if (span_is_among(tag, "c")) continue;
    const bool has_third = first_word(line).length, is_name = find_vertex(&f->finder, tag) >= 0;
    f->is_tagged =
        has_third && (span_is_among(tag, "s") ? span_is_among(second, "col") : span_is_among(tag, "l f") && !is_name);
    break;
  }
  f->rows = f->is_tagged ? (table){.in = &f->in, .separator = ' ', .comment_marks = "cC#%"} : table_open(&f->in);
  f->name_field = f->is_tagged;
  f->color_field = f->name_field + (size_t)names_per_item(f->finder.items);
}

static bool is_color_heading(span name) { return span_is_among(name, "color colour colors colours"); }

/* Returns whether the current row is a header, and if so follows its order of columns. */
static bool take_header(color_file *f) {
  const table *row = &f->rows;
  const span color = first_word(table_field(row, f->color_field));
  if (f->is_tagged || !color.length || is_digit(color.start[0]) || number_kind_of(color) != NOT_A_NUMBER) return false;
  /* A data frame's index is a first column without a name. */
  f->name_field =
      is_color_heading(table_field(row, 0)) || (!table_field(row, 0).length && row->width > f->color_field + 1);
  f->color_field += f->name_field;
  for (size_t i = row->width; i--;)
    if (is_color_heading(table_field(row, i))) f->color_field = i;
  return true;
}

static bool is_summary(const color_file *f) { return f->is_tagged && span_is_among(table_field(&f->rows, 0), "s b"); }

static gcolor_status item_of_row(const color_file *f, int32_t *item) {
  if (f->is_tagged && !span_is_among(table_field(&f->rows, 0), "l f"))
    return REFUSE(&f->in, "expected an 'l' line, found '%s'", excerpt_of(table_field(&f->rows, 0)).text);
  span names[2];
  for (size_t part = 0; part < 2; part++) {
    names[part] = table_field(&f->rows, f->name_field + part);
    if (!f->is_tagged && has_formula_guard(names[part]) && find_vertex(&f->finder, span_after(names[part], 1)) >= 0)
      names[part] = span_after(names[part], 1);
  }
  return find_item(&f->finder, names, item);
}

static gcolor_status set_color(color_file *f, int32_t item, span text) {
  const int64_t color = whole_number_of(text);
  if (color < 0 || color > MOST_COLOR)
    return REFUSE(&f->in, "'%s' is not a color: colors are whole numbers from 0 or 1", excerpt_of(text).text);
  int32_t *stored = &f->coloring->colors[item];
  if (*stored && *stored != color + 1)
    return REFUSE(&f->in, "%s is given color %" PRId64 " after color %d", label_of_item(f->finder.items, item).text,
                  color, *stored - 1);
  *stored = (int32_t)color + 1;
  return GCOLOR_OK;
}

static gcolor_status read_pair(color_file *f) {
  const table *row = &f->rows;
  if (is_summary(f)) {
    const int64_t claimed = count_of(table_field(row, 2));
    if (span_is_among(table_field(row, 0), "s") && claimed <= MOST_COLOR) f->coloring->claimed = (int32_t)claimed;
    return GCOLOR_OK;
  }
  int32_t item = 0;
  if (f->is_tagged && row->width != f->color_field + 1)
    return REFUSE(&f->in, "expected %s",
                  f->finder.items->ends ? "'l VERTEX VERTEX COLOR' for an edge"
                                        : "'l VERTEX COLOR'; a coloring of edges needs --color-edges");
  TRY(item_of_row(f, &item));
  const span color = table_field(row, f->color_field);
  return color.length ? set_color(f, item, color) : GCOLOR_OK;
}

/* Rows of an item and a color are no bare list, unless a single one holds a color for every item. */
static bool is_bare_list(const color_file *f) {
  input room;
  table preview = table_preview(&f->rows, &room);
  const size_t pair = f->color_field + 1;
  size_t rows = 0, pairs = 0;
  bool has_words = false;
  for (; table_next(&preview); rows++) {
    pairs += preview.width == pair;
    has_words |= preview.width > 1 && number_kind_of(table_field(&preview, 0)) == NOT_A_NUMBER;
  }
  table_close(&preview);
  return !has_words && (pairs < rows || (rows == 1 && pair == (size_t)f->finder.items->count));
}

static gcolor_status read_bare_list(color_file *f) {
  const int32_t count = f->finder.items->count;
  for (int32_t item = 0; table_next(&f->rows);) {
    if (!item && is_color_heading(table_field(&f->rows, 0))) continue;
    for (size_t i = 0; i < f->rows.width; i++) {
      if (item == count) return REFUSE(&f->in, "the list has more than the %d colors that the graph needs", count);
      TRY(set_color(f, item++, table_field(&f->rows, i)));
    }
  }
  return f->in.status;
}

static gcolor_status read_text(color_file *f) {
  open_rows(f);
  if (!f->is_tagged && is_bare_list(f)) return read_bare_list(f);
  for (bool is_first = true; table_next(&f->rows); is_first = false) {
    const bool names_ends = span_is_among(table_field(&f->rows, 1), "target");
    if (is_first && !f->is_tagged && names_ends && !f->finder.items->ends)
      return REFUSE(&f->in, "this file is about edges; a coloring of edges needs --color-edges");
    if (!is_first || !take_header(f)) TRY(read_pair(f));
  }
  return f->in.status;
}

static gcolor_status take_timetable(color_file *f, const json_t *clashes, const json_t *loads) {
  stored_coloring *coloring = f->coloring;
  coloring->has_clashes = clashes;
  coloring->clashes = json_integer_value(clashes);
  if (clashes && (!json_is_integer(clashes) || coloring->clashes < 0))
    return REFUSE(&f->in, "\"clashes\" is not a whole number");
  if (!loads) return GCOLOR_OK;
  const size_t slots = json_array_size(loads);
  bool are_loads = json_is_array(loads) && slots <= MOST_SLOTS;
  coloring->loads = calloc(slots + 1, sizeof *coloring->loads);
  if (!coloring->loads) return OUT_OF_MEMORY(f->in.error, "reading");
  for (; are_loads && (size_t)coloring->slots < slots; coloring->slots++) {
    const json_t *load = json_array_get(loads, (size_t)coloring->slots);
    coloring->loads[coloring->slots] = json_integer_value(load);
    are_loads = json_is_integer(load) && json_integer_value(load) >= 0;
  }
  return are_loads ? GCOLOR_OK : REFUSE(&f->in, "\"loads\" is not an array with a whole number for each slot");
}

static gcolor_status take_json(color_file *f, const json_t *root) {
  const json_t *colors = json_is_array(root) ? root : json_object_get(root, "coloring");
  const json_t *names = json_object_get(root, "items"), *claimed = json_object_get(root, "colors");
  const size_t count = json_array_size(colors);
  if (!json_is_array(colors)) return REFUSE(&f->in, "the JSON has no array \"coloring\"");
  if (count > (size_t)f->finder.items->count)
    return REFUSE(&f->in, "there are %zu colors, but the graph needs only %d", count, f->finder.items->count);
  if (json_is_array(names) && json_array_size(names) != count)
    return REFUSE(&f->in, "\"items\" and \"coloring\" differ in length");
  number_text room;
  for (size_t i = 0; i < count; i++) {
    int32_t item = (int32_t)i;
    if (json_is_array(names)) TRY(item_of_json(&f->finder, json_array_get(names, i), &item));
    TRY(set_color(f, item, text_of_json(json_array_get(colors, i), &room)));
  }
  const int64_t stated = count_of(text_of_json(claimed, &room));
  if (stated <= MOST_COLOR) f->coloring->claimed = (int32_t)stated;
  TRY(take_timetable(f, json_object_get(root, "clashes"), json_object_get(root, "loads")));
  return take_evidence(&f->in, &f->finder, root, f->coloring);
}

static gcolor_status read_json(color_file *f) {
  json_t *root = NULL;
  gcolor_status status = input_json(&f->in, 0, &root);
  if (status == GCOLOR_OK) status = take_json(f, root);
  json_decref(root);
  return status;
}

static gcolor_status read_coloring(color_file *f) {
  const int32_t count = f->finder.items->count;
  int32_t *colors = f->coloring->colors = calloc((size_t)count + 1, sizeof *colors);
  if (!colors) return OUT_OF_MEMORY(f->in.error, "reading");
  if (f->in.drained) return REFUSE(&f->in, "the file is empty");
  if (span_is_among(source_extension(f->in.file.name), "graphml dot gv"))
    return REFUSE(&f->in, "GraphML and DOT are for drawing; a coloring is read from .sol, CSV or JSON");
  TRY(span_is_marked(input_ahead(&f->in), "{[") ? read_json(f) : read_text(f));
  for (int32_t item = 0; item < count; item++)
    if (colors[item] == 1) return GCOLOR_OK; /* the file counts from 0 */
  for (int32_t item = 0; item < count; item++) colors[item] -= colors[item] > 0;
  return GCOLOR_OK;
}

gcolor_status coloring_read(const char *path, const item_list *items, stored_coloring *coloring, gcolor_error *error) {
  *coloring = (stored_coloring){.claimed = -1};
  color_file f = {.coloring = coloring};
  gcolor_status status = open_file(&f, path, items, error);
  if (status == GCOLOR_OK) status = read_coloring(&f);
  close_file(&f);
  if (status != GCOLOR_OK) stored_coloring_destroy(coloring);
  return status;
}

void stored_coloring_destroy(stored_coloring *coloring) {
  free(coloring->colors);
  free(coloring->clique);
  free(coloring->certificate.items);
  free(coloring->certificate.detail.data);
  free(coloring->loads);
  *coloring = (stored_coloring){.claimed = -1};
}

static gcolor_status keep_headings(color_file *f) {
  if (!is_color_heading(table_field(&f->rows, f->color_field))) return GCOLOR_OK;
  for (size_t i = 0; i < f->rows.width; i++) TRY(names_append(&f->headings, table_field(&f->rows, i), f->in.error));
  return GCOLOR_OK;
}

/* Beside a column headed "color", another heading stands for notes, unless it is like "color 2". A column without a
   heading goes on with the one before it. Returns an empty heading for colors. */
static span heading_of_notes(const color_file *f, size_t field, span before) {
  const span heading =
      field < (size_t)names_count(&f->headings) ? names_get(&f->headings, (int32_t)field) : span_of("");
  if (!heading.length) return before;
  return span_starts_with(heading, "color") || span_starts_with(heading, "colour") ? span_of("") : heading;
}

static gcolor_status pass_over_note(color_file *f, span heading, span note) {
  if (f->has_warned_of_column || whole_number_of(note) < 0) return GCOLOR_OK;
  f->has_warned_of_column = true;
  return input_warn(&f->in, f->in.line, "ignored the numbers under '%s'; the heading of colors starts with 'color'",
                    excerpt_of(heading).text);
}

/* A spreadsheet's cell may hold several colors, and a row without any leaves its item free. */
static gcolor_status read_list(color_file *f) {
  int32_t item = 0;
  TRY(item_of_row(f, &item));
  const size_t end = f->color_field < f->name_field ? f->name_field : f->rows.width;
  bool has_list = false;
  span notes = {"", 0};
  for (size_t i = f->color_field; i < end; i++) {
    span rest = table_field(&f->rows, i);
    notes = heading_of_notes(f, i, notes);
    if (notes.length) TRY(pass_over_note(f, notes, rest));
    if (notes.length || !rest.length) continue;
    if (!has_list) TRY(lists_begin(&f->lists, item, &f->in));
    has_list = true;
    while (rest.length) {
      const span color = next_piece(&rest, " \t,;");
      if (color.length) TRY(lists_add_color(&f->lists, color, &f->in));
    }
  }
  return GCOLOR_OK;
}

static gcolor_status read_lists(color_file *f, gcolor_graph *graph) {
  open_rows(f);
  size_t widest = 0;
  for (bool is_first = true; table_next(&f->rows); is_first = false) {
    if (f->rows.width > widest) widest = f->rows.width;
    const bool is_named = find_vertex(&f->finder, table_field(&f->rows, 0)) >= 0;
    if (!is_summary(f)) TRY(is_first && !is_named && take_header(f) ? keep_headings(f) : read_list(f));
  }
  TRY(f->in.status);
  if (widest && widest <= f->color_field)
    return REFUSE_AT(&f->in, 0, "no line has a color; each should name what is to be colored, then its colors");
  if (!f->lists.lists.count) TRY(input_warn(&f->in, 0, "the file gives no colors, so nothing is fixed"));
  TRY(hand_over_warnings(&f->in, graph));
  return lists_apply(&f->lists, f->finder.items, graph, &f->in);
}

gcolor_status fixed_colors_read(const char *path, const gcolor_options *options, gcolor_graph *graph,
                                gcolor_error *error) {
  item_list items;
  TRY(items_create(graph, options, &items, error));
  color_file f = {0};
  gcolor_status status = open_file(&f, path, &items, error);
  if (status == GCOLOR_OK) status = read_lists(&f, graph);
  close_file(&f);
  items_destroy(&items);
  return status;
}

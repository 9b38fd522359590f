#include "graphio/read/header.h"

#include "base/options.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 5 };

/* A column's name in lower case, without spaces or punctuation: "Node_1" is node1. */
typedef struct {
  char text[32];
  size_t length;
} column_key;

static column_key key_of(span name) {
  column_key key = {0};
  for (size_t i = 0; i < name.length && key.length < sizeof key.text; i++)
    if (!strchr(" _-.:#", name.start[i])) key.text[key.length++] = to_lower(name.start[i]);
  return key;
}

static const char nouns[] = "node nodeid vertex v id name label item exam course student user person gene protein";

/* Whether `name` is one of `prefixes`, alone or before a noun: from, FromNodeId. */
static bool starts_with_one_of(span name, const char *prefixes) {
  const column_key key = key_of(name);
  const span whole = {key.text, key.length};
  for (size_t length = 1; length <= key.length; length++)
    if (span_is_among((span){key.text, length}, prefixes) &&
        (length == key.length || span_is_among(span_after(whole, length), nouns)))
      return true;
  return false;
}

static const char *const known_ends[][2] = {{"source src", "target dst dest destination tgt"},
                                            {"from", "to"},
                                            {"origin", "destination dest"},
                                            {"student", "exam course"},
                                            {"row", "column col"}};
enum { KNOWN_ENDS = sizeof known_ends / sizeof *known_ends };

bool names_the_ends(const table *row, edge_columns columns) {
  const span from = table_field(row, columns.from);
  if (!from.length || !strchr("sfor", to_lower(from.start[0]))) return false; /* the usual case, quickly */
  for (size_t i = 0; i < KNOWN_ENDS; i++)
    if (starts_with_one_of(from, known_ends[i][0]) &&
        starts_with_one_of(table_field(row, columns.to), known_ends[i][1]))
      return true;
  return false;
}

static size_t find_column(const table *row, const char *prefixes) {
  size_t column = 0;
  while (column < row->width && !starts_with_one_of(table_field(row, column), prefixes)) column++;
  return column;
}

static bool find_known_ends(const table *row, edge_columns *columns) {
  for (size_t i = 0; i < KNOWN_ENDS; i++) {
    const size_t from = find_column(row, known_ends[i][0]), to = find_column(row, known_ends[i][1]);
    if (from == row->width || to == row->width) continue;
    *columns = (edge_columns){
        .from = from, .to = to, .are_named = true, .lists_students = !strcmp(known_ends[i][0], "student")};
    return true;
  }
  return false;
}

/* Whether the names at `column` and after it differ only in their last letters, which are one of these pairs. */
static bool names_end_in(const table *row, size_t column, const char *pairs) {
  const column_key a = key_of(table_field(row, column)), b = key_of(table_field(row, column + 1));
  if (!a.length || a.length != b.length) return false;
  const span stem = {a.text, a.length - 1};
  const char endings[] = {a.text[stem.length], b.text[stem.length]};
  return !memcmp(a.text, b.text, stem.length) && (!stem.length || span_is_among(stem, nouns)) &&
         span_is_among((span){endings, 2}, pairs);
}

/* u and v, node1 and node2, or "Exam A" and "Exam B" head their columns, unless the rows below go on in that style. */
static bool has_paired_names(const table *rows, const table *first_row, size_t column) {
  const column_key name = key_of(table_field(first_row, column));
  if (!names_end_in(first_row, column, name.length > 1 ? "12 ab" : "uv")) return false;
  input room;
  table preview = table_preview(rows, &room);
  bool fits = true;
  int64_t seen = 0;
  for (; fits && table_next(&preview); seen++) {
    for (size_t i = column; fits && seen && i < column + 2; i++) {
      const column_key key = key_of(table_field(&preview, i));
      fits = name.length > 1 ? memcmp(key.text, name.text, name.length - 1) != 0
                             : key.length != 1 || is_digit(key.text[0]);
    }
  }
  table_close(&preview);
  return fits && seen > 1;
}

/* R calls any third column V3, a weight too. */
static bool names_third_end(const table *row, size_t column) {
  return names_end_in(row, column + 1, "23 bc") && !span_is_among(table_field(row, column + 2), "v3");
}

static bool is_number(span text) { return number_kind_of(text) != NOT_A_NUMBER; }

/* Whether there are rows below the first, and each has a number in this column. */
static bool has_numbers_below(const table *rows, size_t column) {
  input room;
  table preview = table_preview(rows, &room);
  bool fits = true;
  int64_t seen = 0;
  for (; fits && table_next(&preview); seen++) fits = !seen || is_number(table_field(&preview, column));
  table_close(&preview);
  return fits && seen > 1;
}

bool has_words_above_numbers(const table *rows, size_t first_column, size_t end_column) {
  input room;
  table preview = table_preview(rows, &room);
  bool fits = true;
  int64_t seen = 0;
  for (; fits && table_next(&preview); seen++)
    for (size_t i = first_column; fits && i < end_column && i < preview.width; i++)
      fits = !table_field(&preview, i).length || (number_kind_of(table_field(&preview, i)) == NOT_A_NUMBER) == !seen;
  table_close(&preview);
  return fits && seen > 1;
}

/* Where the ends are names, the numbers of a weight or of a data frame's index still give a header away. */
static bool heads_other_numbers(const table *rows, const table *first_row, size_t first) {
  if (first) return (first_row->width == 3 || !is_number(table_field(first_row, 1))) && has_numbers_below(rows, 0);
  const span weight = table_field(first_row, 2);
  return weight.length && !is_number(weight) && !span_is_among(weight, "na n/a nan null none inf -") &&
         !is_number(table_field(first_row, 0)) && has_numbers_below(rows, 2);
}

static edge_columns columns_under_other_names(const table *rows, const table *first_row, bool is_header) {
  for (size_t column = 0; column < 2; column++)
    if (has_paired_names(rows, first_row, column))
      return (edge_columns){
          .header_rows = 1, .from = column, .to = column + 1, .has_third_end = names_third_end(first_row, column)};
  /* A data frame's index is a first column without a name. */
  const size_t first = first_row->width > 2 && !table_field(first_row, 0).length;
  if (is_header || has_words_above_numbers(rows, first, first + 2) || heads_other_numbers(rows, first_row, first))
    return (edge_columns){.header_rows = 1, .from = first, .to = first + 1};
  return (edge_columns){.to = 1};
}

edge_columns find_edge_columns(const table *rows, int64_t header) {
  edge_columns columns = {.to = 1};
  if (header == HEADER_NO) return columns;
  input room;
  table preview = table_preview(rows, &room);
  int titles = 0;
  while (table_next(&preview) && preview.width == 1 && titles < MOST_TITLE_ROWS) titles++;
  if (find_known_ends(&preview, &columns))
    columns.header_rows = titles + 1;
  else if (header == HEADER_YES || !titles)
    columns = columns_under_other_names(rows, &preview, header == HEADER_YES);
  table_close(&preview);
  return columns;
}

#include "graphio/read/tables/separators.h"

#include "graphio/text/cell_list.h"

#include <string.h>

enum { SAMPLED_LINES = 1000 };

static bool holds(span text, char c) { return memchr(text.start, c, text.length); }

static size_t cells_holding(const table_sample *s, size_t column, char c) {
  size_t count = 0;
  for (size_t row = s->top; row < s->rows.count; row++) count += holds(text_at(s, row, column), c);
  return count;
}

static bool has_lists(const table_sample *s, size_t column, char separator) {
  for (size_t row = s->top; row < s->rows.count; row++) {
    cell_list list = cell_list_of(text_at(s, row, column), separator);
    span name;
    if (holds(list.rest, separator) && cell_list_next(&list, &name) && cell_list_next(&list, &name)) return true;
  }
  return false;
}

/* Spaces and slashes stand within names more often than commas do, so it takes more for them. */
static bool are_lists_evident(const list_profile *lists, size_t rows, char separator) {
  const size_t listed = lists->several.listed, heads = lists->several.heads, roaming = lists->several.roaming;
  if (lists->listed <= rows + rows / 16 || (lists->several.rows < 2 && heads < listed)) return false;
  if (separator == ' ' || separator == '/') return lists->has_distinct_heads && 2 * roaming > listed;
  const bool is_tree = lists->has_distinct_heads && heads > 1 && 2 * heads >= rows;
  return is_tree || 2 * roaming >= listed;
}

gcolor_status find_list_column(const table_sample *s, size_t head, size_t list, bool has_other_heads,
                               list_column *found, gcolor_error *error) {
  *found = (list_column){0};
  /* NumPy prints a list with quotes and spaces. */
  const bool has_quotes = span_starts_with(text_at(s, s->rows.count - 1, list), "['");
  /* In order of precedence, as for a table's fields. */
  for (const char *separator = "\n;|,/ "; *separator; separator++) {
    const size_t in_heads = has_other_heads || has_quotes ? 0 : cells_holding(s, head, *separator);
    if ((*separator == ' ' ? in_heads : 2 * in_heads > body_rows(s)) || !has_lists(s, list, *separator)) continue;
    table_sample split;
    const gcolor_status status = sample_split_lists(s, head, list, *separator, &split, error);
    const list_profile lists = status == GCOLOR_OK ? profile_of_lists(&split) : (list_profile){0};
    sample_destroy(&split);
    TRY(status);
    const list_column tried = {*separator, are_lists_evident(&lists, body_rows(s), *separator), lists};
    if (!found->separator || tried.is_evident) *found = tried;
    /* One name with a slash or a line break does not make that the separator. */
    if (tried.is_evident || !strchr("\n/", *separator)) break;
  }
  return GCOLOR_OK;
}

static bool has_even_rows(const table_sample *s) {
  bool has_even_fields = s->separator != ' ';
  for (size_t row = 0; row < s->rows.count; row++)
    has_even_fields &= s->rows.data[row].fields == s->rows.data[0].fields;
  return s->width > 1 && (has_even_fields || !profile_of_lists(s).is_ragged);
}

/* Whether a name that holds `part` starts a row, and stands later in another. */
static bool has_roaming_head(const table_sample *s, const char *part) {
  for (int32_t id = 0; id < names_count(&s->texts); id++) {
    const span text = names_get(&s->texts, id);
    if (columns_of_id(s, id) & column_bit(0) && columns_of_id(s, id) != column_bit(0) && text.length > strlen(part) &&
        strstr(text.start, part))
      return true;
  }
  return false;
}

static size_t count_leading_names(const table_sample *s) {
  return profile_of_column(s, 0).distinct + profile_of_column(s, 1).distinct;
}

/* Says whether the table as the rival separator splits it is the better one. */
typedef gcolor_status separator_judge(const table_sample *found, const table_sample *rival, bool *is_better,
                                      gcolor_error *error);

/* Bars may belong to names (sp|P04637), to a list in a cell, or to a column of tags. */
static gcolor_status judge_bars(const table_sample *found, const table_sample *barred, bool *is_better,
                                gcolor_error *error) {
  enum { MOST_PREFIXES = 3 };
  const bool has_barred_names = has_roaming_head(found, "|"), has_parted_names = has_roaming_head(barred, "");
  if (!has_even_rows(found) || names_find(&found->texts, span_of("|")) >= 0) {
    *is_better = !has_barred_names || has_parted_names || has_even_rows(barred);
    return GCOLOR_OK;
  }
  const bool has_bars[] = {cells_holding(found, 0, '|'), cells_holding(found, 1, '|')};
  if (has_barred_names || !has_even_rows(barred) || (!has_bars[0] && !has_bars[1])) return GCOLOR_OK;
  list_column second;
  TRY(find_list_column(found, 0, 1, false, &second, error));
  const bool has_fewer_names = count_leading_names(barred) < count_leading_names(found) &&
                               profile_of_column(barred, 0).distinct > MOST_PREFIXES && has_bars[0] != has_bars[1];
  *is_better = !(second.separator == '|' && second.is_evident) && (has_parted_names || has_fewer_names);
  return GCOLOR_OK;
}

/* In "Alder,Birch;Fir" the semicolon only parts a list. Then the first field ends in a name that others hold whole. */
static gcolor_status judge_list_after(const table_sample *found, const table_sample *rival, bool *is_better,
                                      gcolor_error *error) {
  (void)error;
  /* The separator found may also just stand in a column of notes. */
  *is_better = !has_even_rows(found) && !has_roaming_head(found, "") && rival->separator == ',' &&
               has_even_rows(rival) && has_roaming_head(rival, "");
  if (*is_better) return GCOLOR_OK;
  if (found->width < 3 || has_roaming_head(found, "") || !profile_of_lists(rival).has_distinct_heads ||
      (rival->separator == ' ' ? rival->width > 2 : !has_even_rows(rival)))
    return GCOLOR_OK;
  size_t known = 0;
  for (size_t row = 0; row < found->rows.count; row++) {
    const span first = text_at(found, row, 0);
    const char *mark = memrchr(first.start, rival->separator, first.length);
    const span last = span_trimmed(span_after(first, mark ? (size_t)(mark + 1 - first.start) : first.length));
    known += last.length && (columns_of_text(found, last) || columns_of_text(rival, last) & column_bit(0));
  }
  *is_better = 4 * known >= found->rows.count;
  return GCOLOR_OK;
}

static bool has_bars_on_most_rows(const table_sample *s) {
  size_t barred = 0;
  for (size_t row = 0; row < s->rows.count; row++) {
    size_t column = 0;
    while (column < width_at(s, row) && !holds(text_at(s, row, column), '|')) column++;
    barred += column < width_at(s, row);
  }
  return 2 * barred > s->rows.count;
}

static gcolor_status try_separator(char separator, separator_judge *judge, table *rows, table_sample *sample) {
  table rival_rows = *rows;
  rival_rows.separator = separator;
  table_sample rival;
  bool is_better = false;
  gcolor_status status = sample_take(&rival_rows, &rival);
  if (status == GCOLOR_OK) status = judge(sample, &rival, &is_better, rows->in->error);
  sample_destroy(is_better ? sample : &rival);
  if (is_better) {
    *sample = rival;
    *rows = rival_rows;
  }
  return status;
}

gcolor_status open_sampled_table(input *in, bool may_hold_lists, table *rows, table_sample *sample) {
  *rows = table_open(in);
  TRY(sample_take(rows, sample));
  if (rows->is_separator_stated || rows->separator == '\t') return GCOLOR_OK;
  if (rows->separator != '|' && has_bars_on_most_rows(sample)) TRY(try_separator('|', judge_bars, rows, sample));
  for (const char *rival = ", "; may_hold_lists && *rival; rival++)
    if (*rival != rows->separator && 2 * cells_holding(sample, 0, *rival) > sample->rows.count)
      TRY(try_separator(*rival, judge_list_after, rows, sample));
  return GCOLOR_OK;
}

/* Whether the line has the mark once, after its first field. A colon within a name, as in GO:0005, is none. */
static bool is_marked_by(span line, const char *mark) {
  const char *at = memmem(line.start, line.length, mark, strlen(mark));
  if (!at) return false;
  const span head = span_trimmed((span){line.start, (size_t)(at - line.start)});
  const span rest = span_after(line, (size_t)(at - line.start) + strlen(mark));
  if (!head.length || span_has_any(head, "\t;,|") || span_holds(rest, mark)) return false;
  return *mark != ':' || !rest.length || is_blank(rest.start[0]) || rest.start[0] == '[' || count_of(head) >= 0;
}

const char *find_head_mark(const table *rows) {
  static const char *const marks[] = {":", "<->", "-->", "->", "=>", " -- ", " - ", " = ", " ["};
  for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
    input preview = input_preview(rows->in);
    int lines = 0, marked = 0;
    for (span line; lines < SAMPLED_LINES && input_data_line(&preview, rows->comment_marks, &line); lines++)
      marked += is_marked_by(line, marks[i]);
    if (2 * marked > lines) return marks[i];
  }
  return NULL;
}

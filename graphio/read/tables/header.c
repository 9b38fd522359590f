#include "graphio/read/tables/header.h"

#include "graphio/read/tables/headings.h"
#include "graphio/read/tables/profile.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 5 };

static bool is_number(span text) { return number_kind_of(text) != NOT_A_NUMBER; }

static bool has_numbers_below(const table_sample *s, size_t row, size_t column) {
  for (size_t below = row + 1; below < s->rows.count; below++)
    if (!is_number(text_at(s, below, column))) return false;
  return row + 1 < s->rows.count;
}

bool has_words_above_numbers(const table_sample *s, size_t row, size_t first_column, size_t end_column) {
  for (size_t at = row; at < s->rows.count; at++)
    for (size_t column = first_column; column < end_column && column < width_at(s, at); column++)
      if (id_at(s, at, column) >= 0 && is_number(text_at(s, at, column)) == (at == row)) return false;
  return row + 1 < s->rows.count;
}

static bool is_word_above_numbers(const table_sample *s, size_t row, size_t column) {
  const span heading = text_at(s, row, column);
  return heading.length && !is_number(heading) && !span_is_among(heading, "na n/a nan null none inf -") &&
         has_numbers_below(s, row, column);
}

/* Where the ends are names, the numbers of a weight still give a header away. */
static bool heads_other_numbers(const table_sample *s, size_t row, const edge_columns *c) {

  if (is_number(text_at(s, row, c->from))) return false;
  const bool is_alone = is_unique_at(s, row, c->from) && is_unique_at(s, row, c->to);
  for (size_t column = 0; column < width_at(s, row); column++) {
    const bool is_telling = is_alone ? s->rows.count > row + 3 || column == 2 : column == 2 && c->to == 1;
    if (is_telling && column < 64 && is_word_above_numbers(s, row, column)) return true;
  }
  return false;
}

/* pandas calls nameless columns 0, 1 and so on. That shows where one of them holds no whole numbers. */
static bool numbers_its_columns(table_sample *s, size_t row) {
  for (size_t column = 0; column < width_at(s, row); column++)
    if (name_as_number(text_at(s, row, column)) != (int64_t)column) return false;
  sample_set_body(s, row + 1);
  if (width_at(s, row) < 2 || s->width != width_at(s, row)) return false;
  const column_profile ends[] = {profile_of_column(s, 0), profile_of_column(s, 1)}, third = profile_of_column(s, 2);
  if (!ends[0].wholes && !ends[1].wholes) return true;
  return body_rows(s) > 3 && (!ends[0].wholes || !ends[1].wholes || (third.filled && !third.wholes));
}

/* R names the rows by their numbers, in any order. So does pandas in print, from 0 and under numbered columns. */
static bool lacks_first_heading(table_sample *s, size_t row) {
  const bool is_printed = !count_of(text_at(s, row, 0)) && !count_of(text_at(s, row + 1, 0));
  for (size_t column = 0; column < width_at(s, row); column++) {
    const span heading = text_at(s, row, column);
    if (is_printed ? count_of(heading) != (int64_t)column : !is_unique_at(s, row, column) || is_number(heading))
      return false;
  }
  sample_set_body(s, row + 1);
  const list_profile rows = profile_of_lists(s);
  return s->width > 2 && s->width == width_at(s, row) + 1 && !rows.is_ragged && rows.has_distinct_heads &&
         profile_of_column(s, 0).wholes == body_rows(s);
}

/* A data frame's index is a first column without a name. It is no index if its names are among the ends. */
static bool has_index(table_sample *s, size_t row) {
  sample_set_body(s, row + 1);
  return width_at(s, row) > 2 && !text_at(s, row, 0).length &&
         (profile_of_column(s, 0).numbers || !count_shared(s, 0, 1));
}

/* Whether the two cells stand nowhere but in rows that have both, as a header does where files were joined. */
static bool stand_apart(const table_sample *s, size_t row, const edge_columns *c) {
  const int32_t ids[] = {id_at(s, row, c->from), id_at(s, row, c->to)};
  int32_t copies = 0;
  for (size_t at = 0; at < s->rows.count; at++)
    copies += id_at(s, at, c->from) == ids[0] && id_at(s, at, c->to) == ids[1];
  return ids[0] >= 0 && ids[1] >= 0 && s->facts.data[ids[0]].uses == copies && s->facts.data[ids[1]].uses == copies &&
         row + (size_t)copies < s->rows.count;
}

static bool is_made_of_heading_words(const table_sample *s, size_t row, const edge_columns *c) {
  if (!stand_apart(s, row, c)) return false;
  const bool is_guess = c->origin != ENDS_GIVEN;
  const int ends = has_heading_words(s, row, c->from, is_guess) + has_heading_words(s, row, c->to, is_guess);
  return ends > is_guess;
}

static bool is_header(table_sample *s, size_t row, const edge_columns *c) {
  const bool heads_numbers =
      has_words_above_numbers(s, row, c->from, c->from + 1) && has_words_above_numbers(s, row, c->to, c->to + 1);
  return c->lacks_first_heading || heads_numbers || heads_other_numbers(s, row, c) ||
         is_made_of_heading_words(s, row, c) ||
         (width_at(s, row) > 2 && !text_at(s, row, 0).length && row + 1 < s->rows.count) || numbers_its_columns(s, row);
}

static size_t find_known_end(const table_sample *s, size_t row, int kind, int end) {
  size_t column = 0;
  while (column < width_at(s, row) && !is_known_end(text_at(s, row, column), kind, end)) column++;
  return column;
}

static bool find_headed_ends(const table_sample *s, size_t row, edge_columns *c) {
  const size_t shift = c->lacks_first_heading;
  for (int kind = 0; kind < KNOWN_ENDS; kind++) {
    const size_t from = find_known_end(s, row, kind, 0), to = find_known_end(s, row, kind, 1);
    if (from == width_at(s, row) || to == width_at(s, row)) continue;
    *c = (edge_columns){0, from + shift, to + shift, ENDS_NAMED, shift, .lists_students = kind == STUDENTS_AND_EXAMS};
    return true;
  }
  for (size_t column = 0; column < 2; column++) {
    if (!has_paired_headings(s, row, column)) continue;
    *c = (edge_columns){0,           column + shift, column + shift + 1,
                        ENDS_PAIRED, shift,          .has_third_end = has_third_heading(s, row, column)};
    return true;
  }
  return false;
}

size_t find_heading(const table_sample *s, size_t row, span wanted) {
  size_t column = 0;
  while (column < width_at(s, row) && !span_equals(text_at(s, row, column), wanted)) column++;
  if (column < width_at(s, row)) return column;
  for (column = 0; column < width_at(s, row) && !headings_match(text_at(s, row, column), wanted);) column++;
  return column;
}

/* No column has the number 0, so with that both are headings. Sets *has_heading if one is. */
static bool find_given_ends(const table_sample *s, size_t row, const span wanted[2], edge_columns *c,
                            bool *has_heading) {
  size_t ends[2];
  *has_heading = false;
  for (int end = 0; end < 2; end++) {
    const int64_t number = count_of(wanted[!end]) ? count_of(wanted[end]) : 0;
    ends[end] = number > 0 ? (size_t)number - 1 : find_heading(s, row, wanted[end]);
    if (number > 0) continue;
    if (ends[end] == width_at(s, row)) return false;
    ends[end] += c->lacks_first_heading;
    *has_heading = true;
  }
  *c = (edge_columns){0, ends[0], ends[1], ENDS_GIVEN, .lacks_first_heading = c->lacks_first_heading};
  return true;
}

/* A heading may hold a comma itself, so each comma is tried as the one between the two. */
static gcolor_status follow_ends_option(reader *r, table_sample *s, size_t row, edge_columns *c, bool *has_heading) {
  const char *option = r->options->ends;
  const excerpt shown = excerpt_of(span_of(option));
  if (!strchr(option, ','))
    return FAIL(r->in.error, GCOLOR_BAD_OPTION, "--ends takes two columns, such as 1,3 or from,to, not '%s'",
                shown.text);
  sample_set_body(s, row);
  for (const char *comma = strchr(option, ','); comma; comma = strchr(comma + 1, ',')) {
    const span wanted[] = {span_trimmed((span){option, (size_t)(comma - option)}), span_trimmed(span_of(comma + 1))};
    if (!wanted[0].length || !wanted[1].length || !find_given_ends(s, row, wanted, c, has_heading)) continue;
    if (c->from == c->to) return FAIL(r->in.error, GCOLOR_BAD_OPTION, "--ends %s names one column twice", shown.text);
    if (*has_heading && r->options->header == HEADER_NO)
      return FAIL(r->in.error, GCOLOR_BAD_OPTION, "with --header no, --ends takes the numbers of columns, from 1");
    if ((c->from < s->width && c->to < s->width) || !s->rows.count) return GCOLOR_OK;
  }
  input_describe(&r->in, 0, "the table lacks a column of --ends %s, which takes headings, or numbers from 1",
                 shown.text);
  sample_show(s, r->in.error);
  return GCOLOR_BAD_INPUT;
}

static bool heads_weights(const reader *r, const table_sample *s, size_t row) {
  const span wanted = span_of(r->options->weights);
  return wanted.length && !is_number(wanted) && find_heading(s, row, wanted) < width_at(s, row);
}

gcolor_status find_edge_columns(reader *r, table_sample *s, edge_columns *columns) {
  const int64_t header = r->options->header;
  const size_t top = s->top;
  size_t row = top;
  while (header != HEADER_NO && width_at(s, row) == 1 && row < top + MOST_TITLE_ROWS) row++;
  edge_columns c = {.lacks_first_heading = header != HEADER_NO && lacks_first_heading(s, row)};
  c.from = c.lacks_first_heading || (header != HEADER_NO && has_index(s, row));
  c.to = c.from + 1;
  edge_columns headed = c;
  bool has_header = header != HEADER_NO && find_headed_ends(s, row, &headed);
  if (r->options->ends[0]) {
    bool has_heading = false;
    TRY(follow_ends_option(r, s, row, &c, &has_heading));
    has_header |= has_heading;
  } else if (has_header) {
    c = headed;
  }
  has_header = has_header || (header != HEADER_NO && (heads_weights(r, s, row) || is_header(s, row, &c)));
  if (has_header)
    c.header_rows = row - top + 1;
  else if (header == HEADER_YES)
    c.header_rows = !top;
  if (!c.header_rows && c.origin != ENDS_GIVEN) c = (edge_columns){.to = 1};
  c.may_repeat = has_header;
  sample_set_body(s, top + c.header_rows);
  *columns = c;
  return GCOLOR_OK;
}

span heading_of(const table_sample *s, const edge_columns *columns, size_t column) {
  const size_t shift = columns->lacks_first_heading;
  return columns->header_rows && s->top && column >= shift ? text_at(s, s->top - 1, column - shift) : span_of("");
}

bool repeats_header(const table_sample *s, const edge_columns *columns, const table *row) {
  if (!columns->may_repeat) return false;
  const span from = table_field(row, columns->from), to = table_field(row, columns->to);
  if (!from.length || is_digit(from.start[0])) return false;
  if (columns->origin != ENDS_NAMED)
    return span_equals(from, heading_of(s, columns, columns->from)) &&
           span_equals(to, heading_of(s, columns, columns->to));
  if (!strchr("sfor", to_lower(from.start[0]))) return false; /* the usual case, quickly */
  for (int kind = 0; kind < KNOWN_ENDS; kind++)
    if (is_known_end(from, kind, 0) && is_known_end(to, kind, 1)) return true;
  return false;
}

gcolor_status skip_header(reader *r, table *rows, const table_sample *s, const edge_columns *columns,
                          const char *otherwise) {
  const bool is_guess = r->options->header == HEADER_AUTO;
  for (size_t i = 1; i <= columns->header_rows && table_next(rows); i++) {
    if (i < columns->header_rows)
      TRY(input_warn(&r->in, r->in.line, "skipped the title '%s'", excerpt_of(table_field(rows, 0)).text));
    else
      TRY(input_warn(&r->in, r->in.line, "took this row as a header, with the ends under '%s' and '%s'%s%s",
                     excerpt_of(heading_of(s, columns, columns->from)).text,
                     excerpt_of(heading_of(s, columns, columns->to)).text, is_guess ? "; --header no reads it as " : "",
                     is_guess ? otherwise : ""));
  }
  return r->in.status;
}

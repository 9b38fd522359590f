#include "graphio/read/tables/sample.h"

#include "graphio/text/cell_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Enough for the shape to show, and little beside the time that a large file takes. */
enum { SAMPLED_CELLS = 1 << 16, SAMPLED_ROWS = 1 << 13, FEWEST_ROWS = 16 };
enum { ROWS_SHOWN = 3, CELLS_SHOWN = 5, BYTES_SHOWN = 22 };

/* A cell need not be fit for a name, since it may never become one. */
static gcolor_status add_text(table_sample *s, span text, int32_t *id, gcolor_error *error) {
  const input silent = {.file.name = ""};
  if (names_add(&s->texts, text, &silent, id) == GCOLOR_OK) return GCOLOR_OK;
  char plain[sizeof(excerpt)];
  const size_t length = text.length < sizeof plain ? text.length : sizeof plain;
  for (size_t i = 0; i < length; i++)
    plain[i] = (char)(text.start[i] >= ' ' && text.start[i] <= '~' ? text.start[i] : '?');
  return names_add(&s->texts, (span){plain, length}, &silent, id) == GCOLOR_OK ? GCOLOR_OK
                                                                               : OUT_OF_MEMORY(error, "reading");
}

static gcolor_status begin_row(table_sample *s, sampled_row row, gcolor_error *error) {
  if (!RESERVE(s->rows, 1)) return OUT_OF_MEMORY(error, "reading");
  row.first_cell = s->cells.count;
  row.width = 0;
  s->rows.data[s->rows.count++] = row;
  return GCOLOR_OK;
}

static gcolor_status add_cell(table_sample *s, span text, gcolor_error *error) {
  int32_t id = -1;
  if (text.length) TRY(add_text(s, text, &id, error));
  if (!RESERVE(s->facts, 1)) return OUT_OF_MEMORY(error, "reading");
  if (id == (int32_t)s->facts.count) s->facts.data[s->facts.count++] = (cell_facts){0};
  if (id >= 0) s->facts.data[id].uses++;
  s->rows.data[s->rows.count - 1].width++;
  return append_int(&s->cells, id, error);
}

static void note_comment(table_sample *s, span line) {
  line = span_trimmed(line);
  if (!s->divider && span_is_among(line, "#")) s->divider = s->rows.count;
  if (span_starts_with(line, "%") && span_is_among(first_word(span_after(line, 1)), "bip")) s->says_two_modes = true;
}

static gcolor_status add_rows(table_sample *s, table *preview, gcolor_error *error) {
  for (span line; (s->cells.count < SAMPLED_CELLS && s->rows.count < SAMPLED_ROWS) || s->rows.count < FEWEST_ROWS;) {
    if (!input_line(preview->in, &line)) {
      s->is_whole = preview->in->status == GCOLOR_OK;
      break;
    }
    const int64_t number = preview->in->line;
    if (!table_take_line(preview, line)) {
      note_comment(s, line);
      continue;
    }
    const sampled_row row = {.line = number, .fields = preview->fields.count, .has_trailer = preview->trailer.length};
    s->has_weighted_trailer |= row.has_trailer && span_holds(preview->trailer, "weight");
    TRY(begin_row(s, row, error));
    for (size_t i = 0; i < preview->width; i++) TRY(add_cell(s, table_field(preview, i), error));
  }
  return preview->in->status == GCOLOR_NO_MEMORY ? OUT_OF_MEMORY(error, "reading") : GCOLOR_OK;
}

gcolor_status sample_take(const table *rows, table_sample *sample) {
  *sample = (table_sample){.separator = rows->separator};
  input room;
  table preview = table_preview(rows, &room);
  const gcolor_status status = add_rows(sample, &preview, rows->in->error);
  table_close(&preview);
  TRY(status);
  sample->is_whole &= rows->in->drained && room.buffer.count == rows->in->buffer.count;
  sample_set_body(sample, 0);
  return rows->in->status;
}

gcolor_status sample_split_lists(const table_sample *whole, size_t head, size_t list, char separator,
                                 table_sample *split, gcolor_error *error) {
  *split = (table_sample){.separator = separator, .is_whole = whole->is_whole};
  for (size_t row = 0; row < whole->rows.count; row++) {
    TRY(begin_row(split, whole->rows.data[row], error));
    TRY(add_cell(split, text_at(whole, row, head), error));
    cell_list names = cell_list_of(text_at(whole, row, list), separator);
    for (span name; cell_list_next(&names, &name);) TRY(add_cell(split, name, error));
  }
  sample_set_body(split, whole->top);
  return GCOLOR_OK;
}

void sample_destroy(table_sample *sample) {
  names_clear(&sample->texts);
  free(sample->facts.data);
  free(sample->cells.data);
  free(sample->rows.data);
  *sample = (table_sample){0};
}

void sample_set_body(table_sample *sample, size_t top) {
  sample->top = top < sample->rows.count ? top : sample->rows.count;
  sample->width = 0;
  for (size_t id = 0; id < sample->facts.count; id++)
    sample->facts.data[id] = (cell_facts){.uses = sample->facts.data[id].uses, .body_row = -1};
  for (size_t row = sample->top; row < sample->rows.count; row++) {
    if (width_at(sample, row) > sample->width) sample->width = width_at(sample, row);
    for (size_t column = 0; column < width_at(sample, row); column++) {
      if (id_at(sample, row, column) < 0) continue;
      cell_facts *facts = &sample->facts.data[id_at(sample, row, column)];
      facts->columns |= column_bit(column);
      if (!column && facts->body_row < 0) facts->body_row = (int32_t)row;
    }
  }
}

span text_at(const table_sample *sample, size_t row, size_t column) {
  const int32_t id = id_at(sample, row, column);
  return id < 0 ? (span){"", 0} : names_get(&sample->texts, id);
}

void sample_show(const table_sample *sample, gcolor_error *error) {
  if (sample->rows.count) extend_failure(error, ". Its first rows were split as:");
  for (size_t row = 0; row < sample->rows.count && row < ROWS_SHOWN; row++) {
    extend_failure(error, "\n  line %" PRId64 ":", sample->rows.data[row].line);
    for (size_t column = 0; column < width_at(sample, row) && column < CELLS_SHOWN; column++) {
      const excerpt cell = excerpt_of(text_at(sample, row, column));
      int length = (int)strnlen(cell.text, BYTES_SHOWN);
      while ((cell.text[length] & 0xC0) == 0x80) length--; /* keep UTF-8 sequences whole */
      extend_failure(error, " [%.*s%s]", length, cell.text, cell.text[length] ? "..." : "");
    }
    if (width_at(sample, row) > CELLS_SHOWN)
      extend_failure(error, " and %zu more", width_at(sample, row) - CELLS_SHOWN);
  }
}

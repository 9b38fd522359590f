#include "cli/report/csv.h"

#include "base/error.h"
#include "graphio/text/rows.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_ROWS = 1000000 };

/* The bytes of the character at `text`, or 0 if Jansson would refuse it. */
static size_t character_length(const char *text) {
  const unsigned char lead = (unsigned char)*text;
  if (lead < 0x80) return lead >= ' ' && lead != 0x7F;
  const size_t length = strnlen(text, lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4);
  json_t *valid = json_stringn(text, length);
  json_decref(valid);
  return valid ? length : 0;
}

void csv_set_text(char *field, size_t size, const char *text) {
  memset(field, 0, size);
  text += strspn(text, " ");
  for (size_t at = 0, length; text[at + strspn(text + at, " ")]; at += length) {
    const size_t valid = character_length(text + at);
    length = valid ? valid : 1;
    if (at + length >= size) break;
    memcpy(field + at, valid ? text + at : "?", length);
  }
}

/* ---- Writing ---- */

static bool is_empty(const csv_column *column, const void *field) {
  return column->kind == CSV_REAL ? isnan(*(const double *)field)
                                  : column->kind == CSV_OPTIONAL && *(const int64_t *)field == 0;
}

static void print_text(FILE *stream, const char *text) {
  const char *quote = strpbrk(text, "\",;") ? "\"" : "";
  fprintf(stream, "%s%s", quote, needs_formula_guard(span_of(text)) ? "'" : "");
  for (; *text; text++) {
    if (*text == '"') fputc('"', stream);
    fputc(*text, stream);
  }
  fputs(quote, stream);
}

void csv_print_header(FILE *stream, const csv_format *format) {
  if (format->signature) fprintf(stream, "%s,", format->signature);
  for (const csv_column *column = format->columns; column->name; column++)
    fprintf(stream, "%s%c", column->name, column[1].name ? ',' : '\n');
}

static void print_cell(FILE *stream, const csv_column *column, const void *field) {
  if (is_empty(column, field)) return;
  if (column->kind == CSV_TEXT)
    print_text(stream, field);
  else if (column->kind == CSV_REAL)
    fprintf(stream, "%.12g", *(const double *)field);
  else
    fprintf(stream, "%" PRId64, *(const int64_t *)field);
}

void csv_print_rows(FILE *stream, const csv_format *format, const void *rows, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (format->signature) fprintf(stream, "%d,", format->version);
    for (const csv_column *column = format->columns; column->name; column++) {
      print_cell(stream, column, (const char *)rows + i * format->row_size + column->offset);
      fputc(column[1].name ? ',' : '\n', stream);
    }
  }
}

static json_t *cell_to_json(const csv_column *column, const void *field) {
  if (is_empty(column, field)) return json_null();
  if (column->kind == CSV_TEXT) return json_string(field);
  return column->kind == CSV_REAL ? json_real(*(const double *)field) : json_integer(*(const int64_t *)field);
}

json_t *csv_to_json(const csv_format *format, const void *rows, size_t count) {
  json_t *array = json_array();
  bool failed = !array;
  for (size_t i = 0; i < count && !failed; i++) {
    const char *row = (const char *)rows + i * format->row_size;
    json_t *object = json_object();
    failed = json_array_append_new(array, object) != 0;
    for (const csv_column *column = format->columns; column->name && !failed; column++)
      failed = json_object_set_new(object, column->name, cell_to_json(column, row + column->offset)) != 0;
  }
  if (failed) json_decref(array);
  return failed ? NULL : array;
}

/* ---- Reading ---- */

/* Returns the zeroed row after the last, or null. */
static void *spare_row(csv_table *table, const csv_format *format) {
  if (table->count == table->capacity) {
    const size_t capacity = 2 * table->capacity + 16;
    void *rows = reallocarray(table->rows, capacity, format->row_size);
    if (!rows) return NULL;
    table->rows = rows;
    table->capacity = capacity;
  }
  return memset((char *)table->rows + table->count * format->row_size, 0, format->row_size);
}

gcolor_status csv_append(csv_table *table, const csv_format *format, const void *row, gcolor_error *error) {
  void *spare = spare_row(table, format);
  if (!spare) return FAIL(error, GCOLOR_NO_MEMORY, "out of memory for %zu rows", table->count + 1);
  memcpy(spare, row, format->row_size);
  table->count++;
  return GCOLOR_OK;
}

static bool parse_cell(const csv_column *column, const char *cell, void *field) {
  if (column->kind == CSV_TEXT) {
    cell += has_formula_guard(span_of(cell));
    csv_set_text(field, column->size, cell);
    return strlen(cell) < column->size;
  }
  char *end;
  errno = 0;
  if (column->kind == CSV_REAL) {
    const double value = strtod(cell, &end);
    *(double *)field = *cell ? value : (double)NAN;
    return !*end && isfinite(value) && value >= 0;
  }
  const int64_t value = *(int64_t *)field = strtoll(cell, &end, 10);
  if (end > cell && *end == '.') end += 1 + strspn(end + 1, "0"); /* a data frame's 17.0, in a column with gaps */
  return !*end && !errno && value >= 0 && (*cell || column->kind == CSV_OPTIONAL);
}

typedef struct {
  const csv_format *format;
  csv_table *table;
  int width;                              /* the header's cells; 0 until it is read */
  int signature, columns[ROW_MOST_CELLS]; /* where the header put each */
  gcolor_error short_row;                 /* what is wrong with the last row, should another follow it */
} csv_reader;

static int find_cell(const text_row *row, const char *name) {
  for (int i = 0; i < row->count; i++)
    if (strcasecmp(row->cells[i], name) == 0) return i;
  return -1;
}

#define REFUSE(error, row, cause, ...)                                                                                 \
  FAIL(error, GCOLOR_BAD_INPUT, "%s:%" PRId64 ": " cause, (row)->file, (row)->line, __VA_ARGS__)

static gcolor_status parse_header(csv_reader *reader, const text_row *row, gcolor_error *error) {
  const csv_format *format = reader->format;
  reader->width = row->count;
  reader->signature = format->signature ? find_cell(row, format->signature) : -1;
  const char *missing = reader->signature < 0 ? format->signature : NULL;
  int known = 0;
  for (; format->columns[known].name && !missing; known++)
    if ((reader->columns[known] = find_cell(row, format->columns[known].name)) < 0)
      missing = format->columns[known].name;
  if (missing) return REFUSE(error, row, "the header has no column '%s'", missing);
  reader->table->other_columns |= row->count > known + (format->signature != NULL);
  return GCOLOR_OK;
}

static gcolor_status parse_row(const csv_reader *reader, const text_row *row, char *values, gcolor_error *error) {
  const csv_format *format = reader->format;
  if (format->signature && strtol(row->cells[reader->signature], NULL, 10) != format->version)
    return REFUSE(error, row, "this row has format version '%.40s', and this gcolor reads version %d",
                  row->cells[reader->signature], format->version);
  for (int i = 0; format->columns[i].name; i++) {
    const csv_column *column = &format->columns[i];
    const char *cell = row->cells[reader->columns[i]];
    if (parse_cell(column, cell, values + column->offset)) continue;
    const char *fault = column->kind == CSV_TEXT   ? "is too long"
                        : column->kind == CSV_REAL ? "is not a number from 0, with a decimal point"
                                                   : "is not a whole number from 0";
    return REFUSE(error, row, "%s '%.40s' %s", column->name, cell, fault);
  }
  return GCOLOR_OK;
}

static gcolor_status take_row(const text_row *row, void *user, gcolor_error *error) {
  csv_reader *reader = user;
  csv_table *table = reader->table;
  const char *signature = reader->format->signature;
  if (table->cut_short) return FAIL(error, GCOLOR_BAD_INPUT, "%s", reader->short_row.message);
  /* Files joined by cat repeat the header. */
  if (!reader->width || (signature && strcasecmp(row->cells[0], signature) == 0))
    return parse_header(reader, row, error);
  if (row->count != reader->width) {
    table->cut_short = row->count < reader->width;
    const gcolor_status status = REFUSE(table->cut_short ? &reader->short_row : error, row,
                                        "%d cells, but the header has %d", row->count, reader->width);
    return table->cut_short ? GCOLOR_OK : status;
  }
  if (table->count >= MOST_ROWS) return REFUSE(error, row, "over the limit of %d rows", MOST_ROWS);
  char *values = spare_row(table, reader->format);
  if (!values) return FAIL(error, GCOLOR_NO_MEMORY, "%s: out of memory", row->file);
  TRY(parse_row(reader, row, values, error));
  table->count++;
  return GCOLOR_OK;
}

gcolor_status csv_read(const char *path, const char *text, const csv_format *format, csv_table *table,
                       gcolor_error *error) {
  table->cut_short = table->other_columns = false;
  return rows_read(path, text, take_row, &(csv_reader){.format = format, .table = table}, error);
}

typedef struct {
  const char *signature;
  bool found;
} signature_search;

static gcolor_status search_first_row(const text_row *row, void *user, gcolor_error *error) {
  signature_search *search = user;
  search->found = strcasecmp(row->cells[0], search->signature) == 0;
  return FAIL(error, GCOLOR_BAD_INPUT, "one row is enough");
}

bool csv_has_signature(const char *path, const csv_format *format) {
  /* A pipe can be read only once. */
  struct stat file;
  if (strcmp(path, "-") == 0 || stat(path, &file) != 0 || !S_ISREG(file.st_mode)) return false;
  signature_search search = {.signature = format->signature};
  (void)rows_read(path, NULL, search_first_row, &search, NULL);
  return search.found;
}

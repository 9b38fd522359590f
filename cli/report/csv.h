/* Arrays of structs as CSV (RFC 4180) and JSON. One list of columns describes the struct to the reader and the writers.
 */
#ifndef GCOLOR_CLI_REPORT_CSV_H
#define GCOLOR_CLI_REPORT_CSV_H

#include "gcolor.h"

#include <stdbool.h>
#include <stdio.h>

typedef enum {
  CSV_TEXT,     /* a char array, holding UTF-8 */
  CSV_INTEGER,  /* int64_t, from 0 */
  CSV_OPTIONAL, /* int64_t; zero is an empty cell, or null in JSON */
  CSV_REAL      /* double, from 0; NAN is an empty cell, or null in JSON */
} csv_kind;

typedef struct {
  const char *name; /* null ends a list */
  csv_kind kind;
  size_t offset, size;
} csv_column;

#define CSV_COLUMN(S, field, KIND) {#field, CSV_##KIND, offsetof(S, field), sizeof((S *)0)->field}

typedef struct {
  /* Null, or the name of a first column that says what the file is and holds `version` in every row. A column
     survives spreadsheets and sorting, which a comment line does not. */
  const char *signature;
  int version;
  const csv_column *columns;
  size_t row_size;
} csv_format;

typedef struct {
  void *rows; /* from malloc */
  size_t count, capacity;
  bool cut_short;     /* a last row with too few cells, as after a crash, was left out */
  bool other_columns; /* columns that the format does not have were skipped */
} csv_table;

/* Fills a CSV_TEXT field. Control characters and bytes that are not UTF-8 become '?'; outer spaces, which reading would
 * lose, and the excess are cut. */
void csv_set_text(char *field, size_t size, const char *text);

/* Failures show in ferror(stream). */
void csv_print_header(FILE *stream, const csv_format *format);
void csv_print_rows(FILE *stream, const csv_format *format, const void *rows, size_t count);

/* An array with an object for each row, or null when memory runs out. */
struct json_t *csv_to_json(const csv_format *format, const void *rows, size_t count);

gcolor_status csv_append(csv_table *table, const csv_format *format, const void *row, gcolor_error *error);

/* Appends to `table` the rows of the file at `path` or, if `text` is not null, of that text. Columns are found by name.
 */
gcolor_status csv_read(const char *path, const char *text, const csv_format *format, csv_table *table,
                       gcolor_error *error);

/* Whether `path` is a regular file that starts with the format's signature. */
bool csv_has_signature(const char *path, const csv_format *format);

#endif

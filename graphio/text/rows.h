/* The rows of a CSV or TSV file, split by the same rules as an edge list's. */
#ifndef GCOLOR_GRAPHIO_TEXT_ROWS_H
#define GCOLOR_GRAPHIO_TEXT_ROWS_H

#include "gcolor.h"

enum { ROW_MOST_CELLS = 128 };

typedef struct {
  const char *file; /* for messages */
  int64_t line;
  const char *cells[ROW_MOST_CELLS]; /* unquoted and trimmed; valid until the handler returns */
  int count;
} text_row;

/* A failure ends the reading. */
typedef gcolor_status (*row_handler)(const text_row *row, void *user, gcolor_error *error);

/* Reads the file at `path` or, if `text` is not null, that text under the name `path`. Blank rows are skipped. */
gcolor_status rows_read(const char *path, const char *text, row_handler handle, void *user, gcolor_error *error);

#endif

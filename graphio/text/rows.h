/* The rows of a CSV or TSV file, split by the same rules as an edge list's. */
#ifndef GCOLOR_GRAPHIO_TEXT_ROWS_H
#define GCOLOR_GRAPHIO_TEXT_ROWS_H

#include "gcolor.h"
#include "graphio/text/span.h"

/* A spreadsheet runs such a cell as a formula, unless an apostrophe stands before it. The apostrophe is among the marks
   so that a reader can tell ours from the user's. */
static inline bool needs_formula_guard(span cell) { return span_is_marked(cell, "=+-@'"); }
static inline bool has_formula_guard(span cell) {
  return span_starts_with(cell, "'") && needs_formula_guard(span_after(cell, 1));
}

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

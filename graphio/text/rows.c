#include "graphio/text/rows.h"

#include "graphio/text/table.h"

#include <stdlib.h>
#include <string.h>

/* Points the row's cells at terminated copies of the table's fields. */
static gcolor_status copy_cells(const table *t, byte_array *copies, text_row *row) {
  if (t->fields.count > ROW_MOST_CELLS) return REFUSE(t->in, "the row is over the limit of %d cells", ROW_MOST_CELLS);
  *row = (text_row){.file = t->in->file.name, .line = t->in->line, .count = (int)t->fields.count};
  copies->count = 0;
  for (int i = 0; i < row->count; i++) {
    TRY(append_bytes(copies, t->fields.data[i].start, t->fields.data[i].length, t->in->error));
    TRY(append_bytes(copies, "", 1, t->in->error));
  }
  for (size_t i = 0, at = 0; i < t->fields.count; at += t->fields.data[i++].length + 1)
    row->cells[i] = copies->data + at;
  return GCOLOR_OK;
}

static gcolor_status hand_out_rows(input *in, row_handler handle, void *user) {
  table t = table_open(in);
  t.comment_marks = "";
  byte_array copies = {0};
  gcolor_status status = GCOLOR_OK;
  while (status == GCOLOR_OK && table_next(&t)) {
    text_row row;
    status = copy_cells(&t, &copies, &row);
    if (status == GCOLOR_OK) status = handle(&row, user, in->error);
  }
  free(copies.data);
  table_close(&t);
  return status == GCOLOR_OK ? in->status : status;
}

gcolor_status rows_read(const char *path, const char *text, row_handler handle, void *user, gcolor_error *error) {
  input in = {.file.name = path, .drained = true, .error = error};
  gcolor_status status = text ? append_bytes(&in.buffer, text, strlen(text), error) : input_open(&in, path, error);
  if (status == GCOLOR_OK) status = hand_out_rows(&in, handle, user);
  if (text)
    free(in.buffer.data);
  else
    input_close(&in);
  return status;
}

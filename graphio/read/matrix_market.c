/* Matrix Market, coordinate or array. */
#include "graphio/read/reader.h"

typedef struct {
  bool is_array, is_complex, is_mirrored, is_skew;
  int64_t declared, size_line;
  span first_entry; /* where that was read in place of the size; valid until the next line */
} matrix_header;

static gcolor_status read_banner(const reader *r, span rest, matrix_header *header) {
  for (span word = next_word(&rest); word.length; word = next_word(&rest)) {
    if (span_is_among(word, "vector")) return REFUSE(&r->in, "this is a vector, not a matrix");
    header->is_array |= span_is_among(word, "array");
    header->is_complex |= span_is_among(word, "complex");
    header->is_mirrored |= span_is_among(word, "symmetric skew-symmetric hermitian");
    header->is_skew |= span_is_among(word, "skew-symmetric");
  }
  return GCOLOR_OK;
}

static gcolor_status read_size(reader *r, span line, matrix_header *header) {
  TRY(reader_vertex_count(r, next_word(&line), &r->rows));
  TRY(reader_vertex_count(r, next_word(&line), &r->vertices));
  if (!header->is_array) TRY(reader_edge_count(r, next_word(&line), &header->declared));
  if (r->rows == r->vertices) return GCOLOR_OK;
  if (header->is_mirrored) return REFUSE(&r->in, "a symmetric matrix cannot be %d by %d", r->rows, r->vertices);
  if (r->options->color_columns) return GCOLOR_OK;
  if (r->options->star)
    return REFUSE(&r->in, "a %d by %d matrix is not symmetric; give --color-columns in place of --star", r->rows,
                  r->vertices);
  return REFUSE(&r->in, "a %d by %d matrix is not the adjacency matrix of a graph; --color-columns groups its columns",
                r->rows, r->vertices);
}

static bool could_be_size(const reader *r, span line, const matrix_header *header) {
  const int64_t rows = count_of(next_word(&line)), columns = count_of(next_word(&line));
  const bool may_be_oblong = r->options->color_columns && !header->is_mirrored;
  return rows >= 0 && columns >= 0 && (rows == columns || may_be_oblong) && count_of(next_word(&line)) >= 0;
}

/* Some collections have the size in the last comment. That counts only where the next line cannot be one. */
static gcolor_status read_size_or_comment(reader *r, span line, span comment, matrix_header *header) {
  if (header->is_array || could_be_size(r, line, header) || !could_be_size(r, comment, header)) {
    header->size_line = r->in.line;
    return read_size(r, line, header);
  }
  header->first_entry = line;
  TRY(input_warn(&r->in, header->size_line, "took this comment as the matrix's size, since no other line gives it"));
  return read_size(r, comment, header);
}

static gcolor_status read_header(reader *r, matrix_header *header) {
  excerpt comment = {""};
  for (span line; input_data_line(&r->in, "#", &line);) {
    if (!span_is_marked(line, "%")) return read_size_or_comment(r, line, span_of(comment.text), header);
    if (span_is_among(first_word(line), "%%matrixmarket %matrixmarket")) TRY(read_banner(r, line, header));
    while (span_is_marked(line, "%")) line = span_after(line, 1);
    comment = excerpt_of(line);
    header->size_line = r->in.line;
  }
  TRY(r->in.status);
  return REFUSE(&r->in, "the file ends without a 'ROWS COLUMNS ENTRIES' line");
}

static gcolor_status add_entry(reader *r, const matrix_header *header, int32_t row, int32_t column) {
  TRY(reader_add_entry(r, row, column));
  const int32_t mirror_row = column, mirror_column = row;
  return header->is_mirrored && r->options->color_columns ? reader_add_entry(r, mirror_row, mirror_column) : GCOLOR_OK;
}

typedef struct {
  reader *r;
  const matrix_header *header;
  int64_t entries;
} coordinates;

static gcolor_status read_entry(void *state, span line) {
  coordinates *c = state;
  if (!first_word(line).length || span_is_marked(line, "%#")) return GCOLOR_OK;
  int32_t row = 0, column = 0;
  TRY(reader_index(c->r, next_word(&line), "row", c->r->rows, &row));
  TRY(reader_index(c->r, next_word(&line), "column", c->r->vertices, &column));
  c->entries++;
  return add_entry(c->r, c->header, row, column);
}

static inline const char *skim_entry(const void *state, skimmer *notes, const char *line) {
  const coordinates *c = state;
  int32_t pair[2];
  if (!scan_pair(&line, ' ', pair)) {
    pair[0] = scan_index(&line, c->r->rows) + 1;
    pair[1] = scan_index(&line, c->r->vertices) + 1;
  }
  const int32_t row = pair[0] - 1, column = pair[1] - 1;
  if (row < 0 || row >= c->r->rows || column < 0 || column >= c->r->vertices || !is_blank(*line)) return NULL;
  const bool by_columns = c->r->options->color_columns;
  if (row != column || by_columns) skim_edge(notes, column, row);
  if (by_columns && c->header->is_mirrored) skim_edge(notes, row, column);
  return after_line_end(end_of_line(line));
}

static const char *skim_entries(const void *state, skimmer *notes, span text) {
  return skim_run(skim_entry, state, notes, text);
}

static bool take_entries(void *state, const plain_run *run) {
  coordinates *c = state;
  if (!reader_add_run(c->r, run)) return false;
  c->entries += run->lines;
  return true;
}

static gcolor_status read_coordinates(reader *r, const matrix_header *header) {
  static const line_format format = {skim_entries, take_entries, read_entry};
  coordinates c = {r, header, 0};
  if (header->first_entry.length) TRY(read_entry(&c, header->first_entry));
  TRY(skim_lines(&r->in, r->options->jobs, &format, &c));
  return reader_check_count(r, c.entries, header->declared, header->size_line, "entries");
}

/* An array stores every position, column by column, so here only the nonzero values make the pattern. */
static gcolor_status read_array(reader *r, const matrix_header *header) {
  span line;
  for (int32_t column = 0; column < r->vertices; column++) {
    for (int32_t row = header->is_mirrored ? column + header->is_skew : 0; row < r->rows; row++) {
      if (!input_data_line(&r->in, "%#", &line)) {
        TRY(r->in.status);
        return REFUSE(&r->in, "the file is cut short, in column %d of %d", column + 1, r->vertices);
      }
      const number_kind real = number_kind_of(next_word(&line));
      const number_kind imaginary = header->is_complex ? number_kind_of(next_word(&line)) : NUMBER_ZERO;
      if (real == NOT_A_NUMBER || imaginary == NOT_A_NUMBER || first_word(line).length)
        return REFUSE(&r->in, "each line of an array holds one number, or two if it is complex");
      if (real == NUMBER_NONZERO || imaginary == NUMBER_NONZERO) TRY(add_entry(r, header, row, column));
    }
  }
  if (!input_data_line(&r->in, "%#", &line)) return GCOLOR_OK;
  return REFUSE(&r->in, "there are more values than a %d by %d array holds", r->rows, r->vertices);
}

/* One triangle may stand for a symmetric matrix. Where there are both, each must have an entry for every edge. */
static gcolor_status doubt_symmetry(reader *r) {
  int64_t below = 0;
  for (size_t i = 0; i < r->ends.count; i += 2) below += r->ends.data[i] < r->ends.data[i + 1];
  const int64_t above = (int64_t)r->ends.count / 2 - below, fewer = below < above ? below : above;
  if (fewer == 0 || fewer >= r->graph->edges) return GCOLOR_OK;
  return input_warn(&r->in, 0,
                    "the pattern is not symmetric, so --star adds each entry's mirror image; a Jacobian needs "
                    "--color-columns instead");
}

gcolor_status read_matrix_market(reader *r) {
  matrix_header header = {0};
  TRY(read_header(r, &header));
  TRY(header.is_array ? read_array(r, &header) : read_coordinates(r, &header));
  TRY(reader_build(r));
  return r->options->star && !header.is_mirrored ? doubt_symmetry(r) : GCOLOR_OK;
}

#include "graphio/read/reader.h"

#include "base/arrays.h"
#include "base/building/building.h"

#include <inttypes.h>
#include <stdio.h>

gcolor_status reader_refuse_edges(const reader *r, int64_t limit) {
  return REFUSE(&r->in, "over the limit of %" PRId64 " edges", limit);
}

bool reader_has_room(reader *r, const plain_run *run) {
  return (r->ends.count + run->end_count) / 2 <= MOST_EDGES && RESERVE(r->ends, run->end_count);
}

bool reader_add_run(reader *r, const plain_run *run) {
  if (!reader_has_room(r, run)) return false;
  if (run->end_count) memcpy(r->ends.data + r->ends.count, run->ends, run->end_count * sizeof *run->ends);
  r->ends.count += run->end_count;
  return true;
}

static gcolor_status read_count(const reader *r, span word, const char *what, int64_t most, int64_t *count) {
  *count = count_of(word);
  if (!word.length) return REFUSE(&r->in, "the number of %s is missing", what);
  if (*count < 0) return REFUSE(&r->in, "expected the number of %s, found '%s'", what, excerpt_of(word).text);
  if (*count > most) return REFUSE(&r->in, "%s %s are over the limit of %" PRId64, excerpt_of(word).text, what, most);
  return GCOLOR_OK;
}

gcolor_status reader_vertex_count(const reader *r, span word, int32_t *count) {
  int64_t wide = 0;
  TRY(read_count(r, word, "vertices", MOST_VERTICES, &wide));
  *count = (int32_t)wide;
  return GCOLOR_OK;
}

gcolor_status reader_edge_count(const reader *r, span word, int64_t *count) {
  const int64_t most = r->format == FORMAT_DIMACS_BINARY ? most_edges(r->vertices) : MOST_EDGES;
  return read_count(r, word, "edges", r->options->ignore_edge_count ? HUGE_COUNT : most, count);
}

gcolor_status reader_index(const reader *r, span word, const char *what, int32_t count, int32_t *index) {
  const int64_t number = count_of(word);
  if (!word.length) return REFUSE(&r->in, "the line ends where a %s number should be", what);
  if (number < 0) return REFUSE(&r->in, "expected a %s number, found '%s'", what, excerpt_of(word).text);
  if (number < 1 || number > count) return REFUSE(&r->in, "%s %s is outside 1..%d", what, excerpt_of(word).text, count);
  *index = (int32_t)number - 1;
  return GCOLOR_OK;
}

gcolor_status reader_check_count(reader *r, int64_t found, int64_t declared, int64_t header_line, const char *what) {
  if (found == declared || r->options->ignore_edge_count) return GCOLOR_OK;
  if (found > declared)
    return input_warn(&r->in, header_line, "%" PRId64 " %s are declared, but there are %" PRId64 "; all were read",
                      declared, what, found);
  return REFUSE_AT(&r->in, header_line,
                   "%" PRId64 " %s are declared, but there are only %" PRId64
                   ", so the file may be cut short; --ignore-edge-count reads it anyway",
                   declared, what, found);
}

gcolor_status reader_check_table(reader *r, const table *rows) {
  if (rows->padded_line)
    TRY(input_warn(&r->in, rows->padded_line,
                   "dropped the spaces at the ends of \"%s\", so it is the same name as one without them",
                   rows->padded_field.text));
  if (!rows->doubtful_comments) return GCOLOR_OK;
  return input_warn(&r->in, rows->first_doubtful_line,
                    "skipped this line as a comment (%" PRId64 " in all); a name that starts with # or %% needs "
                    "double quotes",
                    rows->doubtful_comments);
}

gcolor_status hand_over_warnings(const input *in, gcolor_graph *graph) {
  if (!in->warnings.count) return GCOLOR_OK;
  char *joined = NULL;
  if (asprintf(&joined, "%s%s", graph->warnings ? graph->warnings : "", in->warnings.data) < 0)
    return OUT_OF_MEMORY(in->error, "reading");
  free(graph->warnings);
  graph->warnings = joined;
  return GCOLOR_OK;
}

typedef struct {
  int64_t number, name_start;
  int32_t vertex;
} numbered_vertex;

static int compare_numbers(const void *left, const void *right) {
  const numbered_vertex *a = left, *b = right;
  return a->number != b->number ? (a->number > b->number) - (a->number < b->number) : a->vertex - b->vertex;
}

/* So that a graph gives one result whatever its format and the order of its edges. The table can find no name after. */
static gcolor_status order_by_number(reader *r) {
  const size_t count = r->names.start.count;
  for (int32_t v = 0; v < r->vertices; v++)
    if (count_of(names_get(&r->names, v)) < 0) return GCOLOR_OK;
  numbered_vertex *sorted = malloc(count * sizeof *sorted);
  int32_t *place = malloc(count * sizeof *place);
  const bool has_memory = sorted && place;
  if (has_memory) {
    for (int32_t v = 0; v < r->vertices; v++)
      sorted[v] = (numbered_vertex){count_of(names_get(&r->names, v)), r->names.start.data[v], v};
    qsort(sorted, count, sizeof *sorted, compare_numbers);
    for (int32_t v = 0; v < r->vertices; v++) {
      place[sorted[v].vertex] = v;
      r->names.start.data[v] = sorted[v].name_start;
    }
    for (size_t i = 0; i < r->ends.count; i += r->options->color_columns ? 2 : 1)
      r->ends.data[i] = place[r->ends.data[i]];
    for (size_t i = 0; i < r->groups.count; i++)
      if (r->groups.data[i] != END_OF_GROUP) r->groups.data[i] = place[r->groups.data[i]];
  }
  free(sorted);
  free(place);
  return has_memory ? GCOLOR_OK : OUT_OF_MEMORY(r->in.error, "reading");
}

/* Names that count up from 0 or 1 need not be stored. */
static void drop_plain_names(reader *r) {
  const int64_t first = name_as_number(names_get(&r->names, 0));
  if (first != 0 && first != 1) return;
  for (int32_t v = 1; v < r->vertices; v++)
    if (name_as_number(names_get(&r->names, v)) != first + v) return;
  r->first_number = (int32_t)first;
  names_clear(&r->names);
}

/* Rows follow the columns as vertices. Where the columns have names, the rows share an empty one. */
static gcolor_status append_rows(reader *r) {
  if (!r->vertices) r->rows = 0;
  for (size_t i = 1; i < r->ends.count; i += 2) r->ends.data[i] += r->vertices;
  if (!names_count(&r->names)) return GCOLOR_OK;
  if (!RESERVE(r->names.start, (size_t)r->rows)) return OUT_OF_MEMORY(r->in.error, "reading");
  for (int32_t row = 0; row < r->rows; row++) r->names.start.data[r->vertices + row] = (int64_t)r->names.text.count - 1;
  return GCOLOR_OK;
}

static void transpose(reader *r) {
  const name_table column_names = r->names;
  const int32_t columns = names_count(&column_names) ? names_count(&column_names) : r->vertices;
  r->names = r->row_names;
  r->row_names = column_names;
  r->vertices = r->rows;
  r->rows = columns;
  for (size_t i = 0; i < r->ends.count; i += 2) {
    const int32_t column = r->ends.data[i];
    r->ends.data[i] = r->ends.data[i + 1];
    r->ends.data[i + 1] = column;
  }
}

gcolor_status reader_build(reader *r) {
  TRY(r->in.status);
  if (r->options->color_rows) transpose(r);
  if (r->loops)
    TRY(input_warn(&r->in, 0, "dropped %" PRId64 " self-loop%s, since no vertex can differ from itself", r->loops,
                   r->loops == 1 ? "" : "s"));
  if (names_count(&r->names) && !r->are_names_settled) {
    r->vertices = names_count(&r->names);
    TRY(check_spelling(&r->names, &r->in));
    TRY(order_by_number(r));
    drop_plain_names(r);
  }
  const bool is_matrix = r->options->color_columns;
  if (is_matrix) TRY(append_rows(r));
  const int32_t vertices = r->vertices + (is_matrix ? r->rows : 0);
  if (vertices > MOST_VERTICES)
    return REFUSE_AT(&r->in, 0, "%d rows and columns are over the limit of %d", vertices, MOST_VERTICES);
  const edge_source edges = {.vertices = vertices, .count = (int64_t)r->ends.count / 2, .values = r->ends.data};
  if (!r->graph) TRY(graph_from_source(&edges, r->options->jobs, &r->graph, r->in.error));
  r->graph->columns = is_matrix ? r->vertices : 0;
  r->graph->is_transposed = r->options->color_rows;
  r->graph->first_number = r->first_number;
  r->graph->name_text = r->names.text.data;
  r->graph->name_start = r->names.start.data;
  if (!is_matrix) {
    r->graph->groups = r->groups.data;
    r->graph->group_cells = (int64_t)r->groups.count;
    r->groups.data = NULL;
  }
  r->names.text.data = NULL;
  r->names.start.data = NULL;
  return GCOLOR_OK;
}

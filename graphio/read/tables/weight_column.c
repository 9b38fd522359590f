#include "graphio/read/tables/weight_column.h"

#include "base/weights.h"
#include "graphio/items.h"
#include "graphio/read/weights.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool has_trailers(const table_sample *s) {
  for (size_t row = s->top; row < s->rows.count; row++)
    if (s->rows.data[row].has_trailer) return true;
  return false;
}

/* The value of a key in {'weight': 3, 'kind': 'lab'}. Empty if there is none. */
static span value_in_trailer(span trailer, span key) {
  for (span rest = trailer; rest.length;) {
    (void)next_piece(&rest, "'\"");
    const span quoted = next_piece(&rest, "'\"");
    if (!span_equals(quoted, key) || !span_is_marked(rest, ":")) continue;
    (void)next_piece(&rest, ":");
    return span_trimmed(next_piece(&rest, ",}"));
  }
  return span_of("");
}

static bool has_key_in_trailers(reader *r, span key) {
  input preview = input_preview(&r->in);
  for (span line; input_line(&preview, &line);) {
    (void)next_piece(&line, "{");
    if (value_in_trailer(line, key).length) return true;
  }
  return false;
}

gcolor_status find_weight_column(reader *r, const table_sample *s, const edge_columns *ends, weight_column *found) {
  const span wanted = span_trimmed(span_of(r->options->weights));
  if (!r->options->weights[0] || !s->rows.count) return GCOLOR_OK;
  found->is_named = true;
  const int64_t number = count_of(wanted);
  size_t column = number > 0 ? (size_t)number - 1 : SIZE_MAX;
  if (number <= 0 && ends->header_rows && s->top) {
    const size_t headed = find_heading(s, s->top - 1, wanted);
    if (headed < width_at(s, s->top - 1)) column = headed + ends->lacks_first_heading;
  }
  found->column = column;
  found->is_in_trailer = column == SIZE_MAX && has_trailers(s) && has_key_in_trailers(r, wanted);
  if (found->is_in_trailer) return GCOLOR_OK;
  if (column == ends->from || column == ends->to)
    input_describe(&r->in, 0, "--weights %s is a column of the edges' ends; give --ends if others hold those",
                   excerpt_of(wanted).text);
  else if (column == SIZE_MAX || (number > 0 && column >= s->width))
    input_describe(&r->in, 0, "the table lacks the column of --weights %s, which takes a heading, or a number from 1",
                   excerpt_of(wanted).text);
  else
    return GCOLOR_OK;
  sample_show(s, r->in.error);
  return GCOLOR_BAD_INPUT;
}

span weight_in_row(const reader *r, const weight_column *w, const table *row) {
  if (!w->is_in_trailer) return table_field(row, w->column);
  const span value = value_in_trailer(row->trailer, span_trimmed(span_of(r->options->weights)));
  return value.length ? value : span_of("1"); /* as NetworkX takes it */
}

gcolor_status add_weight(reader *r, weight_column *w, int64_t line, span text) {
  int32_t weight = 0;
  TRY(read_amount(&r->in, line, text, "weight", &weight));
  if (!RESERVE(w->lines, 1)) return OUT_OF_MEMORY(r->in.error, "reading");
  w->lines.data[w->lines.count++] = line;
  return append_int(&w->weights, weight, r->in.error);
}

/* A list of plain ids keeps its loops, which have no weight. */
static void drop_loops(int_array *ends) {
  size_t kept = 0;
  for (size_t i = 0; i < ends->count; i += 2) {
    if (ends->data[i] == ends->data[i + 1]) continue;
    ends->data[kept++] = ends->data[i];
    ends->data[kept++] = ends->data[i + 1];
  }
  ends->count = kept;
}

static excerpt name_of(const gcolor_graph *graph, int32_t vertex) {
  number_text room;
  return excerpt_of(vertex_name(graph, vertex, &room));
}

gcolor_status weigh_edges(reader *r, const weight_column *w) {
  if (!w->is_named) return GCOLOR_OK;
  drop_loops(&r->ends);
  weighing outcome;
  const weighted_pairs pairs = {(int64_t)w->weights.count, r->ends.data, w->weights.data};
  TRY(graph_weigh(r->graph, pairs, &outcome, r->in.error));
  const int64_t i = outcome.refused;
  if (i >= 0)
    return REFUSE_AT(&r->in, w->lines.data[i],
                     "the edge between '%s' and '%s' is given weight %d after weight %d; give each pair one weight, "
                     "the sum if they should add up",
                     name_of(r->graph, pairs.ends[2 * i]).text, name_of(r->graph, pairs.ends[2 * i + 1]).text,
                     pairs.weights[i], outcome.known_weight);
  if (!outcome.repeats) return GCOLOR_OK;
  return input_warn(&r->in, w->lines.data[outcome.first_repeat],
                    "this row repeats an edge, whose weight counts once (%" PRId64 " in all)", outcome.repeats);
}

void weight_column_destroy(weight_column *w) {
  free(w->weights.data);
  free(w->lines.data);
}

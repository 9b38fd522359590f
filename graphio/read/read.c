/* Chooses the reader for a file. */
#include "base/clock.h"
#include "base/cores.h"
#include "graphio/read/reader.h"
#include "graphio/read/tables/counts.h"

#include <stdlib.h>

static const struct {
  const char *name, *extensions;
  gcolor_status (*read)(reader *r);
  bool holds_columns;
} formats[] = {
    [FORMAT_DIMACS] = {"DIMACS", "col dimacs clq", read_dimacs, false},
    [FORMAT_DIMACS_BINARY] = {"binary DIMACS", "b", read_dimacs_binary, false},
    [FORMAT_EDGES] = {"an edge list", "", read_edge_list, true},
    [FORMAT_GROUPS] = {"groups", "stu", read_groups, true},
    [FORMAT_MATRIX] = {"a dense matrix", "", read_dense_matrix, true},
    [FORMAT_MTX] = {"Matrix Market", "mtx mm", read_matrix_market, true},
    [FORMAT_METIS] = {"METIS", "graph metis", read_metis, false},
    [FORMAT_GRAPHML] = {"GraphML", "graphml", read_graphml, false},
    [FORMAT_GML] = {"GML", "gml", read_gml, false},
    [FORMAT_PAJEK] = {"Pajek", "net paj pajek", read_pajek, false},
    [FORMAT_ADJACENCY] = {"an adjacency list", "adjlist", read_adjacency, true},
    [FORMAT_GRAPH6] = {"graph6 or sparse6", "g6 s6 graph6 sparse6", read_graph6, false},
    [FORMAT_JSON] = {"JSON", "json", read_node_link, false},
};

static bool starts_like_dimacs(input preview) {
  span line;
  if (!input_data_line(&preview, "cC#%", &line)) return false;
  const span kind = next_word(&line), second = next_word(&line), third = next_word(&line);
  if (span_is_among(kind, "e")) return count_of(second) >= 0 && count_of(third) >= 0;
  return span_is_among(kind, "p") && count_of(third) >= 0 &&
         (span_is_among(second, "edge edges col") || count_of(second) >= 0 || count_of(next_word(&line)) >= 0);
}

/* Pajek lets any text stand above its first section. */
static bool starts_like_pajek(input preview) {
  enum { LINES_SEARCHED = 10 };
  span line;
  for (int i = 0; i < LINES_SEARCHED && input_data_line(&preview, "#%", &line); i++)
    if (span_is_among(first_word(line), i ? "*vertices" : "*vertices *network")) return true;
  return false;
}

static bool starts_like_json(span text) {
  if (!span_is_marked(text, "{")) return false;
  return span_is_marked(span_after(span_trimmed(text), 1), "\"");
}

/* A row such as E|fG may happen to be a graph, but hardly all the rows of a table. */
static bool holds_graph6(input preview) {
  span line;
  int lines = 0;
  for (; input_data_line(&preview, "", &line); lines++)
    if (!starts_like_graph6(span_trimmed(line))) return false;
  return lines;
}

static int64_t format_by_content(const input start) {
  input preview = start;
  span line;
  if (!input_data_line(&preview, "", &line)) return FORMAT_EDGES;
  line = span_trimmed(line);
  if (span_is_among(first_word(line), "%%matrixmarket %matrixmarket")) return FORMAT_MTX;
  if (span_starts_with(line, "<?xml") || span_starts_with(line, "<graphml") || span_starts_with(line, "<!--") ||
      span_starts_with(line, "<!doctype graphml"))
    return FORMAT_GRAPHML;
  if (starts_like_json(input_ahead(&start))) return FORMAT_JSON;
  if (holds_graph6(start)) return FORMAT_GRAPH6;
  if (count_of(line) >= 0 && input_line(&preview, &line) && span_is_among(first_word(line), "c p"))
    return FORMAT_DIMACS_BINARY;
  if (starts_like_pace(start)) return FORMAT_EDGES;
  if (starts_like_dimacs(start)) return FORMAT_DIMACS;
  if (starts_like_pajek(start)) return FORMAT_PAJEK;
  preview = start;
  if (!input_data_line(&preview, "#%", &line)) return FORMAT_EDGES;
  const span first = next_word(&line), rest = span_trimmed(line);
  if (span_is_among(first, "graph[") || (span_is_among(first, "graph") && (!rest.length || rest.start[0] == '[')) ||
      (span_is_among(first, "creator") && span_is_marked(rest, "\"")))
    return FORMAT_GML;
  return FORMAT_EDGES;
}

static gcolor_status choose_format(reader *r, int64_t *format) {
  const span extension = source_extension(r->in.file.name);
  TRY(refuse_foreign_extension(&r->in, extension));
  for (*format = FORMAT_DIMACS; *format < (int64_t)(sizeof formats / sizeof *formats); ++*format)
    if (span_is_among(extension, formats[*format].extensions)) return GCOLOR_OK;
  TRY(refuse_foreign_content(&r->in));
  *format = format_by_content(input_preview(&r->in));
  return r->in.status;
}

static gcolor_status read_file(reader *r, const char *path, gcolor_error *error) {
  TRY(input_open_encoded(&r->in, path, r->options->encoding, error));
  r->in.file.jobs = r->options->jobs;
  if (r->in.drained) return REFUSE(&r->in, "the file is empty");
  r->format = r->options->format;
  if (r->format == FORMAT_AUTO) TRY(choose_format(r, &r->format));
  if (r->options->color_columns && !formats[r->format].holds_columns)
    return REFUSE(
        &r->in,
        "--color-%ss needs Matrix Market, a dense matrix, groups, or a list of edges or neighbors, and this is %s",
        r->options->color_rows ? "row" : "column", formats[r->format].name);
  if (r->options->weights[0] && r->format != FORMAT_EDGES)
    return REFUSE(&r->in, "--weights needs a list of edges, and this is %s%s", formats[r->format].name,
                  r->format == FORMAT_GROUPS ? ", in which a clash weighs the lines that have both" : "; see --format");
  if (r->options->ends[0] && r->format != FORMAT_EDGES && r->format != FORMAT_ADJACENCY)
    return REFUSE(&r->in, "--ends needs a list of edges or neighbors, and this is %s; see --format",
                  formats[r->format].name);
  if (r->options->encoding[0] && r->format == FORMAT_DIMACS_BINARY)
    return REFUSE(&r->in, "--encoding needs text, and this is %s", formats[r->format].name);
  return formats[r->format].read(r);
}

gcolor_status gcolor_graph_read(const char *path, const gcolor_options *options, gcolor_graph **graph,
                                gcolor_error *error) {
  if (graph) *graph = NULL;
  if (!path || !graph) return FAIL(error, GCOLOR_BAD_INPUT, "gcolor_graph_read was given a null pointer");
  gcolor_options reading = options ? *options : (gcolor_options){0};
  if (reading.color_columns && reading.color_rows)
    return FAIL(error, GCOLOR_BAD_OPTION, "--color-columns and --color-rows exclude each other");
  reading.color_columns |= reading.color_rows;
  if (reading.color_columns && reading.weights[0])
    return FAIL(error, GCOLOR_BAD_OPTION,
                "--weights does not go with a matrix, in which a clash weighs the students that two exams share");
  const double start = clock_seconds();
  reader r = {.options = &reading, .first_number = 1};
  const gcolor_status status = read_file(&r, path, error);
  dismiss_workers();
  input_close(&r.in);
  names_clear(&r.names);
  names_clear(&r.row_names);
  free(r.ends.data);
  free(r.groups.data);
  if (status != GCOLOR_OK) {
    free(r.in.warnings.data);
    gcolor_graph_destroy(r.graph);
    return status;
  }
  r.graph->warnings = r.in.warnings.data;
  r.graph->read_seconds = clock_seconds() - start;
  *graph = r.graph;
  return GCOLOR_OK;
}

/* A coloring as .sol, CSV or DOT, and the choice of format. Each format has its own way to keep a name from being read
 * as syntax. */
#include "base/arrays.h"
#include "graphio/text/rows.h"
#include "graphio/write/graphml.h"

#include <errno.h>

static void put_field(FILE *stream, span name, bool is_quoted, const char *prefix) {
  if (is_quoted) put(stream, "\"");
  put(stream, prefix);
  put_escaped(stream, name, "\"", (const char *const[]){"\"\""});
  if (is_quoted) put(stream, "\"");
}

static void put_sol_name(FILE *stream, span name) {
  put_field(stream, name, span_has_any(name, " \t\n\"'") || span_is_marked(name, "#%{"), "");
}

static void put_csv_name(FILE *stream, span name) {
  const bool is_guarded = needs_formula_guard(name);
  put_field(stream, name, is_guarded || span_has_any(name, " ,;\t\n\"({") || span_is_marked(name, "#%"),
            is_guarded ? "'" : "");
}

static void put_dot_name(FILE *stream, span name) {
  put_escaped(stream, name, "\"\\\n", (const char *const[]){"\\\"", "\\\\", "\\n"});
}

/* Graphviz expands entities in a label. */
static void put_dot_label(FILE *stream, span name) {
  put_escaped(stream, name, "\"\\\n&", (const char *const[]){"\\\"", "\\\\", "\\n", "&amp;"});
}

static void print_rows(const printer *p, const char *start, const char *separator, name_printer put_name) {
  for (int32_t item = 0; item < p->items->count && !ferror(p->stream); item++) {
    for (int part = 0; part < names_per_item(p->items); part++)
      put_vertex(p, part ? separator : start, vertex_of_item(p->items, item, part), put_name);
    (void)fprintf(p->stream, "%s%d\n", separator, p->colors[item]);
  }
}

static void print_sol(const printer *p) {
  (void)fprintf(p->stream, "s col %d\n", highest_of(p->colors, p->items->count));
  print_rows(p, "l ", " ", put_sol_name);
}

static void print_csv(const printer *p) {
  const char *heading = p->items->graph->columns ? graph_column_noun(p->items->graph) : "vertex";
  (void)fprintf(p->stream, "%s,color\n", p->items->ends ? "source,target" : heading);
  print_rows(p, "", ",", put_csv_name);
}

static void end_dot_line(FILE *stream, const char *attribute, int32_t color) {
  if (color) {
    const shade s = shade_of(color);
    (void)fprintf(stream, " [class=%d, %s=\"#%02x%02x%02x\"]", color, attribute, s.red, s.green, s.blue);
  }
  put(stream, ";\n");
}

static void draw_dot_vertex(const printer *p, int32_t vertex, int32_t color) {
  put_vertex(p, "  \"", vertex, put_dot_name);
  put_vertex(p, "\" [label=\"", vertex, put_dot_label);
  put(p->stream, "\"]");
  end_dot_line(p->stream, "fillcolor", color);
}

static void draw_dot_edge(const printer *p, int32_t u, int32_t v, int32_t color) {
  put_vertex(p, "  \"", u, put_dot_name);
  put_vertex(p, "\" -- \"", v, put_dot_name);
  put(p->stream, "\"");
  end_dot_line(p->stream, "color", color);
}

static void print_dot(const printer *p) {
  put(p->stream, p->items->ends ? "graph {\n  edge [penwidth=3];\n" : "graph {\n  node [style=filled];\n");
  draw(p, draw_dot_vertex, draw_dot_edge);
  put(p->stream, "}\n");
}

bool coloring_print(FILE *stream, output_format format, const item_list *items, const int32_t *colors) {
  static void (*const print[])(const printer *) = {
      [OUTPUT_SOL] = print_sol, [OUTPUT_CSV] = print_csv, [OUTPUT_JSON] = print_sol, [OUTPUT_GRAPHML] = print_graphml,
      [OUTPUT_DOT] = print_dot, [OUTPUT_SVG] = print_sol, [OUTPUT_HTML] = print_sol};
  const printer p = {stream, items, colors};
  bool has_memory = true;
  flockfile(stream);
  if (format == OUTPUT_GRAPHML && items->graph->document)
    has_memory = print_graphml_copy(&p);
  else
    print[format](&p);
  funlockfile(stream);
  if (!has_memory) errno = ENOMEM;
  return has_memory;
}

output_format output_format_of(const char *path) {
  const span extension = source_extension(path);
  if (span_is_among(extension, "csv")) return OUTPUT_CSV;
  if (span_is_among(extension, "json")) return OUTPUT_JSON;
  if (span_is_among(extension, "graphml")) return OUTPUT_GRAPHML;
  if (span_is_among(extension, "svg")) return OUTPUT_SVG;
  if (span_is_among(extension, "html htm")) return OUTPUT_HTML;
  return span_is_among(extension, "dot gv") ? OUTPUT_DOT : OUTPUT_SOL;
}

gcolor_status coloring_check_name(const char *path, gcolor_error *error) {
  /* Whatever opens one of these would fail on the text of a .sol file. */
  static const struct {
    const char *extensions, *advice;
  } unwritten[] = {
      {"xls xlsx xlsm xlsb ods numbers tsv parquet feather arrow sqlite db doc docx odt rtf ppt pptx odp",
       "a .csv file opens in any spreadsheet"},
      {"png jpg jpeg gif bmp tif tiff webp avif heic ico svgz pdf ps eps emf wmf tikz",
       "for a picture, write a .svg or .html file"},
      {"gml gexf gephi graphmlz xgmml cys cyjs xml", "graph editors open a .graphml file"},
      {"npy npz mat h5 hdf5 pkl pickle rds rdata yaml yml", "other programs can load a .csv or .json file"},
      {"zip 7z rar tar tgz zst lz4", "write .sol, .csv, .json, .graphml or .dot, and pack that"}};
  const span extension = source_extension(path);
  for (size_t i = 0; i < sizeof unwritten / sizeof *unwritten; i++)
    if (span_is_among(extension, unwritten[i].extensions))
      return FAIL(error, GCOLOR_BAD_OPTION, "%s: a coloring is not written as .%s; %s", path,
                  excerpt_of(extension).text, unwritten[i].advice);
  return GCOLOR_OK;
}

typedef struct {
  output_format format;
  const item_list *items;
  const int32_t *colors;
} coloring_file;

static bool print_file(FILE *stream, const void *content) {
  const coloring_file *file = content;
  return coloring_print(stream, file->format, file->items, file->colors);
}

gcolor_status coloring_write(const char *path, const item_list *items, const int32_t *colors, gcolor_error *error) {
  return output_write(path, print_file, &(coloring_file){output_format_of(path), items, colors}, error);
}

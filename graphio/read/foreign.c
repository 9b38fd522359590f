/* Known formats that are not read. As edge lists, some would give a wrong graph in silence. */
#include "graphio/read/reader.h"

enum { DOT, GEXF, HARWELL_BOEING, LEDA, UCINET, TSPLIB, XGMML, GDF, VNA };

static const struct {
  const char *name, *extensions, *way_out;
} formats[] = {
    [DOT] = {"Graphviz's DOT", "dot gv", "convert it with gv2gml"},
    [GEXF] = {"GEXF", "gexf", NULL},
    [HARWELL_BOEING] = {"Harwell-Boeing or Rutherford-Boeing", "hb rb rua rsa rra pua psa", "take it as Matrix Market"},
    [LEDA] = {"LEDA's format", "leda gw", NULL},
    [UCINET] = {"UCINET's DL", "dl", NULL},
    [TSPLIB] = {"TSPLIB's format", "tsp hcp", NULL},
    [XGMML] = {"XGMML", "xgmml", NULL},
    [GDF] = {"the GDF of GUESS and Gephi", "gdf", NULL},
    [VNA] = {"NetDraw's VNA", "vna", NULL},
    {"LGL", "lgl", NULL},
    {"the Trivial Graph Format (TGF)", "tgf", NULL},
    {"a GAL file of GeoDa or PySAL", "gal", NULL},
    {"a GWT file of GeoDa or PySAL", "gwt", "take away its first line and name it .txt"},
    {"digraph6", "d6", "convert it with nauty's underlyingg"},
    {"a formula in CNF", "cnf", "give a graph"},
    {"a coloring", "sol", "give its graph"},
    {"a Toronto file of course sizes", "crs", "give the .stu file that comes with it"},
    {"a spreadsheet", "xls xlsx ods", "save it as CSV"},
    {"a program's binary data", "parquet feather npy npz pkl pickle gpickle rds rdata h5 shp dbf gt gephi cys", NULL},
    {"a file packed with Zstandard, 7-Zip or RAR", "zst 7z rar", "unpack it first"},
};

static gcolor_status refuse(const input *in, size_t format) {
  const char *way_out = formats[format].way_out;
  return REFUSE_AT(in, 0, "this is %s, which no option reads; %s", formats[format].name,
                   way_out ? way_out : "save it as CSV, GraphML or DIMACS");
}

gcolor_status refuse_foreign_extension(const input *in, span extension) {
  for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
    if (!span_is_among(extension, formats[i].extensions)) continue;
    (void)refuse(in, i);
    extend_failure(in->error, ", or give --format if the name .%s misleads", excerpt_of(extension).text);
    return GCOLOR_BAD_INPUT;
  }
  return GCOLOR_OK;
}

static bool starts_like_dot(span line) {
  span word = next_word(&line);
  if (span_is_among(word, "strict")) word = next_word(&line);
  return span_starts_with(word, "graph{") || span_starts_with(word, "digraph{") ||
         (span_is_among(word, "graph digraph") && span_has_any(line, "{"));
}

gcolor_status refuse_foreign_content(input *in) {
  enum { LINES_SEARCHED = 8 };
  input preview = input_preview(in);
  span line;
  bool is_xml = false;
  for (int i = 0; i < LINES_SEARCHED && input_data_line(&preview, "#%/", &line); i++) {
    line = span_trimmed(line);
    span rest = line;
    const span key = span_trimmed(next_piece(&rest, ":"));
    is_xml |= !i && span_starts_with(line, "<");
    if (is_xml && span_holds(line, "<gexf")) return refuse(in, GEXF);
    if (is_xml && span_holds(line, "cs.rpi.edu/XGMML")) return refuse(in, XGMML);
    if (!i && span_starts_with(line, "nodedef>")) return refuse(in, GDF);
    if (!i && (span_starts_with(line, "*node data") || span_starts_with(line, "*tie data"))) return refuse(in, VNA);
    if (!i && starts_like_dot(line)) return refuse(in, DOT);
    if (!i && span_is_among(line, "leda.graph")) return refuse(in, LEDA);
    if (!i && span_is_among(first_word(line), "dl") && (line.length == 2 || span_holds(line, "=")))
      return refuse(in, UCINET);
    if (span_is_among(key, "type") && span_is_among(span_trimmed(rest), "tsp atsp hcp")) return refuse(in, TSPLIB);
    /* Its fourth line holds Fortran formats, such as (26I3). */
    if (i == 3 && span_starts_with(line, "(") && span_holds(first_word(line), "I") &&
        span_ends_with(first_word(line), ")") && is_digit(line.start[1]))
      return refuse(in, HARWELL_BOEING);
  }
  return GCOLOR_OK;
}

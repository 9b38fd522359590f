/* GraphML and GML, which igraph parses straight from the file. */
#include "graphio/read/igraph_session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* igraph passes over a GraphML file's hyperedges and all graphs but the first, nested ones included, and the coloring
   would ignore their clashes. So the names of tags are watched on their way to it. */
typedef struct {
  input *in;
  bool is_watched, is_in_name;
  char name[sizeof "hyperedge"];
  size_t length;
  int graphs;
} markup_stream;

static gcolor_status watch_tags(markup_stream *s, span bytes) {
  for (size_t i = 0; i < bytes.length; i++) {
    const char c = bytes.start[i];
    if (c == '<') {
      s->is_in_name = true;
      s->length = 0;
    } else if (s->is_in_name && c >= 'a' && s->length < sizeof s->name) {
      s->name[s->length++] = c;
    } else if (s->is_in_name) {
      s->is_in_name = false;
      const span name = {s->name, is_blank(c) || c == '>' ? s->length : 0};
      if (span_equals(name, span_of("hyperedge")))
        return REFUSE(s->in, "hyperedges are not read; list them one a line, and give --format groups");
      if (span_equals(name, span_of("graph")) && s->graphs++)
        return REFUSE(s->in, "there is more than one <graph>; ungroup nested nodes, and save one graph to a file");
    }
  }
  return GCOLOR_OK;
}

/* Reports a failure as the end of the file, since igraph's scanners abort on a stream error. */
static ssize_t read_stream(void *cookie, char *bytes, size_t size) {
  markup_stream *s = cookie;
  const size_t count = input_bytes(s->in, bytes, size);
  if (s->is_watched && s->in->status == GCOLOR_OK) s->in->status = watch_tags(s, (span){bytes, count});
  return (ssize_t)count;
}

static gcolor_status append_code_point(byte_array *text, uint32_t code, gcolor_error *error) {
  const unsigned extra = (unsigned)((code >= 0x80) + (code >= 0x800) + (code >= 0x10000));
  char bytes[4] = {(char)((extra ? 0xFF80U >> extra : 0) | code >> 6 * extra)};
  for (unsigned i = 1; i <= extra; i++) bytes[i] = (char)(0x80 | (code >> 6 * (extra - i) & 0x3F));
  return append_bytes(text, bytes, extra + 1, error);
}

/* igraph leaves references such as &#235; in GML's strings, and writes the ampersand of a GraphML id as one. */
static gcolor_status append_decoded(byte_array *name, const char *text, gcolor_error *error) {
  while (*text) {
    const size_t digits = strncmp(text, "&#", 2) != 0 ? 0 : strspn(text + 2, "0123456789");
    const int64_t code = digits && text[2 + digits] == ';' ? count_of((span){text + 2, digits}) : 0;
    const bool is_reference = code > 0 && code <= 0x10FFFF;
    TRY(is_reference ? append_code_point(name, (uint32_t)code, error) : append_bytes(name, text, 1, error));
    text += is_reference ? digits + 3 : 1;
  }
  return GCOLOR_OK;
}

/* Leaves `name` empty for a vertex that has no value. */
static gcolor_status copy_value(const reader *r, byte_array *name, const igraph_t *graph, const char *attribute,
                                igraph_attribute_type_t type, int32_t vertex) {
  gcolor_error *error = r->in.error;
  name->count = 0;
  if (type == IGRAPH_ATTRIBUTE_STRING) {
    const char *value = VAS(graph, attribute, vertex);
    const bool is_encoded = r->format == FORMAT_GML || !strcmp(attribute, "id");
    return is_encoded ? append_decoded(name, value, error) : append_bytes(name, value, strlen(value), error);
  }
  const double value = VAN(graph, attribute, vertex);
  char number[32];
  return isnan(value) ? GCOLOR_OK
                      : append_bytes(name, number, (size_t)snprintf(number, sizeof number, "%.16g", value), error);
}

/* Leaves the names empty unless every vertex has a value of its own. */
static gcolor_status try_as_names(reader *r, const igraph_t *graph, const char *attribute,
                                  igraph_attribute_type_t type) {
  byte_array name = {0};
  gcolor_status status = GCOLOR_OK;
  for (int32_t v = 0; status == GCOLOR_OK && v < r->vertices && names_count(&r->names) == v; v++) {
    int32_t id = 0;
    status = copy_value(r, &name, graph, attribute, type, v);
    const span trimmed = span_trimmed((span){name.data, name.count});
    if (status == GCOLOR_OK && trimmed.length) status = names_add(&r->names, trimmed, &r->in, &id);
  }
  free(name.data);
  if (names_count(&r->names) != r->vertices) names_clear(&r->names);
  return status;
}

static gcolor_status choose_names(reader *r, const igraph_t *graph, const igraph_strvector_t *attributes,
                                  const igraph_vector_int_t *types) {
  static const char *const preferred[] = {"name", "label", "id"};
  for (size_t rank = 0; rank < sizeof preferred / sizeof *preferred; rank++) {
    for (igraph_integer_t i = 0; i < igraph_strvector_size(attributes); i++) {
      const char *attribute = igraph_strvector_get(attributes, i);
      const igraph_attribute_type_t type = (igraph_attribute_type_t)VECTOR(*types)[i];
      if (strcmp(attribute, preferred[rank]) != 0) continue;
      if (type == IGRAPH_ATTRIBUTE_STRING || type == IGRAPH_ATTRIBUTE_NUMERIC)
        TRY(try_as_names(r, graph, attribute, type));
      if (names_count(&r->names)) return GCOLOR_OK;
      break; /* igraph finds an attribute by name, so only the first of that name can be read */
    }
  }
  return r->vertices ? input_warn(&r->in, 0, "the vertices lack distinct ids, so they are numbered from 1") : GCOLOR_OK;
}

static gcolor_status collect_named_graph(reader *r, const igraph_t *graph) {
  if (igraph_vcount(graph) > MOST_VERTICES) return REFUSE(&r->in, "over the limit of %d vertices", MOST_VERTICES);
  r->vertices = (int32_t)igraph_vcount(graph);
  TRY(collect_edges(r, graph));
  igraph_strvector_t attributes;
  igraph_vector_int_t types;
  if (igraph_strvector_init(&attributes, 0) != IGRAPH_SUCCESS) return OUT_OF_MEMORY(r->in.error, "reading");
  gcolor_status status = GCOLOR_NO_MEMORY;
  if (igraph_vector_int_init(&types, 0) == IGRAPH_SUCCESS) {
    if (igraph_cattribute_list(graph, NULL, NULL, &attributes, &types, NULL, NULL) == IGRAPH_SUCCESS)
      status = choose_names(r, graph, &attributes, &types);
    igraph_vector_int_destroy(&types);
  }
  igraph_strvector_destroy(&attributes);
  return status == GCOLOR_NO_MEMORY ? OUT_OF_MEMORY(r->in.error, "reading") : status;
}

static gcolor_status read_markup(reader *r, igraph_error_t (*parse)(igraph_t *, FILE *)) {
  const igraph_format format = {parse, collect_named_graph, true};
  markup_stream stream = {.in = &r->in, .is_watched = r->format == FORMAT_GRAPHML};
  TRY(parse_with_igraph(r, &format, fopencookie(&stream, "r", (cookie_io_functions_t){.read = read_stream})));
  return reader_build(r);
}

static igraph_error_t parse_graphml(igraph_t *graph, FILE *stream) {
  return igraph_read_graph_graphml(graph, stream, 0);
}

gcolor_status read_graphml(reader *r) { return read_markup(r, parse_graphml); }
gcolor_status read_gml(reader *r) { return read_markup(r, igraph_read_graph_gml); }

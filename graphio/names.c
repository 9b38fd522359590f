/* gcolor_graph_set_names. */
#include "base/arrays.h"
#include "base/options.h"
#include "graphio/items.h"

#include <string.h>
#include <utf8proc.h>

/* What every format of a coloring can hold. */
static bool is_fit_for_files(const char *name) {
  utf8proc_int32_t code = 0;
  for (const char *rest = name; *rest;) {
    const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)rest, -1, &code);
    if (length < 1 || code < ' ' || code == 0xFFFE || code == 0xFFFF) return false;
    rest += length;
  }
  return name[0];
}

gcolor_status gcolor_graph_set_names(gcolor_graph *graph, const gcolor_options *options, const char *const *names,
                                     gcolor_error *error) {
  if (!graph || !names) return FAIL(error, GCOLOR_BAD_INPUT, "gcolor_graph_set_names was given a null pointer");
  const bool of_rows = options && options->color_rows && graph->columns && !graph->is_transposed;
  const int32_t named = graph_count_items(graph, of_rows ? OF_ROWS : OF_VERTICES);
  size_t bytes = 1;
  for (int32_t v = 0; v < named; v++) {
    if (!names[v] || !is_fit_for_files(names[v]))
      return FAIL(error, GCOLOR_BAD_INPUT, "name %d is empty, is not UTF-8, or has a control character", v);
    bytes += strlen(names[v]) + 1;
  }
  char *text = malloc(bytes);
  int64_t *start = new_array((int64_t)graph->vertices + 1, sizeof *start);
  if (!text || !start) {
    free(text);
    free(start);
    return OUT_OF_MEMORY(error, "naming the vertices");
  }
  /* The vertices of a matrix's other side share the empty name at the end. */
  for (int32_t v = 0; v < graph->vertices; v++)
    start[v + 1] = v < named ? stpcpy(text + start[v], names[v]) + 1 - text : start[v];
  text[bytes - 1] = '\0';
  char **kept_text = of_rows ? &graph->row_name_text : &graph->name_text;
  int64_t **kept_start = of_rows ? &graph->row_name_start : &graph->name_start;
  free(*kept_text);
  free(*kept_start);
  *kept_text = text;
  *kept_start = start;
  return GCOLOR_OK;
}

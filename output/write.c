/* Writes and draws a result. */
#include "base/cores.h"
#include "output/json.h"
#include "output/picture/picture.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  gcolor_options options;
  item_list items;
  problem posed;
  result_view view;
} opened_result;

static void close_result(opened_result *opened) {
  items_destroy(&opened->items);
  problem_destroy(&opened->posed);
  dismiss_workers();
}

/* `opened` starts as zeros, and is closed after a failure too. The rows of a matrix are the columns of its transpose,
   which only the problem has. */
static gcolor_status open_result(const gcolor_result *result, const gcolor_graph *graph, const gcolor_options *options,
                                 bool names_clashes, opened_result *opened, gcolor_error *error) {
  if (!result || !graph) return FAIL(error, GCOLOR_BAD_INPUT, "a null pointer was given for a result or its graph");
  opened->options = options ? *options : options_default();
  const bool is_timetable = names_clashes && result->slots;
  const bool is_turned = opened->options.color_rows && !graph->is_transposed;
  if (is_timetable || is_turned) TRY(problem_create(graph, &opened->options, &opened->posed, error));
  TRY(items_create(is_turned ? opened->posed.graph : graph, &opened->options, &opened->items, error));
  if (gcolor_graph_items(graph, &opened->options) == 0) opened->items.count = 0; /* a transpose without columns */
  if (opened->items.count != result->items || opened->options.slots != result->slots)
    return FAIL(error, GCOLOR_BAD_INPUT, "the result is not one of this graph with these options");
  if (result->items > 0 && result->colors == 0) return FAIL(error, GCOLOR_BAD_INPUT, "the result has no coloring yet");
  opened->view = (result_view){result, &opened->options, &opened->items, is_timetable ? &opened->posed : NULL};
  return GCOLOR_OK;
}

static bool print_result(FILE *stream, const void *view) { return print_json(stream, result_to_json(view)); }

static bool print_picture(FILE *stream, const void *subject) { return draw_picture(stream, subject); }

static gcolor_status write_view(const result_view *view, const char *path, gcolor_error *error) {
  const output_format format = output_format_of(path);
  if (format == OUTPUT_JSON) return output_write(path, print_result, view, error);
  if (!is_picture(format)) return coloring_write(path, view->items, view->result->coloring, error);
  return output_write(path, print_picture, &(picture){view, format == OUTPUT_HTML}, error);
}

gcolor_status gcolor_result_write(const gcolor_result *result, const gcolor_graph *graph, const gcolor_options *options,
                                  const char *path, gcolor_error *error) {
  if (!path) return FAIL(error, GCOLOR_BAD_INPUT, "gcolor_result_write was given a null path");
  const output_format format = output_format_of(path);
  TRY(coloring_check_name(path, error));
  opened_result opened = {0};
  gcolor_status status =
      open_result(result, graph, options, format == OUTPUT_JSON || is_picture(format), &opened, error);
  if (status == GCOLOR_OK) status = write_view(&opened.view, path, error);
  close_result(&opened);
  return status;
}

static gcolor_status draw_to_memory(const picture *subject, char **text, gcolor_error *error) {
  size_t length = 0;
  FILE *stream = open_memstream(text, &length);
  const bool is_drawn = stream && draw_picture(stream, subject) && !ferror(stream);
  if (stream && fclose(stream) == 0 && is_drawn && *text) return GCOLOR_OK;
  free(*text);
  *text = NULL;
  return OUT_OF_MEMORY(error, "drawing");
}

gcolor_status gcolor_result_draw(const gcolor_result *result, const gcolor_graph *graph, const gcolor_options *options,
                                 const char *format, char **text, gcolor_error *error) {
  if (text) *text = NULL;
  if (!text || !format) return FAIL(error, GCOLOR_BAD_INPUT, "gcolor_result_draw was given a null pointer");
  const bool is_page = strcmp(format, "html") == 0;
  if (!is_page && strcmp(format, "svg") != 0) return FAIL(error, GCOLOR_BAD_OPTION, "a result is drawn as svg or html");
  opened_result opened = {0};
  gcolor_status status = open_result(result, graph, options, true, &opened, error);
  if (status == GCOLOR_OK) status = draw_to_memory(&(picture){&opened.view, is_page}, text, error);
  close_result(&opened);
  return status;
}

/* The JSON result. Keys may be added, and are never renamed. */
#include "base/arrays.h"
#include "output/certificate.h"
#include "output/json.h"
#include "output/view.h"
#include "solver/verify.h"

#include <string.h>

enum { MOST_CLASHING_PAIRS = 10000 };

static json_t *phases_to_json(const result_view *view) {
  phase_time phases[PHASE_COUNT];
  list_phases(view, phases);
  json_t *object = json_object();
  int failed = 0;
  for (int i = 0; i < PHASE_COUNT; i++)
    failed |= json_object_set_new(object, phases[i].name, seconds_to_json(phases[i].seconds));
  failed |= json_object_set_new(object, "to_best", seconds_to_json(view->result->to_best));
  failed |= json_object_set_new(
      object, "total",
      seconds_to_json(phases[0].seconds + phases[1].seconds + phases[2].seconds + view->result->seconds));
  return filled_or_null(object, failed);
}

static json_t *class_sizes_to_json(const gcolor_result *result) {
  const int32_t classes = larger(result->colors, result->slots);
  if (classes > larger(result->items, MOST_SLOTS)) return json_null(); /* lists may name any color */
  int32_t *sizes = new_ints(classes);
  if (!sizes) return NULL;
  for (int32_t item = 0; item < result->items; item++) sizes[result->coloring[item] - 1]++;
  json_t *array = ints_to_json(sizes, classes);
  free(sizes);
  return array;
}

static json_t *loads_to_json(const gcolor_result *result) {
  json_t *array = json_array();
  int failed = 0;
  for (int32_t slot = 0; result->loads && slot < result->slots && !failed; slot++)
    failed = json_array_append_new(array, json_integer(result->loads[slot]));
  return filled_or_null(array, failed);
}

static json_t *clashes_to_json(const result_view *view, const clash_list *clashes) {
  json_t *array = json_array();
  int failed = 0;
  for (int32_t i = 0; i < clashes->listed && !failed; i++) {
    const clash *pair = &clashes->heaviest[i];
    failed = json_array_append_new(array, json_pack("{s[oo] si si}", "items", item_to_json(view->items, pair->items[0]),
                                                    item_to_json(view->items, pair->items[1]), "slot",
                                                    view->result->coloring[pair->items[0]], "weight", pair->weight));
  }
  return filled_or_null(array, failed);
}

/* Nonzero if it failed. */
static int add_timetable(json_t *object, const result_view *view) {
  const gcolor_result *result = view->result;
  clash_list clashes = {0};
  int failed = result->clashes &&
               list_clashes(view->timetable, result->coloring, MOST_CLASHING_PAIRS, &clashes, NULL) != GCOLOR_OK;
  failed |= json_object_set_new(object, "clashes", json_integer(result->clashes));
  failed |= json_object_set_new(object, "clash_bound", json_integer(result->clash_bound));
  failed |= json_object_set_new(object, "clashing_pair_count", json_integer(clashes.pairs));
  failed |= json_object_set_new(object, "clashing_pairs", clashes_to_json(view, &clashes));
  failed |= json_object_set_new(object, "loads", loads_to_json(result));
  free(clashes.heaviest);
  return failed;
}

static json_t *lines_to_json(const char *lines) {
  json_t *array = json_array();
  int failed = 0;
  while (*lines) {
    const size_t length = strcspn(lines, "\n");
    failed |= json_array_append_new(array, text_to_json(lines, length));
    lines += length + (lines[length] == '\n');
  }
  return filled_or_null(array, failed);
}

static json_t *solver_options_to_json(const gcolor_options *options) {
  json_t *object = json_object();
  int failed = 0;
  for (const option_row *row = option_table; row->name; row++)
    failed |= json_object_set_new(object, row->name, option_to_json(row, options));
  return filled_or_null(object, failed);
}

static json_t *history_to_json(const gcolor_result *result) {
  int32_t count = 0;
  const gcolor_milestone *history = gcolor_result_history(result, &count);
  json_t *array = json_array();
  int failed = 0;
  for (const gcolor_milestone *at = history; count-- > 0 && !failed; at++) {
    json_t *object = json_pack("{so si si}", "seconds", seconds_to_json(at->seconds), "colors", at->colors,
                               "lower_bound", at->lower_bound);
    if (result->slots) failed |= json_object_set_new(object, "clashes", json_integer(at->clashes));
    failed |= json_array_append_new(array, object);
  }
  return filled_or_null(array, failed);
}

json_t *result_to_json(const result_view *view) {
  const gcolor_result *result = view->result;
  const search_report *search = &result->search;
  const gcolor_options *options = view->options;
  const gcolor_graph *graph = view->items->graph;
  const char *device = gcolor_result_device(result);
  const struct {
    const char *key;
    json_t *value;
  } members[] = {
      {"version", json_string(GCOLOR_VERSION)},
      {"graph", json_null()},
      {"options", solver_options_to_json(options)},
      {"vertices", json_integer(graph->vertices)},
      {"edges", json_integer(graph->edges)},
      {"warnings", lines_to_json(gcolor_graph_warnings(graph))},
      {"colors", json_integer(result->colors)},
      {"lower_bound", json_integer(result->lower_bound)},
      {"optimal", json_boolean(gcolor_result_is_optimal(view->result))},
      {"stop", json_string(gcolor_result_stop(result))},
      {"bound_source", json_string(gcolor_result_bound_source(result))},
      {"clique", items_to_json(view->items, result->clique, result->clique_size)},
      {"certificate", certificate_to_json(view->items, &result->certificate)},
      {"backend", json_string(search->on_gpu ? "gpu" : "cpu")},
      {"device", text_to_json(device, strlen(device))},
      {"threads", json_integer(search->threads)},
      {"lanes", json_integer(search->lanes)},
      {"alloc", json_string(option_word(option_find(option_table, "alloc"), options->alloc).text)},
      {"workspace_bytes", json_integer((json_int_t)search->workspace_bytes)},
      {"heap_bytes", json_integer((json_int_t)search->heap_bytes)},
      {"seed", json_integer(options->seed)},
      {"generations", json_integer(search->generations)},
      {"moves", json_integer(search->moves)},
      {"seconds", phases_to_json(view)},
      {"history", history_to_json(result)},
      {"class_sizes", class_sizes_to_json(result)},
      {"coloring", ints_to_json(result->coloring, result->items)},
  };
  json_t *object = json_object();
  int failed = 0;
  for (size_t i = 0; i < sizeof members / sizeof *members; i++)
    failed |= json_object_set_new(object, members[i].key, members[i].value);
  if (!items_are_numbered(view->items))
    failed |= json_object_set_new(object, "items", items_to_json(view->items, NULL, view->items->count));
  if (view->timetable) failed |= add_timetable(object, view);
  if (options->balance) failed |= json_object_set_new(object, "balanced", json_boolean(result->is_even));
  return filled_or_null(object, failed);
}

/* The JSON result. Keys may be added, and are never renamed. */
#include "base/arrays.h"
#include "cli/report/certificate.h"
#include "cli/report/json.h"
#include "cli/solve/report.h"
#include "solver/verify.h"

#include <math.h>
#include <string.h>

enum { MOST_CLASHING_PAIRS = 10000 };

static json_t *seconds_to_json(double seconds) { return json_real(round(seconds * 1e9) / 1e9); }

static json_t *phases_to_json(const run_report *run) {
  phase_time phases[PHASE_COUNT];
  list_phases(run, phases);
  json_t *object = json_object();
  int failed = 0;
  for (int i = 0; i < PHASE_COUNT; i++)
    failed |= json_object_set_new(object, phases[i].name, seconds_to_json(phases[i].seconds));
  failed |= json_object_set_new(object, "to_best", seconds_to_json(run->result->to_best));
  failed |= json_object_set_new(object, "total", seconds_to_json(run->total_seconds));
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

static json_t *clashes_to_json(const run_report *run, const clash_list *clashes) {
  json_t *array = json_array();
  int failed = 0;
  for (int32_t i = 0; i < clashes->listed && !failed; i++) {
    const clash *pair = &clashes->heaviest[i];
    failed = json_array_append_new(array, json_pack("{s[oo] si si}", "items", item_to_json(run->items, pair->items[0]),
                                                    item_to_json(run->items, pair->items[1]), "slot",
                                                    run->result->coloring[pair->items[0]], "weight", pair->weight));
  }
  return filled_or_null(array, failed);
}

/* Nonzero if it failed. */
static int add_timetable(json_t *object, const run_report *run) {
  const gcolor_result *result = run->result;
  clash_list clashes = {0};
  int failed = result->clashes &&
               list_clashes(run->timetable, result->coloring, MOST_CLASHING_PAIRS, &clashes, NULL) != GCOLOR_OK;
  failed |= json_object_set_new(object, "clashes", json_integer(result->clashes));
  failed |= json_object_set_new(object, "clash_bound", json_integer(result->clash_bound));
  failed |= json_object_set_new(object, "clashing_pair_count", json_integer(clashes.pairs));
  failed |= json_object_set_new(object, "clashing_pairs", clashes_to_json(run, &clashes));
  failed |= json_object_set_new(object, "loads", loads_to_json(result));
  free(clashes.heaviest);
  return failed;
}

static json_t *lines_to_json(const char *lines) {
  json_t *array = json_array();
  int failed = 0;
  while (lines && *lines) {
    const size_t length = strcspn(lines, "\n");
    failed |= json_array_append_new(array, text_to_json(lines, length));
    lines += length + (lines[length] == '\n');
  }
  return filled_or_null(array, failed);
}

static json_t *device_to_json(const search_report *search) {
  if (*search->device) return text_to_json(search->device, strlen(search->device));
  device_info cpu;
  cpu_describe(&cpu);
  return text_to_json(cpu.name, strlen(cpu.name));
}

static json_t *rank_to_json(const rank_report *rank) {
  const search_report *search = &rank->search;
  return json_pack("{sI ss so so si si sI sI si}", "seed", (json_int_t)rank->seed, "backend",
                   search->on_gpu ? "gpu" : "cpu", "device", text_to_json(search->device, strlen(search->device)),
                   "gpu", search->on_gpu ? json_integer(rank->gpu) : json_null(), "colors", rank->colors, "lower_bound",
                   rank->lower_bound, "generations", (json_int_t)search->generations, "moves",
                   (json_int_t)search->moves, "migrants", rank->migrants);
}

static json_t *ranks_to_json(const cluster *ranks, bool is_timetable) {
  json_t *array = json_array();
  int failed = 0;
  for (int rank = 0; rank < ranks->count; rank++) {
    json_t *object = rank_to_json(&ranks->reports[rank]);
    if (is_timetable) failed |= json_object_set_new(object, "clashes", json_integer(ranks->reports[rank].clashes));
    failed |= json_array_append_new(array, object);
  }
  return filled_or_null(array, failed);
}

static json_t *result_to_json(const run_report *run) {
  const gcolor_result *result = run->result;
  const search_report *search = &result->search;
  const gcolor_options *options = &run->call->options;
  const gcolor_graph *graph = run->items->graph;
  const char *path = run->call->operands[0];
  const struct {
    const char *key;
    json_t *value;
  } members[] = {
      {"version", json_string(GCOLOR_VERSION)},
      {"graph", text_to_json(path, strlen(path))},
      {"options", options_to_json(run->call)},
      {"vertices", json_integer(graph->vertices)},
      {"edges", json_integer(graph->edges)},
      {"warnings", lines_to_json(graph->warnings)},
      {"colors", json_integer(result->colors)},
      {"lower_bound", json_integer(result->lower_bound)},
      {"optimal", json_boolean(is_proven_best(run))},
      {"stop", json_string(run->failure ? "error" : gcolor_result_stop(result))},
      {"bound_source", json_string(gcolor_result_bound_source(result))},
      {"clique", items_to_json(run->items, result->clique, result->clique_size)},
      {"certificate", certificate_to_json(run->items, &result->certificate)},
      {"backend", json_string(search->on_gpu ? "gpu" : "cpu")},
      {"device", device_to_json(search)},
      {"threads", json_integer(search->threads)},
      {"lanes", json_integer(search->lanes)},
      {"alloc", json_string(option_word(option_find(option_table, "alloc"), options->alloc).text)},
      {"workspace_bytes", json_integer((json_int_t)search->workspace_bytes)},
      {"heap_bytes", json_integer((json_int_t)search->heap_bytes)},
      {"seed", json_integer(options->seed)},
      {"generations", json_integer(search->generations)},
      {"moves", json_integer(search->moves)},
      {"seconds", phases_to_json(run)},
      {"class_sizes", class_sizes_to_json(result)},
      {"coloring", ints_to_json(result->coloring, result->items)},
  };
  json_t *object = json_object();
  int failed = 0;
  for (size_t i = 0; i < sizeof members / sizeof *members; i++)
    failed |= json_object_set_new(object, members[i].key, members[i].value);
  if (!items_are_numbered(run->items))
    failed |= json_object_set_new(object, "items", items_to_json(run->items, NULL, run->items->count));
  if (run->timetable) failed |= add_timetable(object, run);
  if (options->balance) failed |= json_object_set_new(object, "balanced", json_boolean(result->is_even));
  if (run->call->ranks) failed |= json_object_set_new(object, "ranks", ranks_to_json(run->call->ranks, run->timetable));
  if (run->failure) failed |= json_object_set_new(object, "error", text_to_json(run->failure, strlen(run->failure)));
  return filled_or_null(object, failed);
}

bool print_result_json(FILE *stream, const void *run) { return print_json(stream, result_to_json(run)); }

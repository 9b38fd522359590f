/* What the command adds to the library's JSON result. */
#include "cli/report/json.h"
#include "cli/solve/report.h"

#include <string.h>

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

bool print_result_json(FILE *stream, const void *content) {
  const run_report *run = content;
  const result_view view = view_of(run);
  const char *path = run->call->operands[0];
  json_t *object = result_to_json(&view);
  int failed = json_object_set_new(object, "graph", text_to_json(path, strlen(path)));
  failed |= json_object_set_new(object, "options", options_to_json(run->call));
  failed |= json_object_set_new(json_object_get(object, "seconds"), "total", seconds_to_json(run->total_seconds));
  if (run->call->ranks) failed |= json_object_set_new(object, "ranks", ranks_to_json(run->call->ranks, run->timetable));
  if (run->failure) {
    failed |= json_object_set_new(object, "stop", json_string("error"));
    failed |= json_object_set_new(object, "error", text_to_json(run->failure, strlen(run->failure)));
  }
  return print_json(stream, filled_or_null(object, failed));
}

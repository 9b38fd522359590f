/* A result beside what it is about, from which its JSON and its pictures are made. */
#ifndef GCOLOR_OUTPUT_VIEW_H
#define GCOLOR_OUTPUT_VIEW_H

#include "graphio/graphio.h"
#include "solver/problem/problem.h"
#include "solver/result.h"

typedef struct {
  const gcolor_result *result;
  const gcolor_options *options;
  const item_list *items;
  const problem *timetable; /* null without slots */
} result_view;

typedef struct {
  const char *name;
  double seconds;
} phase_time;

enum { PHASE_COUNT = 7 };

/* Reading, then the phases of the device, by their names in the JSON. */
void list_phases(const result_view *view, phase_time phases[PHASE_COUNT]);

/* "vertex" or "vertices", "edge" or "edges", "column" or "columns", "row" or "rows". */
const char *item_noun(const item_list *items, int64_t count);

/* Its `graph` is null, for a caller who knows the path. Null when memory runs out. */
struct json_t *result_to_json(const result_view *view);

#endif

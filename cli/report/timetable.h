/* A timetable's clashes and loads, as solve and verify both show them. Every line starts with `margin`. */
#ifndef GCOLOR_CLI_REPORT_TIMETABLE_H
#define GCOLOR_CLI_REPORT_TIMETABLE_H

#include "graphio/graphio.h"
#include "solver/verify.h"

enum { CLASHES_SHOWN = 20 };

typedef struct {
  FILE *stream;
  const char *margin;
} report_page;

/* A line with their number and weight, then one for each that is listed. */
void print_clashes(report_page page, const item_list *items, const int32_t *colors, const clash_list *clashes);

/* `capacity` is 0 for none. */
void print_loads(report_page page, const int64_t *loads, int32_t slots, int64_t capacity);

#endif

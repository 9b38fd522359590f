/* What is said of a run: to people on standard error, and to programs as JSON. */
#ifndef GCOLOR_CLI_SOLVE_REPORT_H
#define GCOLOR_CLI_SOLVE_REPORT_H

#include "cli/solve/cluster.h"
#include "output/view.h"

typedef struct {
  invocation *call;
  const item_list *items;
  const problem *timetable; /* null without --slots */
  const gcolor_result *result;
  double total_seconds;
  const char *failure; /* null, or the message of what ended the run */
} run_report;

static inline result_view view_of(const run_report *run) {
  return (result_view){run->result, &run->call->options, run->items, run->timetable};
}

void print_graph_size(const char *path, const item_list *items);
void print_summary(const run_report *run);
void print_breakdown(const run_report *run);

/* An output_printer of a run_report. */
bool print_result_json(FILE *stream, const void *run);

#endif

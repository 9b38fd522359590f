/* What is said of a run: to people on standard error, and to programs as JSON. */
#ifndef GCOLOR_CLI_SOLVE_REPORT_H
#define GCOLOR_CLI_SOLVE_REPORT_H

#include "cli/solve/cluster.h"
#include "graphio/graphio.h"
#include "solver/problem/problem.h"
#include "solver/result.h"

typedef struct {
  invocation *call;
  const item_list *items;
  const problem *timetable; /* null without --slots */
  const gcolor_result *result;
  double total_seconds;
  const char *failure; /* null, or the message of what ended the run */
} run_report;

typedef struct {
  const char *name;
  double seconds;
} phase_time;

enum { PHASE_COUNT = 7 };

/* Reading, then the phases of the device, by their names in the JSON. */
void list_phases(const run_report *run, phase_time phases[PHASE_COUNT]);

/* Whether nothing better exists by what the run was asked for. Uneven classes do not count against the fewest colors.
 */
bool is_proven_best(const run_report *run);

void print_graph_size(const char *path, const item_list *items);
void print_summary(const run_report *run);
void print_breakdown(const run_report *run);

/* An output_printer of a run_report. */
bool print_result_json(FILE *stream, const void *run);

#endif

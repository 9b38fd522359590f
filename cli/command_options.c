/* The options that a command takes. */
#include "cli/command.h"

#include <assert.h>
#include <string.h>

#define PARSER_OPTIONS(X, S)                                                                                           \
  X(S, wants_help, "help", FLAG, .letter = 'h', .help = "show this help")                                              \
  X(S, wants_version, "version", FLAG, .help = "show the version")

static const option_row parser_options[] = {PARSER_OPTIONS(OPTION_ROW, invocation){0}};

static bool is_among(const char *wanted, const char *const *names) {
  for (const char *const *name = names; name && *name; name++)
    if (strcmp(*name, wanted) == 0) return true;
  return false;
}

static bool takes_solver_option(const command *taker, const option_row *row) {
  if (taker->options && option_find(taker->options, row->name)) return false;
  if (is_among(row->name, taker->excluded_names)) return false;
  return is_among(row->name, taker->solver_names) || (row->group & taker->solver_groups) != 0;
}

static void append(option_list *list, const option_row *row, option_owner owner) {
  assert(list->count < MOST_OPTIONS);
  list->rows[list->count] = row;
  list->owners[list->count++] = owner;
}

option_list options_of(const command *taker) {
  option_list list = {0};
  for (const option_row *row = option_table; row->name; row++)
    if (takes_solver_option(taker, row)) append(&list, row, OWNER_SOLVER);
  for (const option_row *row = taker->options; row && row->name; row++) append(&list, row, OWNER_COMMAND);
  for (const option_row *row = parser_options; row->name; row++) append(&list, row, OWNER_PARSER);
  return list;
}

void *option_values(invocation *call, const option_list *list, int index) {
  if (list->owners[index] == OWNER_SOLVER) return &call->options;
  return list->owners[index] == OWNER_COMMAND ? call->settings : call;
}

bool option_was_given(const invocation *call, const char *name) {
  const option_list list = options_of(call->command);
  for (int i = 0; i < list.count; i++)
    if (strcmp(list.rows[i]->name, name) == 0) return call->given[i];
  return false;
}

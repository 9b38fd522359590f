/* A command is a description and a function. The parser, --help, the man page and completion all read the former. */
#ifndef GCOLOR_CLI_COMMAND_H
#define GCOLOR_CLI_COMMAND_H

#include "base/options.h"

#include <stdio.h>

enum { EXIT_DONE = 0, EXIT_UNMET = 1, EXIT_USAGE = 2, EXIT_FAULT = 3, EXIT_SIGNAL = 128 /* plus its number */ };

enum { MOST_OPTIONS = 64 };

typedef struct command command;

typedef struct {
  const command *command;
  char **operands;
  int operand_count;
  const char **repeated; /* every value of the option that `repeats`, whose field has the last */
  int repeated_count;
  void *settings;           /* the struct that command->options describes */
  gcolor_options options;   /* the solver's */
  bool given[MOST_OPTIONS]; /* by their places in options_of(command) */
  bool wants_help, wants_version;
  const struct cluster *ranks; /* null except in gcolor-mpi */
  int exit_status;             /* for `run` to set where success is not EXIT_DONE */
} invocation;

struct command {
  const char *name;
  const char *operands; /* as in the usage line: "GRAPH COLORING" */
  int least_operands, most_operands;
  const char *summary;  /* one line, in lower case */
  const char *details;  /* null, or paragraphs a line each, which --help wraps */
  const char *examples; /* pairs of lines: a command, then what it does */

  const option_row *options; /* null, or its own table; a row hides the solver's option of the same name */
  size_t settings_size;
  unsigned solver_groups;            /* it also takes the solver's options in these groups, */
  const char *const *solver_names;   /* and those in this null-ended list, which may be null, */
  const char *const *excluded_names; /* but not those in this one */

  /* run_program prints the message of a failure and picks its exit status. */
  gcolor_status (*run)(invocation *call, gcolor_error *error);
};

/* Ends with null. The first runs when no command is named. */
extern const command *const commands[];

const command *command_named(const char *name);

typedef enum { OWNER_SOLVER, OWNER_COMMAND, OWNER_PARSER } option_owner;

typedef struct {
  int count;
  const option_row *rows[MOST_OPTIONS];
  option_owner owners[MOST_OPTIONS];
} option_list;

/* Every option that a command takes, --help included. */
option_list options_of(const command *taker);

/* The struct in which the list's option `index` has its field. */
void *option_values(invocation *call, const option_list *list, int index);

/* Fills `call`, which the caller destroys, after a failure too. Reorders argv. */
gcolor_status parse_arguments(int argc, char **argv, invocation *call, gcolor_error *error);
void invocation_destroy(invocation *call);

bool option_was_given(const invocation *call, const char *name);

/* Parses, runs the command, prints its failure and returns the exit status. `ranks` may be null. */
int run_program(int argc, char **argv, const struct cluster *ranks);

/* Parts of --help: "Goal", "-t, --threads N", and what an option does, with its choices and its default. */
typedef struct {
  char text[512];
} help_text;
const char *group_heading(unsigned group);
help_text option_synopsis(const option_row *row);
help_text option_description(const option_row *row);

void print_help(FILE *stream, const command *subject);

#endif

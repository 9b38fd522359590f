/* The graph and its items, as solve and verify both read them. */
#ifndef GCOLOR_CLI_INPUT_H
#define GCOLOR_CLI_INPUT_H

#include "base/options.h"
#include "output/view.h"

#define FIXED_OPTION(X, S)                                                                                             \
  X(S, fixed, "fixed", TEXT, .group = GROUP_PROBLEM, .argument = "FILE",                                               \
    .help = "colors already decided: each line holds a vertex and the color, or colors, that it may take")

#define SIZES_OPTION(X, S)                                                                                             \
  X(S, sizes, "sizes", TEXT, .group = GROUP_PROBLEM, .argument = "FILE",                                               \
    .help = "with --slots, the seats that each exam takes: each line holds a vertex and its size")

typedef struct {
  const char *graph;
  const char *fixed, *sizes, *coloring; /* each may be null */
} input_paths;

typedef struct {
  gcolor_graph *graph;
  item_list items;
  stored_coloring coloring; /* all zero without a path */
} loaded_input;

typedef enum { TO_SOLVE, TO_VERIFY } input_use;

/* Prints the reader's warnings unless `quiet`, and refuses a variant that is too large for the use. The caller destroys
 * `input`, after a failure too. */
gcolor_status input_load(input_paths paths, input_use use, const gcolor_options *options, bool quiet,
                         loaded_input *input, gcolor_error *error);
void input_destroy(loaded_input *input);

typedef struct {
  char text[96];
} side_advice;

/* Empty unless the matrix's other side may need far fewer than `colors`. */
side_advice advise_other_side(const gcolor_graph *matrix, int32_t colors);

/* "standard input" for "-". */
const char *display_name(const char *path);

#endif

#include "cli/input.h"

#include "base/error.h"
#include "cli/streams.h"
#include "output/units.h"
#include "solver/problem/other_side.h"
#include "solver/problem/room.h"

#include <string.h>

const char *display_name(const char *path) { return is_standard_stream(path) ? "standard input" : path; }

static void print_warnings(const char *lines) {
  while (*lines) {
    const int length = (int)strcspn(lines, "\n");
    (void)fprintf(stderr, "gcolor: warning: %.*s\n", length, lines);
    lines += length + (lines[length] == '\n');
  }
}

side_advice advise_other_side(const gcolor_graph *matrix, int32_t colors) {
  const side_estimate other = estimate_other_side(matrix, colors);
  const char *side = matrix->is_transposed ? "columns" : "rows";
  side_advice advice = {""};
  if (other.colors)
    (void)snprintf(advice.text, sizeof advice.text, "the %s %s %d color%s: see --color-%s", side,
                   other.suffice ? "would need at most" : "might need as few as", other.colors, plural(other.colors),
                   side);
  return advice;
}

gcolor_status input_load(input_paths paths, input_use use, const gcolor_options *options, bool quiet,
                         loaded_input *input, gcolor_error *error) {
  *input = (loaded_input){0};
  if (is_standard_stream(paths.graph) + is_standard_stream(paths.fixed) + is_standard_stream(paths.sizes) +
          is_standard_stream(paths.coloring) >
      1)
    return FAIL(error, GCOLOR_BAD_OPTION, "only one file can come from standard input");
  if (paths.sizes && !options->slots)
    return FAIL(error, GCOLOR_BAD_OPTION, "--sizes needs --slots, the number of slots in the timetable");
  TRY(gcolor_graph_read(paths.graph, options, &input->graph, error));
  problem_variant variant;
  TRY(options_variant(options, input->graph->columns > 0, &variant, error));
  const gcolor_status room =
      (use == TO_SOLVE ? check_room_to_solve : check_room_for_groups)(input->graph, variant, error);
  if (room != GCOLOR_OK && use == TO_SOLVE && input->graph->columns && !options->slots) {
    const side_advice advice = advise_other_side(input->graph, longest_row(input->graph));
    if (advice.text[0]) extend_failure(error, "; %s", advice.text);
  }
  TRY(room);
  if (paths.fixed) TRY(fixed_colors_read(paths.fixed, options, input->graph, error));
  TRY(items_create(input->graph, options, &input->items, error));
  if (paths.sizes) TRY(sizes_read(paths.sizes, &input->items, input->graph, error));
  if (!quiet) print_warnings(gcolor_graph_warnings(input->graph));
  return paths.coloring ? coloring_read(paths.coloring, &input->items, &input->coloring, error) : GCOLOR_OK;
}

void input_destroy(loaded_input *input) {
  stored_coloring_destroy(&input->coloring);
  items_destroy(&input->items);
  gcolor_graph_destroy(input->graph);
}

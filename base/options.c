/* The solver's options: their table, defaults and conflicts. */
#include "base/options.h"

#include "base/error.h"
#include "base/tuning.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_SECONDS = 10 };

const option_row option_table[] = {GCOLOR_OPTIONS(OPTION_ROW, gcolor_options){0}};

gcolor_options options_default(void) {
  gcolor_options options = {0};
  option_presets(option_table, &options);
  return options;
}

const char *const variant_options[VARIANTS] = {
    "", "--color-columns", "--color-rows", "--color-edges", "--distance 2", "--star"};

gcolor_status options_variant(const gcolor_options *options, bool is_matrix, problem_variant *variant,
                              gcolor_error *error) {
  const bool asked[VARIANTS] = {false,
                                (is_matrix && !options->color_rows) || options->color_columns,
                                options->color_rows,
                                options->color_edges,
                                options->distance == 2,
                                options->star};
  *variant = COLOR_VERTICES;
  if (options->star && is_matrix && !options->color_columns && !options->color_rows)
    return FAIL(error, GCOLOR_BAD_OPTION,
                "--star colors the graph of a symmetric matrix: give its rows to gcolor_graph_from_csr");
  for (problem_variant next = 0; next < VARIANTS; next++) {
    if (asked[next] && *variant != COLOR_VERTICES)
      return FAIL(error, GCOLOR_BAD_OPTION, "%s and %s exclude each other", variant_options[*variant],
                  variant_options[next]);
    if (asked[next]) *variant = next;
  }
  return GCOLOR_OK;
}

gcolor_status options_check(const gcolor_options *options, gcolor_error *error) {
  if (options->heap_size && options->alloc != ALLOC_MALLOC)
    return FAIL(error, GCOLOR_BAD_OPTION, "--heap-size needs --alloc malloc: the slab takes nothing from the heap");
  if (options->star && (options->slots || options->balance))
    return FAIL(error, GCOLOR_BAD_OPTION, "--star and %s exclude each other", options->slots ? "--slots" : "--balance");
  if (options->slots && options->colors)
    return FAIL(error, GCOLOR_BAD_OPTION,
                "--colors and --slots exclude each other: --colors allows no clash, and --slots allows no more colors");
  if (!options->slots && (options->capacity || options->weights[0]))
    return FAIL(error, GCOLOR_BAD_OPTION, "%s needs --slots, the number of slots in the timetable",
                options->capacity ? "--capacity" : "--weights");
  return options_variant(options, false, &(problem_variant){0}, error);
}

double options_time_limit(const gcolor_options *options) {
  if (options->time_limit >= 0) return options->time_limit;
  return options->generations || isfinite(options->patience) ? (double)INFINITY : (double)DEFAULT_SECONDS;
}

void options_fit_to_items(gcolor_options *options, int32_t items) {
  if (items > TINY_ITEMS || options->threads > TINY_COLONY) return;
  const bool speaks_of_gpu = options->device_is_given || options->lanes || options->alloc == ALLOC_MALLOC;
  if (options->backend == BACKEND_AUTO && !speaks_of_gpu) options->backend = BACKEND_CPU;
  if (options->jobs == 0) options->jobs = 1;
}

gcolor_status gcolor_options_create(gcolor_options **options, gcolor_error *error) {
  *options = malloc(sizeof **options);
  if (!*options) return OUT_OF_MEMORY(error, "reading the options");
  **options = options_default();
  return GCOLOR_OK;
}

gcolor_status gcolor_options_set(gcolor_options *options, const char *name, const char *value, gcolor_error *error) {
  const option_row *row = name ? option_find(option_table, name) : NULL;
  if (!row) return FAIL(error, GCOLOR_BAD_OPTION, "unknown option '%s'", name ? name : "");
  TRY(option_parse(row, value, options, error));
  options->device_is_given |= row->offset == offsetof(gcolor_options, device);
  return GCOLOR_OK;
}

void gcolor_options_show_colors_from_zero(gcolor_options *options) { options->shows_from_zero = true; }

void gcolor_options_destroy(gcolor_options *options) { free(options); }

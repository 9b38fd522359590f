/* The solver's options: their table, defaults and conflicts. */
#include "base/options.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>

enum { DEFAULT_SECONDS = 10 };

const option_row option_table[] = {GCOLOR_OPTIONS(OPTION_ROW, gcolor_options){0}};

gcolor_options options_default(void) {
  gcolor_options options = {0};
  option_presets(option_table, &options);
  return options;
}

gcolor_status options_check(const gcolor_options *options, gcolor_error *error) {
  if (options->heap_size && options->alloc != ALLOC_MALLOC)
    return FAIL(error, GCOLOR_BAD_OPTION, "--heap-size needs --alloc malloc: the slab takes nothing from the heap");
  if (options->color_columns && options->color_edges)
    return FAIL(error, GCOLOR_BAD_OPTION, "--color-columns and --color-edges exclude each other");
  if (options->color_columns && options->distance == 2)
    return FAIL(error, GCOLOR_BAD_OPTION, "--color-columns and --distance 2 exclude each other");
  if (options->color_edges && options->distance == 2)
    return FAIL(error, GCOLOR_BAD_OPTION, "--color-edges and --distance 2 exclude each other");
  return GCOLOR_OK;
}

double options_time_limit(const gcolor_options *options) {
  if (options->time_limit > 0) return options->time_limit;
  return options->generations ? (double)INFINITY : (double)DEFAULT_SECONDS;
}

gcolor_status gcolor_options_create(gcolor_options **options, gcolor_error *error) {
  *options = malloc(sizeof **options);
  if (!*options) return FAIL(error, GCOLOR_NO_MEMORY, "out of memory for the options");
  **options = options_default();
  return GCOLOR_OK;
}

gcolor_status gcolor_options_set(gcolor_options *options, const char *name, const char *value, gcolor_error *error) {
  const option_row *row = name ? option_find(option_table, name) : NULL;
  if (!row) return FAIL(error, GCOLOR_BAD_OPTION, "unknown option '%s'", name ? name : "");
  return option_parse(row, value, options, error);
}

void gcolor_options_destroy(gcolor_options *options) { free(options); }

/* Pieces of JSON. Each is null when memory runs out, which Jansson's _new calls pass on. */
#ifndef GCOLOR_OUTPUT_JSON_H
#define GCOLOR_OUTPUT_JSON_H

#include "base/options.h"

#include <jansson.h>

/* JSON holds only UTF-8, and a path may be anything. In text that is not UTF-8, bytes beyond ASCII become '?'. */
json_t *text_to_json(const char *text, size_t length);

json_t *ints_to_json(const int32_t *values, int32_t count);
json_t *seconds_to_json(double seconds);

/* In a form that the option accepts. `values` is the struct that the row's table describes. */
json_t *option_to_json(const option_row *row, const void *values);

/* Prints `value` on one line and releases it. Returns false, with errno set, if it is null or cannot be written. */
bool print_json(FILE *stream, json_t *value);

/* `container`, unless filling it failed: then it is released. */
json_t *filled_or_null(json_t *container, int failed);

#endif

/* Pieces of JSON that commands share. Each is null when memory runs out, which Jansson's _new calls pass on. */
#ifndef GCOLOR_CLI_REPORT_JSON_H
#define GCOLOR_CLI_REPORT_JSON_H

#include "cli/command.h"

#include <jansson.h>

/* JSON holds only UTF-8, and a path may be anything. In text that is not UTF-8, bytes beyond ASCII become '?'. */
json_t *text_to_json(const char *text, size_t length);

json_t *ints_to_json(const int32_t *values, int32_t count);

/* The value of each option that the command takes, under its name and in a form that the option accepts. */
json_t *options_to_json(invocation *call);

/* Prints `value` on one line and releases it. Returns false, with errno set, if it is null or cannot be written. */
bool print_json(FILE *stream, json_t *value);

/* `container`, unless filling it failed: then it is released. */
json_t *filled_or_null(json_t *container, int failed);

#endif

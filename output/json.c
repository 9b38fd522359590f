#include "output/json.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *filled_or_null(json_t *container, int failed) {
  if (!failed) return container;
  json_decref(container);
  return NULL;
}

json_t *text_to_json(const char *text, size_t length) {
  json_t *string = json_stringn(text, length);
  char *ascii = string ? NULL : strndup(text, length);
  if (!ascii) return string;
  for (char *byte = ascii; *byte; byte++)
    if ((unsigned char)*byte > 127) *byte = '?';
  string = json_string(ascii);
  free(ascii);
  return string;
}

json_t *option_to_json(const option_row *row, const void *values) {
  const void *field = (const char *)values + row->offset;
  switch (row->kind) {
  case OPTION_FLAG:
    return json_boolean(*(const bool *)field);
  case OPTION_TEXT: {
    const char *text = *(const char *const *)field;
    return text ? text_to_json(text, strlen(text)) : json_null();
  }
  case OPTION_PHRASE:
    return *(const char *)field ? text_to_json(field, strlen(field)) : json_null();
  case OPTION_CHOICE:
    return json_string(option_word(row, *(const int64_t *)field).text);
  case OPTION_DURATION:
  case OPTION_FRACTION: {
    const double real = *(const double *)field;
    if (isinf(real)) return json_string("none");
    if (real > 0 || (real == 0 && row->takes_zero)) return json_real(real);
    return row->words ? json_string(row->words) : json_null();
  }
  default: {
    const int64_t number = *(const int64_t *)field;
    if (number || !row->least) return json_integer(number);
    return row->words ? json_string(row->words) : json_null();
  }
  }
}

bool print_json(FILE *stream, json_t *value) {
  if (!value) errno = ENOMEM;
  /* Fifteen digits give back any decimal number that a user typed. */
  const bool printed = value && json_dumpf(value, stream, JSON_REAL_PRECISION(15)) == 0 && fputc('\n', stream) != EOF;
  json_decref(value);
  return printed;
}

json_t *ints_to_json(const int32_t *values, int32_t count) {
  json_t *array = json_array();
  int failed = 0;
  for (int32_t i = 0; i < count && !failed; i++) failed = json_array_append_new(array, json_integer(values[i]));
  return filled_or_null(array, failed);
}

json_t *seconds_to_json(double seconds) { return json_real(round(seconds * 1e9) / 1e9); }

#ifndef GCOLOR_BASE_ERROR_H
#define GCOLOR_BASE_ERROR_H

#include "gcolor.h"

/* `error` may be null. */
void describe_failure(gcolor_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds to the end of that description. */
void extend_failure(gcolor_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Yields `status`. A macro, so that static analysis sees that a failure is never GCOLOR_OK. */
#define FAIL(error, status, ...) (describe_failure(error, __VA_ARGS__), (gcolor_status)(status))
#define OUT_OF_MEMORY(error, task) FAIL(error, GCOLOR_NO_MEMORY, "out of memory while %s", task)

/* Passes a failure up from a function that owns nothing yet. */
#define TRY(call)                                                                                                      \
  do {                                                                                                                 \
    const gcolor_status tried = (call);                                                                                \
    if (tried != GCOLOR_OK) return tried;                                                                              \
  } while (0)

#endif

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void describe_failure(gcolor_error *error, const char *format, ...) {
  if (!error) return;
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
}

void extend_failure(gcolor_error *error, const char *format, ...) {
  if (!error) return;
  const size_t length = strlen(error->message);
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
  va_end(arguments);
}

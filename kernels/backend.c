#include "kernels/backend.h"

#include <stdarg.h>
#include <stdio.h>

void backend_note(const backend *device, const char *format, ...) {
  char text[sizeof(gcolor_error) + 32];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  device->note(device->user, text);
}

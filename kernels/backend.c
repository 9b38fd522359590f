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

gcolor_status open_backend(const backend *setup, backend **opened, gcolor_error *error) {
  if (setup->options->backend == BACKEND_CPU) return open_cpu_backend(setup, opened, error);
  if (setup->options->backend == BACKEND_GPU) return open_gpu_backend(setup, opened, error);
  gcolor_error reason;
  if (open_gpu_backend(setup, opened, &reason) == GCOLOR_OK) return GCOLOR_OK;
  backend_note(setup, "running on the CPU: %s", reason.message);
  return open_cpu_backend(setup, opened, error);
}

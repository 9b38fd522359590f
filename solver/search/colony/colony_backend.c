#include "solver/search/colony/colony.h"

#include "base/error.h"
#include "kernels/backend.h"

#include <stdio.h>

gcolor_status colony_open_backend(const gcolor_options *options, const colony_observer *observer, colony_report *report,
                                  backend **device, gcolor_error *error) {
  const backend setup = {.options = options, .report = report, .observer = *observer};
  if (options->backend == BACKEND_CPU) return open_cpu_backend(&setup, device, error);
  if (options->backend == BACKEND_GPU) return open_gpu_backend(&setup, device, error);
  gcolor_error reason;
  if (open_gpu_backend(&setup, device, &reason) == GCOLOR_OK) return GCOLOR_OK;
  char text[sizeof reason.message + 32];
  (void)snprintf(text, sizeof text, "running on the CPU: %s", reason.message);
  observer->note(observer->user, text);
  return open_cpu_backend(&setup, device, error);
}

void colony_close_backend(backend *device) {
  if (device) device->calls->close(device);
}

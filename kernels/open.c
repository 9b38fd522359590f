#include "kernels/backend.h"

gcolor_status open_backend(const backend *setup, backend **opened, gcolor_error *error) {
  if (setup->options->backend == BACKEND_CPU) return open_cpu_backend(setup, opened, error);
  if (setup->options->backend == BACKEND_GPU) return open_gpu_backend(setup, opened, error);
  gcolor_error reason;
  if (open_gpu_backend(setup, opened, &reason) == GCOLOR_OK) return GCOLOR_OK;
  backend_note(setup, "running on the CPU: %s", reason.message);
  return open_cpu_backend(setup, opened, error);
}

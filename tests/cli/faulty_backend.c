/* Linked into a twin of gcolor around the CPU backend, to show how a run meets faults that cannot be had on demand.
   Once the backend has run a generation, $GCOLOR_FAULT decides what the next one does: "device" fails as CUDA would;
   "stall" hears no signal until the file $GCOLOR_RELEASE exists, like a long launch. */
#include "base/error.h"
#include "kernels/backend.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

__typeof__(open_cpu_backend) __real_open_cpu_backend, __wrap_open_cpu_backend;

static const backend_calls *sound_calls;

static gcolor_status faulty_run(const colony_slab *colony, const generation_orders *orders, stop_request stop,
                                ant_outcome *outcomes, gcolor_error *error) {
  static int calls;
  const char *fault = getenv("GCOLOR_FAULT"), *release = getenv("GCOLOR_RELEASE");
  if (++calls == 2 && fault) {
    if (strcmp(fault, "device") == 0) return FAIL(error, GCOLOR_DEVICE_FAILED, "CUDA: an injected launch failure");
    (void)fputs("stalled\n", stderr);
    while (release && access(release, F_OK) != 0) usleep(10000);
  }
  return sound_calls->run_generation(colony, orders, stop, outcomes, error);
}

gcolor_status __wrap_open_cpu_backend(const backend *setup, backend **opened, gcolor_error *error) {
  static backend_calls faulty_calls;
  TRY(__real_open_cpu_backend(setup, opened, error));
  sound_calls = (*opened)->calls;
  faulty_calls = *sound_calls;
  faulty_calls.run_generation = faulty_run;
  (*opened)->calls = &faulty_calls;
  return GCOLOR_OK;
}

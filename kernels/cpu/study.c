#include "kernels/study.h"

#include <stdlib.h>

static gcolor_status time_malloc(backend *device, const heap_request *request, int32_t ants, heap_trial *trial,
                                 gcolor_error *error) {
  (void)error;
  int32_t starved = 0;
  const double began = clock_seconds();
#pragma omp parallel for num_threads(device->report->jobs) reduction(+ : starved)
  for (int32_t ant = 0; ant < ants; ant++) {
    void *volatile arrays[WORKSPACE_ARRAYS]; /* volatile, or the compiler would drop both calls */
    bool served = true;
    for (int32_t i = 0; i < request->calls; i++) {
      arrays[i] = malloc(request->bytes[i]);
      served &= arrays[i] != NULL;
    }
    for (int32_t i = 0; i < request->calls; i++) free(arrays[i]);
    starved += !served;
  }
  *trial = (heap_trial){clock_seconds() - began, starved};
  return GCOLOR_OK;
}

const study_calls cpu_study = {.time_malloc = time_malloc};

#include "kernels/cpu/kernels.h"

#include <omp.h>

void share_out(backend *device, uint32_t count,
               void (*work)(const extraction_view *, const void *order, uint32_t number), const extraction_view *view,
               const void *order, stop_request stop) {
  const double began = clock_seconds();
  work_meter meter = {.request = stop};
  bool stopped = false;
#pragma omp parallel for num_threads(device->report->jobs) schedule(dynamic)
  for (uint32_t number = 0; number < count; number++) {
    if (omp_get_thread_num() == 0 && poll_by_clock(&meter)) __atomic_store_n(&stopped, true, __ATOMIC_RELAXED);
    if (!__atomic_load_n(&stopped, __ATOMIC_RELAXED)) work(view, order, number);
  }
  device->report->seconds.search += clock_seconds() - began;
}

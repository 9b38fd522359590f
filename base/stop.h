/* How long work learns that it is no longer wanted. */
#ifndef GCOLOR_BASE_STOP_H
#define GCOLOR_BASE_STOP_H

#include "base/clock.h"

#include <stdbool.h>
#include <stdint.h>

/* `poll` gives whoever ordered the work a turn, on the thread that ordered it, and returns whether to stop. */
typedef struct {
  bool (*poll)(void *context);
  void *context;
} stop_request;

#define NEVER_STOP ((stop_request){0})

/* Keeps a tight loop from polling too often. It alone takes NEVER_STOP. Once `stopped`, it stays so. */
typedef struct {
  stop_request request;
  int64_t work, polled_at;
  bool stopped;
} work_meter;

static inline bool poll_every(work_meter *meter, int64_t interval) {
  if (meter->work - meter->polled_at >= interval && meter->request.poll && !meter->stopped) {
    meter->polled_at = meter->work;
    meter->stopped = meter->request.poll(meter->request.context);
  }
  return meter->stopped;
}

/* Counts more work, and polls once in a few milliseconds' worth. */
static inline bool poll_after(work_meter *meter, int64_t work) {
  meter->work += work;
  return poll_every(meter, 1 << 19);
}

/* For a loop that waits rather than works: polls once a millisecond. */
static inline bool poll_by_clock(work_meter *meter) {
  meter->work = (int64_t)(clock_seconds() * 1e6);
  return poll_every(meter, 1000);
}

#endif

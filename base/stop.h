/* How long work learns that it is no longer wanted. */
#ifndef GCOLOR_BASE_STOP_H
#define GCOLOR_BASE_STOP_H

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  bool (*asked)(void *context);
  void *context;
} stop_request;

#define NEVER_STOP ((stop_request){0})

/* Counts the steps of a tight loop, and asks only once in a few milliseconds' worth. It alone takes NEVER_STOP. */
typedef struct {
  stop_request request;
  int64_t work, asked_at;
  bool stopped;
} work_meter;

static inline bool meter_stops(work_meter *meter, int64_t work) {
  meter->work += work;
  if (meter->work - meter->asked_at >= 1 << 19 && meter->request.asked && !meter->stopped) {
    meter->asked_at = meter->work;
    meter->stopped = meter->request.asked(meter->request.context);
  }
  return meter->stopped;
}

#endif

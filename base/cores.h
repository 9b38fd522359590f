/* The host's cores: how many to use, and the threads that share a loop among them. */
#ifndef GCOLOR_BASE_CORES_H
#define GCOLOR_BASE_CORES_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_CORES = 1024 };

/* Those in the calling thread's affinity mask or, if OpenMP has narrowed that, in all its places. Fewer under a control
   group's quota, which is read once. */
int available_cores(void);

/* What the option "jobs" comes to. Zero takes the available cores, within OMP_NUM_THREADS and OMP_THREAD_LIMIT. */
int usable_cores(int64_t jobs);

/* For a loop of so many simple steps. Waking the other cores takes about as long as a quarter of a million. */
static inline int cores_for(int64_t jobs, int64_t steps) { return steps < 1 << 18 ? 1 : usable_cores(jobs); }

/* Takes the steps from `first` up to `end`. */
typedef int64_t loop_body(void *context, int64_t first, int64_t end);

typedef struct {
  int cores; /* at most, with the caller's: nothing may count on two stretches running at once */
  int64_t steps;
  int64_t stretch; /* the steps that a core takes at a time, in order; zero for one even share each */
  loop_body *body;
  void *context;
  void (*while_waiting)(void *context); /* null, or called again and again while the caller waits for the others */
} shared_loop;

/* Runs the loop on the calling thread and its workers, which start when first needed. Returns the sum of what the body
   returned, modulo 2^64. A loop within another runs on one core, and only the caller's may have one. */
int64_t share_loop(shared_loop loop);

static inline int64_t share_evenly(int cores, int64_t steps, loop_body *body, void *context) {
  return share_loop((shared_loop){.cores = cores, .steps = steps, .body = body, .context = context});
}

static inline int64_t share_by_stretches(int cores, int64_t steps, int64_t stretch, loop_body *body, void *context) {
  return share_loop((shared_loop){cores, steps, stretch, body, context, NULL});
}

/* Copies values, with `added` on top of each. */
void copy_on_cores(int64_t jobs, int32_t *to, const int32_t *from, int64_t count, int32_t added);

/* Within a loop's body: 0 on the caller's thread, and on the others a number of their own below the loop's `cores`. */
int own_core(void);

/* Starts the workers now. Returns how many of the cores, the caller's among them, have a thread. */
int summon_workers(int cores);

/* Ends the calling thread's workers, unless they are in a loop. Every public call and every thread that shares loops
   ends with this, so that a caller may fork or unload the library. */
void dismiss_workers(void);

/* While they are kept, dismiss_workers leaves them alone. A run keeps them during its callback, which may make any
   public call. Returns whether they were kept before. */
bool keep_workers(bool keeps);

/* Starts a thread that leaves signals to the program's own. Zero `stack_bytes` takes the system's default. False if
   there can be no more threads, which the caller must survive. */
bool start_thread(pthread_t *thread, size_t stack_bytes, void *(*run)(void *), void *argument);

#endif

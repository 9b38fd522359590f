/* Each thread that shares loops has a team of workers. It offers each worker a part, does its own, and then takes back
   the parts that have not been begun. So a loop never waits for a worker that has no core, or that could not start.

   OpenMP would not do inside a library: its runtime exits when a thread cannot start, and its threads belong to the
   whole program, which loses their data if we end them, and hangs after a fork if we do not. */
#include "base/clock.h"
#include "base/cores.h"
#include "base/tuning.h"

#include <assert.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Cores fetch cache lines in pairs. */
enum { APART = 128 };

typedef struct {
  shared_loop loop;
  int parts;
  alignas(APART) _Atomic int64_t next_step; /* of a loop that goes by stretches */
} running_loop;

/* Only the worker leaves WORKING, or enters it or ASLEEP. */
enum { IDLE, ASLEEP, OFFERED, WORKING, DISMISSED };

typedef struct {
  alignas(APART) _Atomic uint32_t state;
  int core;
  running_loop *running; /* the worker's to read, and `sum` its to write, only while it is WORKING */
  uint64_t sum;
  pthread_t thread;
} worker;

typedef struct {
  int cores;    /* the caller's, which is number 0 and no worker, and those that have one */
  bool is_full; /* a worker could not start, and no more are tried */
  worker *workers[MOST_CORES];
} worker_team;

static _Thread_local worker_team *own_team;
static _Thread_local bool is_team_kept;
static _Thread_local int core_number;
static _Thread_local bool is_in_loop;

int own_core(void) { return core_number; }

static uint64_t run_part(running_loop *running, int part) {
  const shared_loop loop = running->loop;
  if (!loop.stretch)
    return (uint64_t)loop.body(loop.context, loop.steps * part / running->parts,
                               loop.steps * (part + 1) / running->parts);
  uint64_t sum = 0;
  for (int64_t first; (first = atomic_fetch_add(&running->next_step, loop.stretch)) < loop.steps;)
    sum +=
        (uint64_t)loop.body(loop.context, first, loop.steps - first > loop.stretch ? first + loop.stretch : loop.steps);
  return sum;
}

static void spare_the_sibling_thread(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

/* One turn of a wait that began then. False once the wait is long enough to be worth a sleep. */
static bool linger(double began) {
  const double waited = clock_seconds() - began;
  if (waited < SPINNING_SECONDS)
    spare_the_sibling_thread();
  else if (waited < WAKEFUL_SECONDS)
    (void)sched_yield();
  return waited < WAKEFUL_SECONDS;
}

static bool change_state(worker *member, uint32_t from, uint32_t to) {
  return atomic_load(&member->state) == from && atomic_compare_exchange_strong(&member->state, &from, to);
}

/* False when dismissed. */
static bool accept_offer(worker *self) {
  for (double began = clock_seconds(); !change_state(self, OFFERED, WORKING);) {
    if (atomic_load(&self->state) == DISMISSED) return false;
    if (linger(began)) continue;
    (void)change_state(self, IDLE, ASLEEP);
    /* Returns at once in any other state. A worker that wakes too late for one loop stays up for the next. */
    (void)syscall(SYS_futex, &self->state, FUTEX_WAIT_PRIVATE, ASLEEP, NULL, NULL, 0);
    began = clock_seconds();
  }
  return true;
}

static void *work_until_dismissed(void *argument) {
  worker *self = argument;
  core_number = self->core;
  while (accept_offer(self)) {
    self->sum = run_part(self->running, self->core);
    atomic_store(&self->state, IDLE);
  }
  return NULL;
}

static void tell(worker *member, uint32_t state) {
  if (atomic_exchange(&member->state, state) == ASLEEP)
    (void)syscall(SYS_futex, &member->state, FUTEX_WAKE_PRIVATE, 1, NULL, NULL, 0);
}

/* Under `ulimit -v`, workers that start until one fails would leave no room for the graph. */
static bool has_addresses_for(int workers) {
  struct rlimit limit;
  return getrlimit(RLIMIT_AS, &limit) != 0 ||
         (rlim_t)workers * (WORKER_STACK_BYTES + MALLOC_ARENA_BYTES) <= limit.rlim_cur / WORKERS_PART_OF_ADDRESSES;
}

static bool add_worker(worker_team *team) {
  worker *member = has_addresses_for(team->cores) ? aligned_alloc(APART, sizeof *member) : NULL;
  if (!member) return false;
  *member = (worker){.state = IDLE, .core = team->cores};
  if (!start_thread(&member->thread, WORKER_STACK_BYTES, work_until_dismissed, member)) {
    free(member);
    return false;
  }
  team->workers[team->cores++] = member;
  return true;
}

int summon_workers(int cores) {
  if (cores <= 1 || is_in_loop) return 1;
  if (!own_team && (own_team = calloc(1, sizeof *own_team))) own_team->cores = 1;
  worker_team *team = own_team;
  if (!team) return 1;
  while (team->cores < cores && !team->is_full) team->is_full = team->cores == MOST_CORES || !add_worker(team);
  return team->cores < cores ? team->cores : cores;
}

bool keep_workers(bool keeps) {
  const bool was_kept = is_team_kept;
  is_team_kept = keeps;
  return was_kept;
}

void dismiss_workers(void) {
  worker_team *team = own_team;
  if (!team || is_in_loop || is_team_kept) return;
  for (int core = 1; core < team->cores; core++) tell(team->workers[core], DISMISSED);
  for (int core = 1; core < team->cores; core++) {
    (void)pthread_join(team->workers[core]->thread, NULL);
    free(team->workers[core]);
  }
  free(team);
  own_team = NULL;
}

static void await_worker(const worker *member, const shared_loop *loop) {
  if (atomic_load(&member->state) != WORKING) return;
  for (const double began = clock_seconds(); atomic_load(&member->state) == WORKING;) {
    if (loop->while_waiting) loop->while_waiting(loop->context);
    if (!linger(began)) (void)nanosleep(&(struct timespec){0, NAP_NANOSECONDS}, NULL);
  }
}

static uint64_t run_on_team(running_loop *running, worker *const *workers) {
  for (int core = 1; core < running->parts; core++) {
    workers[core]->running = running;
    tell(workers[core], OFFERED);
  }
  is_in_loop = true;
  uint64_t sum = run_part(running, 0);
  for (int core = 1; core < running->parts; core++)
    if (change_state(workers[core], OFFERED, IDLE)) workers[core]->sum = run_part(running, core);
  for (int core = 1; core < running->parts; core++) {
    await_worker(workers[core], &running->loop);
    sum += workers[core]->sum;
  }
  is_in_loop = false;
  return sum;
}

int64_t share_loop(shared_loop loop) {
  assert(core_number == 0);
  if (loop.steps <= 0) return 0;
  const int64_t most_parts = loop.stretch ? (loop.steps - 1) / loop.stretch + 1 : loop.steps;
  running_loop running = {.loop = loop,
                          .parts = summon_workers(most_parts < loop.cores ? (int)most_parts : loop.cores)};
  return (int64_t)(running.parts > 1 ? run_on_team(&running, own_team->workers) : run_part(&running, 0));
}

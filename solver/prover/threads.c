#include "solver/prover/threads.h"

#include "base/arrays.h"
#include "base/cores.h"
#include "base/tuning.h"
#include "solver/poll.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

enum { POLLS_PER_CLOCK_READING = 64 };

struct prover_threads {
  solver_run *run;
  prover_findings delivered;
  double created, seconds_in_turns;
  int64_t exchanges;
  int cores, count; /* without threads, the prover takes turns */
  pthread_t handles[MOST_PROVER_THREADS];

  atomic_bool is_ending;
  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t changed;
  prover *proofs;
  bool is_released; /* from the wait for the search's first step */
  double narrowing_seconds;
};

/* Zero where the clock fails, which costs only speed. */
static double thread_seconds(void) {
  struct timespec used = {0};
  (void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

/* On Linux, niceness belongs to a thread. */
static void give_way(void) {
  static _Thread_local unsigned polls;
  static _Thread_local int demotions;
  if (++polls % POLLS_PER_CLOCK_READING != 0 || demotions == MOST_DEMOTIONS ||
      thread_seconds() < (demotions + 1) * SECONDS_PER_DEMOTION)
    return;
  demotions++;
  const id_t self = (id_t)gettid();
  (void)setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + NICENESS_PER_DEMOTION);
}

static bool poll_in_turns(void *context) {
  const prover_threads *threads = context;
  return run_halting(threads->run).poll(threads->run);
}

static bool poll_on_thread(void *context) {
  prover_threads *threads = context;
  give_way();
  return atomic_load(&threads->is_ending);
}

static void wait_for_release(prover_threads *threads) {
  struct timespec start;
  (void)timespec_get(&start, TIME_UTC);
  start.tv_nsec += PROVER_HEAD_START_MS * 1000000L;
  start = (struct timespec){start.tv_sec + start.tv_nsec / 1000000000, start.tv_nsec % 1000000000};
  while (!threads->is_released && !atomic_load(&threads->is_ending) &&
         pthread_cond_timedwait(&threads->changed, &threads->lock, &start) == 0) {
  }
}

static void *prove_until_ended(void *context) {
  prover_threads *threads = context;
  pthread_mutex_lock(&threads->lock);
  wait_for_release(threads);
  while (!atomic_load(&threads->is_ending)) {
    proof_lane *lane = prover_assign(threads->proofs, threads->narrowing_seconds);
    if (!lane) {
      pthread_cond_wait(&threads->changed, &threads->lock);
      continue;
    }
    pthread_mutex_unlock(&threads->lock);
    const double before = thread_seconds();
    lane_work(lane);
    pthread_mutex_lock(&threads->lock);
    prover_debrief(threads->proofs, lane, thread_seconds() - before);
    pthread_cond_broadcast(&threads->changed);
  }
  pthread_mutex_unlock(&threads->lock);
  dismiss_workers();
  return NULL;
}

/* A GPU leaves the host's cores idle. A run that must be repeatable goes by nominal seconds, on any device. */
static double allow_narrowing(const prover_threads *threads) {
  const solver_run *run = threads->run;
  if (threads->count > 0 && run->result->search.on_gpu) return INFINITY;
  const bool is_counted = run->options.generations > 0;
  const double seconds =
      is_counted ? (double)threads->exchanges * NOMINAL_STEP_SECONDS : run_seconds(run) - threads->created;
  return EARLY_NARROWING_SHARE * fmin(seconds, EARLY_SECONDS) +
         NARROWING_SHARE * (is_counted ? 1 : threads->cores) * seconds;
}

/* They wait for the lock, and so for the prover. */
static void start_threads(prover_threads *threads) {
  const solver_run *run = threads->run;
  if (run->options.generations) return;
  const int wanted = smaller(threads->cores - 1, run->result->search.on_gpu ? MOST_PROVER_THREADS : 1);
  while (threads->count < wanted && start_thread(&threads->handles[threads->count], 0, prove_until_ended, threads))
    threads->count++;
}

static prover_means means_of(prover_threads *threads) {
  if (threads->count == 0) return (prover_means){.cores = 1, .stop = {poll_in_turns, threads}};
  const int spare_cores = threads->run->result->search.on_gpu ? threads->cores - threads->count : 1;
  return (prover_means){.is_patient = true, .cores = spare_cores, .stop = {poll_on_thread, threads}};
}

gcolor_status prover_threads_create(solver_run *run, const prover_task *task, prover_threads **threads,
                                    gcolor_error *error) {
  const char *const purpose = "starting the search for a proof";
  prover_threads *made = *threads = malloc(sizeof *made);
  if (!made) return OUT_OF_MEMORY(error, purpose);
  *made = (prover_threads){.run = run,
                           .delivered.clique = new_ints(task->colors),
                           .created = run_seconds(run),
                           .cores = usable_cores(run->options.jobs),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
  pthread_mutex_lock(&made->lock);
  start_threads(made);
  made->proofs = made->delivered.clique ? prover_create(task, means_of(made)) : NULL;
  made->narrowing_seconds = allow_narrowing(made);
  atomic_store(&made->is_ending, !made->proofs);
  pthread_mutex_unlock(&made->lock);
  return made->proofs ? GCOLOR_OK : OUT_OF_MEMORY(error, purpose);
}

void prover_threads_destroy(prover_threads *threads) {
  if (!threads) return;
  pthread_mutex_lock(&threads->lock);
  atomic_store(&threads->is_ending, true);
  pthread_cond_broadcast(&threads->changed);
  pthread_mutex_unlock(&threads->lock);
  for (int i = 0; i < threads->count; i++) pthread_join(threads->handles[i], NULL);
  pthread_cond_destroy(&threads->changed);
  pthread_mutex_destroy(&threads->lock);
  prover_destroy(threads->proofs);
  bound_release(&threads->delivered.bound);
  free(threads->delivered.clique);
  free(threads);
}

bool prover_threads_have_decided(prover_threads *threads, int32_t useless_above) {
  pthread_mutex_lock(&threads->lock);
  const bool has_decided = prover_has_decided(threads->proofs, useless_above);
  pthread_mutex_unlock(&threads->lock);
  return has_decided;
}

/* Where the run must be repeatable, a turn lasts until a step settles nothing. Otherwise it is a share of the time. */
static void take_turn(prover_threads *threads) {
  solver_run *run = threads->run;
  const bool is_counted = run->options.generations > 0;
  const double share = run->posed.items <= TINY_ITEMS ? TINY_PROVER_SHARE : PROVER_SHARE;
  for (bool goes_on = true; goes_on && !poll_in_turns(threads);) {
    const double before = run_seconds(run);
    if (!is_counted && threads->seconds_in_turns > share * (before - threads->created)) return;
    proof_lane *lane = prover_assign(threads->proofs, threads->narrowing_seconds);
    if (!lane) return;
    lane_work(lane);
    const double seconds = is_counted ? NOMINAL_STEP_SECONDS : run_seconds(run) - before;
    goes_on = prover_debrief(threads->proofs, lane, seconds) || !is_counted;
    threads->seconds_in_turns += seconds;
  }
}

const prover_findings *prover_threads_exchange(prover_threads *threads, int32_t bound) {
  threads->exchanges++;
  pthread_mutex_lock(&threads->lock);
  threads->narrowing_seconds = allow_narrowing(threads);
  threads->is_released = true;
  prover_learn(threads->proofs, bound);
  if (threads->count == 0)
    take_turn(threads);
  else if (prover_has_work(threads->proofs, threads->narrowing_seconds))
    pthread_cond_broadcast(&threads->changed);
  prover_collect(threads->proofs, &threads->delivered);
  pthread_mutex_unlock(&threads->lock);
  return &threads->delivered;
}

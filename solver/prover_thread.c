#include "solver/prover_thread.h"

#include "base/arrays.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* The thread starts after the first generation or this long, so that a quick colony has the cores to itself. */
static const double head_start_seconds = 0.2;

/* Most proofs come soon or never. After each so many seconds of its own, the thread lets a CPU colony go first by a
   few more steps of niceness, which cost it nothing where a core is spare. */
enum { SECONDS_PER_DEMOTION = 2, NICENESS_PER_DEMOTION = 2, MOST_DEMOTIONS = 4, POLLS_PER_CLOCK_READING = 64 };

struct sidecar {
  solver_run *run;
  const core_focus *focus;
  prover *proofs;
  prover_findings delivered;
  double created, seconds_in_turns;
  bool in_turns, started;
  pthread_t thread;
  int demotions; /* this and the next belong to the thread */
  unsigned polls;

  atomic_bool ending;
  pthread_mutex_t lock; /* guards the rest */
  pthread_cond_t changed;
  int32_t colors;
  prover_findings posted;
};

static void copy_findings(const sidecar *side, prover_findings *to, const prover_findings *from) {
  to->bound = from->bound;
  to->source = from->source;
  copy_ints(to->clique, from->clique, to->clique_size = from->clique_size);
  if (from->colors != to->colors) copy_ints(to->coloring, from->coloring, side->focus->graph->vertices);
  to->colors = from->colors;
}

/* On Linux, niceness belongs to a thread. A failure costs only speed. */
static void give_way(sidecar *side) {
  struct timespec used;
  if (side->demotions == MOST_DEMOTIONS || clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used) != 0 ||
      used.tv_sec / SECONDS_PER_DEMOTION <= side->demotions)
    return;
  side->demotions++;
  const id_t self = (id_t)gettid();
  (void)setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + NICENESS_PER_DEMOTION);
}

static bool prover_must_stop(void *context) {
  sidecar *side = context;
  if (side->in_turns) return run_halted(side->run);
  if (++side->polls % POLLS_PER_CLOCK_READING == 0) give_way(side);
  return atomic_load(&side->ending);
}

static void *prove_until_ended(void *context) {
  sidecar *side = context;
  pthread_mutex_lock(&side->lock);
  while (!atomic_load(&side->ending)) {
    const int32_t colors = side->colors;
    pthread_mutex_unlock(&side->lock);
    const bool busy = prover_step(side->proofs, colors, true);
    pthread_mutex_lock(&side->lock);
    copy_findings(side, &side->posted, prover_found(side->proofs));
    while (!busy && side->colors == colors && !atomic_load(&side->ending))
      pthread_cond_wait(&side->changed, &side->lock);
  }
  pthread_mutex_unlock(&side->lock);
  return NULL;
}

static void start_thread(sidecar *side) {
  if (side->in_turns || side->started) return;
  side->started = pthread_create(&side->thread, NULL, prove_until_ended, side) == 0;
  if (!side->started) side->in_turns = true;
}

gcolor_status sidecar_create(solver_run *run, const prover_task *task, sidecar **side, gcolor_error *error) {
  const int32_t vertices = task->focus->graph->vertices;
  sidecar *made = *side = malloc(sizeof *made);
  if (made) {
    *made = (sidecar){.run = run,
                      .focus = task->focus,
                      .proofs = prover_create(task, (stop_request){prover_must_stop, made}),
                      .created = run_seconds(run),
                      .in_turns = run->options.generations || run->options.jobs == 1,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .changed = PTHREAD_COND_INITIALIZER,
                      .colors = task->focus->colors};
    if (made->proofs && findings_create(&made->posted, task->colors, vertices) &&
        findings_create(&made->delivered, task->colors, vertices))
      return GCOLOR_OK;
  }
  sidecar_destroy(made);
  *side = NULL;
  return OUT_OF_MEMORY(error, "starting the search for a proof");
}

void sidecar_destroy(sidecar *side) {
  if (!side) return;
  pthread_mutex_lock(&side->lock);
  atomic_store(&side->ending, true);
  pthread_cond_signal(&side->changed);
  pthread_mutex_unlock(&side->lock);
  if (side->started) pthread_join(side->thread, NULL);
  pthread_cond_destroy(&side->changed);
  pthread_mutex_destroy(&side->lock);
  prover_destroy(side->proofs);
  findings_destroy(&side->posted);
  findings_destroy(&side->delivered);
  free(side);
}

bool sidecar_has_decided(sidecar *side, int32_t useless_above) {
  if (run_seconds(side->run) - side->created >= head_start_seconds) start_thread(side);
  pthread_mutex_lock(&side->lock);
  const prover_findings *found = &side->posted;
  const bool decided =
      found->colors > 0 || found->bound >= side->colors || (useless_above && found->bound > useless_above);
  pthread_mutex_unlock(&side->lock);
  return decided;
}

/* One step a generation where the run must be repeatable, and otherwise a quarter of the time. */
static void take_turn(sidecar *side) {
  solver_run *run = side->run;
  for (bool busy = true; busy && !run_halted(run);) {
    const double before = run_seconds(run);
    if (!run->options.generations && 4 * side->seconds_in_turns > before - side->created) return;
    busy = prover_step(side->proofs, side->focus->colors, false) && !run->options.generations;
    side->seconds_in_turns += run_seconds(run) - before;
  }
}

const prover_findings *sidecar_exchange(sidecar *side) {
  start_thread(side);
  if (side->in_turns) {
    take_turn(side);
    return prover_found(side->proofs);
  }
  pthread_mutex_lock(&side->lock);
  if (side->colors != side->focus->colors) pthread_cond_signal(&side->changed);
  side->colors = side->focus->colors;
  copy_findings(side, &side->delivered, &side->posted);
  pthread_mutex_unlock(&side->lock);
  return &side->delivered;
}

/* Runs one slice of capacitated tabu on a random problem. A call that fails aborts the test program. */
#ifndef GCOLOR_TESTS_CAPACITATED_TRIAL_H
#define GCOLOR_TESTS_CAPACITATED_TRIAL_H

#include "tests/support/trial.h"

typedef struct {
  int32_t vertices, percent, colors;
  int32_t heaviest, largest; /* weights and sizes are drawn up to these; a `heaviest` of 0 gives no weights */
  bool has_lists;
  uint32_t ants, work;
} capacitated_case;

typedef struct {
  capacitated_case given;
  gcolor_graph *graph;
  int32_t *weights, *sizes;
  uint32_t *forbidden;
  capacitated_order *orders; /* with windows, prices and tenures that vary from ant to ant */
  capacitated_outcome *outcomes;
  uint16_t *colorings, *records; /* [ant][vertex] */
} capacitated_trial;

capacitated_trial capacitated_trial_open(capacitated_case given);
void capacitated_trial_run(capacitated_trial *run, bool on_gpu, size_t shared_limit);
void capacitated_trial_close(capacitated_trial *run);

/* Whether the outcomes, records and last colorings are the same. */
bool capacitated_trials_agree(const capacitated_trial *a, const capacitated_trial *b);

#endif

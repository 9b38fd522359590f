#include "solver/result.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

int32_t gcolor_result_items(const gcolor_result *result) { return result->items; }
int32_t gcolor_result_colors(const gcolor_result *result) { return result->colors; }
const int32_t *gcolor_result_coloring(const gcolor_result *result) { return result->coloring; }
int32_t gcolor_result_lower_bound(const gcolor_result *result) { return result->lower_bound; }
double gcolor_result_seconds(const gcolor_result *result) { return result->seconds; }
const char *gcolor_result_note(const gcolor_result *result) { return result->note; }

int64_t gcolor_result_clashes(const gcolor_result *result) { return result->clashes; }
int64_t gcolor_result_clash_bound(const gcolor_result *result) { return result->clash_bound; }
int gcolor_result_is_balanced(const gcolor_result *result) { return result->is_even; }

/* Uneven classes do not count against the fewest colors. */
int gcolor_result_is_optimal(const gcolor_result *result) {
  if (result->items > 0 && result->colors == 0) return false;
  if (!result->slots) return result->colors == result->lower_bound;
  return result->clashes == result->clash_bound && (!result->wants_balance || result->is_even || !result->items);
}

const int64_t *gcolor_result_loads(const gcolor_result *result, int32_t *slots) {
  *slots = result->loads ? result->slots : 0;
  return result->loads;
}

const char *gcolor_result_bound_source(const gcolor_result *result) {
  return bound_source_names[result->certificate.source];
}

const int32_t *gcolor_result_clique(const gcolor_result *result, int32_t *size) {
  *size = result->clique_size;
  return result->clique;
}

const char *gcolor_result_stop(const gcolor_result *result) {
  static const char *const names[] = {[STOP_RUNNING] = "running",   [STOP_OPTIMAL] = "optimal",
                                      [STOP_TARGET] = "target",     [STOP_IMPOSSIBLE] = "impossible",
                                      [STOP_TIME] = "time",         [STOP_GENERATIONS] = "generations",
                                      [STOP_SIGNAL] = "signal",     [STOP_ERROR] = "error",
                                      [STOP_PATIENCE] = "patience", [STOP_STALLED] = "stalled"};
  return names[result->stop];
}

const gcolor_milestone *gcolor_result_history(const gcolor_result *result, int32_t *count) {
  *count = (int32_t)result->history.count;
  return result->history.data;
}

static device_info processor;
static void describe_processor(void) { cpu_describe(&processor); }

/* A run that needed no search has opened no device, and is named after the processor. */
const char *gcolor_result_device(const gcolor_result *result) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (result->search.device[0]) return result->search.device;
  pthread_once(&once, describe_processor);
  return processor.name;
}

double gcolor_result_statistic(const gcolor_result *result, const char *name) {
  const search_report *search = &result->search;
  const struct {
    const char *name;
    double value;
  } statistics[] = {{"on_gpu", search->on_gpu},
                    {"threads", (double)search->threads},
                    {"lanes", search->lanes},
                    {"generations", (double)search->generations},
                    {"moves", (double)search->moves},
                    {"workspace_bytes", (double)search->workspace_bytes},
                    {"heap_bytes", (double)search->heap_bytes},
                    {"seconds_to_best", result->to_best},
                    {"context_seconds", search->seconds.context},
                    {"module_seconds", search->seconds.module},
                    {"allocate_seconds", search->seconds.allocate},
                    {"transfer_seconds", search->seconds.transfer},
                    {"build_seconds", search->seconds.build},
                    {"search_seconds", search->seconds.search}};
  for (size_t i = 0; name && i < sizeof statistics / sizeof *statistics; i++)
    if (strcmp(statistics[i].name, name) == 0) return statistics[i].value;
  return NAN;
}

void gcolor_result_destroy(gcolor_result *result) {
  if (!result) return;
  free(result->coloring);
  bound_release(&result->certificate);
  free(result->clique);
  free(result->loads);
  free(result->history.data);
  free(result);
}

#include "solver/result.h"

#include <stdlib.h>

int32_t gcolor_result_items(const gcolor_result *result) { return result->items; }
int32_t gcolor_result_colors(const gcolor_result *result) { return result->colors; }
const int32_t *gcolor_result_coloring(const gcolor_result *result) { return result->coloring; }
int32_t gcolor_result_lower_bound(const gcolor_result *result) { return result->lower_bound; }
double gcolor_result_seconds(const gcolor_result *result) { return result->seconds; }
const char *gcolor_result_note(const gcolor_result *result) { return result->note; }

int64_t gcolor_result_clashes(const gcolor_result *result) { return result->clashes; }
int64_t gcolor_result_clash_bound(const gcolor_result *result) { return result->clash_bound; }
int gcolor_result_is_balanced(const gcolor_result *result) { return result->is_even; }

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

void gcolor_result_destroy(gcolor_result *result) {
  if (!result) return;
  free(result->coloring);
  bound_release(&result->certificate);
  free(result->clique);
  free(result->loads);
  free(result);
}

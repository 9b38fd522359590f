#include "solver/bound/fractional/contraction.h"

#include "base/arrays.h"

bool contraction_create(const gcolor_graph *graph, contraction *contracted) {
  const int32_t n = graph->vertices, words = words_for_row(n);
  *contracted = (contraction){.vertices = n,
                              .words = words,
                              .leader = new_ints(n),
                              .rows = new_array((int64_t)n * words, sizeof(uint64_t)),
                              .pristine = new_array((int64_t)n * words, sizeof(uint64_t))};
  if (!contracted->leader || !contracted->rows || !contracted->pristine) return false;
  for (int32_t v = 0; v < n; v++)
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);)
      set_bit(contracted->pristine + (int64_t)v * words, u.vertex);
  contraction_decide(contracted, NULL, 0);
  return true;
}

void contraction_destroy(contraction *contracted) {
  free(contracted->leader);
  free(contracted->rows);
  free(contracted->pristine);
}

static void join(contraction *contracted, int32_t u, int32_t v) {
  set_bit(contracted_row(contracted, u), v);
  set_bit(contracted_row(contracted, v), u);
}

static void merge(contraction *contracted, int32_t kept, int32_t merged) {
  for (int32_t v = 0; v < contracted->vertices; v++) {
    if (contracted->leader[v] == merged) contracted->leader[v] = kept;
    if (has_bit(contracted_row(contracted, merged), v)) join(contracted, kept, v);
  }
}

void contraction_decide(contraction *contracted, const pair_decision *decisions, int32_t count) {
  memcpy(contracted->rows, contracted->pristine,
         (size_t)contracted->vertices * (size_t)contracted->words * sizeof *contracted->rows);
  for (int32_t v = 0; v < contracted->vertices; v++) contracted->leader[v] = v;
  for (int32_t i = 0; i < count; i++)
    (decisions[i].are_alike ? merge : join)(contracted, decisions[i].u, decisions[i].v);
}

bool heeds_decisions(const uint64_t *set, const pair_decision *decisions, int32_t count) {
  for (int32_t i = count; i-- > 0;) {
    const bool has_u = has_bit(set, decisions[i].u), has_v = has_bit(set, decisions[i].v);
    if (decisions[i].are_alike ? has_u != has_v : has_u && has_v) return false;
  }
  return true;
}

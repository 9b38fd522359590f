#include "solver/bound/fractional/weighted.h"

#include "base/arrays.h"

bool weighted_create(int32_t most_vertices, weighted_graph *graph) {
  *graph = (weighted_graph){.weights = new_ints(most_vertices),
                            .leader = new_ints(most_vertices),
                            .place = new_ints(most_vertices),
                            .rows = new_array((int64_t)most_vertices * words_for_row(most_vertices), sizeof(uint64_t)),
                            .keys = new_array(most_vertices, sizeof *graph->keys)};
  return graph->weights && graph->leader && graph->place && graph->rows && graph->keys;
}

void weighted_destroy(weighted_graph *graph) {
  free(graph->weights);
  free(graph->leader);
  free(graph->place);
  free(graph->rows);
  free(graph->keys);
}

static int higher_key_first(const void *left, const void *right) {
  const int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
  return (a < b) - (a > b);
}

static void rank_leaders(weighted_graph *graph, const contraction *contracted, const int32_t *weights) {
  const int32_t n = contracted->vertices;
  int32_t *sums = graph->place;
  fill_ints(sums, n, 0);
  for (int32_t v = 0; v < n; v++) sums[contracted->leader[v]] += weights[v];
  graph->vertices = 0;
  for (int32_t v = 0; v < n; v++)
    if (sums[v] > 0) graph->keys[graph->vertices++] = (int64_t)sums[v] * n + v;
  qsort(graph->keys, (size_t)graph->vertices, sizeof *graph->keys, higher_key_first);
  fill_ints(graph->place, n, -1);
  graph->total = 0;
  for (int32_t i = 0; i < graph->vertices; i++) {
    graph->total += graph->weights[i] = (int32_t)(graph->keys[i] / n);
    graph->place[graph->leader[i] = (int32_t)(graph->keys[i] % n)] = i;
  }
}

void weighted_fill(weighted_graph *graph, const contraction *contracted, const int32_t *weights, work_meter *meter) {
  rank_leaders(graph, contracted, weights);
  const int32_t n = graph->vertices, words = graph->words = (n + 63) / 64;
  for (int32_t i = 0; i < n; i++) {
    const uint64_t *row = contracted_row(contracted, graph->leader[i]);
    for (int32_t word = 0; word < words; word++) {
      uint64_t joined = 0;
      for (int32_t j = smaller(n, 64 * word + 64); j-- > 64 * word;)
        joined = 2 * joined + has_bit(row, graph->leader[j]);
      graph->rows[(int64_t)i * words + word] = joined;
    }
  }
  meter->work += (int64_t)n * (n + 100);
}

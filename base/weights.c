#include "base/weights.h"

#include "base/arrays.h"

#include <inttypes.h>

enum { UNWEIGHED = -1 };

static const char *const task = "storing the weights";

/* Where `other` stands among the graph's neighbors as one of `vertex`. */
static int64_t place_of(const gcolor_graph *graph, int32_t vertex, int32_t other) {
  const int64_t first = graph->first[vertex];
  return first + count_below(graph->neighbors + first, graph_degree(graph, vertex), other);
}

static bool is_edge(const gcolor_graph *graph, int32_t u, int32_t v) {
  return u >= 0 && u < graph->vertices && v >= 0 && v < graph->vertices && graph_adjacent(graph, u, v);
}

/* A weight goes only to the end that it was given from, which tells a repeat from an edge's other direction. */
static weighing enter_pairs(const gcolor_graph *graph, weighted_pairs pairs, int32_t *weights) {
  weighing outcome = {.refused = -1};
  for (int64_t i = 0; i < pairs.count; i++) {
    const int32_t u = pairs.ends[2 * i], v = pairs.ends[2 * i + 1];
    if (u == v) continue;
    if (!is_edge(graph, u, v)) return (weighing){.refused = i, .known_weight = -1};
    const int64_t place = place_of(graph, u, v);
    const int32_t known = larger(weights[place], weights[place_of(graph, v, u)]);
    if (known != UNWEIGHED && known != pairs.weights[i]) return (weighing){.refused = i, .known_weight = known};
    if (weights[place] != UNWEIGHED && !outcome.repeats++) outcome.first_repeat = i;
    weights[place] = pairs.weights[i];
  }
  return outcome;
}

static void mirror_weights(const gcolor_graph *graph, int32_t *weights) {
  for (int32_t u = 0; u < graph->vertices; u++)
    for (int64_t i = graph->first[u]; i < graph->first[u + 1]; i++) {
      if (weights[i] != UNWEIGHED) continue;
      const int32_t mirrored = weights[place_of(graph, graph->neighbors[i], u)];
      weights[i] = mirrored == UNWEIGHED ? 1 : mirrored;
    }
}

gcolor_status graph_weigh(gcolor_graph *graph, weighted_pairs pairs, weighing *outcome, gcolor_error *error) {
  TRY(graph_make_lists(graph, error));
  int32_t *weights = new_ints(2 * graph->edges);
  if (!weights) return OUT_OF_MEMORY(error, task);
  fill_ints(weights, 2 * graph->edges, UNWEIGHED);
  *outcome = enter_pairs(graph, pairs, weights);
  if (outcome->refused >= 0) {
    free(weights);
    return GCOLOR_OK;
  }
  mirror_weights(graph, weights);
  free(graph->weights);
  graph->weights = weights;
  return GCOLOR_OK;
}

gcolor_status graph_without_weightless(const gcolor_graph *graph, gcolor_graph **copy, gcolor_error *error) {
  gcolor_graph *made = graph_allocate(graph->vertices, 2 * graph->edges);
  if (made) made->weights = new_ints(2 * graph->edges);
  if (!made || !made->weights) {
    gcolor_graph_destroy(made);
    return OUT_OF_MEMORY(error, task);
  }
  int64_t kept = 0;
  for (int32_t v = 0; v < graph->vertices; v++) {
    const int32_t *weight = graph->weights + graph->first[v];
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u); weight++) {
      if (*weight == 0) continue;
      made->neighbors[kept] = u.vertex;
      made->weights[kept++] = *weight;
    }
    made->first[v + 1] = kept;
  }
  return graph_finish(made, copy, error);
}

gcolor_status gcolor_graph_set_weights(gcolor_graph *graph, int64_t count, const int32_t *ends, const int32_t *weights,
                                       gcolor_error *error) {
  if (graph->columns)
    return FAIL(error, GCOLOR_BAD_INPUT, "a matrix takes no weights: two columns weigh the rows that they share");
  if (count < 0) return FAIL(error, GCOLOR_BAD_INPUT, "the number of weights is %" PRId64 ", which is below 0", count);
  if (count > 0 && (!ends || !weights)) return FAIL(error, GCOLOR_BAD_INPUT, "the array of edges or weights is null");
  for (int64_t i = 0; i < count; i++)
    if (weights[i] < 0) return FAIL(error, GCOLOR_BAD_INPUT, "edge %" PRId64 ": weight %d is below 0", i, weights[i]);
  weighing outcome;
  TRY(graph_weigh(graph, (weighted_pairs){count, ends, weights}, &outcome, error));
  const int64_t i = outcome.refused;
  if (i < 0 || i >= count) return GCOLOR_OK;
  if (outcome.known_weight < 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "edge %" PRId64 ": the graph does not join %d and %d", i, ends[2 * i],
                ends[2 * i + 1]);
  return FAIL(error, GCOLOR_BAD_INPUT,
              "edge %" PRId64 " repeats an earlier one, and is given weight %d after weight %d", i, weights[i],
              outcome.known_weight);
}

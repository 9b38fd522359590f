#include "solver/bound/sat/clique_cover.h"

#include "base/arrays.h"
#include "base/tuning.h"

typedef struct clique_candidate {
  int32_t vertex, score;
} candidate;

bool clique_cover_create(const gcolor_graph *graph, vertex_set left_out, clique_cover *cover) {
  *cover = (clique_cover){.graph = graph,
                          .open = new_array(graph->words, sizeof *cover->open),
                          .covered = new_array(2 * graph->edges, sizeof *cover->covered),
                          .candidates = new_array(graph->vertices, sizeof *cover->candidates),
                          .members = new_ints(graph->vertices)};
  if (!cover->open || !cover->covered || !cover->candidates || !cover->members) return false;
  fill_bits(cover->open, graph->vertices);
  for (int32_t i = 0; i < left_out.size; i++) clear_bit(cover->open, left_out.members[i]);
  return true;
}

void clique_cover_destroy(clique_cover *cover) {
  free(cover->open);
  free(cover->covered);
  free(cover->candidates);
  free(cover->members);
}

static int higher_score_first(const void *left, const void *right) {
  const candidate *a = left, *b = right;
  return a->score != b->score ? b->score - a->score : a->vertex - b->vertex;
}

/* Grows a clique from an edge, the best connected of the common neighbors first. */
static vertex_set grow_clique(clique_cover *cover, int32_t u, int32_t v) {
  const gcolor_graph *graph = cover->graph;
  int32_t count = 0, size = 0;
  for (int64_t i = graph->first[u]; i < graph->first[u + 1]; i++)
    if (has_bit(cover->open, graph->neighbors[i]) && graph_adjacent(graph, v, graph->neighbors[i]))
      cover->candidates[count++] = (candidate){graph->neighbors[i], 0};
  cover->work += graph_degree(graph, u) + (int64_t)count * count;
  for (int32_t i = 0; i < smaller(count, MOST_RANKED_CANDIDATES); i++)
    for (int32_t j = 0; j < i; j++) {
      const bool joined = graph_adjacent(graph, cover->candidates[i].vertex, cover->candidates[j].vertex);
      cover->candidates[i].score += joined;
      cover->candidates[j].score += joined;
    }
  qsort(cover->candidates, (size_t)count, sizeof *cover->candidates, higher_score_first);
  for (int32_t i = 0; i < count; i++) {
    int32_t joined = 0;
    while (joined < size && graph_adjacent(graph, cover->candidates[i].vertex, cover->members[joined])) joined++;
    if (joined == size) cover->members[size++] = cover->candidates[i].vertex;
  }
  cover->members[size++] = u;
  cover->members[size++] = v;
  for (int32_t i = 0; i < size; i++) {
    const int64_t row = graph->first[cover->members[i]];
    const int32_t degree = graph_degree(graph, cover->members[i]);
    for (int32_t j = 0; j < size; j++)
      if (j != i) cover->covered[row + count_below(graph->neighbors + row, degree, cover->members[j])] = true;
  }
  return (vertex_set){cover->members, size};
}

vertex_set clique_cover_next(clique_cover *cover) {
  const gcolor_graph *graph = cover->graph;
  for (; cover->edge < 2 * graph->edges; cover->edge++) {
    while (graph->first[cover->vertex + 1] <= cover->edge) cover->vertex++;
    const int32_t other = graph->neighbors[cover->edge];
    if (!cover->covered[cover->edge] && has_bit(cover->open, cover->vertex) && has_bit(cover->open, other))
      return grow_clique(cover, cover->vertex, other);
  }
  return (vertex_set){0};
}

#include "solver/bound/fractional/heavy_walk.h"

#include "base/arrays.h"
#include "base/random.h"
#include "base/tuning.h"

/* The loops take 32 vertices at a time. Those past the last may never enter. */
static int32_t padded(int32_t vertices) { return (vertices + 31) / 32 * 32; }

bool heavy_walk_create(const weighted_graph *graph, int32_t most_vertices, heavy_walk *walk) {
  *walk = (heavy_walk){.graph = graph,
                       .gains = new_ints(padded(most_vertices)),
                       .free_from = new_ints(padded(most_vertices)),
                       .members = new_ints(most_vertices),
                       .best = new_ints(most_vertices)};
  return walk->gains && walk->free_from && walk->members && walk->best;
}

void heavy_walk_destroy(heavy_walk *walk) {
  free(walk->gains);
  free(walk->free_from);
  free(walk->members);
  free(walk->best);
}

int32_t heavy_walk_draw(heavy_walk *walk, int32_t limit) {
  return (int32_t)((uint64_t)step_noise(0, walk->draws++) * (uint64_t)limit >> 32);
}

static void add_to_neighbors(heavy_walk *walk, int32_t vertex, int32_t gain) {
  const uint64_t *row = weighted_row(walk->graph, vertex);
  const int32_t end = padded(walk->graph->vertices);
  for (int32_t first = 0; first < end; first += 32) {
    const uint32_t joined = (uint32_t)(row[first / 64] >> first % 64);
    int32_t *gains = walk->gains + first;
#pragma omp simd
    for (uint32_t i = 0; i < 32; i++) gains[i] += -(int32_t)(joined >> i & 1) & gain;
  }
}

static void force_in(heavy_walk *walk, int32_t vertex, int32_t move) {
  const int32_t *weights = walk->graph->weights;
  const uint64_t *row = weighted_row(walk->graph, vertex);
  walk->weight += walk->gains[vertex];
  for (int32_t i = walk->size; i-- > 0;) {
    const int32_t member = walk->members[i];
    if (!has_bit(row, member)) continue;
    walk->members[i] = walk->members[--walk->size];
    walk->free_from[member] = move + LEAST_WALK_TENURE + heavy_walk_draw(walk, WALK_TENURES);
    add_to_neighbors(walk, member, weights[member]);
  }
  walk->members[walk->size++] = vertex;
  walk->free_from[vertex] = INT32_MAX;
  add_to_neighbors(walk, vertex, -weights[vertex]);
}

/* The first of the best from a random place on, or -1 if no vertex may enter. */
static int32_t choose_entrant(heavy_walk *walk, int32_t move) {
  const int32_t end = padded(walk->graph->vertices), *gains = walk->gains, *free_from = walk->free_from;
  int32_t most = INT32_MIN;
#pragma omp simd reduction(max : most)
  for (int32_t v = 0; v < end; v++) {
    const int32_t gain = gains[v];
    most = larger(most, free_from[v] <= move ? gain : INT32_MIN);
  }
  if (most == INT32_MIN) return -1;
  const int32_t from = heavy_walk_draw(walk, end);
  int32_t nearest = INT32_MAX;
#pragma omp simd reduction(min : nearest)
  for (int32_t v = 0; v < end; v++)
    nearest = smaller(nearest, ((gains[v] == most) & (free_from[v] <= move)) ? v + (v < from ? end : 0) : INT32_MAX);
  return nearest % end;
}

VECTORIZED void heavy_walk_run(heavy_walk *walk, vertex_set start, work_meter *meter) {
  const int32_t n = walk->graph->vertices;
  copy_ints(walk->gains, walk->graph->weights, n);
  fill_ints(walk->free_from, n, 0);
  fill_ints(walk->free_from + n, padded(n) - n, INT32_MAX);
  walk->size = walk->weight = 0;
  for (int32_t i = 0; i < start.size; i++) force_in(walk, start.members[i], 0);
  copy_ints(walk->best, walk->members, walk->best_size = walk->size);
  walk->best_weight = walk->weight;
  int32_t move = 0, entrant = heavy_walk_draw(walk, n);
  if (walk->free_from[entrant] > 0) entrant = -1;
  for (int32_t last_gain = 0; move <= last_gain + MOVES_PER_MEMBER * walk->best_size; move++) {
    if (entrant >= 0) force_in(walk, entrant, move);
    if (walk->weight > walk->best_weight) {
      copy_ints(walk->best, walk->members, walk->best_size = walk->size);
      walk->best_weight = walk->weight;
      last_gain = move;
    }
    entrant = choose_entrant(walk, move);
  }
  poll_after(meter, (int64_t)(move + start.size) * (60 + n / 3));
}

/* Two vertices get the same color only once all their common neighbors have one. So a vertex that is to be colored sees
   no color twice, and could only become the end of a two-colored path. Each neighbor keeps the colors that would make
   it one as a set of bits, and nothing lists the neighbors of neighbors. The sets hold one batch of colors, and a
   vertex that can take none of them waits for the next. */
#include "solver/star/greedy.h"

#include "base/arrays.h"
#include "solver/star/tuning.h"

typedef struct {
  const gcolor_graph *graph;
  greedy_plan plan;
  int32_t *coloring; /* 0 for none yet */
  int32_t *waiting;
  int32_t words, lowest; /* of a set; the color of its bit 0 */
  /* What a vertex denies to its neighbors. While it has no color, those that it sees. Then its own, and those of the
     centers of the stars in which it is a leaf. */
  uint64_t *denied;
  uint64_t *seen; /* two sets for each vertex: the colors of its neighbors, and those that they repeat */
  work_meter meter;
} greedy;

static uint64_t *denied_by(const greedy *state, int32_t v) { return state->denied + (int64_t)v * state->words; }

/* Zero if the batch has none for v. */
static int32_t lowest_open_color(greedy *state, int32_t v) {
  for (int32_t word = 0; word < state->words; word++) {
    uint64_t open = UINT64_MAX;
    int32_t visited = 0;
    for (neighbor_cursor u = neighbors_of(state->graph, v); open && next_neighbor(&u); visited++)
      open &= ~denied_by(state, u.vertex)[word];
    state->meter.work += 8 + visited;
    if (open) return state->lowest + 64 * word + __builtin_ctzll(open);
  }
  return 0;
}

static int32_t first_leaf(greedy *state, int32_t center, int32_t color) {
  neighbor_cursor u = neighbors_of(state->graph, center);
  while (next_neighbor(&u) && state->coloring[u.vertex] != color) state->meter.work++;
  return u.vertex;
}

static void give_color(greedy *state, int32_t v, int32_t color) {
  const int32_t bit = color - state->lowest;
  if (!state->plan.at_distance_2) memset(denied_by(state, v), 0, (size_t)state->words * sizeof *state->denied);
  set_bit(denied_by(state, v), bit);
  for (neighbor_cursor u = neighbors_of(state->graph, v); next_neighbor(&u);) {
    uint64_t *seen = state->seen + 2 * (int64_t)u.vertex * state->words, *repeated = seen + state->words;
    const int32_t theirs = state->coloring[u.vertex];
    if (theirs == 0 || state->plan.at_distance_2) set_bit(denied_by(state, u.vertex), bit);
    if (theirs >= state->lowest && has_bit(seen, bit)) {
      set_bit(denied_by(state, v), theirs - state->lowest);
      if (!has_bit(repeated, bit))
        set_bit(denied_by(state, first_leaf(state, u.vertex, color)), theirs - state->lowest);
      set_bit(repeated, bit);
    }
    set_bit(seen, bit);
  }
  state->coloring[v] = color;
  state->meter.work += graph_degree(state->graph, v);
}

/* Returns how many vertices still wait, or -1 on giving up. */
static int32_t color_batch(greedy *state, const int32_t *vertices, int32_t count) {
  const int32_t next_batch = state->lowest + 64 * state->words;
  int32_t left = 0;
  for (int32_t i = 0; i < count; i++) {
    graph_prefetch(state->graph, vertices, count, i, 1);
    const int32_t color = lowest_open_color(state, vertices[i]);
    if ((color ? color : next_batch) > state->plan.most_colors || poll_after(&state->meter, 0)) return -1;
    if (color)
      give_color(state, vertices[i], color);
    else
      state->waiting[left++] = vertices[i];
  }
  return left;
}

static gcolor_status color_in_batches(greedy *state, int32_t *colors, gcolor_error *error) {
  const int32_t n = state->graph->vertices;
  const int64_t cells = (int64_t)n * state->words;
  state->denied = new_array(3 * cells, sizeof *state->denied);
  state->waiting = new_ints(n);
  const bool ready = state->denied && state->waiting;
  int32_t left = -1;
  if (ready) {
    state->seen = state->denied + cells;
    fill_ints(state->coloring, n, 0);
    left = color_batch(state, state->plan.order, n);
  }
  while (left > 0) {
    memset(state->denied, 0, 3 * (size_t)cells * sizeof *state->denied);
    state->meter.work += cells;
    state->lowest += 64 * state->words;
    left = color_batch(state, state->waiting, left);
  }
  *colors = left == 0 ? highest_of(state->coloring, n) : 0;
  free(state->denied);
  free(state->waiting);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, "coloring greedily");
}

/* Most graphs need only one word of colors, and the others soon show it. */
gcolor_status star_greedy(const gcolor_graph *graph, greedy_plan plan, stop_request stop, int32_t *coloring,
                          int32_t *colors, gcolor_error *error) {
  greedy state = {graph, plan, coloring, .words = 1, .lowest = 1, .meter = {.request = stop}};
  state.plan.most_colors = smaller(plan.most_colors, 64);
  TRY(color_in_batches(&state, colors, error));
  if (*colors > 0 || plan.most_colors <= 64 || state.meter.stopped) return GCOLOR_OK;
  state.plan = plan;
  state.words = smaller(STAR_BATCH_WORDS, 1 + (int32_t)(graph->edges / graph->vertices));
  return color_in_batches(&state, colors, error);
}

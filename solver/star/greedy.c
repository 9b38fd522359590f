/* Two vertices get the same color only once all their common neighbors have one. So a vertex that is to be colored sees
   no color twice, and could only become the end of a two-colored path. Each neighbor keeps the colors that would make
   it one as a set of bits, and nothing lists the neighbors of neighbors. The sets hold one batch of colors, and a
   vertex that can take none of them waits for the next. */
#include "solver/star/greedy.h"

#include "base/arrays.h"
#include "solver/star/tuning.h"

/* The words of a vertex's record: its color, 0 for none yet, and then three sets. They lie together since a large
   graph's time goes into fetching them. */
enum {
  /* What it denies to its neighbors. While it has no color, those that it sees. Then its own, and those of the centers
     of the stars in which it is a leaf. */
  DENIED,
  SEEN,     /* among its neighbors */
  REPEATED, /* seen more than once */
  SETS
};

typedef struct {
  const gcolor_graph *graph;
  greedy_plan plan;
  int32_t *coloring; /* as in the records, but dense, for scanning */
  int32_t *waiting;
  int32_t words, lowest; /* of a set; the color of its bit 0 */
  uint64_t *records;
  work_meter meter;
} greedy;

static uint64_t *record_of(const greedy *state, int32_t v) {
  return state->records + (int64_t)v * (1 + SETS * state->words);
}
static int32_t color_of(const greedy *state, int32_t v) { return (int32_t)record_of(state, v)[0]; }
static uint64_t *set_of(const greedy *state, int32_t v, int64_t set) {
  return record_of(state, v) + 1 + set * state->words;
}

/* Zero if the batch has none for v. */
static int32_t lowest_open_color(greedy *state, int32_t v) {
  for (int32_t word = 0; word < state->words; word++) {
    uint64_t open = UINT64_MAX;
    int32_t visited = 0;
    for (neighbor_cursor u = neighbors_of(state->graph, v); open && next_neighbor(&u); visited++)
      open &= ~set_of(state, u.vertex, DENIED)[word];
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
  uint64_t *denied = set_of(state, v, DENIED);
  if (!state->plan.at_distance_2) memset(denied, 0, (size_t)state->words * sizeof *denied);
  set_bit(denied, bit);
  for (neighbor_cursor u = neighbors_of(state->graph, v); next_neighbor(&u);) {
    uint64_t *seen = set_of(state, u.vertex, SEEN), *repeated = set_of(state, u.vertex, REPEATED);
    const int32_t theirs = color_of(state, u.vertex), their_bit = theirs - state->lowest;
    if (theirs == 0 || state->plan.at_distance_2) set_bit(set_of(state, u.vertex, DENIED), bit);
    if (their_bit >= 0 && has_bit(seen, bit)) {
      set_bit(denied, their_bit);
      if (!has_bit(repeated, bit)) set_bit(set_of(state, first_leaf(state, u.vertex, color), DENIED), their_bit);
      set_bit(repeated, bit);
    }
    set_bit(seen, bit);
  }
  record_of(state, v)[0] = (uint64_t)(state->coloring[v] = color);
  state->meter.work += graph_degree(state->graph, v);
}

/* Like graph_prefetch, it is dropped unless it is inlined first. */
__attribute__((always_inline)) static inline void prefetch_neighbors(const greedy *state, int32_t v) {
  const gcolor_graph *graph = state->graph;
  for (int32_t i = 0; !graph->bits && i < smaller(graph_degree(graph, v), 16); i++) {
    const int32_t u = graph->neighbors[graph->first[v] + i];
    __builtin_prefetch(record_of(state, u));
    __builtin_prefetch(set_of(state, u, REPEATED));
    __builtin_prefetch(graph->first + u);
  }
}

/* Returns how many vertices still wait, or -1 on giving up. */
static int32_t color_batch(greedy *state, const int32_t *vertices, int32_t count) {
  const int32_t next_batch = state->lowest + 64 * state->words;
  int32_t left = 0;
  for (int32_t i = 0; i < count; i++) {
    graph_prefetch(state->graph, vertices, count, i, 1);
    if (i + 2 < count) prefetch_neighbors(state, vertices[i + 2]);
    const int32_t color = lowest_open_color(state, vertices[i]);
    if ((color ? color : next_batch) > state->plan.most_colors || poll_after(&state->meter, 0)) return -1;
    if (color)
      give_color(state, vertices[i], color);
    else
      state->waiting[left++] = vertices[i];
  }
  return left;
}

static void begin_next_batch(greedy *state) {
  for (int32_t v = 0; v < state->graph->vertices; v++)
    memset(set_of(state, v, 0), 0, SETS * (size_t)state->words * sizeof *state->records);
  state->meter.work += SETS * (int64_t)state->words * state->graph->vertices;
  state->lowest += 64 * state->words;
}

static gcolor_status color_in_batches(greedy *state, int32_t *colors, gcolor_error *error) {
  const int32_t n = state->graph->vertices;
  state->records = new_array((int64_t)n * (1 + SETS * state->words), sizeof *state->records);
  state->waiting = new_ints(n);
  const bool ready = state->records && state->waiting;
  fill_ints(state->coloring, n, 0);
  int32_t left = ready ? color_batch(state, state->plan.order, n) : -1;
  while (left > 0) {
    begin_next_batch(state);
    left = color_batch(state, state->waiting, left);
  }
  *colors = left == 0 ? highest_of(state->coloring, n) : 0;
  free(state->records);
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

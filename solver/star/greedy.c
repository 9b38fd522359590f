/* Two vertices get the same color only once all their common neighbors have one. So a vertex that is to be colored sees
   no color twice, and could only become the end of a two-colored path. Each neighbor keeps the colors that would make
   it one in a word, and nothing walks the neighbors of neighbors. Colors are handed out in batches of a word's 64. */
#include "solver/star/greedy.h"

#include "base/arrays.h"

enum { BATCH = 64, UNCOLORED = -1 };

typedef struct {
  uint64_t seen, repeated; /* among a vertex's neighbors: at all, and more than once */
} neighbor_colors;

typedef struct {
  const gcolor_graph *graph;
  int32_t *coloring;
  int32_t base; /* the batch's first color, which is bit 0 */
  neighbor_colors *around;
  /* What a vertex denies to its neighbors. While it has no color, those that it sees. Then its own, and those of the
     centers of the stars in which it is a leaf. */
  uint64_t *denied;
  work_meter meter;
} greedy;

bool order_by_degree(const gcolor_graph *graph, int32_t *order) {
  const int32_t most = graph_max_degree(graph);
  int32_t *next = new_ints((int64_t)most + 2);
  if (!next) return false;
  for (int32_t v = 0; v < graph->vertices; v++) next[most - graph_degree(graph, v) + 1]++;
  for (int32_t rank = 1; rank <= most; rank++) next[rank] += next[rank - 1];
  for (int32_t v = 0; v < graph->vertices; v++) order[next[most - graph_degree(graph, v)]++] = v;
  free(next);
  return true;
}

static uint64_t open_colors(greedy *state, int32_t v) {
  uint64_t open = UINT64_MAX;
  int32_t visited = 0;
  for (neighbor_cursor u = neighbors_of(state->graph, v); open && next_neighbor(&u); visited++)
    open &= ~state->denied[u.vertex];
  state->meter.work += 8 + visited;
  return open;
}

/* The center has just got its second neighbor of `color`, which is `leaf`. */
static void mark_first_leaf(greedy *state, int32_t center, int32_t leaf, int32_t color) {
  neighbor_cursor u = neighbors_of(state->graph, center);
  while (next_neighbor(&u) && (state->coloring[u.vertex] != color || u.vertex == leaf)) state->meter.work++;
  state->denied[u.vertex] |= bit_in_word(state->coloring[center]);
}

static void give_color(greedy *state, int32_t v, int32_t color) {
  const uint64_t bit = bit_in_word(color);
  state->coloring[v] = color;
  state->denied[v] = bit;
  for (neighbor_cursor u = neighbors_of(state->graph, v); next_neighbor(&u);) {
    neighbor_colors *around = &state->around[u.vertex];
    const int32_t theirs = state->coloring[u.vertex];
    if (theirs == UNCOLORED) state->denied[u.vertex] |= bit;
    if (theirs >= state->base && around->seen & bit) {
      state->denied[v] |= bit_in_word(theirs);
      if (!(around->repeated & bit)) mark_first_leaf(state, u.vertex, v, color);
      around->repeated |= bit;
    }
    around->seen |= bit;
  }
  state->meter.work += graph_degree(state->graph, v);
}

/* Returns how many vertices still wait, and moves them to the front. */
static int32_t color_batch(greedy *state, int32_t *waiting, int32_t count) {
  int32_t left = 0;
  for (int32_t i = 0; i < count && !poll_after(&state->meter, 0); i++) {
    graph_prefetch(state->graph, waiting, count, i, 1);
    const uint64_t open = open_colors(state, waiting[i]);
    if (open)
      give_color(state, waiting[i], state->base + __builtin_ctzll(open));
    else
      waiting[left++] = waiting[i];
  }
  return left;
}

gcolor_status star_greedy(const gcolor_graph *graph, int32_t *order, stop_request stop, int32_t *coloring,
                          int32_t *colors, gcolor_error *error) {
  const int32_t n = graph->vertices;
  greedy state = {
      graph, coloring, 0, new_array(n, sizeof *state.around), new_array(n, sizeof *state.denied), {.request = stop}};
  const bool ready = state.around && state.denied;
  fill_ints(coloring, n, UNCOLORED);
  for (int32_t left = n; ready && (left = color_batch(&state, order, left)) > 0; state.base += BATCH) {
    memset(state.around, 0, (size_t)n * sizeof *state.around);
    memset(state.denied, 0, (size_t)n * sizeof *state.denied);
    state.meter.work += n;
  }
  *colors = ready && !state.meter.stopped ? highest_of(coloring, n) + 1 : 0;
  free(state.around);
  free(state.denied);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, "making the first coloring");
}

#include "solver/star/check.h"

#include "base/arrays.h"

/* Another neighbor of `vertex` with the color of `neighbor`. There must be one. */
static int32_t twin_of(const gcolor_graph *graph, const int32_t *coloring, int32_t vertex, int32_t neighbor) {
  neighbor_cursor u = neighbors_of(graph, vertex);
  while (next_neighbor(&u) && (u.vertex == neighbor || coloring[u.vertex] != coloring[neighbor])) {
  }
  return u.vertex;
}

static void add_path(const gcolor_graph *graph, const int32_t *coloring, int32_t u, int32_t v, path_faults *paths) {
  paths->count++;
  if (paths->shown == PATHS_SHOWN) return;
  const int32_t path[4] = {twin_of(graph, coloring, u, v), u, v, twin_of(graph, coloring, v, u)};
  copy_ints(paths->vertices[paths->shown++], path, 4);
}

/* An edge is the middle of such a path exactly if each end sees the other's color twice. The lower end leaves its
   answer at the edge's place in its row. The higher ends come in the order of that row, so `unread` finds the place. */
bool find_two_colored_paths(const gcolor_graph *graph, const int32_t *coloring, int32_t highest, path_faults *paths) {
  *paths = (path_faults){0};
  int32_t *seen = new_ints((int64_t)highest + 1);
  int64_t *unread = new_array(graph->vertices, sizeof *unread);
  uint64_t *repeats = new_array(graph->edges / 64, sizeof *repeats);
  const bool ready = seen && unread && repeats;
  int64_t place = 0;
  for (int32_t v = 0; ready && v < graph->vertices; v++) {
    unread[v] = place;
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) {
      int32_t *mark = &seen[coloring[u.vertex]]; /* 2v + 1 for once, and 2v + 2 for more often */
      *mark = *mark > 2 * v ? 2 * v + 2 : 2 * v + 1;
    }
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) {
      const uint64_t is_repeated = seen[coloring[u.vertex]] == 2 * v + 2;
      if (u.vertex > v) {
        repeats[place / 64] |= is_repeated << place % 64;
        place++;
        continue;
      }
      const int64_t theirs = unread[u.vertex]++;
      if (is_repeated & repeats[theirs / 64] >> theirs % 64) add_path(graph, coloring, u.vertex, v, paths);
    }
  }
  free(seen);
  free(unread);
  free(repeats);
  return ready;
}

bool edges_need_colors(const gcolor_graph *graph, vertex_set part, int32_t colors, work_meter *meter) {
  uint64_t *earlier = new_array(words_for_row(graph->vertices), sizeof *earlier);
  if (!earlier) meter->stopped = true;
  bool holds = earlier && colors <= part.size;
  int64_t edges = 0;
  for (int32_t i = 0; holds && i < part.size; i++) {
    const int32_t v = part.members[i];
    holds = !has_bit(earlier, v) && !poll_after(meter, graph_row_work(graph, v));
    edges += graph_count_neighbors_in(graph, v, earlier);
    set_bit(earlier, v);
  }
  free(earlier);
  return holds && edges > most_star_edges(part.size, colors - 1);
}

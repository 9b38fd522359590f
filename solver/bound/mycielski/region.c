#include "solver/bound/mycielski/region.h"

#include "base/arrays.h"
#include "base/tuning.h"

#include <assert.h>

/* `place` has, for each vertex of the graph, its place among the members or something negative. */
static bool fill_rows(const gcolor_graph *graph, const int32_t *place, work_meter *meter, graph_region *region) {
  region->words = words_for_row(region->vertices);
  if (!(region->rows = new_array((int64_t)region->vertices * region->words, sizeof *region->rows))) return false;
  for (int32_t v = 0; v < region->vertices; v++) {
    uint64_t *row = region->rows + (int64_t)v * region->words;
    meter->work += 2 * row_work(region);
    if (graph->bits && region->vertices == graph->vertices) {
      copy_rows(region, row, graph_row(graph, v), 1);
      continue;
    }
    for (neighbor_cursor u = neighbors_of(graph, region->members[v]); next_neighbor(&u);)
      if (place[u.vertex] >= 0) set_bit(row, place[u.vertex]);
    meter->work += TOWER_NEIGHBOR_WORK * (int64_t)graph_degree(graph, region->members[v]);
  }
  return true;
}

bool region_of_all(const gcolor_graph *graph, work_meter *meter, graph_region *region) {
  *region = (graph_region){.vertices = graph->vertices, .members = new_ints(graph->vertices)};
  if (!region->members) return false;
  for (int32_t v = 0; v < graph->vertices; v++) region->members[v] = v;
  return fill_rows(graph, region->members, meter, region);
}

enum { UNMET = -1, MET_ONCE = -2, MET_TWICE = -3, TAKEN = 0 };

/* Breadth first, except that vertices with two neighbors in the region go before those with one. A tower is full of
   4-cycles, so it is taken in before the sparse graph around it. Each queue has a cell for each vertex. */
static void grow(const gcolor_graph *graph, vertex_set seeds, int32_t most, int32_t *state, int32_t *once,
                 int32_t *twice, work_meter *meter, graph_region *region) {
  int32_t once_first = 0, once_end = 0, twice_first = 0, twice_end = 0;
  const int64_t last_work = meter->work + TOWER_WORK / 8;
  for (int32_t i = 0; i < seeds.size; i++) state[twice[twice_end++] = seeds.members[i]] = MET_TWICE;
  while (region->vertices < most && meter->work < last_work && (twice_first < twice_end || once_first < once_end)) {
    const int32_t vertex = twice_first < twice_end ? twice[twice_first++] : once[once_first++];
    if (state[vertex] == TAKEN) continue;
    state[region->members[region->vertices++] = vertex] = TAKEN;
    for (neighbor_cursor u = neighbors_of(graph, vertex); next_neighbor(&u);) {
      if (state[u.vertex] == MET_ONCE) {
        assert(twice_end < graph->vertices);
        state[twice[twice_end++] = u.vertex] = MET_TWICE;
      }
      if (state[u.vertex] == UNMET) state[once[once_end++] = u.vertex] = MET_ONCE;
    }
    meter->work += TOWER_NEIGHBOR_WORK * (int64_t)graph_degree(graph, vertex);
  }
}

bool region_around(const gcolor_graph *graph, vertex_set seeds, int32_t most, work_meter *meter, graph_region *region) {
  const int64_t vertices = graph->vertices;
  int32_t *place = new_ints(vertices), *once = new_ints(vertices), *twice = new_ints(vertices);
  *region = (graph_region){.members = new_ints(most)};
  bool has_room = place && once && twice && region->members;
  if (has_room) {
    fill_ints(place, vertices, UNMET);
    grow(graph, seeds, most, place, once, twice, meter, region);
    sort_distinct(region->members, region->vertices);
    for (int32_t v = 0; v < region->vertices; v++) place[region->members[v]] = v;
    has_room = fill_rows(graph, place, meter, region);
  }
  free(place);
  free(once);
  free(twice);
  return has_room;
}

void region_destroy(graph_region *region) {
  free(region->members);
  free(region->rows);
}

VECTORIZED void add_neighbors(const graph_region *region, const uint64_t *set, const uint64_t *except,
                              uint64_t *restrict reach, work_meter *meter) {
  const int32_t words = region->words;
  int64_t rows = 1;
  for (int32_t at = 0; at < words; at++)
    for (uint64_t left = set[at] & ~(except ? except[at] : 0); left; left &= left - 1, rows++) {
      const uint64_t *row = region_row(region, 64 * at + __builtin_ctzll(left));
      for (int32_t word = 0; word < words; word++) reach[word] |= row[word];
    }
  meter->work += rows * row_work(region);
}

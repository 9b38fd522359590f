#include "solver/problem/conflict_graph.h"

#include "base/arrays.h"
#include "solver/problem/room.h"

static const char *const task = "finding the conflicts";

typedef struct {
  const problem *posed;
  int32_t *marks; /* a cell for each item */
  work_meter meter;
} builder;

/* Counts the items that share a group with `item`, and lists them unless `row` is null. No mark may hold `item` yet. */
static int32_t gather(builder *build, int32_t item, int32_t *row) {
  const problem *posed = build->posed;
  const member_list groups = groups_of_item(posed, item);
  int32_t count = 0, *met_by = build->marks;
  met_by[item] = item;
  for (int32_t g = 0; g < groups.size && count < posed->items - 1; g++) {
    const member_list others = items_of_group(posed, member_at(groups, g));
    if (poll_after(&build->meter, others.size)) break;
    for (int32_t i = 0; i < others.size; i++) {
      const int32_t other = member_at(others, i);
      if (met_by[other] == item) continue;
      met_by[other] = item;
      if (row) row[count] = other;
      count++;
    }
  }
  return count;
}

/* Ends early once the graph is known to suit bits, if it then fits however many edges it has. */
static gcolor_status count_edges(builder *build, int64_t *edges, gcolor_error *error) {
  const int32_t items = build->posed->items;
  const bool any_number_fits = (int64_t)items * (items - 1) / 2 <= most_edges(items);
  const char *cause = variant_options[build->posed->graph->is_transposed ? COLOR_ROWS : build->posed->variant];
  int64_t ends = 0, checked = 0;
  *edges = any_number_fits ? fewest_conflicts(build->posed->graph, build->posed->variant) : 0;
  fill_ints(build->marks, items, -1);
  for (int32_t item = 0; item < items && !(any_number_fits && suits_bits(items, *edges)); item++) {
    ends += gather(build, item, NULL);
    if (build->meter.stopped) return GCOLOR_OK;
    if (ends / 2 > *edges) *edges = ends / 2;
    if (ends - checked < 1 << 24) continue;
    TRY(check_room(cause, items, *edges, error));
    checked = ends;
  }
  return check_room(cause, items, *edges, error);
}

static void fill_lists(builder *build, gcolor_graph *rows) {
  fill_ints(build->marks, rows->vertices, -1);
  for (int32_t item = 0; item < rows->vertices && !build->meter.stopped; item++)
    rows->first[item + 1] = rows->first[item] + gather(build, item, rows->neighbors + rows->first[item]);
}

VECTORIZED static void add_bits(uint64_t *restrict row, const uint64_t *restrict added, int32_t words) {
  for (int32_t word = 0; word < words; word++) row[word] |= added[word];
}

/* A mark counts the large groups that an item's row has taken in. In a dense graph a few of them fill it. */
static void join_large_group(builder *build, gcolor_graph *graph, member_list members, uint64_t *group) {
  enum { FULL = -1 };
  memset(group, 0, (size_t)graph->words * sizeof *group);
  for (int32_t i = 0; i < members.size; i++) set_bit(group, member_at(members, i));
  for (int32_t i = 0; i < members.size; i++) {
    const int32_t item = member_at(members, i);
    if (poll_after(&build->meter, build->marks[item] == FULL ? 1 : graph->words)) return;
    if (build->marks[item] == FULL) continue;
    add_bits(graph_row(graph, item), group, graph->words);
    if (++build->marks[item] % 8 == 0 && count_bits(graph_row(graph, item), graph->words) == graph->vertices)
      build->marks[item] = FULL;
  }
}

static void join_small_group(builder *build, gcolor_graph *graph, member_list members) {
  for (int32_t i = 0; i < members.size && !poll_after(&build->meter, members.size); i++)
    for (int32_t j = 0; j < members.size; j++) set_bit(graph_row(graph, member_at(members, i)), member_at(members, j));
}

static bool fill_matrix(builder *build, gcolor_graph *graph) {
  uint64_t *scratch = new_array(graph->words, sizeof *scratch);
  if (!scratch) return false;
  fill_ints(build->marks, graph->vertices, 0);
  for (int32_t group = 0; group < build->posed->graph->vertices && !build->meter.stopped; group++) {
    const member_list members = items_of_group(build->posed, group);
    if (members.size > graph->words / 4)
      join_large_group(build, graph, members, scratch);
    else
      join_small_group(build, graph, members);
  }
  for (int32_t item = 0; item < graph->vertices && !build->meter.stopped; item++)
    clear_bit(graph_row(graph, item), item);
  free(scratch);
  return true;
}

static gcolor_status build_graph(builder *build, gcolor_graph **graph, gcolor_error *error) {
  const int32_t items = build->posed->items;
  int64_t edges = 0;
  TRY(count_edges(build, &edges, error));
  if (build->meter.stopped) return GCOLOR_OK;
  gcolor_graph *made = suits_bits(items, edges) ? graph_allocate_bits(items) : graph_allocate(items, 2 * edges);
  if (made && !made->bits) fill_lists(build, made);
  const bool has_room = made && (!made->bits || fill_matrix(build, made));
  if (has_room && !build->meter.stopped)
    return made->bits ? graph_finish(made, graph, error) : graph_from_rows(made, build->posed->jobs, graph, error);
  gcolor_graph_destroy(made);
  return has_room ? GCOLOR_OK : OUT_OF_MEMORY(error, task);
}

gcolor_status conflict_graph(const problem *posed, stop_request stop, gcolor_graph **graph, gcolor_error *error) {
  builder build = {posed, new_ints(posed->items), {.request = stop}};
  *graph = NULL;
  const gcolor_status status = build.marks ? build_graph(&build, graph, error) : OUT_OF_MEMORY(error, task);
  free(build.marks);
  return status;
}

int32_t largest_group(const problem *posed, int32_t *items) {
  member_list largest = {.extra = -1};
  for (int32_t group = 0; group < posed->graph->vertices; group++)
    if (items_of_group(posed, group).size > largest.size) largest = items_of_group(posed, group);
  for (int32_t i = 0; i < largest.size; i++) items[i] = member_at(largest, i);
  return largest.size;
}

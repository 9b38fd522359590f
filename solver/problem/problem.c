#include "solver/problem/problem.h"

#include "base/arrays.h"

#include <stdio.h>

static gcolor_status choose_variant(const gcolor_graph *graph, const gcolor_options *options, problem *posed,
                                    gcolor_error *error) {
  *posed = (problem){.graph = graph, .jobs = options ? options->jobs : 0};
  if (options) posed->wanted = (objective){options->balance ? EVEN_CLASSES : FEWEST_COLORS, (int32_t)options->colors};
  TRY(options_variant(options ? options : &(gcolor_options){0}, graph->columns > 0, &posed->variant, error));
  if (posed->variant == COLOR_COLUMNS && graph->columns == 0 && graph->vertices > 0)
    return FAIL(error, GCOLOR_BAD_OPTION, "--color-columns needs a matrix, such as a Matrix Market file");
  posed->items = count_items(graph, posed->variant);
  return GCOLOR_OK;
}

/* Taken in their order, the edges at a vertex come in the order of its neighbors. */
static gcolor_status number_edges(problem *posed, gcolor_error *error) {
  const gcolor_graph *graph = posed->graph;
  const int32_t *ends = posed->ends = graph_edge_ends(graph);
  int32_t *listed = new_ints(graph->vertices);
  posed->edge_at = new_ints(2 * graph->edges);
  const bool ready = ends && listed && posed->edge_at;
  for (int64_t i = 0; ready && i < 2 * graph->edges; i++)
    posed->edge_at[graph->first[ends[i]] + listed[ends[i]]++] = (int32_t)(i / 2);
  free(listed);
  if (!ready) problem_destroy(posed);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, "numbering the edges");
}

gcolor_status problem_create(const gcolor_graph *graph, const gcolor_options *options, problem *posed,
                             gcolor_error *error) {
  TRY(choose_variant(graph, options, posed, error));
  if (posed->variant == COLOR_STAR && graph->first_allowed &&
      graph->first_allowed[graph->lists_on_edges ? graph->edges : graph->vertices] > 0)
    return FAIL(error, GCOLOR_BAD_OPTION, "--star does not go with fixed colors or lists of colors");
  if (graph->first_allowed && graph->lists_on_edges != (posed->variant == COLOR_EDGES))
    return FAIL(error, GCOLOR_BAD_OPTION, "the graph's lists of allowed colors are for its %s --color-edges",
                graph->lists_on_edges ? "edges, and need" : "vertices, and do not go with");
  if (has_groups(posed->variant)) TRY(graph_make_lists(graph, error));
  return posed->variant == COLOR_EDGES ? number_edges(posed, error) : GCOLOR_OK;
}

void problem_destroy(problem *posed) {
  free(posed->edge_at);
  free(posed->ends);
  *posed = (problem){0};
}

static member_list around(const problem *posed, int32_t vertex) {
  const gcolor_graph *graph = posed->graph;
  const bool closed = posed->variant == COLOR_DISTANCE_2;
  return (member_list){graph->neighbors + graph->first[vertex], graph_degree(graph, vertex) + closed,
                       closed ? vertex : -1};
}

member_list items_of_group(const problem *posed, int32_t group) {
  member_list items = around(posed, group);
  if (posed->variant == COLOR_EDGES) items.listed = posed->edge_at + posed->graph->first[group];
  if (posed->variant == COLOR_COLUMNS && group < posed->items) items.size = 0;
  return items;
}

member_list groups_of_item(const problem *posed, int32_t item) {
  return posed->variant == COLOR_EDGES ? (member_list){posed->ends + 2 * (int64_t)item, 2, -1} : around(posed, item);
}

const int32_t *allowed_colors(const problem *posed, int32_t item, int32_t *count) {
  const int64_t *first = posed->graph->first_allowed;
  *count = first ? (int32_t)(first[item + 1] - first[item]) : 0;
  return *count > 0 ? posed->graph->allowed + first[item] : NULL;
}

bool color_is_allowed(const problem *posed, int32_t item, int32_t color) {
  int32_t count = 0;
  const int32_t *allowed = allowed_colors(posed, item, &count);
  return count == 0 || sorted_contains(allowed, count, color);
}

item_name name_item(const problem *posed, int32_t item) {
  item_name name;
  char ends[2][64];
  const bool edge = posed->variant == COLOR_EDGES;
  for (int end = 0; end < 2; end++)
    gcolor_graph_name(posed->graph, edge ? posed->ends[2 * (int64_t)item + end] : item, ends[end], sizeof ends[end]);
  if (edge)
    (void)snprintf(name.text, sizeof name.text, "edge %s-%s", ends[0], ends[1]);
  else
    (void)snprintf(name.text, sizeof name.text, "%s %s", posed->variant == COLOR_COLUMNS ? "column" : "vertex",
                   ends[0]);
  return name;
}

gcolor_status gcolor_graph_set_lists(gcolor_graph *graph, const gcolor_options *options, const int64_t *first,
                                     const int32_t *colors, gcolor_error *error) {
  problem posed;
  TRY(choose_variant(graph, options, &posed, error));
  TRY(check_offsets(first, posed.items, colors, error));
  for (int32_t item = 0; item < posed.items; item++)
    for (int64_t i = first[item]; i < first[item + 1]; i++)
      if (colors[i] < 1) return FAIL(error, GCOLOR_BAD_INPUT, "list %d: color %d is below 1", item, colors[i]);
  int64_t *first_allowed = new_array((int64_t)posed.items + 1, sizeof *first_allowed);
  int32_t *allowed = new_ints(first[posed.items]);
  if (!first_allowed || !allowed) {
    free(first_allowed);
    free(allowed);
    return OUT_OF_MEMORY(error, "storing the lists of colors");
  }
  for (int32_t item = 0; item < posed.items; item++) {
    int32_t *list = allowed + first_allowed[item];
    const int64_t length = first[item + 1] - first[item];
    if (length > 0) copy_ints(list, colors + first[item], length);
    first_allowed[item + 1] = first_allowed[item] + sort_distinct(list, length);
  }
  free(graph->first_allowed);
  free(graph->allowed);
  graph->first_allowed = first_allowed;
  graph->allowed = allowed;
  graph->lists_on_edges = posed.variant == COLOR_EDGES;
  return GCOLOR_OK;
}

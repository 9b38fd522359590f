#include "solver/problem/problem.h"

#include "base/arrays.h"
#include "base/building/building.h"
#include "base/weights.h"

#include <stdio.h>

static objective objective_of(const gcolor_options *options) {
  if (options->slots)
    return (objective){.kind = FEWEST_CLASHES,
                       .slots = (int32_t)options->slots,
                       .capacity = options->capacity,
                       .wants_even_loads = options->balance};
  return (objective){.kind = options->balance ? EVEN_CLASSES : FEWEST_COLORS, .target = (int32_t)options->colors};
}

static gcolor_status choose_variant(const gcolor_graph *graph, const gcolor_options *given, problem *posed,
                                    gcolor_error *error) {
  const gcolor_options *options = given ? given : &(gcolor_options){0};
  *posed = (problem){.graph = graph,
                     .wanted = objective_of(options),
                     .jobs = options->jobs,
                     .shows_from_zero = options->shows_from_zero};
  TRY(options_variant(options, graph->columns > 0, &posed->variant, error));
  if ((posed->variant == COLOR_COLUMNS || posed->variant == COLOR_ROWS) && graph->columns == 0 && graph->vertices > 0)
    return FAIL(error, GCOLOR_BAD_OPTION, "%s needs a matrix, such as a Matrix Market file",
                variant_options[posed->variant]);
  if (options->color_columns && graph->is_transposed)
    return FAIL(error, GCOLOR_BAD_OPTION, "--color-columns does not go with a matrix that was read with --color-rows");
  posed->items = count_items(graph, posed->variant);
  return GCOLOR_OK;
}

static gcolor_status check_item_kind(const problem *posed, item_kind held, const char *what, gcolor_error *error) {
  const item_kind asked = items_of_variant(posed->graph, posed->variant);
  if (held == asked) return GCOLOR_OK;
  const char *option = held == OF_EDGES || asked == OF_EDGES ? "--color-edges" : "--color-rows";
  if (held != OF_VERTICES)
    return FAIL(error, GCOLOR_BAD_OPTION, "the graph's %s are for its %s, and need %s", what,
                held == OF_EDGES ? "edges" : "rows", option);
  return FAIL(error, GCOLOR_BAD_OPTION, "the graph's %s are for its %s, and do not go with %s", what,
              posed->graph->columns ? "columns" : "vertices", option);
}

static gcolor_status check_attributes(const problem *posed, gcolor_error *error) {
  const gcolor_graph *graph = posed->graph;
  if (posed->variant == COLOR_STAR && graph->first_allowed &&
      graph->first_allowed[graph_count_items(graph, graph->listed_items)] > 0)
    return FAIL(error, GCOLOR_BAD_OPTION, "--star does not go with fixed colors or lists of colors");
  if (graph->first_allowed) TRY(check_item_kind(posed, graph->listed_items, "lists of allowed colors", error));
  if (posed->wanted.kind != FEWEST_CLASHES) return GCOLOR_OK;
  if (graph->weights && posed->variant != COLOR_VERTICES)
    return FAIL(error, GCOLOR_BAD_OPTION, "the weights of edges do not go with %s, where every clash weighs 1",
                variant_options[posed->variant]);
  return graph->sizes ? check_item_kind(posed, graph->sized_items, "sizes", error) : GCOLOR_OK;
}

/* A stand-in has the same items, and borrows what the caller's graph holds for them. */
static void lend_attributes(const gcolor_graph *graph, gcolor_graph *stand_in) {
  stand_in->first_number = graph->first_number;
  stand_in->name_text = stand_in->is_transposed ? graph->row_name_text : graph->name_text;
  stand_in->name_start = stand_in->is_transposed ? graph->row_name_start : graph->name_start;
  stand_in->first_allowed = graph->first_allowed;
  stand_in->allowed = graph->allowed;
  stand_in->sizes = graph->sizes;
}

static bool has_weightless_edge(const gcolor_graph *graph) {
  for (int64_t i = 0; graph->weights && i < 2 * graph->edges; i++)
    if (graph->weights[i] == 0) return true;
  return false;
}

static gcolor_status choose_graph(problem *posed, gcolor_error *error) {
  const gcolor_graph *given = posed->graph;
  if (items_of_variant(given, posed->variant) == OF_ROWS)
    TRY(graph_transposed(given, &posed->stand_in, error));
  else if (posed->wanted.kind == FEWEST_CLASHES && has_weightless_edge(given))
    TRY(graph_without_weightless(given, &posed->stand_in, error));
  if (posed->variant == COLOR_ROWS) posed->variant = COLOR_COLUMNS;
  if (!posed->stand_in) return GCOLOR_OK;
  lend_attributes(given, posed->stand_in);
  posed->graph = posed->stand_in;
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
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, "numbering the edges");
}

static gcolor_status complete(problem *posed, gcolor_error *error) {
  const gcolor_graph *given = posed->graph;
  TRY(choose_graph(posed, error));
  if (has_groups(posed->variant)) TRY(graph_make_lists(posed->graph, error));
  if (posed->variant == COLOR_EDGES) return number_edges(posed, error);
  if (posed->wanted.kind != FEWEST_CLASHES) return GCOLOR_OK;
  if (posed->variant == COLOR_VERTICES && given->groups)
    TRY(graph_of_memberships(given, posed->jobs, &posed->memberships, error));
  posed->enrollments = posed->variant == COLOR_COLUMNS ? posed->graph : posed->memberships;
  return GCOLOR_OK;
}

gcolor_status problem_create(const gcolor_graph *graph, const gcolor_options *options, problem *posed,
                             gcolor_error *error) {
  TRY(choose_variant(graph, options, posed, error));
  TRY(check_attributes(posed, error));
  const gcolor_status status = complete(posed, error);
  if (status != GCOLOR_OK) problem_destroy(posed);
  return status;
}

void problem_destroy(problem *posed) {
  if (posed->stand_in) lend_attributes(&(gcolor_graph){0}, posed->stand_in);
  gcolor_graph_destroy(posed->stand_in);
  gcolor_graph_destroy(posed->memberships);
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
    (void)snprintf(name.text, sizeof name.text, "%s %s",
                   posed->variant == COLOR_COLUMNS ? graph_column_noun(posed->graph) : "vertex", ends[0]);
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
  graph->listed_items = items_of_variant(graph, posed.variant);
  return GCOLOR_OK;
}

gcolor_status gcolor_graph_set_sizes(gcolor_graph *graph, const gcolor_options *options, const int32_t *sizes,
                                     gcolor_error *error) {
  problem posed;
  TRY(choose_variant(graph, options, &posed, error));
  if (!sizes && posed.items > 0) return FAIL(error, GCOLOR_BAD_INPUT, "the array of sizes is null");
  for (int32_t item = 0; item < posed.items; item++)
    if (sizes[item] < 0) return FAIL(error, GCOLOR_BAD_INPUT, "item %d: size %d is below 0", item, sizes[item]);
  int32_t *copy = new_ints(posed.items);
  if (!copy) return OUT_OF_MEMORY(error, "storing the sizes");
  copy_ints(copy, sizes, posed.items);
  free(graph->sizes);
  graph->sizes = copy;
  graph->sized_items = items_of_variant(graph, posed.variant);
  return GCOLOR_OK;
}

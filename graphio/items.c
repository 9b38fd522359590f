#include "graphio/items.h"

#include "base/options.h"

#include <jansson.h>
#include <stdlib.h>

static int32_t named_vertices(const gcolor_graph *graph) { return graph->columns ? graph->columns : graph->vertices; }

gcolor_status items_create(const gcolor_graph *graph, const gcolor_options *options, item_list *items,
                           gcolor_error *error) {
  *items = (item_list){.graph = graph, .count = named_vertices(graph)};
  for (int32_t v = 0; graph->name_start && !items->has_words && v < items->count; v++)
    items->has_words = name_as_number(span_of(graph->name_text + graph->name_start[v])) < 0;
  if (!options || !options->color_edges) return GCOLOR_OK;
  items->count = (int32_t)graph->edges;
  items->ends = graph_edge_ends(graph);
  return items->ends ? GCOLOR_OK : OUT_OF_MEMORY(error, "numbering the edges");
}

void items_destroy(item_list *items) {
  free(items->ends);
  *items = (item_list){0};
}

bool items_are_numbered(const item_list *items) {
  return !items->ends && !items->graph->name_start && items->graph->first_number == 1;
}

span vertex_name(const gcolor_graph *graph, int32_t vertex, number_text *room) {
  if (graph->name_start) return span_of(graph->name_text + graph->name_start[vertex]);
  return span_of_number(graph->first_number + vertex, room);
}

item_label label_of_item(const item_list *items, int32_t item) {
  excerpt names[2] = {0};
  for (int part = 0; part < names_per_item(items); part++) {
    number_text room;
    names[part] = excerpt_of(vertex_name(items->graph, vertex_of_item(items, item, part), &room));
  }
  item_label label;
  (void)snprintf(label.text, sizeof label.text, "%s%s%s", names[0].text, items->ends ? "-" : "", names[1].text);
  return label;
}

static json_t *name_to_json(const item_list *items, int32_t item, int part) {
  number_text room;
  const span name = vertex_name(items->graph, vertex_of_item(items, item, part), &room);
  return items->has_words ? json_stringn(name.start, name.length) : json_integer(count_of(name));
}

json_t *item_to_json(const item_list *items, int32_t item) {
  if (!items->ends) return name_to_json(items, item, 0);
  return json_pack("[oo]", name_to_json(items, item, 0), name_to_json(items, item, 1));
}

/* Stops short at a name that the table takes for an earlier one. */
static gcolor_status enter_names(name_table *names, const char *text, const int64_t *start, int32_t count,
                                 const input *in) {
  for (int32_t v = 0, id = 0; v < count && names_count(names) == v; v++)
    TRY(names_add(names, span_of(text + start[v]), in, &id));
  return GCOLOR_OK;
}

gcolor_status item_finder_create(const item_list *items, const input *in, item_finder *finder) {
  *finder = (item_finder){.items = items, .in = in, .former_names.is_exact = true};
  const gcolor_graph *graph = items->graph;
  const int32_t count = named_vertices(graph);
  if (graph->former_start) TRY(enter_names(&finder->former_names, graph->former_text, graph->former_start, count, in));
  if (!graph->name_start) return GCOLOR_OK;
  TRY(enter_names(&finder->names, graph->name_text, graph->name_start, count, in));
  if (names_count(&finder->names) == count) return GCOLOR_OK;
  /* A file that declares its vertices may have two whose names differ only in their Unicode form. */
  names_clear(&finder->names);
  finder->names.is_exact = true;
  return enter_names(&finder->names, graph->name_text, graph->name_start, count, in);
}

void item_finder_destroy(item_finder *finder) {
  names_clear(&finder->names);
  names_clear(&finder->former_names);
}

static int32_t find_by_present_name(const item_finder *finder, span name) {
  const gcolor_graph *graph = finder->items->graph;
  if (graph->name_start) return names_find(&finder->names, name);
  const int64_t vertex = whole_number_of(name) - graph->first_number;
  return vertex >= 0 && vertex < named_vertices(graph) ? (int32_t)vertex : -1;
}

/* The former names come first, since only they are matched exactly. Like any plain numbers, they may be written 7.0. */
int32_t find_vertex(const item_finder *finder, span name) {
  int32_t vertex = names_find(&finder->former_names, name);
  if (vertex < 0) vertex = find_by_present_name(finder, name);
  if (vertex >= 0 || whole_number_of(name) < 0) return vertex;
  number_text room;
  return names_find(&finder->former_names, span_of_number(whole_number_of(name), &room));
}

static int compare_edges(const void *left, const void *right) {
  const int32_t *a = left, *b = right;
  return a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

int32_t item_of_edge(const item_list *items, int32_t u, int32_t v) {
  const int32_t ascending[2] = {u < v ? u : v, u < v ? v : u};
  const int32_t *edge = bsearch(ascending, items->ends, (size_t)items->count, sizeof ascending, compare_edges);
  return edge ? (int32_t)((edge - items->ends) / 2) : -1;
}

gcolor_status find_item(const item_finder *finder, const span *names, int32_t *item) {
  const item_list *items = finder->items;
  int32_t found[2] = {0};
  for (int part = 0; part < names_per_item(items); part++) {
    found[part] = find_vertex(finder, names[part]);
    if (found[part] < 0)
      return REFUSE(finder->in, "the graph has no %s '%s'",
                    items->graph->columns ? graph_column_noun(items->graph) : "vertex", excerpt_of(names[part]).text);
  }
  *item = found[0];
  if (!items->ends) return GCOLOR_OK;
  *item = item_of_edge(items, found[0], found[1]);
  if (*item < 0)
    return REFUSE(finder->in, "the graph has no edge between '%s' and '%s'", excerpt_of(names[0]).text,
                  excerpt_of(names[1]).text);
  return GCOLOR_OK;
}

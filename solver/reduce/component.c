#include "solver/reduce/component.h"

#include "base/arrays.h"
#include "base/tuning.h"

#include <assert.h>

typedef struct {
  int32_t *of_vertex; /* from 1; 0 outside the core */
  int32_t *size, *colors;
  int32_t count;
} component_list;

static bool worth_copying(const gcolor_graph *graph, int32_t kept) {
  const int32_t dropped = graph->vertices - kept;
  return dropped > 0 && (graph_pass_work(graph) < LARGE_PASS_WORK || dropped >= graph->vertices / LEAST_DROPPED_PART);
}

static void find_components(const graph_core *core, int32_t *coloring, int32_t *queue, work_meter *meter,
                            component_list *parts) {
  const gcolor_graph *graph = core->graph;
  uint64_t *unmet = memcpy(core->marks, core->inside, (size_t)graph->words * sizeof *unmet);
  fill_ints(core->scratch, graph->vertices, -1);
  for (int32_t start = 0, left = graph->vertices - core->removed_count; left > 0 && start < graph->vertices; start++) {
    if (!has_bit(unmet, start)) continue;
    int32_t size = 1;
    clear_bit(unmet, queue[0] = start);
    for (int32_t next = 0; next < size && size < left; next++) {
      if (poll_after(meter, graph_row_work(graph, queue[next]))) return;
      graph_prefetch(graph, queue, size, next, 1);
      for (int32_t met = graph_list_neighbors_in(graph, queue[next], unmet, queue + size); met > 0; met--)
        clear_bit(unmet, queue[size++]);
    }
    const int32_t part = ++parts->count;
    for (int32_t i = 0; i < size; i++) parts->of_vertex[queue[i]] = part;
    parts->size[part] = size;
    parts->colors[part] = close_color_gaps(queue, size, coloring, core->scratch);
    left -= size;
  }
}

/* Of the components with the most colors the smallest comes first, as the likeliest to yield a proof. Returns how many
   vertices it listed. */
static int32_t choose_vertices(const component_list *parts, int32_t vertices, core_component *component) {
  component->colors = highest_of(parts->colors, parts->count + 1);
  int32_t tied = 0, smallest = 0, count = 0;
  for (int32_t part = 1; part <= parts->count; part++)
    if (parts->colors[part] == component->colors && (tied++ == 0 || parts->size[part] < parts->size[smallest]))
      smallest = part;
  component->is_union = tied > MOST_COMPONENTS_IN_TURN;
  for (int32_t v = 0; v < vertices; v++) {
    const int32_t part = parts->of_vertex[v];
    if (part && (part == smallest || (component->is_union && parts->colors[part] == component->colors)))
      component->vertices[count++] = v;
    else
      component->colors_elsewhere = larger(component->colors_elsewhere, parts->colors[part]);
  }
  return count;
}

static void take_whole_graph(const graph_core *core, int32_t *coloring, core_component *component) {
  component->graph = core->graph;
  component->colors = core_lift(core, coloring);
  component->colors_elsewhere = 0;
  for (int32_t v = 0; v < core->graph->vertices; v++) component->vertices[v] = v;
}

gcolor_status component_create(const graph_core *core, int32_t *coloring, stop_request stop, core_component *component,
                               gcolor_error *error) {
  const int32_t n = core->graph->vertices, left = n - core->removed_count;
  assert(0 <= left && left <= n);
  *component = (core_component){.vertices = new_ints(n), .coloring = new_ints(n)};
  component_list parts = {new_ints(n), new_ints(left), new_ints(left), 0};
  work_meter meter = {.request = stop};
  if (!component->vertices || !component->coloring || !parts.of_vertex || !parts.size || !parts.colors) goto done;
  find_components(core, coloring, component->vertices, &meter, &parts);
  if (meter.stopped) goto done;
  const int32_t count = choose_vertices(&parts, n, component);
  if (worth_copying(core->graph, count) || (component->is_union && count < n))
    component->graph = component->copy =
        graph_induced_metered(core->graph, component->vertices, count, core->scratch, &meter);
  else
    take_whole_graph(core, coloring, component);
  for (int32_t v = 0; component->graph && v < component->graph->vertices; v++)
    component->coloring[v] = coloring[component->vertices[v]];
done:
  free(parts.of_vertex);
  free(parts.size);
  free(parts.colors);
  return component->graph || meter.stopped ? GCOLOR_OK : OUT_OF_MEMORY(error, "splitting the graph into components");
}

void component_destroy(core_component *component) {
  gcolor_graph_destroy(component->copy);
  free(component->vertices);
  free(component->coloring);
  *component = (core_component){0};
}

/* A new component costs the engine all that it has learned, which a few vertices less are not worth. */
bool component_is_stale(const core_component *component, const graph_core *core) {
  const int32_t size = component->graph->vertices;
  int32_t gone = component->copy ? 0 : core->removed_count;
  for (int32_t v = 0; component->copy && v < size; v++) gone += !core_holds(core, component->vertices[v]);
  return component->colors < component->colors_elsewhere || component->colors <= core->enough ||
         (gone > size / 20 && worth_copying(core->graph, size - gone));
}

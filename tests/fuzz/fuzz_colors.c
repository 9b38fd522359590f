/* Colorings, sizes and lists of colors, for the vertices and the edges of a numbered graph and of a named one. */
#include "tests/fuzz/harness.h"

#include <string.h>

static void read_coloring(const char *path, const gcolor_graph *graph, const gcolor_options *options) {
  gcolor_error error = {""};
  item_list items;
  stored_coloring coloring;
  require(items_create(graph, options, &items, &error) == GCOLOR_OK, "memory", &error);
  check_outcome(coloring_read(path, &items, &coloring, &error), path, &error);
  for (int32_t i = 0; coloring.colors && i < items.count; i++) require(coloring.colors[i] >= 0, "a color", NULL);
  for (int32_t i = 0; i < coloring.clique_size; i++)
    require(coloring.clique[i] >= 0 && coloring.clique[i] < items.count, "an item", NULL);
  stored_coloring_destroy(&coloring);
  items_destroy(&items);
}

static void read_sizes(const char *path, gcolor_graph *graph, const gcolor_options *options) {
  gcolor_error error = {""};
  item_list items;
  require(items_create(graph, options, &items, &error) == GCOLOR_OK, "memory", &error);
  check_outcome(sizes_read(path, &items, graph, &error), path, &error);
  for (int32_t i = 0; graph->sizes && i < items.count; i++) require(graph->sizes[i] >= USUAL_SIZE, "a size", NULL);
  items_destroy(&items);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *text = size % 2 ? "p edge 4 3\ne 1 2\ne 2 3\ne 3 4\nf 1 1 2\n" : "a,b\nb,c\nc,d d\n=e,a\n";
  const gcolor_options options = {.color_edges = size % 3 == 0};
  gcolor_error error = {""};
  gcolor_graph *graph = NULL;
  require(gcolor_graph_read(file_holding(text, strlen(text)), NULL, &graph, &error) == GCOLOR_OK, text, &error);
  const char *path = file_holding(data, size);
  read_coloring(path, graph, &options);
  read_sizes(path, graph, &options);
  check_outcome(fixed_colors_read(path, &options, graph, &error), path, &error);
  gcolor_graph_destroy(graph);
  return 0;
}

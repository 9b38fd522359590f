#include "tests/fuzz/harness.h"

#include <ctype.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void require(bool promise, const char *what, const gcolor_error *error) {
  if (promise) return;
  (void)fprintf(stderr, "broken promise: %s: %s\n", what, error ? error->message : "");
  abort();
}

const char *file_holding(const void *data, size_t size) {
  static int descriptor = -1;
  static char path[32];
  if (descriptor < 0) descriptor = memfd_create("input", 0);
  require(descriptor >= 0 && !ftruncate(descriptor, 0) && pwrite(descriptor, data, size, 0) == (ssize_t)size,
          "a file in memory", NULL);
  (void)snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
  return path;
}

void check_outcome(gcolor_status status, const char *path, const gcolor_error *error) {
  require(status == GCOLOR_OK || (status == GCOLOR_BAD_INPUT && strstr(error->message, path)), "a clear refusal",
          error);
}

static void check_simple(const gcolor_graph *graph) {
  for (int32_t v = 0; v < graph->vertices; v++) {
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) {
      require(u.vertex >= 0 && u.vertex < graph->vertices && u.vertex != v && graph_adjacent(graph, u.vertex, v),
              "a simple graph", NULL);
    }
  }
}

static void check_round_trip(const item_list *items, output_format format, const int32_t *colors) {
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&text, &length);
  require(stream, "memory", NULL);
  coloring_print(stream, format, items, colors);
  require(!fclose(stream), "memory", NULL);
  gcolor_error error = {""};
  stored_coloring back;
  require(coloring_read(file_holding(text, length), items, &back, &error) == GCOLOR_OK, text, &error);
  require(!memcmp(back.colors, colors, (size_t)items->count * sizeof *colors), text, NULL);
  stored_coloring_destroy(&back);
  free(text);
}

static void check_names(const gcolor_graph *graph, const gcolor_options *options) {
  enum { MOST_ITEMS = 64 };
  item_list items;
  require(items_create(graph, options, &items, NULL) == GCOLOR_OK, "memory", NULL);
  int32_t colors[MOST_ITEMS];
  if (items.count <= MOST_ITEMS) {
    for (int32_t item = 0; item < items.count; item++) {
      colors[item] = item + 1;
      json_t *name = item_to_json(&items, item);
      require(name, "a name that JSON can hold", NULL);
      json_decref(name);
    }
    check_round_trip(&items, OUTPUT_SOL, colors);
    check_round_trip(&items, OUTPUT_CSV, colors);
  }
  items_destroy(&items);
}

/* A count from 100,000 up to the limit is valid, and would only make the run slow. */
static bool has_large_count(const uint8_t *data, size_t size) {
  size_t digits = 0;
  for (size_t i = 0; i <= size; i++) {
    const bool is_digit = i < size && isdigit(data[i]);
    if (!is_digit && digits >= 6 && digits <= 8) return true;
    digits = is_digit ? digits + (digits || data[i] != '0') : 0;
  }
  return false;
}

int fuzz_formats(const uint8_t *data, size_t size, const int64_t *formats, size_t count) {
  if (has_large_count(data, size)) return -1;
  for (size_t i = 0; i < count; i++) {
    /* The length picks the options, so that any sample file is a seed. */
    gcolor_options options = {.format = formats[i],
                              .color_columns = size % 5 == 1,
                              .color_edges = size % 5 == 2,
                              .color_rows = size % 5 == 3,
                              .slots = size % 2 == 0,
                              .header = size % 7 <= HEADER_NO ? (int64_t)(size % 7) : HEADER_AUTO,
                              .ignore_edge_count = size % 3 == 0};
    if (size % 11 == 1) (void)gcolor_options_set(&options, "ends", "1,3", NULL);
    if (size % 5 == 4) (void)gcolor_options_set(&options, "weights", size % 4 ? "3" : "weight", NULL);
    if (size % 13 == 1) (void)gcolor_options_set(&options, "encoding", size % 2 ? "cp1252" : "utf-16", NULL);
    const char *path = file_holding(data, size);
    gcolor_graph *graph = NULL;
    gcolor_error error = {""};
    check_outcome(gcolor_graph_read(path, &options, &graph, &error), path, &error);
    if (!graph) continue;
    check_simple(graph);
    check_names(graph, &options);
    gcolor_graph_destroy(graph);
  }
  return 0;
}

/* A matrix's entries, each in the color of its column or, where the rows are colored, of its row. */
#include "base/arrays.h"
#include "output/picture/canvas.h"

enum {
  MOST_CELLS = 200, /* along a side; in a larger matrix a cell stands for a block, and shows one of its entries */
  LARGEST_CELL = 26,
  PATTERN_WIDTH = 600,
  PATTERN_HEIGHT = 520,
  NAMED_CELL = 12, /* the least that has room for a line of text */
  NAME_LETTERS = 12
};

/* Items run along one side of the matrix, and their entries' places along the other. */
typedef struct {
  int32_t items, places;
  int32_t item_cells, place_cells;
  int item_pixels, place_pixels; /* of a cell */
  bool are_items_rows;
  int32_t *owner; /* by item cell and place cell: 0, or one more than an item that has an entry there */
} pattern;

static void mark(pattern *grid, int32_t item, int32_t place) {
  const int64_t line = (int64_t)item * grid->item_cells / grid->items;
  grid->owner[line * grid->place_cells + (int64_t)place * grid->place_cells / grid->places] = item + 1;
}

/* A symmetric matrix is its graph, and has a full diagonal. */
static void mark_entries(const gcolor_graph *graph, pattern *grid) {
  for (int32_t item = 0; item < grid->items; item++) {
    if (!graph->columns) mark(grid, item, item);
    for (neighbor_cursor u = neighbors_of(graph, item); next_neighbor(&u);) mark(grid, item, u.vertex - graph->columns);
  }
}

static void draw_cells(const canvas *c, const pattern *grid) {
  const bool is_fine = smaller(grid->item_pixels, grid->place_pixels) < 6;
  const int width = (grid->are_items_rows ? grid->place_pixels : grid->item_pixels) - !is_fine;
  const int height = (grid->are_items_rows ? grid->item_pixels : grid->place_pixels) - !is_fine;
  for (int32_t line = 0; line < grid->item_cells; line++) {
    const int32_t *owners = grid->owner + (int64_t)line * grid->place_cells;
    int32_t item = -1;
    for (int32_t cell = 0; cell < grid->place_cells; cell++) {
      if (!owners[cell]) continue;
      if (owners[cell] - 1 != item)
        (void)fprintf(c->stream, "%s<path fill=\"%s\" d=\"", item < 0 ? "" : "\"/>",
                      paint_of(c->view->result->coloring[owners[cell] - 1], is_fine).text);
      item = owners[cell] - 1;
      const int along = line * grid->item_pixels, across = cell * grid->place_pixels;
      (void)fprintf(c->stream, "M%d %dh%dv%dh-%dz", grid->are_items_rows ? across : along,
                    grid->are_items_rows ? along : across, width, height, width);
    }
    if (item < 0) continue;
    put(c->stream, "\">");
    if (grid->item_cells == grid->items) put_item_title(c, item);
    put(c->stream, "</path>\n");
  }
}

static void draw_names(const canvas *c, const pattern *grid, int letters) {
  for (int32_t item = 0; item < grid->items; item++) {
    const int middle = item * grid->item_pixels + grid->item_pixels / 2;
    if (grid->are_items_rows)
      (void)fprintf(c->stream, "<text x=\"-6\" y=\"%d\" text-anchor=\"end\">", middle + 4);
    else if (letters * LETTER_WIDTH <= grid->item_pixels)
      (void)fprintf(c->stream, "<text x=\"%d\" y=\"-6\" text-anchor=\"middle\">", middle);
    else
      (void)fprintf(c->stream, "<text transform=\"translate(%d -6) rotate(-60)\">", middle + 2);
    put_item_name(c, item, NAME_LETTERS);
    put(c->stream, "</text>\n");
  }
}

static pattern measure(const gcolor_graph *graph, int32_t items) {
  pattern grid = {
      .items = items, .places = larger(1, graph->vertices - graph->columns), .are_items_rows = graph->is_transposed};
  grid.item_cells = smaller(grid.items, MOST_CELLS);
  grid.place_cells = smaller(grid.places, MOST_CELLS);
  grid.item_pixels = smaller(LARGEST_CELL, (grid.are_items_rows ? PATTERN_HEIGHT : PATTERN_WIDTH) / grid.item_cells);
  grid.place_pixels = smaller(LARGEST_CELL, (grid.are_items_rows ? PATTERN_WIDTH : PATTERN_HEIGHT) / grid.place_cells);
  if (grid.items == grid.places) grid.item_pixels = grid.place_pixels = smaller(grid.item_pixels, grid.place_pixels);
  return grid;
}

bool draw_pattern(canvas *c) {
  const gcolor_graph *graph = c->view->items->graph;
  pattern grid = measure(graph, c->view->items->count);
  if (!(grid.owner = new_ints((int64_t)grid.item_cells * grid.place_cells))) return false;
  mark_entries(graph, &grid);
  int letters = 0;
  for (int32_t item = 0; grid.item_pixels >= NAMED_CELL && item < grid.items; item++)
    letters = larger(letters, smaller(count_letters(c, item), NAME_LETTERS));
  const int along = grid.item_cells * grid.item_pixels, across = grid.place_cells * grid.place_pixels;
  const int width = grid.are_items_rows ? across : along, height = grid.are_items_rows ? along : across;
  const int names = letters * LETTER_WIDTH + 8;
  c->bottom += grid.are_items_rows ? 8 : names;
  (void)fprintf(c->stream, "<g transform=\"translate(%d %d)\" shape-rendering=\"crispEdges\">\n",
                (CANVAS_WIDTH - width + (grid.are_items_rows ? names : 0)) / 2, c->bottom);
  (void)fprintf(c->stream, "<rect x=\"-2\" y=\"-2\" width=\"%d\" height=\"%d\" fill=\"none\" stroke=\"" RULE "\"/>\n",
                width + 3, height + 3);
  draw_cells(c, &grid);
  if (letters > 0) draw_names(c, &grid, letters);
  put(c->stream, "</g>\n");
  c->bottom += height + LINE_HEIGHT + 2;
  put_label(c, CANVAS_WIDTH / 2, c->bottom, "text-anchor=\"middle\" fill=\"" FAINT_INK "\"",
            "%s rows, %s columns. %s has the color of its %s%s.",
            format_count(grid.are_items_rows ? grid.items : grid.places).text,
            format_count(grid.are_items_rows ? grid.places : grid.items).text,
            graph->columns ? "Each entry" : "Each entry, with a full diagonal,", graph_column_noun(graph),
            larger(grid.items, grid.places) > MOST_CELLS ? "; a cell shows one of a block" : "");
  free(grid.owner);
  return true;
}

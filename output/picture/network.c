/* A small graph as dots and lines. */
#include "base/arrays.h"
#include "graphio/layout.h"
#include "output/picture/canvas.h"

#include <math.h>

enum {
  MOST_DRAWN_VERTICES = 200,
  MOST_DRAWN_EDGES = 2500,
  LETTERS_IN_A_DOT = 3,
  MOST_CAPTIONS = 80, /* longer names stand under their dots, where there is room for so many */
  CAPTION_LETTERS = 14,
  CAPTION_LETTER_WIDTH = 6,
  SPREADING_ROUNDS = 200
};

typedef struct {
  int32_t vertices;
  double *x, *y;
  int radius, width, height;
  int half_widths[MOST_DRAWN_VERTICES], half_height; /* of the room that a dot and its caption need */
  bool has_short_names, has_captions;
} network;

bool suits_network(const result_view *view) {
  return view->items->graph->vertices <= MOST_DRAWN_VERTICES && view->items->graph->edges <= MOST_DRAWN_EDGES;
}

static void choose_sizes(const canvas *c, network *net) {
  int letters = 0;
  for (int32_t v = 0; v < net->vertices; v++) letters = larger(letters, count_letters(c, v));
  net->has_short_names = letters <= LETTERS_IN_A_DOT;
  net->has_captions = !net->has_short_names && net->vertices <= MOST_CAPTIONS;
  net->radius = !net->has_short_names ? 8 : net->vertices <= 100 ? 12 : 11;
  for (int32_t v = 0; v < net->vertices; v++) {
    const int caption =
        net->has_captions ? smaller(count_letters(c, v), CAPTION_LETTERS) * CAPTION_LETTER_WIDTH / 2 : 0;
    net->half_widths[v] = larger(caption, net->radius) + 3;
  }
  net->half_height = net->radius + (net->has_captions ? 8 : 3);
  net->height = smaller(620, 120 + (int)(52 * sqrt(net->vertices)));
  net->width = smaller(INNER_WIDTH, net->height * 3 / 2);
}

static void fit_into(double *values, int32_t count, double length) {
  double least = INFINITY, most = -INFINITY;
  for (int32_t i = 0; i < count; i++) least = fmin(least, values[i]), most = fmax(most, values[i]);
  for (int32_t i = 0; i < count; i++)
    values[i] = length * (most - least > 1e-2 ? (values[i] - least) / (most - least) : 0.5);
}

/* Returns whether the two overlapped. They part along the axis that takes the smaller share of their room. */
static bool push_apart(network *net, int32_t u, int32_t v) {
  const double half_width = (net->half_widths[u] + net->half_widths[v]) / 2.0;
  const double dx = (net->x[v] - net->x[u]) / (2 * half_width), dy = (net->y[v] - net->y[u]) / (2 * net->half_height);
  if (fabs(dx) >= 1 || fabs(dy) >= 1) return false;
  const bool is_sideways = fabs(dx) > fabs(dy);
  const double apart = is_sideways ? dx : dy;
  const double push = copysign(1.05 - fabs(apart), apart) * (is_sideways ? half_width : net->half_height);
  double *along = is_sideways ? net->x : net->y;
  along[u] -= push;
  along[v] += push;
  return true;
}

/* A layout crowds the vertices that are alike, which would hide their names. */
static void spread(network *net) {
  const double width = net->width - 2 * highest_of(net->half_widths, net->vertices),
               height = net->height - 2 * net->half_height;
  fit_into(net->x, net->vertices, width);
  fit_into(net->y, net->vertices, height);
  bool is_crowded = true;
  for (int round = 0; round < SPREADING_ROUNDS && is_crowded; round++) {
    is_crowded = false;
    for (int32_t v = 0; v < net->vertices; v++)
      for (int32_t u = 0; u < v; u++) is_crowded |= push_apart(net, u, v);
    for (int32_t v = 0; v < net->vertices; v++) {
      net->x[v] = fmin(fmax(net->x[v], 0), width);
      net->y[v] = fmin(fmax(net->y[v], 0), height);
    }
  }
}

static void draw_edges(const canvas *c, const network *net) {
  const item_list *items = c->view->items;
  const int64_t edges = items->graph->edges;
  if (items->ends)
    (void)fprintf(c->stream, "<g stroke-width=\"%d\">\n", edges <= 150 ? 4 : edges <= 600 ? 2 : 1);
  else
    (void)fprintf(c->stream, "<g stroke=\"" FAINT_INK "\" stroke-opacity=\".%d\">\n",
                  edges <= 150   ? 7
                  : edges <= 600 ? 4
                                 : 2);
  for (int32_t u = 0, edge = 0; u < net->vertices; u++)
    for (neighbor_cursor v = neighbors_of(items->graph, u); next_neighbor(&v);) {
      if (v.vertex < u) continue;
      (void)fprintf(c->stream, "<path d=\"M%d %dL%d %d\"", (int)net->x[u], (int)net->y[u], (int)net->x[v.vertex],
                    (int)net->y[v.vertex]);
      if (items->ends) {
        (void)fprintf(c->stream, " stroke=\"%s\">", paint_of(c->view->result->coloring[edge], true).text);
        put_item_title(c, edge++);
      }
      put(c->stream, items->ends ? "</path>\n" : "/>\n");
    }
  put(c->stream, "</g>\n");
}

static void draw_vertices(const canvas *c, const network *net) {
  const bool is_colored = !c->view->items->ends;
  for (int32_t v = 0; v < net->vertices; v++) {
    const int x = (int)net->x[v], y = (int)net->y[v];
    put(c->stream, "<g>");
    if (is_colored) put_item_title(c, v);
    (void)fprintf(c->stream, "<circle cx=\"%d\" cy=\"%d\" r=\"%d\" stroke=\"" INK "\" fill=\"%s\"/>", x, y, net->radius,
                  is_colored ? paint_of(c->view->result->coloring[v], false).text : "#fff");
    if (net->has_short_names || net->has_captions) {
      (void)fprintf(c->stream, "<text x=\"%d\" y=\"%d\"%s>", x, y + (net->has_captions ? net->radius + 11 : 4),
                    net->has_captions ? " stroke=\"#fff\" stroke-width=\"3\" paint-order=\"stroke\"" : "");
      put_vertex_name(c, v, CAPTION_LETTERS);
      put(c->stream, "</text>");
    }
    put(c->stream, "</g>\n");
  }
}

bool draw_network(canvas *c) {
  const gcolor_graph *graph = c->view->items->graph;
  double x[MOST_DRAWN_VERTICES], y[MOST_DRAWN_VERTICES];
  network net = {.vertices = graph->vertices, .x = x, .y = y};
  if (!lay_out_graph(graph, x, y)) return false;
  choose_sizes(c, &net);
  spread(&net);
  (void)fprintf(c->stream, "<g transform=\"translate(%d %d)\" text-anchor=\"middle\" font-size=\"10\">\n",
                (CANVAS_WIDTH - net.width) / 2 + highest_of(net.half_widths, net.vertices),
                c->bottom + net.half_height);
  draw_edges(c, &net);
  draw_vertices(c, &net);
  put(c->stream, "</g>\n");
  c->bottom += net.height;
  return true;
}

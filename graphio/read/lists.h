/* Lists of allowed colors, gathered in any order. All zero is an empty collection. */
#ifndef GCOLOR_GRAPHIO_READ_LISTS_H
#define GCOLOR_GRAPHIO_READ_LISTS_H

#include "graphio/graphio.h"
#include "graphio/text/input.h"

typedef struct {
  int32_t item;
  int64_t line;
  size_t start, count; /* within `colors` */
} color_list;

typedef struct {
  ARRAY(color_list) lists;
  int_array colors;
} color_lists;

/* Starts an item's list, at the current line of `in`. */
gcolor_status lists_begin(color_lists *lists, int32_t item, const input *in);
gcolor_status lists_add_color(color_lists *lists, span color, const input *in);
/* Narrows the graph's lists, which belong to `items`, to these. A failure leaves the graph as it was. */
gcolor_status lists_apply(color_lists *lists, const item_list *items, gcolor_graph *graph, const input *in);
void lists_destroy(color_lists *lists);

#endif

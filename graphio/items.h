/* From items to their names, and back. */
#ifndef GCOLOR_GRAPHIO_ITEMS_H
#define GCOLOR_GRAPHIO_ITEMS_H

#include "graphio/graphio.h"
#include "graphio/text/names.h"

static inline item_kind kind_of_items(const item_list *items) { return items->ends ? OF_EDGES : OF_VERTICES; }

/* An edge goes by the names of its two ends. */
static inline int names_per_item(const item_list *items) { return items->ends ? 2 : 1; }
static inline int32_t vertex_of_item(const item_list *items, int32_t item, int part) {
  return items->ends ? items->ends[2 * (size_t)item + (size_t)part] : item;
}

/* Where the items are edges. -1 if the two are not joined. */
int32_t item_of_edge(const item_list *items, int32_t u, int32_t v);

/* The result may lie in `room`. */
span vertex_name(const gcolor_graph *graph, int32_t vertex, number_text *room);

typedef struct {
  const item_list *items;
  const input *in; /* where failures are reported */
  name_table names, former_names;
} item_finder;

/* Call item_finder_destroy after a failure too. */
gcolor_status item_finder_create(const item_list *items, const input *in, item_finder *finder);
void item_finder_destroy(item_finder *finder);

/* By its name, or the one that it had formerly. -1 if there is none. */
int32_t find_vertex(const item_finder *finder, span name);
/* Takes names_per_item names, and refuses those that no item has. */
gcolor_status find_item(const item_finder *finder, const span *names, int32_t *item);

#endif

/* Every call into igraph goes through here. Its handlers and its cleanup stack belong to the whole process. */
#ifndef GCOLOR_GRAPHIO_READ_IGRAPH_SESSION_H
#define GCOLOR_GRAPHIO_READ_IGRAPH_SESSION_H

#include "graphio/read/reader.h"

#include <igraph.h>

typedef struct {
  igraph_error_t (*parse)(igraph_t *graph, FILE *stream);
  /* Takes what it needs from the parsed graph. It runs under the lock, and may call igraph. */
  gcolor_status (*collect)(reader *r, const igraph_t *graph);
  bool needs_attributes;
} igraph_format;

/* Parses `stream` and closes it. A null stream stands for one that there was no memory to open. */
gcolor_status parse_with_igraph(reader *r, const igraph_format *format, FILE *stream);
/* The same for text in memory. */
gcolor_status parse_text_with_igraph(reader *r, const igraph_format *format, span text);

/* A `collect` that adds the graph's edges to the reader's. */
gcolor_status collect_edges(reader *r, const igraph_t *graph);

#endif

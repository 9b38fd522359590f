/* Every call into igraph goes through here. Its handlers and its cleanup stack belong to the whole process. */
#ifndef GCOLOR_GRAPHIO_READ_IGRAPH_SESSION_H
#define GCOLOR_GRAPHIO_READ_IGRAPH_SESSION_H

#include "graphio/read/reader.h"

#include <igraph.h>

typedef igraph_error_t (*igraph_parser)(igraph_t *graph, FILE *stream);

/* Adds the edges of the graph in `text` to the reader's. */
gcolor_status parse_with_igraph(reader *r, igraph_parser parse, span text);

/* Runs `work`, in which igraph's calls return their failures and print nothing. */
bool call_igraph(bool (*work)(void *context), void *context);

#endif

/* gcolor for programs that hold their graphs in igraph, 0.10 or 1.0.

   gcolor_graph_read calls igraph too, under a lock of its own, and puts the handlers and the attribute table back as it
   found them. Unless igraph was built thread-safe, no other thread may use it during that call. */
#ifndef GCOLOR_IGRAPH_H
#define GCOLOR_IGRAPH_H

#include "gcolor.h"

#include <igraph.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Copies `igraph`, which must come from the igraph that gcolor was built with. Vertices keep their numbers; directions,
   loops, repeats and attributes are dropped. Time and memory are linear in the graph's size. The caller releases *graph
   with gcolor_graph_destroy. Fails with GCOLOR_BAD_INPUT above 50 million vertices or 500 million edges, or with
   GCOLOR_NO_MEMORY; *graph is then null. */
GCOLOR_API gcolor_status gcolor_graph_from_igraph(const igraph_t *igraph, gcolor_graph **graph, gcolor_error *error);

#ifdef __cplusplus
}
#endif
#endif

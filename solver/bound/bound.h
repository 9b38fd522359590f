/* A lower bound travels with its witness, and a run accepts it only after checking that. */
#ifndef GCOLOR_SOLVER_BOUND_BOUND_H
#define GCOLOR_SOLVER_BOUND_BOUND_H

#include "base/graph.h"
#include "base/stop.h"

/* Beside each: its witness and, after a semicolon, its detail. docs/proofs.md says why each is a proof. */
typedef enum {
  BOUND_CLIQUE,    /* the clique */
  BOUND_SAT,       /* the part on which one color fewer was refuted, in the formula's order; the size of the clique that
                      it begins with. With lists of colors there is no order and no detail */
  BOUND_ODD_CYCLE, /* the cycle, in order */
  BOUND_STAR,      /* vertices with so many edges among them that fewer classes cannot all pair up in forests */
  BOUND_EXHAUSTIVE, /* vertices on which every star coloring with one color fewer was tried; the search is trusted */
  BOUND_LISTS,      /* the items whose lists leave no room for fewer colors; the reasoning is trusted */
  BOUND_COUNTING,   /* distinct items that lie in too few groups for fewer classes to hold them all */
  BOUND_MYCIELSKI,  /* the image of each vertex of a Mycielski tower, perhaps with repeats; the layers of each story */
  BOUND_FRACTIONAL, /* distinct items; a weight for each, of which fewer independent sets cannot hold the sum */
  BOUND_BRANCHING,  /* distinct items; a tree in preorder. A leaf is a weight for each item. A fork is two cells, ~i and
                       j, for places in the witness, and is followed by the case that they share a color, then the other
                     */
} bound_source;

/* A tower has a story for each color, and starts as the empty graph. A story with r layers turns a graph of n vertices
   into one of (r + 1) n + 1: vertex v has the copy i n + v in layer i, for i from 0, the graph itself, to r. Each edge
   uv joins u in each layer to v in the next and v to u. The last vertex, the apex, is joined to all of layer r. */

enum {
  BOUND_SOURCES = BOUND_BRANCHING + 1,
  MOST_TOWER_VERTICES = 1 << 16,
  MOST_TOWER_EDGES = 1 << 22,
  MOST_WEIGHTED_ITEMS = 2048, /* in the witness of a fractional or a branching bound */
  MOST_ITEM_WEIGHT = 1 << 20,
  MOST_DETAIL_CELLS = 1 << 22
};

typedef struct {
  const int32_t *cells;
  int32_t count;
} bound_detail;

/* Borrows its arrays, unless it was filled by bound_keep. */
typedef struct {
  int32_t colors; /* no coloring has fewer */
  bound_source source;
  vertex_set witness;
  bound_detail detail;
} color_bound;

static inline color_bound plain_bound(int32_t colors, bound_source kind, vertex_set witness) {
  return (color_bound){.colors = colors, .source = kind, .witness = witness};
}

static inline color_bound clique_bound(vertex_set clique) { return plain_bound(clique.size, BOUND_CLIQUE, clique); }

static inline bool rests_on_lists(const color_bound *bound) {
  return bound->source == BOUND_LISTS || (bound->source == BOUND_SAT && bound->detail.count == 0);
}

/* Replaces *kept, which starts as zeros, with a copy that owns its arrays. `renamed` is null, or has what to call each
   member of the witness. False, with *kept as it was, when memory runs out. */
bool bound_keep(color_bound *kept, color_bound bound, const int32_t *renamed);
void bound_release(color_bound *kept);

/* As in the JSON's bound_source. */
extern const char *const bound_source_names[BOUND_SOURCES];

/* Lists the *length vertices of an odd cycle in the component of `start`, in order; none if that is bipartite, or
   after the stop. `cycle` has a cell for each vertex. Takes O(n + m) time. */
gcolor_status find_odd_cycle(const gcolor_graph *graph, int32_t start, stop_request stop, int32_t *cycle,
                             int32_t *length, gcolor_error *error);

#endif

/* Seeded graph generators. One recipe gives one graph on every platform. */
#ifndef GCOLOR_GRAPHIO_GENERATE_GENERATE_H
#define GCOLOR_GRAPHIO_GENERATE_GENERATE_H

#include "base/graph.h"

#include <stdio.h>

typedef enum {
  FAMILY_LEIGHTON,   /* vertices, colors, size: cliques over a planted coloring; exactly `colors` are needed */
  FAMILY_FLAT,       /* vertices, colors, size: a planted coloring that the degrees do not betray */
  FAMILY_GNP,        /* vertices, size */
  FAMILY_GEOMETRIC,  /* vertices, size: points in the unit square, joined when near */
  FAMILY_ATTACHMENT, /* vertices, size: preferential attachment */
  FAMILY_MYCIELSKI,  /* colors: free of triangles, yet needs `colors` */
  FAMILY_QUEEN,      /* side: the squares of a chessboard, joined by a queen's moves */
  FAMILY_COUNT
} graph_family;

/* "leighton", "flat", "gnp", "geometric", "attachment", "mycielski", "queen". */
extern const char *const graph_family_names[FAMILY_COUNT];

/* Zero means "not given". A family's size is either `edges` or `density`, the share of all pairs that are joined;
   G(n,p) and geometric graphs meet it on average. */
typedef struct {
  graph_family family;
  int64_t vertices, edges, colors, side;
  double density;
  uint64_t seed;
} graph_recipe;

/* A field that is missing, out of range or of no use to the family is GCOLOR_BAD_OPTION. The message calls it by its
   option: --vertices, --edges, --density, --colors or --side. */
gcolor_status graph_generate(const graph_recipe *recipe, gcolor_graph **graph, gcolor_error *error);

/* Writes DIMACS text, headed by the command that repeats `recipe` unless that is null. Failures show in ferror. */
void graph_print_dimacs(FILE *stream, const gcolor_graph *graph, const graph_recipe *recipe);

#endif

/* Where to draw the vertices of a small graph. */
#ifndef GCOLOR_GRAPHIO_LAYOUT_H
#define GCOLOR_GRAPHIO_LAYOUT_H

#include "base/graph.h"

/* By igraph's Kamada-Kawai, from a circle and so without chance. Takes O(n^2) memory. False when that runs out. */
bool lay_out_graph(const gcolor_graph *graph, double *x, double *y);

#endif

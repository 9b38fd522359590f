/* Random graphs, each in time about linear in its size. */
#include "graphio/generate/families.h"

#include <math.h>
#include <stdlib.h>

enum { SKIP_BITS = 52 };

/* Skips from one edge to the next. The length of a skip is found bit by bit from powers of 1 - p, since log() does not
   round alike on every platform. */
gcolor_status make_gnp(generator *g) {
  double none_among[SKIP_BITS] = {1 - g->density}; /* the chance of no edge among 2^i pairs */
  int bits = 1;
  for (; bits < SKIP_BITS && none_among[bits - 1] > 0x1p-53; bits++)
    none_among[bits] = none_among[bits - 1] * none_among[bits - 1];
  int64_t u = -1;
  for (int32_t v = 1;;) {
    const double drawn = (double)((random_bits(g) >> 11) + 1) * 0x1p-53;
    double chance = 1;
    for (int bit = bits - 1; bit >= 0; bit--) {
      const bool is_skipped = chance * none_among[bit] >= drawn;
      chance *= is_skipped ? none_among[bit] : 1;
      u += (int64_t)is_skipped << bit;
    }
    for (u++; u >= v && v < g->vertices; v++) u -= v;
    if (v >= g->vertices) return GCOLOR_OK;
    TRY(join(g, (int32_t)u, v));
  }
}

#define SQUARE_SIDE (1 << 26)

/* The chance that two points of the unit square lie within `r` of each other. */
static double share_within(double r) {
  const double s = r * r;
  if (r <= 1) return M_PI * s - 8 * s * r / 3 + s * s / 2;
  return 1.0 / 3 + (M_PI - 2) * s - s * s / 2 + 4 * (2 * s + 1) * sqrt(s - 1) / 3 - 4 * s * acos(1 / r);
}

static int64_t radius_for(double density) {
  int64_t low = 0, high = (int64_t)(M_SQRT2 * SQUARE_SIDE) + 1;
  while (density < 1 && high - low > 1) {
    const int64_t middle = (low + high) / 2;
    *(share_within((double)middle / SQUARE_SIDE) < density ? &low : &high) = middle;
  }
  return high;
}

typedef struct {
  int32_t x, y;
  int32_t earlier; /* one more than the previous vertex in this point's cell; 0 for none */
} point;

/* Cells are at least `radius` wide, so a point's neighbors lie in the nine around it. */
static gcolor_status join_near_points(generator *g, int64_t radius, int64_t cells, point *points, int32_t *latest) {
  for (int32_t v = 0; v < g->vertices; v++) {
    const int32_t x = random_below(g, SQUARE_SIDE), y = random_below(g, SQUARE_SIDE);
    const int64_t column = x * cells / SQUARE_SIDE, row = y * cells / SQUARE_SIDE;
    for (int64_t r = row - (row > 0); r <= row + 1 && r < cells; r++) {
      for (int64_t c = column - (column > 0); c <= column + 1 && c < cells; c++) {
        for (int32_t u = latest[r * cells + c] - 1; u >= 0; u = points[u].earlier - 1) {
          const int64_t dx = points[u].x - x, dy = points[u].y - y;
          if (dx * dx + dy * dy <= radius * radius) TRY(join(g, u, v));
        }
      }
    }
    points[v] = (point){x, y, latest[row * cells + column]};
    latest[row * cells + column] = v + 1;
  }
  return GCOLOR_OK;
}

gcolor_status make_geometric(generator *g) {
  const int64_t radius = radius_for(g->density);
  const int64_t cells = (int64_t)fmax(1, fmin((double)SQUARE_SIDE / (double)radius, sqrt(g->vertices)));
  point *points = calloc((size_t)g->vertices, sizeof *points);
  int32_t *latest = calloc((size_t)(cells * cells), sizeof *latest);
  const gcolor_status status =
      points && latest ? join_near_points(g, radius, cells, points, latest) : OUT_OF_MEMORY(g->error, "generating");
  free(points);
  free(latest);
  return status;
}

/* Each new vertex takes its share of the missing edges. A random end of an edge is a vertex drawn by degree. */
static gcolor_status attach_vertices(generator *g, int32_t *last_joined) {
  for (int32_t v = 1; v < g->vertices; v++) {
    const int64_t old_ends = (int64_t)g->ends.count, to_come = g->vertices - v;
    const int64_t share = (g->edges - old_ends / 2 + to_come - 1) / to_come;
    for (int32_t joined = 0; joined < share && joined < v;) {
      const int32_t u = share >= v ? joined : g->ends.data[random_below(g, old_ends)];
      if (last_joined[u] == v) continue;
      last_joined[u] = v;
      TRY(join(g, u, v));
      joined++;
    }
  }
  return GCOLOR_OK;
}

gcolor_status make_attachment(generator *g) {
  int32_t *last_joined = calloc((size_t)g->vertices, sizeof *last_joined);
  const gcolor_status status = last_joined ? attach_vertices(g, last_joined) : OUT_OF_MEMORY(g->error, "generating");
  free(last_joined);
  return status;
}

/* Graphs built around a hidden coloring. */
#include "graphio/generate/families.h"

#include <stdlib.h>

int64_t pairs_across_classes(int32_t vertices, int32_t colors) {
  const int64_t size = vertices / colors, larger = vertices % colors;
  return pairs_among(vertices) - larger * pairs_among(size + 1) - (colors - larger) * pairs_among(size);
}

typedef struct {
  int32_t *cards;
  int32_t count;
} deck;

/* Moves a random one of the cards from `place` up to `end` to `place`, and returns it. */
static int32_t draw(generator *g, deck d, int32_t place, int32_t end) {
  const int32_t chosen = place + random_below(g, end - place), card = d.cards[chosen];
  d.cards[chosen] = d.cards[place];
  return d.cards[place] = card;
}

/* Its cards are null when memory runs out. */
static deck shuffled_deck(generator *g, int32_t count) {
  const deck d = {calloc((size_t)count, sizeof *d.cards), count};
  for (int32_t i = 0; d.cards && i < count; i++) d.cards[i] = i;
  for (int32_t i = 0; d.cards && i < count; i++) (void)draw(g, d, i, count);
  return d;
}

/* The classes are consecutive parts of a shuffled deck of all vertices. */
static deck class_of(const generator *g, deck vertices, int32_t color) {
  const int64_t start = (int64_t)color * g->vertices / g->colors, end = (color + INT64_C(1)) * g->vertices / g->colors;
  return (deck){vertices.cards + start, (int32_t)(end - start)};
}

typedef struct {
  uint64_t *slots; /* 0 is free: no edge joins vertex 0 to itself */
  size_t count;
} edge_set;

static bool add_if_new(edge_set set, int32_t u, int32_t v) {
  const uint64_t key = u < v ? (uint64_t)u << 32 | (uint64_t)v : (uint64_t)v << 32 | (uint64_t)u;
  size_t at = (size_t)((key * UINT64_C(0x9E3779B97F4A7C15) >> 32) * set.count >> 32);
  while (set.slots[at] && set.slots[at] != key) at = at + 1 < set.count ? at + 1 : 0;
  const bool is_new = !set.slots[at];
  set.slots[at] = key;
  return is_new;
}

/* Size s comes about once in s * s, so that cliques of each size bring about as many edges. */
static int32_t clique_size(generator *g) {
  for (;;) {
    const uint32_t size = UINT32_MAX / (uint32_t)(random_bits(g) >> 32 | 1) + 1;
    if (size >= 2 && size <= (uint32_t)g->colors) return (int32_t)size;
  }
}

/* The first clique has a vertex of every class, so no fewer colors will do. */
static gcolor_status plant_cliques(generator *g, deck vertices, deck colors, int32_t *clique, edge_set joined) {
  int64_t missing = g->edges;
  for (int32_t size = g->colors; missing; size = clique_size(g)) {
    for (int32_t i = 0; i < size; i++) {
      const deck members = class_of(g, vertices, draw(g, colors, i, colors.count));
      clique[i] = members.cards[random_below(g, members.count)];
      for (int32_t j = 0; j < i && missing; j++) {
        if (!add_if_new(joined, clique[j], clique[i])) continue;
        TRY(join(g, clique[j], clique[i]));
        missing--;
      }
    }
  }
  return GCOLOR_OK;
}

gcolor_status make_leighton(generator *g) {
  const deck vertices = shuffled_deck(g, g->vertices), colors = shuffled_deck(g, g->colors);
  int32_t *clique = calloc((size_t)g->colors, sizeof *clique);
  const size_t slots = (size_t)(g->edges + g->edges / 2 + 1);
  const edge_set joined = {calloc(slots, sizeof *joined.slots), slots};
  const gcolor_status status = vertices.cards && colors.cards && clique && joined.slots
                                   ? plant_cliques(g, vertices, colors, clique, joined)
                                   : OUT_OF_MEMORY(g->error, "generating");
  free(vertices.cards);
  free(colors.cards);
  free(clique);
  free(joined.slots);
  return status;
}

/* Deals the vertices of `b` to those of `a`, so that the degrees on either side differ by one at most. */
static gcolor_status join_evenly(generator *g, deck a, deck b, int64_t edges) {
  int32_t dealt = 0;
  for (int32_t i = 0; i < a.count && i < edges; i++) {
    const int32_t vertex = draw(g, a, i, a.count), hand = (int32_t)(edges / a.count) + (i < edges % a.count);
    for (int32_t held = 0, end = b.count; held < hand; held++) {
      if (dealt == b.count) { /* the deck starts over, and its last cards are in this hand already */
        dealt = 0;
        end = b.count - held;
      }
      TRY(join(g, vertex, draw(g, b, dealt++, end)));
    }
  }
  return GCOLOR_OK;
}

static gcolor_status join_classes(generator *g, deck vertices) {
  const int64_t all_pairs = pairs_across_classes(g->vertices, g->colors);
  int64_t pairs = 0;
  for (int32_t first = 0; first < g->colors; first++) {
    for (int32_t second = 0; second < first; second++) {
      const deck a = class_of(g, vertices, first), b = class_of(g, vertices, second);
      pairs += (int64_t)a.count * b.count;
      const int64_t due = (int64_t)((__int128)g->edges * pairs / all_pairs);
      TRY(join_evenly(g, a, b, due - (int64_t)g->ends.count / 2));
    }
  }
  return GCOLOR_OK;
}

gcolor_status make_flat(generator *g) {
  const deck vertices = shuffled_deck(g, g->vertices);
  const gcolor_status status = vertices.cards ? join_classes(g, vertices) : OUT_OF_MEMORY(g->error, "generating");
  free(vertices.cards);
  return status;
}

#include "solver/star/exhaustive.h"

#include "base/arrays.h"
#include "base/bits.h"

static uint64_t next_to(const exhaustive_search *search, uint64_t set) {
  uint64_t near = 0;
  for (; set; set &= set - 1) near |= search->neighbors[__builtin_ctzll(set)];
  return near;
}

/* The vertices that would complete a path in these two classes by joining the first: at its end, next to a leaf of a
   star with its center there, or within it, between two of the other class of which one leads on. */
static uint64_t completing_paths(const exhaustive_search *search, const star_class *joined, const star_class *other) {
  const uint64_t leaves = next_to(search, joined->members & other->crowded) & other->members;
  return next_to(search, leaves) | (other->crowded & next_to(search, other->members & joined->near));
}

/* The vertex with the fewest colors left, or of those the one with the most neighbors. */
static void choose_vertex(const exhaustive_search *search, search_level *level) {
  enum { DIGITS = 6 };
  uint64_t barred[DIGITS] = {0}; /* from how many classes, as binary digits */
  for (int32_t color = 0; color < level->used; color++) {
    uint64_t carry = level->classes[color].barred;
    for (int32_t digit = 0; digit < DIGITS; digit++) {
      barred[digit] ^= carry;
      carry &= ~barred[digit];
    }
  }
  uint64_t tightest = level->uncolored;
  for (int32_t digit = DIGITS - 1; digit >= 0; digit--)
    if (tightest & barred[digit]) tightest &= barred[digit];
  for (int32_t most = -1; tightest; tightest &= tightest - 1) {
    const int32_t v = __builtin_ctzll(tightest);
    const int32_t ties =
        __builtin_popcountll(search->neighbors[v]) + __builtin_popcountll(search->neighbors[v] & ~level->uncolored);
    if (ties <= most) continue;
    most = ties;
    level->vertex = v;
  }
  level->next_color = 0;
}

void exhaustive_begin(exhaustive_search *search, int32_t vertices, int32_t colors) {
  search->colors = colors;
  search->depth = 0;
  search->levels[0].used = 0;
  search->levels[0].uncolored = UINT64_MAX >> (64 - vertices);
  choose_vertex(search, &search->levels[0]);
}

static void descend_with(const exhaustive_search *search, const search_level *from, int32_t color, search_level *to) {
  const uint64_t vertex = bit_in_word(from->vertex), neighbors = search->neighbors[from->vertex];
  memcpy(to->classes, from->classes, (size_t)from->used * sizeof *to->classes);
  to->used = larger(from->used, color + 1);
  to->uncolored = from->uncolored & ~vertex;
  star_class *joined = &to->classes[color];
  if (color == from->used) *joined = (star_class){0};
  joined->members |= vertex;
  joined->crowded |= joined->near & neighbors;
  joined->near |= neighbors;
  joined->barred |= neighbors;
  for (star_class *other = to->classes; other < to->classes + to->used; other++) {
    if (other == joined || !(other->members & joined->near)) continue;
    joined->barred |= completing_paths(search, joined, other);
    other->barred |= completing_paths(search, other, joined);
  }
}

/* Colors that no vertex has yet are alike, so only the first of them is tried. */
VECTORIZED part_verdict exhaustive_advance(exhaustive_search *search, int64_t *work, int64_t until) {
  while (search->depth >= 0 && *work < until) {
    search_level *level = &search->levels[search->depth];
    int32_t color = level->next_color;
    while (color < level->used && level->classes[color].barred & bit_in_word(level->vertex)) color++;
    if (color > level->used || color == search->colors) {
      search->depth--;
      continue;
    }
    level->next_color = color + 1;
    descend_with(search, level, color, level + 1);
    if (!level[1].uncolored) return PART_COLORABLE;
    choose_vertex(search, level + 1);
    search->depth++;
    *work += 40 + 12 * level->used + 2 * search->depth;
  }
  return search->depth < 0 ? PART_REFUTED : PART_UNDECIDED;
}

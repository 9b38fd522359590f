/* Branch and bound on rows of bits. An independent set has one vertex of a clique at most, so cliques whose prices
   cover the weight of each vertex bound it by the sum of those prices. Only the vertices that the limit cannot pay for
   in that way are branched on. */
#include "solver/verify/heavy_set.h"

#include "base/arrays.h"
#include "base/bits.h"
#include "solver/bound/bound.h"

enum { MOST_WORDS = MOST_WEIGHTED_ITEMS / 64 };

struct heavy_set_search {
  int32_t vertices;
  int64_t *reach;    /* of each vertex as given, while they are put in order */
  int32_t *order;    /* the vertices of some weight */
  int32_t *position; /* of each of those in `order`. All that follows is numbered by it */
  int32_t *weights, *unpaid;
  uint64_t *compatible; /* a row for each vertex, of the others that it is not joined to */
  /* For each depth: the vertices that could be added, those of them that are still to be tried, and the weight that may
     be added without passing the limit. */
  uint64_t *candidates, *branches;
  int32_t *room;
};

heavy_set_search *heavy_set_search_create(int32_t vertices) {
  heavy_set_search *search = malloc(sizeof *search);
  if (!search) return NULL;
  const int64_t words = words_for_row(vertices), cells = (vertices + 1) * words;
  *search = (heavy_set_search){.vertices = vertices,
                               .reach = new_array(vertices, sizeof *search->reach),
                               .order = new_ints(vertices),
                               .position = new_ints(vertices),
                               .weights = new_ints(64 * words),
                               .unpaid = new_ints(64 * words),
                               .compatible = new_array(cells, sizeof *search->compatible),
                               .candidates = new_array(cells, sizeof *search->candidates),
                               .branches = new_array(cells, sizeof *search->branches),
                               .room = new_ints(vertices + 1)};
  if (search->reach && search->order && search->position && search->weights && search->unpaid && search->compatible &&
      search->candidates && search->branches && search->room)
    return search;
  heavy_set_search_destroy(search);
  return NULL;
}

void heavy_set_search_destroy(heavy_set_search *search) {
  if (!search) return;
  free(search->reach);
  free(search->order);
  free(search->position);
  free(search->weights);
  free(search->unpaid);
  free(search->compatible);
  free(search->candidates);
  free(search->branches);
  free(search->room);
  free(search);
}

/* Last comes the vertex whose compatible vertices weigh least, and so on among the rest. The search starts from the
   last, so each of its first branches is as light as can be. */
static void put_in_order(heavy_set_search *search, const uint64_t *edges, const int64_t *weights,
                         const uint64_t *weighted, int32_t count) {
  const int32_t words = words_for_row(search->vertices);
  int32_t *order = search->order, others[MOST_WEIGHTED_ITEMS];
  int64_t *reach = search->reach;
  uint64_t left[MOST_WORDS], row[MOST_WORDS];
  memcpy(left, weighted, sizeof left);
  for (int32_t i = 0; i < count; i++) {
    for (int32_t w = 0; w < words; w++) row[w] = left[w] & ~edges[(int64_t)order[i] * words + w];
    int64_t sum = 0;
    for (int32_t j = list_bits(row, words, others); j--;) sum += weights[others[j]];
    reach[order[i]] = sum;
  }
  for (int32_t last = count - 1; last >= 0; last--) {
    int32_t lightest = last;
    for (int32_t i = 0; i < last; i++)
      if (reach[order[i]] < reach[order[lightest]]) lightest = i;
    const int32_t v = order[lightest];
    order[lightest] = order[last];
    order[last] = v;
    search->position[v] = last;
    clear_bit(left, v);
    for (int32_t w = 0; w < words; w++) row[w] = left[w] & ~edges[(int64_t)v * words + w];
    for (int32_t j = list_bits(row, words, others); j--;) reach[others[j]] -= weights[v];
  }
}

static void copy_in_order(heavy_set_search *search, const uint64_t *edges, const int64_t *weights,
                          const uint64_t *weighted, int32_t count) {
  const int32_t given_words = words_for_row(search->vertices), words = words_for_row(count);
  memset(search->compatible, 0, (size_t)count * (size_t)words * sizeof *search->compatible);
  for (int32_t i = 0; i < count; i++) {
    const uint64_t *joined = edges + (int64_t)search->order[i] * given_words;
    uint64_t *row = search->compatible + (int64_t)i * words;
    for (int32_t w = 0; w < given_words; w++)
      for (uint64_t left = weighted[w] & ~joined[w]; left; left &= left - 1)
        set_bit(row, search->position[64 * w + __builtin_ctzll(left)]);
    clear_bit(row, i);
    search->weights[i] = (int32_t)weights[search->order[i]];
  }
}

/* Leaves as branches those candidates that cliques with prices of `room` in all have not paid for. A clique's price is
   the least that a member lacks, so the other members go on to further cliques. Returns the work done. */
static inline int64_t choose_branches(const heavy_set_search *search, int32_t depth, int32_t words) {
  const uint64_t *candidates = search->candidates + (int64_t)depth * words;
  uint64_t *restrict branches = search->branches + (int64_t)depth * words;
  int32_t *restrict unpaid = search->unpaid;
  uint64_t payable[MOST_WORDS], joinable[MOST_WORDS];
  int64_t work = words;
  for (int32_t w = 0; w < words; w++) branches[w] = payable[w] = candidates[w];
  memcpy(unpaid, search->weights, (size_t)words * 64 * sizeof *unpaid);
  for (int32_t room = search->room[depth]; room > 0;) {
    int32_t price = room, members[MOST_WEIGHTED_ITEMS], size = 0;
    for (int32_t w = 0; w < words; w++) joinable[w] = payable[w];
    for (int32_t w = 0; w < words; w++)
      for (uint64_t left = joinable[w]; left; work += 3 + words / 4) {
        const int32_t v = 64 * w + __builtin_ctzll(left);
        const uint64_t *row = search->compatible + (int64_t)v * words;
        left &= left - 1;
        if (unpaid[v] > room) {
          payable[w] &= ~bit_in_word(v);
          continue;
        }
        price = smaller(price, unpaid[v]);
        members[size++] = v;
        left &= ~row[w];
        for (int32_t x = 0; x < words; x++) joinable[x] &= ~row[x];
      }
    if (size == 0) break;
    for (int32_t i = 0; i < size; i++) {
      const int32_t v = members[i], w = v / 64;
      unpaid[v] -= price;
      const uint64_t paid = (uint64_t)(unpaid[v] <= 0) << (uint32_t)v % 64;
      payable[w] ^= paid;
      branches[w] ^= paid;
    }
    room -= price;
  }
  return work;
}

/* Adds the last branch of the deepest node that has one, and leaves it out of that node's later branches. Returns the
   new node's depth, or 0 when the search is over. */
static inline int32_t enter_next_branch(const heavy_set_search *search, int32_t depth, int32_t words) {
  for (; depth >= 0; depth--) {
    uint64_t *candidates = search->candidates + (int64_t)depth * words;
    uint64_t *branches = search->branches + (int64_t)depth * words;
    int32_t last = words - 1;
    while (last >= 0 && !branches[last]) last--;
    if (last < 0) continue;
    const int32_t v = 64 * last + 63 - __builtin_clzll(branches[last]);
    clear_bit(branches, v);
    clear_bit(candidates, v);
    const uint64_t *row = search->compatible + (int64_t)v * words;
    for (int32_t w = 0; w < words; w++) candidates[words + w] = candidates[w] & row[w];
    search->room[depth + 1] = search->room[depth] - search->weights[v];
    return depth + 1;
  }
  return 0;
}

static inline bool exhaust(const heavy_set_search *search, int32_t words, work_meter *meter) {
  int32_t depth = 0;
  do {
    if (search->room[depth] < 0 || poll_after(meter, choose_branches(search, depth, words))) return false;
    depth = enter_next_branch(search, depth, words);
  } while (depth > 0);
  return true;
}

/* Loops over a row are unrolled where its length is a constant. */
VECTORIZED static bool exhaust_by_width(const heavy_set_search *search, int32_t words, work_meter *meter) {
  if (words == 2) return exhaust(search, 2, meter);
  if (words == 4) return exhaust(search, 4, meter);
  if (words == 8) return exhaust(search, 8, meter);
  return exhaust(search, words, meter);
}

bool has_no_heavier_set(heavy_set_search *search, const uint64_t *edges, const int64_t *weights, int32_t limit,
                        work_meter *meter) {
  uint64_t weighted[MOST_WORDS] = {0};
  int32_t count = 0;
  for (int32_t v = 0; v < search->vertices; v++) {
    if (weights[v] > limit) return false;
    if (weights[v] == 0) continue;
    set_bit(weighted, v);
    search->order[count++] = v;
  }
  put_in_order(search, edges, weights, weighted, count);
  copy_in_order(search, edges, weights, weighted, count);
  const int32_t words = words_for_row(count);
  memset(search->candidates, 0, (size_t)words * sizeof *search->candidates);
  fill_bits(search->candidates, count);
  search->room[0] = limit;
  return !poll_after(meter, (int64_t)count * count / 2) && exhaust_by_width(search, words, meter);
}

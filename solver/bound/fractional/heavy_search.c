#include "solver/bound/fractional/heavy_search.h"

#include "base/arrays.h"
#include "base/cores.h"
#include "base/tuning.h"
#include "solver/bound/bound.h"

enum { MOST_WORDS = MOST_WEIGHTED_ITEMS / 64, MOST_DEPTH = 256 };

typedef struct {
  const weighted_graph *graph;
  work_meter meter;
  int64_t most_work;
  heavy_answer answer;
  int32_t size, chosen[MOST_DEPTH];
  int32_t uncovered[MOST_WEIGHTED_ITEMS]; /* of each vertex's weight */
} root_search;

/* An independent set has one vertex of a clique at most. So cliques that cost `budget` in all are laid over the
   candidates, each taking its cost off its members' weights, and a set heavier than the budget must hold one of the
   vertices that keep some weight. Leaves those in `unpaid`. */
static void cover_with_cliques(root_search *search, const uint64_t *candidates, int32_t words, int32_t budget,
                               uint64_t *unpaid) {
  const weighted_graph *graph = search->graph;
  int32_t *uncovered = search->uncovered, steps = 0;
  uint64_t joined[MOST_WORDS];
  for (int32_t word = 0; word < words; word++)
    for (uint64_t rest = unpaid[word] = candidates[word]; rest; rest &= rest - 1) {
      const int32_t v = 64 * word + __builtin_ctzll(rest);
      uncovered[v] = graph->weights[v];
    }
  for (int32_t first = 0; first < words && budget > 0;) {
    if (!unpaid[first]) {
      first++;
      continue;
    }
    const int32_t cost = smaller(budget, uncovered[64 * first + __builtin_ctzll(unpaid[first])]);
    budget -= cost;
    for (int32_t word = first; word < words; word++) joined[word] = unpaid[word];
    for (int32_t word = first; word < words; word++)
      for (uint64_t rest = joined[word]; rest; steps++) {
        const int32_t v = 64 * word + __builtin_ctzll(rest);
        const uint64_t *row = weighted_row(graph, v);
        uncovered[v] -= cost;
        unpaid[word] &= ~((uint64_t)(uncovered[v] <= 0) << v % 64);
        rest &= row[word];
        for (int32_t later = word + 1; later < words; later++) joined[later] &= row[later];
      }
  }
  poll_after(&search->meter, 30 + (int64_t)steps * (6 + words));
}

/* Looks among the candidates, which it uses up, for a set that weighs more than `budget`. */
static void extend(root_search *search, uint64_t *candidates, int32_t words, int32_t budget) {
  if (budget < 0) search->answer = HEAVY_FOUND;
  if (search->size == MOST_DEPTH || search->meter.work > search->most_work || search->meter.stopped)
    search->answer = HEAVY_TOO_HARD;
  if (search->answer != HEAVY_NONE) return;
  uint64_t unpaid[MOST_WORDS], rest[MOST_WORDS];
  cover_with_cliques(search, candidates, words, budget, unpaid);
  for (int32_t word = words; word-- > 0;)
    while (unpaid[word]) {
      const int32_t v = 64 * word + 63 - __builtin_clzll(unpaid[word]);
      const uint64_t *row = weighted_row(search->graph, v);
      clear_bit(unpaid, v);
      clear_bit(candidates, v);
      for (int32_t i = 0; i < words; i++) rest[i] = candidates[i] & ~row[i];
      search->chosen[search->size++] = v;
      extend(search, rest, words, budget - search->graph->weights[v]);
      if (search->answer != HEAVY_NONE) return;
      search->size--;
    }
}

static void search_root(root_search *search, int32_t root, int32_t threshold) {
  const int32_t words = root / 64 + 1;
  uint64_t candidates[MOST_WORDS];
  for (int32_t i = 0; i < words; i++)
    candidates[i] = ~weighted_row(search->graph, root)[i] & (i == words - 1 ? bit_in_word(root) - 1 : UINT64_MAX);
  search->answer = HEAVY_NONE;
  search->size = 1;
  search->chosen[0] = root;
  extend(search, candidates, words, threshold - search->graph->weights[root]);
}

typedef struct {
  const heavy_search *whole;
  root_search *roots;
  stop_request stop;
} root_batch;

static int64_t search_roots(void *context, int64_t first, int64_t end) {
  const root_batch *batch = context;
  const heavy_search *whole = batch->whole;
  int64_t work = 0;
  for (int64_t i = first; i < end; i++) {
    root_search *search = &batch->roots[i];
    search->graph = whole->graph;
    search->meter = (work_meter){.request = batch->stop};
    search->most_work = MOST_HEAVY_ROOT_WORK;
    search_root(search, whole->next_root + (int32_t)i, whole->threshold);
    work += search->meter.work;
  }
  return work;
}

/* On random graphs the work grows faster than this power of the vertices, so a search that lags it will not catch up.
 */
static bool is_too_hard(const heavy_search *search) {
  const double done = (double)search->next_root / search->graph->vertices;
  return search->work > LEAST_HEAVY_WORK &&
         (double)search->work > (double)search->most_work * done * done * done * done;
}

heavy_answer heavy_search_advance(heavy_search *search, int cores, work_meter *meter, int32_t *found, int32_t *size) {
  const int32_t count =
      smaller(search->work > LEAST_HEAVY_WORK ? cores : 1, search->graph->vertices - search->next_root);
  if (count == 0) return HEAVY_NONE;
  if (is_too_hard(search)) return HEAVY_TOO_HARD;
  root_batch batch = {search, malloc((size_t)count * sizeof *batch.roots), meter->request};
  if (!batch.roots) return HEAVY_TOO_HARD;
  const int64_t work = share_by_stretches(count, count, 1, search_roots, &batch);
  search->work += work;
  search->next_root += count;
  const root_search *first = batch.roots;
  while (first->answer == HEAVY_NONE && first + 1 < batch.roots + count) first++;
  const heavy_answer answer = poll_after(meter, work / count) ? HEAVY_TOO_HARD : first->answer;
  if (answer == HEAVY_FOUND) copy_ints(found, first->chosen, *size = first->size);
  free(batch.roots);
  return answer == HEAVY_NONE ? HEAVY_UNDECIDED : answer;
}

/* Fractional and branching bounds. A coloring with fewer colors would follow the forks to one leaf, and its classes
   would be independent sets there that hold all the weight between them. */
#include "base/arrays.h"
#include "solver/verify/heavy_set.h"
#include "solver/verify/witnesses.h"

typedef struct {
  int32_t kept, other; /* places that were not merged away when the fork was met */
  bool is_merged;      /* in the first case; in the second they are joined */
} open_fork;

/* The graph on the witness's places, as the forks above a node leave it. */
typedef struct {
  int32_t places, words;
  uint64_t *conflicts;  /* symmetric. A place that is merged away keeps its row, which then means nothing */
  int32_t *merged_into; /* -1 for a place that stands for itself and for those merged into it */
  open_fork *path;
  int32_t depth;
  int32_t *absorbed; /* the places merged away, earliest first */
  uint64_t *gained;  /* for each of those, the row of conflicts that its merge added */
  int32_t merges;
  int64_t *weights;
  heavy_set_search *search;
} tree_walk;

static uint64_t *row_of(const tree_walk *walk, uint64_t *rows, int32_t row) {
  return rows + (int64_t)row * walk->words;
}

static void toggle_conflict(tree_walk *walk, int32_t a, int32_t b) {
  row_of(walk, walk->conflicts, a)[b / 64] ^= bit_in_word(b);
  row_of(walk, walk->conflicts, b)[a / 64] ^= bit_in_word(a);
}

static void toggle_conflicts(tree_walk *walk, int32_t place, const uint64_t *others) {
  for (int32_t w = 0; w < walk->words; w++)
    for (uint64_t left = others[w]; left; left &= left - 1)
      toggle_conflict(walk, place, 64 * w + __builtin_ctzll(left));
}

static bool fill_conflicts(tree_walk *walk, const problem *posed, const int32_t *items, work_meter *meter) {
  for (int32_t i = 0; i < walk->places; i++) {
    for (int32_t j = 0; j < i; j++)
      if (items_conflict(posed, items[i], items[j])) toggle_conflict(walk, i, j);
    if (poll_after(meter, i * conflict_work(posed, items[i]))) return false;
  }
  return true;
}

static int32_t representative(const tree_walk *walk, int32_t place) {
  while (walk->merged_into[place] >= 0) place = walk->merged_into[place];
  return place;
}

/* Goes down to the first case, unless the fork is malformed or has only one. */
static bool enter_fork(tree_walk *walk, int32_t i, int32_t j) {
  if (i >= walk->places || j < 0 || j >= walk->places) return false;
  const int32_t kept = representative(walk, i), other = representative(walk, j);
  const uint64_t *of_kept = row_of(walk, walk->conflicts, kept), *of_other = row_of(walk, walk->conflicts, other);
  if (kept == other || has_bit(of_kept, other)) return false;
  uint64_t *gained = row_of(walk, walk->gained, walk->merges);
  for (int32_t w = 0; w < walk->words; w++) gained[w] = of_other[w] & ~of_kept[w];
  toggle_conflicts(walk, kept, gained);
  walk->merged_into[other] = kept;
  walk->absorbed[walk->merges++] = other;
  walk->path[walk->depth++] = (open_fork){kept, other, true};
  return true;
}

/* After a leaf, goes to the nearest second case that is still due. False if there is none. */
static bool enter_next_case(tree_walk *walk) {
  for (; walk->depth > 0; walk->depth--) {
    open_fork *fork = &walk->path[walk->depth - 1];
    toggle_conflict(walk, fork->kept, fork->other);
    if (!fork->is_merged) continue;
    toggle_conflicts(walk, fork->kept, row_of(walk, walk->gained, --walk->merges));
    walk->merged_into[fork->other] = -1;
    fork->is_merged = false;
    return true;
  }
  return false;
}

static bool leaf_holds(tree_walk *walk, const int32_t *weights, int32_t colors, work_meter *meter) {
  int64_t total = 0;
  for (int32_t i = 0; i < walk->places; i++) {
    if (weights[i] < 0 || weights[i] > MOST_ITEM_WEIGHT) return false;
    total += walk->weights[i] = weights[i];
  }
  if (total == 0 || colors == 1) return total > 0;
  for (int32_t merge = 0; merge < walk->merges; merge++) {
    const int32_t place = walk->absorbed[merge];
    walk->weights[walk->merged_into[place]] += walk->weights[place];
    walk->weights[place] = 0;
  }
  return has_no_heavier_set(walk->search, walk->conflicts, walk->weights, (int32_t)((total - 1) / (colors - 1)), meter);
}

static bool walk_tree(tree_walk *walk, const color_bound *bound, work_meter *meter) {
  const int32_t *cell = bound->detail.cells, *end = cell + bound->detail.count;
  while (end - cell >= walk->places && !poll_after(meter, walk->places)) {
    if (*cell < 0) {
      if (end - cell < 2 || !enter_fork(walk, ~cell[0], cell[1])) return false;
      cell += 2;
    } else {
      if (!leaf_holds(walk, cell, bound->colors, meter)) return false;
      cell += walk->places;
      if (!enter_next_case(walk)) return cell == end;
    }
  }
  return false;
}

bool tree_holds(const problem *posed, const color_bound *bound, work_meter *meter) {
  const int32_t places = bound->witness.size;
  if (places > MOST_WEIGHTED_ITEMS || bound->detail.count < places) return false;
  const int32_t words = words_for_row(places), most_forks = (bound->detail.count - places) / 2 + 1;
  const tree_walk made = {.places = places,
                          .words = words,
                          .conflicts = new_array((int64_t)places * words, sizeof *made.conflicts),
                          .merged_into = new_ints(places),
                          .path = new_array(most_forks, sizeof *made.path),
                          .absorbed = new_ints(places),
                          .gained = new_array((int64_t)smaller(places, most_forks) * words, sizeof *made.gained),
                          .weights = new_array(places, sizeof *made.weights),
                          .search = heavy_set_search_create(places)};
  tree_walk walk = made;
  const bool ready =
      walk.conflicts && walk.merged_into && walk.path && walk.absorbed && walk.gained && walk.weights && walk.search;
  if (ready) fill_ints(walk.merged_into, places, -1);
  const bool holds = ready
                         ? fill_conflicts(&walk, posed, bound->witness.members, meter) && walk_tree(&walk, bound, meter)
                         : give_up(meter);
  free(made.conflicts);
  free(made.merged_into);
  free(made.path);
  free(made.absorbed);
  free(made.gained);
  free(made.weights);
  heavy_set_search_destroy(made.search);
  return holds;
}

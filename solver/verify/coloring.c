/* Whether a coloring is whole and proper, and what it is worth. */
#include "base/cores.h"
#include "solver/verify/faults.h"

/* The colors under names that can index an array. Names below 1 mean "uncolored". */
typedef struct {
  const int32_t *of_item;
  int32_t highest;
  int32_t *renamed; /* null, or `of_item` */
  int32_t *sizes;

  /* For a graph of bits: the words that hold members of class c, ascending, are first[c] up to end[c]. */
  int32_t *first, *end;
  struct class_word {
    uint64_t members;
    int32_t place;
  } *words;
} color_classes;

static bool name_classes(const int32_t *colors, int32_t items, int32_t highest, color_classes *classes) {
  *classes = (color_classes){.of_item = colors, .highest = highest};
  if (highest <= items) return true;
  int32_t *names = new_ints(items), *renamed = classes->renamed = new_ints(items);
  const bool ready = names && renamed;
  if (ready) classes->highest = rank_values(colors, items, names, renamed);
  for (int32_t item = 0; ready && item < items; item++) renamed[item] = colors[item] > 0 ? renamed[item] + 1 : 0;
  classes->of_item = renamed;
  free(names);
  return ready;
}

typedef struct {
  const color_classes *classes;
  int64_t items, shares, stride;
} class_census;

static int64_t count_shares(void *context, int64_t first, int64_t end) {
  const class_census census = *(const class_census *)context;
  for (int64_t share = first; share < end; share++) {
    int32_t *sizes = census.classes->sizes + share * census.stride;
    const int64_t last = census.items * (share + 1) / census.shares;
    for (int64_t item = census.items * share / census.shares; item < last; item++)
      sizes[larger(census.classes->of_item[item], 0)]++;
  }
  return 0;
}

/* Each share of the items is counted apart, a few cache lines from the next, and then added to the first. */
static bool measure_classes(const problem *posed, color_classes *classes, coloring_verdict *verdict) {
  const int64_t items = posed->items, stride = (int64_t)classes->highest + 64;
  const int shares = smaller(cores_for(posed->jobs, items), (int32_t)(1 + items / stride / 4));
  int32_t *sizes = classes->sizes = new_ints(shares * stride), smallest = posed->items;
  if (!sizes) return false;
  share_evenly(shares, shares, count_shares, &(class_census){classes, items, shares, stride});
  for (int32_t class = 1; class <= classes->highest; class++) {
    for (int share = 1; share < shares; share++) sizes[class] += sizes[share * stride + class];
    verdict->distinct += sizes[class] > 0;
    if (sizes[class] > 0) smallest = smaller(smallest, sizes[class]);
  }
  verdict->worth.spread = highest_of(sizes + 1, classes->highest) - smallest;
  return true;
}

static bool pack_classes(int32_t vertices, color_classes *classes) {
  int32_t *first = classes->first = new_ints(classes->highest + 1),
          *end = classes->end = new_ints(classes->highest + 1);
  struct class_word *words = classes->words = new_array(vertices, sizeof *words);
  if (!first || !end || !words) return false;
  for (int32_t class = 1; class < classes->highest; class++)
    first[class + 1] = end[class + 1] = first[class] + classes->sizes[class];
  for (int32_t v = 0; v < vertices; v++) {
    const int32_t class = classes->of_item[v];
    if (class < 1) continue;
    if (end[class] == first[class] || words[end[class] - 1].place != v / 64) words[end[class]++].place = v / 64;
    words[end[class] - 1].members |= bit_in_word(v);
  }
  return true;
}

/* How many neighbors below v have its color. */
static int32_t count_clashes(const gcolor_graph *graph, const color_classes *classes, int32_t v) {
  const int32_t class = classes->of_item[v];
  int32_t count = 0;
  if (class < 1) return 0;
  if (!graph->bits) {
    for (int64_t i = graph->first[v]; i < graph->first[v + 1] && graph->neighbors[i] < v; i++)
      count += classes->of_item[graph->neighbors[i]] == class;
    return count;
  }
  const uint64_t *row = graph_row(graph, v);
  for (const struct class_word *word = classes->words + classes->first[class];; word++) {
    const bool own = word->place == v / 64;
    const uint64_t clashing = row[word->place] & word->members & (own ? bit_in_word(v) - 1 : UINT64_MAX);
    if (clashing) count += __builtin_popcountll(clashing);
    if (own) return count;
  }
}

typedef struct {
  const gcolor_graph *graph;
  const color_classes *classes;
} edge_check;

static int64_t sum_clashes(void *context, int64_t first, int64_t end) {
  const edge_check check = *(const edge_check *)context;
  int64_t count = 0;
  for (int32_t v = (int32_t)first; v < end; v++) count += count_clashes(check.graph, check.classes, v);
  return count;
}

/* All cores count the conflicts, and one names the first few. */
static bool check_edges(const problem *posed, color_classes *classes, fault_list *conflicts) {
  const gcolor_graph *graph = posed->graph;
  if (graph->bits && !pack_classes(graph->vertices, classes)) return false;
  const int64_t count = share_by_stretches(cores_for(posed->jobs, graph_pass_work(graph)), graph->vertices,
                                           256 + graph->vertices / 512, sum_clashes, &(edge_check){graph, classes});
  for (int32_t v = 0; conflicts->count < count && conflicts->shown < FAULTS_SHOWN; v++) {
    if (count_clashes(graph, classes, v) == 0) continue;
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u) && u.vertex < v;)
      if (classes->of_item[u.vertex] == classes->of_item[v]) add_fault(conflicts, u.vertex, v);
  }
  conflicts->count = count;
  return true;
}

static bool check_groups(const problem *posed, const color_classes *classes, fault_list *conflicts) {
  int32_t *holder = new_ints((int64_t)classes->highest + 1); /* of each class, in the group at hand */
  if (!holder) return false;
  fill_ints(holder, (int64_t)classes->highest + 1, -1);
  for (int32_t group = 0; group < posed->graph->vertices; group++) {
    const member_list items = items_of_group(posed, group);
    for (int32_t i = 0; i < items.size; i++) {
      const int32_t item = member_at(items, i), class = classes->of_item[item];
      if (class < 1) continue;
      if (holder[class] >= 0) add_fault(conflicts, holder[class], item);
      holder[class] = item;
    }
    for (int32_t i = 0; i < items.size; i++) holder[larger(classes->of_item[member_at(items, i)], 0)] = -1;
  }
  free(holder);
  return true;
}

typedef struct {
  const problem *posed;
  const int32_t *colors;
  int32_t highest;
} item_check;

/* Returns whether any is faulty. */
VECTORIZED static int64_t screen_items(void *context, int64_t first, int64_t end) {
  item_check *check = context;
  const int32_t *colors = check->colors;
  int32_t highest = 0, faulty = 0;
  for (int64_t item = first; item < end; item++) {
    highest = larger(highest, colors[item]);
    faulty |= colors[item] < 1;
  }
  for (int64_t item = first; check->posed->graph->first_allowed && !faulty && item < end; item++)
    faulty = !color_is_allowed(check->posed, (int32_t)item, colors[item]);
  int32_t known = 0;
  while (highest > known &&
         !__atomic_compare_exchange_n(&check->highest, &known, highest, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
  }
  return faulty;
}

static void check_items(const problem *posed, const int32_t *colors, coloring_verdict *verdict) {
  item_check check = {posed, colors, 0};
  const bool faulty = share_evenly(cores_for(posed->jobs, posed->items), posed->items, screen_items, &check);
  verdict->worth.colors = check.highest;
  for (int32_t item = 0; faulty && item < posed->items; item++) {
    if (colors[item] < 1)
      add_fault(&verdict->uncolored, item, item);
    else if (!color_is_allowed(posed, item, colors[item]))
      add_fault(&verdict->forbidden, item, item);
  }
}

gcolor_status verify_coloring(const problem *posed, const int32_t *colors, coloring_verdict *verdict,
                              gcolor_error *error) {
  *verdict = (coloring_verdict){0};
  check_items(posed, colors, verdict);
  if (posed->wanted.kind == FEWEST_CLASHES)
    return judge_timetable(posed, colors, verdict) ? GCOLOR_OK : OUT_OF_MEMORY(error, "checking the timetable");
  color_classes classes;
  bool checked = name_classes(colors, posed->items, verdict->worth.colors, &classes) &&
                 measure_classes(posed, &classes, verdict) &&
                 (has_groups(posed->variant) ? check_groups(posed, &classes, &verdict->conflicts)
                                             : check_edges(posed, &classes, &verdict->conflicts));
  verdict->proper = checked && verdict->uncolored.count + verdict->forbidden.count + verdict->conflicts.count == 0;
  if (verdict->proper && posed->variant == COLOR_STAR) {
    checked = find_two_colored_paths(posed->graph, classes.of_item, classes.highest, &verdict->paths);
    verdict->proper = checked && verdict->paths.count == 0;
  }
  free(classes.renamed);
  free(classes.sizes);
  free(classes.first);
  free(classes.end);
  free(classes.words);
  return checked ? GCOLOR_OK : OUT_OF_MEMORY(error, "checking the coloring");
}

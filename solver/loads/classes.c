#include "solver/loads/classes.h"

#include "base/arrays.h"
#include "solver/problem/timetable.h"

static const char *const task = "weighing the classes";

static bool name_classes(class_problem *classes, const int32_t *coloring) {
  const int32_t items = classes->posed->items;
  classes->colors = new_ints(coloring ? items : classes->count);
  if (!classes->colors) return false;
  for (int32_t class = 0; !coloring && class < classes->count; class++) classes->colors[class] = class + 1;
  if (!coloring) return true;
  copy_ints(classes->colors, coloring, items);
  classes->count = (int32_t)sort_distinct(classes->colors, items);
  return true;
}

gcolor_status class_problem_create(const problem *posed, const gcolor_graph *conflicts, int32_t count,
                                   const int32_t *coloring, class_problem *classes, gcolor_error *error) {
  *classes = (class_problem){.posed = posed, .conflicts = conflicts, .sizes = new_ints(posed->items), .count = count};
  if (!classes->sizes || !name_classes(classes, coloring)) return OUT_OF_MEMORY(error, task);
  for (int32_t item = 0; item < posed->items; item++)
    classes->total_size += classes->sizes[item] = item_size(posed, item);
  const int64_t capacity = posed->wanted.capacity;
  classes->capacity = capacity && capacity < classes->total_size ? capacity : classes->total_size;
  return posed->wanted.slots ? clash_weights(posed, conflicts, &classes->weights, error) : GCOLOR_OK;
}

void class_problem_destroy(class_problem *classes) {
  free(classes->weights);
  free(classes->sizes);
  free(classes->colors);
}

void classes_from_colors(const class_problem *classes, const int32_t *colors, int32_t *placed) {
  for (int32_t item = 0; item < classes->posed->items; item++) {
    const int32_t class = (int32_t)count_below(classes->colors, classes->count, colors[item]);
    placed[item] = class < classes->count && classes->colors[class] == colors[item] ? class : UNPLACED;
  }
}

void colors_from_classes(const class_problem *classes, const int32_t *placed, int32_t *colors) {
  for (int32_t item = 0; item < classes->posed->items; item++) colors[item] = classes->colors[placed[item]];
}

load_range weigh_classes(const class_problem *classes, const int32_t *placed, int64_t *loads) {
  memset(loads, 0, (size_t)classes->count * sizeof *loads);
  for (int32_t item = 0; item < classes->posed->items; item++)
    if (placed[item] != UNPLACED) loads[placed[item]] += classes->sizes[item];
  load_range range = {INT64_MAX, 0};
  for (int32_t class = 0; class < classes->count; class++) {
    if (loads[class] < range.least) range.least = loads[class];
    if (loads[class] > range.most) range.most = loads[class];
  }
  return range;
}

static int64_t greatest_divisor(int64_t a, int64_t b) {
  while (b != 0) {
    const int64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/* The j largest items leave all but j classes to share the rest, and every load is a multiple of the sizes' divisor. */
gcolor_status evenest_range(const class_problem *classes, load_range *range, gcolor_error *error) {
  const int32_t items = classes->posed->items;
  int32_t *sizes = new_ints(items);
  if (!sizes) return OUT_OF_MEMORY(error, task);
  copy_ints(sizes, classes->sizes, items);
  if (classes->total_size != items || highest_of(sizes, items) > 1)
    qsort(sizes, (size_t)items, sizeof *sizes, compare_ints);
  int64_t unit = 0, rest = classes->total_size;
  for (int32_t i = 0; i < items; i++) unit = greatest_divisor(sizes[i], unit);
  if (unit == 0) unit = 1;
  *range = (load_range){rest / classes->count, (rest / unit + classes->count - 1) / classes->count * unit};
  if (sizes[items - 1] > range->most) range->most = sizes[items - 1];
  for (int32_t j = 1; j < classes->count && j <= items; j++) {
    rest -= sizes[items - j];
    if (rest / (classes->count - j) < range->least) range->least = rest / (classes->count - j);
  }
  range->least -= range->least % unit;
  free(sizes);
  return GCOLOR_OK;
}

load_range range_around_hub(const class_problem *classes, load_range evenest) {
  const int32_t items = classes->posed->items, others = classes->count - 1;
  const int64_t beside_hub = items - graph_max_degree(classes->conflicts);
  if (classes->posed->wanted.slots || others == 0 || beside_hub >= evenest.least) return evenest;
  return (load_range){beside_hub, (items - beside_hub + others - 1) / others};
}

static gcolor_status sum_lightest_pairs(const class_problem *classes, vertex_set clique, int64_t pairs, int64_t *weight,
                                        gcolor_error *error) {
  const gcolor_graph *graph = classes->conflicts;
  int32_t *weights = new_ints((int64_t)clique.size * (clique.size - 1) / 2);
  if (!weights) return OUT_OF_MEMORY(error, task);
  size_t count = 0;
  for (int32_t i = 0; i < clique.size; i++) {
    const int32_t v = clique.members[i];
    for (int64_t end = graph->first[v]; end < graph->first[v + 1] && graph->neighbors[end] < v; end++)
      if (sorted_contains(clique.members, i, graph->neighbors[end])) weights[count++] = classes->weights[end];
  }
  qsort(weights, count, sizeof *weights, compare_ints);
  *weight = 0;
  for (size_t i = 0; i < (size_t)pairs && i < count; i++) *weight += weights[i];
  free(weights);
  return GCOLOR_OK;
}

/* A clique has the fewest clashes when it is spread evenly (Turan). Its members must be ascending. */
gcolor_status least_clashes(const class_problem *classes, vertex_set clique, int32_t lower_bound, int64_t *weight,
                            gcolor_error *error) {
  const int64_t each = clique.size / classes->count, fuller = clique.size % classes->count;
  const int64_t pairs = classes->count * (each * (each - 1) / 2) + fuller * each;
  const int64_t ends = 2 * classes->conflicts->edges;
  if (classes->count == 1) {
    *weight = classes->weights ? 0 : ends;
    for (int64_t end = 0; classes->weights && end < ends; end++) *weight += classes->weights[end];
    *weight /= 2;
    return GCOLOR_OK;
  }
  if (pairs > 0 && classes->weights) return sum_lightest_pairs(classes, clique, pairs, weight, error);
  int32_t lightest = classes->weights ? INT32_MAX : 1;
  for (int64_t end = 0; classes->weights && end < ends; end++) lightest = smaller(lightest, classes->weights[end]);
  *weight = pairs > 0 ? pairs : lower_bound > classes->count ? lightest : 0;
  return GCOLOR_OK;
}

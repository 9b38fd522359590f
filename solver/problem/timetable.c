#include "solver/problem/timetable.h"

#include "base/arrays.h"

#include <inttypes.h>

enum { ITEMS_NAMED = 4 };

int32_t item_size(const problem *posed, int32_t item) {
  if (posed->wanted.slots == 0) return 1;
  if (posed->graph->sizes && posed->graph->sizes[item] != USUAL_SIZE) return posed->graph->sizes[item];
  return posed->enrollments ? graph_degree(posed->enrollments, item) : 1;
}

static bool count_shared_students(const gcolor_graph *enrollments, const gcolor_graph *conflicts, int32_t *weights) {
  int32_t *shared = new_ints(conflicts->vertices);
  if (!shared) return false;
  for (int32_t exam = 0; exam < conflicts->vertices; exam++) {
    for (neighbor_cursor student = neighbors_of(enrollments, exam); next_neighbor(&student);)
      for (neighbor_cursor other = neighbors_of(enrollments, student.vertex); next_neighbor(&other);)
        shared[other.vertex]++;
    for (int64_t i = conflicts->first[exam]; i < conflicts->first[exam + 1]; i++) {
      weights[i] = shared[conflicts->neighbors[i]];
      shared[conflicts->neighbors[i]] = 0;
    }
    shared[exam] = 0;
  }
  free(shared);
  return true;
}

gcolor_status clash_weights(const problem *posed, const gcolor_graph *conflicts, int32_t **weights,
                            gcolor_error *error) {
  *weights = NULL;
  TRY(graph_make_lists(conflicts, error));
  if (posed->wanted.slots == 0 || (!posed->enrollments && !posed->graph->weights)) return GCOLOR_OK;
  int32_t *found = new_ints(2 * conflicts->edges);
  if (!found || (weighs_by_students(posed) && !count_shared_students(posed->enrollments, conflicts, found))) {
    free(found);
    return OUT_OF_MEMORY(error, "weighing the clashes");
  }
  if (posed->graph->weights) copy_ints(found, posed->graph->weights, 2 * conflicts->edges);
  if (highest_of(found, 2 * conflicts->edges) > 1)
    *weights = found;
  else
    free(found);
  return GCOLOR_OK;
}

void measure_loads(const problem *posed, const int32_t *colors, int64_t *loads) {
  memset(loads, 0, (size_t)posed->wanted.slots * sizeof *loads);
  for (int32_t item = 0; item < posed->items; item++)
    if (1 <= colors[item] && colors[item] <= posed->wanted.slots) loads[colors[item] - 1] += item_size(posed, item);
}

static gcolor_status check_lists(const problem *posed, gcolor_error *error) {
  for (int32_t item = 0; item < posed->items; item++) {
    int32_t count = 0;
    const int32_t *allowed = allowed_colors(posed, item, &count);
    if (count > 0 && allowed[0] > posed->wanted.slots)
      return FAIL(error, GCOLOR_BAD_INPUT,
                  "--slots %d cannot be met: %s may take no slot before %d, and the last one is %d",
                  posed->wanted.slots, name_item(posed, item).text, name_color(posed, allowed[0]),
                  name_color(posed, posed->wanted.slots));
  }
  return GCOLOR_OK;
}

/* 0 unless the item's list leaves it just one. */
static int32_t only_slot(const problem *posed, int32_t item) {
  int32_t count = 0;
  const int32_t *allowed = allowed_colors(posed, item, &count);
  return count == 1 || (count > 1 && allowed[1] > posed->wanted.slots) ? allowed[0] : 0;
}

typedef struct {
  int32_t size, item;
} sized_item;

static int compare_sizes(const void *left, const void *right) {
  const sized_item *a = left, *b = right;
  return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : a->item - b->item;
}

/* Adds the first few to a refusal. If `slot` is not 0, only those that are fixed to it count. */
static gcolor_status name_largest(const problem *posed, const sized_item *sorted, int32_t count, int32_t slot,
                                  gcolor_error *error) {
  int32_t named = 0;
  for (int32_t i = 0; i < count; i++)
    if ((!slot || only_slot(posed, sorted[i].item) == slot) && named++ < ITEMS_NAMED)
      extend_failure(error, "%s %s (%d)", named > 1 ? "," : ":", name_item(posed, sorted[i].item).text, sorted[i].size);
  if (named > ITEMS_NAMED) extend_failure(error, " and %d more", named - ITEMS_NAMED);
  return GCOLOR_BAD_INPUT;
}

#define UNMET "--capacity %" PRId64 " cannot be met: "

static gcolor_status check_total(const problem *posed, const sized_item *sorted, gcolor_error *error) {
  const int64_t slots = posed->wanted.slots, capacity = posed->wanted.capacity;
  if (sorted[0].size > capacity)
    return FAIL(error, GCOLOR_BAD_INPUT, UNMET "%s alone has size %d", capacity, name_item(posed, sorted[0].item).text,
                sorted[0].size);
  int64_t total = 0;
  for (int32_t i = 0; i < posed->items; i++) total += sorted[i].size;
  if (total <= slots * capacity) return GCOLOR_OK;
  return FAIL(error, GCOLOR_BAD_INPUT,
              UNMET "the sizes sum to %" PRId64 ", and --slots %" PRId64 " has room for %" PRId64
                    "; that takes at least --capacity %" PRId64 " or --slots %" PRId64,
              capacity, total, slots, slots * capacity, (total + slots - 1) / slots, (total + capacity - 1) / capacity);
}

/* Of the j * slots + 1 largest items, some slot takes j + 1. At best those are the smallest of them. */
static gcolor_status check_crowding(const problem *posed, const sized_item *sorted, gcolor_error *error) {
  const int64_t slots = posed->wanted.slots;
  int64_t sum = 0; /* of the items from `first` up to `end` */
  for (int64_t j = 1, first = 0, end = 0; j * slots < posed->items; j++) {
    while (end <= j * slots) sum += sorted[end++].size;
    while (first < end - (j + 1)) sum -= sorted[first++].size;
    if (sum <= posed->wanted.capacity) continue;
    describe_failure(error,
                     UNMET "with --slots %" PRId64 ", some slot must take %" PRId64 " of the %" PRId64
                           " largest, which sum to at least %" PRId64,
                     posed->wanted.capacity, slots, j + 1, end, sum);
    return name_largest(posed, sorted, (int32_t)end, 0, error);
  }
  return GCOLOR_OK;
}

/* `loads` is zero for every slot. */
static gcolor_status check_fixed(const problem *posed, const sized_item *sorted, int64_t *loads, gcolor_error *error) {
  const int64_t capacity = posed->wanted.capacity;
  int64_t emptiest = capacity;
  for (int32_t item = 0; item < posed->items; item++)
    if (only_slot(posed, item)) loads[only_slot(posed, item) - 1] += item_size(posed, item);
  for (int32_t slot = 1; slot <= posed->wanted.slots; slot++) {
    if (loads[slot - 1] < emptiest) emptiest = loads[slot - 1];
    if (loads[slot - 1] <= capacity) continue;
    describe_failure(error, UNMET "the sizes that are fixed to slot %d sum to %" PRId64, capacity,
                     name_color(posed, slot), loads[slot - 1]);
    return name_largest(posed, sorted, posed->items, slot, error);
  }
  for (int32_t item = 0; item < posed->items; item++) {
    int32_t count = 0;
    const int32_t *allowed = allowed_colors(posed, item, &count);
    int64_t least = count > 0 ? capacity : emptiest;
    for (int32_t i = 0; i < count && allowed[i] <= posed->wanted.slots; i++)
      if (loads[allowed[i] - 1] < least) least = loads[allowed[i] - 1];
    if (!only_slot(posed, item) && least + item_size(posed, item) > capacity)
      return FAIL(error, GCOLOR_BAD_INPUT,
                  UNMET "%s has size %d, and what is fixed leaves at most %" PRId64 " in any slot that it may take",
                  capacity, name_item(posed, item).text, item_size(posed, item), capacity - least);
  }
  return GCOLOR_OK;
}

static gcolor_status check_capacity(const problem *posed, sized_item *sorted, int64_t *loads, gcolor_error *error) {
  for (int32_t item = 0; item < posed->items; item++) sorted[item] = (sized_item){item_size(posed, item), item};
  qsort(sorted, (size_t)posed->items, sizeof *sorted, compare_sizes);
  TRY(check_total(posed, sorted, error));
  TRY(check_fixed(posed, sorted, loads, error));
  return check_crowding(posed, sorted, error);
}

gcolor_status check_timetable(const problem *posed, gcolor_error *error) {
  if (posed->wanted.slots == 0 || posed->items == 0) return GCOLOR_OK;
  TRY(check_lists(posed, error));
  if (posed->wanted.capacity == 0) return GCOLOR_OK;
  sized_item *sorted = new_array(posed->items, sizeof *sorted);
  int64_t *loads = new_array(posed->wanted.slots, sizeof *loads);
  const gcolor_status status =
      sorted && loads ? check_capacity(posed, sorted, loads, error) : OUT_OF_MEMORY(error, "checking the capacity");
  free(sorted);
  free(loads);
  return status;
}

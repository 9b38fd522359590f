/* A timetable's limits and clashes, from the students themselves where the input has them. */
#include "solver/problem/timetable.h"
#include "solver/verify/faults.h"

static bool has_slot(const problem *posed, int32_t color) { return 1 <= color && color <= posed->wanted.slots; }

/* Finds the items that clash with one item, and what each clash weighs. */
typedef struct {
  const problem *posed;
  const int32_t *colors;
  int32_t *weights; /* of each item; zero but for those met */
  int32_t *met, count;
} clash_finder;

static void meet(clash_finder *finder, int32_t item, int32_t other, int32_t weight) {
  if (other <= item || finder->colors[other] != finder->colors[item]) return;
  if (!finder->weights[other]) finder->met[finder->count++] = other;
  finder->weights[other] = weighs_by_students(finder->posed) ? finder->weights[other] + weight : weight;
}

/* Only later items are met, so that each pair comes once. */
static void find_clashes(clash_finder *finder, int32_t item) {
  const problem *posed = finder->posed;
  const gcolor_graph *graph = posed->graph, *enrollments = posed->enrollments;
  while (finder->count > 0) finder->weights[finder->met[--finder->count]] = 0;
  if (!has_slot(posed, finder->colors[item])) return;
  if (weighs_by_students(posed)) {
    for (neighbor_cursor student = neighbors_of(enrollments, item); next_neighbor(&student);)
      for (neighbor_cursor exam = neighbors_of(enrollments, student.vertex); next_neighbor(&exam);)
        meet(finder, item, exam.vertex, 1);
  } else if (has_groups(posed->variant)) {
    const member_list groups = groups_of_item(posed, item);
    for (int32_t g = 0; g < groups.size; g++) {
      const member_list others = items_of_group(posed, member_at(groups, g));
      for (int32_t i = 0; i < others.size; i++) meet(finder, item, member_at(others, i), 1);
    }
  } else {
    int64_t place = graph->first[item];
    for (neighbor_cursor u = neighbors_of(graph, item); next_neighbor(&u); place++)
      meet(finder, item, u.vertex, graph->weights ? graph->weights[place] : 1);
  }
}

static int compare_clashes(const void *left, const void *right) {
  const clash *a = left, *b = right;
  if (a->weight != b->weight) return a->weight > b->weight ? -1 : 1;
  return a->items[0] != b->items[0] ? a->items[0] - b->items[0] : a->items[1] - b->items[1];
}

static void keep_heaviest(clash_list *list, int32_t most) {
  qsort(list->heaviest, (size_t)list->listed, sizeof *list->heaviest, compare_clashes);
  list->listed = smaller(list->listed, most);
}

gcolor_status list_clashes(const problem *posed, const int32_t *colors, int32_t most, clash_list *list,
                           gcolor_error *error) {
  clash_finder finder = {posed, colors, new_ints(posed->items), new_ints(posed->items), 0};
  *list = (clash_list){.heaviest = new_array(2 * (int64_t)most, sizeof *list->heaviest)};
  const bool has_room = finder.weights && finder.met && list->heaviest;
  int32_t outweighed = 0; /* a pair of a later item must weigh more to be kept */
  for (int32_t item = 0; has_room && item < posed->items; item++) {
    find_clashes(&finder, item);
    const int32_t least = outweighed;
    for (int32_t i = 0; i < finder.count; i++) {
      const clash found = {{item, finder.met[i]}, finder.weights[finder.met[i]]};
      list->pairs++;
      list->weight += found.weight;
      if (most < 1 || found.weight <= least) continue;
      list->heaviest[list->listed++] = found;
      if (list->listed < 2 * most) continue;
      keep_heaviest(list, most);
      outweighed = list->heaviest[most - 1].weight;
    }
  }
  if (has_room) keep_heaviest(list, most);
  free(finder.weights);
  free(finder.met);
  return has_room ? GCOLOR_OK : OUT_OF_MEMORY(error, "listing the clashes");
}

/* Each exam of a student clashes with those of theirs that came before it in its slot. `taken` is zero for every slot.
 */
static int64_t sum_over_students(const problem *posed, const int32_t *colors, int32_t *taken) {
  const gcolor_graph *enrollments = posed->enrollments;
  int64_t weight = 0;
  for (int32_t student = posed->items; student < enrollments->vertices; student++) {
    for (neighbor_cursor exam = neighbors_of(enrollments, student); next_neighbor(&exam);)
      if (has_slot(posed, colors[exam.vertex])) weight += taken[colors[exam.vertex] - 1]++;
    for (neighbor_cursor exam = neighbors_of(enrollments, student); next_neighbor(&exam);)
      if (has_slot(posed, colors[exam.vertex])) taken[colors[exam.vertex] - 1] = 0;
  }
  return weight;
}

static bool sum_clashes(const problem *posed, const int32_t *colors, int32_t *scratch, int64_t *weight) {
  if (weighs_by_students(posed)) {
    *weight = sum_over_students(posed, colors, scratch);
    return true;
  }
  clash_list list;
  const gcolor_status status = list_clashes(posed, colors, 0, &list, NULL);
  *weight = list.weight;
  free(list.heaviest);
  return status == GCOLOR_OK;
}

static void judge_loads(const problem *posed, const int64_t *loads, coloring_verdict *verdict) {
  int64_t fullest = 0, emptiest = INT64_MAX;
  for (int32_t slot = 1; slot <= posed->wanted.slots; slot++) {
    const int64_t load = loads[slot - 1];
    if (load > fullest) fullest = load;
    if (load < emptiest) emptiest = load;
    if (posed->wanted.capacity && load > posed->wanted.capacity) add_fault(&verdict->overfull, slot, slot);
  }
  verdict->worth.spread = fullest - emptiest;
}

bool judge_timetable(const problem *posed, const int32_t *colors, coloring_verdict *verdict) {
  int64_t *loads = new_array(posed->wanted.slots, sizeof *loads);
  int32_t *counts = new_ints(posed->wanted.slots);
  const bool checked = loads && counts && sum_clashes(posed, colors, counts, &verdict->worth.clashes);
  for (int32_t item = 0; checked && item < posed->items; item++) {
    if (colors[item] > posed->wanted.slots) add_fault(&verdict->beyond, item, item);
    if (has_slot(posed, colors[item])) verdict->distinct += counts[colors[item] - 1]++ == 0;
  }
  if (checked) {
    measure_loads(posed, colors, loads);
    judge_loads(posed, loads, verdict);
  }
  verdict->proper =
      checked &&
      verdict->uncolored.count + verdict->forbidden.count + verdict->beyond.count + verdict->overfull.count == 0;
  free(loads);
  free(counts);
  return checked;
}

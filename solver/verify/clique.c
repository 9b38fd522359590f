/* Which items conflict, in pairs and in cliques. */
#include "solver/verify/faults.h"
#include "solver/verify/witnesses.h"

bool items_conflict(const problem *posed, int32_t a, int32_t b) {
  if (a == b) return false;
  if (!has_groups(posed->variant)) return graph_adjacent(posed->graph, a, b);
  const member_list of_a = groups_of_item(posed, a), of_b = groups_of_item(posed, b);
  const member_list few = of_a.size < of_b.size ? of_a : of_b, many = of_a.size < of_b.size ? of_b : of_a;
  for (int32_t i = 0; i < few.size; i++) {
    const int32_t group = member_at(few, i);
    if (group == many.extra || sorted_contains(many.listed, many.size - (many.extra >= 0), group)) return true;
  }
  return false;
}

/* Takes 64 members at a time: each marks its groups with its own bit, and each later member gathers the marks of its
   groups. Clears `sure` for a member that lacks one. */
static void compare_groups(const problem *posed, vertex_set clique, uint64_t *marks, bool *sure, work_meter *meter) {
  for (int32_t first = 0; first < clique.size; first += 64) {
    const int32_t end = smaller(first + 64, clique.size);
    uint64_t marked = 0;
    for (int32_t i = first; i < clique.size; i++) {
      if (i >= end && !sure[i]) continue;
      const member_list groups = groups_of_item(posed, clique.members[i]);
      uint64_t met = 0;
      int32_t visited = 0;
      while (visited < groups.size && met != marked) met |= marks[member_at(groups, visited++)];
      if (poll_after(meter, 1 + visited + (i < end ? groups.size : 0))) return;
      sure[i] &= met == marked;
      if (i >= end) continue;
      marked |= bit_in_word(i);
      for (int32_t g = 0; g < groups.size; g++) marks[member_at(groups, g)] |= bit_in_word(i);
    }
    for (int32_t i = first; i < end; i++) {
      const member_list groups = groups_of_item(posed, clique.members[i]);
      for (int32_t g = 0; g < groups.size; g++) marks[member_at(groups, g)] = 0;
    }
  }
}

/* For each member, whether it conflicts with all before it. Null when memory runs out. */
static bool *screen_members(const problem *posed, vertex_set clique, work_meter *meter) {
  const bool plain = !has_groups(posed->variant);
  bool *sure = new_array(clique.size, sizeof *sure);
  uint64_t *earlier = new_array(words_for_row(posed->items), sizeof *earlier);
  uint64_t *marks = new_array(plain ? 0 : posed->graph->vertices, sizeof *marks);
  const bool ready = sure && earlier && marks;
  for (int32_t i = 0, distinct = 0; ready && i < clique.size; i++) {
    const int32_t item = clique.members[i];
    if (has_bit(earlier, item)) continue;
    sure[i] = !plain || graph_count_neighbors_in(posed->graph, item, earlier) == distinct;
    set_bit(earlier, item);
    distinct++;
  }
  if (ready && !plain) compare_groups(posed, clique, marks, sure, meter);
  free(earlier);
  free(marks);
  if (!ready) free(sure);
  return ready ? sure : NULL;
}

/* Each member adds one fault at most, so a long list that is no clique is refused quickly. */
static fault_list list_strangers(const problem *posed, vertex_set clique, work_meter *meter) {
  fault_list strangers = {0};
  bool *sure = screen_members(posed, clique, meter);
  for (int32_t i = 0; i < clique.size && !meter->stopped; i++) {
    int32_t j = sure && sure[i] ? -1 : i - 1;
    while (j >= 0 && items_conflict(posed, clique.members[i], clique.members[j])) j--;
    if (j >= 0) add_fault(&strangers, clique.members[j], clique.members[i]);
  }
  free(sure);
  return strangers;
}

fault_list find_strangers(const problem *posed, vertex_set clique) {
  return list_strangers(posed, clique, &(work_meter){0});
}

bool is_clique(const problem *posed, vertex_set items, work_meter *meter) {
  return list_strangers(posed, items, meter).count == 0 && !meter->stopped;
}

/* A class uses each group once at most, so items that lie in few groups need many classes. */
#include "base/arrays.h"
#include "solver/verify/witnesses.h"

/* The most items whose groups number `groups` at most in all, where `with_count[g]` items lie in g groups each. */
static int64_t largest_class(const int32_t *with_count, int32_t most, int32_t groups) {
  int64_t members = with_count[0];
  for (int32_t count = 1; count <= most; count++) {
    const int32_t taken = smaller(with_count[count], groups / count);
    members += taken;
    groups -= taken * count;
  }
  return members;
}

bool counting_holds(const problem *posed, const color_bound *bound, work_meter *meter) {
  if (!has_groups(posed->variant)) return false;
  const vertex_set items = bound->witness;
  int32_t most = 0, groups_met = 0;
  for (int32_t i = 0; i < items.size; i++) most = larger(most, groups_of_item(posed, items.members[i]).size);
  int32_t *with_count = new_ints((int64_t)most + 1);
  uint64_t *met = new_array(words_for_row(posed->graph->vertices), sizeof *met);
  bool is_going = (with_count && met) || give_up(meter);
  for (int32_t i = 0; is_going && i < items.size; i++) {
    const member_list groups = groups_of_item(posed, items.members[i]);
    with_count[groups.size]++;
    for (int32_t g = 0; g < groups.size; g++) {
      groups_met += !has_bit(met, member_at(groups, g));
      set_bit(met, member_at(groups, g));
    }
    is_going = !poll_after(meter, 1 + groups.size);
  }
  const bool holds = is_going && items.size > (bound->colors - 1) * largest_class(with_count, most, groups_met);
  free(with_count);
  free(met);
  return holds;
}

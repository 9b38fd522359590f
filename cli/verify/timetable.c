#include "cli/verify/timetable.h"

#include "base/arrays.h"
#include "cli/report/timetable.h"
#include "output/units.h"
#include "solver/problem/timetable.h"

static void print_rest(const fault_list *faults) {
  if (faults->count > faults->shown) printf("  and %s more\n", format_count(faults->count - faults->shown).text);
}

static void print_beyond(const problem *posed, const loaded_input *input, const fault_list *beyond) {
  if (!beyond->count) return;
  printf("improper: %s %s beyond slot %d\n", format_count(beyond->count).text, item_noun(&input->items, beyond->count),
         posed->wanted.slots);
  for (int32_t i = 0; i < beyond->shown; i++)
    printf("  %s %s has slot %d\n", item_noun(&input->items, 1), label_of_item(&input->items, beyond->items[i][0]).text,
           input->coloring.colors[beyond->items[i][0]]);
  print_rest(beyond);
}

static void print_overfull(const problem *posed, const int64_t *loads, const fault_list *overfull) {
  if (!overfull->count) return;
  printf("improper: %s slot%s over the capacity of %s\n", format_count(overfull->count).text, plural(overfull->count),
         format_count(posed->wanted.capacity).text);
  for (int32_t i = 0; i < overfull->shown; i++)
    printf("  slot %d has a load of %s\n", overfull->items[i][0], format_count(loads[overfull->items[i][0] - 1]).text);
  print_rest(overfull);
}

static bool check_stated_clashes(const stored_coloring *stated, int64_t clashes) {
  if (!stated->has_clashes || stated->clashes == clashes) return true;
  printf("miscounted: the file states clashes of weight %s, and they weigh %s\n", format_count(stated->clashes).text,
         format_count(clashes).text);
  return false;
}

static bool check_stated_loads(const stored_coloring *stated, const int64_t *loads, int32_t slots) {
  if (!stated->loads) return true;
  /* A slot that only one side knows of must be empty. */
  for (int32_t slot = 0; slot < larger(slots, stated->slots); slot++) {
    const int64_t claimed = slot < stated->slots ? stated->loads[slot] : 0, load = slot < slots ? loads[slot] : 0;
    if (claimed == load) continue;
    printf("miscounted: the file states a load of %s for slot %d, and it is %s\n", format_count(claimed).text, slot + 1,
           format_count(load).text);
    return false;
  }
  return true;
}

static gcolor_status name_clashes(const problem *posed, const loaded_input *input, gcolor_error *error) {
  clash_list clashes;
  const gcolor_status status = list_clashes(posed, input->coloring.colors, CLASHES_SHOWN, &clashes, error);
  if (status == GCOLOR_OK) print_clashes((report_page){stdout, ""}, &input->items, input->coloring.colors, &clashes);
  free(clashes.heaviest);
  return status;
}

static gcolor_status review(const problem *posed, const loaded_input *input, const coloring_verdict *verdict,
                            const int64_t *loads, bool *passes, gcolor_error *error) {
  print_beyond(posed, input, &verdict->beyond);
  print_overfull(posed, loads, &verdict->overfull);
  if (verdict->worth.clashes) TRY(name_clashes(posed, input, error));
  *passes &= verdict->worth.clashes == 0;
  if (verdict->uncolored.count || verdict->beyond.count) return GCOLOR_OK;
  *passes &= check_stated_clashes(&input->coloring, verdict->worth.clashes);
  *passes &= check_stated_loads(&input->coloring, loads, posed->wanted.slots);
  return GCOLOR_OK;
}

gcolor_status review_timetable(const problem *posed, const loaded_input *input, const coloring_verdict *verdict,
                               bool quiet, bool *passes, gcolor_error *error) {
  const objective wanted = posed->wanted;
  int64_t *loads = new_array(wanted.slots, sizeof *loads);
  if (!loads) return OUT_OF_MEMORY(error, "checking the timetable");
  measure_loads(posed, input->coloring.colors, loads);
  const gcolor_status status = review(posed, input, verdict, loads, passes, error);
  if (status == GCOLOR_OK && !(*passes && quiet)) {
    if (*passes)
      printf("proper: %s %s in %d slot%s, without a clash\n", format_count(posed->items).text,
             item_noun(&input->items, posed->items), wanted.slots, plural(wanted.slots));
    print_loads((report_page){stdout, ""}, loads, wanted.slots, wanted.capacity);
  }
  free(loads);
  return status;
}

#include "solver/initial.h"

#include "base/arrays.h"
#include "solver/check.h"

/* Only lists and slots give the numbers of the colors a meaning. */
gcolor_status offer_initial(solver_run *run, const int32_t *initial, gcolor_error *error) {
  const int32_t items = run->posed.items;
  TRY(check_given_coloring(&run->posed, initial, "the initial coloring", GCOLOR_BAD_INPUT, NULL, error));
  if (has_lists(&run->posed) || run->posed.wanted.slots) return run_offer_coloring(run, initial, error);
  int32_t *colors = new_ints(2 * (int64_t)items);
  if (!colors) return OUT_OF_MEMORY(error, "starting");
  rank_values(initial, items, colors + items, colors);
  for (int32_t item = 0; item < items; item++) colors[item]++;
  const gcolor_status status = run_offer_coloring(run, colors, error);
  free(colors);
  return status;
}

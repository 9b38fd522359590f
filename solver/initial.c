#include "solver/initial.h"

#include "base/arrays.h"

#include <inttypes.h>

static gcolor_status check_initial(const solver_run *run, const int32_t *initial, gcolor_error *error) {
  coloring_verdict verdict;
  TRY(verify_coloring(&run->posed, initial, &verdict, error));
  if (verdict.proper) return GCOLOR_OK;
  if (verdict.uncolored.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring gives %s no color",
                name_item(&run->posed, verdict.uncolored.items[0][0]).text);
  if (verdict.forbidden.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring gives %s a color outside its list",
                name_item(&run->posed, verdict.forbidden.items[0][0]).text);
  if (verdict.beyond.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring gives %s slot %d, beyond --slots %d",
                name_item(&run->posed, verdict.beyond.items[0][0]).text, initial[verdict.beyond.items[0][0]],
                run->posed.wanted.slots);
  if (verdict.overfull.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring fills slot %d beyond --capacity %" PRId64,
                verdict.overfull.items[0][0], run->posed.wanted.capacity);
  const int32_t *path = verdict.paths.vertices[0];
  if (verdict.paths.count > 0)
    return FAIL(error, GCOLOR_BAD_INPUT,
                "the initial coloring is no star coloring: the path through %s, %s, %s and %s has only two colors",
                name_item(&run->posed, path[0]).text, name_item(&run->posed, path[1]).text,
                name_item(&run->posed, path[2]).text, name_item(&run->posed, path[3]).text);
  const int32_t *pair = verdict.conflicts.items[0];
  return FAIL(error, GCOLOR_BAD_INPUT, "the initial coloring is not proper: %s and %s both have color %d",
              name_item(&run->posed, pair[0]).text, name_item(&run->posed, pair[1]).text, initial[pair[0]]);
}

/* Only lists and slots give the numbers of the colors a meaning. */
gcolor_status offer_initial(solver_run *run, const int32_t *initial, gcolor_error *error) {
  const int32_t items = run->posed.items;
  TRY(check_initial(run, initial, error));
  if (has_lists(&run->posed) || run->posed.wanted.slots) return run_offer_coloring(run, initial, error);
  int32_t *colors = new_ints(2 * (int64_t)items);
  if (!colors) return OUT_OF_MEMORY(error, "starting");
  rank_values(initial, items, colors + items, colors);
  for (int32_t item = 0; item < items; item++) colors[item]++;
  const gcolor_status status = run_offer_coloring(run, colors, error);
  free(colors);
  return status;
}

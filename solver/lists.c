/* Each round asks the plain search whether the lists can be met with colors up to a limit: first with no limit, then
   with one below the best so far. */
#include "solver/lists.h"

#include "base/arrays.h"
#include "solver/descent.h"
#include "solver/problem/anchors.h"

enum { MOST_NAMED = 8, CLIQUE_STEPS = 20000000 };

static const char *const task = "meeting the lists of colors";

typedef struct {
  solver_run *run;
  color_domains domains;
  int32_t *colors; /* a color for each item */
  anchored_graph anchored;
  int32_t *scratch; /* a cell for each vertex of the anchored graph */
} list_search;

static gcolor_status offer_colors(list_search *search, gcolor_error *error) {
  const gcolor_result *result = search->run->result;
  if (!lower_colors(&search->domains, search->colors)) return GCOLOR_OK;
  if (result->colors > 0 && highest_of(search->colors, result->items) >= result->colors) return GCOLOR_OK;
  return run_accept_coloring(search->run, search->colors, error);
}

static gcolor_status take_coloring(void *context, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  list_search *search = context;
  if (search->anchored.strict && colors > search->anchored.anchors) return GCOLOR_OK;
  anchored_decode(&search->anchored, &search->domains, coloring, search->colors, search->scratch);
  return offer_colors(search, error);
}

static gcolor_status name_culprits(const list_search *search, clique_view culprit, gcolor_error *error) {
  int32_t *items = search->scratch, count = 0;
  for (int32_t i = 0; i < culprit.size; i++)
    if (search->anchored.item_at[culprit.members[i]] >= 0)
      items[count++] = search->anchored.item_at[culprit.members[i]];
  sort_distinct(items, count);
  describe_failure(error, "the allowed colors contradict each other, and no coloring meets them around");
  for (int32_t i = 0; i < count && i < MOST_NAMED; i++)
    extend_failure(error, "%s %s", i > 0 ? "," : "", name_item(&search->run->posed, items[i]).text);
  if (count > MOST_NAMED) extend_failure(error, " and %d more", count - MOST_NAMED);
  return GCOLOR_BAD_INPUT;
}

/* What a round proves holds only for colorings within its limit. */
static gcolor_status take_bound(void *context, const bound_evidence *evidence, gcolor_error *error) {
  const list_search *search = context;
  const int32_t limit = search->domains.limit;
  if (search->anchored.strict && evidence->bound <= search->anchored.anchors) return GCOLOR_OK;
  if (limit == NO_LIMIT) return name_culprits(search, evidence->culprit, error);
  run_raise_bound(search->run, search->anchored.strict ? limit + 1 : smaller(evidence->bound, limit + 1),
                  evidence->source == BOUND_SAT ? BOUND_SAT : BOUND_LISTS);
  return GCOLOR_OK;
}

static gcolor_status search_anchored(list_search *search, int32_t *start, int32_t *anchors, gcolor_error *error) {
  solver_run *run = search->run;
  const anchored_graph *anchored = &search->anchored;
  for (int32_t anchor = 0; anchor < anchored->anchors; anchor++) anchors[anchor] = anchor;
  if (run->result->colors > 0) anchored_encode(anchored, run->result->coloring, start, search->scratch);
  descent_goal goal = {.graph = anchored->graph,
                       .start = run->result->colors > 0 ? start : NULL,
                       .clique = {anchors, anchored->anchors},
                       .enough = larger(run->target, run->result->lower_bound),
                       .useless_above = run->target ? run->target : search->domains.limit,
                       .on_coloring = take_coloring,
                       .on_bound = take_bound,
                       .context = search};
  if (anchored->strict) goal.enough = goal.useless_above = anchored->anchors;
  run->options.colors = anchored->strict ? anchored->anchors : run->target;
  return descend(run, &goal, error);
}

static gcolor_status run_round(list_search *search, gcolor_error *error) {
  gcolor_status status = anchored_create(&search->domains, run_interruption(search->run), &search->anchored, error);
  const int32_t vertices = status == GCOLOR_OK && search->anchored.graph ? search->anchored.graph->vertices : 0;
  int32_t *cells = new_ints(3 * (int64_t)vertices);
  search->scratch = cells;
  if (status == GCOLOR_OK && !cells) status = OUT_OF_MEMORY(error, task);
  if (status == GCOLOR_OK && search->anchored.graph && vertices == 0) status = take_coloring(search, cells, 0, error);
  if (status == GCOLOR_OK && vertices > 0)
    status = search_anchored(search, cells + vertices, cells + 2 * (int64_t)vertices, error);
  free(cells);
  anchored_destroy(&search->anchored);
  return status;
}

/* Returns whether the lists still seem to allow colors up to `limit`. */
static bool narrow_to(list_search *search, int32_t limit, gcolor_error *error) {
  const color_domains *domains = &search->domains;
  if (domains_narrow(&search->domains, limit, error) != GCOLOR_OK) {
    if (limit != NO_LIMIT) run_raise_bound(search->run, limit + 1, BOUND_LISTS);
    return false;
  }
  int32_t bound = 0;
  for (int32_t item = 0; item < domains->posed->items; item++)
    bound = larger(bound, next_color_left(domains, item, &(int32_t){0}));
  run_raise_bound(search->run, bound, BOUND_LISTS);
  return true;
}

static gcolor_status find_first_coloring(list_search *search, const int32_t *initial, gcolor_error *error) {
  solver_run *run = search->run;
  if (!narrow_to(search, NO_LIMIT, error)) return GCOLOR_BAD_INPUT;
  if (initial) TRY(run_accept_coloring(run, initial, error));
  copy_ints(search->colors, search->domains.forced, run->posed.items);
  TRY(offer_colors(search, error));
  if (run->result->colors == 0) TRY(run_round(search, error));
  if (run->result->colors > 0) return GCOLOR_OK;
  return FAIL(error, GCOLOR_NOT_FOUND, "the run ended before any coloring met the lists of allowed colors%s",
              run->halt == STOP_SIGNAL ? "" : "; try a longer one");
}

static gcolor_status find_clique(list_search *search, clique_view known, gcolor_error *error) {
  const gcolor_result *result = search->run->result;
  const gcolor_graph *clashes = search->domains.clashes;
  const int32_t classes = rank_values(result->coloring, result->items, search->domains.scratch, search->colors);
  clique_search *cliques = NULL;
  const stop_request stop = run_interruption(search->run);
  TRY(clique_search_create(clashes, search->colors, classes, known, stop, &cliques, error));
  if (!cliques) return GCOLOR_OK;
  clique_search_advance(cliques, CLIQUE_STEPS + clashes->edges, stop);
  const gcolor_status status = run_offer_clique(search->run, clique_search_best(cliques), error);
  clique_search_destroy(cliques);
  return status;
}

static gcolor_status run_rounds(list_search *search, clique_view known, const int32_t *initial, gcolor_error *error) {
  solver_run *run = search->run;
  TRY(find_first_coloring(search, initial, error));
  if (!run->interrupted) TRY(find_clique(search, known, error));
  if (run->target && run_outcome(run) == STOP_RUNNING) narrow_to(search, run->target, NULL);
  while (run_outcome(run) == STOP_RUNNING && !run_halted(run))
    if (narrow_to(search, run->result->colors - 1, NULL) && run_outcome(run) == STOP_RUNNING)
      TRY(run_round(search, error));
  return GCOLOR_OK;
}

gcolor_status solve_lists(solver_run *run, const gcolor_graph *clashes, clique_view known, const int32_t *initial,
                          gcolor_error *error) {
  list_search search = {.run = run, .colors = new_ints(run->posed.items)};
  gcolor_status status = domains_create(&run->posed, clashes, &search.domains, error);
  if (status == GCOLOR_OK)
    status = search.colors ? run_rounds(&search, known, initial, error) : OUT_OF_MEMORY(error, task);
  domains_destroy(&search.domains);
  free(search.colors);
  return status;
}

/* Each round asks the plain search whether the lists can be met with colors up to a limit: first with no limit, then
   with one below the best so far. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/clique.h"
#include "solver/descent.h"
#include "solver/problem/anchors.h"
#include "solver/stages.h"

enum { MOST_NAMED = 8 };

static const char *const task = "meeting the lists of colors";

typedef struct {
  solver_run *run;
  color_domains domains;
  int32_t *colors; /* a color for each item */
  anchored_graph anchored;
  int32_t *scratch; /* a cell for each vertex of the anchored graph */
} list_search;

static gcolor_status offer_colors(list_search *search, gcolor_error *error) {
  return lower_colors(&search->domains, search->colors) ? run_offer_coloring(search->run, search->colors, error)
                                                        : GCOLOR_OK;
}

static gcolor_status take_coloring(void *context, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  list_search *search = context;
  if (search->anchored.strict && colors > search->anchored.anchors) return GCOLOR_OK;
  anchored_decode(&search->anchored, &search->domains, coloring, search->colors, search->scratch);
  return offer_colors(search, error);
}

static gcolor_status name_culprits(const list_search *search, const int32_t *items, int32_t count,
                                   gcolor_error *error) {
  describe_failure(error, "the allowed colors contradict each other, and no coloring meets them around");
  for (int32_t i = 0; i < count && i < MOST_NAMED; i++)
    extend_failure(error, "%s %s", i > 0 ? "," : "", name_item(&search->run->posed, items[i]).text);
  if (count > MOST_NAMED) extend_failure(error, " and %d more", count - MOST_NAMED);
  return GCOLOR_BAD_INPUT;
}

/* What a round proves holds only for colorings within its limit. */
static gcolor_status take_bound(void *context, color_bound bound, gcolor_error *error) {
  const list_search *search = context;
  const anchored_graph *anchored = &search->anchored;
  const int32_t limit = search->domains.limit;
  if (anchored->strict && bound.colors <= anchored->anchors) return GCOLOR_OK;
  int32_t *items = search->scratch, count = 0;
  fill_ints(items, anchored->graph->vertices, false); /* at first marks, since a tower may repeat its vertices */
  for (int32_t i = 0; i < bound.witness.size; i++) items[bound.witness.members[i]] = true;
  for (int32_t v = 0; v < anchored->graph->vertices; v++)
    if (items[v] && anchored->item_at[v] >= 0) items[count++] = anchored->item_at[v];
  sort_distinct(items, count);
  if (limit == NO_LIMIT) return name_culprits(search, items, count, error);
  return run_offer_bound(search->run,
                         plain_bound(anchored->strict ? limit + 1 : smaller(bound.colors, limit + 1),
                                     bound.source == BOUND_SAT ? BOUND_SAT : BOUND_LISTS, (vertex_set){items, count}),
                         error);
}

static gcolor_status search_anchored(list_search *search, int32_t *start, int32_t *anchors, gcolor_error *error) {
  solver_run *run = search->run;
  const anchored_graph *anchored = &search->anchored;
  for (int32_t anchor = 0; anchor < anchored->anchors; anchor++) anchors[anchor] = anchor;
  if (run->result->colors > 0) anchored_encode(anchored, run->result->coloring, start, search->scratch);
  const int32_t target = run_target(run);
  descent_goal goal = {.graph = anchored->graph,
                       .start = run->result->colors > 0 ? start : NULL,
                       .clique = {anchors, anchored->anchors},
                       .target = target,
                       .enough = larger(target, run->result->lower_bound),
                       .useless_above = target ? target : search->domains.limit,
                       .on_coloring = take_coloring,
                       .on_bound = take_bound,
                       .context = search};
  if (anchored->strict) goal.target = goal.enough = goal.useless_above = anchored->anchors;
  return descend(run, &goal, error);
}

static gcolor_status run_round(list_search *search, gcolor_error *error) {
  gcolor_status status = anchored_create(&search->domains, &search->anchored, error);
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

/* Offers the bound that this shows: limit + 1 if an item has no color left. Without a limit, that is a failure. */
static gcolor_status narrow_to(list_search *search, int32_t limit, gcolor_error *error) {
  const color_domains *domains = &search->domains;
  const gcolor_status status = domains_narrow(&search->domains, limit, limit == NO_LIMIT ? error : NULL);
  if (status != GCOLOR_OK && limit == NO_LIMIT) return status;
  int32_t culprit = 0, bound = 0;
  for (int32_t item = 0; item < domains->posed->items; item++) {
    const int64_t *first = domains->posed->graph->first_allowed;
    int32_t lowest = next_color_left(domains, item, &(int32_t){0});
    if (lowest == 0 && first[item + 1] > first[item]) lowest = limit + 1;
    if (lowest > bound) culprit = item;
    bound = larger(bound, lowest);
  }
  return run_offer_bound(search->run, (color_bound){bound, BOUND_LISTS, {&culprit, 1}, {0}}, error);
}

static gcolor_status find_first_coloring(list_search *search, gcolor_error *error) {
  solver_run *run = search->run;
  TRY(narrow_to(search, NO_LIMIT, error));
  copy_ints(search->colors, search->domains.forced, run->posed.items);
  if (!search->domains.meter.stopped) TRY(offer_colors(search, error));
  if (run->result->colors == 0 && !search->domains.meter.stopped) TRY(run_round(search, error));
  if (run->result->colors > 0) return GCOLOR_OK;
  return FAIL(error, GCOLOR_NOT_FOUND, "the run ended before any coloring met the lists of allowed colors%s",
              run->halt == STOP_SIGNAL ? "" : "; try a longer one");
}

static gcolor_status find_clique(list_search *search, vertex_set known, gcolor_error *error) {
  const gcolor_result *result = search->run->result;
  const gcolor_graph *conflicts = search->domains.conflicts;
  const int32_t classes = rank_values(result->coloring, result->items, search->domains.scratch, search->colors);
  clique_search *cliques = NULL;
  const stop_request stop = run_finishing(search->run);
  TRY(clique_search_create(conflicts, search->colors, classes, known, stop, &cliques, error));
  if (!cliques) return GCOLOR_OK;
  clique_search_advance(cliques, CLIQUE_SLICE + conflicts->edges, stop);
  const gcolor_status status = run_offer_bound(search->run, clique_bound(clique_search_best(cliques)), error);
  clique_search_destroy(cliques);
  return status;
}

static gcolor_status run_rounds(list_search *search, vertex_set known, gcolor_error *error) {
  solver_run *run = search->run;
  TRY(find_first_coloring(search, error));
  if (!run->interrupted && !search->domains.meter.stopped) TRY(find_clique(search, known, error));
  const int32_t target = run_target(run);
  if (target && run_outcome(run) == STOP_RUNNING) TRY(narrow_to(search, target, error));
  for (run_poll(run); run_outcome(run) == STOP_RUNNING && !run_halted(run); run_poll(run)) {
    TRY(narrow_to(search, run->result->colors - 1, error));
    if (run_outcome(run) == STOP_RUNNING && !run_halted(run)) TRY(run_round(search, error));
  }
  return GCOLOR_OK;
}

gcolor_status minimize_listed_colors(solver_run *run, const gcolor_graph *conflicts, vertex_set known,
                                     gcolor_error *error) {
  list_search search = {.run = run, .colors = new_ints(run->posed.items)};
  gcolor_status status = domains_create(&run->posed, conflicts, run_finishing(run), &search.domains, error);
  if (status == GCOLOR_OK) status = search.colors ? run_rounds(&search, known, error) : OUT_OF_MEMORY(error, task);
  domains_destroy(&search.domains);
  free(search.colors);
  return status;
}

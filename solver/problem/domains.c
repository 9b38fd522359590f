#include "solver/problem/domains.h"

#include "base/arrays.h"

enum { MOST_NAMED = 5 };

gcolor_status domains_create(const problem *posed, const gcolor_graph *conflicts, stop_request stop,
                             color_domains *domains, gcolor_error *error) {
  *domains = (color_domains){.posed = posed,
                             .conflicts = conflicts,
                             .forced = new_ints(posed->items),
                             .left = new_ints(posed->items),
                             .struck_by = new_ints(posed->graph->first_allowed[posed->items]),
                             .scratch = new_ints(posed->items),
                             .meter = {.request = stop}};
  if (domains->forced && domains->left && domains->struck_by && domains->scratch) return GCOLOR_OK;
  return OUT_OF_MEMORY(error, "reading the lists of colors");
}

void domains_destroy(color_domains *domains) {
  free(domains->forced);
  free(domains->left);
  free(domains->struck_by);
  free(domains->scratch);
}

static int32_t *strikes_of(const color_domains *domains, int32_t item) {
  return domains->struck_by + domains->posed->graph->first_allowed[item];
}

int32_t next_color_left(const color_domains *domains, int32_t item, int32_t *place) {
  int32_t count = 0;
  const int32_t *list = allowed_colors(domains->posed, item, &count);
  while (*place < count && strikes_of(domains, item)[*place] >= 0) ++*place;
  return *place < count && list[*place] <= domains->limit ? list[(*place)++] : 0;
}

static gcolor_status name_contradiction(const color_domains *domains, int32_t item, gcolor_error *error) {
  int32_t count = 0;
  const int32_t *list = allowed_colors(domains->posed, item, &count), *strikes = strikes_of(domains, item);
  describe_failure(error, "the allowed colors contradict each other: %s has none left",
                   name_item(domains->posed, item).text);
  for (int32_t i = 0; i < count && i < MOST_NAMED && strikes[i] >= 0; i++)
    extend_failure(error, "%s %s must take color %d", i == 0 ? ", as" : ",", name_item(domains->posed, strikes[i]).text,
                   name_color(domains->posed, list[i]));
  if (count > MOST_NAMED) extend_failure(error, ", and so on");
  return GCOLOR_BAD_INPUT;
}

/* An item with one color left joins the queue in `scratch`. */
static gcolor_status review(color_domains *domains, int32_t item, int32_t *queued, gcolor_error *error) {
  if (domains->left[item] == 0) return name_contradiction(domains, item, error);
  if (domains->left[item] > 1) return GCOLOR_OK;
  domains->forced[item] = next_color_left(domains, item, &(int32_t){0});
  domains->scratch[(*queued)++] = item;
  return GCOLOR_OK;
}

gcolor_status domains_narrow(color_domains *domains, int32_t limit, gcolor_error *error) {
  const problem *posed = domains->posed;
  const gcolor_graph *conflicts = domains->conflicts;
  int32_t queued = 0, count = 0;
  domains->limit = limit;
  fill_ints(domains->forced, posed->items, 0);
  fill_ints(domains->struck_by, posed->graph->first_allowed[posed->items], -1);
  for (int32_t item = 0; item < posed->items; item++) {
    const int32_t *list = allowed_colors(posed, item, &count);
    domains->left[item] = (int32_t)count_below(list, count, limit) + sorted_contains(list, count, limit);
    if (count > 0) TRY(review(domains, item, &queued, error));
  }
  for (int32_t next = 0; next < queued; next++) {
    const int32_t taker = domains->scratch[next], color = domains->forced[taker];
    if (poll_after(&domains->meter, 1 + graph_degree(conflicts, taker))) break;
    for (neighbor_cursor u = neighbors_of(conflicts, taker); next_neighbor(&u);) {
      const int32_t item = u.vertex, *list = allowed_colors(posed, item, &count);
      const int64_t place = count_below(list, count, color);
      if (place == count || list[place] != color || strikes_of(domains, item)[place] >= 0) continue;
      strikes_of(domains, item)[place] = taker;
      domains->left[item]--;
      TRY(review(domains, item, &queued, error));
    }
  }
  return GCOLOR_OK;
}

/* It is among the first degree + 1 choices, if there is one. */
static int32_t lowest_free_color(const color_domains *domains, const int32_t *colors, int32_t item) {
  const gcolor_graph *conflicts = domains->conflicts;
  int32_t count = 0, *taken = domains->scratch;
  const int32_t *list = allowed_colors(domains->posed, item, &count);
  const int32_t choices = smaller(list ? count : INT32_MAX, graph_degree(conflicts, item) + 1);
  fill_ints(taken, choices, false);
  for (neighbor_cursor u = neighbors_of(conflicts, item); next_neighbor(&u);) {
    const int32_t color = colors[u.vertex];
    const int64_t place = list ? count_below(list, choices, color) : color - 1;
    if (color > 0 && place < choices && (!list || list[place] == color)) taken[place] = true;
  }
  for (int32_t place = 0; place < choices; place++)
    if (!taken[place]) return list ? list[place] : place + 1;
  return 0;
}

bool lower_colors(color_domains *domains, int32_t *colors) {
  for (int listed = 1; listed >= 0; listed--)
    for (int32_t item = 0; item < domains->posed->items; item++) {
      if ((domains->left[item] > 0) != listed) continue;
      if (!poll_after(&domains->meter, 1 + graph_degree(domains->conflicts, item)))
        colors[item] = lowest_free_color(domains, colors, item);
      if (!colors[item]) return false;
    }
  return true;
}

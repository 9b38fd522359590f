#include "graphio/read/lists.h"

#include "base/arrays.h"
#include "graphio/items.h"
#include "graphio/text/size_limits.h"

#include <inttypes.h>

gcolor_status lists_begin(color_lists *lists, int32_t item, const input *in) {
  if (!RESERVE(lists->lists, 1)) return OUT_OF_MEMORY(in->error, "reading");
  lists->lists.data[lists->lists.count++] = (color_list){item, in->line, lists->colors.count, 0};
  return GCOLOR_OK;
}

gcolor_status lists_add_color(color_lists *lists, span color, const input *in) {
  const int64_t value = whole_number_of(color);
  if (value < 1 || value > MOST_COLOR)
    return REFUSE(in, "'%s' is not a color: colors are whole numbers from 1 to %d", excerpt_of(color).text, MOST_COLOR);
  lists->lists.data[lists->lists.count - 1].count++;
  return append_int(&lists->colors, (int32_t)value, in->error);
}

static int compare_lists(const void *left, const void *right) {
  const color_list *a = left, *b = right;
  return a->item != b->item ? a->item - b->item : (a->line > b->line) - (a->line < b->line);
}

/* Two lists for one item could mean their union or their intersection, so only equal ones pass. */
static gcolor_status sort_lists(color_lists *lists, const item_list *items, const input *in) {
  qsort(lists->lists.data, lists->lists.count, sizeof *lists->lists.data, compare_lists);
  for (size_t i = 0; i < lists->lists.count; i++) {
    color_list *list = &lists->lists.data[i];
    if (!list->count)
      return REFUSE_AT(in, list->line, "no color is given for %s", label_of_item(items, list->item).text);
    int32_t *colors = lists->colors.data + list->start;
    list->count = (size_t)sort_distinct(colors, (int64_t)list->count);
    if (i == 0 || list[-1].item != list->item) continue;
    if (list[-1].count != list->count ||
        memcmp(lists->colors.data + list[-1].start, colors, list->count * sizeof *colors) != 0)
      return REFUSE_AT(in, list->line, "%s was given other colors on line %" PRId64 "; put all its colors on one line",
                       label_of_item(items, list->item).text, list[-1].line);
  }
  return GCOLOR_OK;
}

/* Copies the colors that both ascending lists allow, where an empty list allows all. Returns how many. */
static size_t intersect(const int32_t *a, size_t a_count, const int32_t *b, size_t b_count, int32_t *both) {
  if (!a_count || !b_count) {
    if (a_count + b_count) memcpy(both, a_count ? a : b, (a_count + b_count) * sizeof *both);
    return a_count + b_count;
  }
  size_t count = 0;
  for (size_t i = 0; i < a_count; i++)
    if (sorted_contains(b, (int64_t)b_count, a[i])) both[count++] = a[i];
  return count;
}

static gcolor_status merge(const color_lists *lists, const item_list *items, int64_t *first, int32_t *allowed,
                           const input *in) {
  const gcolor_graph *graph = items->graph;
  size_t next = 0;
  first[0] = 0;
  for (int32_t item = 0; item < items->count; item++) {
    color_list list = {0};
    while (next < lists->lists.count && lists->lists.data[next].item == item) list = lists->lists.data[next++];
    const int64_t *old = graph->first_allowed;
    const size_t count = intersect(lists->colors.data + list.start, list.count, old ? graph->allowed + old[item] : NULL,
                                   old ? (size_t)(old[item + 1] - old[item]) : 0, allowed + first[item]);
    if (list.count && !count)
      return REFUSE_AT(in, list.line, "none of these colors is in the list that %s already has",
                       label_of_item(items, item).text);
    first[item + 1] = first[item] + (int64_t)count;
  }
  return GCOLOR_OK;
}

gcolor_status lists_apply(color_lists *lists, const item_list *items, gcolor_graph *graph, const input *in) {
  if (!lists->lists.count) return GCOLOR_OK;
  TRY(sort_lists(lists, items, in));
  if (graph->first_allowed && graph->listed_items != kind_of_items(items))
    return REFUSE_AT(in, 0, "lists of colors cannot be given for both vertices and edges");
  const size_t old_count = graph->first_allowed ? (size_t)graph->first_allowed[items->count] : 0;
  int64_t *first = malloc(((size_t)items->count + 1) * sizeof *first);
  int32_t *allowed = malloc((lists->colors.count + old_count) * sizeof *allowed);
  const gcolor_status status =
      first && allowed ? merge(lists, items, first, allowed, in) : OUT_OF_MEMORY(in->error, "reading");
  free(status == GCOLOR_OK ? graph->first_allowed : first);
  free(status == GCOLOR_OK ? graph->allowed : allowed);
  if (status != GCOLOR_OK) return status;
  graph->first_allowed = first;
  graph->allowed = allowed;
  graph->listed_items = kind_of_items(items);
  return GCOLOR_OK;
}

void lists_destroy(color_lists *lists) {
  free(lists->lists.data);
  free(lists->colors.data);
}

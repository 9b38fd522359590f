/* Peels off the group with the fewest items left, with those items, until none is left. Then the items come back in the
   reverse order, and each connected part that they form on the way is tried as the witness. */
#include "solver/bound/counting.h"

#include "base/arrays.h"
#include "base/tuning.h"

#include <assert.h>

/* Of a group. All but `parent` describe its whole part, and only where it is the root. */
typedef struct {
  int32_t parent, groups, items;
  int32_t head, tail;  /* of the items' chain */
  int32_t narrowest;   /* the fewest groups that an item has */
  int64_t memberships; /* the groups of all the items, with repeats */
} connected_part;

typedef struct {
  const problem *posed;
  int32_t groups;
  int32_t *peeled, peeled_count; /* items, in that order */
  int32_t *next;                 /* chains are only ever joined end to end, so each part stays a stretch of one */
  int32_t *items_of_width;       /* zeros between uses */
  connected_part *parts;
  int32_t bound;
  connected_part best;
  work_meter meter;
} counting_search;

/* A witness whose classes hold one item is a clique, and is left to that search. With more, it beats the largest group
   only if its groups are two thirds as large on average, so that a third of them are over half as large. */
static bool may_beat(const problem *posed, int32_t largest) {
  int64_t large_groups = 0;
  for (int32_t group = 0; group < posed->graph->vertices; group++)
    large_groups += items_of_group(posed, group).size > largest / 2;
  const int32_t fewest_groups = posed->variant == COLOR_COLUMNS ? 3 : largest;
  return largest > 1 && posed->items > 2 * (int64_t)largest && 3 * large_groups > fewest_groups;
}

typedef struct {
  int32_t *left, *place; /* for each group: its items, and where it stands in `order` */
  int32_t *order;        /* ascending by `left`, from `taken` on */
  int32_t *start;        /* where the groups with so many items left begin, unless that is before `taken` */
  int32_t taken;
} group_queue;

static void fill_queue(const counting_search *search, group_queue *queue) {
  for (int32_t group = 0; group < search->groups; group++)
    queue->start[queue->left[group] = items_of_group(search->posed, group).size]++;
  for (int32_t size = 1; size <= search->bound; size++) queue->start[size] += queue->start[size - 1];
  for (int32_t group = search->groups - 1; group >= 0; group--)
    queue->order[queue->place[group] = --queue->start[queue->left[group]]] = group;
}

static void lose_item(group_queue *queue, int32_t group) {
  if (queue->place[group] < queue->taken) return;
  const int32_t size = queue->left[group]--, front = larger(queue->start[size], queue->taken);
  const int32_t displaced = queue->order[front];
  queue->order[queue->place[displaced] = queue->place[group]] = displaced;
  queue->order[queue->place[group] = front] = group;
  queue->start[size] = front + 1;
}

static void peel_group(counting_search *search, group_queue *queue, uint64_t *gone) {
  const member_list items = items_of_group(search->posed, queue->order[queue->taken++]);
  for (int32_t i = 0; i < items.size && !poll_after(&search->meter, 1); i++) {
    const int32_t item = member_at(items, i);
    if (has_bit(gone, item)) continue;
    set_bit(gone, item);
    search->peeled[search->peeled_count++] = item;
    const member_list groups = groups_of_item(search->posed, item);
    for (int32_t g = 0; g < groups.size; g++) lose_item(queue, member_at(groups, g));
    search->meter.work += groups.size;
  }
}

static bool peel(counting_search *search) {
  const int64_t groups = search->groups;
  int32_t *cells = new_ints(3 * groups + search->bound + 1);
  uint64_t *gone = new_array(words_for_row(search->posed->items), sizeof *gone);
  const bool has_room = cells && gone;
  if (has_room) {
    group_queue queue = {cells, cells + groups, cells + 2 * groups, cells + 3 * groups, 0};
    fill_queue(search, &queue);
    while (queue.taken < groups && !search->meter.stopped) peel_group(search, &queue, gone);
  }
  free(cells);
  free(gone);
  return has_room && !search->meter.stopped;
}

static connected_part *part_of(connected_part *parts, int32_t group) {
  while (parts[group].parent != group) group = parts[group].parent = parts[parts[group].parent].parent;
  return parts + group;
}

/* Only the items of `added` go over. */
static void take_items(counting_search *search, connected_part *part, const connected_part *added) {
  if (added->items == 0) return;
  *(part->items > 0 ? search->next + part->tail : &part->head) = added->head;
  part->tail = added->tail;
  part->items += added->items;
  part->narrowest = smaller(part->narrowest, added->narrowest);
  part->memberships += added->memberships;
}

static connected_part *bring_back(counting_search *search, int32_t item) {
  const member_list groups = groups_of_item(search->posed, item);
  connected_part *part = part_of(search->parts, member_at(groups, 0));
  for (int32_t g = 1; g < groups.size; g++) {
    connected_part *other = part_of(search->parts, member_at(groups, g));
    if (other == part) continue;
    connected_part *lesser = other->groups > part->groups ? part : other;
    if (lesser == part) part = other;
    lesser->parent = part->parent;
    part->groups += lesser->groups;
    take_items(search, part, lesser);
  }
  take_items(
      search, part,
      &(connected_part){.items = 1, .head = item, .tail = item, .narrowest = groups.size, .memberships = groups.size});
  search->meter.work += groups.size;
  return part;
}

/* How many of the part's items, the narrowest first, its groups suffice for. */
static int32_t count_largest_class(counting_search *search, const connected_part *part) {
  int32_t widest = 0, held = 0, unused = part->groups;
  for (int32_t i = 0, item = part->head; i < part->items; i++, item = search->next[item]) {
    const int32_t width = groups_of_item(search->posed, item).size;
    search->items_of_width[width]++;
    widest = larger(widest, width);
  }
  for (int32_t width = 1; width <= widest; width++) {
    const int32_t fitting = smaller(search->items_of_width[width], unused / width);
    held += fitting;
    unused -= fitting * width;
    search->items_of_width[width] = 0;
  }
  search->meter.work += part->items;
  return held;
}

/* Returns how many items it had to visit, which are `most_visits` at most. */
static int32_t try_part(counting_search *search, const connected_part *part, int64_t most_visits) {
  /* The narrowest items are no wider than the average one, so a class holds at least this many. */
  int32_t held = (int32_t)((int64_t)part->groups * part->items / part->memberships), visits = 0;
  if (part->items <= (int64_t)held * search->bound) return 0;
  if (part->memberships != (int64_t)part->narrowest * part->items) {
    if (part->items > most_visits) return 0;
    held = count_largest_class(search, part);
    visits = part->items;
  }
  assert(held > 0);
  const int32_t bound = (part->items - 1) / held + 1;
  if (bound > search->bound) {
    search->bound = bound;
    search->best = *part;
  }
  return visits;
}

static void try_parts(counting_search *search) {
  int64_t visits_left = LEAST_COUNTING_VISITS + (int64_t)search->posed->items;
  for (int32_t group = 0; group < search->groups; group++)
    search->parts[group] = (connected_part){.parent = group, .groups = 1, .narrowest = INT32_MAX};
  for (int32_t i = search->peeled_count - 1; i >= 0 && !poll_after(&search->meter, 1); i--)
    visits_left -= try_part(search, bring_back(search, search->peeled[i]), visits_left);
  for (int32_t group = 0; group < search->groups && !poll_after(&search->meter, 1); group++)
    if (search->parts[group].parent == group && search->parts[group].items > 0)
      try_part(search, search->parts + group, INT32_MAX);
}

static bool keep_best(const counting_search *search, int32_t *items, color_bound *found) {
  for (int32_t i = 0, item = search->best.head; i < search->best.items; i++, item = search->next[item]) items[i] = item;
  return bound_keep(found, plain_bound(search->bound, BOUND_COUNTING, (vertex_set){items, search->best.items}), NULL);
}

bool find_counting_bound(const problem *posed, int32_t largest, stop_request stop, color_bound *found) {
  if (!may_beat(posed, largest)) return false;
  const int32_t groups = posed->graph->vertices;
  connected_part *parts = new_array(groups, sizeof *parts);
  counting_search search = {.posed = posed,
                            .groups = groups,
                            .peeled = new_ints(posed->items),
                            .next = new_ints(posed->items),
                            .items_of_width = new_ints(groups + 1),
                            .parts = parts,
                            .bound = largest,
                            .meter = {.request = stop}};
  if (search.peeled && search.next && search.items_of_width && search.parts && peel(&search)) try_parts(&search);
  const bool beats = search.bound > largest && !search.meter.stopped && keep_best(&search, search.peeled, found);
  free(search.peeled);
  free(search.next);
  free(search.items_of_width);
  free(parts);
  return beats;
}

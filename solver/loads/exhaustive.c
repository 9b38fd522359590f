#include "solver/loads/exhaustive.h"

#include "base/arrays.h"
#include "base/tuning.h"

typedef struct {
  const class_problem *classes;
  exhaustion *best;
  work_meter meter;
  int64_t most_work;
  int32_t placed[TINY_ITEMS];
  uint64_t allowed[TINY_ITEMS]; /* a bit for each class */
  int64_t loads[TINY_ITEMS];
  int64_t met[TINY_ITEMS][TINY_ITEMS]; /* [item][class]: the weight of its neighbors there */
} search_tree;

bool can_be_exhausted(const class_problem *classes) {
  return classes->posed->items <= TINY_ITEMS && classes->count <= TINY_ITEMS;
}

static bool may_enter(const search_tree *tree, int32_t item, int32_t class) {
  return (tree->allowed[item] >> class & 1) &&
         tree->loads[class] + tree->classes->sizes[item] <= tree->classes->capacity;
}

/* A sign of -1 takes the item out again. */
static void enter(search_tree *tree, int32_t item, int32_t class, int64_t sign) {
  const class_problem *classes = tree->classes;
  int64_t end = classes->conflicts->first[item];
  for (neighbor_cursor u = neighbors_of(classes->conflicts, item); next_neighbor(&u); end++)
    tree->met[u.vertex][class] += sign * (classes->weights ? classes->weights[end] : 1);
  tree->loads[class] += sign * classes->sizes[item];
  tree->placed[item] = sign > 0 ? class : UNPLACED;
}

typedef struct {
  int64_t clashes; /* that the unplaced items add at least, or INT64_MAX if one has no class left */
  int32_t item;    /* the one with the fewest classes that cost it nothing, or UNPLACED if there is none */
} outlook;

static outlook look_ahead(const search_tree *tree) {
  const class_problem *classes = tree->classes;
  outlook ahead = {0, UNPLACED};
  int64_t most_urgent = INT64_MIN;
  for (int32_t item = 0; item < classes->posed->items; item++) {
    if (tree->placed[item] != UNPLACED) continue;
    int64_t cheapest = INT64_MAX, urgency = graph_degree(classes->conflicts, item);
    for (int32_t class = 0; class < classes->count; class++) {
      if (!may_enter(tree, item, class)) continue;
      if (tree->met[item][class] < cheapest) cheapest = tree->met[item][class];
      if (tree->met[item][class] == 0) urgency -= TINY_ITEMS;
    }
    if (cheapest == INT64_MAX) return (outlook){INT64_MAX, item};
    ahead.clashes += cheapest;
    if (urgency <= most_urgent) continue;
    most_urgent = urgency;
    ahead.item = item;
  }
  return ahead;
}

/* The classes from `opened` on are empty and alike, so only the first of them is tried. Returns false on giving up. */
static bool branch(search_tree *tree, int64_t clashes, int32_t opened) {
  const class_problem *classes = tree->classes;
  if (poll_after(&tree->meter, (int64_t)classes->posed->items * (classes->count + 2))) return false;
  if (tree->meter.work > tree->most_work) return false;
  const outlook ahead = look_ahead(tree);
  if (ahead.clashes >= tree->best->clashes - clashes) return true;
  if (ahead.item == UNPLACED) {
    tree->best->clashes = clashes;
    copy_ints(tree->best->placed, tree->placed, classes->posed->items);
    return true;
  }
  for (int32_t class = 0; class < classes->count && class <= opened; class++) {
    if (!may_enter(tree, ahead.item, class)) continue;
    enter(tree, ahead.item, class, 1);
    if (!branch(tree, clashes + tree->met[ahead.item][class], opened + (class == opened))) return false;
    enter(tree, ahead.item, class, -1);
  }
  return true;
}

gcolor_status exhaust_placements(const class_problem *classes, int64_t work, stop_request stop, exhaustion *best,
                                 gcolor_error *error) {
  search_tree *tree = calloc(1, sizeof *tree);
  if (!tree) return OUT_OF_MEMORY(error, "trying all timetables");
  tree->classes = classes;
  tree->best = best;
  tree->meter.request = stop;
  tree->most_work = work;
  fill_ints(tree->placed, TINY_ITEMS, UNPLACED);
  for (int32_t item = 0; item < classes->posed->items; item++)
    for (int32_t class = 0; class < classes->count; class++)
      tree->allowed[item] |= (uint64_t)class_is_allowed(classes, item, class) << class;
  best->is_complete = branch(tree, 0, has_lists(classes->posed) ? classes->count : 0);
  free(tree);
  return GCOLOR_OK;
}

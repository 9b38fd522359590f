#include "solver/loads/crossover.h"

#include "base/arrays.h"
#include "kernels/rules/keys.h"

typedef struct {
  const uint16_t *class_of;
  int64_t *left;        /* for each class, the degrees of the items that the child has not placed yet */
  int32_t *head, *next; /* its items, as linked lists that end in -1 */
} parent;

static void list_classes(const class_problem *classes, const parent *one) {
  fill_ints(one->head, classes->count, -1);
  for (int32_t item = 0; item < classes->posed->items; item++) {
    const int32_t class = one->class_of[item];
    one->left[class] += 1 + graph_degree(classes->conflicts, item);
    one->next[item] = one->head[class];
    one->head[class] = item;
  }
}

static int32_t richest_class(const int64_t *left, int32_t count, int32_t first) {
  int32_t richest = first;
  for (int32_t i = 1; i < count; i++)
    if (left[(first + i) % count] > left[richest]) richest = (first + i) % count;
  return richest;
}

/* A class keeps its number if that is free, as lists of colors give the numbers a meaning. */
static void inherit(const class_problem *classes, const parent parents[2], uint32_t stream, bool *is_taken,
                    uint16_t *child) {
  const int32_t count = classes->count;
  for (int32_t turn = 0; turn < count; turn++) {
    const parent *giver = &parents[turn % 2];
    const int32_t given =
        richest_class(giver->left, count, (int32_t)(step_noise(stream, (uint32_t)turn) % (uint32_t)count));
    int32_t class = given;
    while (is_taken[class]) class = (class + 1) % count;
    is_taken[class] = true;
    for (int32_t item = giver->head[given]; item >= 0; item = giver->next[item]) {
      if (child[item] != UNCOLORED || !class_is_allowed(classes, item, class)) continue;
      child[item] = (uint16_t)class;
      for (int i = 0; i < 2; i++)
        parents[i].left[parents[i].class_of[item]] -= 1 + graph_degree(classes->conflicts, item);
    }
    giver->left[given] = 0;
  }
}

gcolor_status cross_placements(const class_problem *classes, const uint16_t *mother, const uint16_t *father,
                               uint32_t stream, uint16_t *child, gcolor_error *error) {
  const int64_t items = classes->posed->items, count = classes->count;
  int64_t *left = new_array(2 * count, sizeof *left);
  int32_t *links = new_ints(2 * (count + items));
  bool *is_taken = new_array(count, sizeof *is_taken);
  const bool ready = left && links && is_taken;
  if (ready) {
    const parent parents[2] = {{mother, left, links, links + 2 * count},
                               {father, left + count, links + count, links + 2 * count + items}};
    for (int i = 0; i < 2; i++) list_classes(classes, &parents[i]);
    memset(child, UINT8_MAX, (size_t)items * sizeof *child);
    inherit(classes, parents, stream, is_taken, child);
    for (int64_t item = 0; item < items; item++)
      if (child[item] == UNCOLORED) child[item] = mother[item];
  }
  free(left);
  free(links);
  free(is_taken);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, "breeding");
}

#include "solver/loads/kempe.h"

#include "base/arrays.h"

typedef struct {
  int64_t load;
  int32_t class;
} ranked_class;

static int lightest_first(const void *left, const void *right) {
  const ranked_class *a = left, *b = right;
  return a->load != b->load ? (a->load > b->load) - (a->load < b->load) : a->class - b->class;
}

/* The middle one of an odd number of classes is its own partner. */
static void pair_classes(const int64_t *loads, int32_t count, int32_t round, ranked_class *ranked, int32_t *partner) {
  const int32_t pairs = count / 2;
  for (int32_t class = 0; class < count; class++) {
    ranked[class] = (ranked_class){loads[class], class};
    partner[class] = class;
  }
  qsort(ranked, (size_t)count, sizeof *ranked, lightest_first);
  for (int32_t i = 0; i < pairs; i++) {
    const int32_t light = ranked[i].class, heavy = ranked[count - 1 - (i + round) % pairs].class;
    partner[light] = heavy;
    partner[heavy] = light;
  }
}

typedef struct {
  const class_problem *classes;
  int32_t *placed, *partner, *members;
  bool *is_seen;
  work_meter *meter;
} chain_finder;

typedef struct {
  int32_t length;
  int64_t transfer; /* the load that a flip takes from its first member's class to the other */
  bool may_flip;
} chain;

static chain find_chain(const chain_finder *finder, int32_t first) {
  const class_problem *classes = finder->classes;
  const int32_t home = finder->placed[first], away = finder->partner[home];
  chain found = {.length = 1, .may_flip = true};
  finder->members[0] = first;
  finder->is_seen[first] = true;
  for (int32_t i = 0; i < found.length; i++) {
    const int32_t item = finder->members[i], class = finder->placed[item];
    if (poll_after(finder->meter, 1 + (int64_t)graph_degree(classes->conflicts, item))) return (chain){0};
    found.transfer += class == home ? classes->sizes[item] : -classes->sizes[item];
    found.may_flip &= class_is_allowed(classes, item, finder->partner[class]);
    for (neighbor_cursor u = neighbors_of(classes->conflicts, item); next_neighbor(&u);) {
      if (finder->is_seen[u.vertex] || (finder->placed[u.vertex] != home && finder->placed[u.vertex] != away)) continue;
      finder->is_seen[u.vertex] = true;
      finder->members[found.length++] = u.vertex;
    }
  }
  return found;
}

/* Neither load rises above the greater of the two, so the capacity holds. */
static bool flip_all(const chain_finder *finder, int64_t *loads) {
  bool gained = false;
  for (int32_t item = 0; item < finder->classes->posed->items && !finder->meter->stopped; item++) {
    const int32_t home = finder->placed[item], away = finder->partner[home];
    if (finder->is_seen[item] || loads[home] == loads[away]) continue;
    const chain found = find_chain(finder, item);
    const int64_t before = llabs(loads[home] - loads[away]),
                  after = llabs(loads[home] - loads[away] - 2 * found.transfer);
    if (!found.may_flip || after > before) continue;
    for (int32_t i = 0; i < found.length; i++)
      finder->placed[finder->members[i]] = finder->partner[finder->placed[finder->members[i]]];
    loads[home] -= found.transfer;
    loads[away] += found.transfer;
    gained |= after < before;
  }
  return gained;
}

gcolor_status flip_chains(const class_problem *classes, int32_t round, work_meter *meter, int32_t *placed,
                          int64_t *loads, bool *gained, gcolor_error *error) {
  const int32_t items = classes->posed->items;
  chain_finder finder = {.classes = classes,
                         .partner = new_ints(classes->count),
                         .members = new_ints(items),
                         .is_seen = new_array(items, sizeof *finder.is_seen),
                         .meter = meter};
  finder.placed = placed;
  ranked_class *ranked = new_array(classes->count, sizeof *ranked);
  const bool ready = finder.partner && finder.members && finder.is_seen && ranked;
  if (ready) pair_classes(loads, classes->count, round, ranked, finder.partner);
  if (ready && flip_all(&finder, loads)) *gained = true;
  free(finder.partner);
  free(finder.members);
  free(finder.is_seen);
  free(ranked);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, "balancing");
}

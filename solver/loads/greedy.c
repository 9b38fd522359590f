#include "solver/loads/greedy.h"

#include "base/arrays.h"
#include "base/random.h"
#include "base/tuning.h"
#include "solver/loads/kempe.h"

static const char *const task = "placing the items";

typedef struct {
  const class_problem *classes;
  int32_t *placed;
  int64_t *loads;
  int64_t *met; /* for each class, the weight of the neighbors of the item at hand; otherwise zeros */
  bool evens;   /* among equal clashes the lighter class is better */
} placement_state;

typedef struct {
  int64_t overload, clashes, load;
  int32_t class;
} destination;

static bool open_state(placement_state *state) {
  state->loads = new_array(2 * (int64_t)state->classes->count, sizeof *state->loads);
  state->met = state->loads ? state->loads + state->classes->count : NULL;
  return state->loads;
}

static void meet_neighbors(const placement_state *state, int32_t item, int64_t sign) {
  const class_problem *classes = state->classes;
  int64_t end = classes->conflicts->first[item];
  for (neighbor_cursor u = neighbors_of(classes->conflicts, item); next_neighbor(&u); end++)
    if (state->placed[u.vertex] != UNPLACED)
      state->met[state->placed[u.vertex]] += sign * (classes->weights ? classes->weights[end] : 1);
}

/* The item must be out of its class's load. */
static destination destination_of(const placement_state *state, int32_t item, int32_t class) {
  const int64_t load = state->loads[class] + state->classes->sizes[item], overload = load - state->classes->capacity;
  return (destination){overload > 0 ? overload : 0, state->met[class], state->evens ? load : 0, class};
}

static bool is_better(destination a, destination b) {
  return a.overload != b.overload ? a.overload < b.overload
         : a.clashes != b.clashes ? a.clashes < b.clashes
                                  : a.load < b.load;
}

/* Looks at the item's list or else at the classes from `first` on: at all if it must, but otherwise at enough to be
   sure of some without a neighbor. */
static destination best_destination(const placement_state *state, int32_t item, int32_t first) {
  const class_problem *classes = state->classes;
  const int32_t enough = graph_degree(classes->conflicts, item) + CLASSES_SAMPLED;
  destination best = {INT64_MAX, INT64_MAX, INT64_MAX, UNPLACED};
  int32_t listed = 0;
  const int32_t *allowed = allowed_colors(classes->posed, item, &listed);
  for (int32_t i = 0; i < (listed ? listed : classes->count) && (listed || i < enough || best.overload > 0); i++) {
    int32_t class = first + i - (first + i < classes->count ? 0 : classes->count);
    if (listed) class = (int32_t)count_below(classes->colors, classes->count, allowed[i]);
    if (listed && (class == classes->count || classes->colors[class] != allowed[i])) continue;
    const destination next = destination_of(state, item, class);
    if (is_better(next, best)) best = next;
  }
  return best;
}

typedef struct {
  int32_t choices, size, degree, item;
} ranked_item;

static int hardest_first(const void *left, const void *right) {
  const ranked_item *a = left, *b = right;
  if (a->choices != b->choices) return a->choices < b->choices ? -1 : 1;
  if (a->size != b->size) return a->size > b->size ? -1 : 1;
  return a->degree != b->degree ? b->degree - a->degree : a->item - b->item;
}

static void rank_items(const class_problem *classes, bool minds_sizes, ranked_item *order) {
  for (int32_t item = 0; item < classes->posed->items; item++) {
    int32_t listed = 0;
    allowed_colors(classes->posed, item, &listed);
    order[item] = (ranked_item){listed ? listed : INT32_MAX, minds_sizes ? classes->sizes[item] : 0,
                                graph_degree(classes->conflicts, item), item};
  }
  qsort(order, (size_t)classes->posed->items, sizeof *order, hardest_first);
}

/* An item with a list may need the room that a free one would keep, so those are placed first. */
static bool place_in_order(const placement_state *state, const ranked_item *order, bool minds_clashes,
                           work_meter *meter) {
  const class_problem *classes = state->classes;
  const int32_t items = classes->posed->items;
  bool fits = true;
  int32_t listed = 0;
  while (listed < items && order[listed].choices < INT32_MAX) listed++;
  memset(state->loads, 0, (size_t)classes->count * sizeof *state->loads);
  for (int32_t first = 0, end = listed; first < items; first = end, end = items) {
    for (int32_t i = first; i < end; i++) {
      const int32_t item = order[i].item, class = state->placed[item];
      if (class != UNPLACED && class_is_allowed(classes, item, class) && !destination_of(state, item, class).overload)
        state->loads[class] += classes->sizes[item];
      else
        state->placed[item] = UNPLACED;
    }
    for (int32_t i = first; i < end; i++) {
      const int32_t item = order[i].item;
      if (state->placed[item] != UNPLACED) continue;
      if (poll_after(meter, 2 * (int64_t)graph_degree(classes->conflicts, item) + classes->count)) return false;
      if (minds_clashes) meet_neighbors(state, item, 1);
      const destination best = best_destination(state, item, state->evens ? i % classes->count : 0);
      if (minds_clashes) meet_neighbors(state, item, -1);
      fits &= best.overload == 0;
      state->loads[state->placed[item] = best.class] += classes->sizes[item];
    }
  }
  return fits;
}

/* Where minding the clashes overfills a class, first fit by falling size may still pack the items. */
gcolor_status place_greedily(const class_problem *classes, work_meter *meter, int32_t *placed, bool *fits,
                             gcolor_error *error) {
  const int32_t items = classes->posed->items;
  *fits = false;
  if (poll_every(meter, 0)) return GCOLOR_OK;
  placement_state state = {.classes = classes, .placed = placed, .evens = classes->capacity < classes->total_size};
  ranked_item *order = new_array(items, sizeof *order);
  int32_t *packed = new_ints(items);
  const bool ready = open_state(&state) && order && packed;
  if (ready) rank_items(classes, state.evens, order);
  *fits = ready && place_in_order(&state, order, true, meter);
  if (ready && !*fits && !meter->stopped) {
    fill_ints(packed, items, UNPLACED);
    state.placed = packed;
    state.evens = false;
    *fits = place_in_order(&state, order, false, meter);
    if (*fits) copy_ints(placed, packed, items);
  }
  free(state.loads);
  free(order);
  free(packed);
  return ready ? GCOLOR_OK : OUT_OF_MEMORY(error, task);
}

/* Returns whether it gained. A move that gains nothing is made too, as it may open the way for one that does. */
static bool move_item(const placement_state *state, int32_t item, uint32_t noise) {
  const int32_t size = state->classes->sizes[item];
  meet_neighbors(state, item, 1);
  state->loads[state->placed[item]] -= size;
  const destination stay = destination_of(state, item, state->placed[item]);
  const destination best =
      best_destination(state, item, (int32_t)((uint64_t)noise * (uint32_t)state->classes->count >> 32));
  meet_neighbors(state, item, -1);
  if (best.class != UNPLACED && !is_better(stay, best)) state->placed[item] = best.class;
  state->loads[state->placed[item]] += size;
  return is_better(best, stay) && (size > 0 || best.clashes < stay.clashes);
}

/* In the given order, or else by number. */
static bool move_items(const placement_state *state, const ranked_item *order, uint32_t stream, work_meter *meter) {
  const class_problem *classes = state->classes;
  const int64_t work_for_classes = smaller(classes->count, CLASSES_SAMPLED);
  bool gained = false;
  for (int32_t i = 0; i < classes->posed->items; i++) {
    const int32_t item = order ? order[i].item : i;
    if (poll_after(meter, 3 * (int64_t)graph_degree(classes->conflicts, item) + work_for_classes)) break;
    gained |= move_item(state, item, step_noise(stream, (uint32_t)item));
  }
  return gained;
}

gcolor_status improve_greedily(const class_problem *classes, const load_range *evenest, uint64_t seed,
                               int64_t most_work, work_meter *meter, int32_t *placed, gcolor_error *error) {
  placement_state state = {.classes = classes, .placed = placed, .evens = evenest};
  /* Large items go first, before small ones have spread their neighbors over the classes that were empty. */
  const bool minds_sizes = evenest && highest_of(classes->sizes, classes->posed->items) > 1;
  ranked_item *order = minds_sizes ? new_array(classes->posed->items, sizeof *order) : NULL;
  if (order) rank_items(classes, true, order);
  gcolor_status status = open_state(&state) && (order || !minds_sizes) ? GCOLOR_OK : OUT_OF_MEMORY(error, task);
  for (int32_t pass = 0, idle = 0; status == GCOLOR_OK && pass < MOST_GREEDY_PASSES && idle < IDLE_GREEDY_PASSES;
       pass++) {
    const load_range range = weigh_classes(classes, placed, state.loads);
    if (evenest && spread_of(range) <= spread_of(*evenest)) break;
    bool gained = move_items(&state, order, random_stream(seed, (uint64_t)pass, 0), meter);
    if (evenest) status = flip_chains(classes, pass, meter, placed, state.loads, &gained, error);
    if (meter->stopped || meter->work >= most_work) break;
    idle = gained ? 0 : idle + 1;
  }
  free(state.loads);
  free(order);
  return status;
}

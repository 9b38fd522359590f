/* A colony's life: its memory, its best coloring, and a generation from the orders to the winner. */
#include "solver/search/colony/effort.h"

typedef struct {
  int32_t color, size;
} color_class;

static int larger_class_first(const void *left, const void *right) {
  const color_class *a = left, *b = right;
  return a->size != b->size ? b->size - a->size : a->color - b->color;
}

/* Renumbers the classes from largest to smallest, so that fewer colors drop the smallest, and sets `best`. */
static gcolor_status store_best(colony *c, gcolor_error *error) {
  const int32_t vertices = c->shape.graph->vertices, colors = c->shape.colors + 1;
  color_class *classes = new_array(colors, sizeof *classes);
  uint16_t *renamed = new_array(colors, sizeof *renamed);
  gcolor_status status = classes && renamed ? GCOLOR_OK : OUT_OF_MEMORY(error, "keeping the best coloring");
  if (status == GCOLOR_OK) {
    for (int32_t color = 0; color < colors; color++) classes[color].color = color;
    for (int32_t v = 0; v < vertices; v++) classes[c->transfer[v]].size++;
    qsort(classes, (size_t)colors, sizeof *classes, larger_class_first);
    for (c->best = 0; c->best < colors && classes[c->best].size > 0; c->best++)
      renamed[classes[c->best].color] = (uint16_t)c->best;
    for (int32_t v = 0; v < vertices; v++) c->transfer[v] = renamed[c->transfer[v]];
    status = c->device->calls->store(c->device, BEST_SLOT, c->transfer, error);
  }
  free(classes);
  free(renamed);
  return status;
}

static gcolor_status take_coloring(colony *c, const int32_t *coloring, gcolor_error *error) {
  for (int32_t v = 0; v < c->shape.graph->vertices; v++) c->transfer[v] = (uint16_t)coloring[v];
  return store_best(c, error);
}

/* The narrowest counts that the first coloring leaves room in. */
static int32_t first_count_bits(const gcolor_graph *graph, const int32_t *coloring, int32_t colors) {
  int32_t counts[TABLE_MAX_COLORS + 1], most = 0, bits = NARROWEST_COUNT;
  for (int32_t v = 0; v < graph->vertices; v++) {
    fill_ints(counts, colors, 0);
    for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++)
      most = larger(most, ++counts[coloring[graph->neighbors[i]]]);
  }
  while (bits < WIDEST_COUNT && most >= 1 << bits) bits = wider_count(bits);
  return bits;
}

static gcolor_status settle(colony *c, const int32_t *coloring, gcolor_error *error) {
  const colony_shape *shape = &c->shape;
  c->nests = new_array(shape->nests, sizeof *c->nests);
  c->leagues = new_array(shape->nests, sizeof *c->leagues);
  c->pools = (const ant_state **)new_array(shape->ants, sizeof *c->pools);
  c->nest_orders = new_array(shape->nests, sizeof *c->nest_orders);
  c->ants = new_array(shape->ants, sizeof *c->ants);
  c->orders = new_array(shape->ants, sizeof *c->orders);
  c->outcomes = new_array(shape->ants, sizeof *c->outcomes);
  c->transfer = new_array(shape->graph->vertices, sizeof *c->transfer);
  if (!c->nests || !c->leagues || !c->pools || !c->nest_orders || !c->ants || !c->orders || !c->outcomes ||
      !c->transfer)
    return OUT_OF_MEMORY(error, "founding the colony");
  TRY(c->device->calls->allocate(c->device, shape, error));
  for (int32_t v = 0; v < shape->graph->vertices; v++) c->transfer[v] = UNCOLORED;
  TRY(c->device->calls->store(c->device, BLANK_SLOT, c->transfer, error));
  TRY(take_coloring(c, coloring, error));
  /* Even a small colony starts with an errand, in case --colors is out of reach. */
  if (c->asked && shape->nests > 1 && shape->nests < ERRAND_EVERY)
    c->foundings = (uint32_t)(ERRAND_EVERY - shape->nests);
  c->mixed = shape->tables && shape->evicts && bound_is_near(c->lower_bound, c->best);
  for (int32_t i = 0; i < shape->nests; i++) {
    const int32_t first = first_ant_of(shape, i);
    c->nests[i] =
        (nest){.number = i, .first_ant = first, .size = first_ant_of(shape, i + 1) - first, .ants = c->ants + first};
    found_nest(c, &c->nests[i], false);
  }
  colony_report *report = c->device->report;
  report->threads = shape->crowd_workers ? shape->crowd_workers : shape->ants;
  report->lanes = report->on_gpu ? shape->lanes : 1;
  if (c->device->options->alloc == ALLOC_MALLOC && !shape->builds)
    c->device->observer.note(c->device->observer.user, "no ant builds in this run, so --alloc malloc has no effect");
  return GCOLOR_OK;
}

gcolor_status colony_create(backend *device, const gcolor_graph *graph, const int32_t *coloring, int32_t colors,
                            int32_t lower_bound, colony **ants, gcolor_error *error) {
  if (colors > MAX_COLORS)
    return FAIL(error, GCOLOR_BAD_INPUT, "the colony takes at most %d colors, and the first coloring has %d",
                MAX_COLORS, colors);
  const bool has_tables = graph_has_tables(graph, colors - 1);
  const cookbook book = cookbook_for(device->options, has_tables);
  if (book.count == 0)
    return FAIL(error, GCOLOR_BAD_OPTION,
                "--build, --search tabu and --search partial take at most %d vertices and %d colors, not %d and %d; "
                "leave them out, or use --search evict",
                TABLE_MAX_VERTICES, TABLE_MAX_COLORS, graph->vertices, colors - 1);
  colony *c = calloc(1, sizeof *c);
  if (!c) return OUT_OF_MEMORY(error, "founding the colony");
  *c = (colony){.device = device,
                .book = book,
                .lower_bound = larger(2, lower_bound),
                .asked = graph->vertices > ANT_MAX_VERTICES ? 0 : (int32_t)device->options->colors,
                .count_bits = has_tables ? first_count_bits(graph, coloring, colors) : NARROWEST_COUNT,
                .search_length = first_search_length((uint32_t)graph->vertices)};
  gcolor_status status =
      shape_colony(device, graph, &book, (colony_outlook){colors, lower_bound, c->count_bits}, &c->shape, error);
  if (status == GCOLOR_OK) status = settle(c, coloring, error);
  if (status != GCOLOR_OK) {
    colony_destroy(c);
    return status;
  }
  *ants = c;
  return GCOLOR_OK;
}

void colony_destroy(colony *ants) {
  if (!ants) return;
  ants->device->calls->release(ants->device);
  free(ants->nests);
  free(ants->leagues);
  free((void *)ants->pools);
  free(ants->nest_orders);
  free(ants->ants);
  free(ants->orders);
  free(ants->outcomes);
  free(ants->transfer);
  free(ants);
}

static gcolor_status check_for_starvation(const colony *c, gcolor_error *error) {
  int32_t starved = 0;
  for (int32_t i = 0; i < c->shape.ants; i++) starved += c->outcomes[i].starved;
  if (starved == 0) return GCOLOR_OK;
  const workspace_size size = measure_workspace(c->shape.graph->vertices, c->shape.colors);
  if (!c->device->report->on_gpu)
    return FAIL(error, GCOLOR_NO_MEMORY, "out of memory: malloc gave %d ants no workspace of %zu bytes", starved,
                size.total);
  return FAIL(error, GCOLOR_NO_MEMORY,
              "%d of %d ants got no memory from the device heap of %zu bytes; each needs %zu bytes, so use "
              "--heap-size %zuM, or --alloc slab",
              starved, c->shape.ants, c->device->report->heap_bytes, size.total,
              heap_that_works(&size, c->shape.ants) >> 20);
}

/* Returns -1 if no ant succeeded. */
static int32_t find_winner(const colony *c) {
  int32_t winner = -1;
  for (int32_t i = 0; i < c->shape.ants; i++)
    if (c->outcomes[i].cost == 0 && (winner < 0 || c->orders[i].colors < c->orders[winner].colors)) winner = i;
  return winner;
}

static void report_progress(const colony *c) {
  colony_report *report = c->device->report;
  const uint32_t record = cookbook_best_record(&c->book);
  report->trying = goal(c);
  report->conflicts = record == UNKNOWN_COST ? 0 : (int32_t)record;
}

gcolor_status colony_generation(colony *ants, int32_t lower_bound, int32_t *coloring, int32_t *colors,
                                gcolor_error *error) {
  colony *c = ants;
  *colors = 0;
  c->lower_bound = larger(c->lower_bound, lower_bound);
  if (c->lower_bound >= c->best) return GCOLOR_OK;
  renew_nests(c);
  const season now = present_season(c);
  give_orders(c, now);
  TRY(c->device->calls->run(c->device, &(generation_orders){c->orders, c->nest_orders, c->count_bits}, c->outcomes,
                            error));
  c->generation++;
  c->device->report->generations++;
  for (int32_t i = 0; i < c->shape.ants; i++) c->device->report->moves += c->outcomes[i].moves;
  TRY(check_for_starvation(c, error));

  const int32_t winner = find_winner(c), old_goal = goal(c);
  absorb_outcomes(c, &now, winner < 0 ? INT32_MAX : c->orders[winner].colors);
  if (winner < 0) {
    c->failures++;
    lengthen_searches(c);
  } else {
    TRY(c->device->calls->load(c->device, c->orders[winner].child, c->transfer, error));
    for (int32_t v = 0; v < c->shape.graph->vertices; v++)
      if (c->transfer[v] >= c->orders[winner].colors)
        return FAIL(error, GCOLOR_IMPROPER, "an ant reported success, but left a vertex without a color");
    TRY(store_best(c, error));
    for (int32_t v = 0; v < c->shape.graph->vertices; v++) coloring[v] = c->transfer[v];
    *colors = c->best;
    move_on(c, old_goal);
  }
  report_progress(c);
  return GCOLOR_OK;
}

gcolor_status colony_adopt(colony *ants, const int32_t *coloring, int32_t colors, gcolor_error *error) {
  if (colors >= ants->best) return GCOLOR_OK;
  const int32_t old_goal = goal(ants);
  TRY(take_coloring(ants, coloring, error));
  move_on(ants, old_goal);
  return GCOLOR_OK;
}

/* Each ant walks on from slice to slice, and now and then returns to its best coloring. One that has stalled learns
   from an ant that has done as well or better. When loads are to be evened, half of the ants or all settle for a range
   between the best so far and the wanted one, so that the result improves even where that is out of reach. */
#include "solver/loads/search.h"

#include "base/arrays.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "solver/loads/crossover.h"
#include "solver/loads/scaled.h"

typedef struct {
  uint64_t standing;          /* of its best: the excess, then the clashes */
  int64_t steps_away;         /* since it last started from its best */
  int64_t steps_without_gain; /* since that was last bettered */
  bool needs_a_range;
} ant_memory;

struct load_search {
  backend *device;
  const class_problem *classes;
  scaled_problem scaled;
  slab memory;
  capacitated_view view;
  capacitated_order *orders;
  capacitated_outcome *outcomes;
  uint16_t *colorings, *records, *bests; /* [ant][vertex] */
  ant_memory *ants;
  load_range held; /* that the ranges in between were drawn for */
  uint64_t best_standing;
  int64_t slices, gained_at;
};

static int64_t bytes_for_an_ant(const class_problem *classes) {
  return (int64_t)capacitated_scratch_cells((uint32_t)classes->posed->items, (uint32_t)classes->count) * 4 +
         10 * (int64_t)classes->posed->items;
}

static int64_t ants_in_memory(const class_problem *classes) {
  return (memory_bytes() / 2 - 16 * classes->conflicts->edges) / bytes_for_an_ant(classes);
}

bool load_search_is_possible(const class_problem *classes) {
  return can_be_scaled(classes) && ants_in_memory(classes) >= 1;
}

/* Unless memory is short, the limit follows the problem alone, so that it changes no coloring between machines. */
static uint32_t count_ants(const backend *device, const class_problem *classes) {
  const int64_t filling = larger(2, (int32_t)processors_of(device)), asked = device->options->threads;
  int64_t room = 1 + MOST_BYTES_FOR_LOAD_ANTS / bytes_for_an_ant(classes);
  if (!device->report->on_gpu && ants_in_memory(classes) < room) room = ants_in_memory(classes);
  return least((uint32_t)(asked ? asked : filling), least((uint32_t)room, MOST_LOAD_ANTS));
}

gcolor_status load_search_create(backend *device, const class_problem *classes, load_search **made,
                                 gcolor_error *error) {
  load_search *search = *made = calloc(1, sizeof *search);
  if (!search) return OUT_OF_MEMORY(error, "starting the search");
  const uint32_t ants = count_ants(device, classes);
  const int64_t cells = (int64_t)ants * classes->posed->items;
  *search = (load_search){.device = device,
                          .classes = classes,
                          .orders = new_array(ants, sizeof *search->orders),
                          .outcomes = new_array(ants, sizeof *search->outcomes),
                          .colorings = new_array(cells, sizeof *search->colorings),
                          .records = new_array(cells, sizeof *search->records),
                          .bests = new_array(cells, sizeof *search->bests),
                          .ants = new_array(ants, sizeof *search->ants)};
  if (!search->orders || !search->outcomes || !search->colorings || !search->records || !search->bests || !search->ants)
    return OUT_OF_MEMORY(error, "starting the search");
  TRY(scaled_problem_create(classes, &search->scaled, error));
  const uint32_t at_once = processors_of(device) * (device->report->on_gpu ? LOAD_ANTS_PER_PROCESSOR : 1);
  return capacitated_slab_create(device, &search->scaled.input, ants, least(ants, at_once), &search->memory,
                                 &search->view, error);
}

void load_search_destroy(load_search *search) {
  if (!search) return;
  search->device->calls->release(search->device, &search->memory);
  scaled_problem_destroy(&search->scaled);
  free(search->orders);
  free(search->outcomes);
  free(search->colorings);
  free(search->records);
  free(search->bests);
  free(search->ants);
  free(search);
}

static uint16_t *of_ant(const load_search *search, uint16_t *colorings, uint32_t ant) {
  return colorings + (size_t)ant * search->view.vertices;
}

static void copy_coloring(const load_search *search, uint16_t *to, const uint16_t *from) {
  memcpy(to, from, search->view.vertices * sizeof *to);
}

static void start_afresh(load_search *search, uint32_t ant) {
  copy_coloring(search, of_ant(search, search->bests, ant), of_ant(search, search->colorings, ant));
  search->ants[ant] = (ant_memory){.standing = UINT64_MAX, .needs_a_range = true};
  search->orders[ant].price = search->scaled.first_price;
}

static void seed_ant(load_search *search, uint32_t ant, const int32_t *placed) {
  for (uint32_t v = 0; v < search->view.vertices; v++) of_ant(search, search->colorings, ant)[v] = (uint16_t)placed[v];
  start_afresh(search, ant);
}

/* Neighbors are compared in pairs. */
void load_search_seed(load_search *search, const int32_t *placed, bool all) {
  const uint32_t ants = search->view.ants;
  for (uint32_t ant = 0; all && ant < ants; ant++) seed_ant(search, ant, placed);
  for (uint32_t ant = 0; !all && ant + 1 < ants; ant += 2)
    seed_ant(search, ant + (search->ants[ant].standing <= search->ants[ant + 1].standing), placed);
  if (all) search->best_standing = UINT64_MAX;
  search->gained_at = search->slices;
}

/* Unequal sizes make the wanted range far too narrow to aim for. */
static bool settles_for_less(const load_search *search, const load_goal *goal, uint32_t ant) {
  return goal->best && (ant % 2 == 1 || search->view.largest > 1);
}

/* Half of the time an end stays where it is, since the graph may hold it there. */
static int64_t draw_between(int64_t held, int64_t wanted, uint32_t noise) {
  return noise & 1 ? held : wanted + (int64_t)((double)(held - wanted) * (noise / 0x1p32));
}

static load_range draw_range(const load_goal *goal, uint32_t stream) {
  for (uint32_t draw = 0; draw < 32; draw += 2) {
    const load_range range = {draw_between(goal->held.least, goal->wanted.least, step_noise(stream, draw)),
                              draw_between(goal->held.most, goal->wanted.most, step_noise(stream, draw + 1))};
    if (spread_of(range) < spread_of(goal->held)) return range;
  }
  return goal->wanted;
}

/* The better of two others that want the same range, if there are any. */
static uint32_t draw_mate(const load_search *search, const load_goal *goal, uint32_t ant, uint32_t stream) {
  const uint32_t stride = goal->best ? 2 : 1, peers = (search->view.ants + stride - 1) / stride;
  uint32_t mate = ant;
  for (uint32_t draw = 0; draw < 2 && peers > 1; draw++) {
    const uint32_t other = (ant / stride + 1 + step_noise(stream, draw) % (peers - 1)) % peers * stride;
    if (mate == ant || search->ants[other].standing < search->ants[mate].standing) mate = other;
  }
  return mate;
}

/* Copies gather the ants where the last few clashes may yet go, and children keep them from all being alike. */
static gcolor_status learn_from_mate(load_search *search, const load_goal *goal, uint32_t ant, uint32_t stream,
                                     gcolor_error *error) {
  const uint32_t mate = draw_mate(search, goal, ant, stream), price = search->orders[ant].price;
  const uint64_t own = search->ants[ant].standing, theirs = search->ants[mate].standing;
  uint16_t *next = of_ant(search, search->colorings, ant), *their_best = of_ant(search, search->bests, mate);
  search->ants[ant].steps_without_gain = 0;
  if (own < theirs) return GCOLOR_OK;
  if (theirs < own && step_noise(stream, 2) & 1)
    copy_coloring(search, next, their_best);
  else
    TRY(cross_placements(search->classes, of_ant(search, search->bests, ant), their_best, stream, next, error));
  start_afresh(search, ant);
  search->orders[ant].price = price;
  return GCOLOR_OK;
}

static uint32_t at_most(int64_t value, int64_t limit) { return (uint32_t)(value < limit ? value : limit); }

static gcolor_status choose_start(load_search *search, const load_goal *goal, uint32_t ant, uint32_t stream,
                                  gcolor_error *error) {
  const int64_t vertices = search->view.vertices;
  load_window *window = &search->orders[ant].window;
  ant_memory *memory = &search->ants[ant];
  const int64_t patience = (ant % 2 == 0 ? STEPS_PER_STALL : STEPS_PER_RETURN) * vertices;
  if (!settles_for_less(search, goal, ant)) {
    *window = scaled_window(&search->scaled, search->classes, goal->wanted);
    if (memory->steps_without_gain >= patience) TRY(learn_from_mate(search, goal, ant, stream, error));
  } else if (memory->needs_a_range || memory->steps_without_gain >= patience) {
    *window = scaled_window(&search->scaled, search->classes, draw_range(goal, stream));
    seed_ant(search, ant, goal->best);
    const int64_t price = (int64_t)search->scaled.first_price << step_noise(stream, 66) % PRICE_DOUBLINGS;
    search->orders[ant].price = at_most(price, HIGHEST_PRICE);
  }
  memory->needs_a_range = false;
  if (memory->steps_away >= STEPS_PER_RETURN * vertices) {
    copy_coloring(search, of_ant(search, search->colorings, ant), of_ant(search, search->bests, ant));
    memory->steps_away = 0;
  }
  return GCOLOR_OK;
}

static gcolor_status give_order(load_search *search, const load_goal *goal, uint32_t ant, gcolor_error *error) {
  capacitated_order *order = &search->orders[ant];
  order->stream = random_stream((uint64_t)search->device->options->seed, (uint64_t)search->slices, ant);
  const uint32_t stream = ~order->stream;
  TRY(choose_start(search, goal, ant, stream, error));
  order->enough = at_most(goal->enough >> search->scaled.weight_shift, MOST_TOTAL_WEIGHT);
  order->work = at_most(LOAD_WORK_PER_VERTEX * (int64_t)search->view.vertices,
                        at_most(LOAD_SLICE_WORK + 16 * search->classes->conflicts->edges, UINT32_MAX));
  order->least_price = search->scaled.first_price;
  const bool bans_briefly = goal->best && search->view.largest <= 1;
  order->spread = (uint8_t)(LOAD_TENURE + (bans_briefly ? 0 : step_noise(stream, 64) % MORE_LOAD_TENURE));
  order->slope = (uint8_t)(LOAD_SLOPE + (bans_briefly ? 0 : step_noise(stream, 65) % MORE_LOAD_SLOPE));
  order->swaps = order->window.least > 0 || order->window.most < MOST_TOTAL_SIZE;
  return GCOLOR_OK;
}

static gcolor_status run_slice(load_search *search, stop_request stop, gcolor_error *error) {
  backend *device = search->device;
  const capacitated_view *view = &search->view;
  const size_t bytes = (size_t)view->ants * view->vertices * sizeof *search->colorings;
  TRY(device->calls->copy(device, view->orders, search->orders, view->ants * sizeof *search->orders, error));
  TRY(device->calls->copy(device, view->colorings, search->colorings, bytes, error));
  TRY(device->calls->run_capacitated(device, view, stop, error));
  TRY(device->calls->copy(device, search->outcomes, view->outcomes, view->ants * sizeof *search->outcomes, error));
  TRY(device->calls->copy(device, search->colorings, view->colorings, bytes, error));
  return device->calls->copy(device, search->records, view->records, bytes, error);
}

static void take_outcome(load_search *search, const load_goal *goal, uint32_t ant) {
  const capacitated_outcome *outcome = &search->outcomes[ant];
  const uint64_t standing = (uint64_t)outcome->excess << 32 | outcome->clashes;
  ant_memory *memory = &search->ants[ant];
  search->device->report->moves += outcome->steps;
  search->orders[ant].price = outcome->price;
  memory->steps_away += outcome->steps + 1;
  memory->steps_without_gain = standing < memory->standing ? 0 : memory->steps_without_gain + outcome->steps + 1;
  if (standing > memory->standing) return;
  memory->standing = standing;
  copy_coloring(search, of_ant(search, search->bests, ant), of_ant(search, search->records, ant));
  if (settles_for_less(search, goal, ant) || standing >= search->best_standing) return;
  search->best_standing = standing;
  search->gained_at = search->slices;
}

/* Lower is better, and UINT64_MAX is of no use. */
static uint64_t rank_of_record(const load_search *search, const load_goal *goal, uint32_t ant) {
  const capacitated_outcome *outcome = &search->outcomes[ant];
  const capacitated_order *order = &search->orders[ant];
  if (outcome->excess > 0 || (goal->best && outcome->clashes > order->enough)) return UINT64_MAX;
  return (uint64_t)outcome->clashes << 32 | (uint32_t)(order->window.most - order->window.least);
}

static void describe(const load_search *search) {
  search_report *report = search->device->report;
  report->threads = search->view.ants;
  report->lanes = report->on_gpu ? WARP : 1;
  report->ant_bytes = report->workspace_bytes = report->heap_bytes = 0;
  report->trying = 0;
  report->generations++;
}

gcolor_status load_search_step(load_search *search, const load_goal *goal, stop_request stop, int32_t *placed,
                               bool *found, gcolor_error *error) {
  if (goal->best && (goal->held.least != search->held.least || goal->held.most != search->held.most)) {
    for (uint32_t ant = 0; ant < search->view.ants; ant++) search->ants[ant].needs_a_range = true;
    search->held = goal->held;
    search->gained_at = search->slices;
  }
  for (uint32_t ant = 0; ant < search->view.ants; ant++) TRY(give_order(search, goal, ant, error));
  search->slices++;
  describe(search);
  TRY(run_slice(search, stop, error));
  uint64_t best = UINT64_MAX;
  uint32_t winner = 0;
  for (uint32_t ant = 0; ant < search->view.ants; ant++) {
    if (search->outcomes[ant].price == 0) continue;
    take_outcome(search, goal, ant);
    const uint64_t rank = rank_of_record(search, goal, ant);
    if (rank >= best) continue;
    best = rank;
    winner = ant;
  }
  *found = best != UINT64_MAX;
  for (uint32_t v = 0; *found && v < search->view.vertices; v++) placed[v] = of_ant(search, search->records, winner)[v];
  return GCOLOR_OK;
}

int64_t load_search_idle_steps(const load_search *search) { return search->slices - search->gained_at; }

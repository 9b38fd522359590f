/* The CPU's capacitated tabu against a reference that keeps no table, and prices a choice by making it. */
#include "tests/support/capacitated_trial.h"
#include "tests/support/solving.h"

enum { MOST_ITEMS = 40, MOST_COLORS = 8 };

typedef struct {
  const capacitated_trial *run;
  const capacitated_order *order;
  uint16_t *coloring;
  uint32_t free_from[MOST_ITEMS][MOST_COLORS]; /* the first step at which a vertex may enter a class again */
  uint32_t step, noise, price;
} reference_ant;

static int32_t clashes_at(const reference_ant *ant, int32_t v) {
  const gcolor_graph *graph = ant->run->graph;
  int32_t weight = 0;
  for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++)
    if (ant->coloring[graph->neighbors[i]] == ant->coloring[v]) weight += ant->run->weights ? ant->run->weights[i] : 1;
  return weight;
}

static int32_t load_of(const reference_ant *ant, int32_t color) {
  int32_t load = 0;
  for (int32_t v = 0; v < ant->run->given.vertices; v++) load += ant->coloring[v] == color ? ant->run->sizes[v] : 0;
  return load;
}

static bool may_enter(const reference_ant *ant, int32_t v, int32_t color) {
  const uint32_t cell = (uint32_t)color * capacitated_pitch((uint32_t)ant->run->given.vertices) + (uint32_t)v;
  return ant->step >= ant->free_from[v][color] && !is_forbidden(ant->run->forbidden, cell);
}

/* Moves v to `to` and, unless it is negative, `partner` the other way. */
static void try_choice(reference_ant *ant, int32_t v, int32_t to, int32_t partner, step_survey *found) {
  const load_window window = ant->order->window;
  const int32_t from = ant->coloring[v];
  if (from == to || !may_enter(ant, v, to) || (partner >= 0 && !may_enter(ant, partner, from))) return;
  int32_t clashes = 0, excess = 0;
  for (int sign = -1; sign <= 1; sign += 2) {
    clashes += sign * (clashes_at(ant, v) + (partner >= 0 ? clashes_at(ant, partner) : 0));
    excess += sign * (excess_of(window, load_of(ant, from)) + excess_of(window, load_of(ant, to)));
    ant->coloring[v] = (uint16_t)(sign < 0 ? to : from);
    if (partner >= 0) ant->coloring[partner] = (uint16_t)(sign < 0 ? from : to);
  }
  const uint32_t cell = (uint32_t)(partner >= 0 ? from : to) * capacitated_pitch((uint32_t)ant->run->given.vertices);
  const uint64_t key = choice_key(cost_of_change(clashes, excess, ant->price), cell + (uint32_t)v, ant->noise);
  if (key < found->choice) found->choice = key;
}

static step_survey survey(reference_ant *ant, uint32_t pivot) {
  const load_window window = ant->order->window;
  step_survey found = {.choice = NO_CHOICE, .pivot_key = NO_KEY};
  int32_t loads[MOST_COLORS] = {0};
  for (int32_t color = 0; color < ant->run->given.colors; color++) {
    loads[color] = load_of(ant, color);
    found.excess += (uint32_t)excess_of(window, loads[color]);
    found.too_full += loads[color] > window.most;
    found.too_empty += loads[color] < window.least;
  }
  for (int32_t v = 0; v < ant->run->given.vertices; v++) {
    const bool is_troubled = clashes_at(ant, v) > 0 || loads[ant->coloring[v]] > window.most;
    found.troubled += is_troubled;
    found.clashing += clashes_at(ant, v) > 0;
    found.clash_ends += (uint32_t)clashes_at(ant, v);
    if (is_troubled) found.pivot_key = least(found.pivot_key, shuffled((uint32_t)v, ant->noise));
    for (int32_t to = 0; to < ant->run->given.colors; to++)
      if (is_troubled || loads[to] < window.least) try_choice(ant, v, to, -1, &found);
    if (pivot != NO_PIVOT) try_choice(ant, v, ant->coloring[pivot], (int32_t)pivot, &found);
  }
  return found;
}

static void move(reference_ant *ant, uint32_t v, uint32_t to, const step_survey *found) {
  if (v >= MOST_ITEMS || ant->coloring[v] >= MOST_COLORS) abort();
  ant->free_from[v][ant->coloring[v]] = ant->step + ban_steps(ant->order, found, ant->noise) + 1;
  ant->coloring[v] = (uint16_t)to;
}

/* Returns how many swaps it made. */
static int run_reference(capacitated_trial *run, uint32_t number) {
  const uint32_t vertices = (uint32_t)run->given.vertices, pitch = capacitated_pitch(vertices);
  reference_ant ant = {
      .run = run, .order = &run->orders[number], .coloring = run->colorings + (size_t)number * vertices};
  capacitated_progress progress = first_progress(ant.order);
  for (int swaps = 0;; ant.step++) {
    ant.noise = step_noise(ant.order->stream, ant.step);
    ant.price = progress.outcome.price;
    const step_survey found = survey(&ant, progress.pivot);
    if (takes_record(&progress.outcome, &found))
      memcpy(run->records + (size_t)number * vertices, ant.coloring, vertices * sizeof *ant.coloring);
    run->outcomes[number] = progress.outcome;
    if (ends_slice(ant.order, &progress)) return swaps;
    const uint32_t v = choice_cell(found.choice, ant.noise) % pitch,
                   color = choice_cell(found.choice, ant.noise) / pitch;
    const bool is_swap = found.choice != NO_CHOICE && color == ant.coloring[v];
    if (found.choice != NO_CHOICE) move(&ant, v, is_swap ? ant.coloring[progress.pivot] : color, &found);
    if (is_swap) move(&ant, progress.pivot, color, &found);
    swaps += is_swap;
    count_step(ant.order, &found, vertices, (uint32_t)run->given.colors, ant.noise, &progress);
  }
}

static void the_cpu_makes_the_moves_of_the_reference(void **state) {
  (void)state;
  const capacitated_case cases[] = {{1, 0, 1, 0, 1, false, 5, 5000},
                                    {3, 100, 2, 0, 1, false, 7, 200000},
                                    {14, 70, 4, 9, 20, true, 20, 800000},
                                    {35, 50, 7, 0, 1, false, 7, 300000},
                                    {20, 70, 3, 400000, 20000000, false, 12, 200000}};
  int swaps = 0;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    capacitated_trial cpu = capacitated_trial_open(cases[i]), reference = capacitated_trial_open(cases[i]);
    capacitated_trial_run(&cpu, false, 0);
    for (uint32_t ant = 0; ant < cases[i].ants; ant++) swaps += run_reference(&reference, ant);
    if (!capacitated_trials_agree(&cpu, &reference)) fail_msg("case %zu differs", i);
    capacitated_trial_close(&cpu);
    capacitated_trial_close(&reference);
  }
  assert_true(swaps > 1000);
}

static void a_key_gives_back_its_cost_and_its_cell(void **state) {
  (void)state;
  uint64_t random = 1;
  for (int i = 0; i < 1000; i++) {
    const int32_t cost = (int32_t)test_random(&random, 1 << 30) - (1 << 29);
    const uint32_t cell = test_random(&random, MOST_CELLS), noise = test_random(&random, UINT32_MAX);
    assert_int_equal(choice_cost(choice_key(cost, cell, noise)), cost);
    assert_int_equal(choice_cell(choice_key(cost, cell, noise), noise), cell);
    assert_true(choice_key(cost, cell, noise) < choice_key(cost + 1, cell + 1, noise));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(the_cpu_makes_the_moves_of_the_reference),
                                     cmocka_unit_test(a_key_gives_back_its_cost_and_its_cell)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}

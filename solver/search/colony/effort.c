#include "solver/search/colony/effort.h"

enum {
  SHORTEST_SEARCH = 256,
  LONGEST_SEARCH = 1 << 17, /* about 100 ms on a GPU */
  CROWD_WORK = 1 << 25,
  UNEARNED_PART = 16,
  SETTLING_FAILURES = 560,  /* by then searches have their full length, and every recipe has shown what it can do */
  NOMINAL_SHARED = 27 << 20 /* the shared memory of a large GPU; a constant, since no decision may follow the device */
};

/* Errands keep a result coming when --colors is out of reach, and otherwise look for a planted coloring, which is often
   easier to find at its own number of colors than a little above. */
static int32_t colors_for_new_nest(const colony *c, recipe way, uint32_t noise) {
  const int32_t aim = goal(c), lowest = larger(c->lower_bound, aim * 5 / 8);
  const bool errand = c->foundings % ERRAND_EVERY == ERRAND_EVERY - 1 && !c->shape.crowd_workers;
  if (c->asked) return errand ? c->best - 1 : aim;
  if (errand) return lowest == c->lower_bound ? lowest : lowest + (int32_t)(noise % (uint32_t)(aim - lowest + 1));
  return way.search == SEARCH_PARTIAL ? larger(lowest, aim - (int32_t)(noise % 4)) : aim;
}

/* Tables that do not fit on the GPU at once must take turns, which slows every nest. So they get the shared memory that
   evict has not earned, and the ants that are too many evict as well, but briefly. */
static int32_t most_nests_with_tables(const colony *c) {
  if (!c->mixed) return INT32_MAX;
  const int32_t vertices = c->shape.graph->vertices, nests = c->shape.nests;
  const int64_t size = c->shape.ants / nests;
  const int64_t evicting = (int64_t)evict_footprint(vertices, goal(c)) * size * cookbook_evicting(&c->book, nests);
  return larger(
      1, (int32_t)((NOMINAL_SHARED - evicting) / ((int64_t)table_footprint(vertices, goal(c), c->count_bits) * size)));
}

void found_nest(colony *c, nest *home, bool may_go_on) {
  const uint32_t noise = random_stream(~(uint64_t)c->device->options->seed, c->generation, (uint64_t)home->number);
  const int32_t chosen = cookbook_choose(&c->book, c->shape.nests, most_nests_with_tables(c), noise);
  const int32_t colors = colors_for_new_nest(c, c->book.recipes[chosen], noise);
  c->book.nests[chosen]++;
  c->foundings++;
  if (may_go_on && chosen == home->recipe_number && colors == home->colors)
    nest_reprieve(home);
  else
    nest_found(home, chosen, c->book.recipes[chosen], colors, cookbook_temperament(&c->book, chosen, noise));
  if (home->way.breeds == BREED_TOURNAMENT) join_league(c, home, step_noise(noise, 2));
}

static void replace_nest(colony *c, nest *home, bool may_go_on) {
  c->book.nests[home->recipe_number]--;
  leave_league(home);
  found_nest(c, home, may_go_on);
}

void renew_nests(colony *c) {
  for (int32_t i = 0; i < c->shape.nests; i++) {
    nest *home = &c->nests[i];
    if (home->colors < c->lower_bound)
      replace_nest(c, home, false);
    else if (nest_spent(home))
      replace_nest(c, home, home->way.breeds == BREED_PAIRS || home->way.breeds == BREED_NONE);
  }
}

/* Turns the nests that a new best coloring has overtaken to the next number of colors. */
void move_on(colony *c, int32_t old_goal) {
  if (goal(c) != old_goal) cookbook_forget_records(&c->book);
  for (int32_t i = 0; i < c->shape.nests; i++)
    if (c->nests[i].colors >= c->best) nest_retarget(&c->nests[i], c->best - 1);
  for (int32_t i = 0; i < c->shape.nests; i++)
    if (c->leagues[i].nests > 0 && c->leagues[i].colors >= c->best) league_retarget(&c->leagues[i], c->best - 1);
}

/* A search should take no less than the build before it, which is quadratic. */
uint32_t first_search_length(uint32_t vertices) {
  return greatest(greatest(SHORTEST_SEARCH, vertices), vertices > TABLE_MAX_VERTICES ? 0 : vertices * vertices / 512);
}

/* Searches lengthen by a constant step, that is, with the square root of the work done so far. */
void lengthen_searches(colony *c) {
  const uint32_t vertices = greatest(SHORTEST_SEARCH, (uint32_t)c->shape.graph->vertices);
  c->search_length =
      least(c->search_length + vertices / 6, least(96 * least(vertices, LONGEST_SEARCH), LONGEST_SEARCH));
}

/* Every ant of a generation should take about as long. A move of evict visits all of a vertex's neighbors. */
season present_season(const colony *c) {
  const gcolor_graph *graph = c->shape.graph;
  const uint64_t degree = 2 * (uint64_t)graph->edges / (uint64_t)graph->vertices;
  const uint32_t evict_moves = (uint32_t)(c->search_length * UINT64_C(192) / (128 + degree));
  return (season){.seed = (uint64_t)c->device->options->seed,
                  .generation = c->generation,
                  .table_moves = c->search_length,
                  .evict_moves = c->shape.crowd_workers ? CROWD_WORK : greatest(evict_moves, (uint32_t)graph->vertices),
                  .vertices = graph->vertices,
                  .pheromone = !c->device->options->no_pheromone};
}

void give_orders(colony *c, season now) {
  fill_pools(c);
  int32_t earned = c->mixed ? cookbook_evicting(&c->book, c->shape.nests) : INT32_MAX;
  for (int32_t i = 0; i < c->shape.nests; i++) {
    nest *home = &c->nests[i];
    if (home->way.search == SEARCH_EVICT && earned-- == 0) now.evict_moves /= UNEARNED_PART;
    c->nest_orders[i] = nest_give_orders(home, &now, c->orders + home->first_ant);
  }
}

/* Only nests with fewer colors than `beaten` were sure to run to their end. */
void absorb_outcomes(colony *c, const season *now, int32_t beaten) {
  int32_t tables = 0, overflows = 0;
  for (int32_t i = 0; i < c->shape.nests; i++) {
    nest *home = &c->nests[i];
    if (home->colors >= beaten) continue;
    nest_absorb(home, now, c->orders + home->first_ant, c->outcomes + home->first_ant);
    if (home->colors != goal(c)) continue;
    if (home->improved_at == home->age) cookbook_note(&c->book, home->recipe_number, home->record, home->temperament);
    for (int32_t ant = home->first_ant; ant < home->first_ant + home->size; ant++) {
      tables += uses_table(c->orders[ant].search);
      overflows += c->outcomes[ant].overflowed;
    }
  }
  for (int32_t i = 0; i < c->shape.nests; i++)
    if (c->leagues[i].nests > 0 && c->leagues[i].colors < beaten) league_review(&c->leagues[i]);
  /* Wider counts cost ants, and young nests overflow now and then, so it takes an eighth of the searches for long. */
  c->overflows += overflows - (c->overflows + 7) / 8;
  if (c->overflows > tables && overflows > 0) {
    c->count_bits = wider_count(c->count_bits);
    c->overflows = 0;
  }
  cookbook_review(&c->book, c->failures > SETTLING_FAILURES);
}

#include "solver/search/colony/scheduler.h"

#include "base/arrays.h"

struct scheduler {
  const colony_shape *shape;
  const search_goal *goal;
  portfolio mix;
  nest *nests;
  mating_pool *pools;        /* as many as nests */
  const ant_state **members; /* of all pools, one after another */
  ant_state *ants;
  ant_order *orders;
  nest_order *nest_orders;
  generation_parameters now;
  int32_t last_aim, count_bits;
  bool mixed;        /* it may have more ants than there is room for tables, in case evict wins */
  int32_t overflows; /* in recent generations, fading */
  uint32_t foundings;
  uint32_t failures; /* generations in which no ant succeeded */
};

int32_t scheduler_aim(const scheduler *plan) {
  const search_goal *goal = plan->goal;
  return smaller(goal->colors - 1, goal->target ? larger(goal->target, goal->lower_bound) : INT32_MAX);
}

uint32_t scheduler_record(const scheduler *plan) { return portfolio_best_record(&plan->mix); }

/* Nests */

/* Probes keep a result coming when --colors is out of reach, and otherwise look for a planted coloring, which is often
   easier to find at its own number of colors than a little above. */
static int32_t colors_for_new_nest(const scheduler *plan, strategy way, uint32_t noise) {
  const search_goal *goal = plan->goal;
  const int32_t aim = scheduler_aim(plan), lowest = larger(goal->lower_bound, aim * 5 / 8);
  const bool probe = plan->foundings % PROBE_EVERY == PROBE_EVERY - 1;
  if (goal->target) return probe ? goal->colors - 1 : aim;
  if (probe) return lowest == goal->lower_bound ? lowest : lowest + (int32_t)(noise % (uint32_t)(aim - lowest + 1));
  return way.search == SEARCH_PARTIAL ? larger(lowest, aim - (int32_t)(noise % 4)) : aim;
}

/* Tables that do not fit on the GPU at once must take turns, which slows every nest. So they get the shared memory that
   evict has not earned, and the ants that are too many evict as well, but briefly. */
static int32_t most_nests_with_tables(const scheduler *plan) {
  if (!plan->mixed) return INT32_MAX;
  const int32_t vertices = plan->now.vertices, nests = plan->shape->nests, aim = scheduler_aim(plan);
  const int64_t size = plan->shape->ants / nests, table = (int64_t)table_footprint(vertices, aim, plan->count_bits);
  const int64_t evicting = (int64_t)evict_footprint(vertices, aim) * size * portfolio_evicting(&plan->mix, nests);
  return larger(1, (int32_t)((NOMINAL_SHARED - evicting) / (table * size)));
}

/* There is a free entry, since `home` is in no pool. A probe gets no plan, and so stays alone. */
static mating_pool *pool_for(scheduler *plan, const nest *home, uint32_t noise) {
  mating_pool *free_entry = plan->pools;
  for (mating_pool *pool = plan->pools; pool < plan->pools + plan->shape->nests; pool++) {
    if (pool_is_open(pool, home->colors) && !pool_spent(pool)) return pool;
    if (pool->ants == 0) free_entry = pool;
  }
  *free_entry =
      pool_found(home->colors, home->parameters, home->colors == scheduler_aim(plan) ? plan->failures : 0, noise);
  return free_entry;
}

static void found_nest(scheduler *plan, nest *home, bool may_go_on) {
  const uint32_t noise = random_stream(~plan->now.seed, plan->now.generation, (uint64_t)home->number);
  const int32_t chosen = portfolio_choose(&plan->mix, plan->shape->nests, most_nests_with_tables(plan), noise);
  const int32_t colors = colors_for_new_nest(plan, plan->mix.strategies[chosen], noise);
  plan->mix.nests[chosen]++;
  plan->foundings++;
  if (may_go_on && chosen == home->strategy_number && colors == home->colors)
    nest_extend(home);
  else
    nest_found(home, chosen, plan->mix.strategies[chosen], colors, portfolio_parameters(&plan->mix, chosen, noise));
  if (home->way.breeds != BREED_TOURNAMENT) return;
  home->pool = pool_for(plan, home, step_noise(noise, 2));
  home->pool->ants += home->size;
  home->parameters = home->pool->parameters;
}

static void renew_nests(scheduler *plan) {
  for (nest *home = plan->nests; home < plan->nests + plan->shape->nests; home++) {
    const bool refuted = home->colors < plan->goal->lower_bound;
    if (!refuted && !nest_spent(home)) continue;
    plan->mix.nests[home->strategy_number]--;
    if (home->pool) home->pool->ants -= home->size;
    home->pool = NULL;
    found_nest(plan, home, !refuted && (home->way.breeds == BREED_PAIRS || home->way.breeds == BREED_NONE));
  }
}

scheduler *scheduler_create(const colony_shape *shape, const search_goal *goal, const portfolio *mix, int64_t seed,
                            int32_t count_bits) {
  const uint32_t vertices = (uint32_t)shape->graph->vertices;
  /* A search should take no less than the build before it, which is quadratic. */
  const uint32_t moves = greatest(vertices, vertices > TABLE_MAX_VERTICES ? 0 : vertices * vertices / 512);
  scheduler *plan = malloc(sizeof *plan);
  if (!plan) return NULL;
  *plan = (scheduler){.shape = shape,
                      .goal = goal,
                      .mix = *mix,
                      .nests = new_array(shape->nests, sizeof *plan->nests),
                      .pools = new_array(shape->nests, sizeof *plan->pools),
                      .members = (const ant_state **)new_array(shape->ants, sizeof *plan->members),
                      .ants = new_array(shape->ants, sizeof *plan->ants),
                      .orders = new_array(shape->ants, sizeof *plan->orders),
                      .nest_orders = new_array(shape->nests, sizeof *plan->nest_orders),
                      .now = {.seed = (uint64_t)seed,
                              .table_moves = greatest(SHORTEST_SEARCH, moves),
                              .vertices = shape->graph->vertices,
                              .pheromone = shape->deposits},
                      .count_bits = count_bits,
                      .mixed = shape->tables && shape->evicts && bound_is_near(goal)};
  if (!plan->nests || !plan->pools || !plan->members || !plan->ants || !plan->orders || !plan->nest_orders) {
    scheduler_destroy(plan);
    return NULL;
  }
  plan->last_aim = scheduler_aim(plan);
  /* Even a small colony starts with a probe, in case --colors is out of reach. */
  if (goal->target && shape->nests > 1 && shape->nests < PROBE_EVERY)
    plan->foundings = (uint32_t)(PROBE_EVERY - shape->nests);
  for (int32_t i = 0; i < shape->nests; i++) {
    const int32_t first = first_ant_of(shape, i), size = first_ant_of(shape, i + 1) - first;
    assert(size <= LARGEST_NEST);
    plan->nests[i] = (nest){.number = i, .first_ant = first, .size = size, .ants = plan->ants + first};
    found_nest(plan, &plan->nests[i], false);
  }
  return plan;
}

void scheduler_destroy(scheduler *plan) {
  if (!plan) return;
  free(plan->nests);
  free(plan->pools);
  free((void *)plan->members);
  free(plan->ants);
  free(plan->orders);
  free(plan->nest_orders);
  free(plan);
}

void scheduler_move_on(scheduler *plan) {
  const int32_t best = plan->goal->colors;
  if (scheduler_aim(plan) != plan->last_aim) portfolio_forget_records(&plan->mix);
  plan->last_aim = scheduler_aim(plan);
  for (int32_t i = 0; i < plan->shape->nests; i++) {
    if (plan->nests[i].colors >= best) nest_retarget(&plan->nests[i], best - 1);
    if (plan->pools[i].ants > 0 && plan->pools[i].colors >= best) pool_retarget(&plan->pools[i], best - 1);
  }
}

ant_state *scheduler_extreme_ant(const scheduler *plan, breeding breeds, int32_t colors, bool best) {
  const uint64_t nests = (uint64_t)plan->shape->nests;
  ant_state *found = NULL;
  for (uint64_t turn = 0; turn < nests && !found; turn++) {
    const nest *home = &plan->nests[(plan->now.generation + turn) % nests];
    for (int32_t i = 0; i < home->size && home->way.breeds == breeds && home->colors == colors; i++) {
      ant_state *ant = &home->ants[i];
      if (ant->age > 0 && (!found || (ant->own.cost < found->own.cost) == best)) found = ant;
    }
  }
  return found;
}

/* Generations */

/* An ant may breed from any coloring in its pool, since no nest hands out a slot that one of its ants owns. */
static void fill_pools(scheduler *plan) {
  const ant_state **next = plan->members;
  for (mating_pool *pool = plan->pools; pool < plan->pools + plan->shape->nests; pool++) {
    pool->members = next;
    pool->member_count = 0;
    next += pool->ants;
  }
  for (const nest *home = plan->nests; home < plan->nests + plan->shape->nests; home++)
    for (int32_t i = 0; home->pool && i < home->size; i++)
      if (home->ants[i].age > 0) home->pool->members[home->pool->member_count++] = &home->ants[i];
}

generation_orders scheduler_give_orders(scheduler *plan) {
  const gcolor_graph *graph = plan->shape->graph;
  plan->last_aim = scheduler_aim(plan);
  renew_nests(plan);
  fill_pools(plan);
  /* Every ant of a generation should take about as long. A move of evict visits all of a vertex's neighbors. */
  const uint64_t degree = 2 * (uint64_t)graph->edges / (uint64_t)graph->vertices;
  plan->now.evict_moves =
      greatest((uint32_t)(plan->now.table_moves * UINT64_C(192) / (128 + degree)), (uint32_t)graph->vertices);
  int32_t earned = plan->mixed ? portfolio_evicting(&plan->mix, plan->shape->nests) : INT32_MAX;
  for (nest *home = plan->nests; home < plan->nests + plan->shape->nests; home++) {
    if (home->way.search == SEARCH_EVICT && earned-- == 0) plan->now.evict_moves /= UNEARNED_PART;
    plan->nest_orders[home->number] = nest_give_orders(home, &plan->now, plan->orders + home->first_ant);
  }
  return (generation_orders){plan->orders, plan->nest_orders, plan->count_bits};
}

void scheduler_absorb(scheduler *plan, const ant_outcome *outcomes, int32_t winner) {
  /* Only nests with fewer colors than the winner were sure to run to their end. */
  const int32_t beaten = winner < 0 ? INT32_MAX : plan->orders[winner].colors;
  int32_t tables = 0, overflows = 0;
  for (nest *home = plan->nests; home < plan->nests + plan->shape->nests; home++) {
    if (home->colors >= beaten) continue;
    nest_absorb(home, &plan->now, plan->orders + home->first_ant, outcomes + home->first_ant);
    if (home->colors != scheduler_aim(plan)) continue;
    if (home->improved_at == home->age)
      portfolio_note(&plan->mix, home->strategy_number, home->record, home->parameters);
    for (int32_t ant = home->first_ant; ant < home->first_ant + home->size; ant++) {
      tables += uses_table(plan->orders[ant].search);
      overflows += outcomes[ant].overflowed;
    }
  }
  for (mating_pool *pool = plan->pools; pool < plan->pools + plan->shape->nests; pool++)
    if (pool->ants > 0 && pool->colors < beaten) pool_review(pool);
  /* Wider counts cost ants, and young nests overflow now and then, so it takes an eighth of the searches for long. */
  plan->overflows += overflows - (plan->overflows + 7) / 8;
  if (plan->overflows > tables && overflows > 0) {
    plan->count_bits = wider_count(plan->count_bits);
    plan->overflows = 0;
  }
  portfolio_review(&plan->mix, plan->failures > SETTLING_FAILURES);
  plan->now.generation++;
  if (winner >= 0) return;
  /* Searches lengthen by a constant step, that is, with the square root of the work done so far. */
  const uint32_t vertices = greatest(SHORTEST_SEARCH, (uint32_t)plan->now.vertices);
  plan->now.table_moves = least(plan->now.table_moves + vertices / 6, least(96 * vertices, LONGEST_SEARCH));
  plan->failures++;
}

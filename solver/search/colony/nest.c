#include "solver/search/colony/nest.h"

static void start_afresh(ant_state *ant, int32_t slot) {
  *ant = (ant_state){.slot = slot, .cost = UNKNOWN_COST, .forget = FORGET_ALL};
}

void nest_found(nest *home, int32_t strategy_number, strategy way, int32_t colors, uint32_t parameters) {
  home->strategy_number = strategy_number;
  home->way = way;
  home->colors = colors;
  home->parameters = parameters;
  home->has_deposit = false;
  nest_extend(home);
  const bool repairs_best = way.breeds == BREED_NONE && way.search == SEARCH_EVICT;
  for (int32_t i = 0; i < home->size; i++) start_afresh(&home->ants[i], repairs_best ? BEST_SLOT : BLANK_SLOT);
}

void nest_retarget(nest *home, int32_t colors) {
  if (home->way.breeds == BREED_NONE && home->way.search == SEARCH_EVICT)
    nest_found(home, home->strategy_number, home->way, colors, home->parameters);
  home->colors = colors;
  nest_extend(home);
  for (int32_t i = 0; i < home->size; i++) home->ants[i].forget = FORGET_ALL;
}

void nest_extend(nest *home) {
  home->age = home->improved_at = 0;
  home->record = UNKNOWN_COST;
}

bool nest_spent(const nest *home) {
  if (home->pool) return pool_spent(home->pool);
  const uint32_t stalled = home->age - home->improved_at;
  if (home->way.breeds == BREED_NONE)
    return stalled > greatest(WALKER_PATIENCE, home->improved_at) || home->age > 8 * WALKER_PATIENCE;
  return stalled > patience(home->record, home->improved_at);
}

/* Orders */

/* A nest that has settled would rebuild the same classes in the same order for good. So half of its ants then regrow
   their own classes in a random order, each class taking all that fits, as in Culberson's iterated greedy. */
static void choose_trail(const nest *home, const generation_parameters *now, ant_order *order) {
  const bool shakes = home->age - home->improved_at > SETTLED_AFTER && (order->stream >> 8) % 2;
  order->pheromone = now->pheromone && !shakes ? home->number : NO_PHEROMONE;
  order->loyalty = (uint8_t)(shakes ? FAINT_LOYALTY : parameter(home->parameters, LOYALTY, loyalty_range));
  order->jitter = shakes ? UINT8_MAX : TRAIL_JITTER;
}

static void choose_build(const nest *home, int32_t ant, const generation_parameters *now, ant_order *order) {
  order->build = home->way.build;
  if (home->pool && home->pool->member_count > 0) {
    pool_choose_parents(home->pool, order);
    order->premium = home->pool->sole ? 0 : (uint8_t)parameter(home->parameters, PREMIUM, premium_range);
    order->memory = NEGLECT_MEMORY;
  } else if (home->ants[ant].age == 0) {
    /* A search can fill a blank coloring itself. That is cruder than a build, but keeps no other ant waiting. */
    const bool opening = now->generation == 0 && (order->build != NO_BUILD || uses_table(order->search));
    order->build = opening || order->build == BUILD_CLASSIC ? BUILD_CLASSIC : NO_BUILD;
  } else if (home->way.breeds == BREED_TRAIL) {
    choose_trail(home, now, order);
  }
}

/* `ant` is its number in the colony, so that even the smallest nests differ in their parameters. */
static void choose_search(const nest *home, int32_t ant, const generation_parameters *now, ant_order *order) {
  order->moves = uses_table(order->search) ? now->table_moves : now->evict_moves;
  if (home->pool) order->moves = pool_search_length(home->pool, order->moves);
  order->wander = home->way.breeds == BREED_NONE;
  order->tenure_spread = TENURE_SPREAD;
  if (order->search == SEARCH_TABU && home->pool && home->pool->sole) {
    order->tenure_slope = SOLE_TENURE_SLOPE;
  } else if (order->search == SEARCH_TABU && home->pool && home->pool->plan) {
    order->tenure_slope = (uint8_t)parameter(home->parameters, TENURE, planned_slope_range);
    order->tenure_spread = (uint8_t)parameter(home->parameters, SPREAD, planned_spread_range);
  } else if (order->search == SEARCH_TABU) {
    /* Leighton graphs want about 18 and Latin squares about 32, and trails are best on both. */
    const uint32_t leaning = parameter(home->parameters, TENURE, (parameter_range){0, 16});
    order->tenure_slope =
        (uint8_t)(home->way.breeds == BREED_TRAIL ? 15 + leaning * leaning / 9 : TENURE_SLOPE + leaning * 2 / 3);
  } else if (order->search == SEARCH_PARTIAL) {
    order->tenure_spread = (uint8_t)(TENURE_SPREAD << ant % 4);
    order->tenure_slope = TENURE_SLOPE;
    order->moves -= order->moves / 4;
  } else {
    order->growth = (uint8_t)(16 >> ant % 5);
    order->jitter =
        (uint8_t)(evict_jitter_range.least + pick(home->parameters, (uint32_t)ant, evict_jitter_range.count));
    order->premium = 0; /* an ant has one array of weights */
  }
}

/* Each conflict more than the nest's best coloring has costs an ant a part of its say. */
static void share_deposit(const nest *home, ant_order *orders) {
  uint32_t best = UNKNOWN_COST, say[LARGEST_NEST], total = 0;
  for (int32_t i = 0; i < home->size; i++) best = least(best, home->ants[i].cost);
  for (int32_t i = 0; i < home->size; i++) {
    say[i] = 1 << 15;
    for (uint32_t cost = best; cost < home->ants[i].cost && say[i]; cost++)
      say[i] = say[i] * parameter(home->parameters, CHOOSINESS, choosiness_range) / 256;
    total += say[i];
  }
  for (int32_t i = 0; i < home->size && total; i++) orders[i].share = (uint16_t)(say[i] * FULL_SHARE / total);
}

/* Hands each ant a slot that holds nothing which the nest still needs. */
static void assign_children(const nest *home, ant_order *orders) {
  const int32_t first_slot = SHARED_SLOTS + SLOTS_PER_ANT * home->first_ant;
  bool taken[SLOTS_PER_ANT * LARGEST_NEST];
  memset(taken, 0, SLOTS_PER_ANT * (size_t)home->size);
  for (int32_t i = 0; i < home->size; i++)
    if (home->ants[i].slot >= first_slot) taken[home->ants[i].slot - first_slot] = true;
  for (int32_t i = 0, slot = 0; i < home->size; slot++) {
    assert(slot < SLOTS_PER_ANT * home->size);
    if (!taken[slot]) orders[i++].child = first_slot + slot;
  }
}

nest_order nest_give_orders(nest *home, const generation_parameters *now, ant_order *orders) {
  bool follows_pheromone = false;
  for (int32_t i = 0; i < home->size; i++) {
    orders[i] =
        (ant_order){.stream = random_stream(now->seed, now->generation, (uint64_t)home->first_ant + (uint64_t)i),
                    .mother = home->ants[i].slot,
                    .father = BLANK_SLOT,
                    .pheromone = NO_PHEROMONE,
                    .colors = (uint16_t)home->colors,
                    .search = home->way.search,
                    .forget = home->ants[i].forget};
    choose_build(home, i, now, &orders[i]);
    choose_search(home, home->first_ant + i, now, &orders[i]);
    follows_pheromone |= orders[i].pheromone != NO_PHEROMONE;
  }
  assign_children(home, orders);
  if (follows_pheromone) share_deposit(home, orders);
  const int32_t persistence =
      home->has_deposit ? (int32_t)parameter(home->parameters, PERSISTENCE, persistence_range) : 0;
  home->has_deposit |= follows_pheromone;
  return (nest_order){home->first_ant, home->size, persistence, follows_pheromone};
}

/* Outcomes */

static bool only_copied(const generation_parameters *now, const ant_order *order, const ant_outcome *outcome) {
  return order->build == BUILD_INHERIT && outcome->leftovers <= (uint32_t)now->vertices / CONVERGED_PART;
}

void nest_absorb(nest *home, const generation_parameters *now, const ant_order *orders, const ant_outcome *outcomes) {
  home->age++;
  for (int32_t i = 0; i < home->size; i++) {
    ant_state *ant = &home->ants[i];
    if (outcomes[i].cost == UNKNOWN_COST && outcomes[i].overflowed) start_afresh(ant, BLANK_SLOT);
    if (outcomes[i].cost == UNKNOWN_COST) continue;
    ant->slot = orders[i].child;
    ant->cost = outcomes[i].cost;
    ant->leftovers = outcomes[i].leftovers;
    ant->age++;
    if (orders[i].premium || orders[i].search == SEARCH_EVICT) ant->forget = outcomes[i].heaviest > FORGET_ABOVE;
    if (home->pool)
      pool_count_child(home->pool, &outcomes[i], orders[i].build == BUILD_INHERIT,
                       only_copied(now, &orders[i], &outcomes[i]));
    if (outcomes[i].cost < home->record) {
      home->record = outcomes[i].cost;
      home->improved_at = home->age;
    }
  }
}

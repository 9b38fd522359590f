#include "solver/search/colony/mating_pool.h"

enum {
  ROUND = 256, /* the pressure at which each parent has won one round of a tournament */
  MOST_PRESSURE = 3 * ROUND
};

mating_pool pool_found(int32_t colors, uint32_t parameters, uint32_t failures, uint32_t noise) {
  /* Plans vary, since some graphs want many tries and others one long one. */
  const uint32_t longest = least(failures, LONGEST_PLAN), plan = longest - pick(noise, 0, longest / 2 + 1);
  const bool unplanned = plan < NATURAL_LIFE;
  return (mating_pool){.room = unplanned ? 1 : (int32_t)least(plan / 2, LARGEST_POOL),
                       .colors = colors,
                       .parameters = parameters,
                       .plan = unplanned ? 0 : plan,
                       .record = UNKNOWN_COST};
}

mating_pool pool_found_sole(int32_t colors, uint32_t parameters, uint32_t failures, int32_t vertices) {
  const uint32_t first_plan = greatest(SHORTEST_SOLE_PLAN, (uint32_t)vertices / VERTICES_PER_PLANNED);
  return (mating_pool){.room = INT32_MAX,
                       .colors = colors,
                       .parameters = parameters,
                       .plan = least(first_plan + failures / FAILURES_PER_PLANNED, LONGEST_PLAN),
                       .record = UNKNOWN_COST,
                       .sole = true};
}

bool pool_is_open(const mating_pool *pool, int32_t colors) {
  return pool->ants > 0 && pool->colors == colors && pool->ants < pool->room &&
         (pool->sole || pool->age < pool->plan / 2);
}

/* In ROUNDs. Diversity is planned to fall in a straight line from seven eighths of the first to a tenth; below that,
   nothing is left to decide. Under the line the pressure turns negative, which means that the children of distant
   parents win, whatever they cost. */
static int32_t pressure(const mating_pool *pool) {
  if ((pool->age >= pool->plan && !pool->sole) || pool->age < OPENING)
    return parameter(pool->parameters, CHOOSINESS, (parameter_range){0, 4}) == 0 ? 2 * ROUND : ROUND;
  const int64_t first = greatest(pool->first_diversity, 1), start = first * 7 / 8, end = first / 10;
  const int64_t planned = start - (start - end) * least(pool->age, pool->plan) / pool->plan;
  const int64_t wanted = ON_PLAN + (pool->diversity - planned) * STEERING * ROUND / first;
  return wanted < -ROUND ? -ROUND : wanted > MOST_PRESSURE ? MOST_PRESSURE : (int32_t)wanted;
}

static bool beats(const ant_state *challenger, const ant_state *holder, bool by_distance) {
  return by_distance ? challenger->leftovers > holder->leftovers : challenger->cost < holder->cost;
}

/* Returns a place in the pool other than `excluded`, which may be -1. A part of a round is played by chance. */
static int32_t tournament(const mating_pool *pool, uint32_t noise, int32_t excluded) {
  if (pool->member_count == 1) return 0;
  const int32_t strength = pressure(pool);
  const uint32_t entrants = 1 + ((uint32_t)(strength < 0 ? -strength : strength) + pick(~noise, 0, ROUND)) / ROUND;
  int32_t best = -1;
  for (uint32_t i = 0; i < entrants; i++) {
    int32_t place = (int32_t)pick(noise, i, (uint32_t)(pool->member_count - (excluded >= 0)));
    place += excluded >= 0 && place >= excluded;
    if (best < 0 || beats(pool->members[place], pool->members[best], strength < 0)) best = place;
  }
  return best;
}

void pool_choose_parents(const mating_pool *pool, ant_order *order) {
  const uint64_t noise = scramble(order->stream);
  const int32_t mother = tournament(pool, (uint32_t)(noise >> 32), -1);
  order->mother = pool->members[mother]->slot;
  order->father = pool->members[tournament(pool, (uint32_t)noise, mother)]->slot;
}

void pool_count_child(mating_pool *pool, const ant_outcome *outcome, bool inherited, bool copied) {
  if (outcome->cost < pool->record) {
    pool->record = outcome->cost;
    pool->improved_at = pool->age + 1;
  }
  pool->children += inherited;
  pool->copies += copied;
  pool->leftovers += inherited ? outcome->leftovers : 0;
}

/* A long search takes a child so far from its parents that no tournament can make the pool converge. */
static void learn_search_length(mating_pool *pool) {
  const int32_t strength = pressure(pool);
  if (strength == MOST_PRESSURE && pool->cuts < MOST_CUTS) pool->cuts++;
  if (strength <= ROUND && pool->cuts > 0) pool->cuts--;
}

uint32_t pool_search_length(const mating_pool *pool, uint32_t moves) {
  for (uint32_t cut = 0; cut < pool->cuts && moves > SHORTEST_SEARCH; cut++) moves -= moves / CUT_PART;
  return moves;
}

void pool_review(mating_pool *pool) {
  if (pool->children > 0) {
    pool->diversity = (uint32_t)((uint64_t)pool->leftovers * 256 / pool->children);
    pool->converged = 4 * pool->copies >= 3 * pool->children;
  }
  if (++pool->age <= OPENING) pool->first_diversity = greatest(pool->first_diversity, pool->diversity);
  if (pool->sole) learn_search_length(pool);
  pool->children = pool->copies = pool->leftovers = 0;
}

/* The plan goes on, since the pool keeps its colorings and so its diversity. */
void pool_retarget(mating_pool *pool, int32_t colors) {
  if (pool->age >= pool->plan) pool->age = pool->plan;
  pool->colors = colors;
  pool->improved_at = pool->age;
  pool->record = UNKNOWN_COST;
}

/* Patience counts from the end of the plan. */
bool pool_spent(const mating_pool *pool) {
  const uint32_t improved_at = greatest(pool->improved_at, pool->plan);
  return pool->converged || pool->age > improved_at + patience(pool->record, improved_at - pool->plan);
}

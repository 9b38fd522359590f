#include "solver/search/colony/mating_pool.h"

enum {
  NATURAL_LIFE = 100, /* generations that a league takes to converge when it hurries; no plan is shorter */

  OPENING = 4,  /* generations in which the first diversity is measured */
  ROUND = 256,  /* the pressure at which each parent has won one round of a tournament */
  ON_PLAN = 77, /* the pressure while diversity is as planned */
  STEERING = 10 /* rounds more for an excess as large as the first diversity */
};

league league_found(int32_t colors, uint32_t temperament, uint32_t failures, uint32_t noise) {
  /* Plans vary, since some graphs want many tries and others one long one. */
  const uint32_t longest = least(failures, LONGEST_PLAN), plan = longest - pick(noise, 0, longest / 2 + 1);
  const bool hurries = plan < NATURAL_LIFE;
  return (league){.room = hurries ? 1 : (int32_t)least(plan / 2, LARGEST_LEAGUE),
                  .colors = colors,
                  .temperament = temperament,
                  .plan = hurries ? 0 : plan,
                  .record = UNKNOWN_COST};
}

bool league_is_open(const league *group, int32_t colors) {
  return group->nests > 0 && group->colors == colors && group->ants < group->room && group->age < group->plan / 2;
}

/* In ROUNDs. Diversity is planned to fall in a straight line from seven eighths of the first to a tenth; below that,
   nothing is left to decide. Under the line the pressure turns negative, which means that the children of distant
   parents win, whatever they cost. */
static int32_t pressure(const league *group) {
  if (group->age >= group->plan || group->age < OPENING)
    return trait(group->temperament, CHOOSINESS, 4) == 0 ? 2 * ROUND : ROUND;
  const int64_t first = greatest(group->first_diversity, 1), start = first * 7 / 8, end = first / 10;
  const int64_t planned = start - (start - end) * group->age / group->plan;
  const int64_t wanted = ON_PLAN + (group->diversity - planned) * STEERING * ROUND / first;
  return wanted < -ROUND ? -ROUND : wanted > 3 * ROUND ? 3 * ROUND : (int32_t)wanted;
}

static bool beats(const ant_state *challenger, const ant_state *holder, bool by_distance) {
  return by_distance ? challenger->leftovers > holder->leftovers : challenger->own.cost < holder->own.cost;
}

/* Returns a place in the pool other than `excluded`, which may be -1. A part of a round is played by chance. */
static int32_t tournament(const league *group, uint32_t noise, int32_t excluded) {
  if (group->pool_size == 1) return 0;
  const int32_t strength = pressure(group);
  const uint32_t entrants = 1 + ((uint32_t)(strength < 0 ? -strength : strength) + pick(~noise, 0, ROUND)) / ROUND;
  int32_t best = -1;
  for (uint32_t i = 0; i < entrants; i++) {
    int32_t place = (int32_t)pick(noise, i, (uint32_t)(group->pool_size - (excluded >= 0)));
    place += excluded >= 0 && place >= excluded;
    if (best < 0 || beats(group->pool[place], group->pool[best], strength < 0)) best = place;
  }
  return best;
}

void league_choose_parents(const league *group, ant_order *order) {
  const uint64_t noise = scramble(order->stream);
  const int32_t mother = tournament(group, (uint32_t)(noise >> 32), -1);
  order->mother = group->pool[mother]->own.slot;
  order->father = group->pool[tournament(group, (uint32_t)noise, mother)]->own.slot;
}

void league_count_child(league *group, const ant_outcome *outcome, bool inherited, bool copied) {
  if (outcome->cost < group->record) {
    group->record = outcome->cost;
    group->improved_at = group->age + 1;
  }
  group->children += inherited;
  group->copies += copied;
  group->leftovers += inherited ? outcome->leftovers : 0;
}

void league_review(league *group) {
  if (group->children > 0) {
    group->diversity = (uint32_t)((uint64_t)group->leftovers * 256 / group->children);
    group->converged = 4 * group->copies >= 3 * group->children;
  }
  if (++group->age <= OPENING) group->first_diversity = greatest(group->first_diversity, group->diversity);
  group->children = group->copies = group->leftovers = 0;
}

/* The plan goes on, since the pool keeps its colorings and so its diversity. */
void league_retarget(league *group, int32_t colors) {
  if (group->age >= group->plan) group->age = group->plan;
  group->colors = colors;
  group->improved_at = group->age;
  group->record = UNKNOWN_COST;
}

/* Patience counts from the end of the plan. */
bool league_spent(const league *group) {
  const uint32_t improved_at = greatest(group->improved_at, group->plan);
  return group->converged || group->age > improved_at + patience(group->record, improved_at - group->plan);
}

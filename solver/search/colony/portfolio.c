#include "solver/search/colony/portfolio.h"

#include "base/tuning.h"

static const strategy all_strategies[MOST_STRATEGIES] = {{BREED_NONE, NO_BUILD, SEARCH_EVICT},
                                                         {BREED_TOURNAMENT, BUILD_INHERIT, SEARCH_TABU},
                                                         {BREED_TRAIL, BUILD_TRAIL, SEARCH_TABU},
                                                         {BREED_NONE, NO_BUILD, SEARCH_PARTIAL}};

/* A forced build keeps the strategies that build that way, and any search may follow it. */
static bool adapt_to_options(strategy *adapted, const gcolor_options *options) {
  if (options->build == BUILD_AUTO) return options->search == SEARCH_AUTO || options->search == adapted->search;
  if (options->build == BUILD_CLASSIC && adapted->breeds == BREED_TRAIL) adapted->build = BUILD_CLASSIC;
  if (options->search != SEARCH_AUTO) adapted->search = (uint8_t)options->search;
  return adapted->build == options->build;
}

portfolio portfolio_for(const gcolor_options *options, bool has_tables) {
  portfolio mix = {0};
  for (int32_t i = 0; i < MOST_STRATEGIES; i++) {
    strategy adapted = all_strategies[i];
    if (!adapt_to_options(&adapted, options)) continue;
    if (!has_tables && (adapted.build != NO_BUILD || uses_table(adapted.search))) continue;
    mix.strategies[mix.count] = adapted;
    mix.favor[mix.count] = 1;
    mix.merit[mix.count++] = FULL_MERIT;
  }
  portfolio_forget_records(&mix);
  return mix;
}

colony_shape portfolio_needs(const portfolio *mix) {
  colony_shape shape = {0};
  for (const strategy *way = mix->strategies; way < mix->strategies + mix->count; way++) {
    shape.tables |= uses_table(way->search);
    shape.evicts |= way->search == SEARCH_EVICT;
    shape.builds |= way->build != NO_BUILD || uses_table(way->search);
    shape.inherits |= way->build == BUILD_INHERIT;
    shape.deposits |= way->breeds == BREED_TRAIL;
  }
  return shape;
}

void portfolio_favor(portfolio *mix, breeding breeds, int32_t search, uint32_t favor) {
  for (int32_t i = 0; i < mix->count; i++) {
    if (mix->strategies[i].breeds != breeds || mix->strategies[i].search != search) continue;
    mix->favor[i] = favor;
    mix->merit[i] *= favor;
  }
}

void portfolio_merge(portfolio *mix, const portfolio *other) {
  for (int32_t i = 0; i < mix->count; i++) {
    mix->nests[i] += other->nests[i];
    portfolio_note(mix, i, other->record[i], other->best_parameters[i]);
  }
}

void portfolio_note(portfolio *mix, int32_t strategy_number, uint32_t cost, uint32_t parameters) {
  if (cost == UNKNOWN_COST || cost > mix->record[strategy_number]) return;
  mix->record[strategy_number] = cost;
  mix->best_parameters[strategy_number] = parameters;
}

uint32_t portfolio_parameters(const portfolio *mix, int32_t strategy_number, uint32_t noise) {
  const uint32_t best_parameters = mix->best_parameters[strategy_number];
  const uint32_t inherited = best_parameters ? (step_noise(noise, 1) & 0x01010101) * 255 : 0;
  return (best_parameters & inherited) | (step_noise(noise, 0) & ~inherited);
}

void portfolio_forget_records(portfolio *mix) {
  for (int32_t i = 0; i < mix->count; i++) mix->record[i] = UNKNOWN_COST;
}

uint32_t portfolio_best_record(const portfolio *mix) {
  uint32_t best = UNKNOWN_COST;
  for (int32_t i = 0; i < mix->count; i++) best = least(best, mix->record[i]);
  return best;
}

void portfolio_review(portfolio *mix, bool settled) {
  const uint32_t best = portfolio_best_record(mix);
  for (int32_t i = 0; i < mix->count; i++) {
    uint64_t earned = FULL_MERIT;
    for (int power = 0; power < (settled ? 6 : 3) && mix->record[i] != UNKNOWN_COST; power++)
      earned = earned * ((uint64_t)best + COST_CUSHION) / ((uint64_t)mix->record[i] + COST_CUSHION);
    const uint32_t granted = greatest((uint32_t)earned, settled ? LEAST_MERIT / 2 : LEAST_MERIT);
    mix->merit[i] = (mix->merit[i] * (MERIT_INERTIA - 1) + granted * mix->favor[i]) / MERIT_INERTIA;
  }
}

int32_t portfolio_evicting(const portfolio *mix, int32_t nests) {
  int64_t total = 1, earned = 0;
  for (int32_t i = 0; i < mix->count; i++) {
    total += mix->merit[i];
    earned += mix->strategies[i].search == SEARCH_EVICT ? mix->merit[i] : 0;
  }
  return (int32_t)least((uint32_t)nests, (uint32_t)(2 * earned * nests / total + 1));
}

int32_t portfolio_choose(const portfolio *mix, int32_t nests, int32_t most_with_tables, uint32_t noise) {
  enum { ONE_NEST = 256 };
  int64_t total = 0, widest = INT64_MIN;
  int32_t with_tables = 0, evicting = -1, chosen = 0;
  for (int32_t i = 0; i < mix->count; i++) {
    total += mix->merit[i];
    if (uses_table(mix->strategies[i].search))
      with_tables += mix->nests[i];
    else
      evicting = i;
  }
  if (evicting >= 0 && with_tables >= most_with_tables) return evicting;
  /* Where the limit binds, the strategies with tables share just that many nests. */
  const int64_t evict_merit = evicting < 0 ? 0 : mix->merit[evicting];
  const bool limited = evicting >= 0 && (total - evict_merit) * nests > total * most_with_tables;
  if (limited) total -= evict_merit;
  for (int32_t i = 0; i < mix->count; i++) {
    if (limited && i == evicting) continue;
    const int64_t share = (int64_t)mix->merit[i] * (limited ? most_with_tables : nests) * ONE_NEST / total;
    const int64_t shortfall = share - (int64_t)mix->nests[i] * ONE_NEST + (item_noise(noise, (uint32_t)i) >> 24);
    if (shortfall > widest) {
      widest = shortfall;
      chosen = i;
    }
  }
  return chosen;
}

#include "solver/search/colony/portfolio.h"

enum { FULL_MERIT = 1 << 12, LEAST_MERIT = FULL_MERIT / 16, REVIEW_INERTIA = 8 };

/* Added to costs before they are compared, since one conflict against two says little. */
enum { COST_CUSHION = 3 };

static const recipe all_recipes[MOST_RECIPES] = {{BREED_PAIRS, BUILD_INHERIT, SEARCH_TABU},
                                                 {BREED_NONE, NO_BUILD, SEARCH_EVICT},
                                                 {BREED_TOURNAMENT, BUILD_INHERIT, SEARCH_TABU},
                                                 {BREED_TRAIL, BUILD_TRAIL, SEARCH_TABU},
                                                 {BREED_NONE, NO_BUILD, SEARCH_PARTIAL}};

/* A forced build keeps the recipes that build that way, and any search may follow it. */
static bool adapt_to_options(recipe *adapted, const gcolor_options *options) {
  if (options->build == BUILD_AUTO) return options->search == SEARCH_AUTO || options->search == adapted->search;
  if (options->build == BUILD_CLASSIC && adapted->breeds == BREED_TRAIL) adapted->build = BUILD_CLASSIC;
  if (options->search != SEARCH_AUTO) adapted->search = (uint8_t)options->search;
  return adapted->build == options->build;
}

cookbook cookbook_for(const gcolor_options *options, bool has_tables) {
  cookbook book = {0};
  for (int32_t i = 0; i < MOST_RECIPES; i++) {
    recipe adapted = all_recipes[i];
    if (!adapt_to_options(&adapted, options)) continue;
    if (!has_tables && (adapted.build != NO_BUILD || uses_table(adapted.search))) continue;
    book.recipes[book.count] = adapted;
    book.merit[book.count++] = FULL_MERIT;
  }
  cookbook_forget_records(&book);
  return book;
}

bool cookbook_builds(const cookbook *book) {
  for (int32_t i = 0; i < book->count; i++)
    if (book->recipes[i].build != NO_BUILD || uses_table(book->recipes[i].search)) return true;
  return false;
}

bool cookbook_searches(const cookbook *book, uint32_t search) {
  for (int32_t i = 0; i < book->count; i++)
    if (book->recipes[i].search == search) return true;
  return false;
}

void cookbook_note(cookbook *book, int32_t recipe_number, uint32_t cost, uint32_t temperament) {
  if (cost == UNKNOWN_COST || cost > book->record[recipe_number]) return;
  book->record[recipe_number] = cost;
  book->champion[recipe_number] = temperament;
}

uint32_t cookbook_temperament(const cookbook *book, int32_t recipe_number, uint32_t noise) {
  const uint32_t champion = book->champion[recipe_number];
  const uint32_t inherited = champion ? (step_noise(noise, 1) & 0x01010101) * 255 : 0;
  return (champion & inherited) | (step_noise(noise, 0) & ~inherited);
}

void cookbook_forget_records(cookbook *book) {
  for (int32_t i = 0; i < book->count; i++) book->record[i] = UNKNOWN_COST;
}

uint32_t cookbook_best_record(const cookbook *book) {
  uint32_t best = UNKNOWN_COST;
  for (int32_t i = 0; i < book->count; i++) best = least(best, book->record[i]);
  return best;
}

void cookbook_review(cookbook *book, bool settled) {
  const uint32_t best = cookbook_best_record(book);
  for (int32_t i = 0; i < book->count; i++) {
    uint64_t earned = FULL_MERIT;
    for (int power = 0; power < (settled ? 6 : 3) && book->record[i] != UNKNOWN_COST; power++)
      earned = earned * ((uint64_t)best + COST_CUSHION) / ((uint64_t)book->record[i] + COST_CUSHION);
    const uint32_t granted = greatest((uint32_t)earned, settled ? LEAST_MERIT / 2 : LEAST_MERIT);
    book->merit[i] = (book->merit[i] * (REVIEW_INERTIA - 1) + granted) / REVIEW_INERTIA;
  }
}

int32_t cookbook_evicting(const cookbook *book, int32_t nests) {
  int64_t total = 1, earned = 0;
  for (int32_t i = 0; i < book->count; i++) {
    total += book->merit[i];
    earned += book->recipes[i].search == SEARCH_EVICT ? book->merit[i] : 0;
  }
  return (int32_t)least((uint32_t)nests, (uint32_t)(2 * earned * nests / total + 1));
}

int32_t cookbook_choose(const cookbook *book, int32_t nests, int32_t most_with_tables, uint32_t noise) {
  enum { ONE_NEST = 256 };
  int64_t total = 0, widest = INT64_MIN;
  int32_t with_tables = 0, evicting = -1, chosen = 0;
  for (int32_t i = 0; i < book->count; i++) {
    total += book->merit[i];
    if (uses_table(book->recipes[i].search))
      with_tables += book->nests[i];
    else
      evicting = i;
  }
  if (evicting >= 0 && with_tables >= most_with_tables) return evicting;
  /* Where the limit binds, the recipes with tables share just that many nests. */
  const int64_t evict_merit = evicting < 0 ? 0 : book->merit[evicting];
  const bool limited = evicting >= 0 && (total - evict_merit) * nests > total * most_with_tables;
  if (limited) total -= evict_merit;
  for (int32_t i = 0; i < book->count; i++) {
    if (limited && i == evicting) continue;
    const int64_t share = (int64_t)book->merit[i] * (limited ? most_with_tables : nests) * ONE_NEST / total;
    const int64_t shortfall = share - (int64_t)book->nests[i] * ONE_NEST + (item_noise(noise, (uint32_t)i) >> 24);
    if (shortfall > widest) {
      widest = shortfall;
      chosen = i;
    }
  }
  return chosen;
}

/* Near the fewest colors, a few classes are hemmed in, and no proper step shrinks them. Annealing gets on by way of a
   few conflicts. It stays too cold to melt the coloring, which took the whole search to find, and a pressure on the
   class sizes, which rises as they even out, sets its direction. An excursion finds its way back to a proper coloring
   soon or never, so there are many short ones from the best coloring and a few long ones.

   A step is one of slice sampling: an item draws how many more conflicts and how much larger a class it will put up
   with, each from a geometric distribution, and takes any class within both. */
#include "solver/search/balancer.h"

#include "base/arrays.h"
#include "base/random.h"
#include "solver/search/balance.h"

enum {
  FREE_CELLS = 1 << 22, /* the table may have these, and a few for each edge */
  CELLS_PER_EDGE = 2,
  BARRED = 1 << 30, /* added to a cell that a list rules out */
  SHORTEST_EXCURSION = 256,
  LEAST_COLD = 9,
  COLDS = 6,
  /* The work that may pass without progress, and in all. A small graph has few colorings to visit, and gets less. */
  PATIENCE = 400000000,
  PATIENCE_PER_PAIR_OF_ITEMS = 1000,
  PATIENCES_IN_ALL = 3,
  NEARLY_EVEN_SHARE = 3
};

typedef struct {
  balancer *state;
  int32_t *tied;    /* by item and class: the neighbors that it has there */
  int32_t *open;    /* by item: the classes where that is zero */
  int32_t *choices; /* a cell for each class */
  int64_t conflicts;
  int64_t patience, allowance;
  int32_t astray; /* sweeps since the coloring was last proper */
} annealer;

static int32_t *row_of(const annealer *oven, int32_t item) { return oven->tied + (int64_t)item * oven->state->classes; }

static void fill_table(annealer *oven) {
  balancer *state = oven->state;
  const gcolor_graph *clashes = state->clashes;
  for (int32_t item = 0; item < clashes->vertices; item++) {
    if (meter_stops(&state->meter, state->classes + graph_degree(clashes, item))) return;
    int32_t *row = row_of(oven, item);
    for (int64_t i = clashes->first[item]; i < clashes->first[item + 1]; i++)
      row[state->class_of[clashes->neighbors[i]]]++;
    for (int32_t class = 0; class < state->classes; class++) {
      if (!color_is_allowed(state->posed, item, state->color_of_class[class])) row[class] += BARRED;
      oven->open[item] += row[class] == 0;
    }
  }
}

static void move(annealer *oven, int32_t item, int32_t to) {
  const gcolor_graph *clashes = oven->state->clashes;
  const int32_t from = oven->state->class_of[item], classes = oven->state->classes;
  oven->conflicts += row_of(oven, item)[to] - row_of(oven, item)[from];
  balancer_move(oven->state, item, to);
  for (int64_t i = clashes->first[item]; i < clashes->first[item + 1]; i++) {
    const int32_t other = clashes->neighbors[i];
    int32_t *row = oven->tied + (int64_t)other * classes;
    oven->open[other] += (--row[from] == 0) - (row[to]++ == 0);
  }
  oven->state->meter.work += graph_degree(clashes, item);
}

/* A further conflict has odds of 1 in 2^cold, and the odds of a larger class halve with every `give` / 16 items. */
static void try_step(annealer *oven, int32_t item, uint32_t noise, int32_t cold, int64_t give) {
  balancer *state = oven->state;
  const int32_t from = state->class_of[item], *row = row_of(oven, item);
  const int32_t most_tied = row[from] + (noise >> (32 - cold) ? 0 : __builtin_clz(noise | 1) / cold);
  if ((most_tied == 0 && oven->open[item] == 1) || state->size[from] == 1) return;
  const uint32_t dice = step_noise(noise, 1);
  const int64_t largest = state->size[from] - 1 + (give * (16 * __builtin_clz(dice | 1) + (int32_t)(dice & 15)) >> 8);
  uint64_t count = 0;
  for (int32_t class = 0; class < state->classes; class++) {
    oven->choices[count] = class;
    count += (row[class] <= most_tied) & ((state->size[class] <= largest) | (class == from));
  }
  state->meter.work += state->classes + 8;
  const int32_t to = oven->choices[step_noise(noise, 2) * count >> 32];
  if (to == from) return;
  move(oven, item, to);
  if (oven->conflicts > 0) return;
  oven->astray = 0;
  if (state->excess <= 2 * state->lowest.excess) balancer_record(state);
}

static bool goes_on(const annealer *oven) {
  const balancer *state = oven->state;
  const int64_t patience = oven->patience / (state->lowest.spread <= NEARLY_EVEN ? NEARLY_EVEN_SHARE : 1);
  return !balancer_is_done(state) && state->meter.work < oven->allowance &&
         state->meter.work - state->improved_at < patience;
}

/* It cools further the longer it is astray, and gives up after `length` sweeps of that. */
static void make_excursion(annealer *oven, uint32_t stream, int32_t length) {
  balancer *state = oven->state;
  const int32_t items = state->posed->items;
  const int64_t give = ((int64_t)state->lowest.spread + 2) << (stream >> 8) % 2;
  oven->astray = 0;
  for (int32_t sweep = 0; sweep < 4 * length && oven->astray < length && goes_on(oven); sweep++) {
    const int32_t cold = LEAST_COLD + (int32_t)(stream % COLDS) + 4 * oven->astray / length;
    const uint32_t noise = step_noise(stream, (uint32_t)sweep);
    oven->astray += oven->conflicts > 0;
    for (int32_t item = 0; item < items && !meter_stops(&state->meter, 2); item++)
      try_step(oven, item, step_noise(noise, (uint32_t)item), cold, give);
  }
}

static void return_to_best(annealer *oven) {
  balancer *state = oven->state;
  for (int32_t item = 0; item < state->posed->items && !meter_stops(&state->meter, 1); item++)
    if (state->class_of[item] != state->best[item]) move(oven, item, state->best[item]);
}

static void anneal(annealer *oven) {
  balancer *state = oven->state;
  const int64_t pairs = (int64_t)state->posed->items * state->posed->items;
  fill_table(oven);
  oven->patience = pairs < PATIENCE / PATIENCE_PER_PAIR_OF_ITEMS ? pairs * PATIENCE_PER_PAIR_OF_ITEMS : PATIENCE;
  oven->allowance = state->meter.work + PATIENCES_IN_ALL * oven->patience;
  state->improved_at = state->meter.work;
  /* The lengths go 1, 2, 1, 4, 1, 2, 1, 8, so that each gets the same work. */
  for (uint32_t turn = 1; goes_on(oven); turn++) {
    make_excursion(oven, random_stream(state->seed, turn, 1), SHORTEST_EXCURSION << __builtin_ctz(turn));
    if (oven->conflicts > 0) return_to_best(oven);
  }
}

void balance_by_annealing(balancer *state) {
  const int64_t items = state->posed->items, cells = items * state->classes;
  if (cells > FREE_CELLS + CELLS_PER_EDGE * state->clashes->edges) return;
  annealer oven = {
      .state = state, .tied = new_ints(cells), .open = new_ints(items), .choices = new_ints(state->classes)};
  if (oven.tied && oven.open && oven.choices) anneal(&oven);
  free(oven.tied);
  free(oven.open);
  free(oven.choices);
}

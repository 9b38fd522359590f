/* An attempt closes one color of a star coloring, moves its vertices to their cheapest others, and repairs the faults.
   A repair picks a faulty edge, and makes the best move among the vertices of a two-colored path through it, even one
   that costs. The edge then gets heavier, so that faults which keep coming back are at last resolved for good. */
#include "solver/star/ant.h"

#include "base/arrays.h"
#include "base/random.h"
#include "solver/star/tuning.h"

typedef struct {
  int32_t vertex, color;
  int64_t cost;
  uint32_t ties;
} star_move;

int64_t star_ant_bytes(const gcolor_graph *graph, int32_t colors) {
  return (int64_t)sizeof(star_ant) + star_table_bytes(graph, colors) + 12 * (int64_t)graph->vertices +
         16 * (int64_t)colors;
}

bool star_ant_create(const star_layout *layout, uint64_t seed, star_ant *ant) {
  const int32_t n = layout->graph->vertices;
  *ant = (star_ant){.random = seed,
                    .open = new_ints(layout->colors),
                    .trying = INT32_MAX,
                    .rests_until = new_array(n, sizeof *ant->rests_until),
                    .prices = new_array(layout->colors, sizeof *ant->prices),
                    .per_color = new_array(layout->colors, sizeof *ant->per_color),
                    .best = new_ints(n),
                    .best_colors = INT32_MAX};
  return star_table_create(layout, &ant->table) && ant->open && ant->rests_until && ant->prices && ant->per_color &&
         ant->best;
}

void star_ant_destroy(star_ant *ant) {
  star_table_destroy(&ant->table);
  free(ant->open);
  free(ant->rests_until);
  free(ant->prices);
  free(ant->per_color);
  free(ant->best);
}

static int32_t random_below(star_ant *ant, int64_t limit) {
  return (int32_t)((scramble(ant->random += SPLITMIX_STEP) >> 32) * (uint64_t)limit >> 32);
}

/* 1, 1, 2, 1, 1, 2, 4, and so on, from term 1. */
static int64_t luby(int64_t term) {
  for (;;) {
    const int64_t power = INT64_C(1) << (63 - __builtin_clzll((uint64_t)term));
    if (term == 2 * power - 1) return power;
    term -= power - 1;
  }
}

static void note_progress(star_ant *ant) {
  ant->fewest_faults = ant->table.faults;
  ant->gives_up_at =
      ant->moves + (STAR_PATIENCE + (int64_t)ant->table.layout->graph->vertices) * luby(ant->failures + 1);
}

static void begin_attempt(star_ant *ant, star_coloring known) {
  ant->failures = ant->trying == known.colors - 1 ? ant->failures + 1 : 0;
  const int32_t weight_digits = 2 * random_below(ant, ant->failures > 0 ? STAR_FIRST_WEIGHTS : STAR_LIGHT_WEIGHTS);
  star_table_begin(&ant->table, known.coloring, known.colors, (uint16_t)(1 << weight_digits));
  for (int32_t color = 0; color < known.colors; color++) ant->open[color] = color;
  ant->trying = known.colors - 1;
  ant->phase = ANT_LOADING;
}

/* Of the trying + 1 open colors, closes the one that is least trouble to empty. After a failure, chance has a say.
   A hub's class is small, but losing it takes a color from every neighbor, so most attempts weigh squared degrees. */
static void close_color(star_ant *ant) {
  const gcolor_graph *graph = ant->table.layout->graph;
  int64_t *trouble = ant->per_color;
  memset(trouble, 0, (size_t)ant->table.colors * sizeof *trouble);
  const bool spares_hubs = ant->failures % 3 != 2;
  for (int32_t v = 0; v < graph->vertices; v++)
    trouble[ant->table.coloring[v]] += (int64_t)graph_degree(graph, v) * (spares_hubs ? graph_degree(graph, v) : 1);
  int32_t chosen = 0;
  for (int32_t i = 0; i <= ant->trying; i++) {
    trouble[ant->open[i]] *= 64 + random_below(ant, ant->failures > 0 ? 64 : 1);
    if (trouble[ant->open[i]] < trouble[ant->open[chosen]]) chosen = i;
  }
  ant->emptied = ant->open[chosen];
  ant->open[chosen] = ant->open[ant->trying];
  ant->next = 0;
  ant->phase = ANT_EMPTYING;
  ant->table.work += 2 * (int64_t)graph->vertices;
}

static void consider_moves(star_ant *ant, int32_t v, star_move *best) {
  const int32_t own = ant->table.coloring[v];
  star_table_price(&ant->table, v, ant->prices);
  for (int32_t i = 0; i < ant->trying; i++) {
    const int32_t color = ant->open[i];
    const int64_t cost = (int64_t)ant->prices[color] - ant->prices[own];
    if (cost > best->cost || color == own) continue;
    const uint32_t ties = best->ties = cost < best->cost ? 1 : best->ties + 1;
    if (ties == 1 || random_below(ant, ties) == 0) *best = (star_move){v, color, cost, ties};
  }
  ant->table.work += 40 + 2 * (int64_t)ant->trying;
}

static void empty_closed_color(star_ant *ant, int64_t until) {
  star_table *table = &ant->table;
  for (; ant->next < table->layout->graph->vertices; ant->next++) {
    if (++table->work >= until) return;
    if (table->coloring[ant->next] != ant->emptied) continue;
    star_move best = {.cost = INT64_MAX};
    consider_moves(ant, ant->next, &best);
    star_table_move(table, best.vertex, best.color);
    ant->moves++;
  }
  ant->phase = ANT_REPAIRING;
  note_progress(ant);
}

/* Another neighbor of `vertex` with the color of `neighbor`. There must be one. */
static int32_t random_twin(star_ant *ant, int32_t vertex, int32_t neighbor) {
  const gcolor_graph *graph = ant->table.layout->graph;
  const int32_t *listed = graph->neighbors + graph->first[vertex], *coloring = ant->table.coloring;
  const int32_t degree = graph_degree(graph, vertex);
  for (int32_t i = random_below(ant, degree);; i = i + 1 < degree ? i + 1 : 0) {
    ant->table.work += 2;
    if (coloring[listed[i]] == coloring[neighbor] && listed[i] != neighbor) return listed[i];
  }
}

/* A hub is dear to price and seldom worth moving, so its turns cost no more on average than another vertex's. */
static bool takes_turn(star_ant *ant, int32_t v) {
  const gcolor_graph *graph = ant->table.layout->graph;
  const int64_t hub_degree = STAR_HUB_DEGREES * (1 + 2 * graph->edges / graph->vertices);
  return ant->rests_until[v] <= ant->moves &&
         (graph_degree(graph, v) <= hub_degree || random_below(ant, graph_degree(graph, v)) < hub_degree);
}

static void repair_fault(star_ant *ant) {
  star_table *table = &ant->table;
  const int32_t edge = table->faulty[random_below(ant, table->faults)];
  const int32_t u = table->layout->ends[2 * (int64_t)edge], v = table->layout->ends[2 * (int64_t)edge + 1];
  int32_t path[4] = {u, v}, length = 2;
  if (table->coloring[u] != table->coloring[v]) {
    path[length++] = random_twin(ant, u, v);
    path[length++] = random_twin(ant, v, u);
  }
  star_move best = {.cost = INT64_MAX};
  for (int32_t i = 0; i < length; i++)
    if (takes_turn(ant, path[i])) consider_moves(ant, path[i], &best);
  /* A faulty edge has no risk, so its weight stands nowhere else. */
  if (best.cost >= 0 && table->weight[edge] < UINT16_MAX) table->weight[edge]++;
  ant->moves++;
  table->work += 60;
  if (best.ties == 0) return;
  star_table_move(table, best.vertex, best.color);
  ant->rests_until[best.vertex] = ant->moves + 1 + random_below(ant, STAR_TENURE);
  if (table->faults < ant->fewest_faults) note_progress(ant);
}

static void keep_success(star_ant *ant) {
  const int32_t n = ant->table.layout->graph->vertices;
  int64_t *name = ant->per_color;
  memset(name, 0, (size_t)ant->table.colors * sizeof *name);
  ant->best_colors = 0;
  for (int32_t v = 0; v < n; v++) {
    const int32_t color = ant->table.coloring[v];
    if (name[color] == 0) {
      ant->open[ant->best_colors++] = color;
      name[color] = ant->best_colors;
    }
    ant->best[v] = (int32_t)name[color];
  }
  ant->trying = ant->best_colors - 1;
  ant->failures = 0;
  ant->table.work += 2 * (int64_t)n;
}

void star_ant_advance(star_ant *ant, star_coloring known, int32_t enough, int64_t work) {
  star_table *table = &ant->table;
  const int64_t until = table->work + work;
  if (ant->trying >= known.colors) ant->phase = ANT_IDLE;
  while (table->work < until && ant->best_colors > enough) {
    if (ant->phase == ANT_IDLE) {
      begin_attempt(ant, ant->best_colors <= known.colors ? (star_coloring){ant->best, ant->best_colors} : known);
    } else if (ant->phase == ANT_LOADING) {
      if (star_table_load(table, until)) close_color(ant);
    } else if (ant->phase == ANT_EMPTYING) {
      empty_closed_color(ant, until);
    } else if (table->faults == 0) {
      keep_success(ant);
      close_color(ant);
    } else if (ant->moves >= ant->gives_up_at) {
      ant->phase = ANT_IDLE;
    } else {
      repair_fault(ant);
    }
  }
}

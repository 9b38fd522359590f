#include "solver/bound/fractional/relaxation.h"

#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/bound.h"

#include <assert.h>
#include <math.h>

/* What 1 is in whole numbers. */
enum { UNIT_WEIGHT = 1 << 19 };
static_assert((int64_t)UNIT_WEIGHT * MOST_WEIGHTED_ITEMS <= INT32_MAX, "a sum of weights must fit");

/* Well above CLP's own tolerance, so that a column that is added does enter the basis. */
static const double price_tolerance = 1e-6;
/* By so much of itself an estimate must pass a whole number to survive the rounding of its weights. */
static const double rounding_margin = 2e-4;

bool relaxation_create(const gcolor_graph *graph, stop_request stop, relaxation *relaxed) {
  const int32_t n = graph->vertices;
  *relaxed = (relaxation){.vertices = n,
                          .center = new_array(n, sizeof(double)),
                          .value = INFINITY,
                          .stride = FIRST_STRIDE,
                          .weights = new_ints(n),
                          .point = new_array(n, sizeof(double)),
                          .listed = new_ints(n),
                          .set = new_array(words_for_row(n), sizeof(uint64_t)),
                          .blocked = new_array(words_for_row(n), sizeof(uint64_t))};
  relaxed->has_program = n <= MOST_PROGRAM_ROWS && pool_create(n, stop, &relaxed->pool);
  return relaxed->center && relaxed->weights && relaxed->point && relaxed->listed && relaxed->set && relaxed->blocked &&
         contraction_create(graph, &relaxed->contracted) && weighted_create(n, &relaxed->weighted) &&
         heavy_walk_create(&relaxed->weighted, n, &relaxed->walk);
}

void relaxation_destroy(relaxation *relaxed) {
  contraction_destroy(&relaxed->contracted);
  pool_destroy(&relaxed->pool);
  weighted_destroy(&relaxed->weighted);
  heavy_walk_destroy(&relaxed->walk);
  free(relaxed->center);
  free(relaxed->weights);
  free(relaxed->point);
  free(relaxed->listed);
  free(relaxed->set);
  free(relaxed->blocked);
}

int32_t relaxation_promise(const relaxation *relaxed) {
  return (int32_t)ceil(relaxed->estimate * (1 - rounding_margin));
}

int32_t relaxation_ceiling(const relaxation *relaxed) {
  if (relaxed->has_converged || !relaxed->has_program) return relaxation_promise(relaxed);
  return (int32_t)ceil(fmin(relaxed->value, relaxed->vertices) * (1 - rounding_margin));
}

static void set_center(relaxation *relaxed, const double *point, double heaviest) {
  relaxed->estimate = 0;
  for (int32_t v = 0; v < relaxed->vertices; v++) relaxed->estimate += relaxed->center[v] = point[v] / heaviest;
}

static void weigh(relaxation *relaxed, const double *point, work_meter *meter) {
  for (int32_t v = 0; v < relaxed->vertices; v++) relaxed->weights[v] = (int32_t)lround(point[v] * (double)UNIT_WEIGHT);
  weighted_fill(&relaxed->weighted, &relaxed->contracted, relaxed->weights, meter);
}

static void add_leader(relaxation *relaxed, int32_t leader) {
  const uint64_t *row = contracted_row(&relaxed->contracted, leader);
  set_bit(relaxed->set, leader);
  for (int32_t word = 0; word < relaxed->contracted.words; word++) relaxed->blocked[word] |= row[word];
}

/* Makes `set` a maximal independent set of the contraction's vertices, from one of the weighted graph. */
static void complete_set(relaxation *relaxed, vertex_set found) {
  const contraction *contracted = &relaxed->contracted;
  memset(relaxed->set, 0, (size_t)contracted->words * sizeof *relaxed->set);
  memset(relaxed->blocked, 0, (size_t)contracted->words * sizeof *relaxed->blocked);
  for (int32_t i = 0; i < found.size; i++) add_leader(relaxed, relaxed->weighted.leader[found.members[i]]);
  for (int32_t v = 0; v < relaxed->vertices; v++) {
    const int32_t leader = contracted->leader[v];
    if (leader == v && !has_bit(relaxed->blocked, v)) add_leader(relaxed, v);
    if (leader != v && has_bit(relaxed->set, leader)) set_bit(relaxed->set, v);
  }
}

static double weight_of_set(const relaxation *relaxed, const double *values) {
  return sum_over_set(relaxed->set, relaxed->contracted.words, values);
}

/* A set that the center makes heavier than 1 shows that the local search had missed something. */
static void correct_center(relaxation *relaxed) {
  const double weight = weight_of_set(relaxed, relaxed->center);
  if (weight > 1) set_center(relaxed, relaxed->center, weight);
}

/* A column in use weighs 1 at the prices, and so is a good start. Empty where the draws find none. */
static vertex_set draw_start(relaxation *relaxed) {
  const column_pool *pool = &relaxed->pool;
  int32_t size = 0;
  for (int draw = 0; pool->is_solved && size == 0 && draw < 4 * MOST_COLUMNS_PER_ROW; draw++) {
    const int32_t column = heavy_walk_draw(&relaxed->walk, pool->posted);
    if (pool->solution.shares[column] < price_tolerance || !pool->is_allowed.data[column]) continue;
    const int32_t count = list_bits(column_set(pool, column), pool->words, relaxed->listed);
    for (int32_t i = 0; i < count; i++)
      if (relaxed->weighted.place[relaxed->listed[i]] >= 0)
        relaxed->listed[size++] = relaxed->weighted.place[relaxed->listed[i]];
  }
  return (vertex_set){relaxed->listed, size};
}

/* Walks at `point`, and adds the sets that the program has a use for. Unless they are so many that the walks end early,
   the point may become the center. */
static bool price_point(relaxation *relaxed, int32_t walks, work_meter *meter) {
  column_pool *pool = &relaxed->pool;
  const heavy_walk *walk = &relaxed->walk;
  const int32_t most_columns = pool->count + 1 + relaxed->vertices / ROWS_PER_NEW_COLUMN;
  weigh(relaxed, relaxed->point, meter);
  double total = 0, heaviest = 0;
  for (int32_t v = 0; v < relaxed->vertices; v++) {
    total += relaxed->point[v];
    heaviest = fmax(heaviest, relaxed->point[v]);
  }
  heaviest = fmax(heaviest, total / relaxed->value); /* or the estimate would pass the value */
  for (; walks > 0 && pool->count < most_columns && relaxed->weighted.vertices > 0 && !meter->stopped; walks--) {
    heavy_walk_run(&relaxed->walk, draw_start(relaxed), meter);
    if (pool->is_solved && walk->best_weight < (double)UNIT_WEIGHT * fmin(heaviest, 1)) continue;
    complete_set(relaxed, (vertex_set){walk->best, walk->best_size});
    heaviest = fmax(heaviest, weight_of_set(relaxed, relaxed->point));
    correct_center(relaxed);
    const bool is_of_use = !pool->is_solved || weight_of_set(relaxed, pool->solution.prices) > 1 + price_tolerance;
    if (relaxed->has_program && is_of_use && !pool_add(pool, relaxed->set)) return false;
  }
  if ((walks == 0 || !pool->is_solved) && total > relaxed->estimate * heaviest)
    set_center(relaxed, relaxed->point, heaviest);
  return true;
}

static bool add_classes(relaxation *relaxed, const int32_t *coloring, int32_t colors) {
  for (int32_t color = 0; color < colors; color++) {
    memset(relaxed->set, 0, (size_t)relaxed->contracted.words * sizeof *relaxed->set);
    for (int32_t v = 0; v < relaxed->vertices; v++)
      if (coloring[v] == color) set_bit(relaxed->set, v);
    if (!pool_add(&relaxed->pool, relaxed->set)) return false;
  }
  return true;
}

bool relaxation_seed(relaxation *relaxed, const int32_t *coloring, int32_t colors, work_meter *meter) {
  const int32_t n = relaxed->vertices, walks = smaller(n, MOST_SEED_WALKS);
  if (relaxed->has_program && !add_classes(relaxed, coloring, colors)) return false;
  relaxed->pool.is_solved = false;
  if (relaxed->estimate == 0) {
    for (int32_t v = 0; v < n; v++) relaxed->point[v] = 1;
    if (!price_point(relaxed, walks, meter)) return false;
  }
  int32_t *sizes = relaxed->listed;
  fill_ints(sizes, colors, 0);
  for (int32_t v = 0; v < n; v++) sizes[coloring[v]]++;
  for (int32_t v = 0; v < n; v++) relaxed->point[v] = 1.0 / sizes[coloring[v]];
  return price_point(relaxed, walks, meter);
}

void relaxation_decide(relaxation *relaxed, const pair_decision *decisions, int32_t count, const double *center) {
  contraction_decide(&relaxed->contracted, decisions, count);
  pool_decide(&relaxed->pool, decisions, count);
  set_center(relaxed, center, 1);
  relaxed->value = INFINITY;
  relaxed->stride = 1;
  relaxed->has_converged = false;
  relaxed->is_proving = false;
}

static bool price_toward_prices(relaxation *relaxed, work_meter *meter) {
  const column_pool *pool = &relaxed->pool;
  for (int32_t v = 0; v < relaxed->vertices; v++) {
    const double price = fmin(fmax(pool->solution.prices[v], 0), 1);
    relaxed->point[v] = relaxed->center[v] + relaxed->stride * (price - relaxed->center[v]);
  }
  if (!price_point(relaxed, 1 + relaxed->vertices, meter)) return false;
  if (pool->count > pool->posted) return true;
  relaxed->has_converged = relaxed->stride == 1;
  relaxed->stride = fmin(1, STRIDE_GROWTH * relaxed->stride);
  return true;
}

bool relaxation_improve(relaxation *relaxed, work_meter *meter) {
  if (!relaxed->has_program) return false;
  if (pool_is_solved(&relaxed->pool)) return price_toward_prices(relaxed, meter);
  const lp_answer answer = pool_solve(&relaxed->pool, meter);
  if (answer == LP_OPTIMAL) relaxed->value = relaxed->pool.solution.value;
  return answer != LP_FAILED;
}

heavy_answer relaxation_prove(relaxation *relaxed, int32_t colors, int64_t most_work, int cores, work_meter *meter) {
  if (!relaxed->is_proving) {
    weigh(relaxed, relaxed->center, meter);
    const int32_t threshold = (int32_t)((relaxed->weighted.total - 1) / colors);
    relaxed->exact = (heavy_search){.graph = &relaxed->weighted, .threshold = threshold, .most_work = most_work};
  }
  int32_t size = 0;
  const heavy_answer answer = heavy_search_advance(&relaxed->exact, cores, meter, relaxed->listed, &size);
  relaxed->is_proving = answer == HEAVY_UNDECIDED;
  if (answer != HEAVY_FOUND) return answer;
  complete_set(relaxed, (vertex_set){relaxed->listed, size});
  correct_center(relaxed);
  /* Where rounding alone made the set too heavy, the same search would find it again. */
  if (relaxation_promise(relaxed) > colors) set_center(relaxed, relaxed->center, relaxed->estimate / colors);
  relaxed->has_converged = false;
  return !relaxed->has_program || pool_add(&relaxed->pool, relaxed->set) ? HEAVY_FOUND : HEAVY_TOO_HARD;
}

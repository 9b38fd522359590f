#include "solver/bound/fractional/branching.h"

#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/bound.h"

#include <math.h>

static const double least_share = 1e-6;

static void enter_node(const branching *search, relaxation *relaxed) {
  relaxation_decide(relaxed, search->path.data, (int32_t)search->path.count, search->root_center);
}

bool branching_begin(branching *search, relaxation *relaxed, int32_t colors) {
  const int32_t n = relaxed->vertices;
  if (!search->root_center) {
    search->root_center = new_array(n, sizeof *search->root_center);
    search->together = new_array((int64_t)n * n, sizeof *search->together);
    if (!search->root_center || !search->together) return false;
    memcpy(search->root_center, relaxed->center, (size_t)n * sizeof *search->root_center);
  }
  search->colors = colors;
  search->path.count = search->tree.count = 0;
  enter_node(search, relaxed);
  return true;
}

void branching_destroy(branching *search) {
  free(search->path.data);
  free(search->tree.data);
  free(search->root_center);
  free(search->together);
}

static bool record(branching *search, const int32_t *cells, int32_t count) {
  if (search->tree.count + (size_t)count > MOST_DETAIL_CELLS || !RESERVE(search->tree, (size_t)count)) return false;
  copy_ints(search->tree.data + search->tree.count, cells, count);
  search->tree.count += (size_t)count;
  return true;
}

/* Takes the columns that the solution uses more than half. Returns 0 unless they cover all vertices. */
static int32_t round_solution(const column_pool *pool, int32_t *coloring) {
  int32_t colors = 0, colored = 0;
  fill_ints(coloring, pool->vertices, -1);
  for (int32_t column = 0; column < pool->posted; column++) {
    const int32_t before = colored;
    for (int32_t v = 0; v < pool->vertices && pool->solution.shares[column] > 0.5; v++) {
      if (coloring[v] >= 0 || !has_bit(column_set(pool, column), v)) continue;
      coloring[v] = colors;
      colored++;
    }
    colors += colored > before;
  }
  return colored == pool->vertices ? colors : 0;
}

static int32_t list_leaders(const relaxation *relaxed, int32_t column) {
  const column_pool *pool = &relaxed->pool;
  if (pool->solution.shares[column] < least_share || !pool->is_allowed.data[column]) return 0;
  const int32_t size = list_bits(column_set(pool, column), pool->words, relaxed->listed);
  int32_t count = 0;
  for (int32_t i = 0; i < size; i++)
    if (relaxed->contracted.leader[relaxed->listed[i]] == relaxed->listed[i])
      relaxed->listed[count++] = relaxed->listed[i];
  return count;
}

/* Both cases should cost the program something, and the more so the dearer the two vertices are. */
static double merit_of(double together, double price, double other_price) {
  const double least_price = 0.01;
  return fmax(fmin(together, 1 - together), least_share) * (price + least_price) * (other_price + least_price);
}

/* Its `u` is -1 if no column in use has two leaders. */
static pair_decision choose_pair(const branching *search, relaxation *relaxed, work_meter *meter) {
  const column_pool *pool = &relaxed->pool;
  const int32_t n = relaxed->vertices, *leaders = relaxed->listed;
  double *prices = memset(relaxed->point, 0, (size_t)n * sizeof *prices), most = 0;
  for (int32_t v = 0; v < n; v++) prices[relaxed->contracted.leader[v]] += fmax(pool->solution.prices[v], 0);
  for (int32_t column = 0; column < pool->posted; column++)
    for (int32_t j = list_leaders(relaxed, column); j-- > 0; meter->work += 10 * (int64_t)j)
      for (int32_t i = 0; i < j; i++)
        search->together[leaders[i] * n + leaders[j]] += (float)pool->solution.shares[column];
  pair_decision best = {-1, -1, true};
  for (int32_t column = 0; column < pool->posted; column++)
    for (int32_t j = list_leaders(relaxed, column); j-- > 0;)
      for (int32_t i = 0; i < j; i++) {
        float *together = &search->together[leaders[i] * n + leaders[j]];
        const double merit = *together > 0 ? merit_of(*together, prices[leaders[i]], prices[leaders[j]]) : 0;
        if (merit > most) best = (pair_decision){leaders[i], leaders[j], true};
        most = fmax(most, merit);
        *together = 0;
      }
  return best;
}

static branching_answer fork_node(branching *search, relaxation *relaxed, work_meter *meter, int32_t *coloring,
                                  int32_t *colors) {
  const int32_t rounded = round_solution(&relaxed->pool, coloring);
  if (0 < rounded && rounded <= search->colors) {
    *colors = rounded;
    return BRANCHING_COLORED;
  }
  const pair_decision pair = choose_pair(search, relaxed, meter);
  if (pair.u < 0 || !RESERVE(search->path, 1) || !record(search, (int32_t[]){~pair.u, pair.v}, 2))
    return BRANCHING_FAILED;
  search->path.data[search->path.count++] = pair;
  enter_node(search, relaxed);
  return BRANCHING_UNDECIDED;
}

static branching_answer close_leaf(branching *search, relaxation *relaxed) {
  if (!record(search, relaxed->weights, relaxed->vertices)) return BRANCHING_FAILED;
  while (search->path.count > 0 && !search->path.data[search->path.count - 1].are_alike) search->path.count--;
  if (search->path.count == 0) return BRANCHING_REFUTED;
  search->path.data[search->path.count - 1].are_alike = false;
  enter_node(search, relaxed);
  return BRANCHING_UNDECIDED;
}

branching_answer branching_advance(branching *search, relaxation *relaxed, work_meter *meter, int32_t *coloring,
                                   int32_t *colors) {
  if (relaxation_promise(relaxed) > search->colors) {
    const heavy_answer answer = relaxation_prove(relaxed, search->colors, MOST_LEAF_WORK, 1, meter);
    if (answer == HEAVY_NONE) return close_leaf(search, relaxed);
    return answer == HEAVY_TOO_HARD ? BRANCHING_FAILED : BRANCHING_UNDECIDED;
  }
  if (pool_is_solved(&relaxed->pool) && relaxation_ceiling(relaxed) <= search->colors)
    return fork_node(search, relaxed, meter, coloring, colors);
  return relaxation_improve(relaxed, meter) ? BRANCHING_UNDECIDED : BRANCHING_FAILED;
}

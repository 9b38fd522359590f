#include "solver/bound/fractional/columns.h"

#include "base/arrays.h"
#include "base/tuning.h"

static uint64_t *append_column(column_pool *pool) {
  if (!RESERVE(pool->sets, (size_t)pool->words) || !RESERVE(pool->is_allowed, 1)) return NULL;
  pool->is_allowed.data[pool->is_allowed.count++] = true;
  pool->sets.count += (size_t)pool->words;
  return memset(pool->sets.data + (int64_t)pool->count++ * pool->words, 0, (size_t)pool->words * sizeof(uint64_t));
}

bool pool_create(int32_t vertices, stop_request stop, column_pool *pool) {
  *pool = (column_pool){.vertices = vertices, .words = words_for_row(vertices), .lp = lp_create(vertices, stop)};
  for (int32_t v = 0; pool->lp && v < vertices; v++) {
    uint64_t *set = append_column(pool);
    if (!set) return false;
    set_bit(set, v);
  }
  return pool->lp;
}

void pool_destroy(column_pool *pool) {
  lp_destroy(pool->lp);
  free(pool->sets.data);
  free(pool->is_allowed.data);
  free(pool->first.data);
  free(pool->cells.data);
}

bool pool_add(column_pool *pool, const uint64_t *set) {
  const size_t bytes = (size_t)pool->words * sizeof *set;
  for (int32_t column = larger(pool->posted, pool->vertices); column < pool->count; column++)
    if (memcmp(column_set(pool, column), set, bytes) == 0) return true;
  uint64_t *added = append_column(pool);
  if (added) memcpy(added, set, bytes);
  return added;
}

double sum_over_set(const uint64_t *set, int32_t words, const double *values) {
  double sum = 0;
  for (int32_t word = 0; word < words; word++)
    for (uint64_t rest = set[word]; rest; rest &= rest - 1) sum += values[64 * word + __builtin_ctzll(rest)];
  return sum;
}

static void set_count(column_pool *pool, int32_t count) {
  pool->is_allowed.count = (size_t)(pool->count = count);
  pool->sets.count = (size_t)count * (size_t)pool->words;
}

void pool_decide(column_pool *pool, const pair_decision *decisions, int32_t count) {
  set_count(pool, larger(pool->posted, pool->vertices));
  for (int32_t column = pool->vertices; column < pool->count; column++) {
    const bool is_allowed = heeds_decisions(column_set(pool, column), decisions, count);
    if (is_allowed != pool->is_allowed.data[column]) lp_allow_column(pool->lp, column, is_allowed);
    pool->is_allowed.data[column] = is_allowed;
  }
  pool->is_solved = false;
}

/* In parts of the cost of a column. Higher is nearer to use. */
static const double worth_steps = 1024;

static int32_t worth_of(const column_pool *pool, int32_t column) {
  if (lp_is_basic(pool->lp, column)) return INT32_MAX;
  const double price = sum_over_set(column_set(pool, column), pool->words, pool->solution.prices);
  return (int32_t)(worth_steps * (price < 1 ? price : 1));
}

/* Of the columns that are worth as much as the last that stays, the oldest go. */
static bool drop_idle_columns(column_pool *pool) {
  const int32_t first = pool->vertices, count = pool->posted - first, kept = KEPT_COLUMNS_PER_ROW * pool->vertices;
  if (!pool->is_solved || count <= MOST_COLUMNS_PER_ROW * pool->vertices) return true;
  if (!RESERVE(pool->cells, 2 * (size_t)count)) return false;
  int32_t *worth = pool->cells.data, *sorted = worth + count, *dropped = sorted, drops = 0;
  for (int32_t i = 0; i < count; i++) sorted[i] = worth[i] = worth_of(pool, first + i);
  qsort(sorted, (size_t)count, sizeof *sorted, compare_ints);
  const int32_t least = sorted[count - kept];
  int64_t ties_to_drop = count - kept - count_below(sorted, count, least);
  for (int32_t i = 0; first + i < pool->count; i++) {
    if (i < count && (worth[i] < least || (worth[i] == least && ties_to_drop-- > 0))) {
      dropped[drops++] = first + i;
      continue;
    }
    memmove(pool->sets.data + (int64_t)(first + i - drops) * pool->words, column_set(pool, first + i),
            (size_t)pool->words * sizeof(uint64_t));
    pool->is_allowed.data[first + i - drops] = pool->is_allowed.data[first + i];
  }
  lp_drop_columns(pool->lp, drops, dropped);
  pool->posted -= drops;
  set_count(pool, pool->count - drops);
  return true;
}

static bool post_new_columns(column_pool *pool) {
  const int32_t count = pool->count - pool->posted;
  if (count == 0) return true;
  const int32_t cells = count_bits(column_set(pool, pool->posted), count * pool->words);
  if (!RESERVE(pool->first, (size_t)count + 1) || !RESERVE(pool->cells, (size_t)cells)) return false;
  int32_t *first = pool->first.data;
  first[0] = 0;
  for (int32_t i = 0; i < count; i++)
    first[i + 1] = first[i] + list_bits(column_set(pool, pool->posted + i), pool->words, pool->cells.data + first[i]);
  lp_add_columns(pool->lp, count, first, pool->cells.data);
  pool->posted = pool->count;
  return true;
}

lp_answer pool_solve(column_pool *pool, work_meter *meter) {
  if (!drop_idle_columns(pool) || !post_new_columns(pool)) return LP_FAILED;
  /* The factors of the basis soon fill up, so a pivot costs in proportion to the square of the rows. */
  const int64_t work_per_pivot = 10 * (int64_t)pool->count + (int64_t)pool->vertices * pool->vertices;
  int32_t pivots = PIVOTS_PER_SLICE;
  const lp_answer answer = lp_solve(pool->lp, &pivots, &pool->solution);
  poll_after(meter, (pivots + 20) * work_per_pivot);
  pool->is_solved = answer == LP_OPTIMAL;
  return answer;
}

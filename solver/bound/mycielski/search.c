/* A tower is built from the ground up, but its apexes are easier to see from the top: the last one has a high degree,
   and the tower beneath lies in the first breadth-first level from it that holds edges. So each trial first plans
   downward, and then builds upward. */
#include "base/arrays.h"
#include "base/random.h"
#include "base/tuning.h"
#include "solver/bound/method.h"
#include "solver/bound/mycielski/tower.h"

#include <assert.h>

typedef struct {
  const gcolor_graph *graph;
  vertex_set clique;
  int32_t bound, colors; /* the best so far, and that which cannot be beaten */
  color_bound *found;
  work_meter meter;
} tower_search;

enum { EVERYTHING, INSIDE, UNSEEN, LEVEL, NEXT_LEVEL, BASE, PLAN_ROWS };

typedef struct {
  const graph_region *region;
  work_meter *meter;
  uint32_t trial, draws;
  int32_t steps;
  int32_t *apexes;       /* one for each step, the top one first */
  int32_t *depth;        /* for each vertex, the last step that had it inside */
  int32_t *degree;       /* in the whole region */
  int32_t *inner_degree; /* among the vertices inside */
  int32_t *rank;         /* as the tower takes it */
  int32_t *listed;       /* scratch */
  uint64_t *rows;
} tower_plan;

static uint64_t *plan_row(const tower_plan *plan, int32_t row) {
  return plan->rows + (int64_t)row * plan->region->words;
}

static uint32_t draw(tower_plan *plan) { return step_noise((uint32_t)scramble(plan->trial), plan->draws++); }

/* The first trial takes a value as it is. Later ones raise it at random, some to twice as much and some hardly. */
static int32_t blurred(tower_plan *plan, int32_t value) {
  const uint32_t blur = plan->trial == 0 ? 0 : (draw(plan) & 63) >> plan->trial / 2 % 3 * 2;
  return value * (64 + (int32_t)blur);
}

static int32_t degree_in(const tower_plan *plan, int32_t vertex, const uint64_t *set) {
  plan->meter->work += 2 * row_work(plan->region);
  return count_common_bits(region_row(plan->region, vertex), set, plan->region->words);
}

static int32_t choose_apex(tower_plan *plan) {
  const uint64_t *inside = plan_row(plan, INSIDE);
  const int32_t count = list_bits(inside, plan->region->words, plan->listed);
  int32_t apex = -1, highest = -1;
  for (int32_t i = 0; i < count; i++) {
    const int32_t vertex = plan->listed[i];
    const int32_t degree = plan->steps == 0 ? plan->degree[vertex] : degree_in(plan, vertex, inside);
    const int32_t score = degree == count - 1 ? INT32_MAX : blurred(plan, degree);
    plan->depth[vertex] = plan->steps;
    plan->inner_degree[vertex] = degree;
    if (apex < 0 || score > highest || (score == highest && plan->degree[vertex] > plan->degree[apex])) apex = vertex;
    highest = larger(highest, score);
  }
  return apex;
}

/* Half the neighbors of a vertex in one layer lie in the next. So one that has few in `level` is there by a stray edge,
   and leaves `next`, unless nothing would be left. */
static void drop_strays(tower_plan *plan, const uint64_t *level, uint64_t *next) {
  static const int32_t parts[] = {4, 3, 6, 0, 4};
  const int32_t part = parts[plan->trial % 5], size = part ? list_bits(next, plan->region->words, plan->listed) : 0;
  int32_t strays = 0;
  for (int32_t i = 0; i < size; i++) {
    const int32_t vertex = plan->listed[i], ties = degree_in(plan, vertex, level);
    if (ties < 2 || ties * part < plan->inner_degree[vertex]) plan->listed[strays++] = vertex;
  }
  for (int32_t i = 0; i < strays && strays < size; i++) clear_bit(next, plan->listed[i]);
}

/* Moves INSIDE on to what lies beneath the apex: the first level that holds a fair part of its own edges, or else the
   densest. If no level holds an edge, the apex's neighbors are left. */
static void descend_from_apex(tower_plan *plan, int32_t apex) {
  const graph_region *region = plan->region;
  uint64_t *inside = plan_row(plan, INSIDE), *unseen = plan_row(plan, UNSEEN), *level = plan_row(plan, LEVEL),
           *next = plan_row(plan, NEXT_LEVEL), *base = plan_row(plan, BASE);
  copy_rows(region, unseen, inside, 1);
  clear_bit(unseen, apex);
  copy_rows(region, next, region_row(region, apex), 1);
  keep_common(next, unseen, region->words);
  copy_rows(region, base, next, 1);
  int64_t base_ends = 0, base_size = 1;
  for (int32_t distance = 0; distance <= MOST_STORY_LAYERS; distance++) {
    for (int32_t word = 0; word < region->words; word++) unseen[word] ^= level[word] = next[word];
    const int32_t size = list_bits(level, region->words, plan->listed);
    int64_t ends = 0, all_ends = 0;
    for (int32_t i = 0; i < size; i++) {
      ends += degree_in(plan, plan->listed[i], level);
      all_ends += plan->inner_degree[plan->listed[i]];
    }
    if (ends * base_size > base_ends * size) {
      copy_rows(region, base, level, 1);
      base_ends = ends;
      base_size = size;
    }
    if (4 * ends >= all_ends) break;
    add_neighbors(region, level, NULL, next, plan->meter);
    keep_common(next, unseen, region->words);
    drop_strays(plan, level, next);
  }
  copy_rows(region, inside, base, 1);
}

static void rank_vertices(tower_plan *plan) {
  enum { ABOVE_BLURRED_DEGREES = 128 * MOST_WHOLE_REGION, DEEPEST = INT32_MAX / ABOVE_BLURRED_DEGREES - 1 };
  for (int32_t v = 0; v < plan->region->vertices; v++)
    plan->rank[v] = smaller(plan->depth[v], DEEPEST) * ABOVE_BLURRED_DEGREES + blurred(plan, plan->degree[v]);
  plan->meter->work += 4 * TOWER_NEIGHBOR_WORK * (int64_t)plan->region->vertices;
}

static void build_by_plan(tower_plan *plan, mycielski_tower *tower, int32_t colors) {
  const uint64_t *everything = plan_row(plan, EVERYTHING);
  uint64_t *inside = plan_row(plan, INSIDE);
  copy_rows(plan->region, inside, everything, 1);
  plan->steps = 0;
  for (int32_t apex; tower_may_work(tower) && (apex = choose_apex(plan)) >= 0; plan->apexes[plan->steps++] = apex)
    descend_from_apex(plan, apex);
  rank_vertices(plan);
  for (int32_t step = plan->steps - 1; step >= 0 && tower->stories < colors && tower_may_work(tower); step--) {
    for (int32_t v = 0; v < plan->region->vertices; v++)
      if (plan->depth[v] == step) set_bit(inside, v);
    plan->meter->work += plan->region->vertices;
    if (!tower_add_story(tower, plan->apexes[step], inside) && step > 0)
      tower_add_story(tower, plan->apexes[step], everything);
    while (step > 0 && count_bits(inside, plan->region->words) > tower->vertices &&
           tower_add_story(tower, ANY_APEX, inside)) {
    }
  }
}

static void build_on_clique(tower_plan *plan, mycielski_tower *tower, vertex_set clique) {
  const graph_region *region = plan->region;
  fill_ints(plan->depth, region->vertices, 0);
  rank_vertices(plan);
  for (int32_t i = 0; i < clique.size; i++)
    if (sorted_contains(region->members, region->vertices, clique.members[i]))
      tower_add_story(tower, (int32_t)count_below(region->members, region->vertices, clique.members[i]),
                      plan_row(plan, EVERYTHING));
}

static bool keep_if_better(tower_search *search, const mycielski_tower *tower) {
  const color_bound bound = {
      tower->stories, BOUND_MYCIELSKI, {tower->image.data, tower->vertices}, {tower->layers.data, tower->stories}};
  if (bound.colors <= search->bound || !bound_keep(search->found, bound, tower->region->members)) return false;
  search->bound = bound.colors;
  return true;
}

static void run_trials(tower_search *search, tower_plan *plan, mycielski_tower *tower) {
  const int32_t patience =
      smaller(plan->region->vertices / VERTICES_PER_TOWER_TRIAL + LEAST_IDLE_TOWER_TRIALS, MOST_IDLE_TOWER_TRIALS);
  for (int32_t turn = 0, idle = 0; idle <= patience && search->bound < search->colors && tower_may_work(tower);
       turn++) {
    tower_clear(tower);
    if (turn == 1)
      build_on_clique(plan, tower, search->clique);
    else
      build_by_plan(plan, tower, search->colors);
    while (tower->stories < search->colors && tower_add_story(tower, ANY_APEX, plan_row(plan, EVERYTHING))) {
    }
    idle = keep_if_better(search, tower) ? 0 : idle + 1;
    plan->trial += turn > 0;
  }
}

static void search_region(tower_search *search, const graph_region *region, int64_t last_work) {
  const int64_t vertices = region->vertices;
  assert(vertices > 0);
  int32_t *cells = new_ints(6 * vertices);
  uint64_t *rows = new_array((int64_t)PLAN_ROWS * region->words, sizeof *rows);
  if (cells && rows) {
    tower_plan plan = {.region = region,
                       .meter = &search->meter,
                       .apexes = cells,
                       .depth = cells + vertices,
                       .degree = cells + 2 * vertices,
                       .rank = cells + 3 * vertices,
                       .listed = cells + 4 * vertices,
                       .inner_degree = cells + 5 * vertices,
                       .rows = rows};
    mycielski_tower tower = {.region = region, .rank = plan.rank, .meter = &search->meter, .last_work = last_work};
    fill_bits(plan_row(&plan, EVERYTHING), region->vertices);
    for (int32_t v = 0; v < vertices; v++) plan.degree[v] = degree_in(&plan, v, plan_row(&plan, EVERYTHING));
    run_trials(search, &plan, &tower);
    tower_destroy(&tower);
  }
  free(cells);
  free(rows);
}

/* The vertex of highest degree that no region has had, or -1. */
static int32_t choose_seed(const gcolor_graph *graph, const uint64_t *covered) {
  int32_t seed = -1;
  for (int32_t v = 0, highest = 0; v < graph->vertices; v++)
    if (graph_degree(graph, v) > highest && !has_bit(covered, v)) highest = graph_degree(graph, seed = v);
  return seed;
}

/* The second region grows from the clique, and the others from vertices of high degree. */
static void search_regions(tower_search *search) {
  const gcolor_graph *graph = search->graph;
  uint64_t *covered = new_array(words_for_row(graph->vertices), sizeof *covered);
  for (int32_t turn = 0; covered && turn < TOWER_REGIONS && search->bound < search->colors; turn++) {
    const int32_t seed = choose_seed(graph, covered);
    if (seed < 0 || poll_after(&search->meter, graph->vertices)) break;
    const vertex_set seeds = turn == 1 && search->clique.size > 0 ? search->clique : (vertex_set){&seed, 1};
    const int64_t last_work = search->meter.work + (TOWER_WORK >> smaller(turn + 1, TOWER_REGIONS - 1));
    graph_region region;
    if (region_around(graph, seeds, GROWN_REGION, &search->meter, &region)) search_region(search, &region, last_work);
    for (int32_t v = 0; v < region.vertices; v++) set_bit(covered, region.members[v]);
    region_destroy(&region);
  }
  free(covered);
}

/* Each story with layers makes the degrees more uneven. Where they are high and even, as in a large random graph, a
   tower could close only a sliver of a wide gap. */
static bool is_hopeless(const proof_goal *goal) {
  const int64_t average = 2 * goal->graph->edges / goal->graph->vertices;
  return average >= HOPELESS_TOWER_DEGREE && 2 * (int64_t)goal->colors > 3 * (int64_t)goal->bound &&
         2 * (int64_t)graph_max_degree(goal->graph) < 3 * average;
}

/* The state is one more than the size of the largest clique at the last step, since a tower may stand on a clique. */
static proof_prospect prospect(const void *state, const proof_goal *goal) {
  const int32_t tried = *(const int32_t *)state;
  if (tried == 0) return PROSPECT_CLOSING;
  return tried <= goal->largest_clique && goal->colors - goal->bound <= 2 ? PROSPECT_NARROWING : PROSPECT_NONE;
}

static void step(void *state, const proof_goal *goal, proof_finding *found) {
  tower_search search = {goal->graph, goal->clique, goal->bound, goal->colors, &found->bound, {.request = goal->stop}};
  *(int32_t *)state = goal->largest_clique + 1;
  if (is_hopeless(goal)) return;
  if (goal->graph->vertices > MOST_WHOLE_REGION) {
    search_regions(&search);
    return;
  }
  graph_region region;
  if (region_of_all(goal->graph, &search.meter, &region)) search_region(&search, &region, TOWER_WORK);
  region_destroy(&region);
}

const proof_method tower_method = {sizeof(int32_t), prospect, step, NULL};

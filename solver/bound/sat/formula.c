/* One variable says that a vertex has a color. `gcolor verify` must be able to see that each clause is true of a
   coloring from that clause alone, so none leaves out a vertex that its reason rests on. */
#include "solver/bound/sat/formula.h"

#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/sat/clique_cover.h"

#include <assert.h>
#include <inttypes.h>

struct coloring_formula {
  formula_plan plan;
  stop_request stop;
  int32_t *place; /* in the order */
  bool *is_open;  /* by place and color: the clique leaves that color to that vertex */
  int64_t clauses, most_clauses;
  sat_solver *solver;
  /* Where the clauses go as they are stated. With neither, they are only counted. */
  sat_solver *listener;
  FILE *stream;
};

/* The vertex with the most neighbors among those placed before. */
static int32_t most_tied_vertex(const gcolor_graph *graph, const int32_t *ties) {
  int32_t best = -1;
  for (int32_t v = 0; v < graph->vertices; v++)
    if (ties[v] >= 0 && (best < 0 || ties[v] > ties[best] ||
                         (ties[v] == ties[best] && graph_degree(graph, v) > graph_degree(graph, best))))
      best = v;
  return best;
}

bool choose_formula_order(const gcolor_graph *graph, vertex_set clique, int32_t *order) {
  int32_t *ties = new_ints(graph->vertices), placed = 0;
  if (!ties) return false;
  for (; placed < smaller(graph->vertices, clique.size + ORDERED_VERTICES); placed++) {
    const int32_t v = order[placed] = placed < clique.size ? clique.members[placed] : most_tied_vertex(graph, ties);
    assert(v >= 0);
    ties[v] = -1;
    for (neighbor_cursor u = neighbors_of(graph, v); next_neighbor(&u);) ties[u.vertex] += ties[u.vertex] >= 0;
  }
  for (int32_t v = 0; v < graph->vertices; v++)
    if (ties[v] >= 0) order[placed++] = v;
  free(ties);
  return true;
}

static int32_t count_cells(const coloring_formula *formula) {
  return formula->plan.graph->vertices * formula->plan.colors;
}

static int32_t has_color(const coloring_formula *formula, int32_t place, int32_t color) {
  return place * formula->plan.colors + color + 1;
}

static bool *open_colors(const coloring_formula *formula, int32_t place) {
  return formula->is_open + (int64_t)place * formula->plan.colors;
}

/* Zero ends a clause. */
static void add_literal(coloring_formula *formula, int32_t literal) {
  formula->clauses += literal == 0;
  if (formula->listener) sat_add(formula->listener, literal);
  if (formula->stream) (void)fprintf(formula->stream, "%d%c", literal, literal ? ' ' : '\n');
}

/* The two variables are not both true or, where `second` is zero, the first is false. */
static void forbid(coloring_formula *formula, int32_t first, int32_t second) {
  add_literal(formula, -first);
  if (second) add_literal(formula, -second);
  add_literal(formula, 0);
}

static bool must_end(const coloring_formula *formula) {
  return formula->clauses > formula->most_clauses || formula->stop.poll(formula->stop.context);
}

static void find_open_colors(coloring_formula *formula) {
  const formula_plan *plan = &formula->plan;
  for (int32_t place = 0; place < plan->graph->vertices; place++) {
    formula->place[plan->order[place]] = place;
    memset(open_colors(formula, place), place >= plan->clique_size, (size_t)plan->colors);
  }
  for (int32_t color = 0; color < plan->clique_size; color++) {
    open_colors(formula, color)[color] = true;
    for (neighbor_cursor u = neighbors_of(plan->graph, plan->order[color]); next_neighbor(&u);)
      open_colors(formula, formula->place[u.vertex])[color] = false;
  }
}

static void state_vertex(coloring_formula *formula, int32_t place) {
  const bool *open = open_colors(formula, place);
  for (int32_t color = 0; color < formula->plan.colors; color++)
    if (!open[color]) forbid(formula, has_color(formula, place, color), 0);
  for (int32_t color = 0; color < formula->plan.colors; color++) add_literal(formula, has_color(formula, place, color));
  add_literal(formula, 0);
}

static void state_edges(coloring_formula *formula, int32_t place) {
  const formula_plan *plan = &formula->plan;
  const bool *open = open_colors(formula, place);
  for (neighbor_cursor u = neighbors_of(plan->graph, plan->order[place]); next_neighbor(&u);) {
    const int32_t other = formula->place[u.vertex];
    for (int32_t color = 0; color < plan->colors && plan->clique_size <= other && other < place; color++)
      if (open[color] && open_colors(formula, other)[color])
        forbid(formula, has_color(formula, place, color), has_color(formula, other, color));
  }
}

/* The colors that the clique leaves are interchangeable, so each may be made to come after the one below it. */
static void order_spare_colors(coloring_formula *formula) {
  const formula_plan *plan = &formula->plan;
  const int32_t first = plan->clique_size, end = smaller(plan->graph->vertices, first + ORDERED_VERTICES);
  for (int32_t place = first; place < end; place++)
    for (int32_t color = first + 1; color < plan->colors; color++) {
      add_literal(formula, -has_color(formula, place, color));
      for (int32_t earlier = first; earlier < place; earlier++)
        add_literal(formula, has_color(formula, earlier, color - 1));
      add_literal(formula, 0);
    }
}

static bool is_open_to_any(const coloring_formula *formula, vertex_set members, int32_t color) {
  for (int32_t i = 0; i < members.size; i++)
    if (open_colors(formula, formula->place[members.members[i]])[color]) return true;
  return false;
}

/* A clique with no more colors to choose from than members uses each of them. That follows from the other clauses, but
   only by the pigeonhole principle, for which resolution needs exponential time. It is what solves Latin squares. Where
   there are members to spare, the clauses leave those without a color. */
static void state_if_full(coloring_formula *formula, vertex_set clique) {
  int32_t choices = 0;
  for (int32_t color = 0; color < formula->plan.colors; color++) choices += is_open_to_any(formula, clique, color);
  for (int32_t color = 0; color < formula->plan.colors && choices <= clique.size; color++) {
    if (!is_open_to_any(formula, clique, color)) continue;
    for (int32_t i = 0; i < choices; i++)
      add_literal(formula, has_color(formula, formula->place[clique.members[i]], color));
    add_literal(formula, 0);
  }
}

static bool state_full_cliques(coloring_formula *formula) {
  const formula_plan *plan = &formula->plan;
  clique_cover cover;
  bool goes_on = clique_cover_create(plan->graph, (vertex_set){plan->order, plan->clique_size}, &cover);
  while (goes_on && cover.work <= FULL_CLIQUE_WORK) {
    const vertex_set clique = clique_cover_next(&cover);
    if (clique.size == 0) break;
    state_if_full(formula, clique);
    cover.work += (int64_t)clique.size * plan->colors / 4;
    goes_on = !formula->stop.poll(formula->stop.context);
  }
  clique_cover_destroy(&cover);
  return goes_on;
}

static bool state_coloring(coloring_formula *formula) {
  formula->clauses = 0;
  for (int32_t place = 0; place < formula->plan.graph->vertices; place++) {
    state_vertex(formula, place);
    state_edges(formula, place);
    if (must_end(formula)) return false;
  }
  return true;
}

static bool state_all(coloring_formula *formula) {
  if (!state_coloring(formula)) return false;
  order_spare_colors(formula);
  return state_full_cliques(formula);
}

static bool fill(coloring_formula *formula, FILE *proof) {
  if (!formula->place || !formula->is_open) return false;
  find_open_colors(formula);
  if (!state_coloring(formula) || graph_make_lists(formula->plan.graph, NULL) != GCOLOR_OK) return false;
  formula->listener = formula->solver = sat_create(count_cells(formula), proof, formula->stop);
  const bool filled = formula->solver && state_all(formula);
  formula->listener = NULL;
  return filled;
}

coloring_formula *formula_create(formula_plan plan, int64_t most_clauses, FILE *proof, stop_request stop) {
  const int64_t cells = (int64_t)plan.graph->vertices * plan.colors;
  coloring_formula *formula = cells <= most_clauses / CLAUSES_PER_CELL ? malloc(sizeof *formula) : NULL;
  if (!formula) return NULL;
  *formula = (coloring_formula){.plan = plan,
                                .stop = stop,
                                .place = new_ints(plan.graph->vertices),
                                .is_open = new_array(cells, sizeof *formula->is_open),
                                .most_clauses = most_clauses};
  if (fill(formula, proof)) return formula;
  formula_destroy(formula);
  return NULL;
}

void formula_destroy(coloring_formula *formula) {
  if (!formula) return;
  sat_destroy(formula->solver);
  free(formula->place);
  free(formula->is_open);
  free(formula);
}

int64_t formula_clauses(const coloring_formula *formula) { return formula->clauses; }

bool formula_print(coloring_formula *formula, FILE *stream) {
  (void)fprintf(stream, "p cnf %d %" PRId64 "\n", count_cells(formula), formula->clauses);
  formula->stream = stream;
  const bool stated = state_all(formula);
  formula->stream = NULL;
  return stated;
}

sat_answer formula_solve(coloring_formula *formula, int32_t conflicts, int32_t *coloring, int32_t *colors) {
  const sat_answer answer = sat_solve(formula->solver, conflicts);
  if (answer != SAT_SATISFIED) return answer;
  const int32_t vertices = formula->plan.graph->vertices;
  bool *values = new_array(count_cells(formula), sizeof *values);
  int32_t *used = new_ints(vertices);
  const bool read = values && used && sat_model(formula->solver, count_cells(formula), values);
  for (int32_t v = 0; read && v < vertices; v++)
    for (coloring[v] = 0; !values[has_color(formula, formula->place[v], coloring[v])];) coloring[v]++;
  if (read) *colors = rank_values(coloring, vertices, used, coloring);
  free(values);
  free(used);
  return read ? SAT_SATISFIED : SAT_OUT_OF_MEMORY;
}

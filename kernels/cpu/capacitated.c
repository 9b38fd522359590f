/* A core runs one ant. It prices only the choices whose clashes leave them a chance against the best so far. */
#include "base/arrays.h"
#include "kernels/cpu/kernels.h"

/* Far above any weight, and yet positive, so that one comparison rules out both what is banned and what is dear. */
enum { BANNED = 1 << 30, STRETCH = 32, POLL_CELLS = 1 << 20 };

typedef struct {
  const capacitated_view *view;
  const capacitated_order *order;
  int32_t *loads, *table;
  int32_t *own; /* each vertex's cell in its own class, which is never banned */
  uint16_t *coloring;
  uint32_t ban_ends[BANS], ban_cells[BANS];
  capacitated_progress progress;
  step_survey found;
  uint32_t noise;
} ant_state;

static int32_t *row_of(const ant_state *ant, uint32_t color) { return ant->table + (size_t)color * ant->view->pitch; }

/* A table of gigabytes takes seconds, so this returns false if the team is told to stop. */
static bool fill_table(ant_state *ant, cpu_team *team) {
  const capacitated_view *view = ant->view;
  const gcolor_graph *graph = view->host.graph;
  memset(ant->loads, 0, view->colors * sizeof *ant->loads);
  for (uint32_t cell = 0; cell < view->colors * view->pitch; cell++) {
    if ((cell + 1) % POLL_CELLS == 0 && team_winner(team) == 0) return false;
    ant->table[cell] = is_forbidden(view->forbidden, cell) ? BANNED : 0;
  }
  for (uint32_t v = 0; v < view->vertices; v++) {
    int32_t *row = row_of(ant, ant->coloring[v]);
    assert(ant->coloring[v] < view->colors && row[v] < BANNED);
    ant->loads[ant->coloring[v]] += view->sizes[v];
    for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++)
      row[graph->neighbors[i]] += view->weights ? view->weights[i] : 1;
  }
  for (uint32_t v = 0; v < view->vertices; v++) ant->own[v] = row_of(ant, ant->coloring[v])[v];
  return true;
}

/* The most that a choice may add to the clashes and still tie with the best, if it adds at least so much excess. */
static int32_t clashes_allowed(const ant_state *ant, int32_t least_excess) {
  const int64_t room =
      (int64_t)choice_cost(ant->found.choice) - cost_of_change(0, least_excess, ant->progress.outcome.price);
  return (int32_t)((room + (INT64_C(1) << 32)) / CLASH_COST - (INT64_C(1) << 32) / CLASH_COST);
}

static void consider(ant_state *ant, uint32_t cell, int32_t clashes, int32_t excess) {
  const uint64_t key = choice_key(cost_of_change(clashes, excess, ant->progress.outcome.price), cell, ant->noise);
  if (key < ant->found.choice) ant->found.choice = key;
}

static int32_t excess_of_transfer(const ant_state *ant, uint32_t from, uint32_t to, int32_t size) {
  const load_window window = ant->order->window;
  return excess_gained(window, ant->loads[from], -size) + excess_gained(window, ant->loads[to], size);
}

static void consider_move(ant_state *ant, uint32_t v, uint32_t to) {
  const uint32_t from = ant->coloring[v], cell = to * ant->view->pitch + v;
  if (to != from)
    consider(ant, cell, ant->table[cell] - ant->own[v], excess_of_transfer(ant, from, to, ant->view->sizes[v]));
}

/* Moves to a class that is too empty are left to survey_entries, so entering here lowers no excess. */
static void survey_exits(ant_state *ant, uint32_t v) {
  const uint32_t colors = ant->view->colors, pitch = ant->view->pitch;
  const int32_t leaving = excess_gained(ant->order->window, ant->loads[ant->coloring[v]], -ant->view->sizes[v]);
  const int32_t *column = ant->table + v;
  int32_t limit = ant->own[v] + clashes_allowed(ant, leaving);
  for (uint32_t to = 0; to < colors; to++) {
    if (column[(size_t)to * pitch] > limit) continue;
    consider_move(ant, v, to);
    limit = ant->own[v] + clashes_allowed(ant, leaving);
  }
}

VECTORIZED static void survey_vertices(ant_state *ant, bool any_too_full) {
  const uint32_t vertices = ant->view->vertices;
  const int32_t *own = ant->own, most = ant->order->window.most;
  step_survey *found = &ant->found;
  for (uint32_t first = 0; first < vertices; first += STRETCH) {
    const uint32_t count = least(STRETCH, vertices - first);
    uint32_t troubled = 0;
    for (uint32_t i = 0; i < count; i++) troubled |= (uint32_t)(own[first + i] > 0) << i;
    found->clashing += (uint32_t)__builtin_popcount(troubled);
    for (uint32_t i = 0; any_too_full && i < count; i++)
      troubled |= (uint32_t)(ant->loads[ant->coloring[first + i]] > most) << i;
    for (; troubled; troubled &= troubled - 1) {
      const uint32_t v = first + (uint32_t)__builtin_ctz(troubled);
      found->troubled++;
      found->clash_ends += (uint32_t)own[v];
      found->pivot_key = least(found->pivot_key, shuffled(v, ant->noise));
      survey_exits(ant, v);
    }
  }
}

/* `relief` is the most by which one class's excess can fall. */
VECTORIZED static void survey_entries(ant_state *ant, uint32_t to, int32_t relief) {
  const uint32_t vertices = ant->view->vertices;
  const int32_t *row = row_of(ant, to), *own = ant->own;
  const int32_t filling = smaller(ant->order->window.least - ant->loads[to], (int32_t)ant->view->largest);
  for (uint32_t first = 0; first < vertices; first += STRETCH) {
    const uint32_t count = least(STRETCH, vertices - first);
    const int32_t limit = clashes_allowed(ant, -filling - relief);
    uint32_t hopeful = 0;
    for (uint32_t i = 0; i < count; i++) hopeful |= (uint32_t)(row[first + i] - own[first + i] <= limit) << i;
    for (; hopeful; hopeful &= hopeful - 1) consider_move(ant, first + (uint32_t)__builtin_ctz(hopeful), to);
  }
}

/* Neighbors that trade classes do not meet, so their own clash comes off twice. */
static void survey_swaps(ant_state *ant, uint32_t pivot) {
  const capacitated_view *view = ant->view;
  const gcolor_graph *graph = view->host.graph;
  const uint32_t home = ant->coloring[pivot];
  const int32_t *row = row_of(ant, home), *column = ant->table + pivot;
  const int32_t limit = clashes_allowed(ant, -(int32_t)ant->found.excess) + ant->own[pivot];
  int64_t next = graph->first[pivot];
  for (uint32_t v = 0; v < view->vertices; v++) {
    int32_t between = 0;
    if (next < graph->first[pivot + 1]) {
      const bool adjacent = graph->neighbors[next] == (int32_t)v;
      between = adjacent * (view->weights ? view->weights[next] : 1);
      next += adjacent;
    }
    const uint32_t away = ant->coloring[v];
    const int64_t clashes = (int64_t)row[v] - ant->own[v] + column[(size_t)away * view->pitch] - 2 * (int64_t)between;
    if (clashes <= limit && away != home)
      consider(ant, away * view->pitch + v, (int32_t)clashes - ant->own[pivot],
               excess_of_transfer(ant, home, away, view->sizes[pivot] - view->sizes[v]));
  }
}

static void survey(ant_state *ant) {
  const load_window window = ant->order->window;
  const uint32_t colors = ant->view->colors;
  step_survey *found = &ant->found;
  *found = (step_survey){.choice = NO_CHOICE, .pivot_key = NO_KEY};
  int32_t fullest = 0;
  for (uint32_t color = 0; color < colors; color++) {
    found->excess += (uint32_t)excess_of(window, ant->loads[color]);
    found->too_full += ant->loads[color] > window.most;
    found->too_empty += ant->loads[color] < window.least;
    fullest = larger(fullest, ant->loads[color]);
  }
  survey_vertices(ant, found->too_full > 0);
  const int32_t relief = smaller(larger(fullest - window.most, 0), (int32_t)ant->view->largest);
  for (uint32_t color = 0; found->too_empty > 0 && color < colors; color++)
    if (ant->loads[color] < window.least) survey_entries(ant, color, relief);
  if (ant->progress.pivot != NO_PIVOT) survey_swaps(ant, ant->progress.pivot);
}

static void recolor(ant_state *ant, uint32_t v, uint32_t to, uint32_t ban, uint32_t ban_end) {
  const capacitated_view *view = ant->view;
  const gcolor_graph *graph = view->host.graph;
  const uint32_t from = ant->coloring[v];
  int32_t *left = row_of(ant, from), *entered = row_of(ant, to), *own = ant->own;
  const int32_t *weights = view->weights, *neighbors = graph->neighbors;
  const uint16_t *coloring = ant->coloring;
  for (int64_t i = graph->first[v], end = graph->first[v + 1]; i < end; i++) {
    const int32_t u = neighbors[i], weight = weights ? weights[i] : 1;
    left[u] -= weight;
    entered[u] += weight;
    if (coloring[u] == from) own[u] -= weight;
    if (coloring[u] == to) own[u] += weight;
  }
  ant->coloring[v] = (uint16_t)to;
  own[v] = entered[v];
  ant->loads[from] -= view->sizes[v];
  ant->loads[to] += view->sizes[v];
  left[v] |= BANNED;
  ant->ban_cells[ban] = from * view->pitch + v;
  ant->ban_ends[ban] = ban_end;
}

static void make_choice(ant_state *ant, uint32_t pivot, uint32_t step) {
  const uint32_t cell = choice_cell(ant->found.choice, ant->noise);
  const uint32_t v = cell % ant->view->pitch, color = cell / ant->view->pitch;
  const uint32_t ban = 2 * step % BANS, ban_end = step + ban_steps(ant->order, &ant->found, ant->noise);
  const bool swaps = color == ant->coloring[v];
  recolor(ant, v, swaps ? ant->coloring[pivot] : color, ban, ban_end);
  if (swaps) recolor(ant, pivot, color, ban + 1, ban_end);
}

VECTORIZED static void lift_bans(ant_state *ant, uint32_t step) {
  for (uint32_t first = 0; first < BANS; first += STRETCH) {
    uint32_t due = 0;
    for (uint32_t i = 0; i < STRETCH; i++) due |= (uint32_t)(ant->ban_ends[first + i] == step) << i;
    for (; due; due &= due - 1) ant->table[ant->ban_cells[first + (uint32_t)__builtin_ctz(due)]] &= ~BANNED;
  }
}

static void run_ant(cpu_team *team, uint32_t number) {
  const capacitated_view *view = team->view;
  const capacitated_order *order = &view->orders[number];
  int32_t *scratch = (int32_t *)capacitated_scratch(view, (uint32_t)own_core());
  ant_state ant = {.view = view,
                   .order = order,
                   .loads = scratch,
                   .own = scratch + padded((int32_t)view->colors),
                   .table = scratch + padded((int32_t)view->colors) + view->pitch,
                   .coloring = view->colorings + (size_t)number * view->vertices,
                   .progress = first_progress(order)};
  memset(ant.ban_ends, UINT8_MAX, sizeof ant.ban_ends);
  if (!fill_table(&ant, team)) return;
  for (uint32_t step = 0;; step++) {
    ant.noise = step_noise(order->stream, step);
    survey(&ant);
    if (takes_record(&ant.progress.outcome, &ant.found))
      memcpy(view->records + (size_t)number * view->vertices, ant.coloring, view->vertices * sizeof *ant.coloring);
    if (ends_slice(order, &ant.progress) || (step % POLL_MOVES == 0 && team_winner(team) == 0)) break;
    if (ant.found.choice != NO_CHOICE) make_choice(&ant, ant.progress.pivot, step);
    lift_bans(&ant, step);
    count_step(order, &ant.found, view->vertices, view->colors, ant.noise, &ant.progress);
  }
  view->outcomes[number] = ant.progress.outcome;
}

gcolor_status capacitated_cpu(backend *cpu, const capacitated_view *view, stop_request stop, gcolor_error *error) {
  (void)error;
  memset(view->outcomes, 0, view->ants * sizeof *view->outcomes);
  share_out(cpu, view->ants, run_ant, team_for(view, NULL, stop));
  return GCOLOR_OK;
}

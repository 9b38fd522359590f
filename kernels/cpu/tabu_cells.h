/* The body of tabu.c, for one type of CELL. It has no guard, since it is included once for each.

   The table is stored color by color, so a move is a vector loop over two rows. No loop looks for the best move among
   all colors: each vertex keeps a floor under its best count, and only the vertex with the most promising floor has its
   colors read. If the floor was too low, it is corrected and another vertex gets its turn. */
#ifdef CELL

#define BARRED ((CELL)(1U << (8 * sizeof(CELL) - 1)))
#define MEMBER ((CELL)(BARRED >> 1))
#define COUNT ((CELL)(MEMBER - 1))
#define NO_MOVE ((CELL)(BARRED | MEMBER | COUNT))

typedef struct {
  const cpu_ant *ant;
  bool partial;
  uint32_t colors, row;
  size_t pitch;
  CELL full;     /* the greatest count */
  CELL *table;   /* [color][vertex]: flags, and the vertex's neighbors in the class */
  CELL *own;     /* what a vertex would gain by leaving: its conflicts or, in partial, one while it is uncolored */
  CELL *floor;   /* at most the least count among the colors that the vertex may take */
  CELL *promise; /* floor - own + full, or NO_MOVE */
  uint16_t *coloring;
  ban_ring bans;
  uint32_t cost, best;
  bool refused;    /* the last move that it chose */
  bool overflowed; /* only while the table is filled */
  /* [color]: whether the class may have a full count, which is rare, and takes a pass over its row to rule out */
  uint8_t *brimming;
} NAMED(state);
#define STATE NAMED(state)

static CELL NAMED(promise_of)(CELL floor, CELL own, CELL full) {
  const CELL promise = (CELL)(floor + full - own);
  return (CELL)(promise | (own == 0 ? NO_MOVE : 0) | (floor >= full ? NO_MOVE : 0));
}

static void NAMED(set_floor)(STATE *s, uint32_t vertex, uint32_t floor) {
  s->floor[vertex] = (CELL)least(floor, s->full);
  s->promise[vertex] = NAMED(promise_of)(s->floor[vertex], s->own[vertex], s->full);
}

static void NAMED(join)(STATE *s, uint32_t vertex, uint32_t color) {
  const uint8_t *restrict adjacent = adjacency_row(s->ant->view, vertex);
  CELL *restrict cells = s->table + color * s->pitch, *restrict own = s->own;
  const uint32_t row = s->row;
  CELL most = 0;
  for (uint32_t u = 0; u < row; u++) {
    const CELL edge = adjacent[u], cell = (CELL)(cells[u] + edge), count = cell & COUNT;
    cells[u] = cell;
    own[u] = (CELL)(own[u] + (cell & MEMBER ? edge : 0));
    most = count > most ? count : most;
  }
  s->overflowed |= most > s->full;
  s->brimming[color] = most >= s->full;
  cells[vertex] |= MEMBER;
  own[vertex] = s->partial ? 0 : cells[vertex] & COUNT;
  s->coloring[vertex] = (uint16_t)color;
}

/* Also renews every promise, so it comes last in a move. */
static void NAMED(leave)(STATE *s, uint32_t vertex, uint32_t color) {
  const uint8_t *restrict adjacent = adjacency_row(s->ant->view, vertex);
  CELL *restrict cells = s->table + color * s->pitch, *restrict own = s->own;
  CELL *restrict floor = s->floor, *restrict promise = s->promise;
  const uint32_t row = s->row;
  const CELL full = s->full;
  cells[vertex] &= (CELL)~MEMBER;
#pragma omp simd
  for (uint32_t u = 0; u < row; u++) {
    const CELL edge = adjacent[u], cell = (CELL)(cells[u] - edge);
    const CELL conflicts = (CELL)(own[u] - (cell & MEMBER ? edge : 0)), lowest = cell < floor[u] ? cell : floor[u];
    cells[u] = cell;
    own[u] = conflicts;
    floor[u] = lowest;
    promise[u] = NAMED(promise_of)(lowest, conflicts, full);
  }
}

static void NAMED(ban)(STATE *s, uint32_t vertex, uint32_t color, uint32_t step, uint32_t noise) {
  const ant_order *order = s->ant->order;
  const uint32_t place = s->bans.next % BAN_RING;
  if (s->bans.ends[place] != FREE_PLACE) return;
  s->bans.ends[place] = (step + tenure(noise, s->cost, order->tenure_spread, order->tenure_slope)) % BAN_RING;
  s->bans.vertex[place] = (uint16_t)vertex;
  s->bans.color[place] = (uint16_t)color;
  s->bans.next++;
  s->table[color * s->pitch + vertex] |= BARRED;
}

static void NAMED(lift_bans)(STATE *s, uint32_t step) {
  for (uint8_t *end; (end = memchr(s->bans.ends, (int)(step % BAN_RING), BAN_RING));) {
    const uint32_t vertex = s->bans.vertex[end - s->bans.ends];
    CELL *cell = s->table + s->bans.color[end - s->bans.ends] * s->pitch + vertex;
    *end = FREE_PLACE;
    *cell &= (CELL)~BARRED;
    if (*cell < s->floor[vertex]) NAMED(set_floor)(s, vertex, *cell);
  }
}

/* The key of the vertex's best color among cells with none of the `excluding` flags. Flags sort above any count. */
static uint32_t NAMED(best_color)(const STATE *s, uint32_t vertex, CELL excluding, uint32_t noise) {
  const CELL *cell = s->table + vertex;
  uint32_t key = NO_KEY;
  for (uint32_t c = 0; c < s->colors; c++, cell += s->pitch)
    key = least(key, item_key(*cell & (excluding | COUNT), c, color_noise(noise)));
  return key;
}

/* Returns NO_KEY if no vertex can move. */
static uint32_t NAMED(most_promising)(const STATE *s, uint32_t noise) {
  const CELL *restrict promise = s->promise;
  const uint32_t row = s->row, span = 2U << (31 - __builtin_clz(row - 1));
  CELL best = NO_MOVE;
  for (uint32_t u = 0; u < row; u++) best = promise[u] < best ? promise[u] : best;
  if (best == NO_MOVE) return NO_KEY;
  for (uint32_t tie = 0;; tie += WARP) {
    const uint32_t group = (tie ^ noise) & (span - WARP);
    if (group >= row) continue;
    CELL first = NO_MOVE;
#pragma omp simd reduction(min : first)
    for (CELL i = 0; i < (CELL)WARP; i++) {
      const CELL place = (CELL)(((i - noise) & (WARP - 1)) | (promise[group + (size_t)i] == best ? 0 : NO_MOVE));
      first = place < first ? place : first;
    }
    if (first != NO_MOVE) return group + (first + noise) % WARP;
  }
}

static bool NAMED(choose)(STATE *s, uint32_t noise, move *chosen) {
  for (uint32_t vertex; (vertex = NAMED(most_promising)(s, noise)) != NO_KEY;) {
    uint32_t key = NAMED(best_color)(s, vertex, BARRED | MEMBER, noise);
    if (key_score(key) != s->floor[vertex]) {
      NAMED(set_floor)(s, vertex, key_score(key));
      continue;
    }
    if (!s->refused && s->cost < s->best + s->own[vertex]) {
      const uint32_t despite_bans = NAMED(best_color)(s, vertex, MEMBER, noise);
      if (s->cost + key_score(despite_bans) < s->best + s->own[vertex]) key = despite_bans;
    }
    *chosen = (move){vertex, key_item(key, color_noise(noise)), key_score(key)};
    return true;
  }
  return false;
}

static bool NAMED(would_overflow)(const STATE *s, move chosen) {
  if (!s->brimming[chosen.color]) return false;
  const uint8_t *restrict adjacent = adjacency_row(s->ant->view, chosen.vertex);
  const CELL *restrict cells = s->table + chosen.color * s->pitch;
  const CELL full = s->full;
  const uint32_t row = s->row;
  uint8_t overflows = 0;
  for (uint32_t u = 0; u < row; u++) overflows |= (uint8_t)((CELL)(cells[u] & COUNT) == full) & adjacent[u];
  return overflows;
}

static void NAMED(recolor)(STATE *s, move chosen, uint32_t step, uint32_t noise) {
  const uint32_t from = s->coloring[chosen.vertex];
  NAMED(ban)(s, chosen.vertex, from, step, noise);
  NAMED(join)(s, chosen.vertex, chosen.color);
  NAMED(leave)(s, chosen.vertex, from);
}

static void NAMED(displace)(STATE *s, move chosen, uint32_t step, uint32_t noise) {
  const gcolor_graph *graph = s->ant->graph;
  const int32_t *neighbor = graph->neighbors + graph->first[chosen.vertex];
  NAMED(join)(s, chosen.vertex, chosen.color);
  s->promise[chosen.vertex] = NO_MOVE;
  for (uint32_t left = chosen.count; left; neighbor++) {
    const uint32_t victim = (uint32_t)*neighbor;
    if (s->coloring[victim] != chosen.color) continue;
    /* `join` counted the new conflict in the victim's `own`, which is just the one that an uncolored vertex has, and
       `leave` takes it back from the vertex that displaced it. */
    s->own[chosen.vertex] = 1;
    s->coloring[victim] = UNCOLORED;
    NAMED(ban)(s, victim, chosen.color, step, step_noise(noise, victim));
    NAMED(leave)(s, victim, chosen.color);
    left--;
  }
}

/* partial uncolors a vertex that conflicts with an earlier one; tabu gives each uncolored vertex its best color. */
static void NAMED(fill_table)(STATE *s) {
  const ant_order *order = s->ant->order;
  const uint16_t *start = slot_coloring(s->ant->view, search_start(order));
  const uint32_t vertices = (uint32_t)s->ant->view->vertices;
  for (uint32_t v = 0; v < vertices && !s->overflowed; v++) {
    s->coloring[v] = UNCOLORED;
    if (start[v] < s->colors && !(s->partial && s->table[start[v] * s->pitch + v])) NAMED(join)(s, v, start[v]);
  }
  for (uint32_t v = 0; v < vertices && !s->overflowed; v++) {
    if (s->coloring[v] != UNCOLORED) continue;
    const uint32_t noise = step_noise(order->stream, ~v);
    if (s->partial)
      s->own[v] = 1;
    else
      NAMED(join)(s, v, key_item(NAMED(best_color)(s, v, 0, noise), color_noise(noise)));
  }
  for (uint32_t v = 0; v < s->row; v++) {
    s->cost += s->own[v];
    NAMED(set_floor)(s, v, 0);
  }
  if (!s->partial) s->cost /= 2;
}

static void NAMED(search)(const cpu_ant *ant, int32_t count_bits) {
  const ant_order *order = ant->order;
  STATE s = {.ant = ant,
             .partial = order->search == SEARCH_PARTIAL,
             .colors = order->colors,
             .row = (uint32_t)ant->view->row,
             .pitch = table_pitch(ant->view->vertices),
             .full = (CELL)((1U << count_bits) - 1),
             .table = search_scratch(ant->view, true, ant->core)};
  assert(tabu_scratch_bytes(ant->view->vertices, order->colors) <= ant->view->table_bytes && s.full <= COUNT);
  s.own = s.table + s.colors * s.pitch;
  s.floor = s.own + s.pitch;
  s.promise = s.floor + s.pitch;
  s.coloring = (uint16_t *)(s.promise + s.pitch);
  s.brimming = (uint8_t *)(s.coloring + s.pitch);
  memset(s.brimming, 0, s.colors);
  memset(s.table, 0, (s.colors + 1) * s.pitch * sizeof(CELL));
  memset(s.bans.ends, FREE_PLACE, sizeof s.bans.ends);
  uint16_t *child = slot_coloring(ant->view, order->child);
  const size_t coloring_bytes = (size_t)ant->view->vertices * sizeof *child;

  NAMED(fill_table)(&s);
  ant->outcome->overflowed = s.overflowed;
  if (s.overflowed) return;
  s.best = s.cost;
  uint32_t step = 0, refusals = 0;
  for (; step < order->moves && s.cost; step++) {
    if (step % POLL_MOVES == 0 && ant->poll(ant)) break;
    const uint32_t noise = step_noise(order->stream, step);
    move chosen;
    const bool moves = NAMED(choose)(&s, noise, &chosen);
    NAMED(lift_bans)(&s, step);
    if (!moves) continue;
    s.refused = NAMED(would_overflow)(&s, chosen);
    if (s.refused) {
      ant->outcome->overflowed = counts_too_narrow(++refusals, step);
      if (ant->outcome->overflowed) break;
      NAMED(ban)(&s, chosen.vertex, chosen.color, step, noise);
      continue;
    }
    const uint32_t cost = s.cost + chosen.count - s.own[chosen.vertex];
    /* The latest of the best colorings is kept, so it needs copying only when the search is about to leave it. */
    if (s.cost == s.best && cost > s.cost && !order->wander) memcpy(child, s.coloring, coloring_bytes);
    s.cost = cost;
    s.best = least(s.best, cost);
    if (s.partial)
      NAMED(displace)(&s, chosen, step, noise);
    else
      NAMED(recolor)(&s, chosen, step, noise);
  }
  if (s.cost == s.best || order->wander) memcpy(child, s.coloring, coloring_bytes);
  ant->outcome->cost = s.best;
  ant->outcome->moves = step;
}

#undef STATE
#undef NO_MOVE
#undef COUNT
#undef MEMBER
#undef BARRED
#endif

/* tabu and partial. table.cuh has their state.

   No step looks at all n by k moves. Each vertex keeps a floor under its best count, so the threads can name the most
   promising vertex from registers alone. Only that vertex has its colors read, a color to a thread. If its floor was
   too low, it is corrected and another vertex gets its turn. */
#include "kernels/cuda/table.cuh"

#include <cub/warp/warp_reduce.cuh>

typedef struct {
  uint32_t vertex, from, to;
  uint32_t count, own; /* its neighbors in the two classes */
  uint32_t neighbors;  /* in this thread's group */
} move;

/* Of one thread's share of a vertex's colors. A key's score is a count under two flags, so `worst` is the vertex's own
   color if the thread has that. */
typedef struct {
  uint32_t best, second, worst;
} color_keys;

/* Reads ROWS colors with all their loads in flight at once. Past the last color, that one is read again. */
template <int ROWS, int BITS, bool SOLO>
DEVICE void read_rows(const table_ant<BITS, SOLO> *ant, uint32_t first, uint32_t vertex, bool heeds_bans,
                      uint32_t noise, color_keys *keys) {
  uint32_t colors[ROWS];
  cell<BITS> cells[ROWS];
#pragma unroll
  for (uint32_t i = 0; i < ROWS; i++) {
    colors[i] = min(first + i * block_threads(ant) + threadIdx.x, ant->colors - 1);
    cells[i] = ant->cells[colors[i] * ant->pitch + vertex / WARP];
  }
#pragma unroll
  for (uint32_t i = 0; i < ROWS; i++) {
    const uint32_t key = move_bit(cells[i].member, vertex, ITEM_BITS + BITS + 1) |
                         move_bit(heeds_bans ? cells[i].barred : 0, vertex, ITEM_BITS + BITS) |
                         number_at(&cells[i].count, vertex, ITEM_BITS) | (colors[i] ^ color_noise(noise));
    keys->second = min(keys->second, max(keys->best, key));
    keys->best = min(keys->best, key);
    keys->worst = max(keys->worst, key);
  }
}

TABLE_ANT color_keys read_colors(const table_ant<BITS, SOLO> *ant, uint32_t vertex, uint32_t noise) {
  const uint32_t threads = block_threads(ant);
  color_keys keys = {NO_KEY, NO_KEY, 0};
  if (ant->colors <= threads)
    read_rows<1>(ant, 0, vertex, true, noise, &keys);
  else if (ant->colors <= 2 * threads)
    read_rows<2>(ant, 0, vertex, true, noise, &keys);
  else if (ant->colors <= 3 * threads)
    read_rows<3>(ant, 0, vertex, true, noise, &keys);
  else
#pragma unroll 1
    for (uint32_t first = 0; first < ant->colors; first += 4 * threads)
      read_rows<4>(ant, first, vertex, true, noise, &keys);
  return keys;
}

TABLE_ANT uint32_t best_color_despite_bans(table_ant<BITS, SOLO> *ant, uint32_t vertex, uint32_t noise) {
  color_keys keys = {NO_KEY, NO_KEY, 0};
#pragma unroll 1
  for (uint32_t first = 0; first < ant->colors; first += 2 * block_threads(ant))
    read_rows<2>(ant, first, vertex, false, noise, &keys);
  return block_least(ant, keys.best);
}

/* The key of the vertex whose floor lies furthest below its own count, or NO_KEY if none can move. */
TABLE_ANT uint32_t most_promising(table_ant<BITS, SOLO> *ant, uint32_t noise) {
  const sliced<BITS + 1> promises = biased_difference(&ant->floor, &ant->own);
  uint32_t movable = where_nonzero(&ant->own) & ~where_full(&ant->floor);
  const uint32_t promise = narrow_to_least(&promises, &movable);
  const uint32_t first_place = (uint32_t)__ffs((int)__funnelshift_r(movable, movable, noise)) - 1;
  const uint32_t tie = (vertex_tie(threadIdx.x * WARP, noise) & ~(WARP - 1U)) | first_place;
  return block_least(ant, movable ? promise << ITEM_BITS | tie : NO_KEY);
}

/* Returns false if no vertex can move. */
TABLE_ANT bool choose(table_ant<BITS, SOLO> *ant, uint32_t noise, bool partial, move *chosen) {
  const uint32_t full = (1U << BITS) - 1;
  for (;;) {
    const uint32_t promised = most_promising(ant, noise);
    if (promised == NO_KEY) return false;
    const uint32_t vertex = tied_vertex(promised, noise);

    /* This load comes from L2 and takes as long as all that follows, so it starts before the vertex is confirmed. */
    const uint32_t neighbors = own_neighbors(ant, vertex);
    const color_keys keys = read_colors(ant, vertex, noise);
    const uint2 extremes = block_least_of_each(ant, keys.best, ~keys.worst);
    const uint32_t own = partial ? 1 : key_score(~extremes.y) & full;
    uint32_t key = extremes.x, next_floor = key_score(key);
    const bool confirmed = key_score(key) + full - own == key_score(promised);
    if (confirmed && !ant->refused && ant->cost < ant->best + own) {
      const uint32_t despite_bans = best_color_despite_bans(ant, vertex, noise);
      if (ant->cost + key_score(despite_bans) < ant->best + own) key = despite_bans;
    }
    /* Once the vertex has its best color, the second best is its floor. */
    if (confirmed) next_floor = key_score(block_least(ant, keys.best == key ? keys.second : keys.best));
    set_where(&ant->floor, own_bit(vertex), min(next_floor, full));
    if (!confirmed) continue;
    *chosen = move{
        vertex,   key_item(~extremes.y, color_noise(noise)), key_item(key, color_noise(noise)), key_score(key), own,
        neighbors};
    return true;
  }
}

/* The moves get copies of the vertex's cells, which were loaded together. */

/* `choose` raised the vertex's floor as if it would get this color, so that is taken back unless the ban holds. */
TABLE_ANT void refuse(table_ant<BITS, SOLO> *ant, const move *chosen, cell<BITS> to, uint32_t step, uint32_t noise) {
  if (next_place_is_free(ant)) {
    record_ban(ant, chosen->vertex, chosen->to, step, noise);
    own_cell(ant, chosen->to)->barred = to.barred |= own_bit(chosen->vertex);
  }
  lower_floors(ant, &to);
}

/* tabu's move. It bans at most once a step, and no ban outlasts the ring, so the next place is always free. */
TABLE_ANT void recolor(table_ant<BITS, SOLO> *ant, const move *chosen, cell<BITS> from, cell<BITS> to, uint32_t step,
                       uint32_t noise) {
  record_ban(ant, chosen->vertex, chosen->from, step, noise);
  set_color(ant, chosen->vertex, chosen->to);
  from.barred |= own_bit(chosen->vertex);
  leave(ant, &from, chosen->vertex, chosen->neighbors, false);
  join(ant, &to, chosen->vertex, chosen->neighbors, false);
  *own_cell(ant, chosen->from) = from;
  *own_cell(ant, chosen->to) = to;
}

/* partial's move. */
TABLE_ANT void displace(table_ant<BITS, SOLO> *ant, const move *chosen, cell<BITS> color, uint32_t step,
                        uint32_t noise) {
  set_color(ant, chosen->vertex, chosen->to);
  join(ant, &color, chosen->vertex, chosen->neighbors, true);
  for (uint32_t left = chosen->count; left; left--) {
    const uint32_t conflicting = color.member & chosen->neighbors;
    const uint32_t victim = block_least(ant, conflicting ? first_vertex_in(conflicting) : NO_KEY);
    const uint32_t neighbors = own_neighbors(ant, victim);
    set_color(ant, victim, UNCOLORED);
    if (next_place_is_free(ant)) {
      record_ban(ant, victim, chosen->to, step, step_noise(noise, victim));
      color.barred |= own_bit(victim);
    }
    leave(ant, &color, victim, neighbors, true);
  }
  *own_cell(ant, chosen->to) = color;
}

TABLE_ANT void insert(table_ant<BITS, SOLO> *ant, uint32_t vertex, uint32_t color, uint32_t neighbors, bool partial) {
  cell<BITS> joined = *own_cell(ant, color);
  join(ant, &joined, vertex, neighbors, partial);
  *own_cell(ant, color) = joined;
}

/* partial uncolors a vertex that conflicts with an earlier one. */
TABLE_ANT void insert_colored(table_ant<BITS, SOLO> *ant, uint32_t vertices, bool partial) {
  enum { BATCH = 8 }; /* rows of the adjacency matrix in flight; the matrix is padded to whole groups */
  for (uint32_t first = 0; first < vertices; first += BATCH) {
    uint32_t neighbors[BATCH];
#pragma unroll
    for (uint32_t i = 0; i < BATCH; i++) neighbors[i] = own_neighbors(ant, first + i);
#pragma unroll
    for (uint32_t i = 0; i < BATCH; i++) {
      const uint32_t color = ant->coloring[first + i];
      if (color == UNCOLORED) continue;
      if (partial && block_any(ant, own_cell(ant, color)->member & neighbors[i]))
        set_color(ant, first + i, UNCOLORED);
      else
        insert(ant, first + i, color, neighbors[i], partial);
    }
  }
}

/* tabu gives each uncolored vertex its best color. */
TABLE_ANT void insert_uncolored(table_ant<BITS, SOLO> *ant, uint32_t uncolored, uint32_t stream) {
  for (;;) {
    const uint32_t vertex = block_least(ant, uncolored ? first_vertex_in(uncolored) : NO_KEY);
    if (vertex == NO_KEY) return;
    const uint32_t neighbors = own_neighbors(ant, vertex), noise = step_noise(stream, ~vertex);
    const uint32_t key = best_color_despite_bans(ant, vertex, noise);
    set_color(ant, vertex, key_item(key, color_noise(noise)));
    insert(ant, vertex, key_item(key, color_noise(noise)), neighbors, false);
    uncolored &= ~own_bit(vertex);
  }
}

TABLE_ANT uint32_t sum_of_own(table_ant<BITS, SOLO> *ant) {
  __shared__ cub::WarpReduce<uint32_t>::TempStorage storage[MOST_WARPS];
  uint32_t in_group = 0, total = 0;
#pragma unroll
  for (int i = 0; i < BITS; i++) in_group += (uint32_t)__popc(ant->own.plane[i]) << i;
  const uint32_t in_warp = cub::WarpReduce<uint32_t>(storage[threadIdx.x / WARP]).Sum(in_group);
  for (uint32_t leader = 0; leader < blockDim.x; leader += WARP)
    total += block_least(ant, threadIdx.x == leader ? in_warp : NO_KEY);
  return total;
}

TABLE_ANT void fill_table(table_ant<BITS, SOLO> *ant, const colony_view *view, const ant_order *order, bool partial) {
  const uint16_t *start = slot_coloring(view, search_start(order));
  const uint32_t vertices = (uint32_t)view->vertices;
  uint32_t uncolored = 0;
  for (uint32_t c = 0; c < ant->colors; c++) *own_cell(ant, c) = cell<BITS>{};
  if (has_group(ant)) {
    for (uint32_t v = threadIdx.x * WARP; v < (threadIdx.x + 1) * WARP; v++) {
      const bool colored = v < vertices && start[v] < ant->colors;
      ant->coloring[v] = colored ? start[v] : (uint16_t)UNCOLORED;
      if (v < vertices) ant->unsaved |= own_bit(v);
      if (v < vertices && !colored) uncolored |= own_bit(v);
    }
  }
  if (partial) ant->own.plane[0] = ant->unsaved;
  __syncthreads();
  insert_colored(ant, vertices, partial);
  if (!partial) insert_uncolored(ant, uncolored, order->stream);
  ant->best = ant->cost = sum_of_own(ant) / (partial ? 1 : 2);
}

template <int BITS, bool SOLO, bool PARTIAL> DEVICE void search(const colony_view *view, int32_t number, void *memory) {
  const ant_order *order = &view->orders[number];
  const uint32_t stream = order->stream, moves = order->moves;
  const uint64_t rank = success_rank(order->colors, (uint32_t)number);
  const bool wander = order->wander;
  uint16_t *child = slot_coloring(view, order->child);
  table_ant<BITS, SOLO> ant = {};
  ant.colors = order->colors;
  ant.groups = (uint32_t)view->row / WARP;
  ant.pitch = ant.groups | 1;
  ant.coloring = (uint16_t *)memory;
  ant.cells = (cell<BITS> *)(ant.coloring + view->row);
  ant.own_cells = ant.cells + (has_group(&ant) ? threadIdx.x : ant.colors * ant.pitch + threadIdx.x - ant.groups);
  ant.own_pitch = has_group(&ant) ? ant.pitch : 0;
  ant.adjacency = view->graph.bit_rows;
  ant.tenure_spread = order->tenure_spread;
  ant.tenure_slope = order->tenure_slope;
#pragma unroll
  for (int i = 0; i < BANS_PER_LANE; i++) ant.bans[i] = NO_BAN;

  if (block_any(&ant, outranked(view, rank))) return;
  fill_table(&ant, view, order, PARTIAL);
  if (block_any(&ant, ant.overflowed)) {
    if (threadIdx.x == 0) view->outcomes[number].overflowed = true;
    return;
  }
  uint32_t step = 0, refusals = 0;
  bool gave_up = false;
  for (; step < moves && ant.cost; step++) {
    if (step % POLL_MOVES == 0 && block_any(&ant, outranked(view, rank))) break;
    const uint32_t noise = step_noise(stream, step);
    const uint32_t due = due_ban(&ant, step);
    move chosen;
    const bool found = choose(&ant, noise, PARTIAL, &chosen);
    lift_bans(&ant, due, step);
    if (!found) continue;
    const cell<BITS> to = *own_cell(&ant, chosen.to), from = PARTIAL ? to : *own_cell(&ant, chosen.from);
    ant.refused = block_any(&ant, where_full(&to.count) & chosen.neighbors);
    if (ant.refused) {
      gave_up = counts_too_narrow(++refusals, step);
      if (gave_up) break;
      refuse(&ant, &chosen, to, step, noise);
      continue;
    }
    const uint32_t cost = ant.cost + chosen.count - chosen.own;
    /* The latest of the best colorings is kept, so it needs saving only when the search is about to leave it. */
    if (ant.cost == ant.best && cost > ant.cost && !wander) save_coloring(&ant, child);
    ant.cost = cost;
    ant.best = min(ant.best, cost);
    if (PARTIAL)
      displace(&ant, &chosen, to, step, noise);
    else
      recolor(&ant, &chosen, from, to, step, noise);
  }
  if (ant.cost == ant.best || wander) save_coloring(&ant, child);
  if (threadIdx.x != 0) return;
  view->outcomes[number].overflowed = gave_up;
  report_search(view, number, ant.best, step);
}

template <int BITS, bool SOLO>
static __global__ void __launch_bounds__(SOLO ? WARP : MOST_WARPS *WARP, 1)
    tabu_kernel(const __grid_constant__ colony_view view, int32_t first, bool in_shared) {
  extern __shared__ uint64_t shared_table[];
  void *memory = SOLO || in_shared ? (void *)shared_table : search_scratch(&view, true, blockIdx.x);
  const int32_t number = view.roster[first + (int32_t)blockIdx.x];
  if (view.outcomes[number].starved) return;
  if (view.orders[number].search == SEARCH_PARTIAL)
    search<BITS, SOLO, true>(&view, number, memory);
  else
    search<BITS, SOLO, false>(&view, number, memory);
}

/* Launching */

typedef void (*tabu_variant)(colony_view, int32_t, bool);

template <bool SOLO> static tabu_variant variant_for(int32_t count_bits) {
  if (count_bits == 4) return tabu_kernel<4, SOLO>;
  if (count_bits == 5) return tabu_kernel<5, SOLO>;
  return count_bits == 7 ? tabu_kernel<7, SOLO> : tabu_kernel<WIDEST_COUNT, SOLO>;
}

static cudaError_t load_variant(tabu_variant kernel, size_t shared_limit) {
  CUDA_TRY(load_kernel(kernel, shared_limit));
  return cudaFuncSetAttribute(kernel, cudaFuncAttributePreferredSharedMemoryCarveout, cudaSharedmemCarveoutMaxShared);
}

cudaError_t load_tabu(size_t shared_limit) {
  for (int32_t bits = NARROWEST_COUNT;; bits = wider_count(bits)) {
    CUDA_TRY(load_variant(variant_for<true>(bits), shared_limit));
    CUDA_TRY(load_variant(variant_for<false>(bits), shared_limit));
    if (bits == WIDEST_COUNT) return cudaSuccess;
  }
}

search_plan plan_tabu(int32_t vertices, int32_t colors, int32_t count_bits, size_t shared_limit) {
  const size_t declared_by_kernel = 512, bytes = table_footprint(vertices, colors, count_bits);
  const uint32_t threads = (uint32_t)padded(padded(vertices) / WARP);
  const bool fits = bytes + declared_by_kernel <= shared_limit;
  return {fits && threads == WARP ? variant_for<true>(count_bits) : variant_for<false>(count_bits), threads,
          fits ? bytes : 0, fits};
}

/* A block runs one ant at a time. A thread surveys its own vertices, and its warp helps it with the row of choices of
   each that is troubled. All threads then know the same, and take the same decisions. */
#include "kernels/cuda/backend.cuh"
#include "kernels/cuda/warp.cuh"

enum { MOST_WARPS = 32, FEWEST_WARPS = BANS / WARP, VERTICES_PER_THREAD = 2 };

/* With cells of 16 bits all of this is in shared memory. With cells of 32 it is in a scratch. */
template <typename Cell> struct ant_arrays {
  static constexpr uint32_t BANNED = 1U << (8 * sizeof(Cell) - 1), CELLS_PER_WORD = 4 / sizeof(Cell);
  int32_t *loads;
  uint16_t *coloring;
  Cell *table;

  /* A sum never leaves its cell, so the word that holds it takes the change, be it negative. */
  __device__ void add(uint32_t cell, uint32_t change) const {
    atomicAdd((uint32_t *)table + cell / CELLS_PER_WORD, change << cell % CELLS_PER_WORD * 16);
  }
};

RULE size_t narrow_bytes(const capacitated_view *view) {
  return (size_t)padded((int32_t)view->colors) * sizeof(int32_t) +
         (size_t)view->pitch * (view->colors + 1) * sizeof(uint16_t);
}

/* What stays the same throughout a step. */
typedef struct {
  load_window window;
  uint32_t price, noise, pivot;
} step_terms;

DEVICE int32_t weight_at(const capacitated_view *view, uint32_t end) {
  return view->weights ? __ldg(view->weights + end) : 1;
}

template <typename Cell>
DEVICE void fill_arrays(const capacitated_view *view, ant_arrays<Cell> ant, const uint16_t *start) {
  for (uint32_t color = threadIdx.x; color < view->colors; color += blockDim.x) ant.loads[color] = 0;
  for (uint32_t cell = threadIdx.x; cell < view->colors * view->pitch; cell += blockDim.x)
    ant.table[cell] = is_forbidden(view->forbidden, cell) ? ant.BANNED : 0;
  __syncthreads();
  for (uint32_t v = threadIdx.x; v < view->vertices; v += blockDim.x) {
    assert(start[v] < view->colors);
    atomicAdd(&ant.loads[ant.coloring[v] = start[v]], view->sizes[v]);
  }
  for (uint32_t v = threadIdx.x / WARP; v < view->vertices; v += blockDim.x / WARP) {
    const uint32_t row = start[v] * view->pitch, last = view->graph.offsets[v + 1];
    for (uint32_t end = view->graph.offsets[v] + lane_number(); end < last; end += WARP)
      ant.add(row + __ldg(view->graph.neighbors + end), (uint32_t)weight_at(view, end));
  }
  __syncthreads();
}

DEVICE void consider(const step_terms *terms, uint32_t cell, int32_t clashes, int32_t excess, step_survey *found) {
  const uint64_t key = choice_key(cost_of_change(clashes, excess, terms->price), cell, terms->noise);
  found->choice = key < found->choice ? key : found->choice;
}

/* A vertex, with what it takes away from its class on leaving. */
typedef struct {
  uint32_t vertex, color;
  int32_t size, clashes, excess;
} mover;

DEVICE mover mover_of_lane(mover own, uint32_t lane) {
  return {__shfl_sync(ALL_LANES, own.vertex, (int)lane), __shfl_sync(ALL_LANES, own.color, (int)lane),
          __shfl_sync(ALL_LANES, own.size, (int)lane), __shfl_sync(ALL_LANES, own.clashes, (int)lane),
          __shfl_sync(ALL_LANES, own.excess, (int)lane)};
}

template <typename Cell>
DEVICE void consider_move(const capacitated_view *view, ant_arrays<Cell> ant, const step_terms *terms, mover who,
                          uint32_t to, step_survey *found) {
  const uint32_t cell = to * view->pitch + who.vertex, met = ant.table[cell];
  if (met < ant.BANNED && to != who.color)
    consider(terms, cell, (int32_t)met - who.clashes,
             who.excess + excess_gained(terms->window, ant.loads[to], who.size), found);
}

/* `between` is the weight between the two. Zero overprices a neighbor of the pivot, which is then priced again. */
template <typename Cell>
DEVICE void consider_swap(const capacitated_view *view, ant_arrays<Cell> ant, const step_terms *terms, uint32_t v,
                          int32_t between, step_survey *found) {
  const uint32_t pivot = terms->pivot, home = ant.coloring[pivot], away = ant.coloring[v];
  const Cell *at_home = ant.table + home * view->pitch, *abroad = ant.table + away * view->pitch;
  if (at_home[v] >= ant.BANNED || abroad[pivot] >= ant.BANNED || home == away) return;
  const int32_t size = __ldg(view->sizes + pivot) - __ldg(view->sizes + v);
  consider(terms, away * view->pitch + v,
           (int32_t)(at_home[v] + abroad[pivot]) - (int32_t)(at_home[pivot] + abroad[v]) - 2 * between,
           excess_gained(terms->window, ant.loads[home], -size) + excess_gained(terms->window, ant.loads[away], size),
           found);
}

/* Each warp counts all classes for itself. */
DEVICE void survey_loads(const capacitated_view *view, const int32_t *loads, load_window window, step_survey *found) {
  uint32_t excess = 0, outside = 0;
  for (uint32_t color = lane_number(); color < view->colors; color += WARP) {
    excess += (uint32_t)excess_of(window, loads[color]);
    outside += (uint32_t)(loads[color] > window.most) << 16 | (loads[color] < window.least);
  }
  found->excess = warp_sum(excess);
  outside = warp_sum(outside);
  found->too_full = outside >> 16;
  found->too_empty = outside & UINT16_MAX;
}

/* The warp's 32 vertices from `first` on. */
template <typename Cell>
DEVICE void survey_group(const capacitated_view *view, ant_arrays<Cell> ant, const step_terms *terms, uint32_t first,
                         step_survey *found) {
  const bool exists = first + lane_number() < view->vertices;
  const uint32_t v = exists ? first + lane_number() : first, color = ant.coloring[v];
  const int32_t size = __ldg(view->sizes + v), load = ant.loads[color];
  const mover own = {v, color, size, (int32_t)ant.table[color * view->pitch + v],
                     excess_gained(terms->window, load, -size)};
  const bool is_troubled = exists && (own.clashes > 0 || load > terms->window.most);
  if (is_troubled) {
    found->troubled++;
    found->clashing += own.clashes > 0;
    found->clash_ends += (uint32_t)own.clashes;
    found->pivot_key = min(found->pivot_key, shuffled(v, terms->noise));
  }
  for (uint32_t lanes = __ballot_sync(ALL_LANES, is_troubled); lanes; lanes &= lanes - 1) {
    const mover who = mover_of_lane(own, (uint32_t)__ffs((int)lanes) - 1);
    for (uint32_t to = lane_number(); to < view->colors; to += WARP) consider_move(view, ant, terms, who, to, found);
  }
  for (uint32_t base = 0; found->too_empty > 0 && base < view->colors; base += WARP) {
    const bool is_short = base + lane_number() < view->colors && ant.loads[base + lane_number()] < terms->window.least;
    for (uint32_t lanes = __ballot_sync(ALL_LANES, is_short); lanes; lanes &= lanes - 1)
      consider_move(view, ant, terms, own, base + (uint32_t)__ffs((int)lanes) - 1, found);
  }
  if (terms->pivot != NO_PIVOT) consider_swap(view, ant, terms, v, 0, found);
}

DEVICE void sum_over_warp(step_survey *found) {
  const uint32_t cost = warp_least((uint32_t)(found->choice >> 32));
  found->choice = (uint64_t)cost << 32 | warp_least(found->choice >> 32 == cost ? (uint32_t)found->choice : NO_KEY);
  found->pivot_key = warp_least(found->pivot_key);
  found->troubled = warp_sum(found->troubled);
  found->clashing = warp_sum(found->clashing);
  found->clash_ends = warp_sum(found->clash_ends);
}

/* Ends with a barrier, and every thread has the whole survey. */
template <typename Cell>
DEVICE step_survey survey(const capacitated_view *view, ant_arrays<Cell> ant, const step_terms *terms) {
  __shared__ step_survey of_warp[MOST_WARPS];
  step_survey found = {NO_CHOICE, NO_KEY, 0, 0, 0, 0, 0, 0};
  survey_loads(view, ant.loads, terms->window, &found);
  const step_survey of_loads = found;
  for (uint32_t first = threadIdx.x / WARP * WARP; first < view->vertices; first += blockDim.x)
    survey_group(view, ant, terms, first, &found);
  if (terms->pivot != NO_PIVOT) {
    const uint32_t last = __ldg(view->graph.offsets + terms->pivot + 1);
    for (uint32_t end = __ldg(view->graph.offsets + terms->pivot) + threadIdx.x; end < last; end += blockDim.x)
      consider_swap(view, ant, terms, __ldg(view->graph.neighbors + end), weight_at(view, end), &found);
  }
  sum_over_warp(&found);
  if (lane_number() == 0) of_warp[threadIdx.x / WARP] = found;
  __syncthreads();
  found = lane_number() < blockDim.x / WARP ? of_warp[lane_number()] : of_loads;
  sum_over_warp(&found);
  return found;
}

/* Each of the first threads keeps one. */
typedef struct {
  uint32_t cell, end;
} held_ban;

template <typename Cell>
DEVICE void recolor(const capacitated_view *view, ant_arrays<Cell> ant, uint32_t v, uint32_t from, uint32_t to,
                    uint32_t keeper, uint32_t ban_end, held_ban *ban) {
  const uint32_t last = __ldg(view->graph.offsets + v + 1);
  for (uint32_t end = __ldg(view->graph.offsets + v) + threadIdx.x; end < last; end += blockDim.x) {
    const uint32_t u = __ldg(view->graph.neighbors + end), weight = (uint32_t)weight_at(view, end);
    ant.add(from * view->pitch + u, -weight);
    ant.add(to * view->pitch + u, weight);
  }
  if (threadIdx.x != keeper) return;
  ant.coloring[v] = (uint16_t)to;
  atomicSub(&ant.loads[from], __ldg(view->sizes + v));
  atomicAdd(&ant.loads[to], __ldg(view->sizes + v));
  *ban = {from * view->pitch + v, ban_end};
  ant.add(ban->cell, ant.BANNED);
}

template <typename Cell>
DEVICE void make_choice(const capacitated_view *view, ant_arrays<Cell> ant, const step_terms *terms, uint64_t choice,
                        uint32_t step, uint32_t ban_end, held_ban *ban) {
  const uint32_t cell = choice_cell(choice, terms->noise), v = cell % view->pitch, color = cell / view->pitch;
  const uint32_t from = ant.coloring[v], to = color == from ? ant.coloring[terms->pivot] : color;
  __syncthreads();
  recolor(view, ant, v, from, to, 2 * step % BANS, ban_end, ban);
  if (color == from) recolor(view, ant, terms->pivot, to, from, 2 * step % BANS + 1, ban_end, ban);
}

DEVICE void store_coloring(const capacitated_view *view, uint16_t *to, const uint16_t *coloring) {
  for (uint32_t v = threadIdx.x; v < view->vertices; v += blockDim.x) to[v] = coloring[v];
}

template <typename Cell> DEVICE void run_ant(const capacitated_view *view, ant_arrays<Cell> ant, uint32_t number) {
  const capacitated_order order = view->orders[number];
  uint16_t *stored = view->colorings + (size_t)number * view->vertices;
  capacitated_progress progress = first_progress(&order);
  held_ban ban = {0, UINT32_MAX};
  fill_arrays(view, ant, stored);
  for (uint32_t step = 0;; step++) {
    const step_terms terms = {order.window, progress.outcome.price, step_noise(order.stream, step), progress.pivot};
    const step_survey found = survey(view, ant, &terms);
    if (takes_record(&progress.outcome, &found))
      store_coloring(view, view->records + (size_t)number * view->vertices, ant.coloring);
    if (ends_slice(&order, &progress)) break;
    if (found.choice != NO_CHOICE)
      make_choice(view, ant, &terms, found.choice, step, step + ban_steps(&order, &found, terms.noise), &ban);
    if (ban.end == step) ant.add(ban.cell, -ant.BANNED);
    count_step(&order, &found, view->vertices, view->colors, terms.noise, &progress);
    __syncthreads();
  }
  store_coloring(view, stored, ant.coloring);
  if (threadIdx.x == 0) view->outcomes[number] = progress.outcome;
  __syncthreads();
}

template <typename Cell>
static __global__ void __launch_bounds__(MOST_WARPS *WARP)
    capacitated_kernel(const __grid_constant__ capacitated_view view) {
  extern __shared__ uint32_t shared_arrays[];
  uint32_t *memory = sizeof(Cell) == sizeof(uint16_t) ? shared_arrays : capacitated_scratch(&view, blockIdx.x);
  Cell *cells = (Cell *)(memory + padded((int32_t)view.colors));
  const ant_arrays<Cell> ant = {(int32_t *)memory, (uint16_t *)cells, cells + view.pitch};
  for (uint32_t number = blockIdx.x; number < view.ants; number += gridDim.x) run_ant(&view, ant, number);
}

cudaError_t load_capacitated(size_t shared_limit) {
  CUDA_TRY(load_kernel(capacitated_kernel<uint32_t>, 0));
  return load_kernel(capacitated_kernel<uint16_t>, shared_limit);
}

/* A slice is short, so nothing interrupts it. */
gcolor_status capacitated_gpu(backend *device, const capacitated_view *view, stop_request, gcolor_error *error) {
  const bool is_narrow = view->heaviest < ant_arrays<uint16_t>::BANNED &&
                         narrow_bytes(view) + MOST_WARPS * sizeof(step_survey) <= device->shared_limit;
  const uint32_t warps = least(greatest(view->vertices / (VERTICES_PER_THREAD * WARP) + 1, FEWEST_WARPS), MOST_WARPS);
  const uint32_t blocks = least(view->ants, view->scratches);
  cudaStream_t stream = ((gpu_backend *)device)->streams[MAIN_STREAM];
  if (is_narrow)
    capacitated_kernel<uint16_t><<<blocks, warps * WARP, narrow_bytes(view), stream>>>(*view);
  else
    capacitated_kernel<uint32_t><<<blocks, warps * WARP, 0, stream>>>(*view);
  return finish_launch(device, "search", "searching for fewer clashes", error);
}

/* A walker keeps all but its high planes in registers: each thread has WORDS words of every plane, for 32 vertices
   each. Up to 4,096 vertices its block is one warp (SOLO). A step reads one row of the matrix for each vertex that
   enters or leaves, and little else. */
#include "kernels/cuda/backend.cuh"
#include "kernels/cuda/warp.cuh"

enum { MOST_WALKER_THREADS = MOST_GROUPS / WORDS_PER_THREAD };

/* A thread's part of a plane or a row, which one instruction loads unless it has three words. */
template <uint32_t WORDS> struct alignas(WORDS == 3 ? 4 : 4 * WORDS) part {
  uint32_t word[WORDS];
};

template <uint32_t WORDS, bool SOLO> struct walker {
  part<WORDS> plane[FIRST_HIGH_PLANE];
  uint32_t exchanges;
};

#define WALKER template <uint32_t WORDS, bool SOLO> DEVICE
#define EACH_WORD(i) _Pragma("unroll") for (uint32_t i = 0; (i) < WORDS; (i)++)

/* All ones for a word without a bit, so that whatever is joined to it gives NO_KEY. */
DEVICE uint32_t highest_bit(uint32_t word) { return (uint32_t)(31 - __clz((int)word)); }

/* Takes the least of each warp. */
WALKER uint32_t least_of_warps(walker<WORDS, SOLO> *w, uint32_t value) {
  if (SOLO) return value;
  /* Two buffers in turn, so that no warp can overwrite what a slower one has yet to read. */
  __shared__ uint32_t buffers[2][MOST_WALKER_THREADS / WARP];
  uint32_t *of_warps = buffers[w->exchanges++ % 2];
  if (lane_number() == 0) of_warps[threadIdx.x / WARP] = value;
  __syncthreads();
  return warp_least(of_warps[min(lane_number(), blockDim.x / WARP - 1)]);
}

template <uint32_t WORDS> DEVICE bool any_without(const part<WORDS> &vertices, const part<WORDS> &left_out) {
  uint32_t any = 0;
  EACH_WORD(i) any |= vertices.word[i] & ~left_out.word[i];
  return any != 0;
}

/* One of the vertices, or NO_KEY. */
WALKER uint32_t one_of(walker<WORDS, SOLO> *w, const part<WORDS> &vertices) {
  uint32_t one = NO_KEY;
  EACH_WORD(i) one = min(one, 32 * (threadIdx.x * WORDS + i) | highest_bit(vertices.word[i]));
  return least_of_warps(w, warp_least(one));
}

/* The shift gives zero from 32 places on, and so for every word but the vertex's own. */
template <uint32_t WORDS> DEVICE uint32_t bit_of(uint32_t word, uint32_t vertex) {
  return __funnelshift_lc(0, 1, vertex - 32 * (threadIdx.x * WORDS + word));
}

/* A warp first settles on counts below two or below four, and then on the even or the odd one. */
WALKER uint32_t choose_entrant(walker<WORDS, SOLO> *w, uint32_t dice) {
  const part<WORDS> *plane = w->plane;
  part<WORDS> few, tied;
  EACH_WORD(i) {
    few.word[i] = ~(plane[2].word[i] | plane[3].word[i] | plane[4].word[i] | plane[CROWDED_PLANE].word[i] |
                    plane[CLOSED_PLANE].word[i]);
  }
  const uint32_t below_two = __any_sync(ALL_LANES, any_without(few, plane[1])) ? ALL_LANES : 0;
  EACH_WORD(i) tied.word[i] = few.word[i] & ~(plane[1].word[i] & below_two);
  const uint32_t even = __any_sync(ALL_LANES, any_without(tied, plane[0])) ? ALL_LANES : 0;
  uint32_t best = NO_KEY;
  EACH_WORD(i) {
    const uint32_t word = tied.word[i] & ~(plane[0].word[i] & even);
    best = min(best, flipped_group(threadIdx.x * WORDS + i, dice) | highest_bit(__funnelshift_r(word, word, dice)));
  }
  return least_of_warps(w, entrant_key((~below_two & 2) | (~even & 1), warp_least(best)));
}

WALKER part<WORDS> load_row(const walker<WORDS, SOLO> *, const extraction_view *view, uint32_t vertex) {
  assert(vertex < view->vertices);
  return ((const part<WORDS> *)view->rows + threadIdx.x)[vertex * (SOLO ? WARP : blockDim.x)];
}

template <uint32_t WORDS> DEVICE part<WORDS> *stored_part(const extraction_view *view, uint32_t plane) {
  return (part<WORDS> *)view->planes + ((size_t)blockIdx.x * WALKER_PLANES + plane) * blockDim.x + threadIdx.x;
}

/* A word at a time, and with the whole warp, so that this rare path takes no registers from the common one. */
WALKER void carry_into_high_planes(walker<WORDS, SOLO> *w, const extraction_view *view, uint32_t word, uint32_t carry,
                                   uint32_t down) {
  uint32_t crowded = 0;
#pragma unroll 1
  for (uint32_t plane = FIRST_HIGH_PLANE; plane < WALKER_PLANES; plane++) {
    uint32_t *high = &stored_part<WORDS>(view, plane)->word[word];
    carry = ripple(high, carry, down);
    crowded |= *high;
  }
  w->plane[CROWDED_PLANE].word[word] = crowded;
}

WALKER void count_neighbors(walker<WORDS, SOLO> *w, const extraction_view *view, const part<WORDS> &up,
                            const part<WORDS> &down) {
  part<WORDS> carry;
  uint32_t carried_out = 0;
  EACH_WORD(i) {
    carry.word[i] = up.word[i] ^ down.word[i];
#pragma unroll
    for (uint32_t plane = 0; plane < LOW_PLANES; plane++)
      carry.word[i] = ripple(&w->plane[plane].word[i], carry.word[i], down.word[i]);
    carried_out |= carry.word[i];
  }
  if (!__any_sync(ALL_LANES, carried_out != 0)) return;
  EACH_WORD(i) carry_into_high_planes(w, view, i, carry.word[i], down.word[i]);
}

/* Returns the change in the set's weight. The first vertex to leave shares its ripple with the one that enters. A
   member's row holds no member but itself, so it serves to strike that one off. */
WALKER int32_t bring_in(walker<WORDS, SOLO> *w, const extraction_view *view, uint32_t vertex) {
  const part<WORDS> row = load_row(w, view, vertex), none = {};
  int32_t change = __ldg(view->weights + vertex);
  part<WORDS> leaving, &members = w->plane[MEMBER_PLANE];
  EACH_WORD(i) {
    leaving.word[i] = row.word[i] & members.word[i];
    members.word[i] = (members.word[i] & ~row.word[i]) | bit_of<WORDS>(i, vertex);
    w->plane[CLOSED_PLANE].word[i] |= members.word[i];
  }
  uint32_t left = one_of(w, leaving);
  if (left == NO_KEY) {
    count_neighbors(w, view, row, none);
    return change;
  }
  part<WORDS> gone = load_row(w, view, left);
  change -= __ldg(view->weights + left);
  count_neighbors(w, view, row, gone);
  while (SOLO ? __any_sync(ALL_LANES, any_without(leaving, gone)) : __syncthreads_or(any_without(leaving, gone))) {
    EACH_WORD(i) leaving.word[i] &= ~gone.word[i];
    left = one_of(w, leaving);
    gone = load_row(w, view, left);
    change -= __ldg(view->weights + left);
    count_neighbors(w, view, none, gone);
  }
  return change;
}

/* In ascending order. */
WALKER void write_members(walker<WORDS, SOLO> *w, uint16_t *cells, uint32_t stride) {
  part<WORDS> left = w->plane[MEMBER_PLANE];
  for (uint32_t size = 0, member = 0; size < stride && member != NO_KEY; size++) {
    part<WORDS> lowest;
    EACH_WORD(i) lowest.word[i] = left.word[i] & -left.word[i];
    member = one_of(w, lowest);
    EACH_WORD(i) left.word[i] &= ~bit_of<WORDS>(i, member);
    if (threadIdx.x == 0) cells[size] = (uint16_t)member;
  }
}

template <uint32_t WORDS, bool SOLO>
static __global__ void __launch_bounds__(MOST_WALKER_THREADS, SOLO ? 2 : 1)
    walk_kernel(const __grid_constant__ extraction_view view, const __grid_constant__ walk_order order) {
  const uint32_t number = blockIdx.x;
  walker<WORDS, SOLO> w = {};
#pragma unroll
  for (uint32_t plane = 0; plane < FIRST_HIGH_PLANE; plane++)
    if (order.first_step) w.plane[plane] = *stored_part<WORDS>(&view, plane);
  for (uint32_t plane = FIRST_HIGH_PLANE; !order.first_step && plane < WALKER_PLANES; plane++)
    *stored_part<WORDS>(&view, plane) = {};
  uint16_t *finds = view.finds + (size_t)number * order.finds * order.stride;
  for (uint32_t place = 0; threadIdx.x == 0 && place < order.finds; place++) finds[place * order.stride] = NO_VERTEX;
  /* Lane i of each warp knows the weight of the set in place i. */
  int32_t weight = order.first_step ? view.set_weights[number] : 0, heaviest = order.threshold;
  uint32_t random = walker_seed(&order, number);

  for (uint32_t steps = order.steps, phase = order.first_step % order.period; steps > 0; phase = 0) {
    if (phase == 0) EACH_WORD(i)
    w.plane[CLOSED_PLANE].word[i] =
        w.plane[MEMBER_PLANE].word[i] | absent_vertices(view.vertices, threadIdx.x * WORDS + i);
    for (const uint32_t until = steps - min(steps, order.period - phase); steps > until; steps--) {
      const uint32_t dice = roll_dice(&random), key = choose_entrant(&w, dice);
      if (weight > order.threshold && !entrant_is_free(key)) {
        const uint32_t place = find_place(weight, order.finds);
        if (weight > __shfl_sync(ALL_LANES, heaviest, (int)place)) {
          heaviest = lane_number() == place ? weight : heaviest;
          write_members(&w, finds + place * order.stride, order.stride);
        }
      }
      weight += bring_in(&w, &view, entrant(key, dice, view.vertices));
    }
  }

#pragma unroll
  for (uint32_t plane = 0; plane < FIRST_HIGH_PLANE; plane++) *stored_part<WORDS>(&view, plane) = w.plane[plane];
  if (threadIdx.x == 0) view.set_weights[number] = weight;
}

/* By the words that a thread has; the last is for several warps. */
static void (*const variants[])(extraction_view, walk_order) = {
    walk_kernel<1, true>, walk_kernel<2, true>, walk_kernel<3, true>, walk_kernel<WORDS_PER_THREAD, true>,
    walk_kernel<WORDS_PER_THREAD, false>};

cudaError_t load_walk(void) {
  for (auto kernel : variants) CUDA_TRY(load_kernel(kernel, 0));
  return cudaSuccess;
}

gcolor_status walk_gpu(backend *device, const extraction_view *view, const walk_order *order, stop_request,
                       gcolor_error *error) {
  assert(order->finds <= MOST_FINDS && order->finds * order->stride <= FIND_CELLS);
  const uint32_t variant = least(view->pitch / WARP - 1, WORDS_PER_THREAD);
  const uint32_t threads = greatest(WARP, view->pitch / WORDS_PER_THREAD);
  variants[variant]<<<view->walkers, threads, 0, ((gpu_backend *)device)->streams[MAIN_STREAM]>>>(*view, *order);
  return finish_launch(device, "walk", "collecting independent sets", error);
}

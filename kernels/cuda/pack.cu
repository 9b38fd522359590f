/* A block anneals one replica, with a thread for each proposer. The packing is in shared memory where it fits. */
#include "kernels/cuda/backend.cuh"
#include "kernels/cuda/warp.cuh"

/* A thread serves eight vertices, a byte of each changed row, with four counters of a byte in each of two words. A
   covered vertex counts where it is no neighbor, and is taken off again everywhere, so that no counter is negative. */
DEVICE void update_degrees(const extraction_view *view, const packing *p, uint32_t changes) {
  const uint8_t *matrix = (const uint8_t *)view->rows;
  for (uint32_t byte = threadIdx.x; byte < packing_row(view) / 8; byte += PROPOSERS)
    for (uint32_t first = 0; first < changes; first += UINT8_MAX) {
      uint32_t counters[2] = {}, covered = 0;
#pragma unroll 8
      for (uint32_t i = first; i < min(changes, first + UINT8_MAX); i++) {
        const uint32_t vertex = p->changed[i], is_covered = p->slot_of[vertex] != UNCOVERED;
        const uint32_t bits = __ldg(matrix + (vertex * view->pitch * 4 + byte)) ^ is_covered * UINT8_MAX;
        counters[0] += (bits & 15) * 0x204081 & 0x1010101;
        counters[1] += (bits >> 4) * 0x204081 & 0x1010101;
        covered += is_covered;
      }
      uint4 packed = ((uint4 *)p->degree)[byte];
      uint16_t degrees[8];
      memcpy(degrees, &packed, sizeof packed);
#pragma unroll
      for (uint32_t i = 0; i < 8; i++) degrees[i] += (counters[i / 4] >> i % 4 * 8 & UINT8_MAX) - covered;
      memcpy(&packed, degrees, sizeof packed);
      ((uint4 *)p->degree)[byte] = packed;
    }
}

template <uint32_t VICTIMS>
DEVICE void run_round(const extraction_view *view, const pack_order *order, const packing *p, uint32_t round,
                      uint32_t noise) {
  const uint32_t claim = proposer_claim(round, threadIdx.x);
  proposal move;
  const bool proposes = propose(p, order, VICTIMS, view->vertices, noise, threadIdx.x, &move);
  if (proposes) visit_claims(p, order, VICTIMS, &move, claim, true);
  if (!__syncthreads_or(proposes)) return;
  const bool wins = proposes && visit_claims(p, order, VICTIMS, &move, claim, false);
  if (threadIdx.x == 0) *p->changed_count = 0;
  __syncthreads();
  if (__syncthreads_or(wins && make_move(p, order, VICTIMS, &move))) {
    for (uint32_t v = threadIdx.x; v < view->vertices; v += PROPOSERS) release_orphan(p, v);
    __syncthreads();
  }
  if (!order->edge_price) return;
  update_degrees(view, p, *p->changed_count);
  __syncthreads();
}

DEVICE void copy_packing(const extraction_view *view, void *to, const void *from) {
  for (uint32_t i = threadIdx.x; i < packing_bytes(packing_row(view), view->slots) / sizeof(uint4); i += PROPOSERS)
    ((uint4 *)to)[i] = ((const uint4 *)from)[i];
  __syncthreads();
}

DEVICE void clear_packing(const extraction_view *view, const packing *p) {
  for (uint32_t slot = threadIdx.x; slot < p->slots; slot += PROPOSERS) p->size[slot] = 0;
  for (uint32_t v = threadIdx.x; v < packing_row(view); v += PROPOSERS) {
    p->slot_of[v] = UNCOVERED;
    p->degree[v] = v < view->vertices ? view->degrees[v] : 0;
  }
  if (threadIdx.x == 0) *p->uncovered = view->vertices;
}

DEVICE void add_outcome(const extraction_view *view, const pack_order *order, const packing *p, pack_outcome *outcome) {
  pack_outcome part = {};
  for (uint32_t slot = threadIdx.x; slot < p->slots; slot += PROPOSERS) {
    part.classes += p->size[slot] > 0;
    part.worth += p->pool.worth[p->size[slot]];
  }
  for (uint32_t v = threadIdx.x; order->edge_price && v < view->vertices; v += PROPOSERS)
    part.edge_ends += p->slot_of[v] == UNCOVERED ? p->degree[v] : 0;
  if (part.classes) atomicAdd(&outcome->classes, part.classes);
  if (part.worth) atomicAdd((unsigned long long *)&outcome->worth, (unsigned long long)part.worth);
  if (part.edge_ends) atomicAdd((unsigned long long *)&outcome->edge_ends, (unsigned long long)part.edge_ends);
  if (threadIdx.x == 0) outcome->uncovered = *p->uncovered;
}

template <uint32_t VICTIMS, bool IN_SHARED>
static __global__ void __launch_bounds__(PROPOSERS, 2)
    pack_kernel(const __grid_constant__ extraction_view view, const __grid_constant__ pack_order order) {
  extern __shared__ uint4 shared_packing[];
  const uint32_t replica = blockIdx.x, stream = step_noise(order.stream, replica);
  char *stored = stored_packing(&view, order.half, replica);
  void *memory = IN_SHARED ? (void *)shared_packing : stored;
  const packing p = carve_packing(memory, packing_row(&view), view.slots, view.pool);
  if (view.parents[replica] == FRESH_PACKING)
    clear_packing(&view, &p);
  else
    copy_packing(&view, memory, stored_packing(&view, !order.half, (uint32_t)view.parents[replica]));
  for (uint32_t i = threadIdx.x; i < p.slots + VERTEX_CLAIMS; i += PROPOSERS) p.claims[i] = 0;
  if (threadIdx.x == 0) view.outcomes[replica] = pack_outcome{};
  __syncthreads();
  for (uint32_t round = 0; round < order.rounds; round++)
    run_round<VICTIMS>(&view, &order, &p, round, step_noise(stream, round));
  add_outcome(&view, &order, &p, &view.outcomes[replica]);
  if (IN_SHARED) copy_packing(&view, stored, memory);
}

/* By whether it partitions, and whether the packing is in shared memory. */
static void (*const variants[2][2])(extraction_view,
                                    pack_order) = {{pack_kernel<FEW_VICTIMS, false>, pack_kernel<FEW_VICTIMS, true>},
                                                   {pack_kernel<MOST_VICTIMS, false>, pack_kernel<MOST_VICTIMS, true>}};

cudaError_t load_pack(size_t shared_limit) {
  for (int i = 0; i < 4; i++) CUDA_TRY(load_kernel(variants[i / 2][i % 2], shared_limit));
  return cudaSuccess;
}

gcolor_status pack_gpu(backend *device, const extraction_view *view, const pack_order *order, stop_request,
                       gcolor_error *error) {
  const size_t bytes = packing_bytes(packing_row(view), view->slots);
  const bool fits = bytes <= device->shared_limit;
  variants[order->partitions]
          [fits]<<<view->replicas, PROPOSERS, fits ? bytes : 0, ((gpu_backend *)device)->streams[MAIN_STREAM]>>>(
              *view, *order);
  return finish_launch(device, "pack", "packing independent sets", error);
}

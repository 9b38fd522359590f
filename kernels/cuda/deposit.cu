/* A block renews one row of one nest's pheromone, four cells to a thread. */
#include "kernels/cuda/warp.cuh"

enum { DEPOSIT_THREADS = 128, CELLS_PER_THREAD = 4 };

static __global__ void __launch_bounds__(DEPOSIT_THREADS) deposit_kernel(const __grid_constant__ colony_view view) {
  const nest_order nest = view.nests[blockIdx.x];
  if (!nest.deposits) return;
  const uint32_t vertex = blockIdx.y, row = (uint32_t)view.row;
  const uint32_t *adjacency = view.graph.bit_rows + vertex * (row / WARP);
  uint8_t *pheromone = nest_pheromone(&view, (int32_t)blockIdx.x) + (size_t)vertex * row;
  for (uint32_t first = threadIdx.x * CELLS_PER_THREAD; first < row; first += DEPOSIT_THREADS * CELLS_PER_THREAD) {
    uint32_t together[CELLS_PER_THREAD] = {};
#pragma unroll 4
    for (int32_t ant = nest.first_ant; ant < nest.first_ant + nest.ants; ant++) {
      const uint16_t *coloring = slot_coloring(&view, view.orders[ant].mother);
      const uint16_t color = coloring[vertex];
      const uint32_t share = color == UNCOLORED ? 0 : view.orders[ant].share;
      const ushort4 others = *(const ushort4 *)(coloring + first);
      together[0] += others.x == color ? share : 0;
      together[1] += others.y == color ? share : 0;
      together[2] += others.z == color ? share : 0;
      together[3] += others.w == color ? share : 0;
    }
#pragma unroll
    for (uint32_t i = 0; i < CELLS_PER_THREAD; i++) {
      const uint32_t u = first + i;
      const bool stays_zero = u >= (uint32_t)view.vertices || adjacency[u / WARP] >> u % WARP & 1;
      pheromone[u] = stays_zero ? 0 : next_pheromone(pheromone[u], together[i], (uint32_t)nest.persistence);
    }
  }
}

cudaError_t load_deposit(void) { return load_kernel(deposit_kernel, 0); }

cudaError_t launch_deposit(const colony_view *view, int32_t nests, cudaStream_t stream) {
  deposit_kernel<<<dim3((uint32_t)nests, (uint32_t)view->vertices), DEPOSIT_THREADS, 0, stream>>>(*view);
  return cudaGetLastError();
}

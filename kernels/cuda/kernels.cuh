/* The GPU's kernels, as the backend sees them. Launches return at once. */
#ifndef GCOLOR_KERNELS_CUDA_KERNELS_CUH
#define GCOLOR_KERNELS_CUDA_KERNELS_CUH

extern "C" {
#include "base/error.h"
#include "kernels/study.h"
}

#include <cuda_runtime.h>

/* Passes a failure up from a function that returns cudaError_t. */
#define CUDA_TRY(call)                                                                                                 \
  do {                                                                                                                 \
    const cudaError_t tried_cuda = (call);                                                                             \
    if (tried_cuda != cudaSuccess) return tried_cuda;                                                                  \
  } while (0)

/* `task` follows "while". */
gcolor_status cuda_status(cudaError_t result, const char *task, gcolor_error *error);

/* Fails for a card that is older than anything this gcolor was built for. */
gcolor_status check_card_age(const device_info *info, gcolor_error *error);

/* How a search is launched, with a block for each ant. Its arguments are the view, the launch's first place in the
   roster, and whether the ant's state is in shared memory; if not, it is in the scratch of the block's number. */
typedef struct {
  void (*kernel)(colony_view, int32_t, bool);
  uint32_t threads;
  size_t shared_bytes;
  bool in_shared;
} search_plan;

/* Each `load` brings a file's kernels onto the device and lets them use all of its shared memory. */

cudaError_t load_deposit(void);
cudaError_t launch_deposit(const colony_view *view, int32_t nests, cudaStream_t stream);

cudaError_t load_build(int32_t lanes, placement place); /* one variant; those with malloc once the heap has its size */
cudaError_t launch_build(const colony_view *view, const colony_shape *shape, int32_t first_ant, int32_t ants,
                         cudaStream_t stream);

cudaError_t load_tabu(size_t shared_limit); /* also runs partial */
search_plan plan_tabu(int32_t vertices, int32_t colors, int32_t count_bits, size_t shared_limit);

cudaError_t load_evict(size_t shared_limit);
cudaError_t let_evict_join_tables(bool tables);
search_plan plan_evict(int32_t vertices, int32_t colors, size_t shared_limit);

cudaError_t load_dense_evict(size_t shared_limit);
cudaError_t load_greedy(size_t shared_limit);
cudaError_t load_parallel_evict(size_t shared_limit);
cudaError_t load_walk(void);
cudaError_t load_pack(size_t shared_limit);
cudaError_t load_capacitated(size_t shared_limit);

/* Loads a kernel, and lets it ask at launch for all the shared memory that it does not declare. */
template <typename Kernel> static cudaError_t load_kernel(Kernel kernel, size_t shared_limit) {
  cudaFuncAttributes attributes;
  CUDA_TRY(cudaFuncGetAttributes(&attributes, kernel));
  if (shared_limit <= attributes.sharedSizeBytes) return cudaSuccess;
  return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                              (int)(shared_limit - attributes.sharedSizeBytes));
}

#endif

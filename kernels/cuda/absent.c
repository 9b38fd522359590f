/* Takes the place of this folder's CUDA files in a build without nvcc. */
#include "base/error.h"
#include "kernels/study.h"

static gcolor_status no_cuda(gcolor_error *error) {
  return FAIL(error, GCOLOR_DEVICE_FAILED, "no usable GPU: this gcolor was built without CUDA");
}

gcolor_status gpu_count(int *count, gcolor_error *error) {
  *count = 0;
  return no_cuda(error);
}

gcolor_status gpu_describe(int device, device_info *info, gcolor_error *error) {
  (void)device, (void)info;
  return no_cuda(error);
}

gcolor_status open_gpu_backend(const backend *setup, backend **opened, gcolor_error *error) {
  (void)setup, (void)opened;
  return no_cuda(error);
}

gcolor_status time_malloc_on_gpu(backend *device, const heap_request *request, int32_t ants, heap_trial *trial,
                                 gcolor_error *error) {
  (void)device, (void)request, (void)ants, (void)trial;
  return no_cuda(error);
}

gcolor_status time_heap_setup(backend *device, size_t heap_bytes, double *seconds, gcolor_error *error) {
  (void)device, (void)heap_bytes;
  *seconds = 0;
  return no_cuda(error);
}

gcolor_status time_slab_setup(size_t bytes, double *seconds, gcolor_error *error) {
  (void)bytes;
  *seconds = 0;
  return no_cuda(error);
}

gcolor_status count_heap_capacity(backend *device, const heap_request *request, size_t heap_bytes, stop_request stop,
                                  int32_t *served, gcolor_error *error) {
  (void)device, (void)request, (void)heap_bytes, (void)stop;
  *served = 0;
  return no_cuda(error);
}

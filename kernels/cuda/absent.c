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

const study_calls gpu_study = {0};

/* gcolor devices: lists what can run the colony. */
#include "cli/command.h"
#include "kernels/device.h"
#include "output/units.h"

static void print_gpu(int device) {
  device_info gpu;
  gcolor_error error;
  if (gpu_describe(device, &gpu, &error) != GCOLOR_OK) {
    printf("gpu %d  unusable: %s\n", device, error.message);
    return;
  }
  printf("gpu %d  %s: sm_%d, %d multiprocessors, %s\n", device, gpu.name, gpu.capability, gpu.processors,
         format_bytes(gpu.memory_bytes).text);
  printf("       %s of shared memory a block, driver for CUDA %d.%d\n", format_bytes(gpu.shared_memory_bytes).text,
         gpu.driver_version / 1000, gpu.driver_version % 1000 / 10);
  if (!gpu.has_machine_code)
    printf("       this build has no machine code for it; 'make ARCH=%d' spares the driver's slow compile\n",
           gpu.capability);
}

static gcolor_status run_devices(invocation *call, gcolor_error *error) {
  (void)call;
  int count = 0;
  if (gpu_count(&count, error) != GCOLOR_OK) {
    printf("gpu    none: %s\n", error->message);
    count = 0;
  }
  for (int device = 0; device < count; device++) print_gpu(device);

  device_info cpu;
  cpu_describe(&cpu);
  printf("cpu    %s: %d core%s, %s\n", cpu.name, cpu.processors, plural(cpu.processors),
         format_bytes(cpu.memory_bytes).text);
  return GCOLOR_OK;
}

const command devices_command = {
    .name = "devices",
    .operands = "",
    .summary = "list the GPUs and the CPU that can run the colony",
    .details = "A GPU's number is what --device takes. Where no GPU is usable, the list says why.\n",
    .examples = "gcolor devices\n"
                "List what this machine has.\n"
                "CUDA_VISIBLE_DEVICES=2,3 gcolor devices\n"
                "Show how two of the GPUs are numbered when the others are hidden.\n",
    .run = run_devices,
};

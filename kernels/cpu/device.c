#include "kernels/device.h"

#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void read_model_name(char *name, size_t size) {
  FILE *cpuinfo = fopen("/proc/cpuinfo", "re");
  if (!cpuinfo) return;
  char line[512], model[256];
  while (fgets(line, sizeof line, cpuinfo))
    if (sscanf(line, "model name : %255[^\n]", model) == 1) {
      (void)snprintf(name, size, "%s", model);
      break;
    }
  (void)fclose(cpuinfo);
}

void cpu_describe(device_info *info) {
  *info = (device_info){.name = "CPU",
                        .processors = omp_get_num_procs(),
                        .has_machine_code = true,
                        .memory_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE)};
  read_model_name(info->name, sizeof info->name);
}

/* The CPU as a device. A core runs one ant at a time, so workspaces and search state belong to cores. */
#include "base/arrays.h"
#include "base/memory.h"
#include "base/tuning.h"
#include "kernels/cpu/kernels.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static char model_name[256] = "CPU";

static void read_model_name(void) {
  FILE *cpuinfo = fopen("/proc/cpuinfo", "re");
  if (!cpuinfo) return;
  char line[512];
  while (fgets(line, sizeof line, cpuinfo))
    if (sscanf(line, "model name : %255[^\n]", model_name) == 1) break;
  (void)fclose(cpuinfo);
}

void cpu_describe(device_info *info) {
  *info = (device_info){.processors = available_cores(),
                        .has_machine_code = true,
                        .memory_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE)};
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  (void)pthread_once(&once, read_model_name);
  (void)snprintf(info->name, sizeof info->name, "%s", model_name);
}

static gcolor_status bytes_free(backend *self, size_t *bytes, gcolor_error *error) {
  (void)self, (void)error;
  *bytes = (size_t)memory_bytes();
  return GCOLOR_OK;
}

static gcolor_status allocate(backend *self, slab *memory, gcolor_error *error) {
  const double began = clock_seconds();
  /* Mapped pages are aligned, read as zero, and cost nothing until they are used. */
  void *base = mmap(NULL, memory->used, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (base == MAP_FAILED)
    return FAIL(error, GCOLOR_NO_MEMORY, "out of memory for a slab of %zu bytes; try fewer --threads", memory->used);
  if (memory->used >= BYTES_WORTH_HUGE_PAGES) (void)madvise(base, memory->used, MADV_HUGEPAGE); /* as in new_array */
  self->report->slab_bytes = memory->used;
  self->report->seconds.allocate += clock_seconds() - began;
  *memory = (slab){.base = base};
  return GCOLOR_OK;
}

static void release(backend *self, slab *memory) {
  (void)self;
  if (memory->base) (void)munmap(memory->base, memory->used);
}

static gcolor_status copy(backend *self, void *to, const void *from, size_t bytes, gcolor_error *error) {
  (void)self, (void)error;
  memcpy(to, from, bytes);
  return GCOLOR_OK;
}

static void close_backend(backend *self) { free(self); }

static int32_t ants_to_fill(const backend *self, const colony_shape *shape, int32_t search, int32_t colors,
                            int32_t count_bits) {
  (void)search, (void)colors, (void)count_bits;
  const int32_t cores = self->report->jobs;
  return shape->builds ? larger(FEWEST_CPU_ANTS, ANTS_PER_CORE * cores) : cores;
}

static slab_needs colony_needs(const backend *self, const colony_shape *shape) {
  const int32_t vertices = shape->graph->vertices;
  return (slab_needs){.graph_forms = shape->builds || shape->tables ? FORM_BYTE_ROWS : 0,
                      .workspaces = (size_t)self->report->jobs,
                      .scratches = (size_t)self->report->jobs,
                      .table_bytes = shape->tables ? tabu_scratch_bytes(vertices, shape->colors) : 0,
                      .evict_bytes = shape->evicts ? evict_scratch_bytes(vertices, shape->colors) : 0};
}

static const backend_calls calls = {bytes_free,
                                    allocate,
                                    release,
                                    copy,
                                    close_backend,
                                    NULL,
                                    NULL,
                                    ants_to_fill,
                                    colony_needs,
                                    NULL,
                                    generation_cpu,
                                    greedy_cpu,
                                    parallel_evict_cpu,
                                    dense_evict_cpu,
                                    walk_cpu,
                                    pack_cpu,
                                    capacitated_cpu};

gcolor_status open_cpu_backend(const backend *setup, backend **opened, gcolor_error *error) {
  backend *cpu = *opened = malloc(sizeof *cpu);
  if (!cpu) return OUT_OF_MEMORY(error, "starting the backend");
  *cpu = *setup;
  cpu->calls = &calls;
  cpu_describe(&cpu->info);
  setup->report->on_gpu = false;
  /* The ants follow the cores that were asked for, so that threads which cannot start change no coloring. */
  const int32_t jobs = setup->report->jobs = usable_cores(setup->options->jobs), threads = summon_workers(jobs);
  if (threads < jobs)
    backend_note(cpu, "the limits of this process leave room for only %d of %d threads", threads, jobs);
  (void)snprintf(setup->report->device, sizeof setup->report->device, "%s", cpu->info.name);
  return GCOLOR_OK;
}

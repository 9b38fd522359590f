/* The walkers and the packer alone, on a full GPU if there is one, and otherwise on all cores. Usage: extraction GRAPH
   SIZE, where SIZE is that of the sets to collect: the graph's largest, or one less. */
#include "base/tuning.h"
#include "tests/support/extraction_trial.h"

#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 5, STEPS = 20000, ROUNDS = 2000 };

static double lesser(double a, double b) { return a < b ? a : b; }

static void time_packer(extraction_trial *run, walk_order walked, uint32_t smallest) {
  pack_order order = extraction_trial_pool(run, walked, smallest);
  order.rounds = ROUNDS;
  order.temperature = ONE_COLOR / 256;
  double fastest = 1e9;
  for (uint32_t slice = 0; slice < REPEATS; slice++) {
    run->run.report.seconds.search = 0;
    extraction_trial_pack(run, &order, slice);
    fastest = lesser(fastest, run->run.report.seconds.search);
  }
  printf("%s: %u replicas %s %u sets, %.1f microseconds a round, %.0f million tries a second\n", run->run.report.device,
         run->view.replicas, smallest == 1 ? "partition with" : "pack", order.sets, fastest / order.rounds * 1e6,
         (double)(run->view.replicas * PROPOSERS * (order.partitions ? FOCUSED_TRIES : 1)) * order.rounds / fastest /
             1e6);
}

int main(int argc, char **argv) {
  gcolor_graph *graph = NULL;
  gcolor_error error = {"usage: extraction GRAPH SIZE"};
  const uint32_t size = argc == 3 ? (uint32_t)strtoul(argv[2], NULL, 10) : 0;
  if (size < 3 || size > 1000 || gcolor_graph_read(argv[1], NULL, &graph, &error) != GCOLOR_OK ||
      graph->vertices > EXTRACT_MAX_VERTICES) {
    (void)fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
  }
  trial probe = {0};
  const bool on_gpu = trial_has_gpu();
  trial_open_device(&probe, on_gpu, 0);
  const uint32_t processors = (uint32_t)probe.device->info.processors;
  probe.device->calls->close(probe.device);
  extraction_trial *run = extraction_trial_open(on_gpu, 0, graph, WALKERS_PER_PROCESSOR * processors,
                                                (on_gpu ? REPLICAS_PER_PROCESSOR : 1) * processors,
                                                (uint32_t)padded(3 * graph->vertices / (int32_t)size));
  walk_order order = {.steps = STEPS,
                      .period = SHORTEST_PERIOD,
                      .threshold = 1000 * (int32_t)size,
                      .finds = FEWEST_FINDS,
                      .stride = size + 2};
  double fastest = 1e9;
  uint32_t sets = 0;
  for (; order.stream < REPEATS; order.stream++) {
    run->run.report.seconds.search = 0;
    sets = extraction_trial_walk(run, order);
    fastest = lesser(fastest, run->run.report.seconds.search);
  }
  printf("%s: %u walkers, %.0f million moves a second\n", run->run.report.device, run->view.walkers,
         (double)run->view.walkers * (double)STEPS / fastest / 1e6);
  if (sets > 0) {
    time_packer(run, order, size - 1);
    time_packer(run, order, 1);
  }
  extraction_trial_close(run);
  gcolor_graph_destroy(graph);
  return EXIT_SUCCESS;
}

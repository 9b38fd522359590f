#include "tests/support/extraction_trial.h"

#include <stdlib.h>

static void copy(const extraction_trial *run, void *to, const void *from, size_t bytes) {
  gcolor_error error;
  trial_require(run->run.device->calls->copy(run->run.device, to, from, bytes, &error) == GCOLOR_OK, error.message);
}

extraction_trial *extraction_trial_open(bool on_gpu, size_t shared_limit, const gcolor_graph *graph, uint32_t walkers,
                                        uint32_t replicas, uint32_t slots) {
  const uint32_t vertices = (uint32_t)graph->vertices;
  extraction_trial *run = trial_zeroed(1, sizeof *run);
  trial_open_device(&run->run, on_gpu, shared_limit);
  run->view = (extraction_view){.vertices = vertices, .walkers = walkers, .replicas = replicas, .slots = slots};
  run->weights = trial_zeroed(vertices, sizeof *run->weights);
  run->finds = trial_zeroed(walkers, FIND_CELLS * sizeof *run->finds);
  run->outcomes = trial_zeroed(replicas, sizeof *run->outcomes);
  run->packing_copy = trial_zeroed(1, packing_bytes(packing_row(&run->view), slots));
  int32_t *all = trial_zeroed(vertices, sizeof *all);
  uint16_t *degrees = trial_zeroed(vertices, sizeof *degrees);
  for (uint32_t v = 0; v < vertices; v++) {
    all[v] = (int32_t)v;
    run->weights[v] = 1000 + (int32_t)(step_noise(1, v) % 32);
  }
  gcolor_error error;
  trial_require(extraction_slab_create(run->run.device, &run->memory, &run->view, &error) == GCOLOR_OK &&
                    upload_subgraph(run->run.device, graph, all, vertices, &run->view, degrees, &error) == GCOLOR_OK,
                error.message);
  copy(run, run->view.weights, run->weights, vertices * sizeof *run->weights);
  free(all);
  free(degrees);
  return run;
}

void extraction_trial_close(extraction_trial *run) {
  run->run.device->calls->release(run->run.device, &run->memory);
  run->run.device->calls->close(run->run.device);
  free(run->weights);
  free(run->finds);
  free(run->outcomes);
  free(run->packing_copy);
  free(run);
}

uint32_t extraction_trial_walk(extraction_trial *run, walk_order order) {
  backend *device = run->run.device;
  gcolor_error error;
  trial_require(device->calls->run_walkers(device, &run->view, &order, run->run.stop, &error) == GCOLOR_OK,
                error.message);
  const size_t cells = (size_t)run->view.walkers * order.finds * order.stride;
  copy(run, run->finds, run->view.finds, cells * sizeof *run->finds);
  uint32_t sets = 0;
  for (size_t i = 0; i < cells; i++)
    if (i % order.stride == 0)
      sets += run->finds[i] != NO_VERTEX;
    else if (run->finds[i - 1] == NO_VERTEX)
      run->finds[i] = NO_VERTEX;
  return sets;
}

pack_order extraction_trial_pool(extraction_trial *run, walk_order walked, uint32_t smallest) {
  const bool partitions = smallest == 1;
  const size_t places = (size_t)run->view.walkers * walked.finds;
  pack_order order = {.rounds = 40,
                      .set_words = walked.stride / 4 + 1,
                      .octaves = 3,
                      .smallest_class = smallest,
                      .partitions = partitions,
                      .edge_price = partitions ? 0 : 50,
                      .pair_price = partitions ? 0 : 50 * 128,
                      .temperature = ONE_COLOR / 16};
  const size_t stride = 4 * (size_t)order.set_words;
  uint16_t *cells = trial_zeroed(places, stride * sizeof *cells);
  memset(cells, UINT8_MAX, places * stride * sizeof *cells);
  for (const uint16_t *set = run->finds; set < run->finds + places * walked.stride; set += walked.stride)
    if (*set != NO_VERTEX) memcpy(cells + order.sets++ * stride, set, walked.stride * sizeof *cells);
  gcolor_error error;
  trial_require(upload_pool(run->run.device, &run->view, &order, cells, walked.stride * 2 / 3, &error) == GCOLOR_OK,
                error.message);
  free(cells);
  for (uint32_t size = 1; size <= walked.stride; size++)
    run->worth[size] =
        (int32_t)(partitions ? size * size : size + 1) * (ONE_COLOR / 32) - (int32_t)smallest * (ONE_COLOR / 32);
  copy(run, run->view.pool.worth, run->worth, sizeof run->worth);
  return order;
}

void extraction_trial_pack(extraction_trial *run, pack_order *order, uint32_t slice) {
  backend *device = run->run.device;
  const uint32_t replicas = run->view.replicas;
  int32_t *parents = trial_zeroed(replicas, sizeof *parents);
  for (uint32_t i = 0; i < replicas; i++) parents[i] = slice == 0 ? FRESH_PACKING : (int32_t)((i + 1) % replicas);
  copy(run, run->view.parents, parents, replicas * sizeof *parents);
  free(parents);
  order->stream = slice;
  order->half = slice % 2;
  gcolor_error error;
  trial_require(device->calls->run_packers(device, &run->view, order, run->run.stop, &error) == GCOLOR_OK,
                error.message);
  copy(run, run->outcomes, run->view.outcomes, replicas * sizeof *run->outcomes);
}

packing extraction_trial_packing(extraction_trial *run, const pack_order *order, uint32_t replica) {
  const uint32_t row = packing_row(&run->view), slots = run->view.slots;
  copy(run, run->packing_copy, stored_packing(&run->view, order->half, replica), packing_bytes(row, slots));
  return carve_packing(run->packing_copy, row, slots, (packed_pool){.worth = run->worth});
}

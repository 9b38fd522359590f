#include "tests/support/capacitated_trial.h"

#include "base/arrays.h"
#include "tests/support/graphs.h"

static void draw_weights(capacitated_trial *run) {
  const gcolor_graph *graph = run->graph;
  run->weights = trial_zeroed(2 * (size_t)graph->edges + 1, sizeof *run->weights);
  for (int32_t v = 0; v < graph->vertices; v++)
    for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) {
      const int32_t u = graph->neighbors[i];
      const uint32_t noise = step_noise((uint32_t)larger(u, v), (uint32_t)smaller(u, v));
      run->weights[i] = 1 + (int32_t)(noise % (uint32_t)run->given.heaviest);
    }
}

/* Vertex v may always take class v modulo the colors. */
static void draw_lists(capacitated_trial *run, uint64_t *state) {
  const uint32_t vertices = (uint32_t)run->given.vertices, colors = (uint32_t)run->given.colors;
  const uint32_t pitch = capacitated_pitch(vertices);
  run->forbidden = trial_zeroed((size_t)pitch * colors / 32 + 1, sizeof *run->forbidden);
  for (uint32_t v = 0; v < vertices; v++)
    for (uint32_t color = 0, cell = v; color < colors; color++, cell += pitch)
      if (color != v % colors && test_random(state, 4) < v % 5) run->forbidden[cell / 32] |= 1U << cell % 32;
}

static capacitated_order order_of(uint32_t ant, int32_t mean, uint32_t work) {
  const load_window windows[] = {
      {mean, mean + 1}, {0, MOST_TOTAL_SIZE}, {0, mean + mean / 8 + 1}, {mean / 2, 2 * mean}, {mean + 1, mean + 1}};
  const uint32_t prices[] = {40960, 1, 3000, HIGHEST_PRICE};
  return (capacitated_order){.stream = random_stream(5, 0, ant),
                             .work = work,
                             .window = windows[ant % 5],
                             .enough = ant % 7 == 6 ? 40 : 0,
                             .price = prices[ant % 4],
                             .least_price = prices[ant % 4] / 2 + 1,
                             .spread = (uint8_t[]){5, 0, 255}[ant % 3],
                             .slope = (uint8_t[]){5, 40}[ant % 2],
                             .swaps = ant % 6 != 5};
}

capacitated_trial capacitated_trial_open(capacitated_case given) {
  const size_t vertices = (size_t)given.vertices;
  uint64_t state = vertices;
  capacitated_trial run = {.given = given,
                           .graph = test_graph_random(given.vertices, given.percent, 1),
                           .sizes = trial_zeroed(vertices, sizeof *run.sizes),
                           .orders = trial_zeroed(given.ants, sizeof *run.orders),
                           .outcomes = trial_zeroed(given.ants, sizeof *run.outcomes),
                           .colorings = trial_zeroed(given.ants * vertices, sizeof *run.colorings),
                           .records = trial_zeroed(given.ants * vertices, sizeof *run.records)};
  trial_require(graph_make_lists(run.graph, NULL) == GCOLOR_OK, "out of memory");
  if (given.heaviest) draw_weights(&run);
  if (given.has_lists) draw_lists(&run, &state);
  int32_t total = 0;
  for (size_t v = 0; v < vertices; v++)
    total += run.sizes[v] = given.largest == 1 ? 1 : (int32_t)test_random(&state, (uint32_t)given.largest + 1);
  for (uint32_t ant = 0; ant < given.ants; ant++) {
    run.orders[ant] = order_of(ant, total / given.colors, given.work);
    for (size_t v = 0; v < vertices; v++)
      run.colorings[ant * vertices + v] =
          (uint16_t)((given.has_lists ? v : test_random(&state, UINT16_MAX)) % (uint32_t)given.colors);
  }
  return run;
}

static void copy(backend *device, void *to, const void *from, size_t bytes) {
  gcolor_error error;
  trial_require(device->calls->copy(device, to, from, bytes, &error) == GCOLOR_OK, error.message);
}

void capacitated_trial_run(capacitated_trial *run, bool on_gpu, size_t shared_limit) {
  const capacitated_input input = {run->graph, run->weights, run->sizes, run->given.colors, run->forbidden};
  const uint32_t ants = run->given.ants;
  const size_t bytes = ants * (size_t)run->given.vertices * sizeof *run->colorings;
  trial base = {0};
  trial_open_device(&base, on_gpu, shared_limit);
  backend *device = base.device;
  slab memory;
  capacitated_view view;
  gcolor_error error;
  trial_require(capacitated_slab_create(device, &input, ants, least(ants, processors_of(device)), &memory, &view,
                                        &error) == GCOLOR_OK,
                error.message);
  copy(device, view.orders, run->orders, ants * sizeof *run->orders);
  copy(device, view.colorings, run->colorings, bytes);
  trial_require(device->calls->run_capacitated(device, &view, base.stop, &error) == GCOLOR_OK, error.message);
  copy(device, run->outcomes, view.outcomes, ants * sizeof *run->outcomes);
  copy(device, run->colorings, view.colorings, bytes);
  copy(device, run->records, view.records, bytes);
  device->calls->release(device, &memory);
  device->calls->close(device);
}

void capacitated_trial_close(capacitated_trial *run) {
  gcolor_graph_destroy(run->graph);
  free(run->weights);
  free(run->sizes);
  free(run->forbidden);
  free(run->orders);
  free(run->outcomes);
  free(run->colorings);
  free(run->records);
}

bool capacitated_trials_agree(const capacitated_trial *a, const capacitated_trial *b) {
  const size_t bytes = a->given.ants * (size_t)a->given.vertices * sizeof *a->colorings;
  return memcmp(a->outcomes, b->outcomes, a->given.ants * sizeof *a->outcomes) == 0 &&
         memcmp(a->colorings, b->colorings, bytes) == 0 && memcmp(a->records, b->records, bytes) == 0;
}

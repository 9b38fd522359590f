#include "base/arrays.h"
#include "kernels/backend.h"

/* The CPU reads the host's own arrays. */
static const void *take_input(const backend *device, slab *from, const void *on_host, size_t words) {
  return device->report->on_gpu && on_host ? slab_take(from, words, sizeof(uint32_t)) : on_host;
}

static gcolor_status upload_input(backend *device, const void *to, const void *on_host, size_t words,
                                  gcolor_error *error) {
  return to && to != on_host ? device->calls->copy(device, (void *)to, on_host, words * sizeof(uint32_t), error)
                             : GCOLOR_OK;
}

static size_t forbidden_words(const capacitated_view *view) { return ((size_t)view->colors * view->pitch + 31) / 32; }

static void lay_out(const backend *device, slab *from, capacitated_view *view) {
  const capacitated_input *host = &view->host;
  view->graph = slab_take_graph(from, host->graph, device->report->on_gpu ? FORM_OFFSETS | FORM_NEIGHBORS : 0);
  view->weights = take_input(device, from, host->weights, 2 * (size_t)host->graph->edges);
  view->sizes = take_input(device, from, host->sizes, view->vertices);
  view->forbidden = take_input(device, from, host->forbidden, forbidden_words(view));
  view->colorings = slab_take(from, view->ants, view->vertices * sizeof *view->colorings);
  view->records = slab_take(from, view->ants, view->vertices * sizeof *view->records);
  view->scratch =
      slab_take(from, view->scratches, capacitated_scratch_cells(view->vertices, view->colors) * sizeof *view->scratch);
  view->orders = slab_take(from, view->ants, sizeof *view->orders);
  view->outcomes = slab_take(from, view->ants, sizeof *view->outcomes);
}

static uint32_t most_weight_at_a_vertex(const capacitated_input *input) {
  const gcolor_graph *graph = input->graph;
  if (!input->weights) return (uint32_t)graph_max_degree(graph);
  int32_t heaviest = 0;
  for (int32_t v = 0; v < graph->vertices; v++) {
    int32_t weight = 0;
    for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) weight += input->weights[i];
    heaviest = larger(heaviest, weight);
  }
  return (uint32_t)heaviest;
}

gcolor_status capacitated_slab_create(backend *device, const capacitated_input *input, uint32_t ants,
                                      uint32_t scratches, slab *memory, capacitated_view *view, gcolor_error *error) {
  const gcolor_graph *graph = input->graph;
  *view = (capacitated_view){.host = *input,
                             .vertices = (uint32_t)graph->vertices,
                             .colors = (uint32_t)input->colors,
                             .pitch = capacitated_pitch((uint32_t)graph->vertices),
                             .heaviest = most_weight_at_a_vertex(input),
                             .largest = (uint32_t)highest_of(input->sizes, graph->vertices),
                             .ants = ants,
                             .scratches = scratches};
  assert(view->heaviest <= MOST_WEIGHT_AT_VERTEX && view->colors <= MOST_CLASSES);
  assert((uint64_t)view->pitch * view->colors <= MOST_CELLS);
  *memory = (slab){0};
  lay_out(device, memory, view);
  TRY(device->calls->allocate(device, memory, error));
  lay_out(device, memory, view);
  TRY(upload_graph(device, graph, &view->graph, error));
  TRY(upload_input(device, view->weights, input->weights, 2 * (size_t)graph->edges, error));
  TRY(upload_input(device, view->sizes, input->sizes, view->vertices, error));
  return upload_input(device, view->forbidden, input->forbidden, forbidden_words(view), error);
}

/* The engine for graphs too large for ants. It drops the smallest class of the best coloring, and evicts until every
   vertex has a color again. With one coloring it cannot also aim further, so it ignores the target. */
#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/search/engine.h"

typedef struct {
  engine base;
  slab memory;
  rounds_view view;
  uint64_t slices;
  uint32_t forget, fewest_uncolored;
} parallel_evict;

static gcolor_status adopt(engine *self, gcolor_error *error) {
  parallel_evict *search = (parallel_evict *)self;
  uint32_t *states = new_array(search->view.vertices, sizeof *states);
  if (!states) return OUT_OF_MEMORY(error, "keeping the best coloring");
  for (uint32_t v = 0; v < search->view.vertices; v++) states[v] = make_state(1, (uint32_t)self->goal.coloring[v]);
  const gcolor_status status = self->device->calls->copy(self->device, search->view.states, states,
                                                         search->view.vertices * sizeof *states, error);
  free(states);
  search->forget = 0;
  search->fewest_uncolored = UNKNOWN_COST;
  self->device->report->trying = self->goal.colors - 1;
  self->device->report->conflicts = 0;
  return status;
}

static gcolor_status create(engine *self, gcolor_error *error) {
  parallel_evict *search = (parallel_evict *)self;
  backend *device = self->device;
  search_report *report = device->report;
  const int32_t filling = report->on_gpu ? device->info.processors * EVICT_WARPS_PER_BLOCK : report->jobs;
  report->threads = device->options->threads ? device->options->threads : filling;
  report->ant_bytes = report->workspace_bytes = report->heap_bytes = 0;
  TRY(rounds_slab_create(device, self->goal.graph, (uint32_t)report->threads, &search->memory, &search->view, error));
  return adopt(self, error);
}

static gcolor_status step(engine *self, stop_request stop, int32_t *coloring, int32_t *colors, gcolor_error *error) {
  parallel_evict *search = (parallel_evict *)self;
  backend *device = self->device;
  const rounds_order order = {random_stream((uint64_t)device->options->seed, search->slices++, 0), ROUNDS_WORK,
                              (uint32_t)self->goal.colors - 1, ROUNDS_JITTER, search->forget};
  rounds_outcome outcome;
  TRY(device->calls->run_rounds(device, &search->view, &order, stop, &outcome, error));
  search->forget = outcome.heaviest > FORGET_ABOVE;
  search->fewest_uncolored = least(search->fewest_uncolored, outcome.cost);
  device->report->moves += outcome.moves;
  device->report->conflicts = (int32_t)search->fewest_uncolored;
  if (outcome.cost > 0) return GCOLOR_OK;
  TRY(device->calls->copy(device, coloring, search->view.states, search->view.vertices * sizeof *coloring, error));
  for (uint32_t v = 0; v < search->view.vertices; v++) coloring[v] = (int32_t)state_color((uint32_t)coloring[v]);
  *colors = (int32_t)order.colors;
  return GCOLOR_OK;
}

static void destroy(engine *self) { self->device->calls->release(self->device, &((parallel_evict *)self)->memory); }

const engine_calls parallel_evict_engine = {sizeof(parallel_evict), create, step, adopt, destroy, NULL, NULL};

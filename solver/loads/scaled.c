#include "solver/loads/scaled.h"

#include "base/arrays.h"
#include "base/tuning.h"

#include <math.h>

/* Rounding up adds less than 1 to each value, so half of each limit is kept for that. */
bool can_be_scaled(const class_problem *classes) {
  const gcolor_graph *graph = classes->conflicts;
  return classes->count <= MOST_CLASSES &&
         (int64_t)capacitated_pitch((uint32_t)graph->vertices) * classes->count <= MOST_CELLS &&
         graph->edges <= MOST_TOTAL_WEIGHT / 2 && graph_max_degree(graph) <= MOST_WEIGHT_AT_VERTEX / 2;
}

static int shift_to_fit(int64_t sum, int64_t limit) {
  int shift = 0;
  while (sum >> shift > limit / 2) shift++;
  return shift;
}

static int32_t *scaled_copy(const int32_t *values, int64_t count, int shift) {
  int32_t *copy = new_ints(count);
  for (int64_t i = 0; copy && i < count; i++) copy[i] = (int32_t)((values[i] + (INT64_C(1) << shift) - 1) >> shift);
  return copy;
}

static int weight_shift(const class_problem *classes) {
  const gcolor_graph *graph = classes->conflicts;
  int64_t ends = 0, heaviest = 0;
  for (int32_t v = 0; classes->weights && v < graph->vertices; v++) {
    int64_t weight = 0;
    for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) weight += classes->weights[i];
    ends += weight;
    if (weight > heaviest) heaviest = weight;
  }
  return larger(shift_to_fit(ends / 2, MOST_TOTAL_WEIGHT), shift_to_fit(heaviest, MOST_WEIGHT_AT_VERTEX));
}

static uint32_t *forbid_cells(const class_problem *classes) {
  const uint32_t pitch = capacitated_pitch((uint32_t)classes->posed->items);
  uint32_t *bits = new_array(((int64_t)pitch * classes->count + 31) / 32, sizeof *bits);
  for (int32_t item = 0; bits && item < classes->posed->items; item++) {
    int32_t listed = 0;
    allowed_colors(classes->posed, item, &listed);
    for (int32_t class = 0; listed > 0 && class < classes->count; class++) {
      const uint32_t cell = (uint32_t)class * pitch + (uint32_t)item;
      bits[cell / 32] |= (uint32_t)!class_is_allowed(classes, item, class) << cell % 32;
    }
  }
  return bits;
}

/* The clashes that remain are the light ones, so an average item out of place starts at a part of the lightest. */
static uint32_t guess_price(const capacitated_input *input) {
  int32_t lightest = input->weights && input->graph->edges > 0 ? INT32_MAX : 1;
  for (int64_t i = 0; input->weights && i < 2 * input->graph->edges; i++)
    lightest = smaller(lightest, input->weights[i]);
  int64_t total = 1;
  for (int32_t v = 0; v < input->graph->vertices; v++) total += input->sizes[v];
  const double price =
      FIRST_EXCESS_PRICE * (CLASH_COST << PRICE_BITS) * lightest * input->graph->vertices / (double)total;
  return (uint32_t)fmin(fmax(price, 1), HIGHEST_PRICE);
}

gcolor_status scaled_problem_create(const class_problem *classes, scaled_problem *scaled, gcolor_error *error) {
  const gcolor_graph *graph = classes->conflicts;
  *scaled = (scaled_problem){.weight_shift = weight_shift(classes),
                             .size_shift = shift_to_fit(classes->total_size, MOST_TOTAL_SIZE)};
  TRY(graph_make_lists(graph, error));
  const bool scales_weights = classes->weights && scaled->weight_shift > 0;
  if (scales_weights) scaled->weights = scaled_copy(classes->weights, 2 * graph->edges, scaled->weight_shift);
  scaled->sizes = scaled_copy(classes->sizes, graph->vertices, scaled->size_shift);
  if (has_lists(classes->posed)) scaled->forbidden = forbid_cells(classes);
  if ((scales_weights && !scaled->weights) || !scaled->sizes || (has_lists(classes->posed) && !scaled->forbidden))
    return OUT_OF_MEMORY(error, "starting the search");
  scaled->input = (capacitated_input){graph, scales_weights ? scaled->weights : classes->weights, scaled->sizes,
                                      classes->count, scaled->forbidden};
  scaled->first_price = guess_price(&scaled->input);
  return GCOLOR_OK;
}

void scaled_problem_destroy(scaled_problem *scaled) {
  free(scaled->weights);
  free(scaled->sizes);
  free(scaled->forbidden);
}

load_window scaled_window(const scaled_problem *scaled, const class_problem *classes, load_range range) {
  return (load_window){(int32_t)(range.least >> scaled->size_shift), range.most >= classes->total_size
                                                                         ? MOST_TOTAL_SIZE
                                                                         : (int32_t)(range.most >> scaled->size_shift)};
}

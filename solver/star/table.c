#include "solver/star/table.h"

#include "base/arrays.h"
#include "solver/star/tuning.h"

/* The work of visiting a neighbor's row, and of judging an edge. */
enum { ROW_WORK = 8, EDGE_WORK = 10 };

/* A short row is shorter than a full one, which tells them apart. */
static int32_t slots_for(const gcolor_graph *graph, int32_t v, int32_t colors) {
  return (int64_t)graph_degree(graph, v) * STAR_SLOTS_PER_NEIGHBOR >= colors ? colors : graph_degree(graph, v);
}

int64_t star_layout_bytes(const gcolor_graph *graph) {
  return 12 * (int64_t)graph->vertices + (graph->bits ? 24 : 16) * graph->edges;
}

int64_t star_table_bytes(const gcolor_graph *graph, int32_t colors) {
  int64_t bytes = 4 * (int64_t)graph->vertices + 10 * graph->edges;
  for (int32_t v = 0; v < graph->vertices; v++) {
    const int64_t slots = slots_for(graph, v, colors);
    bytes += slots * (slots == colors ? 10 : 14);
  }
  return bytes;
}

/* Edges are numbered at their lower ends. A vertex's lower neighbors come first in its list, and in that order. */
bool star_layout_create(const gcolor_graph *graph, int32_t colors, work_meter *meter, star_layout *layout) {
  const int32_t n = graph->vertices;
  *layout = (star_layout){graph, colors, new_array((int64_t)n + 1, sizeof *layout->first_slot),
                          new_ints(2 * graph->edges), new_ints(2 * graph->edges)};
  int32_t *numbered = new_ints(n), edge = 0;
  const bool ready =
      layout->first_slot && layout->ends && layout->edge_at && numbered && graph_make_lists(graph, NULL) == GCOLOR_OK;
  for (int32_t v = 0; ready && v < n && !poll_after(meter, 8 + 4 * (int64_t)graph_degree(graph, v)); v++) {
    layout->first_slot[v + 1] = layout->first_slot[v] + slots_for(graph, v, colors);
    for (int64_t i = graph->first[v] + numbered[v]; i < graph->first[v + 1]; i++, edge++) {
      const int32_t u = graph->neighbors[i];
      layout->ends[2 * (int64_t)edge] = v;
      layout->ends[2 * (int64_t)edge + 1] = u;
      layout->edge_at[i] = layout->edge_at[graph->first[u] + numbered[u]++] = edge;
    }
  }
  free(numbered);
  return ready && !meter->stopped;
}

void star_layout_destroy(star_layout *layout) {
  free(layout->first_slot);
  free(layout->ends);
  free(layout->edge_at);
}

bool star_table_create(const star_layout *layout, star_table *table) {
  const int64_t slots = layout->first_slot[layout->graph->vertices], edges = layout->graph->edges;
  *table = (star_table){.layout = layout,
                        .coloring = new_ints(layout->graph->vertices),
                        .slot_color = new_ints(slots),
                        .count = new_ints(slots),
                        .edge_sum = new_ints(slots),
                        .risk = new_array(slots, sizeof *table->risk),
                        .weight = new_array(edges, sizeof *table->weight),
                        .faulty = new_ints(edges),
                        .fault_place = new_ints(edges),
                        .changed = new_ints(3 * (int64_t)graph_max_degree(layout->graph))};
  return table->coloring && table->slot_color && table->count && table->edge_sum && table->risk && table->weight &&
         table->faulty && table->fault_place && table->changed;
}

void star_table_destroy(star_table *table) {
  free(table->coloring);
  free(table->slot_color);
  free(table->count);
  free(table->edge_sum);
  free(table->risk);
  free(table->weight);
  free(table->faulty);
  free(table->fault_place);
  free(table->changed);
}

static bool has_full_row(const star_layout *layout, int32_t v) {
  return layout->first_slot[v + 1] - layout->first_slot[v] == layout->colors;
}

/* A neighbor of v must have the color. In a short row, no other slot names it before the one that counts it. */
static inline int64_t slot_of(star_table *table, int32_t v, int32_t color) {
  const int64_t first = table->layout->first_slot[v];
  if (has_full_row(table->layout, v)) return first + color;
  int64_t slot = first;
  while (table->slot_color[slot] != color) slot++;
  table->work += ROW_WORK + slot - first;
  return slot;
}

static inline int64_t add_neighbor(star_table *table, int32_t v, int32_t color, int32_t edge) {
  const int64_t first = table->layout->first_slot[v], end = table->layout->first_slot[v + 1];
  int64_t slot = first + color;
  if (!has_full_row(table->layout, v)) {
    for (slot = first; slot < end && table->slot_color[slot] != color;) slot++;
    if (slot == end)
      for (slot = first; table->count[slot] > 0;) slot++;
    table->slot_color[slot] = color;
    table->work += ROW_WORK + end - first;
  }
  table->count[slot]++;
  table->edge_sum[slot] ^= edge;
  return slot;
}

/* Brings the edge's risks, and its place among the faults, up to date with the counts. */
static void judge(star_table *table, int32_t edge) {
  const int32_t u = table->layout->ends[2 * (int64_t)edge], v = table->layout->ends[2 * (int64_t)edge + 1];
  const int64_t at_u = slot_of(table, u, table->coloring[v]), at_v = slot_of(table, v, table->coloring[u]);
  const bool repeats_at_u = table->count[at_u] > 1, repeats_at_v = table->count[at_v] > 1;
  const bool is_alike = table->coloring[u] == table->coloring[v];
  table->risk[at_u] = (uint16_t)(table->weight[edge] * (repeats_at_v & !repeats_at_u & !is_alike));
  table->risk[at_v] = (uint16_t)(table->weight[edge] * (repeats_at_u & !repeats_at_v & !is_alike));
  table->work += EDGE_WORK;
  const int32_t place = table->fault_place[edge];
  if ((is_alike | (repeats_at_u & repeats_at_v)) == (place > 0)) return;
  if (place == 0) {
    table->faulty[table->faults++] = edge;
    table->fault_place[edge] = table->faults;
  } else {
    const int32_t last = table->faulty[place - 1] = table->faulty[--table->faults];
    table->fault_place[last] = place;
    table->fault_place[edge] = 0;
  }
}

void star_table_begin(star_table *table, const int32_t *coloring, int32_t colors, uint16_t first_weight) {
  for (int32_t v = 0; v < table->layout->graph->vertices; v++) table->coloring[v] = coloring[v] - 1;
  while (table->faults > 0) table->fault_place[table->faulty[--table->faults]] = 0;
  table->colors = colors;
  table->first_weight = first_weight;
  table->counted = table->weighed = 0;
  table->work += table->layout->graph->vertices;
}

static void count_neighbors(star_table *table, int32_t v) {
  const star_layout *layout = table->layout;
  const gcolor_graph *graph = layout->graph;
  const int64_t first = layout->first_slot[v], slots = layout->first_slot[v + 1] - first;
  fill_ints(table->count + first, slots, 0);
  fill_ints(table->edge_sum + first, slots, 0);
  memset(table->risk + first, 0, (size_t)slots * sizeof *table->risk);
  if (!has_full_row(layout, v)) fill_ints(table->slot_color + first, slots, 0);
  for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++)
    add_neighbor(table, v, table->coloring[graph->neighbors[i]], layout->edge_at[i]);
  table->work += 4 * ROW_WORK + slots + 2 * (int64_t)graph_degree(graph, v);
}

bool star_table_load(star_table *table, int64_t until) {
  const gcolor_graph *graph = table->layout->graph;
  while (table->counted < graph->vertices && table->work < until) count_neighbors(table, table->counted++);
  while (table->weighed < graph->edges && table->work < until) {
    table->weight[table->weighed] = table->first_weight;
    judge(table, table->weighed++);
  }
  return table->counted == graph->vertices && table->weighed == graph->edges;
}

/* A color that the neighbor sees already costs its risk there, and `own_risk` for the edge to that neighbor. */
static void add_row(star_table *table, int32_t neighbor, uint32_t own_risk, uint32_t *restrict prices) {
  const int64_t first = table->layout->first_slot[neighbor];
  const int32_t *restrict count = table->count + first, *restrict slot_color = table->slot_color + first;
  const uint16_t *restrict risk = table->risk + first;
  if (has_full_row(table->layout, neighbor)) {
    const int32_t colors = table->colors;
#pragma omp simd
    for (int32_t color = 0; color < colors; color++) prices[color] += risk[color] + (count[color] > 0 ? own_risk : 0);
    table->work += ROW_WORK + colors / 4;
    return;
  }
  const int32_t slots = graph_degree(table->layout->graph, neighbor);
  for (int32_t slot = 0; slot < slots; slot++)
    prices[slot_color[slot]] += risk[slot] + (count[slot] > 0 ? own_risk : 0);
  table->work += ROW_WORK + slots;
}

static uint32_t weight_if_faulty(const star_table *table, int32_t edge) {
  return table->fault_place[edge] > 0 ? table->weight[edge] : 0;
}

VECTORIZED void star_table_price(star_table *table, int32_t v, uint32_t *prices) {
  const gcolor_graph *graph = table->layout->graph;
  const int32_t own = table->coloring[v];
  uint32_t present = 0;
  memset(prices, 0, (size_t)table->colors * sizeof *prices);
  for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) {
    const int32_t u = graph->neighbors[i], theirs = table->coloring[u], edge = table->layout->edge_at[i];
    const uint32_t weight = table->weight[edge], before = prices[theirs];
    add_row(table, u, table->count[slot_of(table, v, theirs)] > 1 ? weight : 0, prices);
    prices[theirs] = before + weight;
    const int64_t slot = slot_of(table, u, own);
    present += weight_if_faulty(table, edge);
    if (table->count[slot] == 2 && theirs != own) present += weight_if_faulty(table, table->edge_sum[slot] ^ edge);
  }
  prices[own] = present;
}

/* Beyond v's own edges, only those change that gain or lose their one companion in a slot. */
void star_table_move(star_table *table, int32_t v, int32_t color) {
  const gcolor_graph *graph = table->layout->graph;
  const int32_t former = table->coloring[v], *edge_at = table->layout->edge_at;
  int32_t *changed = table->changed, changes = 0;
  table->coloring[v] = color;
  for (int64_t i = graph->first[v]; i < graph->first[v + 1]; i++) {
    const int64_t left = slot_of(table, graph->neighbors[i], former);
    table->edge_sum[left] ^= edge_at[i];
    table->risk[left] = 0;
    if (--table->count[left] == 1) changed[changes++] = table->edge_sum[left];
    const int64_t joined = add_neighbor(table, graph->neighbors[i], color, edge_at[i]);
    if (table->count[joined] == 2) changed[changes++] = table->edge_sum[joined] ^ edge_at[i];
    changed[changes++] = edge_at[i];
  }
  for (int32_t i = 0; i < changes; i++) judge(table, changed[i]);
}

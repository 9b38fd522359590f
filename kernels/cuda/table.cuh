/* The state of tabu and partial, and the ways in which it changes. tabu.cu decides what to change.

   One block runs one ant. Thread t serves the group of 32 vertices that starts at 32 t: it alone writes that group's
   cells and colors, and keeps the rest of their state in its registers. So a move needs no atomics, and with up to
   1,024 vertices the block is one warp, which needs no barriers either. */
#ifndef GCOLOR_KERNELS_CUDA_TABLE_CUH
#define GCOLOR_KERNELS_CUDA_TABLE_CUH

#include "kernels/cuda/planes.cuh"

enum { MOST_WARPS = TABLE_MAX_VERTICES / WARP / WARP };

/* One color, seen from one group of vertices. */
template <int BITS> struct alignas(BITS % 2 ? 4 : 8) cell {
  sliced<BITS> count; /* of neighbors with the color */
  uint32_t barred, member;
};

/* A ban packs the step at which it lifts, its color and its vertex into a word. */
enum { BAN_END_SHIFT = ITEM_BITS + TABLE_COLOR_BITS, BANS_PER_LANE = BAN_RING / WARP };
#define NO_BAN UINT32_MAX
static_assert((uint64_t)BAN_RING << BAN_END_SHIFT <= NO_BAN, "no ban may look like NO_BAN");

/* SOLO: the block is one warp, and its table is in shared memory. */
template <int BITS, bool SOLO> struct table_ant {
  static_assert(sizeof(cell<BITS>) == (BITS + 2) * sizeof(uint32_t), "table_footprint counts on this");
  cell<BITS> *cells; /* [color][group]; an odd pitch spreads a group's colors over all banks */
  /* This thread's cells. A thread without a group has one spare cell for all colors, which saves moves a branch. */
  cell<BITS> *own_cells;
  uint32_t own_pitch;
  uint16_t *coloring;
  const uint32_t *adjacency; /* [vertex][group] */
  uint32_t colors, groups, pitch;
  uint32_t tenure_spread, tenure_slope;
  uint32_t cost, best;
  bool refused; /* the last move that it chose */

  sliced<BITS> own;    /* what a vertex would gain by leaving: its conflicts or, in partial, one while uncolored */
  sliced<BITS> floor;  /* at most the least count among the colors that the vertex may take */
  uint32_t overflowed; /* only while the table is filled */
  uint32_t unsaved;    /* vertices whose color may differ from the child's */

  uint32_t bans[BANS_PER_LANE]; /* each warp holds the whole ring: place p is bans[p / 32] of lane p % 32 */
  uint32_t next_ban;
  uint32_t exchanges;
};

#define TABLE_ANT template <int BITS, bool SOLO> DEVICE

/* The least of each of two values. Also a barrier: what any thread did before it is visible to all after it. */
TABLE_ANT uint2 block_least_of_each(table_ant<BITS, SOLO> *ant, uint32_t first, uint32_t second) {
  if (SOLO) __syncwarp();
  uint2 values = {warp_least(first), warp_least(second)};
  if (SOLO) return values;
  /* Two buffers in turn, so that no warp can overwrite what a slower one has yet to read. */
  __shared__ uint2 buffers[2][MOST_WARPS];
  uint2 *of_warps = buffers[ant->exchanges++ % 2];
  if (lane_number() == 0) of_warps[threadIdx.x / WARP] = values;
  __syncthreads();
  values = of_warps[min(lane_number(), blockDim.x / WARP - 1)];
  return uint2{warp_least(values.x), warp_least(values.y)};
}

TABLE_ANT uint32_t block_least(table_ant<BITS, SOLO> *ant, uint32_t value) {
  if (!SOLO) return block_least_of_each(ant, value, value).x;
  __syncwarp();
  return warp_least(value);
}

TABLE_ANT bool block_any(const table_ant<BITS, SOLO> *, bool fact) {
  if (!SOLO) return __syncthreads_or(fact);
  __syncwarp();
  return __any_sync(ALL_LANES, fact);
}

TABLE_ANT uint32_t block_threads(const table_ant<BITS, SOLO> *) { return SOLO ? WARP : blockDim.x; }

TABLE_ANT bool has_group(const table_ant<BITS, SOLO> *ant) { return threadIdx.x < ant->groups; }

/* Zero in every thread but the one that serves the vertex. */
DEVICE uint32_t own_bit(uint32_t vertex) { return vertex / WARP == threadIdx.x ? 1U << vertex % WARP : 0; }

DEVICE uint32_t first_vertex_in(uint32_t mask) { return threadIdx.x * WARP + (uint32_t)__ffs((int)mask) - 1; }

TABLE_ANT cell<BITS> *own_cell(const table_ant<BITS, SOLO> *ant, uint32_t color) {
  assert(color < ant->colors);
  return ant->own_cells + color * ant->own_pitch;
}

TABLE_ANT uint32_t own_neighbors(const table_ant<BITS, SOLO> *ant, uint32_t vertex) {
  return has_group(ant) ? __ldg(ant->adjacency + (vertex * ant->groups + threadIdx.x)) : 0;
}

TABLE_ANT void lower_floors(table_ant<BITS, SOLO> *ant, const cell<BITS> *color) {
  copy_where(&ant->floor, where_less(&color->count, &ant->floor) & ~(color->barred | color->member), &color->count);
}

TABLE_ANT void set_color(table_ant<BITS, SOLO> *ant, uint32_t vertex, uint32_t color) {
  if (own_bit(vertex)) ant->coloring[vertex] = (uint16_t)color;
  ant->unsaved |= own_bit(vertex);
}

/* `join` and `leave` change a copy of a cell, so that a move can load both of its cells before it stores either. */

TABLE_ANT void join(table_ant<BITS, SOLO> *ant, cell<BITS> *color, uint32_t vertex, uint32_t neighbors, bool partial) {
  ant->overflowed |= increment(&color->count, neighbors);
  color->member |= own_bit(vertex);
  if (partial)
    ant->own.plane[0] &= ~own_bit(vertex);
  else
    copy_where(&ant->own, color->member, &color->count);
}

TABLE_ANT void leave(table_ant<BITS, SOLO> *ant, cell<BITS> *color, uint32_t vertex, uint32_t neighbors, bool partial) {
  decrement(&color->count, neighbors);
  color->member &= ~own_bit(vertex);
  if (partial)
    ant->own.plane[0] |= own_bit(vertex);
  else
    copy_where(&ant->own, color->member, &color->count);
  lower_floors(ant, color);
}

TABLE_ANT bool is_next_place(const table_ant<BITS, SOLO> *ant, uint32_t i) {
  return (ant->next_ban - lane_number()) % BAN_RING == i * WARP;
}

TABLE_ANT bool next_place_is_free(const table_ant<BITS, SOLO> *ant) {
  bool taken = false;
#pragma unroll
  for (uint32_t i = 0; i < BANS_PER_LANE; i++) taken |= is_next_place(ant, i) && ant->bans[i] != NO_BAN;
  return !__any_sync(ALL_LANES, taken);
}

/* The caller sets the cell's flag. */
TABLE_ANT void record_ban(table_ant<BITS, SOLO> *ant, uint32_t vertex, uint32_t color, uint32_t step, uint32_t noise) {
  const uint32_t end = (step + tenure(noise, ant->cost, ant->tenure_spread, ant->tenure_slope)) % BAN_RING;
  assert(vertex <= ITEM_MASK && color < ant->colors);
  const uint32_t ban = end << BAN_END_SHIFT | color << ITEM_BITS | vertex;
#pragma unroll
  for (uint32_t i = 0; i < BANS_PER_LANE; i++) ant->bans[i] = is_next_place(ant, i) ? ban : ant->bans[i];
  ant->next_ban++;
}

DEVICE uint32_t ban_clock(uint32_t step) { return step % BAN_RING << BAN_END_SHIFT; }

/* A ban that lifts after this step, with zero for its end; or, if there is none, a word with a later end. */
TABLE_ANT uint32_t due_ban(const table_ant<BITS, SOLO> *ant, uint32_t step) {
  uint32_t due = NO_BAN;
#pragma unroll
  for (int i = 0; i < BANS_PER_LANE; i++) due = min(due, ant->bans[i] ^ ban_clock(step));
  return warp_least(due);
}

TABLE_ANT void lift_bans(table_ant<BITS, SOLO> *ant, uint32_t due, uint32_t step) {
  while (due >> BAN_END_SHIFT == 0) {
    cell<BITS> *home = own_cell(ant, due >> ITEM_BITS), color = *home;
    const uint32_t bit = own_bit(due & ITEM_MASK);
#pragma unroll
    for (int i = 0; i < BANS_PER_LANE; i++)
      ant->bans[i] = ant->bans[i] == (due | ban_clock(step)) ? NO_BAN : ant->bans[i];
    due = due_ban(ant, step);
    home->barred = color.barred &= ~bit;
    lower_floors(ant, &color);
  }
}

TABLE_ANT void save_coloring(table_ant<BITS, SOLO> *ant, uint16_t *child) {
  for (; ant->unsaved; ant->unsaved &= ant->unsaved - 1)
    child[first_vertex_in(ant->unsaved)] = ant->coloring[first_vertex_in(ant->unsaved)];
}

#endif

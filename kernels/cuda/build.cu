/* The three builds, in one kernel that is specialized for the lanes of an ant and the place of its workspace. */
#include "kernels/cuda/lanes.cuh"

/* STRIDE ants are interleaved. */
template <int LANES, int STRIDE> struct builder {
  const colony_view *view;
  ant_order order;
  workspace arrays;
  uint32_t vertices, row;
  const uint8_t *pheromone; /* or null */
  const uint16_t *mother;
  uint16_t *child;
  uint32_t placed;
};

#define BUILDER template <int LANES, int STRIDE> DEVICE

/* What a step needs to know of four vertices, when another vertex joins a class. */
typedef struct {
  quad<uint32_t> open, trail;
  quad<uint16_t> conflicts, last_color;
  quad<uint8_t> pheromone;
  uint32_t adjacent; /* a bit each */
} vertex_quad;

/* A lane issues the loads for so many quads before it uses any. */
enum { BATCH = 4 };

BUILDER uint32_t next_noise(const builder<LANES, STRIDE> *b) { return build_noise(b->order.stream, b->placed); }

/* No vertex has the color that this returns for an uncolored one, so those are not loyal to each other. */
BUILDER uint32_t last_color(const builder<LANES, STRIDE> *b, uint32_t vertex) {
  return b->mother[vertex] == UNCOLORED ? MAX_COLORS : b->mother[vertex];
}

BUILDER size_t cell_of(const builder<LANES, STRIDE> *b, uint32_t color, uint32_t vertex) {
  return interleaved_cell(color * b->row + vertex, STRIDE);
}

BUILDER quad<uint8_t> pheromone_between(const builder<LANES, STRIDE> *b, uint32_t vertex, uint32_t first) {
  return b->pheromone ? load_quad<1>(b->pheromone + vertex * b->row, first) : quad<uint8_t>{};
}

BUILDER void place(builder<LANES, STRIDE> *b, uint32_t vertex, uint32_t color) {
  sync_lanes<LANES>();
  if (own_lane<LANES>() == 0) {
    b->child[vertex] = (uint16_t)color;
    cell_at<STRIDE>(b->arrays.open, vertex) = 0;
    atomicAdd(&cell_at<STRIDE>(b->arrays.sizes, color), 1);
  }
  b->placed++;
  sync_lanes<LANES>();
}

/* Returns the best key among the four. */
template <bool GROWING>
DEVICE uint32_t update_quad(vertex_quad *four, uint32_t first, const ant_order *order, uint32_t last, uint32_t noise) {
  uint32_t best = 0;
#pragma unroll
  for (uint32_t i = 0; i < QUAD; i++) {
    const uint32_t pull = attraction(four->pheromone.at[i], GROWING && four->last_color.at[i] == last, order->loyalty);
    const uint32_t adjacent = four->adjacent >> i & 1, was_open = four->open.at[i];
    const bool was_free = was_open && !four->conflicts.at[i];
    four->trail.at[i] += pull;
    four->conflicts.at[i] = (uint16_t)(four->conflicts.at[i] + adjacent);
    if (GROWING) {
      four->open.at[i] -= was_open ? attraction_mass(pull) : 0;
      best = max(best, was_free && !adjacent ? trail_key(four->trail.at[i], order->jitter, first + i, noise) : 0);
    } else {
      four->open.at[i] += was_free ? adjacent * SATURATION_STEP : 0;
      best = max(best, urgency_key(four->open.at[i], first + i, noise));
    }
  }
  return best;
}

/* Puts `vertex` in a class and updates that class's two rows. Returns the key of the next vertex: while GROWING the
   best one to follow it into the class, and otherwise the most urgent. */
template <bool GROWING, int LANES, int STRIDE>
DEVICE uint32_t add_to_class(builder<LANES, STRIDE> *b, uint32_t vertex, uint32_t color) {
  place(b, vertex, color);
  const uint32_t *adjacency = b->view->graph.bit_rows + vertex * (b->row / WARP);
  uint32_t *trail = b->arrays.trail + cell_of(b, color, 0);
  uint16_t *conflicts = b->arrays.conflicts + cell_of(b, color, 0);
  const uint32_t noise = next_noise(b), last = last_color(b, vertex);
  const bool lays_trail = GROWING || b->pheromone;
  uint32_t best = 0;
  for (uint32_t first = own_lane<LANES>() * QUAD; first < b->row; first += BATCH * LANES * QUAD) {
    vertex_quad seen[BATCH] = {};
#pragma unroll
    for (uint32_t i = 0, u = first; i < BATCH; i++, u += LANES * QUAD) {
      if (u >= b->row) continue;
      seen[i].open = load_quad<STRIDE>(b->arrays.open, u);
      seen[i].conflicts = load_quad<STRIDE>(conflicts, u);
      seen[i].adjacent = __ldg(adjacency + u / WARP);
      seen[i].pheromone = pheromone_between(b, vertex, u);
      if (lays_trail) seen[i].trail = load_quad<STRIDE>(trail, u);
      if (GROWING) seen[i].last_color = load_quad<1>(b->mother, u);
    }
#pragma unroll
    for (uint32_t i = 0, u = first; i < BATCH; i++, u += LANES * QUAD) {
      seen[i].adjacent >>= u % WARP;
      best = max(best, update_quad<GROWING>(&seen[i], u, &b->order, last, noise));
      if (u >= b->row) continue;
      store_quad<STRIDE>(b->arrays.open, u, seen[i].open);
      store_quad<STRIDE>(conflicts, u, seen[i].conflicts);
      if (lays_trail) store_quad<STRIDE>(trail, u, seen[i].trail);
    }
  }
  sync_lanes<LANES>();
  return greatest_of_lanes<LANES>(best);
}

/* Pheromone is symmetric, so a lane reads its vertices' columns and the warp reads along a row. */
BUILDER void measure_masses(const builder<LANES, STRIDE> *b) {
  sync_lanes<LANES>();
  for (uint32_t first = own_lane<LANES>() * QUAD; first < b->vertices; first += LANES * QUAD) {
    const quad<uint16_t> own_colors = load_quad<1>(b->mother, first);
    quad<uint32_t> masses = {{1, 1, 1, 1}};
#pragma unroll 16
    for (uint32_t u = 0; u < b->vertices; u++) {
      const quad<uint8_t> pheromone = pheromone_between(b, u, first);
      const uint32_t last = last_color(b, u);
#pragma unroll
      for (uint32_t i = 0; i < QUAD; i++)
        masses.at[i] += attraction_mass(attraction(pheromone.at[i], own_colors.at[i] == last, b->order.loyalty));
    }
#pragma unroll
    for (uint32_t i = 0; i < QUAD; i++)
      if (first + i < b->vertices) cell_at<STRIDE>(b->arrays.open, first + i) = masses.at[i];
  }
  sync_lanes<LANES>();
}

BUILDER uint32_t best_founder(const builder<LANES, STRIDE> *b) {
  const uint32_t noise = next_noise(b);
  uint32_t best = 0;
#pragma unroll BATCH
  for (uint32_t first = own_lane<LANES>() * QUAD; first < b->row; first += LANES * QUAD) {
    const quad<uint32_t> masses = load_quad<STRIDE>(b->arrays.open, first);
#pragma unroll
    for (uint32_t i = 0; i < QUAD; i++)
      best = max(best, masses.at[i] ? trail_key(masses.at[i], b->order.jitter, first + i, noise) : 0);
  }
  return greatest_of_lanes<LANES>(best);
}

BUILDER void grow_along_trails(builder<LANES, STRIDE> *b) {
  measure_masses(b);
  for (uint32_t color = 0; color < b->order.colors; color++)
    for (uint32_t key = best_founder(b); key;) key = add_to_class<true>(b, key_item(key, next_noise(b)), color);
}

BUILDER uint32_t draw_color(const builder<LANES, STRIDE> *b, uint32_t vertex) {
  const workspace *arrays = &b->arrays;
  const uint32_t colors = b->order.colors, lane = own_lane<LANES>();
  uint64_t total = 0;
  sync_lanes<LANES>();
  for (uint32_t c = lane; c - lane < colors; c += LANES) {
    const size_t cell = cell_of(b, c, vertex);
    const volatile uint32_t *size = &cell_at<STRIDE>(arrays->sizes, c);
    const uint64_t weight = c < colors ? color_weight(arrays->trail[cell], *size, arrays->conflicts[cell]) : 0;
    const uint64_t up_to_here = running_sum<LANES>(weight, &total);
    if (c < colors) cell_at<STRIDE>(arrays->weights, c) = up_to_here;
  }
  const uint64_t point = roulette_point(total, step_noise(next_noise(b), vertex));
  uint32_t color = 0;
  for (uint32_t c = lane; c - lane < colors; c += LANES)
    color += count_lanes<LANES>(c < colors && cell_at<STRIDE>(arrays->weights, c) <= point);
  return color;
}

BUILDER void color_the_rest(builder<LANES, STRIDE> *b) {
  const uint32_t *offsets = b->view->graph.offsets;
  uint32_t key = 0;
  for (uint32_t v = own_lane<LANES>(); v < b->vertices; v += LANES) {
    if (!cell_at<STRIDE>(b->arrays.open, v)) continue;
    const uint32_t urgency = degree_urgency(offsets[v + 1] - offsets[v], (uint32_t)b->view->max_degree);
    cell_at<STRIDE>(b->arrays.open, v) = urgency;
    key = max(key, urgency_key(urgency, v, next_noise(b)));
  }
  for (key = greatest_of_lanes<LANES>(key); key;) {
    const uint32_t vertex = key_item(key, next_noise(b));
    key = add_to_class<false>(b, vertex, draw_color(b, vertex));
  }
}

/* Until the build ends, `sizes` and `weights` hold the open worth of each class of the mother and the father. */
BUILDER uint32_t *worth_of_class(const builder<LANES, STRIDE> *b, bool of_father, uint32_t color) {
  return of_father ? (uint32_t *)&cell_at<STRIDE>(b->arrays.weights, color) : &cell_at<STRIDE>(b->arrays.sizes, color);
}

BUILDER void add_worth(const builder<LANES, STRIDE> *b, uint32_t in_mother, uint32_t in_father, uint32_t change) {
  if (in_mother < b->order.colors) atomicAdd(worth_of_class(b, false, in_mother), change);
  if (in_father < b->order.colors) atomicAdd(worth_of_class(b, true, in_father), change);
}

BUILDER uint32_t best_open_class(const builder<LANES, STRIDE> *b, bool of_father, uint32_t noise) {
  uint32_t key = 0;
  sync_lanes<LANES>();
  for (uint32_t c = own_lane<LANES>(); c < b->order.colors; c += LANES)
    key = max(key, class_key(*(volatile const uint32_t *)worth_of_class(b, of_father, c), c, noise));
  sync_lanes<LANES>();
  return key_item(greatest_of_lanes<LANES>(key), noise);
}

BUILDER void inherit_classes(builder<LANES, STRIDE> *b, const uint16_t *neglect) {
  const uint16_t *mother = b->mother, *father = slot_coloring(b->view, b->order.father);
  for (uint32_t c = own_lane<LANES>(); c < b->order.colors; c += LANES) *worth_of_class(b, true, c) = 0;
  sync_lanes<LANES>();
  for (uint32_t v = own_lane<LANES>(); v < b->vertices; v += LANES) {
    const uint32_t worth = vertex_worth((uint32_t)neglect[v] >> b->order.forget, b->order.premium);
    cell_at<STRIDE>(b->arrays.open, v) = worth;
    add_worth(b, mother[v], father[v], worth);
  }
  for (uint32_t color = 0; color < b->order.colors; color++) {
    const uint32_t best = best_open_class(b, color % 2, build_noise(b->order.stream, color));
    const uint16_t *parent = color % 2 ? father : mother;
    /* The lane first notes which of 32 vertices are in the class, so that those loads wait for nothing. */
    for (uint32_t first = own_lane<LANES>(); first < b->vertices; first += 32 * LANES) {
      uint32_t members = 0;
#pragma unroll 16
      for (uint32_t i = 0, v = first; i < 32; i++, v += LANES)
        members |= (uint32_t)(v < b->vertices && __ldg(parent + v) == best) << i;
      for (; members; members &= members - 1) {
        const uint32_t v = first + (uint32_t)(__ffs((int)members) - 1) * LANES;
        const uint32_t worth = cell_at<STRIDE>(b->arrays.open, v);
        if (!worth) continue;
        b->child[v] = (uint16_t)color;
        cell_at<STRIDE>(b->arrays.open, v) = 0;
        add_worth(b, mother[v], father[v], -worth);
      }
    }
  }
}

/* Returns how many there are. */
BUILDER uint32_t remember_leftovers(const builder<LANES, STRIDE> *b, uint16_t *neglect) {
  uint32_t leftovers = 0;
  for (uint32_t v = own_lane<LANES>(); v < b->row; v += LANES) {
    const bool left_over = cell_at<STRIDE>(b->arrays.open, v);
    if (b->order.premium)
      neglect[v] = next_neglect((uint32_t)neglect[v] >> b->order.forget, left_over, b->order.memory);
    leftovers += count_lanes<LANES>(left_over);
  }
  return leftovers;
}

/* Returns the leftovers. */
template <int LANES, int STRIDE> DEVICE uint32_t build(const colony_view *view, int32_t ant, workspace arrays) {
  const ant_order *order = &view->orders[ant];
  builder<LANES, STRIDE> b = {view,
                              *order,
                              arrays,
                              (uint32_t)view->vertices,
                              (uint32_t)view->row,
                              order->pheromone == NO_PHEROMONE ? NULL : nest_pheromone(view, order->pheromone),
                              slot_coloring(view, order->mother),
                              slot_coloring(view, order->child),
                              0};
  for (uint32_t c = own_lane<LANES>(); c < b.order.colors; c += LANES) cell_at<STRIDE>(arrays.sizes, c) = 0;
  for (uint32_t v = own_lane<LANES>(); v < b.row; v += LANES) {
    cell_at<STRIDE>(arrays.open, v) = v < b.vertices;
    b.child[v] = UNCOLORED;
  }
  if (b.order.build == BUILD_INHERIT) {
    inherit_classes(&b, ant_weights(view, ant));
    return remember_leftovers(&b, ant_weights(view, ant));
  }
  for (uint32_t cell = own_lane<LANES>() * QUAD; cell < b.order.colors * b.row; cell += LANES * QUAD) {
    store_quad<STRIDE>(arrays.trail, cell, quad<uint32_t>{});
    store_quad<STRIDE>(arrays.conflicts, cell, quad<uint16_t>{});
  }
  if (b.order.build == BUILD_TRAIL) grow_along_trails(&b);
  const uint32_t leftovers = b.vertices - b.placed;
  color_the_rest(&b);
  return leftovers;
}

template <int LANES> DEVICE void build_from_heap(const colony_view *view, int32_t ant) {
  ant_outcome *outcome = &view->outcomes[ant];
  const bool first_lane = own_lane<LANES>() == 0;
  void *arrays[WORKSPACE_ARRAYS];
  bool starved = false;
#pragma unroll
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) {
    arrays[i] = from_first_lane<LANES>(first_lane ? malloc(view->workspace_size.bytes[i]) : NULL);
    starved |= !arrays[i];
  }
  const uint32_t leftovers = starved ? 0 : build<LANES, 1>(view, ant, workspace_from(arrays));
  sync_lanes<LANES>();
  if (!first_lane) return;
  outcome->starved = starved;
  outcome->leftovers = leftovers;
#pragma unroll
  for (int i = 0; i < WORKSPACE_ARRAYS; i++) free(arrays[i]);
}

template <int LANES, placement PLACE>
static __global__ void __launch_bounds__(BUILD_THREADS)
    build_kernel(const __grid_constant__ colony_view view, int32_t first_ant, int32_t ants) {
  constexpr int STRIDE = PLACE == PLACE_INTERLEAVED ? WARP : 1;
  const uint32_t place_in_launch = blockIdx.x * (BUILD_THREADS / LANES) + threadIdx.x / LANES;
  if (place_in_launch >= (uint32_t)ants) return;
  const uint32_t ant = (uint32_t)first_ant + place_in_launch;
  const ant_order *order = &view.orders[ant];
  if (order->build == NO_BUILD || count_lanes<LANES>(outranked(&view, 1))) return;
  if constexpr (PLACE == PLACE_HEAP) {
    build_from_heap<LANES>(&view, (int32_t)ant);
  } else {
    const uint32_t leftovers =
        build<LANES, STRIDE>(&view, (int32_t)ant, carve_workspace(view.workspaces, &view.workspace_size, ant, STRIDE));
    if (own_lane<LANES>() == 0) view.outcomes[ant].leftovers = leftovers;
  }
}

/* Launching */

typedef void (*build_variant)(colony_view, int32_t, int32_t);

static build_variant variant_for(int32_t lanes, placement place) {
  if (place == PLACE_INTERLEAVED) return build_kernel<1, PLACE_INTERLEAVED>;
  if (place == PLACE_HEAP) return lanes == 1 ? build_kernel<1, PLACE_HEAP> : build_kernel<WARP, PLACE_HEAP>;
  return lanes == 1 ? build_kernel<1, PLACE_BLOCKED> : build_kernel<WARP, PLACE_BLOCKED>;
}

cudaError_t load_build(int32_t lanes, placement place) { return load_kernel(variant_for(lanes, place), 0); }

cudaError_t launch_build(const colony_view *view, const colony_shape *shape, int32_t first_ant, int32_t ants,
                         cudaStream_t stream) {
  const uint32_t ants_per_block = BUILD_THREADS / (uint32_t)shape->lanes;
  const uint32_t blocks = ((uint32_t)ants + ants_per_block - 1) / ants_per_block;
  variant_for(shape->lanes, shape->place)<<<blocks, BUILD_THREADS, 0, stream>>>(*view, first_ant, ants);
  return cudaGetLastError();
}

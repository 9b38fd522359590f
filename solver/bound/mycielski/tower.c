/* A story is found in three sweeps over its layers. Upward, the domain of a vertex in a layer is what has a neighbor in
   the domain of each of its neighbors one layer down; an apex must have a neighbor in every domain of the last layer.
   Downward, the domains shrink to what leads to one apex. Upward again, each vertex takes an image from its domain.
   With one layer this is the exact test of Hebrard and Katsirelos. With more, the last sweep can get stuck. */
#include "solver/bound/mycielski/tower.h"

#include "base/arrays.h"
#include "base/tuning.h"
#include "solver/bound/bound.h"

/* The scratch is one row for the apexes, and then these tables of a row for each vertex of the tower. The domains of
   layer i are table DOMAINS + 2 i, and their shrunken forms follow them. */
enum { REACH, SUPPORT, DOMAINS };

static uint64_t *row_of(const mycielski_tower *tower, int32_t table, int32_t vertex) {
  return tower->rows.data + (1 + (int64_t)table * tower->vertices + vertex) * tower->region->words;
}
static int32_t domains_of(int32_t layer) { return DOMAINS + 2 * layer; }
static int32_t shrunken_of(int32_t layer) { return DOMAINS + 2 * layer + 1; }

/* For a story with so many layers. Refuses one that would exceed the limits. */
static bool reserve(mycielski_tower *tower, int32_t layers) {
  const int64_t vertices = (int64_t)(layers + 1) * tower->vertices + 1;
  const int64_t edges = (int64_t)(2 * layers + 1) * tower->edges + tower->vertices;
  const int64_t words = (1 + (int64_t)domains_of(layers + 1) * tower->vertices) * tower->region->words;
  if (vertices > MOST_TOWER_VERTICES || edges > MOST_TOWER_EDGES || words > MOST_TOWER_SCRATCH_WORDS) return false;
  return RESERVE(tower->rows, (size_t)words) && RESERVE(tower->layers, (size_t)tower->stories + 1) &&
         RESERVE(tower->image, (size_t)vertices) && RESERVE(tower->ends, 2 * (size_t)edges + 1);
}

/* Leaves in each row of `table` what the rows of all its neighbors in `support` have too. */
VECTORIZED static void keep_supported(const mycielski_tower *tower, int32_t table, int32_t support) {
  const int32_t words = tower->region->words, *ends = tower->ends.data;
  uint64_t *kept = row_of(tower, table, 0);
  const uint64_t *given = row_of(tower, support, 0);
  for (int32_t end = 0; end < 2 * tower->edges; end++)
    keep_common(kept + (int64_t)ends[end] * words, given + (int64_t)ends[end ^ 1] * words, words);
  tower->meter->work += (2 * (int64_t)tower->edges + tower->vertices) * row_work(tower->region);
}

/* The vertex of the highest rank, or -1 for an empty set. */
static int32_t best_of(const mycielski_tower *tower, const uint64_t *set) {
  int32_t best = -1;
  for (int32_t at = 0; at < tower->region->words; at++)
    for (uint64_t left = set[at]; left; left &= left - 1) {
      const int32_t vertex = 64 * at + __builtin_ctzll(left);
      if (best < 0 || tower->rank[vertex] > tower->rank[best]) best = vertex;
      tower->meter->work += TOWER_NEIGHBOR_WORK;
    }
  return best;
}

static void open_ground_layer(mycielski_tower *tower) {
  clear_rows(tower->region, row_of(tower, domains_of(0), 0), tower->vertices);
  for (int32_t v = 0; v < tower->vertices; v++) {
    set_bit(row_of(tower, domains_of(0), v), tower->image.data[v]);
    copy_rows(tower->region, row_of(tower, REACH, v), region_row(tower->region, tower->image.data[v]), 1);
  }
  tower->meter->work += 3 * (int64_t)tower->vertices * row_work(tower->region);
}

/* REACH has the neighbors of the last domains. A layer may repeat the one below, so domains only grow, and once none
   does, no further layer is of use. Returns whether one grew. */
static bool open_layer(mycielski_tower *tower, int32_t layer, const uint64_t *allowed) {
  const graph_region *region = tower->region;
  for (int32_t v = 0; v < tower->vertices; v++) {
    copy_rows(region, row_of(tower, domains_of(layer), v), allowed, 1);
    set_bit(row_of(tower, domains_of(layer), v), tower->image.data[v]);
  }
  keep_supported(tower, domains_of(layer), REACH);
  bool grew = false;
  for (int32_t v = 0; v < tower->vertices; v++) {
    const uint64_t *domain = row_of(tower, domains_of(layer), v), *below = row_of(tower, domains_of(layer - 1), v);
    if (!tower_may_work(tower)) return false;
    grew = grew || memcmp(domain, below, (size_t)region->words * sizeof *domain) != 0;
    add_neighbors(region, domain, below, row_of(tower, REACH, v), tower->meter);
  }
  return grew;
}

static bool shrink_domains(mycielski_tower *tower, int32_t layers, int32_t apex) {
  const graph_region *region = tower->region;
  for (int32_t layer = layers; layer > 0; layer--) {
    copy_rows(region, row_of(tower, shrunken_of(layer), 0), row_of(tower, domains_of(layer), 0), tower->vertices);
    if (layer == layers) {
      for (int32_t v = 0; v < tower->vertices; v++)
        keep_common(row_of(tower, shrunken_of(layer), v), region_row(region, apex), region->words);
      continue;
    }
    clear_rows(region, row_of(tower, SUPPORT, 0), tower->vertices);
    for (int32_t v = 0; v < tower->vertices; v++) {
      if (!tower_may_work(tower)) return false;
      add_neighbors(region, row_of(tower, shrunken_of(layer + 1), v), NULL, row_of(tower, SUPPORT, v), tower->meter);
    }
    keep_supported(tower, shrunken_of(layer), SUPPORT);
  }
  return true;
}

static bool choose_images(mycielski_tower *tower, int32_t layers) {
  for (int32_t layer = 1; layer <= layers; layer++) {
    int32_t *image = tower->image.data + (int64_t)layer * tower->vertices;
    for (int32_t v = 0; v < tower->vertices; v++)
      copy_rows(tower->region, row_of(tower, SUPPORT, v), region_row(tower->region, image[v - tower->vertices]), 1);
    if (layer > 1) keep_supported(tower, shrunken_of(layer), SUPPORT);
    for (int32_t v = 0; v < tower->vertices; v++)
      if ((image[v] = best_of(tower, row_of(tower, shrunken_of(layer), v))) < 0) return false;
  }
  return true;
}

static void add_edge(mycielski_tower *tower, int32_t u, int32_t v) {
  int32_t *ends = tower->ends.data + 2 * (int64_t)tower->edges++;
  ends[0] = u;
  ends[1] = v;
}

/* The images of its layers are in place. */
static void close_story(mycielski_tower *tower, int32_t layers, int32_t apex) {
  const int32_t width = tower->vertices, ground_ends = 2 * tower->edges, top = layers * width;
  for (int32_t below = 0; below < top; below += width)
    for (int32_t end = 0; end < ground_ends; end++)
      add_edge(tower, below + tower->ends.data[end], below + width + tower->ends.data[end ^ 1]);
  for (int32_t v = 0; v < width; v++) add_edge(tower, top + v, top + width);
  tower->meter->work += TOWER_NEIGHBOR_WORK * ((int64_t)layers * ground_ends + width);
  tower->image.data[top + width] = apex;
  tower->vertices = top + width + 1;
  tower->layers.data[tower->stories++] = layers;
}

static void find_apexes(const mycielski_tower *tower, int32_t apex, const uint64_t *allowed, uint64_t *apexes) {
  copy_rows(tower->region, apexes, allowed, 1);
  if (apex != ANY_APEX) {
    clear_rows(tower->region, apexes, 1);
    set_bit(apexes, apex);
  }
  for (int32_t v = 0; v < tower->vertices; v++) keep_common(apexes, row_of(tower, REACH, v), tower->region->words);
}

bool tower_add_story(mycielski_tower *tower, int32_t apex, const uint64_t *allowed) {
  if (!tower_may_work(tower) || !reserve(tower, 0)) return false;
  open_ground_layer(tower);
  for (int32_t layers = 0, stuck_layers = 0; layers <= MOST_STORY_LAYERS && stuck_layers < MOST_STUCK_LAYERS;
       layers++) {
    if (layers > 0 && !(reserve(tower, layers) && open_layer(tower, layers, allowed))) return false;
    uint64_t *apexes = tower->rows.data;
    find_apexes(tower, apex, allowed, apexes);
    int32_t tries = 0;
    for (int32_t tried; tries < APEXES_PER_LAYER && (tried = best_of(tower, apexes)) >= 0; tries++) {
      if (shrink_domains(tower, layers, tried) && choose_images(tower, layers)) {
        close_story(tower, layers, tried);
        return true;
      }
      clear_bit(apexes, tried);
    }
    stuck_layers += tries > 0;
  }
  return false;
}

void tower_destroy(mycielski_tower *tower) {
  free(tower->layers.data);
  free(tower->image.data);
  free(tower->ends.data);
  free(tower->rows.data);
}

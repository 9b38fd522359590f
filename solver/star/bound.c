#include "solver/star/bound.h"

#include "base/arrays.h"
#include "base/random.h"
#include "solver/star/check.h"
#include "solver/star/exhaustive.h"
#include "solver/star/tuning.h"

/* Raises the bound to what the edges among the first `size` members demand. */
static void count_edges(color_bound *bound, const int32_t *members, int32_t size, int64_t edges) {
  while (bound->colors < size && edges > most_star_edges(size, bound->colors))
    *bound = (color_bound){bound->colors + 1, BOUND_STAR, {members, size}, {0}};
}

gcolor_status bound_by_edges(const gcolor_graph *graph, const int32_t *smallest_last, stop_request stop,
                             color_bound *bound, gcolor_error *error) {
  uint64_t *earlier = new_array(words_for_row(graph->vertices), sizeof *earlier);
  if (!earlier) return OUT_OF_MEMORY(error, "looking for a bound");
  *bound = clique_bound((vertex_set){smallest_last, 1});
  work_meter meter = {.request = stop};
  int64_t edges = 0;
  for (int32_t i = 0; i < graph->vertices && !poll_after(&meter, graph_row_work(graph, smallest_last[i])); i++) {
    graph_prefetch(graph, smallest_last, graph->vertices, i, 1);
    edges += graph_count_neighbors_in(graph, smallest_last[i], earlier);
    set_bit(earlier, smallest_last[i]);
    count_edges(bound, smallest_last, i + 1, edges);
  }
  free(earlier);
  return GCOLOR_OK;
}

struct star_prover {
  const gcolor_graph *graph;
  const int32_t *smallest_last;
  int64_t work, trials;
  int64_t allowance, gives_up_at; /* the work for a trial, and where this one's ends */
  bool in_trial;
  int32_t colorable_with; /* the whole graph, as far as the prover knows */
  int32_t part[PART_VERTICES], size;
  int32_t frontier[STAR_FRONTIER], frontier_size;
  uint64_t *links; /* for each vertex of the frontier or the part: the places of its neighbors in the part */
  exhaustive_search search;
  color_bound best;
  int32_t witness[PART_VERTICES];
};

star_prover *star_prover_create(const gcolor_graph *graph, const int32_t *smallest_last) {
  star_prover *prover = calloc(1, sizeof *prover);
  uint64_t *links = new_array(graph->vertices, sizeof *links);
  if (!prover || !links) {
    free(prover);
    free(links);
    return NULL;
  }
  prover->graph = graph;
  prover->smallest_last = smallest_last;
  prover->allowance = STAR_TRIAL_WORK;
  prover->colorable_with = INT32_MAX;
  prover->links = links;
  return prover;
}

void star_prover_destroy(star_prover *prover) {
  if (prover) free(prover->links);
  free(prover);
}

color_bound star_prover_best(const star_prover *prover) { return prover->best; }

/* A vertex with links is in the frontier or the part, and so is the part's first. */
static void add_to_part(star_prover *prover, int32_t v) {
  for (neighbor_cursor u = neighbors_of(prover->graph, v); next_neighbor(&u);) {
    const bool is_new = !prover->links[u.vertex] && (prover->size == 0 || u.vertex != prover->part[0]);
    if (is_new && prover->frontier_size == STAR_FRONTIER) continue;
    if (is_new) prover->frontier[prover->frontier_size++] = u.vertex;
    prover->links[u.vertex] |= bit_in_word(prover->size);
  }
  prover->part[prover->size++] = v;
  prover->work += 4 * (int64_t)graph_degree(prover->graph, v);
}

/* Takes the vertex with the most neighbors in the part, or of those the earliest. */
VECTORIZED static int32_t take_from_frontier(star_prover *prover) {
  int32_t *frontier = prover->frontier, chosen = 0, most = 0;
  for (int32_t i = 0; i < prover->frontier_size; i++) {
    const int32_t links = __builtin_popcountll(prover->links[frontier[i]]);
    if (links <= most) continue;
    most = links;
    chosen = i;
  }
  const int32_t v = frontier[chosen];
  memmove(frontier + chosen, frontier + chosen + 1, (size_t)(--prover->frontier_size - chosen) * sizeof *frontier);
  prover->work += 20 + 4 * prover->frontier_size;
  return v;
}

static void grow_part(star_prover *prover, int32_t seed, int32_t size) {
  prover->size = prover->frontier_size = 0;
  add_to_part(prover, seed);
  while (prover->size < size && prover->frontier_size > 0) add_to_part(prover, take_from_frontier(prover));
  uint64_t *neighbors = prover->search.neighbors;
  for (int32_t i = prover->size - 1; i >= 0; i--) {
    neighbors[i] = prover->links[prover->part[i]];
    /* A full frontier may have turned the later end of an edge away at first. */
    for (int32_t j = i + 1; j < prover->size; j++) neighbors[j] |= neighbors[i] & bit_in_word(j) ? bit_in_word(i) : 0;
    prover->links[prover->part[i]] = 0;
  }
  for (int32_t i = 0; i < prover->frontier_size; i++) prover->links[prover->frontier[i]] = 0;
  prover->work += 100 + prover->size * prover->size;
}

/* Seeds come from all over the order, and most often from its front. Three parts in four are smaller than they could
   be, since those are quicker to refute if they can be. Only the whole graph is worth any amount of work. */
static void begin_trial(star_prover *prover, int32_t colors) {
  const int32_t n = prover->graph->vertices;
  const uint64_t noise = scramble((uint64_t)prover->trials);
  const int32_t reach = 1 + (n >> noise % 8 * 2), place = (int32_t)((noise >> 32) % (uint64_t)smaller(reach, n));
  const int32_t spare = PART_VERTICES - colors;
  grow_part(prover, prover->smallest_last[place],
            PART_VERTICES - (n <= PART_VERTICES ? 0 : spare * (int32_t)(prover->trials % 4) / 4));
  prover->trials++;
  prover->in_trial = prover->size > colors;
  prover->gives_up_at = prover->size == n ? INT64_MAX : prover->work + prover->allowance;
  if (prover->in_trial) exhaustive_begin(&prover->search, prover->size, colors);
}

/* After a success, the same part is asked about one more color. */
static void keep_refutation(star_prover *prover) {
  const int32_t colors = prover->search.colors + 1;
  copy_ints(prover->witness, prover->part, prover->size);
  prover->best = (color_bound){colors, BOUND_EXHAUSTIVE, {prover->witness, prover->size}, {0}};
  prover->in_trial = prover->size > colors;
  if (prover->in_trial) exhaustive_begin(&prover->search, prover->size, colors);
}

void star_prover_advance(star_prover *prover, int32_t known, int32_t reached, int64_t work) {
  const int64_t until = prover->work + work;
  while (prover->work < until) {
    const int32_t colors = larger(known, prover->best.colors);
    if (colors >= smaller(smaller(reached, prover->colorable_with), PART_VERTICES)) return;
    if (!prover->in_trial || prover->search.colors != colors) {
      begin_trial(prover, colors);
      continue;
    }
    const part_verdict verdict =
        exhaustive_advance(&prover->search, &prover->work, until < prover->gives_up_at ? until : prover->gives_up_at);
    if (verdict == PART_REFUTED) {
      keep_refutation(prover);
    } else if (verdict == PART_COLORABLE) {
      if (prover->size == prover->graph->vertices) prover->colorable_with = colors;
      prover->in_trial = false;
    } else if (prover->work >= prover->gives_up_at) {
      prover->allowance += prover->allowance / 4;
      prover->in_trial = false;
    }
  }
}

#include "solver/prover/pieces.h"

#include "base/arrays.h"
#include "base/tuning.h"

static int compare_sizes(const void *left, const void *right) {
  const vertex_set *a = &((const union_piece *)left)->members, *b = &((const union_piece *)right)->members;
  return a->size != b->size ? a->size - b->size : a->members[0] - b->members[0];
}

/* Breadth first. Each piece is a stretch of `members`. */
static void find_pieces(piece_queue *queue) {
  const gcolor_graph *graph = queue->component->graph;
  int32_t *members = queue->members, *is_met = queue->scratch, end = 0;
  for (int32_t start = 0; start < graph->vertices; start++) {
    if (is_met[start]) continue;
    const int32_t first = end;
    is_met[members[end++] = start] = true;
    for (int32_t next = first; next < end; next++)
      for (neighbor_cursor u = neighbors_of(graph, members[next]); next_neighbor(&u);)
        if (!is_met[u.vertex]) is_met[members[end++] = u.vertex] = true;
    sort_distinct(members + first, end - first);
    queue->pieces[queue->count++].members = (vertex_set){members + first, end - first};
  }
  qsort(queue->pieces, (size_t)queue->count, sizeof *queue->pieces, compare_sizes);
}

static union_piece *piece_at_hand(const piece_queue *queue) { return queue->pieces + queue->turn->piece; }

static void load_coloring(piece_queue *queue) {
  const vertex_set piece = piece_at_hand(queue)->members;
  for (int32_t i = 0; i < piece.size; i++) queue->coloring[i] = queue->joined[piece.members[i]];
  queue->colors = rank_values(queue->coloring, piece.size, queue->scratch, queue->coloring);
}

static void finish_piece(piece_queue *queue) {
  queue->joined_colors = larger(queue->joined_colors, queue->colors);
  queue->left--;
  if (!queue->pieces) return;
  union_piece *piece = piece_at_hand(queue);
  piece->is_done = true;
  for (int32_t i = 0; i < piece->members.size; i++) queue->joined[piece->members.members[i]] = queue->coloring[i];
}

static void choose_piece(piece_queue *queue) {
  piece_share *smallest = &queue->smallest, *sweep = &queue->sweep;
  for (; queue->pieces[smallest->piece].is_done; smallest->piece++) smallest->visit = FIRST_VISIT_SECONDS;
  const bool is_new = !queue->pieces[smallest->piece].was_visited;
  queue->turn = queue->left == 1 || is_new || smallest->spent < sweep->spent ? smallest : sweep;
  if (queue->turn == smallest) return;
  do {
    sweep->piece = larger(sweep->piece, smallest->piece) + 1;
    if (sweep->piece < queue->count) continue;
    sweep->piece = smallest->piece + 1;
    sweep->visit *= VISIT_GROWTH;
  } while (queue->pieces[sweep->piece].is_done);
}

static bool take_up_next(piece_queue *queue, int32_t enough) {
  for (; queue->left > 0; finish_piece(queue)) {
    choose_piece(queue);
    union_piece *piece = piece_at_hand(queue);
    queue->is_revisit = piece->was_visited;
    queue->unvisited -= !piece->was_visited;
    piece->was_visited = true;
    load_coloring(queue);
    if (queue->colors <= enough) continue;
    const vertex_set members = piece->members;
    for (int32_t i = 0; i < members.size; i++) queue->names[i] = queue->component->vertices[members.members[i]];
    queue->graph = queue->copy = graph_induced(queue->component->graph, members.members, members.size, queue->scratch);
    return queue->graph;
  }
  return true;
}

bool pieces_create(const core_component *component, int32_t enough, piece_queue *queue) {
  const int32_t n = component->graph->vertices;
  *queue = (piece_queue){.left = 1,
                         .joined = new_ints(n),
                         .component = component,
                         .smallest.visit = FIRST_VISIT_SECONDS,
                         .sweep.visit = FIRST_VISIT_SECONDS};
  if (!queue->joined) return false;
  copy_ints(queue->joined, component->coloring, n);
  if (!component->is_union) {
    queue->graph = component->graph;
    queue->vertices = component->vertices;
    queue->coloring = queue->joined;
    queue->colors = component->colors;
    return true;
  }
  queue->pieces = new_array(n, sizeof *queue->pieces);
  queue->members = new_ints(4 * (int64_t)n);
  if (!queue->pieces || !queue->members) return false;
  queue->coloring = queue->members + n;
  queue->vertices = queue->names = queue->coloring + n;
  queue->scratch = queue->names + n;
  find_pieces(queue);
  queue->left = queue->unvisited = queue->count;
  return take_up_next(queue, enough);
}

void pieces_destroy(piece_queue *queue) {
  gcolor_graph_destroy(queue->copy);
  free(queue->joined);
  free(queue->pieces);
  free(queue->members);
}

bool pieces_advance(piece_queue *queue, int32_t enough, double seconds) {
  if (queue->colors <= enough) {
    finish_piece(queue);
  } else {
    queue->turn->spent += seconds;
    if (queue->turn == &queue->smallest && seconds >= queue->smallest.visit) queue->smallest.visit *= VISIT_GROWTH;
  }
  gcolor_graph_destroy(queue->copy);
  queue->graph = queue->copy = NULL;
  return take_up_next(queue, enough);
}

void pieces_recolor(piece_queue *queue) {
  const core_component *component = queue->component;
  if (!queue->graph || (!queue->pieces && component->colors >= queue->colors)) return;
  if (!queue->pieces) {
    copy_ints(queue->coloring, component->coloring, component->graph->vertices);
    queue->colors = component->colors;
    return;
  }
  for (const union_piece *piece = queue->pieces; piece < queue->pieces + queue->count; piece++)
    for (int32_t i = 0; i < piece->members.size && !piece->is_done; i++)
      queue->joined[piece->members.members[i]] = component->coloring[piece->members.members[i]];
  if (component->colors < queue->colors) load_coloring(queue);
}

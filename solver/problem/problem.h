/* What is to be colored, which items conflict, and to what end. */
#ifndef GCOLOR_SOLVER_PROBLEM_PROBLEM_H
#define GCOLOR_SOLVER_PROBLEM_PROBLEM_H

#include "base/graph.h"
#include "base/options.h"
#include "solver/problem/objective.h"

/* Where the variant has_groups, the conflicts come in groups of items that must all differ, one group a vertex:
   its edges, its neighbors and itself, or the columns of a row. */
typedef struct {
  /* The caller's or, in its place, its transpose or what is left of it without the edges that weigh nothing. */
  const gcolor_graph *graph;
  problem_variant variant; /* never COLOR_ROWS: those are the columns of a transposed graph */
  objective wanted;
  int32_t items;
  int64_t jobs;         /* the option, for the checks */
  bool shows_from_zero; /* likewise, for the messages */
  int32_t *edge_at;     /* for COLOR_EDGES: the edge at each place of graph->neighbors */
  int32_t *ends;        /* for COLOR_EDGES: edge i joins ends[2i] and ends[2i + 1] */
  /* For FEWEST_CLASHES, null or the matrix whose columns are the items and whose rows are students. */
  const gcolor_graph *enrollments;
  gcolor_graph *stand_in, *memberships; /* each null, or owned as `graph` and as `enrollments` */
} problem;

typedef struct {
  const int32_t *listed;
  int32_t size;
  int32_t extra; /* the last member, where `listed` has only size - 1; otherwise -1 */
} member_list;

static inline item_kind items_of_variant(const gcolor_graph *graph, problem_variant variant) {
  return variant == COLOR_EDGES ? OF_EDGES : variant == COLOR_ROWS && !graph->is_transposed ? OF_ROWS : OF_VERTICES;
}

static inline int32_t count_items(const gcolor_graph *graph, problem_variant variant) {
  return graph_count_items(graph, items_of_variant(graph, variant));
}

/* `options` may be null. Refuses variants that exclude each other, or that do not suit the graph or what it
   holds for its items. */
gcolor_status problem_create(const gcolor_graph *graph, const gcolor_options *options, problem *posed,
                             gcolor_error *error);
void problem_destroy(problem *posed);

/* Weights that were given take the place of the students that two exams share. */
static inline bool weighs_by_students(const problem *posed) { return posed->enrollments && !posed->graph->weights; }

member_list items_of_group(const problem *posed, int32_t group);
member_list groups_of_item(const problem *posed, int32_t item);

static inline int32_t member_at(member_list members, int32_t i) {
  return members.extra >= 0 && i == members.size - 1 ? members.extra : members.listed[i];
}

static inline bool has_lists(const problem *posed) {
  return posed->graph->first_allowed && posed->graph->first_allowed[posed->items] > 0;
}

/* The colors that an item may take, ascending; *count is 0 where it may take any. */
const int32_t *allowed_colors(const problem *posed, int32_t item, int32_t *count);
bool color_is_allowed(const problem *posed, int32_t item, int32_t color);

typedef struct {
  char text[144];
} item_name;

/* For messages: "vertex 7", "column 3", "row 3" or "edge 7-9". A long name is cut short. */
item_name name_item(const problem *posed, int32_t item);

/* Likewise, what the reader calls a color or a slot. */
static inline int32_t name_color(const problem *posed, int32_t color) { return color - posed->shows_from_zero; }

#endif

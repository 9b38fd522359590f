/* Checks colorings and bounds on the problem as it was posed, with code apart from every search. */
#ifndef GCOLOR_SOLVER_VERIFY_H
#define GCOLOR_SOLVER_VERIFY_H

#include "solver/bound/bound.h"
#include "solver/problem/problem.h"
#include "solver/star/check.h"

enum { FAULTS_SHOWN = 10 };

typedef struct {
  int64_t count;
  int32_t shown;                  /* how many of the first ones follow */
  int32_t items[FAULTS_SHOWN][2]; /* a pair, lower item first, or one item twice */
} fault_list;

typedef struct {
  bool proper; /* all the lists are empty. A timetable is proper with clashes too: their weight is in `worth` */
  coloring_score worth;
  int32_t distinct;     /* how many colors are used */
  fault_list uncolored; /* items with a color below 1 */
  fault_list forbidden; /* items with a color outside their list */
  fault_list conflicts; /* pairs that share a color; in a variant, repeats of a color around a vertex or in a row */
  path_faults paths;    /* for COLOR_STAR, where there is no other fault */
  /* For FEWEST_CLASHES, in place of `conflicts`. */
  fault_list beyond;   /* items with a color above the last slot */
  fault_list overfull; /* not items, but the slots that are over the capacity */
} coloring_verdict;

/* `colors` has a color for each item. Takes O(n + m) time, on the problem's cores. The status tells whether the check
 * could be made. */
gcolor_status verify_coloring(const problem *posed, const int32_t *colors, coloring_verdict *verdict,
                              gcolor_error *error);

typedef struct {
  int32_t items[2]; /* the lower first */
  int32_t weight;
} clash;

typedef struct {
  int64_t pairs, weight; /* of all */
  int32_t listed;
  clash *heaviest; /* by falling weight, then by their items; the caller frees it, after a failure too */
} clash_list;

/* For FEWEST_CLASHES: the pairs that conflict and share a slot, of which it lists `most` at most. */
gcolor_status list_clashes(const problem *posed, const int32_t *colors, int32_t most, clash_list *list,
                           gcolor_error *error);

/* Whether the witness and the detail, which may hold any numbers, support the bound. False too if the meter stops, and
   a lack of memory stops it. Threads may share the problem. */
bool bound_holds(const problem *posed, const color_bound *bound, work_meter *meter);

/* Pairs each item of `clique` with an earlier one that it repeats or does not conflict with. */
fault_list find_strangers(const problem *posed, vertex_set clique);

#endif

/* One local search for star colorings. Its course depends on its seed, its starts and counted work alone. */
#ifndef GCOLOR_SOLVER_STAR_ANT_H
#define GCOLOR_SOLVER_STAR_ANT_H

#include "solver/star/table.h"

/* Has the colors 1..colors. */
typedef struct {
  const int32_t *coloring;
  int32_t colors;
} star_coloring;

typedef enum { ANT_IDLE, ANT_LOADING, ANT_EMPTYING, ANT_REPAIRING } star_ant_phase;

typedef struct {
  star_table table;
  uint64_t random;
  star_ant_phase phase;
  int32_t *open, trying; /* the colors that it may use */
  int32_t emptied, next; /* the color that it has closed last, and the next vertex to move out of it */
  int32_t failures;      /* attempts at this number of colors */
  int32_t fewest_faults; /* in this attempt */
  int64_t moves, gives_up_at;
  int64_t *rests_until; /* for each vertex, in moves */
  uint32_t *prices;
  int64_t *per_color;         /* scratch */
  int32_t *best, best_colors; /* its latest success, from 1 */
} star_ant;

int64_t star_ant_bytes(const gcolor_graph *graph, int32_t colors);

/* False when memory runs out; destroy it even then. */
bool star_ant_create(const star_layout *layout, uint64_t seed, star_ant *ant);
void star_ant_destroy(star_ant *ant);

/* Looks for fewer colors than `known` has, for about so much work, or until it has a coloring with `enough`. */
void star_ant_advance(star_ant *ant, star_coloring known, int32_t enough, int64_t work);

#endif

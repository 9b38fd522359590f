/* Which nests are in which league. */
#include "solver/search/colony/effort.h"

/* There is a free entry, since `home` is in no league. An errand hurries, and so stays alone. */
static league *league_for(colony *c, const nest *home, uint32_t noise) {
  league *free_entry = c->leagues;
  for (league *group = c->leagues; group < c->leagues + c->shape.nests; group++) {
    if (league_is_open(group, home->colors) && !league_spent(group)) return group;
    if (group->nests == 0) free_entry = group;
  }
  *free_entry = league_found(home->colors, home->temperament, home->colors == goal(c) ? c->failures : 0, noise);
  return free_entry;
}

void join_league(colony *c, nest *home, uint32_t noise) {
  home->league = league_for(c, home, noise);
  home->league->nests++;
  home->league->ants += home->size;
  home->temperament = home->league->temperament;
}

void leave_league(nest *home) {
  if (!home->league) return;
  home->league->nests--;
  home->league->ants -= home->size;
  home->league = NULL;
}

/* An ant may breed from any coloring in its pool, since no nest hands out a slot that one of its ants owns. */
void fill_pools(colony *c) {
  const ant_state **next = c->pools;
  for (league *group = c->leagues; group < c->leagues + c->shape.nests; group++) {
    group->pool = next;
    group->pool_size = 0;
    next += group->ants;
  }
  for (const nest *home = c->nests; home < c->nests + c->shape.nests; home++)
    for (int32_t i = 0; home->league && i < home->size; i++)
      if (home->ants[i].age > 0) home->league->pool[home->league->pool_size++] = &home->ants[i];
}

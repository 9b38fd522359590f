/* A walker moves among independent sets. Each step brings in an open vertex with the fewest neighbors in the set, and
   drops those. A vertex is closed while it is a member and, once it has left, until the next multiple of the period.

   Counts of neighbors are bit-sliced. A step needs only their low planes, and a plane of the crowded vertices, whose
   counts do not fit in those. The high planes are read only when a count passes a multiple of 32, so small sets never
   pay for them. In the matrix each vertex is its own neighbor. */
#ifndef GCOLOR_KERNELS_RULES_WALK_H
#define GCOLOR_KERNELS_RULES_WALK_H

#include "kernels/rules/keys.h"

enum {
  LOW_PLANES = 5,
  CROWDED_PLANE = LOW_PLANES,
  MEMBER_PLANE,
  CLOSED_PLANE,
  FIRST_HIGH_PLANE,
  WALKER_PLANES = FIRST_HIGH_PLANE + 16 - LOW_PLANES,
  NO_VERTEX = 0xffff,
  EXTRACT_MAX_VERTICES = NO_VERTEX - 31,
  MOST_GROUPS = (NO_VERTEX + 1) / 32, /* of 32 vertices, which share a word */
  MOST_FINDS = 32
};

typedef struct {
  uint32_t stream;
  uint32_t first_step, steps; /* from step 0 the walkers start with empty sets */
  uint32_t period;
  int32_t threshold; /* only sets that weigh more are reported */
  uint32_t finds,
      stride; /* each walker has so many places for sets, of so many cells; a shorter set ends in NO_VERTEX */
} walk_order;

/* Of the vertices that a group of 32 is to hold, those past the graph's last. */
RULE uint32_t absent_vertices(uint32_t vertices, uint32_t group) {
  return vertices >= 32 * group + 32 ? 0 : vertices <= 32 * group ? UINT32_MAX : UINT32_MAX << vertices % 32;
}

/* A step's dice are the upper half of a linear congruential generator, which a slice seeds anew. */
RULE uint32_t walker_seed(const walk_order *order, uint32_t walker) {
  return step_noise(step_noise(order->stream, walker), order->first_step);
}
RULE uint32_t roll_dice(uint32_t *state) { return (*state = *state * 747796405U + 2891336453U) >> 16; }

/* Only open vertices with at most three neighbors in the set are candidates. Of those with the fewest, each group puts
   forward its highest after a rotation by the dice, and the group wins whose number is least when the dice flip it. */
RULE uint32_t flipped_group(uint32_t group, uint32_t dice) { return 32 * group ^ (dice & ~31U); }
RULE uint32_t entrant_key(uint32_t count, uint32_t flipped_group_and_place) {
  return count << 16 | flipped_group_and_place;
}
RULE bool entrant_is_free(uint32_t key) { return key >> 16 == 0; }

/* With no candidate, any vertex enters, even a member. */
RULE uint32_t entrant(uint32_t key, uint32_t dice, uint32_t vertices) {
  return key == NO_KEY ? dice * vertices >> 16 : ((key ^ dice) & 0xffe0) | (key + dice) % 32;
}

/* One plane's part in adding one to some of 32 counts and taking one from those in `down`. The first plane's carry is
   where exactly one of the two happens. Returns the next plane's. */
RULE uint32_t ripple(uint32_t *plane, uint32_t carry, uint32_t down) {
  const uint32_t before = *plane;
  *plane = before ^ carry;
  return carry & (before ^ down);
}

/* A set that cannot grow is offered to the place that its weight names, which keeps the heaviest. So a set that comes
   again costs nothing, and what a walker reports does not depend on any other. */
RULE uint32_t find_place(int32_t weight, uint32_t finds) {
  return (item_noise(0, (uint32_t)weight) >> 16) * finds >> 16;
}

#endif

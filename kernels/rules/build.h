/* The three builds, and the deposit of pheromone. */
#ifndef GCOLOR_KERNELS_RULES_BUILD_H
#define GCOLOR_KERNELS_RULES_BUILD_H

#include "kernels/rules/keys.h"

enum { SATURATION_STEP = 512 };

/* A build and the search that follows it must not share their numbers. */
RULE uint32_t build_noise(uint32_t stream, uint32_t step) { return step_noise(~stream, step); }

/* A vertex's urgency before any neighbor has a color. Never zero, and below SATURATION_STEP. */
RULE uint32_t degree_urgency(uint32_t degree, uint32_t max_degree) { return 1 + degree * 255 / max_degree; }
RULE uint32_t urgency_key(uint32_t urgency, uint32_t vertex, uint32_t noise) {
  return urgency ? item_key(least(urgency, SCORE_LIMIT), vertex, noise) : 0;
}

/* How strongly two vertices attract each other: pheromone, and loyalty where the ant last gave them one color. */
RULE uint32_t attraction(uint32_t pheromone, bool were_together, uint32_t loyalty) {
  return pheromone + (were_together ? loyalty : 0);
}

/* Squaring makes a few firm partners count for more than many doubtful ones. */
RULE uint32_t attraction_mass(uint32_t attraction) { return attraction * attraction >> 8; }

/* Raises `strength` at random by up to jitter / 256 of itself. Never zero. */
RULE uint32_t trail_key(uint32_t strength, uint32_t jitter, uint32_t vertex, uint32_t noise) {
  const uint32_t factor = 256 + ((item_noise(noise, vertex) >> 24) * jitter >> 8);
  return item_key((least(strength, SCORE_LIMIT / 8 - 3) + 3) * factor >> 6, vertex, noise);
}

/* (trail / class size)^2 / (1 + conflicts)^8, scaled. Never zero, and TABLE_MAX_COLORS of them fit in 64 bits. */
RULE uint64_t color_weight(uint32_t trail, uint32_t class_size, uint32_t conflicts) {
  const uint32_t mean = trail / (class_size + 1) + 5;
  const uint32_t base = least(conflicts + 1, 15);
  const uint32_t fourth = base * base * base * base;
  return (uint64_t)mean * mean * (UINT32_MAX / (fourth * fourth));
}

/* A point in 0..total-1. */
RULE uint64_t roulette_point(uint64_t total, uint32_t noise) {
  return (total >> 32) * noise + ((total & UINT32_MAX) * noise >> 32);
}

/* inherit takes the class whose open vertices are worth most. A vertex is worth more the more often this ant's builds
   have left it over, so that hard vertices are placed early. `neglect` is that frequency, of 65,536. Never zero. */
RULE uint32_t vertex_worth(uint32_t neglect, uint32_t premium) { return 32 + (neglect * premium >> 15); }
RULE uint32_t class_key(uint32_t worth, uint32_t color, uint32_t noise) {
  return item_key(least(worth, SCORE_LIMIT), color, noise);
}

/* An average over about the last 2^memory builds. */
RULE uint16_t next_neglect(uint32_t neglect, bool left_over, uint32_t memory) {
  return (uint16_t)(left_over ? neglect + ((0xffff - neglect) >> memory) : neglect - (neglect >> memory));
}

/* The shares of a nest's ants add up to at most FULL_SHARE; `together` sums those of ants that pair two vertices. */
enum { FULL_SHARE = 255 << 8 };
RULE uint8_t next_pheromone(uint32_t old, uint32_t together, uint32_t persistence) {
  assert(together <= FULL_SHARE && persistence <= 256);
  return (uint8_t)((old * persistence * 256 + together * (256 - persistence)) >> 16);
}

#endif

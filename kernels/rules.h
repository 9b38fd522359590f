/* Every choice that an ant makes, compiled for the GPU and the CPU alike. A choice is the least or greatest of distinct
   keys, so it does not depend on the order in which candidates are visited, nor on how many threads visit them. */
#ifndef GCOLOR_KERNELS_RULES_H
#define GCOLOR_KERNELS_RULES_H

#include "base/random.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

enum {
  UNCOLORED = 0xffff,
  ITEM_BITS = 13, /* the low bits of a key, which name a color, or a vertex of a graph that has tables */
  ITEM_MASK = (1 << ITEM_BITS) - 1,
  MAX_COLORS = ITEM_MASK,
  TABLE_MAX_VERTICES = 1 << ITEM_BITS, /* builds, tabu and partial need n by n and n by k tables */
  TABLE_COLOR_BITS = 11,
  TABLE_MAX_COLORS = (1 << TABLE_COLOR_BITS) - 1,
  ANT_MAX_VERTICES = 1 << 15, /* above this, all workers share one coloring */
  POLL_MOVES = 256            /* an ant looks this often whether it is outranked */
};

#define NO_KEY UINT32_MAX

RULE uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }
RULE uint32_t greatest(uint32_t a, uint32_t b) { return a > b ? a : b; }

/* Random numbers */

/* A build and the search that follows it must not share their numbers. */
RULE uint32_t build_noise(uint32_t stream, uint32_t step) { return step_noise(~stream, step); }

/* Keys */

/* Flipping an item's bits at random breaks ties between equal scores, and is undone as cheaply. */
RULE uint32_t item_key(uint32_t score, uint32_t item, uint32_t noise) {
  return score << ITEM_BITS | ((item ^ noise) & ITEM_MASK);
}
RULE uint32_t key_item(uint32_t key, uint32_t noise) { return (key ^ noise) & ITEM_MASK; }
RULE uint32_t key_score(uint32_t key) { return key >> ITEM_BITS; }

/* Among the ants that succeed in a generation, the least rank wins. */
RULE uint64_t success_rank(uint32_t colors, uint32_t ant) { return (uint64_t)colors << 32 | ant; }

/* Builds */

enum { SATURATION_STEP = 512, SCORE_LIMIT = (1 << (32 - ITEM_BITS)) - 1 };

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
  return (uint8_t)((old * persistence * 256 + together * (256 - persistence)) >> 16);
}

/* tabu and partial */

/* A count takes 4, 5, 7 or 13 bits. No vertex moves into a cell that is full, and a move that would overflow a
   neighbor's count is refused: it is barred instead of made. One unlucky class thus costs no wider table. Until
   the next move is made, bans hold even against a record, or the refused move could be chosen forever. */
enum { NARROWEST_COUNT = 4, WIDEST_COUNT = ITEM_BITS };
RULE int32_t wider_count(int32_t bits) { return bits == 4 ? 5 : bits == 5 ? 7 : WIDEST_COUNT; }

/* A search gives up, and reports an overflow, when refusals are no longer rare. */
RULE bool counts_too_narrow(uint32_t refusals, uint32_t step) { return refusals > 16 + step / 32; }

/* A step's noise is spent as follows: bits 0-4 and 5-12 break ties between vertices, 13-23 between colors, and 24-31
   set the tenure. Vertices tie in groups of 32: the group's number is flipped, the place within it rotated. */
RULE uint32_t vertex_tie(uint32_t vertex, uint32_t noise) {
  return ((vertex ^ noise) & (ITEM_MASK - 31)) | ((vertex - noise) & 31);
}
RULE uint32_t tied_vertex(uint32_t tie, uint32_t noise) {
  return ((tie ^ noise) & (ITEM_MASK - 31)) | ((tie + noise) & 31);
}
RULE uint32_t color_noise(uint32_t noise) { return noise >> ITEM_BITS & TABLE_MAX_COLORS; }

/* Bans fill a ring in turn. One that finds its place still taken is not imposed. */
enum { BAN_RING = 128 };

/* The number of moves that a ban lasts: below `spread` at random, plus slope / 16 for each unit of cost. */
RULE uint32_t tenure(uint32_t noise, uint32_t cost, uint32_t spread, uint32_t slope) {
  return least(1 + ((noise >> 24) * spread >> 8) + (least(cost, 1 << 16) * slope >> 4), BAN_RING - 1);
}

/* evict */

enum { HEAVIEST = 0xffff, FORGET_ALL = 16 };

/* A vertex's weight and color share a word, so that one load tells all about a neighbor. */
RULE uint32_t make_tenant(uint32_t weight, uint32_t color) { return weight << 16 | color; }
RULE uint32_t tenant_weight(uint32_t tenant) { return tenant >> 16; }
RULE uint32_t tenant_color(uint32_t tenant) { return tenant & 0xffff; }

RULE uint32_t remembered_weight(uint32_t weight, uint32_t forget) { return greatest(weight >> forget, 1); }

/* Each eviction adds one, and growth / 1024 of the weight so far. */
RULE uint32_t weight_after_eviction(uint32_t weight, uint32_t growth) {
  return least(weight + 1 + (weight * growth >> 10), HEAVIEST);
}

/* Scales a color's price by 1 +- jitter / 256, in a triangular distribution. Converting two integers and multiplying
   them rounds alike on every IEEE 754 machine, and the bits of a positive float sort as its value does. */
RULE uint32_t price_key(uint32_t price, uint32_t jitter, uint32_t color, uint32_t noise) {
  const uint32_t dice = item_noise(noise, color);
  const uint32_t factor = 65536 + ((dice >> 24) + (dice >> 16 & 255) - 255) * jitter;
  const float scaled = (float)(int32_t)(price & INT32_MAX) * (float)(int32_t)factor;
  uint32_t bits;
  memcpy(&bits, &scaled, sizeof bits);
  return item_key(bits >> ITEM_BITS, color, noise);
}

/* In a crowd, neighbors that claim one color in one round are rivals, and the greater precedence gets it. */
RULE uint32_t crowd_claim(uint32_t round, uint32_t color) { return (round + 1) << 16 | color; }
RULE uint32_t crowd_precedence(uint32_t noise, uint32_t vertex) { return step_noise(noise, vertex); }

/* A round costs as much as this many visits to a neighbor, on top of those that it makes. */
enum { CROWD_ROUND_WORK = 4096, CROWD_MAX_WORK = CROWD_ROUND_WORK * 0xfff0 };

#endif

/* tabu and partial. */
#ifndef GCOLOR_KERNELS_RULES_TABU_H
#define GCOLOR_KERNELS_RULES_TABU_H

#include "kernels/rules/keys.h"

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

#endif

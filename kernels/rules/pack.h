/* Annealing over packings: disjoint classes, each a part of a set from the pool.

   A move makes a class of a whole set. The classes that held its vertices, its victims, shrink, and dissolve if they
   get too small. In a round, every proposer looks for a move that passes Metropolis's test and claims what that
   touches. Those that hold all their claims are made at once. Each proposer's work is serial, so both backends compile
   it from here, and differ in how they go through the proposers and the vertices. */
#ifndef GCOLOR_KERNELS_RULES_PACK_H
#define GCOLOR_KERNELS_RULES_PACK_H

#include "kernels/rules/walk.h"

enum {
  PROPOSERS = 512,
  MOST_PACK_ROUNDS = UINT32_MAX / PROPOSERS - 1, /* in a slice, since a claim numbers its round */
  FEW_VICTIMS = 2,
  MOST_VICTIMS = 5,
  FOCUS_DRAWS = 8,
  FOCUSED_TRIES = 4,
  VERTEX_CLAIMS = 1024, /* uncovered vertices share these, which at worst turns a move down */
  UNCOVERED = 0xffff,
  LONGEST_SET = 4095,
  ONE_COLOR = 1 << 20 /* the unit of worth */
};

typedef struct {
  uint32_t stream, rounds;
  uint32_t sets, set_words; /* in the pool, the best first; each ends in NO_VERTEX, and has four cells to a word */
  uint32_t octaves;         /* a try draws from the first 1 / 2^i of the pool, for any i below this */
  uint32_t smallest_class;  /* that survives a loss */
  uint32_t partitions;      /* whether classes are to cover every vertex; a move may then have more victims */
  int32_t edge_price;       /* of an edge among the uncovered vertices; zero for a partition */
  int32_t pair_price;       /* edge_price times the graph's density, in 256ths */
  int32_t temperature;      /* a loss of so much halves a move's odds */
  uint32_t half;            /* of the slab's packings, which the replicas write; their parents are in the other */
} pack_order;

typedef struct {
  long long worth, edge_ends; /* of all classes; of edges among uncovered vertices, if those have a price */
  uint32_t classes, uncovered;
} pack_outcome;

/* What all replicas read. */
typedef struct {
  uint64_t *sets; /* [set][word] */
  int32_t *worth; /* [size] */
  /* Only for partitions. From through_first[2 v] on, `through` lists the large sets that hold v, and from the next
     entry on the small ones. */
  uint32_t *through_first, *through;
} packed_pool;

/* One replica. A class lives in a slot, which is empty while its size is zero. */
typedef struct {
  uint32_t *uncovered, *changed_count;
  uint32_t *claims;  /* [slot], then VERTEX_CLAIMS */
  uint32_t *set_of;  /* [slot] */
  uint16_t *size;    /* [slot] */
  uint16_t *slot_of; /* [vertex], or UNCOVERED */
  uint16_t *degree;  /* [vertex]: its uncovered neighbors, with itself */
  uint16_t *changed; /* the vertices that this round has covered or uncovered */
  uint32_t slots;
  packed_pool pool;
} packing;

/* `row` and `slots` are multiples of 32. */
RULE size_t packing_bytes(uint32_t row, uint32_t slots) {
  return (4 + VERTEX_CLAIMS) * sizeof(uint32_t) + slots * (2 * sizeof(uint32_t) + sizeof(uint16_t)) +
         (size_t)row * 3 * sizeof(uint16_t);
}

RULE packing carve_packing(void *memory, uint32_t row, uint32_t slots, packed_pool pool) {
  uint32_t *words = (uint32_t *)memory, *claims = words + 4, *set_of = claims + slots + VERTEX_CLAIMS;
  uint16_t *size = (uint16_t *)(set_of + slots), *slot_of = size + slots;
  const packing carved = {words, words + 1, claims, set_of, size, slot_of, slot_of + row, slot_of + 2 * (size_t)row,
                          slots, pool};
  return carved;
}

/* Only a GPU's proposers run at once. */
#ifdef __CUDA_ARCH__
#define UNROLLED _Pragma("unroll")
RULE uint32_t add_shared(uint32_t *cell, uint32_t more) { return atomicAdd(cell, more); }
RULE void raise_shared(uint32_t *cell, uint32_t value) { atomicMax(cell, value); }
#else
#define UNROLLED
RULE uint32_t add_shared(uint32_t *cell, uint32_t more) { return (*cell += more) - more; }
RULE void raise_shared(uint32_t *cell, uint32_t value) { *cell = greatest(*cell, value); }
#endif

typedef struct {
  uint32_t set, slot;
  uint32_t size; /* zero to dissolve the class that the set is already */
  uint32_t victim[MOST_VICTIMS],
      loss[MOST_VICTIMS]; /* slots, UNCOVERED past the last, and the vertices that each loses */
} proposal;

typedef struct {
  const uint64_t *word;
  uint64_t cells;
  uint32_t place;
} member_reader;

RULE member_reader read_set(const packing *p, const pack_order *order, uint32_t set) {
  assert(set < order->sets);
  const member_reader reader = {p->pool.sets + (size_t)set * order->set_words, 0, 0};
  return reader;
}

RULE bool next_member(member_reader *reader, uint32_t *vertex) {
  reader->cells = reader->place++ % 4 == 0 ? *reader->word++ : reader->cells >> 16;
  return (*vertex = (uint16_t)reader->cells) != NO_VERTEX;
}

/* Thirty-two proposers try neighboring sets, whose members then lie side by side. */
RULE uint32_t set_to_try(const pack_order *order, uint32_t noise, uint32_t proposer) {
  const uint32_t dice = step_noise(noise, proposer / 32),
                 among = greatest(1, order->sets >> ((dice & 255) * order->octaves >> 8));
  const uint32_t set = (uint32_t)((uint64_t)dice * among >> 32) + proposer % 32;
  return set < among ? set : set % among;
}

/* A partition gains most from sets through its smallest classes. Returns where `through` lists some for the worst
   placed of a few vertices, and sets *count to how many. One time in four the small sets are among them. */
RULE uint32_t focus(const packing *p, uint32_t vertices, uint32_t *random, uint32_t *count) {
  uint32_t worst = NO_KEY;
  UNROLLED for (uint32_t draw = 0; draw < FOCUS_DRAWS; draw++) {
    const uint32_t v = roll_dice(random) * vertices >> 16, slot = p->slot_of[v];
    worst = least(worst, (slot == UNCOVERED ? 0 : least(p->size[slot], UINT8_MAX)) << 24 | draw << 16 | v);
  }
  const uint32_t *first = p->pool.through_first + 2 * (size_t)(uint16_t)worst;
  *count = first[first[1] == first[0] || roll_dice(random) >> 14 == 0 ? 2 : 1] - first[0];
  return first[0];
}

/* Lists the move's victims. Returns false if there are more than `most`, which is a constant where speed matters. */
RULE bool find_victims(const packing *p, const pack_order *order, uint32_t most, proposal *move) {
  UNROLLED for (uint32_t i = 0; i < most; i++) move->victim[i] = UNCOVERED, move->loss[i] = 0;
  move->size = 0;
  member_reader set = read_set(p, order, move->set);
  for (uint32_t v; next_member(&set, &v); move->size++) {
    uint32_t slot = p->slot_of[v];
    UNROLLED for (uint32_t i = 0; i < most; i++) {
      const bool here = slot != UNCOVERED && (move->victim[i] == slot || move->victim[i] == UNCOVERED);
      move->victim[i] = here ? slot : move->victim[i];
      move->loss[i] += here;
      slot = here ? (uint32_t)UNCOVERED : slot;
    }
    if (slot != UNCOVERED) return false;
  }
  return true;
}

RULE bool dissolves(const packing *p, const pack_order *order, uint32_t slot, uint32_t loss) {
  return p->size[slot] - loss < order->smallest_class;
}

/* What a move gains by the edges that it leaves among uncovered vertices, against those that their number would have at
   the graph's density. The few edges between what it covers and what it uncovers are taken to be at that density. */
RULE int64_t gain_in_edges(const packing *p, const pack_order *order, uint32_t most, const proposal *move) {
  int64_t ends = 0, covered = 0;
  member_reader set = read_set(p, order, move->set);
  for (uint32_t v; move->size && next_member(&set, &v);) {
    const uint32_t slot = p->slot_of[v];
    bool counts = slot == UNCOVERED; /* and a dissolved victim's loss offsets its whole sum below */
    covered += counts;
    UNROLLED for (uint32_t i = 0; i < most; i++) counts |=
        slot != UNCOVERED && slot == move->victim[i] && dissolves(p, order, slot, move->loss[i]);
    ends += counts ? p->degree[v] : 0;
  }
  int64_t pairs = covered * *p->uncovered - covered * (covered - 1) / 2;
  UNROLLED for (uint32_t i = 0; i < most; i++) {
    const uint32_t slot = move->victim[i];
    if (slot == UNCOVERED || (move->size && !dissolves(p, order, slot, move->loss[i]))) continue;
    const int64_t freed = p->size[slot] - (move->size ? move->loss[i] : 0);
    pairs -= freed * *p->uncovered + freed * (freed - 1) / 2;
    set = read_set(p, order, p->set_of[slot]);
    for (uint32_t v; next_member(&set, &v);) ends -= p->slot_of[v] == slot ? p->degree[v] : 0;
  }
  return ends * order->edge_price - pairs * order->pair_price / 256;
}

/* The loss that a move may bring: the temperature times about -log2 of a uniform number. */
RULE int64_t tolerance(const pack_order *order, uint32_t dice) {
  const float uniform = (float)(int32_t)(dice >> 8 | 1);
  uint32_t bits;
  memcpy(&bits, &uniform, sizeof bits);
  return (int64_t)order->temperature * (((127 + 24) << 8) - (int32_t)(bits >> 15)) >> 8;
}

/* Completes a move for its set. Returns whether it passes Metropolis's test and has found an empty slot. */
RULE bool try_set(const packing *p, const pack_order *order, uint32_t most, uint32_t dice, proposal *move) {
  if (!find_victims(p, order, most, move)) return false;
  const bool is_there = move->loss[0] == move->size && p->size[move->victim[0]] == move->size;
  if (is_there && order->partitions) return false;
  if (is_there) move->size = 0;
  int64_t gain = p->pool.worth[move->size];
  UNROLLED for (uint32_t i = 0; i < most; i++) {
    if (move->victim[i] == UNCOVERED) continue;
    const uint32_t size = p->size[move->victim[i]];
    gain += p->pool.worth[dissolves(p, order, move->victim[i], move->loss[i]) ? 0 : size - move->loss[i]] -
            p->pool.worth[size];
  }
  if (most == FEW_VICTIMS && order->edge_price) gain += gain_in_edges(p, order, most, move);
  if (gain + tolerance(order, dice) < 0) return false;
  move->slot = (item_noise(dice, 0) >> 16) * p->slots >> 16;
  return p->size[move->slot] == 0;
}

/* `most` is MOST_VICTIMS for a partition, and otherwise FEW_VICTIMS. Returns whether there is a move. */
RULE bool propose(const packing *p, const pack_order *order, uint32_t most, uint32_t vertices, uint32_t noise,
                  uint32_t proposer, proposal *move) {
  uint32_t random = step_noise(~noise, proposer), count;
  const uint32_t dice = step_noise(random, 0);
  if (most == FEW_VICTIMS) {
    move->set = set_to_try(order, noise, proposer);
    return try_set(p, order, most, dice, move);
  }
  const uint32_t *sets = p->pool.through + focus(p, vertices, &random, &count);
  for (uint32_t at = (uint32_t)((uint64_t)step_noise(random, 0) * count >> 32), tries = least(count, FOCUSED_TRIES);
       tries > 0; tries--) {
    move->set = sets[at];
    if (try_set(p, order, most, dice, move)) return true;
    at = at + 1 < count ? at + 1 : 0;
  }
  return false;
}

RULE uint32_t proposer_claim(uint32_t round, uint32_t proposer) {
  assert(round < MOST_PACK_ROUNDS && proposer < PROPOSERS);
  return (round + 1) * PROPOSERS + proposer;
}

RULE bool visit_claim(uint32_t *cell, uint32_t claim, bool staking) {
  if (staking) raise_shared(cell, claim);
  return staking || *cell == claim;
}

/* First all proposers stake their claims, then each asks whether it holds all of its own. */
RULE bool visit_claims(const packing *p, const pack_order *order, uint32_t most, const proposal *move, uint32_t claim,
                       bool staking) {
  bool holds = visit_claim(&p->claims[move->slot], claim, staking);
  UNROLLED for (uint32_t i = 0; i < most; i++) if (move->victim[i] != UNCOVERED) holds &=
      visit_claim(&p->claims[move->victim[i]], claim, staking);
  member_reader set = read_set(p, order, move->set);
  for (uint32_t v; move->size && next_member(&set, &v);) {
    if (p->slot_of[v] == UNCOVERED) holds &= visit_claim(&p->claims[p->slots + v % VERTEX_CLAIMS], claim, staking);
  }
  return holds;
}

RULE void note_change(const packing *p, uint32_t vertex, bool covered) {
  add_shared(p->uncovered, covered ? UINT32_MAX : 1);
  p->changed[add_shared(p->changed_count, 1)] = (uint16_t)vertex;
}

/* Returns whether a victim has dissolved and left vertices, which keep its slot until release_orphan has seen them. */
RULE bool make_move(const packing *p, const pack_order *order, uint32_t most, const proposal *move) {
  bool orphans = move->size == 0;
  UNROLLED for (uint32_t i = 0; i < most; i++) {
    if (move->victim[i] == UNCOVERED) continue;
    const uint32_t left = p->size[move->victim[i]] - move->loss[i];
    p->size[move->victim[i]] = (uint16_t)(left < order->smallest_class ? 0 : left);
    orphans |= left > 0 && left < order->smallest_class;
  }
  member_reader set = read_set(p, order, move->set);
  for (uint32_t v; move->size && next_member(&set, &v);) {
    if (p->slot_of[v] == UNCOVERED) note_change(p, v, true);
    p->slot_of[v] = (uint16_t)move->slot;
  }
  p->size[move->slot] = (uint16_t)move->size;
  p->set_of[move->slot] = move->set;
  return orphans;
}

RULE void release_orphan(const packing *p, uint32_t vertex) {
  if (p->slot_of[vertex] == UNCOVERED || p->size[p->slot_of[vertex]] > 0) return;
  p->slot_of[vertex] = UNCOVERED;
  note_change(p, vertex, false);
}

#endif

/* The constants that trade one kind of speed or quality for another. Any value gives proper colorings and true bounds.
   Those that the solver's decisions read change the coloring that a seed gives. */
#ifndef GCOLOR_BASE_TUNING_H
#define GCOLOR_BASE_TUNING_H

#include <stdint.h>

enum {
  /* Reductions. Work is counted in visits to a neighbor. */
  DOMINANCE_WORK = 4000000, /* a few milliseconds, which finishes small graphs */
  DOMINANCE_WORK_PER_EDGE = 6,
  MOST_COMPONENTS_IN_TURN = 8, /* with more that tie, an engine for each would cost more than one for all */

  /* Cliques. Work is counted in operations on words. */
  FIRST_CLIQUE_WORK = 4000000, /* before the search starts, which it must not delay */
  CLIQUE_SLICE = 20000000,     /* about 20 ms */
  CLIQUE_SLICES = 50,          /* a second in all, after which the core is left to SAT and the search */
  MOST_WORK_PER_ROOT = 1 << 24,
  MOST_WORK_PER_DIVE = 1 << 25, /* so that one hard root holds up no other */
  ROOT_WORK_GROWTH = 16,        /* from round to round; steep, since each round starts its roots again */
  CLIQUE_TENURE = 7,
  CLIQUE_STEPS_PER_START = 2000, /* of the tabu search; restarts spread it over the graph */

  /* SAT. Where the gap is too wide to close, a little is still spent on narrowing it. */
  MOST_CLAUSES = 2000000, /* about 200 MB */
  SAT_SLICE = 200000000,  /* clauses times conflicts */
  MOST_CLAUSES_WITHOUT_HOPE = 100000,
  MOST_CONFLICTS_WITHOUT_HOPE = 10000,
  ORDERED_VERTICES = 64,       /* break the symmetry of colors; by then nearly all colors have appeared */
  FULL_CLIQUE_WORK = 30000000, /* for finding the cliques that use every color */
  PROVER_HEAD_START_MS = 200,  /* or the first step, so that a quick search has the cores to itself */
  /* Most proofs come soon or never, so the prover's thread grows nicer, at no cost where a core is spare. */
  SECONDS_PER_DEMOTION = 2,
  NICENESS_PER_DEMOTION = 2,
  MOST_DEMOTIONS = 4,

  /* The colony. Times are in generations. */
  SHORTEST_SEARCH = 256,
  LONGEST_SEARCH = 1 << 17, /* moves; the longest takes about 100 ms on a GPU */
  PROBE_EVERY = 8,          /* one nest in so many is founded away from the goal */
  FULL_MERIT = 1 << 12,
  LEAST_MERIT = FULL_MERIT / 16, /* a losing strategy may yet win at fewer colors */
  MERIT_INERTIA = 8,             /* so that one lucky generation moves no nests */
  COST_CUSHION = 3,          /* added to costs before they are compared, since one conflict against two says little */
  SETTLING_FAILURES = 560,   /* by then searches have their full length, and every strategy has shown what it can do */
  NOMINAL_SHARED = 27 << 20, /* the shared memory of a large GPU; a constant, since no decision may follow the device */
  UNEARNED_PART = 16,        /* of a search, for ants that evict only because there is no room for their tables */
  LEAST_PATIENCE = 40,       /* without a better cost, for ants that breed */
  WALKER_PATIENCE = 12,      /* for those that do not, and so have no slow start */
  SETTLED_AFTER = 10,        /* likewise, before a nest that follows trails is shaken */
  ELITE_CYCLE = 10,          /* between two returns of a pair's old elite, as in HEAD */
  CONVERGED_PART = 128,      /* a build that leaves less than this part of the vertices open has only copied a parent */
  FAINT_LOYALTY = 6,         /* outweighs the noise in growing a class, but not in choosing which class comes first */
  TRAIL_JITTER = 77,         /* of 256: enough that the ants of one nest differ */
  NEGLECT_MEMORY = 5,        /* inherit remembers what about 2^5 builds left over */
  TENURE_SPREAD = 10,
  TENURE_SLOPE = 10,      /* Galinier and Hao's: up to 9 moves, and 10/16 for each conflict */
  FORGET_ABOVE = 1 << 15, /* evict's weights are halved before they can saturate */

  /* Mating pools. Larger or slower ones end no better on average, and would only mean fewer tries. */
  LARGEST_POOL = 64,
  LONGEST_PLAN = 512,
  NATURAL_LIFE = 100, /* what a pool without a plan takes to converge; no plan is shorter */
  OPENING = 4,        /* generations in which its first diversity is measured */
  ON_PLAN = 77,       /* 256ths of a tournament's round that each parent wins while diversity is as planned */
  STEERING = 10,      /* rounds more for an excess as large as the first diversity */

  /* Parallel evict has one coloring, so it cannot gamble: it gets what suits large random graphs. */
  ROUNDS_WORK = 1 << 25,
  ROUNDS_JITTER = 100,
  CLAIMS_WORTH_SHARING = 64, /* fewer take less time than waking another core */

  /* Devices. More ants than the useful ones for each multiprocessor would only make each one slower. */
  USEFUL_TABLE_ANTS = 12,
  USEFUL_EVICT_ANTS = 24,
  SCRATCHES_PER_PROCESSOR = 2, /* for searches that work from the slab, and should stay in the caches */
  MOVES_PER_LAUNCH = 1 << 17,  /* by the ants that take turns in one place; keeps a launch near 100 ms */
  SHORT_QUEUE = 256,           /* launches; once the driver's queue is full, the next waits for an earlier one */
  FEWEST_CPU_ANTS = 16,
  ANTS_PER_CORE = 4, /* enough for several nests, and to even out the cores' loads */

  /* Balancing. A spread is the largest class less the smallest. */
  NEARLY_EVEN = 2,    /* worth little more work */
  FAR_FROM_EVEN = 12, /* a wider spread lies in the graph's structure, and other colorings would not mend it */
  MOST_RETRIES = 8,
  MOST_COUNTED_RETRIES = 3,
  WORK_BEFORE_STOPPING = 4000000, /* a moment, and enough for an easy case */
  LONGEST_CHAIN = 12,
  UPHILL_ODDS = 32, /* Kempe chains stay cheap, and a rare step uphill frees items that are hemmed in */
  CHAIN_WORK = 20000000,
  CHAIN_WORK_PER_ITEM = 20000,
  CHAIN_WORK_PER_EDGE = 16, /* linear in the graph, plus a constant */
  FREE_CELLS = 1 << 22,
  CELLS_PER_EDGE = 2, /* the annealer's table may not be far larger than the graph */
  SHORTEST_EXCURSION = 256,
  LEAST_COLD = 9,
  COLDS = 6,                    /* too cold to melt the coloring */
  BALANCE_PATIENCE = 400000000, /* work without progress; a small graph has few colorings to visit, and gets less */
  PATIENCE_PER_PAIR_OF_ITEMS = 1000,
  PATIENCES_IN_ALL = 3,
  NEARLY_EVEN_SHARE = 3
};

#define PAIRS_PER_BUILD_LAUNCH (INT64_C(1) << 34) /* a build visits each pair of vertices; about 100 ms */

/* No one value suits all graphs, so each nest draws its own from these: `count` values from `least` on. */
typedef struct {
  uint32_t least, count;
} parameter_range;
static const parameter_range loyalty_range = {160, 96}, persistence_range = {0, 128}, choosiness_range = {144, 80},
                             premium_range = {32, 144}, evict_jitter_range = {24, 88};
/* Longer bans find better colorings but delay convergence, which a pool with a plan can make up for. */
static const parameter_range planned_slope_range = {14, 4}, planned_spread_range = {TENURE_SPREAD, 16};

#endif
